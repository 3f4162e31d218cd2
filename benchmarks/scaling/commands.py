"""Whole `bdi` processes: processor time without ROS, and the wait for a running agent."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bdi_agent.model.facts import show
from benchmarks.live import live_graph
from benchmarks.planning_peers import children_seconds
from benchmarks.scaling import Case, Growth
from benchmarks.scaling._depots import Depot, share, typical_wait


@contextmanager
def _written(depot: Depot) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        yield depot.write(Path(folder))


def _bdi(*words: str | Path, typed: str = "", runs: int = 3) -> tuple[float, str]:
    """Its typical processor time, and what it prints. It must succeed."""
    times = []
    for _ in range(runs):
        before = children_seconds()
        printed = subprocess.check_output(["bdi", *words], input=typed, text=True)
        times.append(children_seconds() - before)
    return median(times), printed


def check(size: int, seed: int) -> float:
    with _written(Depot(seed, stock=size)) as folder:
        seconds, printed = _bdi("check", folder, folder / "problem.pddl")
    assert printed.count(": ok") == 2
    return seconds


def plan(size: int, seed: int) -> float:
    with _written(depot := Depot(seed, steps=size)) as folder:
        seconds, printed = _bdi("plan", folder / "domain.pddl", folder / "problem.pddl")
    assert printed.splitlines() == depot.walk
    return seconds


def simulate(size: int, seed: int) -> float:
    with _written(depot := Depot(seed, steps=size)) as folder:
        seconds, printed = _bdi("simulate", folder, "--json")
    assert [deed["action"] for deed in json.loads(printed)["history"]] == depot.walk
    return seconds


def chat(size: int, seed: int) -> float:
    with _written(depot := Depot(seed, lamps=size)) as folder:
        typed = "".join(f"Light {lamp}.\nIs {lamp} lit?\n" for lamp in depot.lamps)
        seconds, printed = _bdi("chat", folder, typed=typed)
    assert sum(line.startswith("Yes") for line in printed.splitlines()) == size
    return seconds


@cache
def _with_trace(size: int, seed: int) -> dict[str, float]:
    with _written(depot := Depot(seed, steps=size)) as folder:
        _bdi("simulate", folder, "--trace", folder / "run", runs=1)
        replaying, verdict = _bdi("replay", folder / "run")
        reporting, page = _bdi("report", folder / "run", "--output", "-")
    assert verdict.startswith("the same decisions")
    assert all(step in page for step in depot.walk)
    return {"replay": replaying, "report": reporting}


@cache
def _with_agent(size: int, seed: int) -> dict[str, float]:
    depot = Depot(seed, stock=size)
    told, goals = [*map(show, depot.lacking[:5])], [f"(lit {lamp})" for lamp in depot.lamps]
    with live_graph() as graph:
        graph.up(depot.write(graph.home.with_name("depot")), "--action-time", "0")
        bdi = graph.ask
        times = {
            "beliefs": typical_wait(lambda _: bdi("beliefs", "on").count("(on ") == size, range(5)),
            "tell": typical_wait(lambda fact: graph.bdi("tell", fact).returncode == 0, told),
            "ask": typical_wait(lambda fact: bdi("ask", fact).startswith("yes"), told),
            "goal": typical_wait(lambda goal: "achieved" in bdi("goal", goal), goals),
            "status": typical_wait(lambda _: goals[-1] in bdi("status"), range(5)),
            "why": typical_wait(lambda lamp: "was done" in bdi("why", "light", lamp), depot.lamps),
            "say": typical_wait(lambda lamp: "Yes" in bdi("say", f"Is {lamp} lit?"), depot.lamps),
        }
        assert {("lit", lamp) for lamp in depot.lamps} <= graph.world_facts().keys()
    return times


def _query(name: str, growth: Growth) -> Case:
    feature = f"bdi {name}, to a running agent"
    return Case(feature, "bdi", "facts", 10, 1000, growth, share(_with_agent, name))


CASES = [
    Case("bdi check", "bdi", "facts", 10, 1000, Growth.LINEAR, check),
    Case("bdi plan", "bdi", "steps", 5, 50, Growth.LINEAR, plan),
    Case("bdi simulate", "bdi", "steps", 5, 50, Growth.LINEAR, simulate),
    Case("bdi chat", "bdi", "requests", 2, 20, Growth.LINEAR, chat),
    Case("bdi replay", "bdi", "steps", 5, 50, Growth.LINEAR, share(_with_trace, "replay")),
    Case("bdi report", "bdi", "steps", 5, 50, Growth.LINEAR, share(_with_trace, "report")),
    _query("beliefs", Growth.LINEAR),
    *(_query(name, Growth.FLAT) for name in ("tell", "ask", "goal", "status", "why", "say")),
]
