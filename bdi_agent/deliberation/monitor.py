"""Watches a plan's open causal links. A change costs only as much as the links on that fact."""

from collections.abc import Iterable

from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.plans import ANY, NOW, Kind, Link, Plan, Point, node_at
from bdi_agent.model.state import State


class Monitor:
    """A link is open from when its producer is past until its consumer is."""

    def __init__(self, plan: Plan) -> None:
        self._open: dict[Fact, dict[Point, Value]] = {}
        self._produced: dict[Point, list[Link]] = {}
        self._consumed: dict[Point, list[Link]] = {}
        self._passed: set[Point] = set()
        self._promised: dict[Fact, dict[Point, Value]] = {}
        for link in plan.links:
            if link.producer != NOW and plan.by_id[node_at(link.producer)].kind is not Kind.WAIT:
                self._promised.setdefault(link.fact, {})[link.producer] = link.value
            self._produced.setdefault(link.producer, []).append(link)
            self._consumed.setdefault(link.consumer, []).append(link)
        self.advance(NOW)

    def advance(self, point: Point) -> list[Fact]:
        """Note that a point is past. Returns the facts that the plan relies on from here."""
        self._passed.add(point)
        opened = [
            link for link in self._produced.pop(point, ()) if link.consumer not in self._passed
        ]
        for link in opened:
            self._open.setdefault(link.fact, {})[link.consumer] = link.value
        for link in self._consumed.pop(point, ()):
            self._open.get(link.fact, {}).pop(point, None)
        return [link.fact for link in opened]

    def breaks_a_link(self, facts: Iterable[Fact], state: State) -> bool:
        return any(
            state.get(fact) != needed
            for fact in facts
            if fact[0] not in state.model.functions
            for needed in self._open.get(fact, {}).values()
        )

    def relies_on(self, fact: Fact, state: State) -> bool:
        """Whether its present value breaks a link, or may."""
        return self.breaks_a_link([fact], state) or self.needs_projection([fact], state)

    def is_windfall(self, facts: Iterable[Fact], state: State) -> bool:
        """Whether one of them now has a value that a later step was to give it."""
        return any(
            state.get(fact) == value and producer not in self._passed
            for fact in facts
            for producer, value in self._promised.get(fact, {}).items()
        )

    def needs_projection(self, facts: Iterable[Fact], state: State) -> bool:
        """Whether any of them feeds a number or a wide condition, which no one link can judge."""
        return any(
            self._open.get((fact[0], ANY))
            or (fact[0] in state.model.functions and self._open.get(fact))
            for fact in facts
        )
