"""Least commitment: derives a plan's causal links, and only the orderings that it needs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from bdi_agent.model.facts import Fact, Update, Value
from bdi_agent.model.plans import (
    ANY,
    NOW,
    OPEN_KINDS,
    ROOT,
    Kind,
    Link,
    Ordering,
    Plan,
    Point,
    end_of,
    is_end,
    node_at,
    start_of,
)
from bdi_agent.model.plans.projection import Flaw, Moment, project
from bdi_agent.model.state import State

# How long after another point a skill that must end later is timed to end, in seconds.
_MARGIN = 0.01


def link(plan: Plan, state: State, running: Collection[int] = ()) -> Plan | Flaw:
    """The plan with orderings and links that make it work from this state, or its first flaw."""
    moments: list[Moment] = []
    if flaw := project(plan, state.copy(), running, moments):
        return flaw
    order = _Order(plan)
    accesses = _Accesses(order, state, moments)
    for moment in moments:
        accesses.add(moment)
    order.keep_hierarchy()
    order.isolate_subgoals()
    for before, after in pairwise(plan.timeline[len(moments) - 1 :]):
        order.require(before, after)
    order.time_overlaps()
    return replace(plan, orderings=order.orderings(), links=tuple(accesses.links))


class _Order:
    """The orderings found so far. Each agrees with the timeline, so there is no cycle."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._position = {point: at for at, point in enumerate(plan.timeline)}
        spans = [(start_of(step.id), end_of(step.id)) for step in plan.steps]
        self._ends = dict(spans)
        self._starts = {end: start for start, end in spans}
        self._before: dict[Point, dict[Point, float]] = {point: {} for point in plan.timeline}

    def orderings(self) -> tuple[Ordering, ...]:
        return tuple(
            Ordering(before, after, delay)
            for after, earlier in self._before.items()
            for before, delay in earlier.items()
        )

    def require(self, before: Point, after: Point) -> None:
        # Skills do not keep exact time, so steps that interact overlap only if the planner's did.
        ended, started = self._ends.get(before, before), self._starts.get(after, after)
        if self._position[ended] < self._position[started]:
            before, after = ended, started
        earlier = self._before[after]
        if before not in earlier and node_at(before) != node_at(after):
            earlier[before] = 0.0

    def keep_hierarchy(self) -> None:
        for parent in self._plan.nodes:
            children = self._plan.children[parent.id]
            if not children:
                continue
            start, end = start_of(parent.id), end_of(parent.id)
            for child in children:
                self.require(start, start_of(child.id))
                self.require(end_of(child.id), end)
                for sibling in child.after:
                    self.require(end_of(sibling), start_of(child.id))
            if parent.kind is Kind.SEQUENCE:
                for first, second in pairwise(children):
                    self.require(end_of(first.id), start_of(second.id))

    def isolate_subgoals(self) -> None:
        """Nothing runs beside an open subgoal, since its refinement may touch anything."""
        since: list[Point] = []
        barrier = None
        for point in self._plan.timeline if self._plan.is_open else ():
            if barrier is not None:
                self.require(barrier, point)
            if self._plan.by_id[node_at(point)].kind not in OPEN_KINDS:
                since.append(point)
            elif is_end(point):
                barrier = point
            else:
                while since:
                    self.require(since.pop(), point)

    def time_overlaps(self) -> None:
        """A skill's end cannot be held back, so hold back its start until the end fits."""
        for step in self._plan.actions:
            if not self._before[end_of(step.id)]:
                continue
            start = start_of(step.id)
            # The least time from each point to the step's end, for points after its start.
            lead = {end_of(step.id): 0.0}
            first, last = self._position[start], self._position[end_of(step.id)]
            for point in self._plan.timeline[last:first:-1]:
                if point not in lead:
                    continue
                node = self._plan.by_id[node_at(point)]
                gaps = {before: gap + _MARGIN for before, gap in self._before[point].items()}
                if node.kind is Kind.WAIT and node.start:
                    self._before[start][start_of(ROOT)] = step.start
                elif is_end(point) and node is not step:
                    gaps[start_of(node.id)] = node.duration
                for before, gap in gaps.items():
                    needed = lead[point] + gap
                    if self._position[before] > first:
                        lead[before] = max(needed, lead.get(before, 0.0))
                    elif before != start:
                        known = self._before[start].get(before, 0.0)
                        self._before[start][before] = max(known, needed - step.duration)


@dataclass(slots=True)
class _Phase:
    """A stretch of one fact's history in which the accesses may come in any order."""

    mode: object
    producer: Point
    members: list[Point]
    previous: list[Point]


class _Accesses:
    """Orders the reads and writes of each fact as the timeline had them, where that matters."""

    def __init__(self, order: _Order, state: State, moments: list[Moment]) -> None:
        self.links: list[Link] = []
        self._order = order
        self._state, self._functions = state, state.model.functions
        self._phases: dict[Fact, _Phase] = {}
        self._read_whole = {
            fact[0] for m in moments for fact, _ in (*m.reads, *m.holds) if fact[-1] == ANY
        }

    def add(self, moment: Moment) -> None:
        point = moment.point
        for fact, value in dict(moment.reads).items() if moment.reads else ():
            self._read(point, fact, value)
        for update in {u.fact: u for u in moment.writes}.values() if moment.writes else ():
            self._write(point, update)
        for fact, value in dict(moment.holds).items() if moment.holds else ():
            self._read(point, fact, value)
        for action in moment.within:
            self._order.require(start_of(action), point)
            self._order.require(point, end_of(action))

    def _is_proposition(self, fact: Fact) -> bool:
        return fact[-1] != ANY and fact[0] not in self._functions

    def _read(self, point: Point, fact: Fact, value: Value) -> None:
        if self._is_proposition(fact):
            phase = self._phases.get(fact) or self._first_phase(fact)
            phase.members.append(point)
            if phase.producer != NOW:
                self._order.require(phase.producer, point)
            self.links.append(Link(phase.producer, point, fact, value))
        else:
            self._enter(point, fact, "read")
            # Many steps may add to a number, so it is watched from now on.
            self.links.append(Link(NOW, point, fact, value))

    def _write(self, point: Point, update: Update) -> None:
        if self._is_proposition(update.fact):
            self._enter(point, update.fact, update.value)
        else:
            self._enter(point, update.fact, "add" if update.relative else object())
        if update.fact[0] in self._read_whole:
            self._enter(point, (update.fact[0], ANY), "add")

    def _first_phase(self, fact: Fact) -> _Phase:
        initial = self._state.get(fact) if self._is_proposition(fact) else None
        phase = self._phases[fact] = _Phase(initial, NOW, [], [])
        return phase

    def _enter(self, point: Point, fact: Fact, mode: object) -> None:
        phase = self._phases.get(fact) or self._first_phase(fact)
        if phase.mode != mode:
            phase.mode, phase.producer = mode, point
            phase.members, phase.previous = [], phase.members
        phase.members.append(point)
        for earlier in phase.previous:
            self._order.require(earlier, point)
