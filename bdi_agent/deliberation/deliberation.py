"""The part that chooses goals and stays with them. It revises; `Agenda` does the rest."""

from dataclasses import replace

from bdi_agent.beliefs.replica import Replica
from bdi_agent.deliberation.agenda import Agenda
from bdi_agent.deliberation.cases.management import case_list, manage
from bdi_agent.deliberation.crosscheck import Crosscheck
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.inbox import Inbox
from bdi_agent.deliberation.line import dismissal
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.overseer import Overseer
from bdi_agent.deliberation.roll import Roll
from bdi_agent.events.actors import Account, Appraisal, Observed
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest, Reply, SnapshotWanted
from bdi_agent.events.cases import CaseList, ManageCases
from bdi_agent.events.diagnosis import Avoidances
from bdi_agent.events.execution import START, Progress
from bdi_agent.events.goals import (
    Adopted,
    Cancel,
    Conclusion,
    GoalSummary,
    Outcome,
    Pause,
    Resume,
    Settle,
    Submit,
)
from bdi_agent.events.part import Begin, Resync, Row, earliest
from bdi_agent.events.planning import PlanAnswer
from bdi_agent.events.skills import Halt
from bdi_agent.model.bounds import MOST_GOALS, too_many
from bdi_agent.model.facts import Fact
from bdi_agent.model.fitting import redefined


class Deliberation:
    """Its answer to a request is the last of its outputs."""

    def __init__(self) -> None:
        self._mind = mind = Mind()
        self._roll = roll = Roll(mind)
        self._goals, self._stir = roll.goals, roll.stir
        self._inbox = Inbox(mind.notebook)
        self._overseer = Overseer(roll, mind)
        self._crosscheck = Crosscheck(mind)
        self._keys_missed = False
        """A snapshot does not say whose effects it shows."""
        self._agenda = Agenda(roll, mind)
        self._model = mind.model
        """The one that the goals were last checked against."""
        self._restored = False

    @property
    def wake_at(self) -> float | None:
        if self._mind.beliefs.behind:
            return None
        if self._inbox or self._crosscheck.pending:
            return self._inbox.wake_at
        return earliest((self._agenda.wake_at, self._mind.pauses.wake_at))

    @property
    def hindrance(self) -> str:
        """Why no goal may act, if none may."""
        return self._mind.pauses.reason

    @property
    def ended(self) -> tuple[GoalSummary, ...]:
        return self._roll.answers.summaries()

    @property
    def beliefs(self) -> Replica:
        return self._mind.beliefs

    @property
    def goals(self) -> tuple[Goal, ...]:
        return tuple(self._goals.values())

    def summaries(self) -> tuple[GoalSummary, ...]:
        return tuple(goal.summary() for goal in self._goals.values())

    def avoidances(self, now: float) -> Avoidances:
        return self._mind.precautions.report(now)

    def cases(self, now: float) -> CaseList:
        return case_list(self._mind, now)

    def case_rows(self) -> tuple[Row, ...]:
        return self._mind.cases.rows()

    def knows(self, id: str) -> bool:
        """Whether the goal is held, or has lately ended."""
        roll = self._roll
        return any(
            id in ids for ids in (roll.goals, roll.unrestored, self._inbox.goals, roll.answers)
        )

    def handle(self, event: object, now: float) -> list[object]:
        if isinstance(event, Resync):
            return self._reminders()
        mind = self._mind
        mind.now, mind.outbox = now, []
        reply = self._take(event)
        self._overseer.review()
        if self._is_up_to_date():
            self._agenda.deliberate()
        elif isinstance(event, Cancel):
            self._overseer.stop_at_once(event.id)
        self._roll.note()
        return mind.notebook.before([*mind.outbox, reply] if reply else mind.outbox)

    def _take(self, event: object) -> Reply | None:
        """Revise the beliefs, or take note of a request or a report. Nothing is decided yet."""
        match event:
            case Begin():
                self._begin(event)
            case BeliefChanges() | BeliefSnapshot() | Latest():
                self._revise(event)
            case Submit():
                self._receive(event)
            case Cancel() | Progress() | PlanAnswer():
                self._inbox.put(event, self._mind.beliefs)
            case Observed() | Appraisal() | Account():
                self._hear(event)
            case Halt():
                self._mind.pauses.take_latch(event)
            case Pause() | Resume() | Settle():
                return self._overseer.answer(event)
            case ManageCases():
                return manage(event, self._mind)
        return None

    def _is_up_to_date(self) -> bool:
        """Reads the inbox. Returns whether beliefs and reports then show the same moment."""
        if self._mind.beliefs.behind:
            return False
        while letter := self._inbox.take(self._mind.beliefs, self._mind.now):
            self._read(letter)
        if self._mind.beliefs.has_a_gap:
            self._mind.outbox.append(SnapshotWanted())
        return not (self._inbox or self._crosscheck.pending)

    def _begin(self, begin: Begin) -> None:
        mind = self._mind
        mind.epoch = begin.epoch
        mind.notebook.open(begin)
        mind.pauses.recall()
        mind.cases.recall()
        self._roll.recall()
        self._inbox.recall()
        mind.outbox.append(SnapshotWanted())

    def _reminders(self) -> list[object]:
        outputs: list[object] = [SnapshotWanted()] if self._mind.beliefs.has_a_gap else []
        lines = (goal.current.line for goal in self._goals.values() if goal.current)
        return [*outputs, *(line.reminder() for line in lines if not line.finished)]

    def _receive(self, request: Submit) -> None:
        mind, roll = self._mind, self._roll
        held = len(roll.goals) + len(roll.unrestored) + len(self._inbox.goals)
        if held >= MOST_GOALS and not self.knows(request.id):
            reason = f"{too_many('goals at once', MOST_GOALS)}; cancel some, or wait"
            mind.outbox.append(Conclusion(request.id, Outcome.INVALID, reason))
        elif request.id not in self._inbox.goals:
            self._inbox.put(request, mind.beliefs)
        if request.revision.epoch:
            mind.outbox.append(Adopted(request.id, request.revision))

    def _revise(self, event: BeliefChanges | BeliefSnapshot | Latest) -> None:
        mind = self._mind
        mind.history.take(event, mind.beliefs, mind.now)
        changed, keys = mind.beliefs.take(event)
        if mind.beliefs.has_a_gap:
            mind.outbox.append(SnapshotWanted())
        self._overseer.review()
        self._keys_missed |= mind.beliefs.behind or isinstance(event, BeliefSnapshot)
        if mind.beliefs.behind:
            return
        if mind.model is not self._model:
            mind.cases.keep_fitting(self._model, mind.model)
        if not self._restored:
            self._restore()
        elif mind.model is not self._model:
            mind.precautions.keep_fitting(self._model, mind.model)
            self._roll.review(redefined(self._model, mind.model))
        self._model = mind.model
        started = changed and any(key.endswith(START) for key in keys)
        if self._keys_missed or (started and mind.flux().keys().isdisjoint(changed)):
            self._keys_missed = False
            self._crosscheck.begin(self._goals.values())
        self._crosscheck.hold(changed, by_others=not keys)
        self._tell_of_changes()

    def _tell_of_changes(self) -> None:
        for changed, by_others in self._crosscheck.release():
            self._agenda.tell_plans(changed, by_others)
            self._agenda.tell_goals(changed, by_others)

    def _hear(self, news: Observed | Appraisal | Account) -> None:
        self._mind.history.hear(news, self._mind.now)
        for goal in self._goals.values():
            if goal.current and goal.current.hear(news):
                self._stir(goal)

    def _restore(self) -> None:
        """All that is here by now is from before: what was stored, and what starts by itself."""
        roll = self._roll
        roll.desires.hold(self._mind.model.desires, self._mind.now)
        roll.restore()
        roll.raise_desires()
        for letter in self._inbox.take_recalled():
            self._read(letter)
        self._restored, roll.booting = True, False
        self._mind.notebook.enter_launch()

    def _read(self, letter: object) -> None:
        match letter:
            case Submit():
                self._roll.adopt(letter)
            case Cancel(id):
                if id and id not in self._goals:
                    self._roll.answers.forestall(id)
                for goal in self._roll.named(id):
                    goal.end(Outcome.CANCELLED, "at a client's request")
                    self._stir(goal)
            case Progress():
                self._take_progress(letter)
                self._tell_of_changes()
            case PlanAnswer():
                self._agenda.take_answer(letter)

    def _take_progress(self, progress: Progress) -> None:
        goal = self._goals.get(progress.intention.rpartition("/")[0])
        intentions = (goal.intention, goal.cleanup) if goal else ()
        intention = next(
            (each for each in intentions if each and each.id == progress.intention), None
        )
        if goal is None or intention is None:
            self._mind.outbox += [dismissal(progress)] * (not progress.over)
            return
        news = intention.line.sift(progress, intention.course.running)
        if news is None:
            return
        self._overseer.review()
        settled: list[Fact] = []
        for facts in intention.take_progress(replace(progress, reports=news)):
            settled += facts
            self._agenda.tell_goals(facts, by_others=False)
        self._agenda.tell_plans(settled, by_others=False)
        self._stir(goal)
