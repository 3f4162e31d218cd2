"""What storage adds between the reading that ends one action and the start of the next."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bdi_agent.agent import Agent
from bdi_agent.events.beliefs import Percept
from bdi_agent.events.planning import PlanRequest
from bdi_agent.events.skills import StartSkill
from benchmarks.chaos_missions import MISSIONS
from benchmarks.planning_peers import report


def reactions(storage: Path | None) -> list[float]:
    """In milliseconds, as towers are built and rebuilt. Those that need a new plan are left out."""
    events: list[tuple[float, object]] = []

    def note(now: float, event: object) -> None:
        events.append((time.perf_counter(), event))

    with closing(Agent(MISSIONS["tower"].spec, observer=note, storage=storage)) as agent:
        for turn in range(40):
            agent.achieve("(and (on a b) (on b c))" if turn % 2 else "(and (on c b) (on b a))")
    taken, seen_at = [], None
    for clock, event in events:
        if isinstance(event, StartSkill) and seen_at:
            taken.append(1000 * (clock - seen_at))
        if isinstance(event, Percept | StartSkill | PlanRequest):
            seen_at = clock if isinstance(event, Percept) else None
    return taken


def main(argv: list[str]) -> int:
    # The temporary folder may be in memory, which the home folder is not.
    with TemporaryDirectory(dir=Path.home()) as folder:
        without, kept = reactions(None), reactions(Path(folder))
    added = median(kept) - median(without)
    figure = f"{added:.2f} ms at the median, which makes {median(kept):.2f} ms"
    figure += f", and {quantiles(kept, n=100)[-1]:.2f} ms at the 99th percentile"
    return int(not report("storage adds to a reaction", figure, "under 1 ms", added < 1))
