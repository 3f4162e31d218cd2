"""One try at one action: its skill, its effects, and their undoing."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.events.beliefs import LOOKING_TIME
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.events.execution import START, Change, Order
from bdi_agent.events.skills import AskSkill, SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.execution.confirmation import Confirmation
from bdi_agent.execution.guard import Guard
from bdi_agent.execution.inquiry import Inquiry
from bdi_agent.execution.undertaking import Undertaking, undertake
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.facts import Update
from bdi_agent.model.fitting import has_call
from bdi_agent.model.plans import Node
from bdi_agent.model.transitions import updates

_END = "/end"
_LATE = "/late"


class _Phase(StrEnum):
    RUNNING = "running"
    STOPPING = "stopping"
    CONFIRMING = "confirming"
    """The skill claims success, and the sensors must agree."""
    DOUBTING = "doubting"
    """Nobody knows how the skill ended."""
    SETTLED = "settled"


class _Ending(NamedTuple):
    phase: _Phase
    verdict: Change
    reason: str
    symptom: Symptom
    changes: tuple[Update, ...]


class Attempt:
    def __init__(self, key: str, undertaking: Undertaking, workshop: Workshop) -> None:
        self.key = key
        self.undertaking = undertaking
        self.node, self.flux, self.sought = undertaking.node, undertaking.flux, undertaking.sought
        self.skill_running = True
        self.recovered = False
        """It began before a restart, and belongs to no tree."""
        self.abortive = False
        """It came to nothing, though nobody stopped it and it did not fail."""
        self.inquiry: Inquiry | None = None
        self.reason = ""
        self.symptom = Symptom.CONDITION_BROKE
        """How it failed, if it has: by its guard, unless something else comes first."""
        self._workshop = workshop
        self._beliefs = workshop.beliefs
        self._guard: Guard | None = None
        self._timeout = 0.0
        self._overdue_at: float | None = None
        self._phase = _Phase.RUNNING
        self._verdict = Change.ENDED
        self._unasserted: tuple[Update, ...] | None = None
        self._confirmation: Confirmation | None = None
        self._unstarted = True
        """Its start effects are still to be sent."""

    @classmethod
    def start(cls, intention: str, node: Node, workshop: Workshop) -> "Attempt":
        undertaking = undertake(intention, node, workshop.beliefs.state)
        attempt = cls(workshop.new_key(), undertaking, workshop)
        workshop.notebook.write("attempt", attempt.key, undertaking)
        workshop.outbox.append(StartSkill(attempt.key, node.call, node.duration))
        attempt._watch()
        attempt._assert_start()
        return attempt

    @classmethod
    def recover_all(cls, workshop: Workshop) -> list["Attempt"]:
        """Those that were under way when the executor died. None of them is started again."""
        endings = workshop.notebook.recall("ending", _Ending)
        attempts = []
        for key, undertaking in workshop.notebook.recall("attempt", Undertaking).items():
            attempts.append(attempt := cls(key, undertaking, workshop))
            attempt.recovered = True
            if key in endings:
                attempt._phase, attempt._verdict, attempt.reason, attempt.symptom, changes = (
                    endings[key]
                )
                attempt.skill_running = False
                if attempt._phase is _Phase.SETTLED:
                    attempt._unasserted = changes
                else:
                    attempt._await_evidence(LOOKING_TIME)
            else:
                attempt._verdict, attempt.reason = Change.STOPPED, "the executor was restarted"
                attempt._phase = _Phase.STOPPING
                workshop.outbox += attempt.reminders()
        return attempts

    @property
    def wake_at(self) -> float | None:
        if self._beliefs.behind and not self.skill_running:
            return None
        finding_out = self.inquiry or self._confirmation
        return finding_out.wake_at if finding_out else self._overdue_at

    @property
    def resources(self) -> tuple[str, ...]:
        """A question to a person can stay open for long, and the robot is still meanwhile."""
        return () if self.inquiry and self.inquiry.question else self.undertaking.resources

    @property
    def under_way(self) -> bool:
        """Its start effects are believed."""
        return not self._unstarted and self.key + START not in self._workshop.unconfirmed

    @property
    def result(self) -> Change | None:
        """How it ended, once the beliefs show all that it did."""
        settled = self._phase is _Phase.SETTLED and self._unasserted is None
        believed = self._workshop.unconfirmed.keys().isdisjoint((self.key + _END, self.key + _LATE))
        return self._verdict if settled and believed else None

    @property
    def failing(self) -> bool:
        return self._verdict is Change.FAILED

    @property
    def stuck(self) -> bool:
        """Its skill never confirmed a stop, so its resources are not free."""
        return self.skill_running and self._phase is _Phase.SETTLED

    def reminders(self) -> list[object]:
        """For a skill that may have missed something, or whose ending may have been lost."""
        if not self.skill_running:
            return []
        stopping = self._phase is not _Phase.RUNNING
        stopping &= self.undertaking.interruptible or not self.recovered
        return [AskSkill(self.key), *[StopSkill(self.key)] * stopping]

    def forget(self) -> None:
        self._workshop.notebook.erase("attempt", self.key)
        self._workshop.notebook.erase("ending", self.key)

    def leans_on(self, other: "Attempt") -> bool:
        """Whether it may not be interrupted, and would be if the other were stopped."""
        if self.undertaking.interruptible or not self.skill_running or other is self:
            return False
        return bool(self._guard and self._guard.reads(dict(other.flux)))

    def broken_guard(self) -> str | None:
        if self._phase is not _Phase.RUNNING or not self.under_way or self._beliefs.checking:
            return None
        return self._guard.broken() if self._guard else None

    def stop(self, verdict: Change, reason: str) -> None:
        """An action that may not be interrupted stops only if it has failed."""
        allowed = self.undertaking.interruptible or verdict is Change.FAILED
        if self._phase is _Phase.RUNNING and allowed:
            self._phase, self._verdict, self.reason = _Phase.STOPPING, verdict, reason
            self._overdue_at = self._workshop.now + self._beliefs.state.model.limits.stopping
            self._workshop.outbox.append(StopSkill(self.key))

    def skill_ended(self, ending: SkillEnded) -> None:
        if not self.skill_running:
            return
        self.skill_running = False
        if self._phase is _Phase.SETTLED:
            self._correct(ending.outcome)
            return
        if ending.outcome is SkillOutcome.FAILED and self.symptom is not Symptom.TIMED_OUT:
            self.symptom = Symptom.SKILL_FAILED
        if ending.outcome is SkillOutcome.SUCCEEDED:
            # Even if it was told to stop: the world has changed all the same.
            self._phase, self._verdict, self.reason = _Phase.CONFIRMING, Change.ENDED, ""
            self._await_evidence(self._beliefs.state.model.limits.confirming)
            self._note_ending(())
        elif ending.outcome is SkillOutcome.HALTED:
            self._give_up(Change.HALTED, ending.reason or "the robot was stopped")
        elif ending.outcome is SkillOutcome.UNKNOWN and self.undertaking.only_looks:
            self.abortive = True
            self._give_up(Change.STOPPED, "its outcome is unknown, and it only looks")
        elif ending.outcome is SkillOutcome.UNKNOWN:
            self._phase = _Phase.DOUBTING
            self.inquiry = Inquiry(self.undertaking, self._workshop)
        elif self._phase is _Phase.STOPPING:
            self._give_up(self._verdict, self.reason)
        elif ending.outcome is SkillOutcome.INTERRUPTED:
            self.abortive = True
            self._give_up(Change.STOPPED, ending.reason)
        else:
            refused = ending.outcome is SkillOutcome.REFUSED
            self.symptom = Symptom.REFUSED if refused else Symptom.SKILL_FAILED
            self._give_up(Change.FAILED, ending.reason or f"its skill {ending.outcome}")

    def decide(self, order: Order) -> None:
        """Close an open question without the sensors."""
        if self.inquiry is None:
            return
        if order is Order.DONE:
            self._succeed()
        elif order is Order.NOT_DONE:
            self.abortive = True
            self._give_up(Change.STOPPED, "it was not done")
        else:
            self._verdict, self.reason = Change.STOPPED, "its outcome stays unknown"
            self._settle((*self.undertaking.undoing, *self.undertaking.blanks()))

    def advance(self) -> None:
        """Take account of the time and the beliefs."""
        if self._unstarted and not self._beliefs.behind:
            self._assert_start()
        overdue = self._overdue_at is not None and self._workshop.now >= self._overdue_at
        current = self.under_way and not self._beliefs.behind
        if self._phase is _Phase.RUNNING and overdue:
            self.symptom = Symptom.TIMED_OUT
            self.stop(Change.FAILED, f"it took longer than {self._timeout:g} s")
        elif self._phase is _Phase.STOPPING and overdue:
            self.symptom = Symptom.UNRESPONSIVE
            waited = self._beliefs.state.model.limits.stopping
            self._give_up(Change.FAILED, f"its skill did not confirm a stop within {waited:g} s")
        elif self._confirmation and not self._beliefs.behind:
            self._confirm(self._confirmation)
        elif self.inquiry and current and (done := self.inquiry.finding()) is not None:
            self.decide(Order.DONE if done else Order.NOT_DONE)
        self._assert_end()

    def _watch(self) -> None:
        self._guard = Guard(self.undertaking, self._beliefs)
        self._timeout = self._beliefs.state.model.settings_of(self.node.call[0]).timeout
        self._overdue_at = self._workshop.now + self._timeout if self._timeout else None

    def _confirm(self, confirmation: Confirmation) -> None:
        finding = confirmation.finding(self.under_way)
        if finding:
            self._succeed()
        elif finding is False:
            self.symptom = Symptom.NO_EFFECT
            self._give_up(Change.FAILED, f"its skill claimed success, but {confirmation.doubt}")

    def _await_evidence(self, seconds: float) -> None:
        self._overdue_at = None
        self._confirmation = Confirmation(
            self.key, self.undertaking, self._guard, seconds, self._workshop
        )

    def _succeed(self) -> None:
        state, call = self._beliefs.state, self.node.call
        action = self._guard.action if self._guard else None
        if action is None and has_call(state.model, call):
            action = state.model.actions.get(call[0])
        ending: Iterable[Update] = self.undertaking.ending
        if action:
            ending = updates(action.end_effects, state, action.bind(call, self.node.duration))
        self._verdict, self.reason = Change.ENDED, ""
        self._settle((*self.undertaking.decided, *ending))

    def _correct(self, outcome: SkillOutcome) -> None:
        """It was given up and undone for want of an ending, which has now come."""
        if outcome is SkillOutcome.SUCCEEDED:
            self._assert(_LATE, self.undertaking.changes)
        elif outcome is SkillOutcome.UNKNOWN:
            self._assert(_LATE, self.undertaking.blanks())

    def _give_up(self, verdict: Change, reason: str) -> None:
        self._verdict, self.reason = verdict, reason
        self._settle(self.undertaking.undoing)

    def _settle(self, changes: tuple[Update, ...]) -> None:
        if self.inquiry:
            self.inquiry.close()
        self._phase, self._overdue_at, self.inquiry = _Phase.SETTLED, None, None
        self._unasserted, self._confirmation = changes, None
        self._note_ending(changes)
        self._assert_end()

    def _note_ending(self, changes: tuple[Update, ...]) -> None:
        ending = _Ending(self._phase, self._verdict, self.reason, self.symptom, changes)
        self._workshop.notebook.write("ending", self.key, ending)

    def _assert_start(self) -> None:
        self._unstarted = False
        self._assert(START, self.undertaking.starting)

    def _assert_end(self) -> None:
        """Not before its start is believed, lest a repeated start come after it."""
        if self._unasserted is not None and self.under_way:
            self._assert(_END, self._unasserted)
            self._unasserted = None

    def _assert(self, label: str, changes: Iterable[Update]) -> None:
        is_sensed = self._beliefs.state.model.is_sensed
        unsensed = (change for change in changes if not is_sensed(change.fact))
        self._workshop.believe(self.key + label, unsensed)
