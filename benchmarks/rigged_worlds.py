"""Scenarios in which one cause of failure is rigged, and only the world differs.

Each folder of `rigged/` has one agent, and a `scenarios.yaml` whose entries are `simulation` keys
with a goal. A seed picks an entry, its `choices`, and how many routine jobs come first.
"""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random
from string import Template
from typing import Any, NamedTuple

import yaml

from bdi_agent.agent import Agent
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import GoalState, Happening, Notice
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.causes import Cause
from bdi_agent.simulation.world import World

DOMAINS = Path(__file__).parent / "rigged"
START = 200.0
"""When the goal is sent. The routine jobs are over by then."""
_LONGEST = 3000.0
_TROUBLES = {Happening.FAILED, Happening.REPLANNING}


class Outcome(NamedTuple):
    agent: Agent
    events: list[tuple[float, object]]
    goal: str

    @property
    def diagnoses(self) -> list[Diagnosis]:
        return [event for _, event in self.events if isinstance(event, Diagnosis)]

    @property
    def troubled(self) -> bool:
        """Whether a step failed, a plan broke or a goal was missed."""
        notices = (event.happening for _, event in self.events if isinstance(event, Notice))
        states = {end.outcome.state for end in self.agent.conclusions.values()}
        return states != {GoalState.ACHIEVED} or not _TROUBLES.isdisjoint(notices)


def _filled(written: Any, values: dict[str, str]) -> Any:
    if isinstance(written, dict):
        return {key: _filled(value, values) for key, value in written.items()}
    if isinstance(written, list):
        return [_filled(item, values) for item in written]
    return Template(written).substitute(values)


def play(domain: str, cause: Cause, seed: int, scratch: Path, diagnosing: bool = True) -> Outcome:
    folder = scratch / domain
    if not folder.exists():
        shutil.copytree(DOMAINS / domain, folder)
    book = yaml.load((folder / "scenarios.yaml").read_text(), yaml.BaseLoader)
    random, values = Random(f"{domain} {cause} {seed}"), {}
    for names, options in book["choices"].items():
        values |= zip(names.split(", "), random.choice(options).split(), strict=True)
    rigging = _filled(random.choice(book["scenarios"][cause]), values)
    jobs = random.randint(0, int(rigging.pop("routine", len(book["routine"]))))
    goal, rigging["facts"] = rigging.pop("goal"), f"{book['facts']} {rigging.get('facts', '')}"
    simulation = yaml.safe_dump({"simulation": {"disturbances": book["disturbances"], **rigging}})
    (folder / "rigged.yaml").write_text((folder / "agent.yaml").read_text() + simulation)
    spec = load_agent(folder / "rigged.yaml").with_limits(improving=0.0)
    settings = replace(spec.model.diagnosis, enabled=diagnosing)
    spec = replace(spec, model=replace(spec.model, diagnosis=settings))
    events: list[tuple[float, object]] = []
    agent = Agent(spec, World(spec, seed), lambda now, event: events.append((now, event)))
    for job in book["routine"][:jobs]:
        agent.achieve(job, timeout=START / 2 / jobs)
    agent.run(until=lambda: False, latest=START)
    id = agent.submit(goal)
    agent.run(until=lambda: id in agent.conclusions, latest=_LONGEST)
    return Outcome(agent, events, goal)
