"""Follows what one pursuit does, to tell what its failures cost and whether it ran smoothly."""

from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.question import Question
from bdi_agent.events.execution import Change
from bdi_agent.events.planning import PlanRequest, Purpose
from bdi_agent.model.plans import ROOT, Kind, Node, Plan, in_order

_MOST_ACTIONS_NOTED = 2000


class Practice:
    def __init__(self) -> None:
        self._count = 0
        self._seconds = 0.0
        self._starts: dict[int, tuple[int, float]] = {}
        """For each node under way, how many actions had been done at its start, and the time."""
        self._first: tuple[PlanRequest, Plan] | None = None
        self._done: list[Node] = []
        self._improved = False

    @property
    def pace(self) -> float:
        return self._seconds / self._count if self._count else 0.0

    def done_under(self, node: Node) -> int:
        return 0 if node.is_step else self._count - self._starts.get(node.id, (self._count,))[0]

    def take_report(self, change: Change, node: Node, now: float) -> None:
        if change is Change.STARTED:
            if node.is_step or node.id not in self._starts:
                self._starts[node.id] = self._count, now
            return
        _, started = self._starts.pop(node.id, (0, now))
        if change is Change.ENDED and node.kind is Kind.ACTION:
            self._count, self._seconds = self._count + 1, self._seconds + now - started
            if self._first and self._count <= _MOST_ACTIONS_NOTED:
                self._done.append(node)

    def take_answer(self, question: Question, plan: Plan) -> None:
        purpose = question.request.purpose
        if purpose is Purpose.FIRST and not (
            question.optional or self._count or question.request.running
        ):
            self._first, self._done = (question.request, plan), []
        elif purpose is Purpose.IMPROVE:
            self._improved = True
        elif purpose is not Purpose.REFINE:
            self.spoil()

    def spoil(self) -> None:
        """The first plan has not done the job alone."""
        self._first, self._done = None, []

    def lesson(self, course: Course) -> tuple[PlanRequest, Plan] | None:
        """The first request, with the plan that has met it."""
        if not self._first or course.steps_left or not self._count:
            return None
        request, plan = self._first
        if not self._improved:
            return request, plan
        # What was done is better than what was first planned, but shows no methods or overlaps.
        nodes = (*plan.nodes[1:], *self._done)
        if any(n.kind is not Kind.ACTION or n.parent != ROOT or n.duration for n in nodes):
            return None
        steps = (node._replace(id=at, after=()) for at, node in enumerate(self._done, 1))
        return (
            (request, in_order([plan.nodes[0], *steps])) if self._count == len(self._done) else None
        )
