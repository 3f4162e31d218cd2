"""Notices that a wait has outlasted the limit that the agent file gives its method."""

from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.hierarchy import lineage
from bdi_agent.deliberation.recovery.failure import forewarnings
from bdi_agent.events.part import earliest
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node, start_of


class Vigil:
    def __init__(self) -> None:
        self._due: dict[str, tuple[float, Node]] = {}
        """Under what is awaited, so that a wait keeps its time through a new plan."""

    @property
    def due_at(self) -> float | None:
        return earliest(time for time, _ in self._due.values())

    def review(self, course: Course, model: Model, now: float) -> None:
        if not any(warning.within for warning in model.diagnosis.forewarnings):
            return
        plan, earlier, self._due = course.plan, self._due, {}
        held_back = {after for before, after, _ in plan.orderings if before not in course.passed}
        for step in course.pending():
            if step.kind is Kind.WAIT and start_of(step.id) not in held_back:
                limits = (w.within for w, _ in forewarnings(lineage(plan, step), model) if w.within)
                if limit := next(limits, 0.0):
                    due_at, _ = earlier.get(step.subject, (now + limit, step))
                    self._due[step.subject] = due_at, step

    def take_overdue(self, now: float) -> list[Node]:
        overdue = [subject for subject, (time, _) in self._due.items() if time <= now]
        return [self._due.pop(subject)[1] for subject in overdue]
