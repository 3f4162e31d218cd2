"""Lets several strategies take turns at one job, since none suits every domain."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bdi_agent.model.plans import Plan
from bdi_agent.model.state import State
from bdi_agent.planning.budget import OutOfTimeError
from bdi_agent.planning.hierarchy.agenda import Progress, Root
from bdi_agent.planning.hierarchy.frontier import Frontier
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.recipes import Foresight
from bdi_agent.planning.hierarchy.strategies import (
    AS_WRITTEN,
    CHEAPEST,
    CHEAPEST_NEXT,
    INTERLEAVING,
    KEEPING_GOALS,
    THOROUGH,
    Strategy,
    weighted,
)
from bdi_agent.planning.hierarchy.trail import plan_of

# Effort is counted in choices rather than seconds, so that a run repeats.
PATIENCE = 4000
_TURN = 0.4
"""The most that one turn may take of the time that is left."""

_FOR_FIRST_PLAN = (CHEAPEST_NEXT, KEEPING_GOALS, AS_WRITTEN)
_FOR_SHORTER_PLAN = (CHEAPEST, *_FOR_FIRST_PLAN, THOROUGH, weighted(2.0), weighted(5.0))


class Portfolio:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._frontiers: dict[Strategy, Frontier] = {}
        self._interleaving = [INTERLEAVING] if job.may_interleave else []

    def solutions(self, most_patience: float, patience: int = PATIENCE) -> Iterator[Progress]:
        """Until there are no more, or each strategy has been given this much patience."""
        strategies = [*_FOR_FIRST_PLAN, *self._interleaving]
        while strategies and patience <= most_patience:
            for strategy in tuple(strategies):
                if strategy not in strategies:
                    continue
                frontier = self._frontier(strategy)
                pause_at = (1 - _TURN) * self._job.budget.remaining
                while solution := frontier.advance(patience, pause_at):
                    yield solution
                if frontier.is_exhausted:
                    strategies.remove(strategy)
                if frontier.is_exhausted and frontier.is_complete:
                    # The others would only visit the same nodes in another order.
                    strategies = [s for s in strategies if s.foresight is not strategy.foresight]
            patience *= 2

    def shortened(self, best: Progress, patience: int) -> Progress:
        """The best that the strategies find with about this many more choices each."""
        if not self.choices:
            return best
        strategies = self._interleaving if best.switches else _FOR_SHORTER_PLAN
        # Depth first is quick, and sometimes wins, but only if it is allowed to reach the end.
        allowances = {KEEPING_GOALS: max(patience, self.choices // 2)}
        pause_at = 0.5 * self._job.budget.remaining
        with suppress(OutOfTimeError):
            for strategy in strategies:
                frontier = self._frontier(strategy)
                last = frontier.choices + allowances.get(strategy, patience)
                while better := frontier.advance(last - frontier.choices, pause_at, best):
                    best = better
                if strategy is CHEAPEST and frontier.is_exhausted:
                    break
        return best

    def plan(self, solution: Progress, first_id: int) -> Plan:
        return plan_of(solution.trail, self._job.root, self._job.goal, first_id)

    @property
    def choices(self) -> int:
        return sum(frontier.choices for frontier in self._frontiers.values())

    @property
    def is_exhausted(self) -> bool:
        """Whether every decomposition has been tried."""
        widest = Foresight.INTERLEAVED if self._interleaving else Foresight.FULL
        return any(
            strategy.foresight is widest and frontier.is_exhausted and frontier.is_complete
            for strategy, frontier in self._frontiers.items()
        )

    @property
    def furthest(self) -> Root:
        """How far the tasks have got at best."""
        return max((f.furthest for f in self._frontiers.values()), key=lambda root: root.finished)

    def dead_end(self) -> tuple[Progress, State]:
        """The node that got furthest of those that led nowhere, and the state there."""
        return self._frontiers[CHEAPEST_NEXT].dead_end()

    def _frontier(self, strategy: Strategy) -> Frontier:
        if strategy not in self._frontiers:
            self._frontiers[strategy] = Frontier(self._job, strategy)
        return self._frontiers[strategy]


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search frees nothing until it ends, and scanning it for cycles would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
