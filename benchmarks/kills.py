"""Kills nodes at random moments of missions on the real ROS graph, and watches the world."""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from bdi_agent.events.goals import Outcome
from benchmarks.live import from_tests, live_graph, write_agent
from benchmarks.planning_peers import report

MIND = ("perception", "deliberation", "planner", "executor")
COMMANDERS = {"executor", "skills"}
ROUNDS = """(define (domain rounds) (:types place) (:predicates (at ?p - place))
  (:action go :parameters (?to - place)
    :effect (and (at ?to) (forall (?p - place) (when (not (= ?p ?to)) (not (at ?p)))))))"""
SHOP = """(define (domain shop) (:predicates (have ?ware)) (:functions (spent))
  (:action buy :parameters (?ware) :effect (and (have ?ware) (increase (spent) 1))))"""
WARES_IN_A_MISSION = 5
# Seconds without a change after which a base counts as standing.
STANDSTILL = 0.25


class Trial(NamedTuple):
    victims: tuple[str, ...]
    finished: bool
    longest_pause: float
    """Between the kill, each later change of the world, and the client's answer."""
    stop: float | None
    """From the kill until the base stood, if it was moving and its commander died."""


def trial(
    graph: Any,
    client: Any,
    random: Random,
    nodes: tuple[str, ...],
    goal: str,
    view: Callable[[], object],
    is_done: Callable[[], bool],
    last_halt: Callable[[], object] = lambda: None,
) -> Trial:
    """`view` shows the world. The kill comes within the first 1.5 s, and the mission is longer.

    A node may be back so soon that the base hardly stands, so the base also tells of its halts.
    """
    victims = tuple(random.sample(nodes, random.choice((1, 1, 1, 2, 3))))
    changes, last = [], view()
    halts = {last_halt(): 0.0}

    def watch() -> bool:
        nonlocal last
        halts.setdefault(last_halt(), time.monotonic())
        if (now := view()) != last:
            last = now
            changes.append(time.monotonic())
        return False

    id = client.submit(goal)
    client.wait(watch, random.uniform(0, 1.5))
    graph.kill(*victims)
    killed_at = time.monotonic()
    ending = client.conclusion_before(id, lambda: watch() or time.monotonic() > killed_at + 60)
    moments = [killed_at, *(t for t in changes if t > killed_at), time.monotonic()]
    if ending is None:
        client.conclusion(id, cancel_when=lambda: True)
    finished = bool(ending and ending.outcome is Outcome.ACHIEVED) and is_done()
    moving = any(killed_at - STANDSTILL < t <= killed_at for t in changes)
    stood = next((a for a, b in pairwise(moments) if b - a > STANDSTILL), moments[-1])
    stood = min([stood, *(t for t in halts.values() if t > killed_at)])
    commanded = "skills" in nodes and moving and COMMANDERS.intersection(victims)
    pause = max(later - earlier for earlier, later in pairwise(moments))
    # One mission, one kill: a victim that it never needed must be back before the next.
    client.wait(lambda: False, killed_at + 4 - time.monotonic())
    return Trial(victims, finished, pause, stood - killed_at if commanded else None)


def drives(count: int, random: Random, nav2: bool) -> Iterator[Trial]:
    """Between two places, on wheels that keep their last command for ever."""
    far = 30.0 if nav2 else 2.5
    spots = {"west": 0j, "east": complex(far, 0)}
    places = ", ".join(f"{name}: {{at: [{at.real}, 0]}}" for name, at in spots.items())
    with live_graph() as graph, graph.client() as client:
        agent = write_agent(graph, ROUNDS, f"robot: robot.yaml\nplaces: {{named: {{{places}}}}}")
        base = "base: {radius: 0.18, speed: 0.9, turn_rate: 3, braking: 2, stamped: true}"
        profile = "extends: nav2" if nav2 else f"extends: cmd_vel\n{base}"
        agent.with_name("robot.yaml").write_text(profile)
        robot = from_tests("standard_robot").StandardRobot(client.node)
        if nav2:
            robot.with_nav2_and_dock(0j)
        launch = graph.start("up", agent, "--world", "robot")
        assert client.wait(lambda: "ready" in launch.output, 120), launch.output
        for _ in range(count):
            name = max(spots, key=lambda name: abs(spots[name] - robot.at))
            yield trial(
                *(graph, client, random, (*MIND, "skills"), f"(at {name})"),
                view=lambda: (robot.at, robot.yaw),
                is_done=lambda name=name: abs(robot.at - spots[name]) < 0.5,
                last_halt=lambda: robot.stopped_at,
            )


def errands(count: int, random: Random) -> Iterator[Trial]:
    """In the built-in world, where no sensor shows a purchase, and a second one would cost."""
    from bdi_agent.events.beliefs import Origin
    from bdi_agent.nodes import topics

    wares = [f"w{number}" for number in range(count * WARES_IN_A_MISSION)]
    with live_graph() as graph, graph.client() as client:
        settings = f"objects: {{object: {' '.join(wares)}}}\nfacts: (= (spent) 0)"
        graph.up(write_agent(graph, SHOP, settings), "--action-time", "0.4")
        purchases = []
        topic = topics.BELIEF_CHANGES
        client.node.create_subscription(
            topic.message_type,
            topic.name,
            lambda m: purchases.extend(b for b in m.beliefs if b.source == Origin.ACTED),
            topic.qos,
        )
        for end in range(WARES_IN_A_MISSION, len(wares) + 1, WARES_IN_A_MISSION):
            bought = {("spent",): end, **{("have", ware): True for ware in wares[:end]}}
            goal = " ".join(f"(have {ware})" for ware in wares[end - WARES_IN_A_MISSION : end])
            yield trial(
                *(graph, client, random, (*MIND, "builtin_world"), goal),
                view=purchases.__len__,
                is_done=lambda bought=bought: client.world_facts() == bought,
            )


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(argv)
    random, third = Random(options.seed), options.kills // 3
    worlds = {
        "our driver": drives(options.kills - 2 * third, random, nav2=False),
        "Nav2": drives(third, random, nav2=True),
        "built-in": errands(third, random),
    }
    trials = []
    for world, each in ((world, each) for world, run in worlds.items() for each in run):
        trials.append(each)
        stop = "" if each.stop is None else f", stood after {each.stop:.2f} s"
        ending = "finished" if each.finished else "DID NOT FINISH"
        victims = " and ".join(each.victims)
        print(f"{world}: {victims}: {ending}, paused {each.longest_pause:.1f} s{stop}", flush=True)
    done, pause = sum(t.finished for t in trials), max(t.longest_pause for t in trials)
    stops = [t.stop for t in trials if t.stop is not None]
    slowest = max(stops, default=float("nan"))
    verdicts = [
        report("missions finished", f"{done} of {len(trials)}", "all", done == len(trials)),
        report("longest pause after a kill", f"{pause:.1f} s", "5 s", pause <= 5),
        report(f"slowest of {len(stops)} stops", f"{slowest:.2f} s", "0.5 s", slowest <= 0.5),
    ]
    return int(not all(verdicts))
