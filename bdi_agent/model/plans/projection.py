"""Plays a plan forward in the mind: the validator that planner and monitor share."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bdi_agent.model.actions import Effect
from bdi_agent.model.evaluator import number, truth
from bdi_agent.model.facts import Fact, Update, Value, show
from bdi_agent.model.formulas import (
    DURATION,
    TRUE,
    And,
    Binding,
    Formula,
    as_assignment,
    conjuncts,
    substitute,
)
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ANY, ROOT, Kind, Node, Plan, Point, end_of, is_end, node_at
from bdi_agent.model.state import State
from bdi_agent.model.support import mentions, support, support_of_all
from bdi_agent.model.transitions import unmet, updates

# Plans give times to the millisecond.
_DURATION_TOLERANCE = 0.002


class Flaw(NamedTuple):
    """The first point at which a plan goes wrong."""

    point: Point
    reason: str


class Moment(NamedTuple):
    """What the plan reads and writes at one point."""

    point: Point
    reads: list[tuple[Fact, Value]]
    writes: list[Update]
    holds: list[tuple[Fact, Value]]
    """Read after the writes, to keep the invariants of the actions in `within`."""
    within: list[int]


class _FlawedError(Exception):
    pass


def project(
    plan: Plan, state: State, running: Collection[int] = (), moments: list[Moment] | None = None
) -> Flaw | None:
    """Take the state through the plan's timeline, as far as the first flaw.

    The start conditions of the `running` actions are past, and not checked. Nor is anything beyond
    an open subgoal whose result cannot be foreseen. `moments` collects what linking needs.
    """
    projection = _Projection(state, running, recording=moments is not None)
    for point in plan.timeline:
        node = plan.by_id[node_at(point)]
        try:
            foreseeable = projection.reach(point, node)
        except _FlawedError as error:
            return Flaw(point, str(error))
        if moments is not None:
            moments.append(projection.moment)
        if not foreseeable:
            break
    return None


def find_flaw(plan: Plan, state: State, running: Collection[int] = ()) -> Flaw | None:
    """As `project`, but leaves the state as it is."""
    return project(plan, state.copy(), running)


def assumptions(goal: Formula, model: Model) -> list[Update] | None:
    """The changes that an open goal is taken to make; None if they cannot be foreseen."""
    assumed = [as_assignment(part) for part in conjuncts(goal)]
    if any(a is None or a[0][0] in model.derived for a in assumed):
        return None
    return [Update(*assignment) for assignment in assumed if assignment]


def expectations(action: Node, state: State) -> list[tuple[Fact, bool]]:
    """What a sensing action is expected to find, of the facts that are still unknown."""
    expected = filter(None, map(as_assignment, conjuncts(action.formula)))
    return [(fact, bool(value)) for fact, value in expected if state.get(fact) is None]


class _Projection:
    def __init__(self, state: State, running: Collection[int], recording: bool) -> None:
        self.moment = Moment(0, [], [], [], [])
        self._state = state
        self._running = running
        self._recording = recording
        self._under_way: dict[int, tuple[Binding, list[Update]]] = {}
        self._invariants: dict[int, tuple[Node, Formula, Binding, list[Fact]]] = {}

    def reach(self, point: Point, node: Node) -> bool:
        """Pass a point. Returns whether what follows can be foreseen."""
        if self._recording:
            self.moment = Moment(point, [], [], [], [])
        if node.kind is Kind.ACTION:
            if is_end(point):
                self._end(node)
            else:
                self._start(node)
        elif not node.is_step:
            self._require(node.formula if is_end(point) else node.context, {}, node)
        elif point == end_of(node.id):
            assumed = None if node.call else assumptions(node.formula, self._state.model)
            if assumed is None:
                return False
            self._write(assumed)
        return True

    def _start(self, node: Node) -> None:
        action = self._state.model.actions[node.call[0]]
        binding = action.bind(node.call, node.duration)
        if node.id not in self._running:
            self._require(action.precondition, binding, node)
            if self._recording and node.senses:
                # News of these may refute the plan before the robot has looked.
                self._read([fact for fact, _ in expectations(node, self._state)])
            for bound in action.duration or ():
                limit = number(bound.right, self._state, binding)
                near = limit is not None and abs(limit - node.duration) <= _DURATION_TOLERANCE
                if not near and not truth(bound, self._state, binding):
                    wanted = substitute(bound, {k: v for k, v in binding.items() if k != DURATION})
                    raise _FlawedError(f"{node} cannot take {node.duration:g} s: it needs {wanted}")
                if self._recording:
                    self._read(mentions(bound, self._state, binding))
        self._under_way[node.id] = binding, self._decide(action.effects, binding, node)
        if action.durative:
            starting = self._decide(action.start_effects, binding, node)
            if action.invariant != TRUE:
                self._invariants[node.id] = node, action.invariant, binding, []
            self._write(starting, node.id)

    def _end(self, node: Node) -> None:
        action = self._state.model.actions[node.call[0]]
        binding, ending = self._under_way.pop(node.id)
        if action.durative:
            if self._invariants.pop(node.id, None):
                self._require(action.invariant, binding, node)
            self._require(action.end_condition, binding, node)
            ending = ending + self._decide(action.end_effects, binding, node)
        self._write(ending)
        if node.senses:
            self._write([Update(*expected) for expected in expectations(node, self._state)])

    def _require(self, condition: Formula, binding: Binding, node: Node) -> None:
        if condition is TRUE:
            return
        if not truth(condition, self._state, binding):
            subject = "the goal" if node.id == ROOT else node
            raise _FlawedError(f"{unmet(condition, self._state, binding)}, and {subject} needs it")
        if self._recording:
            # Every part holds, so none needs to be judged again.
            parts = condition.parts if isinstance(condition, And) else (condition,)
            self._read([fact for part in parts for fact in support(part, self._state, binding)])

    def _decide(self, effects: Iterable[Effect], binding: Binding, node: Node) -> list[Update]:
        state = self._state
        decided = updates(effects, state, binding)
        for fact, value, relative in decided if state.model.functions else ():
            if fact[0] in state.model.functions and (
                value is None or (relative and state.get(fact) is None)
            ):
                raise _FlawedError(f"{node} would leave {show(fact)} without a value")
        for effect in effects if self._recording else ():
            if effect.scope is not None:
                self._read(support_of_all(effect.scope, state, binding))
            if effect.amount is not None:
                self._read(mentions(effect.amount, state, binding))
                if effect.operation.startswith("scale"):
                    self._read(mentions(effect.target, state, binding))
        return decided

    def _read(self, facts: list[Fact]) -> None:
        self.moment.reads.extend(self._valued(facts))

    def _valued(self, facts: list[Fact]) -> list[tuple[Fact, Value]]:
        return [(fact, None if fact[-1] == ANY else self._state.get(fact)) for fact in facts]

    def _write(self, changes: list[Update], starting: int | None = None) -> None:
        earlier = self._state.apply(changes)
        if self._recording:
            self.moment.writes.extend(changes)
        if not self._invariants:
            return
        changed = {fact for fact, value in earlier.items() if value != self._state.get(fact)}
        changed |= {(fact[0], ANY) for fact in changed}
        for key, (node, invariant, binding, resting_on) in self._invariants.items():
            if key != starting and changed.isdisjoint(resting_on):
                continue
            if reason := unmet(invariant, self._state, binding):
                raise _FlawedError(f"{reason}, and {node} needs it throughout")
            resting_on[:] = support(invariant, self._state, binding)
            if self._recording:
                self.moment.holds.extend(self._valued(resting_on))
                self.moment.within.append(key)
