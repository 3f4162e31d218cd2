"""One try at one action: its skill, its effects, and their undoing."""

from enum import Enum, auto

from bdi_agent.events.execution import Change
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.facts import Assignment, Fact, Update, Value, show
from bdi_agent.model.formulas import Formula, conjunction, conjuncts, literal
from bdi_agent.model.patterns import facts_sensed_by
from bdi_agent.model.plans import ANY, Node
from bdi_agent.model.support import mentions
from bdi_agent.model.transitions import undoing, unmet, updates


class _Phase(Enum):
    RUNNING = auto()
    STOPPING = auto()
    CONFIRMING = auto()
    """The skill claims success, and the sensors must agree."""
    SETTLED = auto()


class Attempt:
    """Starts its skill when made."""

    def __init__(self, node: Node, workshop: Workshop) -> None:
        state = workshop.beliefs.state
        self.key = workshop.new_key()
        self.node = node
        self.resources = state.model.resources(node.call)
        self.skill_running = True
        self.reason = ""
        self._workshop = workshop
        self._beliefs = workshop.beliefs
        self._limits = state.model.limits
        self._action = action = state.model.actions[node.call[0]]
        self._binding = binding = action.bind(node.call, node.duration)
        self._phase = _Phase.RUNNING
        self._verdict = Change.ENDED
        self._settings = state.model.settings_of(action.name)
        self.wake_at = workshop.now + self._settings.timeout if self._settings.timeout else None

        starting = updates(action.start_effects, state, binding)
        self._decided = updates(action.effects, state, binding)
        ending = self._decided + updates(action.end_effects, state, binding)
        self.flux = tuple(Assignment(f, state.get(f)) for f in _net(starting + ending))
        self.sought = [Assignment(f, state.get(f)) for f in facts_sensed_by(node.call, state.model)]
        """What it will find out, as it was believed before."""
        sensed = {f: v for f, v in _net(starting + ending).items() if state.model.is_sensed(f)}
        self._evidence = conjunction(
            literal(fact, value) for fact, value in sensed.items() if isinstance(value, bool)
        )
        if action.durative:
            self._guard = self._apart_from(action.invariant, set(sensed))
        else:
            self._guard = self._apart_from(action.precondition, {f for f, _ in self.flux})
        self._end_condition = self._apart_from(action.end_condition, set(sensed))
        self._undoing = undoing(starting, state)

        workshop.outbox.append(StartSkill(self.key, node.call, node.duration))
        self._assert("start", starting)

    @property
    def under_way(self) -> bool:
        """Its start effects are believed."""
        return f"{self.key}/start" not in self._workshop.unconfirmed

    @property
    def result(self) -> Change | None:
        """How it ended, once the beliefs show all that it did."""
        settled = self._phase is _Phase.SETTLED and self.under_way
        believed = f"{self.key}/end" not in self._workshop.unconfirmed
        return self._verdict if settled and believed else None

    @property
    def failing(self) -> bool:
        return self._verdict is Change.FAILED

    @property
    def stuck(self) -> bool:
        """Its skill never confirmed a stop, so its resources are not free."""
        return self.skill_running and self._phase is _Phase.SETTLED

    def leans_on(self, other: "Attempt") -> bool:
        """Whether it may not be interrupted, and would be if the other were stopped."""
        if self._settings.interruptible or not self.skill_running or other is self:
            return False
        needs = conjunction((self._guard, self._end_condition))
        return self._apart_from(needs, {fact for fact, _ in other.flux}) != needs

    def broken_guard(self) -> str | None:
        if self._phase is not _Phase.RUNNING or not self.under_way:
            return None
        return unmet(self._guard, self._beliefs.state, self._binding)

    def stop(self, verdict: Change, reason: str) -> None:
        """An action that may not be interrupted stops only if it has failed."""
        allowed = self._settings.interruptible or verdict is Change.FAILED
        if self._phase is _Phase.RUNNING and allowed:
            self._phase, self._verdict, self.reason = _Phase.STOPPING, verdict, reason
            self.wake_at = self._workshop.now + self._limits.stopping
            self._workshop.outbox.append(StopSkill(self.key))

    def skill_ended(self, ending: SkillEnded) -> None:
        if not self.skill_running:
            return
        self.skill_running = False
        if self._phase is _Phase.SETTLED:
            return
        if ending.outcome is SkillOutcome.SUCCEEDED:
            # Even if it was told to stop: the world has changed all the same.
            self._phase, self._verdict, self.reason = _Phase.CONFIRMING, Change.ENDED, ""
            self.wake_at = self._workshop.now + self._limits.confirming
        elif self._phase is _Phase.STOPPING:
            self._give_up(self._verdict, self.reason)
        else:
            self._give_up(Change.FAILED, ending.reason or f"its skill {ending.outcome}")

    def advance(self) -> None:
        """Take account of the time and the beliefs."""
        overdue = self.wake_at is not None and self._workshop.now >= self.wake_at
        if self._phase is _Phase.RUNNING and overdue:
            self.stop(Change.FAILED, f"it took longer than {self._settings.timeout:g} s")
        elif self._phase is _Phase.STOPPING and overdue:
            waited = self._limits.stopping
            self._give_up(Change.FAILED, f"its skill did not confirm a stop within {waited:g} s")
        elif self._phase is _Phase.CONFIRMING:
            doubt = self._missing_evidence()
            if doubt is None:
                state = self._beliefs.state
                ending = updates(self._action.end_effects, state, self._binding)
                self._settle(self._decided + ending)
            elif overdue:
                self._give_up(Change.FAILED, f"its skill claimed success, but {doubt}")

    def _missing_evidence(self) -> str | None:
        state = self._beliefs.state
        if self._beliefs.behind or not self.under_way:
            return "the beliefs are out of date"
        if self.node.senses and all(state.get(fact) is None for fact in self.node.senses):
            return f"{show(self.node.senses[0])} is still unknown"
        return unmet(self._evidence, state, {}) or unmet(self._end_condition, state, self._binding)

    def _give_up(self, verdict: Change, reason: str) -> None:
        self._verdict, self.reason = verdict, reason
        self._settle(self._undoing)

    def _settle(self, changes: list[Update]) -> None:
        self._phase, self.wake_at = _Phase.SETTLED, None
        self._assert("end", changes)

    def _assert(self, label: str, changes: list[Update]) -> None:
        is_sensed = self._beliefs.state.model.is_sensed
        unsensed = (change for change in changes if not is_sensed(change.fact))
        self._workshop.believe(f"{self.key}/{label}", unsensed)

    def _apart_from(self, condition: Formula, changing: set[Fact]) -> Formula:
        """The parts of a condition that these facts have no bearing on."""
        changing = changing | {(fact[0], ANY) for fact in changing}
        return conjunction(
            part
            for part in conjuncts(condition)
            if changing.isdisjoint(mentions(part, self._beliefs.state, self._binding))
        )


def _net(changes: list[Update]) -> dict[Fact, Value]:
    return {change.fact: change.value for change in changes}
