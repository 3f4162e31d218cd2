"""Takes sensing actions in front of a plan that is held."""

from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.means import Means
from bdi_agent.deliberation.mind import Mind
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom
from bdi_agent.model.patterns import facts_sensed_by
from bdi_agent.model.plans import ROOT, Kind, Node, Ordering, Plan, end_of, is_end, start_of
from bdi_agent.model.transitions import shortest_duration


class Lookout:
    def __init__(self, course: Course, means: Means, mind: Mind) -> None:
        self.node: Node | None = None
        """The look that is in the plan."""
        self.ended = False
        self._course, self._means, self._mind = course, means, mind

    @property
    def is_looking(self) -> bool:
        return self.node is not None and self.node.id in self._course.running

    def plan_with(self, call: Fact) -> Plan:
        """Nothing else starts before the look ends, and then the executor holds."""
        self.withdraw()
        state, rest = self._mind.beliefs.state, self._course.rest()
        action, facts = state.model.actions[call[0]], facts_sensed_by(call, state.model)
        id = max(self._means.next_id, max(rest.by_id) + 1)
        self._means.next_id = id + 1
        seconds = shortest_duration(action, state, action.bind(call))
        # It is the expectation that makes the executor hold. Nothing relies on it.
        look = Node(id, ROOT, Kind.ACTION, call, Atom(facts[0]), duration=seconds, senses=(*facts,))
        self.node, self.ended = look, False
        first, *later = rest.timeline
        held_back = (point for point in later if not is_end(point) or point == end_of(ROOT))
        return Plan(
            (*rest.nodes, look),
            (first, start_of(id), end_of(id), *later),
            tuple(Ordering(end_of(id), point) for point in held_back),
        )

    def withdraw(self) -> None:
        """Leave the plan as it was without the look."""
        if self.node and self.node.id in self._course.plan.by_id:
            passed = self._course.passed | {end_of(self.node.id)}
            self._course.follow(self._course.plan.remainder(passed))
        self.node = None
