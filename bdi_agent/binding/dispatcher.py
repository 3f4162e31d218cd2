"""Takes each attempt through its binding: the call, the question, the wait and the condition."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count
from typing import NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.binding.events import (
    Alert,
    AnswerTaken,
    CallEnded,
    GiveAnswer,
    Learnt,
    SkillFeedback,
    StartCall,
    StopCall,
)
from bdi_agent.binding.questions import Question, ground
from bdi_agent.events.beliefs import Percept
from bdi_agent.events.part import earliest
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.bindings import FAILED, ActionBinding
from bdi_agent.model.errors import unknown
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment, Fact, show, show_value
from bdi_agent.model.formulas import Binding, substitute
from bdi_agent.model.model import Model

_SECONDS_TO_LEARN = 1.0


class Bound(NamedTuple):
    how: ActionBinding
    binding: Binding


def bound_to(call: Fact, agent: AgentSpec) -> Bound | None:
    how = agent.bindings.actions.get(call[0]) if call else None
    if how is None or len(how.variables) != len(call) - 1:
        return None
    return Bound(how, dict(zip(how.variables, call[1:], strict=True)))


class _Stage(IntEnum):
    CALLING = auto()
    ASKING = auto()
    WAITING = auto()
    WATCHING = auto()
    LEARNING = auto()
    """It has failed, and the next plan must be made knowing what that has taught."""


@dataclass
class _Attempt:
    start: StartSkill
    bound: ActionBinding
    binding: Binding
    stage: _Stage = _Stage.CALLING
    due_at: float | None = None
    stopping: bool = False
    question: Question | None = None
    taught: tuple[Assignment, ...] = ()
    reason: str = ""


class Dispatcher:
    """Runs any number of attempts at once. The executor has seen to their resources."""

    def __init__(self, agent: AgentSpec, beliefs: Replica) -> None:
        """Whoever keeps the beliefs passes on each event that may have changed them."""
        self._agent = agent
        self._beliefs = beliefs
        self._attempts: dict[str, _Attempt] = {}
        self._numbers = count(1)
        self._outbox: list[object] = []
        self._now = 0.0

    @property
    def wake_at(self) -> float | None:
        return earliest(attempt.due_at for attempt in self._attempts.values())

    @property
    def questions(self) -> tuple[Alert, ...]:
        return tuple(question.alert(self._model) for question in self._asking())

    @property
    def _model(self) -> Model:
        return self._agent.model if self._beliefs.behind else self._beliefs.state.model

    def handle(self, event: object, now: float) -> list[object]:
        self._outbox, self._now = [], now
        match event:
            case StartSkill():
                self._start(event)
            case StopSkill(key) if key in self._attempts:
                self._stop(self._attempts[key])
            case CallEnded(key) if key in self._attempts:
                self._call_ended(self._attempts[key], event)
            case GiveAnswer():
                refusal = self._answer(event)
                self._outbox.append(AnswerTaken(not refusal, refusal, self.questions))
        for attempt in list(self._attempts.values()):
            self._check(attempt)
        return self._outbox

    def _start(self, start: StartSkill) -> None:
        if (found := bound_to(start.call, self._agent)) is None:
            reason = f"nothing is bound to {show(start.call)}; bind it under `actions`"
            self._outbox.append(SkillEnded(start.attempt, SkillOutcome.FAILED, reason))
            return
        bound, binding = found
        attempt = self._attempts[start.attempt] = _Attempt(start, bound, binding)
        if bound.call is None:
            self._go_on(attempt)
            return
        timeout = self._agent.model.settings_of(start.call[0]).timeout
        self._outbox.append(StartCall(start.attempt, bound.call, binding, start.duration, timeout))

    def _stop(self, attempt: _Attempt) -> None:
        if attempt.stage is _Stage.LEARNING:
            self._end(attempt, SkillOutcome.FAILED, attempt.reason)
        elif attempt.stage is not _Stage.CALLING:
            self._end(attempt, SkillOutcome.STOPPED)
        elif not attempt.stopping:
            attempt.stopping = True
            self._outbox.append(StopCall(attempt.start.attempt))

    def _call_ended(self, attempt: _Attempt, ended: CallEnded) -> None:
        bound = attempt.bound
        assert bound.call
        if ended.values:
            self._outbox.append(Percept(ended.values))
        if ended.outcome is SkillOutcome.SUCCEEDED:
            if attempt.stopping and (bound.ask or bound.wait or bound.until):
                self._end(attempt, SkillOutcome.STOPPED)
            else:
                self._go_on(attempt)
            return
        lessons = {lesson.code: lesson for lesson in bound.call.lessons}
        lesson = next((lessons[code] for code in (*ended.codes, FAILED) if code in lessons), None)
        # How a server ends a goal that we took back says nothing of the world.
        if lesson is None or attempt.stopping or ended.outcome is not SkillOutcome.FAILED:
            self._end(attempt, ended.outcome, ended.reason)
            return
        attempt.taught, attempt.reason = ground(lesson.values, attempt.binding), ended.reason
        attempt.stage, attempt.due_at = _Stage.LEARNING, self._now + _SECONDS_TO_LEARN
        self._outbox.append(Percept(attempt.taught, lasts=lesson.lasts))
        facts = " ".join(show_value(*each) for each in attempt.taught)
        span = f" for {lesson.lasts:g} s" * bool(lesson.lasts)
        self._outbox.append(Learnt(f"{ended.reason}; believing {facts}{span}"))

    def _go_on(self, attempt: _Attempt) -> None:
        bound, stage = attempt.bound, attempt.stage
        attempt.question = attempt.due_at = None
        if stage < _Stage.ASKING and bound.ask and not self._holds(attempt):
            attempt.stage = _Stage.ASKING
            attempt.question = Question(str(next(self._numbers)), bound, attempt.binding)
            self._outbox.append(alert := attempt.question.alert(self._model))
            self._say(attempt, f"asking: {alert.text}")
        elif stage < _Stage.WAITING and bound.wait:
            attempt.stage, attempt.due_at = _Stage.WAITING, self._now + bound.wait
        elif bound.until:
            attempt.stage = _Stage.WATCHING
            self._say(attempt, f"waiting for {substitute(bound.until, attempt.binding)}")
        else:
            self._end(attempt, SkillOutcome.SUCCEEDED)

    def _check(self, attempt: _Attempt) -> None:
        due = attempt.due_at is not None and self._now >= attempt.due_at
        if attempt.stage is _Stage.LEARNING:
            if due or all(self._beliefs.state.get(f) == value for f, value in attempt.taught):
                self._end(attempt, SkillOutcome.FAILED, attempt.reason)
        elif due or (attempt.stage is _Stage.ASKING and self._holds(attempt)):
            self._go_on(attempt)
        if attempt.stage is _Stage.WATCHING and self._holds(attempt):
            self._end(attempt, SkillOutcome.SUCCEEDED)

    def _holds(self, attempt: _Attempt) -> bool:
        until, beliefs = attempt.bound.until, self._beliefs
        return bool(until and not beliefs.behind and truth(until, beliefs.state, attempt.binding))

    def _asking(self) -> list[Question]:
        return [attempt.question for attempt in self._attempts.values() if attempt.question]

    def _answer(self, given: GiveAnswer) -> str:
        """Returns why it was not taken, if it was not."""
        asking = {a.question.id: (a, a.question) for a in self._attempts.values() if a.question}
        if not given.answer.strip():
            return ""
        if not asking:
            return "no question is open"
        if given.id and given.id not in asking:
            return unknown("question", given.id, asking)
        if not given.id and len(asking) > 1:
            return f"several questions are open; say which: {', '.join(asking)}"
        attempt, question = asking[given.id or next(iter(asking))]
        try:
            meaning = question.meaning(given.answer, self._model)
        except ValueError as error:
            return str(error)
        if meaning.values:
            self._outbox.append(Percept(meaning.values))
        if meaning.helps:
            self._go_on(attempt)
        else:
            self._end(attempt, SkillOutcome.REFUSED, "the answer was no")
        return ""

    def _say(self, attempt: _Attempt, text: str) -> None:
        self._outbox.append(SkillFeedback(attempt.start.attempt, text))

    def _end(self, attempt: _Attempt, outcome: SkillOutcome, reason: str = "") -> None:
        del self._attempts[attempt.start.attempt]
        self._outbox.append(SkillEnded(attempt.start.attempt, outcome, reason))
