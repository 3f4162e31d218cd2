"""The conditions that a running action relies on, apart from those that it changes itself."""

from collections.abc import Iterable

from bdi_agent.beliefs.replica import Replica
from bdi_agent.execution.undertaking import Undertaking
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, conjunction, conjuncts
from bdi_agent.model.plans import ANY
from bdi_agent.model.support import mentions
from bdi_agent.model.transitions import unmet


class Guard:
    """By the action as it was defined at its start."""

    def __init__(self, undertaking: Undertaking, beliefs: Replica) -> None:
        node, model = undertaking.node, beliefs.state.model
        self.action = action = model.actions[node.call[0]]
        self._binding = action.bind(node.call, node.duration)
        self._beliefs = beliefs
        sensed = undertaking.sensed(model)
        if action.durative:
            self._throughout = self._apart_from(action.invariant, sensed)
        else:
            self._throughout = self._apart_from(action.precondition, dict(undertaking.flux))
        self._at_end = self._apart_from(action.end_condition, sensed)

    def broken(self) -> str | None:
        return unmet(self._throughout, self._beliefs.state, self._binding)

    def unmet_at_end(self) -> str | None:
        return unmet(self._at_end, self._beliefs.state, self._binding)

    def reads(self, facts: Iterable[Fact]) -> bool:
        needs = conjunction((self._throughout, self._at_end))
        return self._apart_from(needs, facts) != needs

    def _apart_from(self, condition: Formula, facts: Iterable[Fact]) -> Formula:
        """The parts of a condition that these facts have no bearing on."""
        changing = {key for fact in facts for key in (fact, (fact[0], ANY))}
        return conjunction(
            part
            for part in conjuncts(condition)
            if changing.isdisjoint(mentions(part, self._beliefs.state, self._binding))
        )
