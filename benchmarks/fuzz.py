"""Feeds the readers mutated files, under a memory cap. Each must read, or be cleanly refused."""

import argparse
import resource
import signal
import tempfile
import time
import traceback
from collections import Counter
from itertools import count
from multiprocessing import get_context
from pathlib import Path

from benchmarks.fuzz_readers import READERS
from benchmarks.planning_peers import report

_MOST_BYTES = 1 << 30
_SECONDS_FOR_A_CASE = 5


class _TooSlow(BaseException):
    pass


def _interrupt(*_):
    raise _TooSlow(f"took over {_SECONDS_FOR_A_CASE} s")


def _fuzz(name, first_seed, seconds):
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    signal.signal(signal.SIGPROF, _interrupt)
    outcomes, faults = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        reader = READERS[name](Path(folder))
        end = time.process_time() + seconds
        for seed in count(first_seed):
            if time.process_time() > end:
                break
            signal.setitimer(signal.ITIMER_PROF, _SECONDS_FOR_A_CASE)
            try:
                for read in reader.walk(seed):
                    outcomes[read] += 1
                    signal.setitimer(signal.ITIMER_PROF, _SECONDS_FOR_A_CASE)
            except (Exception, _TooSlow) as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                kind = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
                faults[kind] += 1
                if faults[kind] <= 3:
                    print(f"seed {seed}: {kind}: {str(error)[:200]!a}", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{name}: {outcomes[True]} read, {outcomes[False]} refused; at most {megabytes} MB")
    figure = f"{faults.total()} in {seconds:g} s of processor time"
    raise SystemExit(not report(f"{name}, unclean cases", figure, "0", not faults))


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reader", choices=READERS, action="append", help="by default, each")
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, for each")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--keep", type=Path, help="try that seed alone, with its files put here")
    arguments = parser.parse_args(argv)
    statuses = []
    for name in arguments.reader or READERS:
        if arguments.keep:
            (folder := arguments.keep / name).mkdir(parents=True)
            print(f"{name}: {sum(READERS[name](folder).walk(arguments.seed))} read")
            continue
        # The memory cap must not outlast this benchmark.
        job = name, arguments.seed, arguments.seconds
        child = get_context("fork").Process(target=_fuzz, args=job)
        child.start()
        child.join()
        statuses.append(child.exitcode)
    return int(any(statuses))
