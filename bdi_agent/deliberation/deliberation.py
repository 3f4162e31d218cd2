"""The part that chooses goals and stays with them: revise, options, filter, plan, act, check."""

from collections import deque
from collections.abc import Sequence

from bdi_agent.deliberation.attention import Attention
from bdi_agent.deliberation.desires import Desires
from bdi_agent.deliberation.filter import Filter
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.means import Prospect
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, SnapshotWanted
from bdi_agent.events.execution import Progress
from bdi_agent.events.goals import Cancel, Conclusion, GoalSummary, Outcome, Submit
from bdi_agent.events.part import Begin, earliest
from bdi_agent.events.planning import PlanAnswer
from bdi_agent.model.aims import read_aim
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, conjuncts

_ENDED_GOALS_KEPT = 100


class Deliberation:
    def __init__(self) -> None:
        self.ended: deque[GoalSummary] = deque(maxlen=_ENDED_GOALS_KEPT)
        self._mind = Mind()
        self._goals: dict[str, Goal] = {}
        self._filter = Filter(self._mind, self._stir)
        self._attention = Attention()
        self._desires = Desires()
        self._stirred: dict[str, Goal] = {}
        self._askers: dict[int, str] = {}
        self._kept: list[tuple[Formula, bool]] = []
        """What goals keep, and whether each part is broken."""
        self._inbox: deque[Submit | Cancel | Progress | PlanAnswer] = deque()
        """What cannot be judged until the beliefs have caught up."""

    @property
    def wake_at(self) -> float | None:
        if self._mind.beliefs.behind or self._inbox:
            return None
        return earliest((self._attention.wake_at, self._desires.wake_at))

    def summaries(self) -> tuple[GoalSummary, ...]:
        return tuple(goal.summary() for goal in self._goals.values())

    def handle(self, event: object, now: float) -> list[object]:
        mind = self._mind
        mind.now, mind.outbox = now, []
        match event:
            case Begin():
                mind.outbox.append(SnapshotWanted())
            case BeliefChanges() | BeliefSnapshot():
                self._revise(event)
            case Submit() | Cancel() | Progress() | PlanAnswer():
                self._inbox.append(event)
        if not mind.beliefs.behind and self._read_inbox():
            self._generate_options()
            self._commit()
        return mind.outbox

    def _revise(self, event: BeliefChanges | BeliefSnapshot) -> None:
        mind, model = self._mind, self._mind.model
        changed, keys = mind.beliefs.take(event)
        if mind.beliefs.behind:
            mind.outbox.append(SnapshotWanted())
        if mind.model is not model:
            self._take_model()
        self._tell_plans(changed, by_others=not keys)
        self._tell_goals(changed, by_others=not keys)

    def _take_model(self) -> None:
        """Objects have come or gone, which bears on every goal."""
        self._desires.hold(self._mind.model.desires, self._mind.now)
        for goal in self._goals.values():
            try:
                read_aim(goal.wish, self._mind.model)
            except InputError as error:
                goal.end(Outcome.FAILED, f"it no longer fits the model: {error.faults[0].message}")
            if goal.current:
                goal.current.doubt()
            goal.stir(by_others=True)
            self._stir(goal)

    def _tell_plans(self, changed: Sequence[Fact], by_others: bool) -> None:
        if facts := self._steady(changed):
            for goal in self._filter.claims.values():
                if goal.current and goal.current.notice(facts, by_others):
                    self._stir(goal)

    def _tell_goals(self, changed: Sequence[Fact], by_others: bool) -> None:
        """Only the goals that a change concerns hear of it."""
        for id in self._attention.concerned(self._steady(changed)):
            self._goals[id].stir(by_others)
            self._stir(self._goals[id])

    def _steady(self, facts: Sequence[Fact]) -> list[Fact]:
        flux = self._mind.flux()
        return [fact for fact in facts if fact not in flux]

    def _read_inbox(self) -> bool:
        """Returns False if a report shows that the beliefs lag behind the robot."""
        beliefs = self._mind.beliefs
        while self._inbox:
            event = self._inbox[0]
            if isinstance(event, Progress | Submit) and not beliefs.has_seen(event.revision):
                return False
            match self._inbox.popleft():
                case Submit() as request:
                    self._adopt(request)
                case Cancel(id):
                    for goal in filter(None, [self._goals.get(id)] if id else self._goals.values()):
                        goal.end(Outcome.CANCELLED, "at a client's request")
                        self._stir(goal)
                case Progress() as progress:
                    self._take_progress(progress)
                case PlanAnswer() as answer:
                    self._take_answer(answer)
        return True

    def _take_progress(self, progress: Progress) -> None:
        goal = self._goals.get(progress.intention.rpartition("/")[0])
        if goal and goal.current and goal.current.id == progress.intention:
            settled: list[Fact] = []
            for facts in goal.current.take_progress(progress):
                settled += facts
                self._tell_goals(facts, by_others=False)
            self._tell_plans(settled, by_others=False)
            self._stir(goal)

    def _take_answer(self, answer: PlanAnswer) -> None:
        goal = self._goals.get(self._askers.pop(answer.id, ""))
        if goal and goal.current:
            goal.current.take_answer(answer)
            self._stir(goal)

    def _generate_options(self) -> None:
        for desire in self._desires.due(self._mind.now):
            request = Submit(desire.name, desire.wish, origin=f"desire {desire.name}")
            self._adopt(request, desire.when_idle)
        for id in self._attention.due(self._mind.now):
            self._stir(self._goals[id])

    def _adopt(self, request: Submit, idle: bool = False) -> None:
        if request.id in self._goals:
            return
        try:
            aim = read_aim(request.wish, self._mind.model)
        except InputError as error:
            self._mind.outbox.append(Conclusion(request.id, Outcome.INVALID, str(error)))
            return
        goal = self._goals[request.id] = Goal(request, aim, idle, self._filter, self._mind)
        self._filter.add(goal)
        self._stir(goal)

    def _commit(self) -> None:
        while self._stirred:
            stirred, self._stirred = self._stirred, {}
            # The most urgent asks the planner first.
            for goal in sorted(stirred.values(), key=lambda goal: (goal.idle, -goal.wish.priority)):
                self._advance(goal)
            if any(goal.aim.trigger is not None for goal in stirred.values()):
                self._review_what_is_kept()
            self._filter.choose()

    def _advance(self, goal: Goal) -> None:
        if goal.concluded:
            return
        goal.advance()
        if goal.concluded:
            del self._goals[goal.id]
            self.ended.append(goal.summary())
            self._filter.remove(goal)
            self._attention.watch(goal.id, [], None)
            return
        self._attention.watch(goal.id, goal.concerns(), goal.wake_at)
        question = goal.current.means.question if goal.current else None
        if question and question.answer is None:
            self._askers[question.request.id] = goal.id

    def _review_what_is_kept(self) -> None:
        """Running plans must respect what is newly kept, and blocked goals may now be free."""
        parts = (
            part for goal in self._filter.keepers.values() for part in conjuncts(goal.aim.keep)
        )
        kept = [(part, self._mind.settled(part) is False) for part in parts]
        if kept == self._kept:
            return
        self._kept = kept
        for goal in self._goals.values():
            if goal.blocked and goal.blocked.prospect is Prospect.OTHER_GOALS:
                goal.stir(by_others=False)
                self._stir(goal)
            elif goal.id in self._filter.claims and goal.current:
                goal.current.doubt()
                self._stir(goal)

    def _stir(self, goal: Goal) -> None:
        self._stirred[goal.id] = goal
