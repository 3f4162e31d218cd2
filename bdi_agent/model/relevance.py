"""Which predicates and functions could have any bearing on a goal."""

from functools import lru_cache

from bdi_agent.model.formulas import Formula, atoms
from bdi_agent.model.graphs import reachable
from bdi_agent.model.methods import Network
from bdi_agent.model.model import TOTAL_COST, Model


def relevant_names(model: Model, goal: Formula, tasks: Network) -> list[str]:
    """The stored names in the goal, in what could achieve it, and so on backwards."""
    found = reachable((*(atom.name for atom in atoms(goal)), *_mentioned(tasks)), _leads(model))
    stored = model.fact_signatures.keys() - {*model.derived, *TOTAL_COST}
    return [name for name in found if name in stored]


def _mentioned(network: Network) -> list[str]:
    steps = (step.call or step.goal for step in network.subtasks)
    return [atom.name for item in (*steps, network.constraints) for atom in atoms(item)]


@lru_cache(maxsize=8)
def _leads(model: Model) -> dict[str, list[str]]:
    """For each name of a fact, action or task, the names that it depends on directly."""
    leads = {name: sorted(reads) for name, reads in model.derived.items()}
    for action in model.actions.values():
        read = [*action.conditions, *(action.duration or ())]
        read += [effect.condition for effect in action.all_effects]
        amounts = [effect.amount for effect in action.all_effects if effect.amount]
        names = [atom.name for item in (*read, *amounts) for atom in atoms(item)]
        leads.setdefault(action.name, []).extend(names)
        for effect in action.all_effects:
            leads.setdefault(effect.target.name, []).append(action.name)
    for sensed in model.sensed:
        leads.setdefault(sensed.pattern[0], []).extend(sensed.sensed_by[:1])
    for method in model.methods:
        own = [atom.name for item in (method.context, method.utility) for atom in atoms(item)]
        leads.setdefault(method.head.name, []).extend((*own, *_mentioned(method.body)))
    return leads
