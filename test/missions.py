"""Small worlds for tests of the whole agent, in process."""

import textwrap
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Happening, Notice
from bdi_agent.events.world import Disturb
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import agent_for
from bdi_agent.model.evaluator import truth
from bdi_agent.model.pddl.problem_reader import read_goal, read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.simulation.world import World


class Mission(Agent):
    """An agent that keeps every event, and whose world can be asked and disturbed."""

    def __init__(self, spec, seed=0, disturb=0.0, improving=0.0, world=None, **kept):
        self.spec = spec = spec.with_limits(improving=improving)
        self.events = []
        world = (world or World)(spec, seed, disturb)
        super().__init__(spec, world, lambda now, event: self.events.append((now, event)), **kept)

    def shows(self, formula):
        """Whether the world itself, not the agent, says so."""
        goal, _ = read_goal(Source("test", formula), self.world.state.model)
        return truth(goal, self.world.state)

    def disturb(self, call):
        before = len(self.world.history)
        self.send(Disturb(tuple(call.strip("()").split())))
        assert len(self.world.history) > before, f"{call} changed nothing"

    def deeds(self):
        return [" ".join(call) for actor, call in self.world.history if actor == "robot"]

    def of_type(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    def notices(self, happening):
        return [notice.text for notice in self.of_type(Notice) if notice.happening is happening]

    def run_until_started(self, step):
        assert self.run(until=lambda: step in self.notices(Happening.STARTED))

    def run_for(self, seconds):
        self.run(until=lambda: False, latest=self.now + seconds)


def problem_mission(domain, problem, **options):
    read = read_problem(Source("domain", domain), Source("problem", problem))
    return Mission(agent_for(read, Path("problem.pddl")), **options)


def write_agent(folder, domain, agent):
    """An agent folder from a domain and the lines of agent.yaml after `domain:`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "domain.pddl").write_text(domain)
    (folder / "agent.yaml").write_text("domain: domain.pddl\n" + textwrap.dedent(agent))
    return folder / "agent.yaml"


def agent_mission(folder, domain, agent, **options):
    return Mission(load_agent(write_agent(folder, domain, agent)), **options)


def blocks(*towers, known=False, **options):
    """The shipped blocks world with these towers, each given from the bottom up."""
    spec = load_agent("blocks_world")
    facts = {("handempty",): True}
    for tower in map(str.split, towers):
        facts |= {("ontable", tower[0]): True, ("clear", tower[-1]): True}
        facts |= {("on", above, below): True for below, above in pairwise(tower)}
    spec = replace(spec, simulation=replace(spec.simulation, facts=facts))
    if known:
        spec = replace(spec, facts=facts, model=spec.model.fully_known())
    return Mission(spec, **options)
