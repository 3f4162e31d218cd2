"""Recorded runs whose every event the test has brought about itself."""

from dataclasses import replace

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Submit
from bdi_agent.events.world import Disturb
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.wishes import Wish

from missions import write_agent

HOSTILE = '</script><img src=x onerror="window.hit=1">[bold red]x[/] \x1b[2J\x1b]0;t\x07 $data'

ERRANDS = """
(define (domain errands) (:types room item)
  (:predicates (at ?r - room) (in ?i - item ?r - room) (has ?i - item) (door ?a ?b - room))
  (:task fetch :parameters (?i - item ?to - room))
  (:method carry :parameters (?i - item ?from ?to - room) :task (fetch ?i ?to)
    :precondition (in ?i ?from)
    :ordered-subtasks (and (go ?to ?from) (take ?i ?from) (go ?from ?to) (drop ?i ?to)))
  (:action go :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b))
    :effect (and (not (at ?a)) (at ?b)))
  (:action take :parameters (?i - item ?r - room) :precondition (and (at ?r) (in ?i ?r))
    :effect (and (has ?i) (not (in ?i ?r))))
  (:action drop :parameters (?i - item ?r - room) :precondition (and (at ?r) (has ?i))
    :effect (and (not (has ?i)) (in ?i ?r))))
"""
ERRAND_AGENT = """
objects: {room: [hall, lab, attic], item: [cup, key]}
facts: (at hall) (in cup lab) (in key lab) (door hall lab) (door lab hall)
"""


class Recording(Agent):
    def __init__(self, spec, trace):
        limits = replace(spec.model.limits, improving=0.0)
        super().__init__(replace(spec, model=replace(spec.model, limits=limits)), trace=trace)

    def ask_for(self, id, goal, origin="a client", **options):
        self.send(Submit(id, Wish(goal, **options), origin))

    def run_to(self, time):
        self.run(until=lambda: False, latest=time)


def errands(folder, more=""):
    spec = load_agent(write_agent(folder / "agent", ERRANDS, ERRAND_AGENT + more))
    return Recording(spec, folder / "trace")


def knocked_tower(trace, origin="reception"):
    """b is stacked on c from 1 s to 2 s, and put aside by somebody at 2.5 s."""
    spec = load_agent("blocks_world")
    facts = {(name, block): True for name in ("ontable", "clear") for block in "abcd"}
    facts[("handempty",)] = True
    spec = replace(spec, facts=facts, simulation=replace(spec.simulation, facts=facts))
    agent = Recording(spec, trace)
    agent.ask_for("tower", "(and (on a b) (on b c))", origin)
    agent.run(until=lambda: agent.world.state.get(("on", "b", "c")))
    agent.run_to(agent.now + 0.5)
    agent.knocked_at = agent.now
    agent.send(Disturb(("put-aside", "b")))
    agent.await_conclusion("tower")
    agent.close()
    return agent
