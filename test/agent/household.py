"""A household robot's world, for tests of goals."""

from bdi_agent.events.beliefs import Percept
from bdi_agent.model.facts import Assignment

from missions import agent_mission

DOMAIN = """(define (domain house) (:types room thing) (:constants hall - room)
  (:predicates (at ?r - room) (door ?a ?b - room) (open ?r - room) (in ?t - thing ?r - room)
               (holding ?t - thing) (free) (said) (raining) (covered) (wet) (guests))
  (:functions (battery))
  (:action go :parameters (?a ?b - room)
    :precondition (and (at ?a) (door ?a ?b) (open ?b))
    :effect (and (not (at ?a)) (at ?b) (decrease (battery) 10)))
  (:action take :parameters (?t - thing ?r - room) :precondition (and (at ?r) (in ?t ?r) (free))
    :effect (and (holding ?t) (not (in ?t ?r)) (not (free))))
  (:action put :parameters (?t - thing ?r - room) :precondition (and (at ?r) (holding ?t))
    :effect (and (in ?t ?r) (free) (not (holding ?t))))
  (:action charge :precondition (at hall) :effect (assign (battery) 100))
  (:action cover :precondition (at hall) :effect (covered))
  (:action speak :effect (said)))"""

DOORS = ["hall kitchen", "hall lounge", "kitchen lounge", "kitchen cellar", "lounge study"]
START = f"""
objects: {{room: kitchen lounge cellar study, thing: beer book}}
facts: |
  (at hall) (free) (in beer cellar) (in book lounge) (= (battery) 1000)
  {" ".join(f"(door {d}) (door {' '.join(d.split()[::-1])})" for d in DOORS)}
  (open hall) (open kitchen) (open lounge) (open cellar) (open study)
beliefs:
  (open ?r): {{}}
"""
BEER = "(in beer lounge)"


def house(folder, more="", battery=1000, **options):
    return agent_mission(folder, DOMAIN, START.replace("1000", str(battery)) + more, **options)


def change(agent, fact, value=True):
    """Change the world, and let the agent see it."""
    agent.world.state.set(tuple(fact.split()), value)
    agent.send(Percept((Assignment(tuple(fact.split()), value),)))


def state_of(agent, goal):
    (summary,) = (summary for summary in agent.deliberation.summaries() if summary.id == goal)
    return summary.state
