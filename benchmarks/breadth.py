"""Times each feature on a small input, a usual one, and one of ten times the usual size."""

from argparse import ArgumentParser
from importlib import import_module
from pkgutil import iter_modules

from benchmarks import scaling


def holds(case: scaling.Case, seed: int) -> bool:
    sizes = (case.small, case.usual, 10 * case.usual)
    times = [case.seconds(size, seed) for size in sizes]
    growth = times[2] / times[1]
    met = growth <= case.growth.value
    columns = "".join(f"{s:>7}:{t * 1000:>10.2f} ms" for s, t in zip(sizes, times, strict=True))
    print(
        f"{'ok  ' if met else 'MISS'} {case.feature:<44} {case.interface:<8}{case.unit:<12}"
        f"{columns}  x{growth:.1f} (at most {case.growth.value})",
        flush=True,
    )
    return met


def main(arguments: list[str]) -> int:
    modules = [module.name for module in iter_modules(scaling.__path__)]
    parser = ArgumentParser(prog="breadth", description=__doc__)
    parser.add_argument("--area", choices=[name for name in modules if name[0] != "_"])
    parser.add_argument("--feature", default="", help="only features with these words")
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args(arguments)
    verdicts = [
        holds(case, chosen.seed)
        for name in modules
        if name == chosen.area or (not chosen.area and name[0] != "_")
        for case in import_module(f"{scaling.__name__}.{name}").CASES
        if chosen.feature in case.feature
    ]
    if not verdicts:
        parser.error(f"no feature has the words '{chosen.feature}'")
    return int(not all(verdicts))
