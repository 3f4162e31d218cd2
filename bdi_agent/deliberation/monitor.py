"""Watches a plan's open causal links. A change costs only as much as the links on that fact."""

from collections.abc import Iterable

from bdi_agent.model.facts import Fact, Value, show, show_value
from bdi_agent.model.plans import ANY, NOW, ROOT, Link, Plan, Point, node_at
from bdi_agent.model.state import State


class Monitor:
    """A link is open from when its producer is past until its consumer is."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._open: dict[Fact, dict[Point, Value]] = {}
        self._produced: dict[Point, list[Link]] = {}
        self._consumed: dict[Point, list[Link]] = {}
        self._passed: set[Point] = set()
        for link in plan.links:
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

    def broken_link(self, facts: Iterable[Fact], state: State) -> str | None:
        """Words for a link on one of these propositions that no longer holds."""
        for fact in facts:
            if fact[0] in state.model.functions or not self._open.get(fact):
                continue
            value = state.get(fact)
            for consumer, needed in self._open[fact].items():
                if value != needed:
                    node = self._plan.by_id[node_at(consumer)]
                    user = "the goal" if node.id == ROOT else node
                    now = f"{show(fact)} is unknown" if value is None else "that no longer holds"
                    return f"{user} needs {show_value(fact, needed)}, and {now}"
        return None

    def needs_projection(self, facts: Iterable[Fact], state: State) -> bool:
        """Whether any of them feeds a number or a wide condition, which no one link can judge."""
        return any(
            self._open.get((fact[0], ANY))
            or (fact[0] in state.model.functions and self._open.get(fact))
            for fact in facts
        )
