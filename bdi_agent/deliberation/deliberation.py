"""The part that chooses goals and stays with them: revise, options, filter, plan, act, check."""

import math
from collections import deque

from bdi_agent.deliberation.intention import Intention, Mind
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, SnapshotWanted
from bdi_agent.events.execution import Progress
from bdi_agent.events.goals import Cancel, Conclusion, GoalSummary, Outcome, Submit
from bdi_agent.events.part import Begin, earliest
from bdi_agent.events.planning import PlanAnswer
from bdi_agent.model.errors import InputError
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import Source


class Deliberation:
    """Pursues one goal at a time, in the order received."""

    def __init__(self) -> None:
        self._mind = Mind()
        self._goals: dict[str, Intention] = {}
        self._deadlines: dict[str, tuple[float, float]] = {}
        self._inbox: deque[Submit | Cancel | Progress] = deque()
        """What cannot be judged until the beliefs have caught up."""

    @property
    def wake_at(self) -> float | None:
        if self._mind.beliefs.behind:
            return None
        deadlines = (deadline for deadline, _ in self._deadlines.values())
        return earliest((*deadlines, *(goal.wake_at for goal in self._goals.values())))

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
            case PlanAnswer():
                for goal in self._goals.values():
                    goal.take_answer(event)
            case Submit() | Cancel() | Progress():
                self._inbox.append(event)
        if not mind.beliefs.behind:
            self._read_inbox()
            self._drop_overdue()
            # A report still in the inbox means that the beliefs lag behind the robot.
            if not self._inbox:
                self._commit()
        return mind.outbox

    def _revise(self, event: BeliefChanges | BeliefSnapshot) -> None:
        changed, _ = self._mind.beliefs.take(event)
        if self._mind.beliefs.behind:
            self._mind.outbox.append(SnapshotWanted())
        for goal in self._goals.values():
            goal.notice(changed)

    def _read_inbox(self) -> None:
        while self._inbox:
            event = self._inbox[0]
            if isinstance(event, Submit):
                self._consider(event)
            elif isinstance(event, Cancel):
                if event.id in self._goals:
                    self._goals[event.id].end(Outcome.CANCELLED, "at a client's request")
            elif not self._mind.beliefs.has_seen(event.revision):
                return
            elif event.intention in self._goals:
                self._goals[event.intention].take_progress(event)
            self._inbox.popleft()

    def _consider(self, request: Submit) -> None:
        mind, wish = self._mind, request.wish
        try:
            goal, tasks = read_goal(Source("goal", wish.goal), mind.beliefs.state.model)
        except InputError as error:
            mind.outbox.append(Conclusion(request.id, Outcome.INVALID, str(error)))
            return
        if not 0 <= wish.timeout < math.inf:
            reason = f"the timeout is {wish.timeout}; give seconds, or 0 for no limit"
            mind.outbox.append(Conclusion(request.id, Outcome.INVALID, reason))
            return
        self._goals[request.id] = Intention(
            request.id, " ".join(wish.goal.split()), goal, tasks, mind
        )
        if wish.timeout:
            self._deadlines[request.id] = mind.now + wish.timeout, wish.timeout

    def _drop_overdue(self) -> None:
        for id, (deadline, seconds) in list(self._deadlines.items()):
            if self._mind.now >= deadline:
                del self._deadlines[id]
                self._goals[id].end(Outcome.TIMEOUT, f"not achieved within {seconds:g} s")

    def _commit(self) -> None:
        current = None
        for id, goal in list(self._goals.items()):
            if current is None:
                goal.pursue()
            elif not goal.concluded:
                goal.wait(f"goal {current} came first")
            if goal.concluded:
                del self._goals[id]
                self._deadlines.pop(id, None)
            elif current is None:
                current = id
