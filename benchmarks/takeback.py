"""How soon a goal on another server is cancelled after its commander is killed."""

import argparse
import os
import signal
import time
from statistics import median

from benchmarks.live import from_tests, live_graph, node_pids, write_agent
from benchmarks.planning_peers import report

DOMAIN = """(define (domain shuttle) (:types place) (:predicates (robot-at ?p - place))
  (:action drive :parameters (?from ?to - place)
    :precondition (robot-at ?from) :effect (and (not (robot-at ?from)) (robot-at ?to))))"""
AGENT = "robot: nav2\nplaces: {named: {east: {at: [0, 0]}, west: {at: [3, 0]}}}"
TARGET = 0.5


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10, help="of each node")
    kills = parser.parse_args(argv).kills
    stand_in = from_tests("stand_in_lab")
    delays: dict[str, list[float]] = {"skills": [], "executor": []}
    with live_graph() as graph, graph.client() as client:
        lab = stand_in.Lab(graph, graph.home.with_name("lab"))
        graph.up(write_agent(graph, DOMAIN, AGENT), "--world", "robot")
        for number, victim in enumerate([*delays] * kills):
            lab.set(script=["hang"])
            goal = client.submit(f"(robot-at {'east' if number % 2 else 'west'})")
            assert client.wait(lambda: "hang" in lab["goals"], 60)
            pid = node_pids(graph)[victim]
            killed_at = time.monotonic()
            os.kill(pid, signal.SIGKILL)
            stand_in.eventually(lambda: "hang" not in lab["goals"])
            delays[victim].append(time.monotonic() - killed_at)
            client.conclusion(goal)
    met = [
        report(
            f"from the kill of {victim} until the server has stopped",
            f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s of {kills}",
            f"{TARGET} s",
            max(seconds) <= TARGET,
        )
        for victim, seconds in delays.items()
    ]
    return 0 if all(met) else 1
