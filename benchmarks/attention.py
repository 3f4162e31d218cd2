"""What a belief change costs that concerns none of 1,000 waiting goals and a 1,000-step plan."""

import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from bdi_agent.agent import Agent
from bdi_agent.events.beliefs import Percept
from bdi_agent.events.goals import GoalState
from bdi_agent.model.agent_spec import agent_for
from bdi_agent.model.declared.settings import ActionSettings, Limits
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.facts import Assignment
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from benchmarks.planning_peers import report

SIZE = 1000
DOMAIN = """(define (domain corridor)
  (:predicates (at ?p) (next ?p ?q) (lit ?p) (rung ?p) (marked ?p))
  (:action step :parameters (?p ?q) :precondition (and (at ?p) (next ?p ?q) (lit ?q))
    :effect (and (not (at ?p)) (at ?q)))
  (:action mark :parameters (?p) :effect (marked ?p))
  (:task walk :parameters (?goal))
  (:method there :parameters (?goal) :task (walk ?goal) :precondition (at ?goal))
  (:method onward :parameters (?goal ?p ?q) :task (walk ?goal) :precondition (at ?p)
    :ordered-subtasks (and (step ?p ?q) (walk ?goal))))"""


def busy_agent() -> Agent:
    """Half of its goals wait for a fact, and half for their turn."""
    places = [f"p{n}" for n in range(SIZE + 1)]
    corridor = " ".join(f"(next p{n} p{n + 1}) (lit p{n + 1})" for n in range(SIZE))
    text = f"""(define (problem p) (:domain corridor) (:objects aside {" ".join(places)})
      (:init (at p0) {corridor}) (:goal (and)))"""
    problem = read_problem(Source("domain", DOMAIN), Source("problem", text))
    settings = tuple(ActionSettings(name, ("robot",)) for name in problem.model.actions)
    model = replace(problem.model, settings=settings, limits=Limits(improving=0))
    agent = Agent(agent_for(replace(problem, model=model), Path()))
    agent.submit(f"(walk p{SIZE})")
    for place in places[: SIZE // 2]:
        agent.submit(f"(rung {place})", kind=GoalKind.AWAIT)
        agent.submit(f"(marked {place})")
    walking, *waiting = agent.deliberation.summaries()
    assert len(walking.steps) + len(walking.running) == SIZE
    assert [goal.state for goal in waiting] == [GoalState.WAITING] * SIZE
    return agent


def main(argv: list[str]) -> int:
    agent = busy_agent()
    seconds = []
    for turn in range(6000):
        # The very predicates that the plan and the goals read, of an object that none names.
        fact = ("lit", "rung", "marked")[turn % 3], "aside"
        percept = Percept((Assignment(fact, turn % 2 == 0),))
        began = time.perf_counter()
        agent.send(percept)
        seconds.append(time.perf_counter() - began)
    typical, worst = 1000 * median(seconds), 1000 * quantiles(seconds, n=100)[-1]
    figure = f"{typical:.3f} ms at the median, {worst:.3f} ms at the 99th percentile"
    name = "one change through perception, deliberation and the executor"
    return int(not report(name, figure, "under 0.1 ms", typical < 0.1))
