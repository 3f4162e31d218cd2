"""The one shape of a failure, and the scales on which its causes are weighed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bdi_agent.deliberation.hierarchy import binding_of, methods_of
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.history import Trial
from bdi_agent.events.diagnosis import Explanation, Symptom
from bdi_agent.model.declared.causes import Cause, Forewarning
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Atom, Binding, atoms, unify
from bdi_agent.model.model import Model
from bdi_agent.model.plans import NO_PARENT, Kind, Node

# The first cause is clear if the second has less than this part of its weight.
_CLEAR_LEAD = 0.6
_MOST_NAMED = 3
# An agent file's likeliest cause gains this factor, the second half as much, and so on.
_FOREWARNED = 3.0


@dataclass(frozen=True, slots=True)
class Failure:
    symptom: Symptom
    nodes: tuple[Node, ...]
    """The step that failed or can no longer work, then each method round it, up to the goal."""
    time: float
    trial: Trial | None = None
    """If an action was tried."""
    lost: tuple[Fact, ...] = ()
    """The facts whose change broke it. For a trial, they are worked out with the diagnosis."""
    handler: str = ""
    """The method that fails with it, and has its own answer to that."""
    is_relapse: bool = False
    """It is the target of a standing goal that does not hold."""

    @property
    def step(self) -> Node:
        return self.nodes[0]


class Clue(NamedTuple):
    """Evidence for a cause, with what the response to that cause needs to know."""

    cause: Cause
    weight: float
    evidence: str
    facts: tuple[Assignment, ...] = ()
    """What has to hold, and does not."""
    blamed: Fact = ()
    """An action, if not the one that failed; or a method's name."""
    actor: str = ""
    seconds: float = 0.0
    """How long until the facts should hold by themselves."""
    times: int = 0
    """How often the blamed action has disappointed, if that has been counted."""


def ranked(clues: list[Clue], likely: tuple[Cause, ...]) -> list[Clue]:
    """The strongest clue for each cause, the likeliest cause first."""
    best: dict[Cause, Clue] = {}
    for clue in sorted(clues, key=lambda clue: -clue.weight):
        best.setdefault(clue.cause, clue)
    for rank, cause in enumerate(dict.fromkeys(likely), 1):
        if cause in best:
            weight, evidence = best[cause].weight * (1 + _FOREWARNED / rank), best[cause].evidence
            evidence += ", and the agent file expects this"
            best[cause] = best[cause]._replace(weight=weight, evidence=evidence)
    return sorted(best.values(), key=lambda clue: -clue.weight)


def is_clear(ranking: list[Clue]) -> bool:
    return len(ranking) < 2 or not is_rival(ranking[1], ranking[0])


def is_rival(clue: Clue, first: Clue) -> bool:
    return clue.weight >= _CLEAR_LEAD * first.weight


def in_words(ranking: list[Clue]) -> str:
    rivals = (clue for clue in ranking[:_MOST_NAMED] if is_rival(clue, ranking[0]))
    first, *others = (f"{clue.cause} ({clue.evidence})" for clue in rivals)
    return f"cannot tell {first} from {' or '.join(others)}" if others else first


def node_of(trial: Trial) -> Node:
    """Stands for a step that is no longer in the plan."""
    return Node(-1, NO_PARENT, Kind.ACTION, trial.call)


def partner_in(nodes: tuple[Node, ...], mind: Mind) -> str:
    """The actor that the agent file names for the first node, or one among that node's objects."""
    step = nodes[0]
    for warning, binding in forewarnings(nodes, mind.model):
        if warning.relies_on and (warning.call or step.kind is Kind.WAIT):
            return binding.get(warning.relies_on, warning.relies_on)
    known = {a.name for a in mind.model.actors} | {s.act.actor for s in mind.history.sightings}
    awaited = atoms(step.formula if step.kind is Kind.WAIT else TRUE)
    objects = (*step.call[1:], *(term for atom in awaited for term in atom.terms[1:]))
    return next((name for name in objects if name in known), "")


def explanations(ranking: list[Clue]) -> tuple[Explanation, ...]:
    total = sum(clue.weight for clue in ranking)
    return tuple(Explanation(c.cause, round(c.weight / total, 3), c.evidence) for c in ranking)


def forewarnings(nodes: tuple[Node, ...], model: Model) -> Iterator[tuple[Forewarning, Binding]]:
    """What the agent file says of these nodes, innermost first, with its variables' objects."""
    for node in nodes:
        for warning in model.diagnosis.forewarnings:
            if warning.method == node.method and node.method in methods_of(model):
                yield warning, binding_of(node, methods_of(model)[node.method])
            elif warning.call and (binding := unify(Atom(warning.call), node.call)) is not None:
                yield warning, binding
