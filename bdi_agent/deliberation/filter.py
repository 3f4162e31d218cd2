"""Which goals may act now, and what each asks of the others' plans."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from bdi_agent.deliberation.demands import Footprint
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.mind import Mind
from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.formulas import TRUE, Formula, conjunction
from bdi_agent.model.plans.cost import plan_cost

# Passed over this often by equals, a goal goes before cheaper ones.
_MOST_PASSES = 3
# More would make choosing the next goal slower than a good choice is worth.
_MOST_COMPARED = 6
_MOST_SPARED = 4


class Filter:
    """A goal acts only while it holds a claim. Claims never clash, and the rest queue."""

    def __init__(self, mind: Mind, stir: Callable[[Goal], None]) -> None:
        self.claims: dict[str, Goal] = {}
        self.keepers: dict[str, Goal] = {}
        self.pursuers: dict[str, Goal] = {}
        """The goals with a state to reach."""
        self._mind = mind
        self._stir = stir
        self._queue: dict[str, Goal] = {}
        self._passes: dict[str, int] = {}
        self._costs: dict[str, float] = {}
        """Of the queued plans that were checked since a claim last ended."""
        self._due = False
        self._planning: dict[str, Goal] = {}
        """Those that will want a claim as soon as the planner has answered."""
        self._deferred: dict[str, Goal] = {}

    def add(self, goal: Goal) -> None:
        if goal.aim.keep != TRUE:
            self.keepers[goal.id] = goal
        if goal.aim.target != TRUE and not goal.aim.passive and not goal.idle:
            self.pursuers[goal.id] = goal

    def remove(self, goal: Goal) -> None:
        self.release(goal)
        for table in (self.keepers, self.pursuers, self._passes, self._planning, self._deferred):
            table.pop(goal.id, None)

    def keep_for(self, goal: Goal) -> Formula:
        return conjunction(keeper.aim.keep for keeper in self._keepers_over(goal))

    def spare_for(self, goal: Goal) -> list[Formula]:
        """The targets of the other goals that can act, and what maintained ones restore."""
        others = (g for g in self.pursuers.values() if g is not goal and not g.blocked)
        first = sorted(islice(others, 100), key=lambda g: (-g.wish.priority, g.arrival))
        return [other.aim.target for other in first[:_MOST_SPARED]]

    def restore_for(self, goal: Goal) -> None:
        """The goal would breach what is maintained, so restore that now, to leave it room."""
        for keeper in self._keepers_over(goal):
            if keeper.id in self.pursuers and not self._mind.settled(keeper.aim.target):
                keeper.restoring = True
                self._stir(keeper)

    def note_planning(self, goal: Goal, awaits_a_plan: bool) -> None:
        """A goal that has found no way before keeps nobody waiting."""
        if awaits_a_plan and goal.id not in self.claims and not goal.blockage.found_no_way:
            self._planning[goal.id] = goal
        else:
            self._planning.pop(goal.id, None)

    def defers(self, goal: Goal) -> bool:
        """A goal at a standstill does not set off, only to be stopped by a more urgent one."""
        assert goal.current
        at_a_standstill = goal.current.line.stopped and not goal.cleanup
        if at_a_standstill and (urgent := self._forerunner(goal)):
            self._deferred[goal.id] = goal
            goal.herald.wait_for(urgent)
            return True
        return False

    def admit(self, goal: Goal) -> bool:
        """Whether its new plan may run without a contest."""
        if self._rivals(goal):
            return False
        if goal.id in self.claims:
            self._due = True
            return True
        ahead = (g for g in self._queue.values() if _urgency(g) >= _urgency(goal))
        if next(ahead, None) or (goal.idle and self._others_at_work(goal)):
            return False
        self.claims[goal.id] = goal
        return True

    def confine(self, goal: Goal, footprint: Footprint) -> None:
        """The goal does not act, but holds on to this much."""
        self._due |= footprint != goal.footprint
        goal.footprint, self.claims[goal.id] = footprint, goal
        self._queue.pop(goal.id, None)

    def queue(self, goal: Goal) -> None:
        """The goal is at rest, with a plan that it may not run yet."""
        if goal.id in self.claims:
            self.release(goal)
        if goal.id not in self._costs:
            rivals = [] if goal.id in self._queue else self._rivals(goal)
            self._queue[goal.id] = goal
            self._costs[goal.id] = self._cost_of(goal)
            if rivals and not any(r.in_doubt or self._outranks(goal, r) for r in rivals):
                # A newcomer that must wait changes nothing for the others.
                goal.herald.wait_for(rivals[0])
            else:
                self._due = True

    def release(self, goal: Goal) -> None:
        self._costs.pop(goal.id, None)
        self._due |= self._queue.pop(goal.id, None) is not None
        if self.claims.pop(goal.id, None):
            self._costs.clear()
            self._due = True

    def choose(self) -> None:
        if self._due:
            self._due = False
            self._hand_out_claims()
        for goal in [g for g in self._deferred.values() if not self._forerunner(g)]:
            self._stir(self._deferred.pop(goal.id))

    def _forerunner(self, goal: Goal) -> Goal | None:
        """A more urgent goal whose plan has still to come, or to be weighed against its claim."""
        unweighed = self._queue.values() if self._due and goal.id in self.claims else ()
        others = chain(self._planning.values(), unweighed)
        return next((other for other in others if _urgency(other) > _urgency(goal)), None)

    def _hand_out_claims(self) -> None:
        """Best first, suspending what stands in the way."""
        spoken_for: list[Goal] = []
        for goal in sorted(self._queue.values(), key=self._rank):
            rivals = self._rivals(goal)
            if doubting := next((rival for rival in rivals if rival.in_doubt), None):
                # A person may take long to answer, and other goals can use the robot meanwhile.
                goal.herald.wait_for(doubting)
                continue
            for rival in rivals:
                if self._outranks(goal, rival):
                    rival.suspend(f"for goal {goal.id}")
                    self._stir(rival)
            rivals += [other for other in spoken_for if other.footprint.clashes(goal.footprint)]
            if goal.idle:
                rivals += self._others_at_work(goal)
            if rivals:
                goal.herald.wait_for(rivals[0])
            elif self._compare_equals(goal):
                return
            else:
                self._grant(goal)
                continue
            if len(spoken_for) < _MOST_COMPARED:
                spoken_for.append(goal)

    def _compare_equals(self, goal: Goal) -> bool:
        """Have its competitors' plans brought up to date. Returns whether any still is being."""
        equals = list(islice(self._competitors(goal), _MOST_COMPARED))
        if not equals or self._passes.get(goal.id, 0) >= _MOST_PASSES:
            return False
        stale = [other for other in (goal, *equals) if other.id not in self._costs]
        for other in stale:
            self._resume(other)
        return bool(stale)

    def _grant(self, goal: Goal) -> None:
        for other in self._competitors(goal):
            if other.arrival < goal.arrival:
                self._passes[other.id] = self._passes.get(other.id, 0) + 1
        del self._queue[goal.id]
        self._costs.pop(goal.id, None)
        self.claims[goal.id] = goal
        self._resume(goal)

    def _resume(self, goal: Goal) -> None:
        if goal.current and goal.current.paused and not goal.current.result:
            goal.current.resume()
        self._stir(goal)

    def _rank(self, goal: Goal) -> tuple[object, ...]:
        starving = self._passes.get(goal.id, 0) >= _MOST_PASSES
        cost = 0.0 if starving else self._costs.get(goal.id, float("inf"))
        return not goal.cleanup, -_urgency(goal), not starving, cost, goal.arrival

    def _outranks(self, goal: Goal, holder: Goal) -> bool:
        if _urgency(goal) != _urgency(holder):
            return _urgency(goal) > _urgency(holder)
        return (
            holder.wish.commitment is Commitment.OPEN_MINDED
            and holder.standby.since is None
            and holder.arrival < goal.arrival
            and self._passes.get(holder.id, 0) < _MOST_PASSES
            and bool(holder.current and holder.current.course.plan.nodes)
            and self._costs.get(goal.id, float("inf")) < self._cost_of(holder)
        )

    def _cost_of(self, goal: Goal) -> float:
        """Of what is left of its plan."""
        assert goal.current
        return plan_cost(goal.current.course.rest(), self._mind.present(self._mind.model))

    def _competitors(self, goal: Goal) -> Iterator[Goal]:
        for other in self._queue.values():
            equal = other is not goal and _urgency(other) == _urgency(goal)
            if equal and other.footprint.clashes(goal.footprint):
                yield other

    def _rivals(self, goal: Goal) -> list[Goal]:
        others = (other for other in self.claims.values() if other is not goal)
        return [
            other
            for other in others
            if (other.idle > goal.idle and not other.in_doubt)
            or other.footprint.clashes(goal.footprint)
        ]

    def _others_at_work(self, goal: Goal) -> list[Goal]:
        at_work = (*self.claims.values(), *self._queue.values())
        return [other for other in at_work if other is not goal and not other.idle]

    def _keepers_over(self, goal: Goal) -> list[Goal]:
        return [
            keeper
            for keeper in self.keepers.values()
            if keeper is not goal
            and not (keeper.aim.yields and (goal.cleanup or _urgency(goal) > _urgency(keeper)))
        ]


def _urgency(goal: Goal) -> float:
    return goal.wish.priority - (1e12 if goal.idle else 0)
