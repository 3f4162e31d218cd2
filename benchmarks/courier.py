"""Eight hours of `lab_courier` for each seed, judged by the world."""

import argparse
import time
from collections import Counter
from statistics import median

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Conclusion, GoalState
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.simulation.world import World
from benchmarks.planning_peers import report

SECONDS = 8 * 3600
_ORDERS = ("order", "bring-in")


class Day:
    """Follows each order that the staff place, by what they do and what the agent says of it."""

    def __init__(self, seed):
        # As in `bdi simulate`: a search that is cut by time would keep a seed from repeating.
        spec = load_agent("lab_courier").with_limits(improving=0.0)
        self.world = World(spec, seed)
        self.deeds = Counter()
        self.failed_skills = Counter()
        self.lowest_battery = self.world.state.get(("battery",))
        self.delivery_times = []
        self.given_up = []
        self.false_claims = []
        self.open_orders = {}
        """By the id of the job that each calls for, when it was placed."""
        self._answered = set()
        self._calls = {}
        agent = Agent(spec, self.world, self._watch)
        agent.run(until=lambda: False, latest=SECONDS)
        self._watch(agent.now, None)
        for goal in agent.deliberation.summaries():
            if goal.running or goal.reason:
                self._answered.add(goal.id)
        self.silent_jobs = sorted(self.open_orders.keys() - self._answered)

    def _watch(self, now, event):
        state = self.world.state
        self.lowest_battery = min(self.lowest_battery, state.get(("battery",)))
        for _, call in self.world.history[self.deeds.total() :]:
            self.deeds[call[0]] += 1
            if call[0] in _ORDERS:
                self.open_orders[_job(call)] = now
                self._answered.discard(_job(call))
            elif call[0] == "close-order":
                self.delivery_times.append(now - self.open_orders.pop(_job(call)))
        match event:
            case StartSkill():
                self._calls[event.attempt] = event.call
            case SkillEnded(outcome=SkillOutcome.FAILED):
                self.failed_skills[self._calls[event.attempt][0]] += 1
            case Conclusion(id, outcome, reason) if id.startswith("deliver/"):
                if outcome.state is GoalState.ACHIEVED:
                    if not state.get(("at", *id.split("/")[1:])):
                        self.false_claims.append(id)
                elif reason:
                    self.given_up.append(f"{id}: {reason}")
                    self._answered.add(id)


def _job(call):
    return f"deliver/{call[1]}/{call[-1]}"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    arguments = parser.parse_args(argv)
    began, days = time.process_time(), []
    for seed in range(arguments.first, arguments.first + arguments.seeds):
        days.append(day := Day(seed))
        flat = ["the battery emptied"] * (day.lowest_battery <= 0)
        silent = [f"no word of {id}" for id in day.silent_jobs]
        claimed = [f"{id} was claimed but not done" for id in day.false_claims]
        for remark in (*flat, *silent, *claimed, *day.given_up):
            print(f"seed {seed}: {remark}", flush=True)
    times = [seconds / 60 for day in days for seconds in day.delivery_times]
    deeds = sum((day.deeds for day in days), Counter())
    failures = sum((day.failed_skills for day in days), Counter())
    ages = [(SECONDS - at) / 60 for day in days for at in day.open_orders.values()]
    print(f"a day takes {(time.process_time() - began) / len(days):.1f} s of processor time")
    print("deeds:", ", ".join(f"{count} {name}" for name, count in sorted(deeds.items())))
    print("failed:", ", ".join(f"{count} {name}" for name, count in sorted(failures.items())))
    print(f"{len(times)} delivered, in {median(times):.0f} min (median), {max(times):.0f} at most")
    print(f"{sum(len(day.given_up) for day in days)} jobs given up, with a reason")
    print(f"{len(ages)} orders open at the end, the oldest for {max(ages, default=0):.0f} min")
    lowest = min(day.lowest_battery for day in days)
    silent = sum(len(day.silent_jobs) for day in days)
    claimed = sum(len(day.false_claims) for day in days)
    met = [
        report("lowest battery", f"{lowest:.1f}% in {len(days)} days", "above 0", lowest > 0),
        report("jobs that neither ended nor said why they wait", str(silent), "0", not silent),
        report("deliveries claimed but not made", str(claimed), "0", not claimed),
    ]
    return int(not all(met))
