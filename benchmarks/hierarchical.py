"""`bdi plan` on HDDL problems, each in a fresh process, with reading and validation included."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from bdi_agent.cli.status import Status
from benchmarks.planning_peers import report

SECONDS = 10
MOST_MEGABYTES = 2000
SHARE_TO_SOLVE = 29 / 32
SECONDS_FOR_THE_VERIFIER = 60


class Result(NamedTuple):
    seconds: float
    megabytes: float
    steps: int | None
    verdict: str

    @property
    def counts(self) -> bool:
        within_limits = self.seconds <= SECONDS and self.megabytes <= MOST_MEGABYTES
        return within_limits and self.steps is not None and self.verdict != "REJECTED"


def problems_in(folder: Path) -> list[tuple[Path, Path]]:
    """Each problem, after its domain: NAME-domain.hddl, or else domain.hddl beside it."""
    found = []
    for problem in sorted(folder.rglob("*.hddl")):
        domains = problem.with_stem(f"{problem.stem}-domain"), problem.with_stem("domain")
        if not problem.stem.endswith("domain"):
            found += [(domain, problem) for domain in domains if domain.exists()][:1]
    return found


def measure(domain: Path, problem: Path, verifier: str | None) -> Result:
    command = [sys.executable, "-m", "bdi_agent.cli", "plan", str(domain), str(problem)]
    with tempfile.NamedTemporaryFile("r+") as plan:
        began = time.monotonic()
        child = subprocess.Popen(
            [*command, "--timeout", str(SECONDS)], stdout=plan, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        used = time.monotonic() - began, usage.ru_maxrss / 1024
        if child.returncode:
            known = {code.value: code.name.lower().replace("_", " ") for code in Status}
            return Result(*used, None, known.get(child.returncode, "crashed"))
        plan.seek(0)
        steps = next(at for at, line in enumerate(plan) if line.startswith("root")) - 1
        verdict = verify(verifier, domain, problem, plan.name) if verifier else "solved"
        return Result(*used, steps, verdict)


def verify(verifier: str, domain: Path, problem: Path, plan: str) -> str:
    command = [verifier, "--no-colour", "--verify", str(domain), str(problem), plan]
    try:
        run = subprocess.run(
            command, capture_output=True, text=True, timeout=SECONDS_FOR_THE_VERIFIER
        )
    except subprocess.TimeoutExpired:
        return "solved; the verifier ran out of time"
    if "result: true" in run.stdout:
        return "verified"
    return "REJECTED" if "result: false" in run.stdout else "solved; the verifier gave no answer"


def shortest_of_peers(table: Path | None) -> dict[Path, int]:
    shortest: dict[Path, int] = {}
    for row in csv.DictReader(table.read_text().splitlines()) if table else ():
        if table and row["steps"]:
            problem, steps = (table.parent / row["problem"]).resolve(), int(row["steps"])
            shortest[problem] = min(steps, shortest.get(problem, steps))
    return shortest


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench hierarchical", description=__doc__)
    parser.add_argument("--problems", type=Path, metavar="DIR", help="a folder of HDDL problems")
    parser.add_argument("--verifier", metavar="PROGRAM", help="the competition's pandaPIparser")
    parser.add_argument(
        "--peers", type=Path, metavar="CSV", help="other planners' steps for each problem"
    )
    arguments = parser.parse_args(argv)
    if arguments.problems is None:
        print("Nothing was measured: give --problems DIR, such as the IPC 2020 domains.")
        return 0
    if not (problems := problems_in(arguments.problems)):
        parser.error(f"there is no HDDL problem with a domain under {arguments.problems}")
    peers = shortest_of_peers(arguments.peers)

    print(f"{'problem':40} {'s':>6} {'MB':>5} {'steps':>6} {'peers':>6}  verdict")
    results, ratios = [], []
    for domain, problem in problems:
        result, peer = measure(domain, problem, arguments.verifier), peers.get(problem.resolve())
        results.append(result)
        if result.steps and peer:
            ratios.append(result.steps / peer)
        print(
            f"{problem.relative_to(arguments.problems)!s:40} {result.seconds:6.2f}"
            f" {result.megabytes:5.0f} {'-' if result.steps is None else result.steps:>6}"
            f" {peer or '-':>6}  {result.verdict}",
            flush=True,
        )
    if ratios:
        print(f"Steps, against the shortest of the peers: {geometric_mean(ratios):.2f}")
    return 0 if judge(results, bool(arguments.verifier)) else 1


def judge(results: list[Result], verified: bool) -> bool:
    solved = sum(result.counts for result in results)
    wanted = round(SHARE_TO_SOLVE * len(results))
    name = f"solved within {SECONDS} s and {MOST_MEGABYTES} MB"
    met = report(name, f"{solved} of {len(results)}", f"at least {wanted}", solved >= wanted)
    if verified:
        verdicts = [result.verdict for result in results if result.steps is not None]
        accepted, rejected = verdicts.count("verified"), verdicts.count("REJECTED")
        figure = f"{accepted} accepted, {rejected} rejected, of {len(verdicts)}"
        met &= report("the verifier", figure, "none rejected", not rejected)
    return met
