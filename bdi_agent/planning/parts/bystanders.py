"""Plans without the many objects that no goal concerns, such as the other crates in a store."""

from bdi_agent.model.formulas import conjuncts
from bdi_agent.planning.analysis.literals import as_literal
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, first_plan
from bdi_agent.planning.parts.nearby import kinds_of, objects_named
from bdi_agent.planning.sequences import achieves
from bdi_agent.planning.steps import Found, Task

# Fewer cost the search little, and one of them may make the plan shorter.
_FEWEST_TO_HIDE = 50
_SECONDS = 0.3


def without_bystanders(task: Task, budget: Budget) -> Found | None:
    """None unless most objects can be hidden, and a plan without them works in the whole world."""
    everything = task.state.model.objects.keys()
    if len(everything) <= _FEWEST_TO_HIDE or task.coming:
        return None
    hidden = _bystanders(task)
    if len(hidden) < max(_FEWEST_TO_HIDE, len(everything) / 2):
        return None
    part = task._replace(objects=everything - hidden, needs_proof=False)
    found = first_plan(part, budget.share(_SECONDS, 0.2), Strategy.LANDMARKS)
    return found if found.solved and achieves(found.calls, task) else None


def _bystanders(task: Task) -> set[str]:
    """Things of the goal's kinds that it does not name. The places and the equipment stay."""
    state, model = task.state, task.state.model
    if not all(as_literal(part, model) for part in conjuncts(task.goal)):
        return set()
    kinds, named = kinds_of(state), set(objects_named(task.goal))
    wanted = {kinds[name] for name in named}
    # A thing is the subject of facts that change; a place stands after it, or on a fixed map.
    facts = [fact for fact in state.values if len(fact) > 2]
    moving = [fact for fact in facts if fact[0] in model.changeable]
    fixed = {kinds[name] for fact in facts if fact[0] not in model.changeable for name in fact[1:]}
    places = {kinds[name] for fact in moving for name in fact[2:]}
    things = ({kinds[fact[1]] for fact in moving} & wanted) - places - fixed
    return {name for name, kind in kinds.items() if kind in things and name not in named}
