"""Best-first search through decompositions, which can be paused. Strategies differ in ranking."""

from collections.abc import Iterator
from heapq import heappop, heappush, nsmallest
from itertools import count
from math import inf
from typing import TypeAlias

from bdi_agent.model.facts import Fact
from bdi_agent.model.state import State
from bdi_agent.planning.hierarchy.agenda import Frame, Progress
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.progression import Progression
from bdi_agent.planning.hierarchy.recipes import Foresight
from bdi_agent.planning.hierarchy.strategies import Rank, Strategy, diving

_MOST_QUEUED = 150_000
_MOST_SEEN = 1_500_000
"""These two keep one search within some hundreds of megabytes."""

_SPARE_HEIGHT = 40
"""How far interleaving may grow the stack, beyond one frame for each object."""


_Entry: TypeAlias = tuple[Rank, int, Progress, bool, Iterator[Progress] | None]
"""A node to expand, or one whose further successors are still to come."""


class Frontier:
    def __init__(self, job: Job, strategy: Strategy) -> None:
        self.strategy = strategy
        self.choices = 0
        """How many nodes it has expanded while there was another to expand instead."""
        self.is_complete = True
        """Whether nothing was dropped to save memory."""
        self._job = job
        self._progression = Progression(job, strategy.foresight, strategy.shortest_first)
        self._order = count(0, -1)
        self._seen: set[tuple[int, object, Frame]] = set()
        self._novelties: set[tuple[Fact, Frame, int]] = set()
        self._rank = strategy.rank
        self._dive_at = strategy.dives_after
        self._best = 0, -len(job.watched)
        self._highest = inf
        if strategy.foresight is Foresight.INTERLEAVED:
            self._highest = len(job.state.model.objects) + _SPARE_HEIGHT
        start, successors = self._progression.start()
        self._start = self._dead_end = start
        self.furthest = start.frame.root
        """The first task that it has not got past."""
        self._queue: list[_Entry] = [((), 0, start, False, successors)]

    @property
    def is_exhausted(self) -> bool:
        return not self._queue

    def dead_end(self) -> tuple[Progress, State]:
        situations = self._progression.situations
        situations.go_to(self._dead_end.situation)
        return self._dead_end, situations.state

    def advance(
        self, patience: int, pause_at: float = 0.0, to_beat: Progress | None = None
    ) -> Progress | None:
        """The next solution; None once exhausted, or after this many choices without headway.

        It also pauses when only `pause_at` seconds are left.
        """
        queue, seen, budget = self._queue, self._seen, self._job.budget
        progression, go_to = self._progression, self._progression.situations.go_to
        bound = (to_beat.regret, to_beat.cost) if to_beat else None
        give_up = self.choices + patience
        for turn in count():
            if not queue or self.choices >= give_up:
                break
            if not turn % 64:
                budget.check()
                self._limit_memory()
                if budget.remaining < pause_at and len(queue) > 1:
                    break
            _, _, node, stale, successors = heappop(queue)
            if bound and (node.regret, node.cost + node.fewest_left) >= bound:
                continue
            self.choices += bool(queue)
            if successors is None:
                key = node.situation.fingerprint, node.subject, node.frame
                if key in seen:
                    continue
                seen.add(key)
                root = node.frame.root
                if root.current is not None and (
                    self.furthest.current is None or root.finished > self.furthest.finished
                ):
                    self.furthest = root
                headway = root.finished, -node.situation.unmet.bit_count()
                if headway > self._best and node.frame.work is not None:
                    self._best, self._rank = headway, self.strategy.rank
                    self._dive_at = self.choices + self.strategy.dives_after
                    give_up = give_up if bound else self.choices + patience
                elif self.choices > self._dive_at:
                    self._rank = diving
                go_to(node.situation)
                if progression.is_solution(node):
                    return node
                if not self._queue_some(node, stale, progression.successors(node)):
                    self._note_dead_end(node)
            else:
                self._queue_some(node, stale, successors)
        return None

    def _queue_some(self, node: Progress, stale: bool, successors: Iterator[Progress]) -> bool:
        """Queue two successors and a reminder of the rest, which may be millions."""
        rank = self._rank
        if (first := next(successors, None)) is None:
            return False
        if (second := next(successors, None)) is None:
            self._offer(first, self._is_stale(first, node, stale))
            return True
        first_is_stale = self._is_stale(first, node, stale)
        like_second = second._replace(situation=node.situation)
        reminder = min(rank(like_second, stale), rank(second, stale))
        heappush(self._queue, (reminder, next(self._order), node, stale, successors))
        self._offer(second, self._is_stale(second, node, stale))
        self._offer(first, first_is_stale)
        return True

    def _offer(self, node: Progress, stale: bool) -> None:
        frame = node.frame
        if (
            frame.work is not None
            and node.situation.unmet & self._job.required & ~frame.root.attainable
        ):
            self._note_dead_end(node)
        elif frame.height > self._highest:
            self.is_complete = False
        else:
            entry = self._rank(node, stale), next(self._order), node, stale, None
            heappush(self._queue, entry)

    def _is_stale(self, node: Progress, parent: Progress, parent_is_stale: bool) -> bool:
        """Whether each fact that it changed has been changed before, with the same left to do.

        Putting such nodes last stops the search from trying every order of the same actions.
        """
        situation = node.situation
        if not self.strategy.prefers_novelty or situation.parent is not parent.situation:
            return parent_is_stale
        known, unmet = len(self._novelties), situation.unmet
        self._novelties.update([(fact, node.frame, unmet) for fact in situation.changes])
        return len(self._novelties) == known

    def _note_dead_end(self, node: Progress) -> None:
        known = self._dead_end
        further = (node.frame.root.finished, node.cost) > (known.frame.root.finished, known.cost)
        if further or known is self._start:
            self._dead_end = node

    def _limit_memory(self) -> None:
        if len(self._seen) > _MOST_SEEN and len(self._queue) > 1:
            self._queue.clear()
            self.is_complete = False
        elif len(self._queue) > _MOST_QUEUED:
            self._queue[:] = nsmallest(_MOST_QUEUED // 2, self._queue)
            self.is_complete = False
