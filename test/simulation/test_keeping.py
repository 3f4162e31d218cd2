"""The built-in world after a restart of its process."""

from random import Random

import pytest

from bdi_agent.events.beliefs import BeliefChanges, LookAgain, Percept, Revision
from bdi_agent.events.part import Begin, Keep, Row, Wake
from bdi_agent.events.skills import SkillOutcome, StartSkill
from bdi_agent.events.world import Disturb
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.objects import TypedObject
from bdi_agent.simulation.keeping import KeptWorld
from bdi_agent.simulation.world import World

from missions import write_agent

DOMAIN = """(define (domain shed) (:types lamp) (:predicates (lit ?l - lamp) (free))
  (:functions (oil))
  (:action light :parameters (?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l))
  (:action douse :parameters (?l - lamp) :precondition (lit ?l) :effect (not (lit ?l)))
  (:action look :parameters (?l - lamp))
  (:durative-action fill :duration (= ?duration 5) :condition (at start (free))
    :effect (and (at start (not (free))) (at start (decrease (oil) 2)))))"""
AGENT = """
objects: {lamp: [a, b, c]}
facts: (free) (= (oil) 9)
beliefs: {(lit ?l): {sensed_by: (look ?l)}}
simulation: {facts: (lit a)}
"""


class Shed:
    def __init__(self, agent):
        self.agent, self.rows, self.now = agent, {}, 0
        self.restart()

    def restart(self):
        self.world = World(self.agent)
        self.kept = KeptWorld(self.world)
        self.tell(Begin(1, "launch", tuple(Row(*at, v) for at, v in self.rows.items() if v)))

    def tell(self, event, after=0):
        self.now += after
        outputs = self.kept.handle(event, self.now)
        for keep in (output for output in outputs if isinstance(output, Keep)):
            self.rows |= {(kind, key): value for kind, key, value in keep.rows}
        return outputs


@pytest.fixture
def shed(tmp_path):
    return Shed(load_agent(write_agent(tmp_path, DOMAIN, AGENT)))


def test_goes_on_from_whatever_the_robot_and_others_have_done(shed):
    random, lit = Random(0), {"a"}
    shed.tell(BeliefChanges(Revision(), (), added=(TypedObject("d", "lamp"),)))
    for number in range(60):
        lamp = random.choice("abcd")
        call = ("douse" if lamp in lit else "light", lamp)
        shed.tell(random.choice([StartSkill(str(number), call), Disturb(call)]))
        shed.tell(Wake(), after=1)
        lit ^= {lamp}
        if random.random() < 0.3:
            shed.restart()
        assert {name for _, name in shed.world.state.true_facts("lit")} == lit


@pytest.mark.parametrize(
    ("seconds", "outcome", "free", "oil"),
    [(4, SkillOutcome.INTERRUPTED, True, 9), (5, SkillOutcome.SUCCEEDED, False, 7)],
)
def test_an_action_has_done_all_or_nothing(shed, seconds, outcome, free, oil):
    shed.tell(start := StartSkill("1", ("fill",), 5))
    shed.tell(Wake(), after=seconds)
    shed.restart()
    assert shed.kept.outcome_of(start) is outcome
    assert (shed.world.state.get(("free",)), shed.world.state.get(("oil",))) == (free, oil)


def test_shows_again_only_what_the_robot_has_looked_at(shed):
    for lamp in "ab":
        shed.tell(StartSkill(lamp, ("look", lamp)))
        shed.tell(Wake(), after=1)
        shed.restart()
    (percept,) = (output for output in shed.tell(LookAgain()) if isinstance(output, Percept))
    assert dict(percept.values) == {("lit", "a"): True, ("lit", "b"): False}
