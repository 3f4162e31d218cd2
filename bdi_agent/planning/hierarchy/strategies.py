"""The orders in which a search may take its nodes."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, TypeAlias

from bdi_agent.planning.hierarchy.agenda import Progress
from bdi_agent.planning.hierarchy.recipes import Foresight

Rank: TypeAlias = tuple[float, ...]
"""The lowest goes first, and among equals the newest."""

_EAGERNESS = 5
"""A high weight on what is left finishes what was begun, rather than trying every other start."""


class Strategy(NamedTuple):
    rank: Callable[[Progress, bool], Rank]
    """Of a node, given whether it is stale."""
    shortest_first: bool = True
    """Whether to try methods by their fewest actions, rather than as written."""
    foresight: Foresight = Foresight.FULL
    prefers_novelty: bool = False
    dives_after: float = inf
    """After this many choices without headway, it goes depth first until it makes some."""


def _cheapest_next(node: Progress, stale: bool) -> Rank:
    unmet = node.situation.unmet.bit_count()
    cost = 0 if stale else node.cost + _EAGERNESS * node.fewest_left
    return -node.frame.root.finished, node.regret, stale, unmet, cost


def _keeping_goals(node: Progress, stale: bool) -> Rank:
    return -node.frame.root.finished, node.regret, node.situation.unmet.bit_count()


def _as_written(node: Progress, stale: bool) -> Rank:
    return -node.frame.root.finished, node.regret


def diving(node: Progress, stale: bool) -> Rank:
    """Comes before whatever `cheapest_next` ranks among nodes that have got as far."""
    return -node.frame.root.finished, node.regret, False, node.situation.unmet.bit_count(), -1


def cheapest_next(dives_after: float) -> Strategy:
    """Takes the cheapest way to finish one more task or meet one more goal, and commits to it."""
    return Strategy(_cheapest_next, prefers_novelty=True, dives_after=dives_after)


def weighted(weight: float, foresight: Foresight = Foresight.FULL) -> Strategy:
    """Weighted A* over whole plans: slower, and with a low weight the shortest."""

    def rank(node: Progress, stale: bool) -> Rank:
        left = node.fewest_left + node.situation.unmet.bit_count()
        if foresight is Foresight.INTERLEAVED:
            return node.regret, node.cost + weight * left + node.switches + node.frame.height
        return node.regret, node.cost + weight * left

    return Strategy(rank, foresight=foresight)


CHEAPEST = weighted(1.0)
CHEAPEST_NEXT = cheapest_next(dives_after=3000)
THOROUGH = cheapest_next(dives_after=inf)
KEEPING_GOALS = Strategy(_keeping_goals, shortest_first=False)
"""Depth first, but undoes a goal only when it must."""
AS_WRITTEN = Strategy(_as_written, shortest_first=False)
"""Depth first, trusting the order in which the methods were written."""
INTERLEAVING = weighted(3.0, Foresight.INTERLEAVED)
