"""How often the first explanation of a run's first failure is the cause that was rigged."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from bdi_agent.model.declared.causes import Cause
from benchmarks.planning_peers import report
from benchmarks.rigged_worlds import DOMAINS, play

_TARGET = 0.9
_UNDIAGNOSED = "none"


def main(argv: list[str]) -> int:
    names = sorted(path.name for path in DOMAINS.iterdir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--domains", nargs="+", choices=names, default=names)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args(argv)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    whole: Counter[tuple[str, str]] = Counter()
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for domain in arguments.domains:
            matrix = _measure(domain, seeds, Path(scratch))
            met.append(_judge(domain, matrix))
            whole += matrix
    _print(whole)
    return int(not all([*met, _judge("all domains", whole)]))


def _measure(domain: str, seeds: range, scratch: Path) -> Counter[tuple[str, str]]:
    """A run counts unless chance let it pass without any trouble."""
    matrix: Counter[tuple[str, str]] = Counter()
    unclear = unclear_and_wrong = untroubled = 0
    for cause in Cause:
        for seed in seeds:
            outcome = play(domain, cause, seed, scratch)
            if outcome.diagnoses:
                first = outcome.diagnoses[0]
                matrix[cause, first.explanations[0].cause] += 1
                unclear += not first.clear
                unclear_and_wrong += not first.clear and first.explanations[0].cause is not cause
            elif outcome.troubled:
                matrix[cause, _UNDIAGNOSED] += 1
            else:
                untroubled += 1
    print(f"{domain}: {untroubled} runs without trouble; it could not tell in {unclear},", end=" ")
    print(f"of which {unclear_and_wrong} were wrong")
    return matrix


def _judge(name: str, matrix: Counter[tuple[str, str]]) -> bool:
    right, runs = sum(matrix[cause, cause] for cause in Cause), matrix.total()
    figure = f"{right} of {runs}, {right / runs:.1%}"
    return report(f"right in {name}", figure, f"{_TARGET:.0%}", right >= _TARGET * runs)


def _print(matrix: Counter[tuple[str, str]]) -> None:
    columns = [*Cause, _UNDIAGNOSED]
    labels = [*range(1, len(Cause) + 1), _UNDIAGNOSED]
    print(f"\n{'rigged, and diagnosed as':28}" + "".join(f"{label:>5}" for label in labels))
    for number, cause in enumerate(Cause, 1):
        cells = (f"{matrix[cause, column] or '.':>5}" for column in columns)
        print(f"{number:2} {cause:25}" + "".join(cells))
