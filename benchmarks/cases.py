"""What case memory saves over repeated missions with recurring faults.

A mission's wasted actions are those that it starts, failed tries and looks included, beyond the
number that a new agent starts if it is told of that day's faults beforehand. Memory has its default
settings, and the agent without it still diagnoses, repairs and distrusts.

Recall is timed with anticipation off, so that the failures recur. Each time that a repair is
recalled, the planner is also given the request that it was spared. Both are in processor time, and
recall includes its search and all its checks. The totals are compared, over the repairs that took
the planner more than 10 ms.
"""

import argparse
import time
from typing import Any, NamedTuple
from unittest.mock import patch

from bdi_agent.deliberation.cases.experience import Experience
from bdi_agent.deliberation.cases.recall import Recollection
from bdi_agent.events.planning import Purpose
from bdi_agent.model.declared.settings import MemorySettings
from bdi_agent.planning.planner import solve
from benchmarks.planning_peers import report
from benchmarks.recurring_missions import DOMAINS, Campaign, Day

_MOST_WASTE = 0.5
_LEAST_SPEEDUP = 10.0
_SLOW_PLANNING = 0.010
_OFF = MemorySettings(enabled=False)


class _Timing(NamedTuple):
    recall: float
    planning: float


def main(argv: list[str]) -> int:
    names = sorted(path.name for path in DOMAINS.iterdir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--domains", nargs="+", choices=names, default=names)
    parser.add_argument("--missions", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=3600.0, help="seconds between missions")
    arguments = parser.parse_args(argv)
    met, slow = [], 0
    for domain in arguments.domains:
        days = [*Campaign(domain, _OFF, 0.0).days(arguments.missions, arguments.seed)]
        met.append(_judge_waste(domain, days, arguments.pause))
        timings = _time_recall(domain, days, arguments.pause)
        if long := [timing for timing in timings if timing.planning > _SLOW_PLANNING]:
            met.append(_judge_speed(domain, long, len(timings)))
        else:
            print(f"       {domain}: none of {len(timings)} recalled repairs takes 10 ms to plan")
        slow += len(long)
    met.append(report("repairs that were slow enough to judge", str(slow), "some", slow > 0))
    return int(not all(met))


def _judge_waste(domain: str, days: list[Day], pause: float) -> bool:
    needed = {day: Campaign(domain, _OFF, 0.0).play(day, True) for day in dict.fromkeys(days)}
    assert all(record.achieved for record in needed.values())
    wasted, achieved = [], []
    for memory in (MemorySettings(), _OFF):
        campaign = Campaign(domain, memory, pause)
        records = [(campaign.play(day), needed[day]) for day in days]
        wasted.append(sum(max(ours.actions - least.actions, 0) for ours, least in records))
        achieved.append(sum(ours.achieved for ours, _ in records))
    figure = (
        f"{wasted[0]} with memory, {wasted[1]} without; achieved {achieved[0]} and {achieved[1]}"
    )
    met = wasted[1] > 0 and wasted[0] <= _MOST_WASTE * wasted[1] and achieved[0] >= achieved[1]
    return report(f"{domain}, wasted actions", figure, "at most half", met)


def _judge_speed(domain: str, timings: list[_Timing], recalled: int) -> bool:
    recall, planning = (1000 * sum(times) / len(timings) for times in zip(*timings, strict=True))
    worst = min(timing.planning / timing.recall for timing in timings)
    figure = (
        f"{recall:.2f} ms against {planning:.1f} ms, {planning / recall:.1f} times faster"
        f" (at worst {worst:.1f}), in {len(timings)} of {recalled} repairs"
    )
    return report(f"{domain}, recall", figure, "10 times", planning >= _LEAST_SPEEDUP * recall)


def _time_recall(domain: str, days: list[Day], pause: float) -> list[_Timing]:
    timings: list[_Timing] = []
    recall, respond, responding = Experience.recall, Experience.respond, [0.0]

    def timed_respond(*arguments: Any) -> object:
        began = time.process_time()
        response = respond(*arguments)
        responding[0] = time.process_time() - began
        return response

    def timed_recall(self: Experience, purpose: Purpose, subgoal: int) -> Recollection | None:
        began = time.process_time()
        recollection = recall(self, purpose, subgoal)
        seconds = time.process_time() - began + responding[0]
        if recollection and purpose is not Purpose.FIRST:
            means = self._pursuit.means
            means.ask(purpose, subgoal if purpose is Purpose.REFINE else 0)
            assert means.question
            request, means.question = means.question.request, None
            self._mind.outbox.remove(request)
            began = time.process_time()
            solve(request)
            timings.append(_Timing(seconds, time.process_time() - began))
        return recollection

    campaign = Campaign(domain, MemorySettings(anticipate=0.0), pause)
    with patch.multiple(Experience, recall=timed_recall, respond=timed_respond):
        for day in days:
            campaign.play(day)
    return timings
