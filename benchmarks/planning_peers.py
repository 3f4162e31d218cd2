"""Other people's programs that the planning benchmarks compare with and are judged by."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import kairos

from bdi_agent.model.facts import Fact, show
from benchmarks.planning_problems import Case

# Fast Downward is GPL: it is fetched for the benchmark alone, and never shipped or imported.
_FAST_DOWNWARD = "up-fast-downward==1.0.0"
_PEERS = Path(__file__).resolve().parents[1] / ".dev" / "peers"


class Run(NamedTuple):
    seconds: float
    """Of processor time, which other load on the machine hardly changes."""
    steps: int | None
    """None if there was no plan."""


def lama_first(case: Case, seconds: int) -> Run:
    """The whole process, as a user would start it."""
    driver = _PEERS / "up_fast_downward" / "downward" / "fast-downward.py"
    if not driver.exists():
        install = ["pip", "install", "--quiet", "--no-deps", "--target", _PEERS, _FAST_DOWNWARD]
        subprocess.run([sys.executable, "-m", *install], check=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "domain.pddl").write_text(case.domain)
        (folder / "problem.pddl").write_text(case.problem)
        options = ["--search-time-limit", str(seconds), "--alias", "lama-first"]
        command = [sys.executable, driver, *options, "domain.pddl", "problem.pddl"]
        before = children_seconds()
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        taken = children_seconds() - before
        plan = folder / "sas_plan"
        return Run(taken, plan.read_text().count("\n(") + 1 if plan.exists() else None)


def is_accepted(case: Case, calls: Iterable[Fact]) -> bool:
    """Whether Kairos's validator, reading the original text, accepts a sequential plan."""
    problem = kairos.parse_problem(case.problem, kairos.parse_domain(case.domain))
    return bool(kairos.validate(problem, kairos.parse_plan("\n".join(map(show, calls)))).valid)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(name: str, figure: str, target: str, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'} {name}: {figure} (target: {target})")
    return met
