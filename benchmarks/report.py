"""How soon Chromium shows the report of a long run. Target: 2 s for 50,000 events."""

import statistics
import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bdi_agent.agent import Agent
from bdi_agent.model.agent_file import load_agent
from bdi_agent.records.log import log_files
from bdi_agent.simulation.world import World
from bdi_agent.views.reading import read_story
from bdi_agent.views.report import page_of
from bdi_agent.views.story import PART

EVENTS = 50_000
TARGET = 2.0
_OPENINGS = 5
_GOALS = ("(and (on a b) (on b c) (on c d))", "(and (on d c) (on c b) (on b a))")
# The second frame begins once the first has been drawn.
_AFTER_A_FRAME = """
const done = arguments[0];
requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now())));
"""
_SLIDE = """
const slider = document.getElementById("slider"), began = performance.now();
for (let step = 0; step < 20; step++) {
  slider.value = (slider.max * step) / 20;
  slider.dispatchEvent(new Event("input"));
}
return (performance.now() - began) / 20;
"""


def record(trace: Path, kept: Path) -> None:
    """Disturbed missions, until deliberation has taken this many inputs: all that the page draws.

    A trace forgets its oldest files, so each is linked into `kept` while it is there.
    """
    spec = load_agent("blocks_world")
    limits = replace(spec.model.limits, improving=0.0)
    spec = replace(spec, model=replace(spec.model, limits=limits))
    agent = Agent(spec, World(spec, 1, 0.2), trace=trace)
    kept.mkdir()
    events, read = 0, dict[Path, int]()
    for number in count():
        agent.achieve(_GOALS[number % 2], timeout=600)
        for path in log_files(trace, PART):
            if path not in read:
                (kept / path.name).hardlink_to(path)
            with path.open("rb") as file:
                file.seek(read.get(path, 0))
                events += file.read().count(b"\n") - (path not in read)
                read[path] = file.tell()
        if events >= EVENTS:
            agent.close()
            return


def main(arguments: list[str]) -> int:
    sys.path.append(str(Path(__file__).parents[1] / "test"))
    from browser import CHROMIUM, DRIVER, chromium

    if not (CHROMIUM and DRIVER):
        print("this needs Debian's chromium and chromium-driver")
        return 1
    with TemporaryDirectory() as folder, chromium() as browser:
        trace, page = Path(folder, "kept"), Path(folder, "report.html")
        record(Path(folder, "trace"), trace)
        began = time.process_time()
        page.write_text(page_of(trace), encoding="utf-8")
        writing = time.process_time() - began
        openings = []
        for _ in range(_OPENINGS):
            browser.open(page)
            openings.append(browser.command("/execute/async", script=_AFTER_A_FRAME, args=[]) / 1e3)
        print(f"{read_story(trace).events} events: {browser.texts('#summary')[0]}")
        print(f"written in {writing:.1f} s of CPU, {page.stat().st_size / 1e6:.1f} MB")
        median, worst = statistics.median(openings), max(openings)
        print(f"opens in {median:.2f} s, at worst {worst:.2f} s (target: {TARGET:g} s)")
        print(f"a move of the slider takes {browser.run(_SLIDE):.0f} ms")
        if arguments:
            browser.screenshot(Path(arguments[0]))
        return int(worst > TARGET or bool(browser.complaints()))
