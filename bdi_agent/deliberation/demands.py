"""What a plan asks of the robot and the world: resources, facts and time."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import atoms
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.plans import ANY, Kind, Plan, Point, is_end, node_at, start_of
from bdi_agent.model.state import State
from bdi_agent.model.support import mentions


class Footprint(NamedTuple):
    """Plans whose footprints do not clash can run side by side, in any interleaving."""

    resources: frozenset[str] = frozenset()
    reads: frozenset[Fact] = frozenset()
    writes: frozenset[Fact] = frozenset()

    def clashes(self, other: "Footprint") -> bool:
        return (
            not self.resources.isdisjoint(other.resources)
            or _overlap(self.writes, other.reads | other.writes)
            or _overlap(other.writes, self.reads)
        )


def _overlap(some: frozenset[Fact], others: frozenset[Fact]) -> bool:
    def covers(wide: frozenset[Fact], facts: frozenset[Fact]) -> bool:
        return any((fact[0], ANY) in wide for fact in facts)

    return not some.isdisjoint(others) or covers(some, others) or covers(others, some)


def footprint_of(plan: Plan, state: State) -> Footprint:
    model = state.model
    resources: set[str] = set()
    writes: set[Fact] = set()
    for step in plan.steps:
        if step.kind is Kind.ACTION:
            action = model.actions[step.call[0]]
            binding = action.bind(step.call)
            resources.update(model.resources(step.call))
            writes.update(f for e in action.all_effects for f in mentions(e.target, state, binding))
        elif step.kind is Kind.BELIEVE:
            writes.update(atom.terms for atom in atoms(step.formula))
        elif step.kind is not Kind.WAIT:
            # Its actions are not chosen yet, so they may be any.
            resources.update(name for settings in model.settings for name in settings.uses)
            writes.update((name, ANY) for name in model.changeable)
    writes -= {TOTAL_COST, (*TOTAL_COST, ANY)}
    reads = frozenset(link.fact for link in plan.links)
    return Footprint(frozenset(resources), reads, frozenset(writes))


def time_needed(plan: Plan, model: Model, running: Collection[int]) -> float:
    """At least this many seconds: the longest chain of steps, or the busiest resource."""
    seconds = {
        step.id: step.duration or model.settings_of(step.call[0]).takes
        for step in plan.actions
        if step.id not in running
    }
    earlier: dict[Point, list[tuple[Point, float]]] = {}
    for before, after, delay in plan.orderings:
        earlier.setdefault(after, []).append((before, delay))
    times: dict[Point, float] = {}
    for point in plan.timeline:
        node = plan.by_id[node_at(point)]
        bounds = [times[before] + delay for before, delay in earlier.get(point, ())]
        if is_end(point):
            least = node.start if node.kind is Kind.WAIT else 0.0
            bounds += least, times[start_of(node.id)] + seconds.get(node.id, 0.0)
        times[point] = max(bounds, default=0.0)
    busy: Counter[str] = Counter()
    for step, taken in seconds.items():
        busy.update(dict.fromkeys(model.resources(plan.by_id[step].call), taken))
    return max((*times.values(), *busy.values()))


def resource_clash(plan: Plan, model: Model) -> str | None:
    """Words for two actions that must overlap, yet hold the same resource."""
    started_first = {(node_at(b), node_at(a)) for b, a, _ in plan.orderings if not is_end(b)}
    for before, after, _ in plan.orderings:
        first, second = plan.by_id[node_at(after)], plan.by_id[node_at(before)]
        entangled = is_end(after) and (first.id, second.id) in started_first
        if entangled and all(n.kind is Kind.ACTION and n.duration for n in (first, second)):
            for shared in model.resources(first.call):
                if shared in model.resources(second.call):
                    advice = "give them different `uses` in the agent file"
                    return f"{first} and {second} must overlap, but both use '{shared}'; {advice}"
    return None
