"""What an attempt sets out to do: enough to wind it up after a restart."""

from collections.abc import Iterable
from dataclasses import dataclass

from bdi_agent.model.facts import Assignment, Fact, Update, Value
from bdi_agent.model.fitting import has_fact, is_watched
from bdi_agent.model.formulas import Formula, conjunction, literal
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.patterns import facts_sensed_by
from bdi_agent.model.plans import Node
from bdi_agent.model.state import State
from bdi_agent.model.transitions import undoing, updates


@dataclass(frozen=True, slots=True)
class Undertaking:
    intention: str
    node: Node
    resources: tuple[str, ...]
    interruptible: bool
    starting: tuple[Update, ...]
    decided: tuple[Update, ...]
    """The effects that were decided at its start, and come at its end."""
    ending: tuple[Update, ...]
    """Its other end effects, as they looked at its start."""
    undoing: tuple[Update, ...]
    flux: tuple[Assignment, ...]
    sought: tuple[Assignment, ...]
    """What it will find out, as it was believed before."""

    @property
    def changes(self) -> tuple[Update, ...]:
        return *self.starting, *self.decided, *self.ending

    def sensed(self, model: Model) -> dict[Fact, Value]:
        return {fact: value for fact, value in _net(self.changes).items() if model.is_sensed(fact)}

    def evidence(self, model: Model) -> Formula:
        """What the sensors must show when it has succeeded."""
        sensed = self.sensed(model).items()
        return conjunction(literal(f, value) for f, value in sensed if isinstance(value, bool))

    def differences(self) -> dict[Fact, Value]:
        """The facts that are not as before if it is done. A number's value means nothing."""
        before, changes = dict(self.flux), self.changes
        counted = {change.fact for change in changes if change.relative}
        net = _net(changes).items()
        return {f: v for f, v in net if (v != before[f] or f in counted) and f != TOTAL_COST}

    def blanks(self) -> list[Update]:
        return [Update(fact, None) for fact in self.differences()]

    def telltale(self, model: Model) -> Assignment | None:
        """The fact that best shows whether it was done: one in a sensor's view, if there is one."""
        at_end = {change.fact for change in (*self.decided, *self.ending)}
        signs = (
            Assignment(fact, value)
            for fact, value in self.differences().items()
            if isinstance(value, bool) and fact in at_end and has_fact(model, fact)
        )
        return max(signs, key=lambda sign: (is_watched(model, sign.fact), sign.value), default=None)

    @property
    def only_looks(self) -> bool:
        """Doing it twice can do no harm."""
        return bool(self.sought) and not self.differences()


def undertake(intention: str, node: Node, state: State) -> Undertaking:
    model = state.model
    action = model.actions[node.call[0]]
    binding = action.bind(node.call, node.duration)
    starting, decided, ending = (
        updates(effects, state, binding)
        for effects in (action.start_effects, action.effects, action.end_effects)
    )
    return Undertaking(
        intention,
        node,
        model.resources(node.call),
        model.settings_of(action.name).interruptible,
        tuple(starting),
        tuple(decided),
        tuple(ending),
        tuple(undoing(starting, state)),
        tuple(Assignment(fact, state.get(fact)) for fact in _net(starting + decided + ending)),
        tuple(Assignment(fact, state.get(fact)) for fact in facts_sensed_by(node.call, model)),
    )


def _net(changes: Iterable[Update]) -> dict[Fact, Value]:
    return {change.fact: change.value for change in changes}
