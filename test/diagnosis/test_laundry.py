"""Failures in the middle of a method, beliefs that have aged, and mishaps that are no fight."""

import pytest

from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import Outcome
from bdi_agent.events.skills import StartSkill
from bdi_agent.model.declared.causes import Cause

from missions import agent_mission

DOMAIN = """(define (domain laundry) (:types spot item)
  (:constants cellar - spot)
  (:predicates (at ?s - spot) (on ?i - item ?s - spot) (held ?i - item) (inside ?i - item)
               (ajar) (clean ?i - item) (tangled ?i - item) (folded ?i - item))
  (:action walk :parameters (?a ?b - spot) :precondition (at ?a)
    :effect (and (not (at ?a)) (at ?b)))
  (:action peek :parameters (?s - spot) :precondition (at ?s))
  (:action grab :parameters (?i - item ?s - spot) :precondition (and (at ?s) (on ?i ?s))
    :effect (and (held ?i) (not (on ?i ?s))))
  (:action unlatch :precondition (at cellar) :effect (ajar))
  (:action stuff :parameters (?i - item) :precondition (and (at cellar) (held ?i) (ajar))
    :effect (and (inside ?i) (not (held ?i))))
  (:action wash :parameters (?i - item) :precondition (inside ?i) :effect (clean ?i))
  (:action untangle :parameters (?i - item) :precondition (tangled ?i) :effect (not (tangled ?i)))
  (:action fold :parameters (?i - item) :precondition (clean ?i) :effect (folded ?i)))"""
AGENT = """objects: {spot: [door, shelf], item: [shirt, sock]}
facts: (at door) (on shirt shelf) (tangled shirt)
beliefs: {(on ?i ?s): {sensed_by: (peek ?s)}}
tasks: (launder ?i - item)
methods:
  by-machine:
    task: (launder ?i)
    body: (achieve (ajar)) (achieve (held ?i)) (stuff ?i) (wash ?i) (fold ?i)
"""


def laundry(folder, rigging):
    return agent_mission(folder, DOMAIN, f"{AGENT}simulation: {{{rigging}}}\n")


def tries(agent):
    return [start.call[0] for start in agent.of_type(StartSkill)]


def causes(agent):
    return [diagnosis.explanations[0].cause for diagnosis in agent.of_type(Diagnosis)]


@pytest.mark.parametrize("fault", ["wash, how: refuses, for: 40s", "wash, how: pretends, times: 2"])
def test_a_search_for_a_way_round_does_not_lose_a_half_done_task(tmp_path, fault):
    agent = laundry(tmp_path, f"faults: [{{action: {fault}}}]")
    agent.achieve("(launder shirt)")
    assert agent.shows("(folded shirt)")


def test_a_short_rest_is_sat_out_on_the_spot(tmp_path):
    agent = laundry(tmp_path, "faults: [{action: wash, how: refuses, times: 1}]")
    agent.achieve("(launder shirt)")
    assert tries(agent)[-4:] == ["stuff", "wash", "wash", "fold"]


def test_the_undoing_of_a_finished_subgoal_is_diagnosed(tmp_path):
    agent = laundry(tmp_path, "events: [{when: (ajar), after: 500ms, times: 1, set: (not (ajar))}]")
    agent.achieve("(launder shirt)")
    assert causes(agent) == [Cause.FAILED_PRECONDITION]
    assert agent.shows("(folded shirt)")


def test_a_known_fact_with_a_remedy_is_suspected_when_a_refusal_recurs(tmp_path):
    truly = "(and (clean ?i) (not (tangled ?i))) :effect (folded"
    (tmp_path / "true.pddl").write_text(DOMAIN.replace("(clean ?i) :effect (folded", truly))
    agent = laundry(tmp_path, "domain: true.pddl")
    agent.achieve("(folded shirt)")
    assert tries(agent)[-4:] == ["fold", "fold", "untangle", "fold"]
    assert agent.shows("(folded shirt)")


def test_it_looks_again_before_it_gives_a_goal_up(tmp_path):
    arrival = "{when: (folded shirt), set: (on sock door), seen: false}"
    agent = laundry(tmp_path, f"events: [{arrival}]")
    agent.achieve("(held sock)")
    agent.achieve("(launder shirt)")
    assert agent.shows("(on sock door)")
    agent.achieve("(held sock)")
    assert agent.shows("(held sock)")


def test_it_looks_again_only_once(tmp_path):
    agent = laundry(tmp_path, "")
    for goals in (1, 2):
        assert agent.achieve("(held sock)").outcome is not Outcome.ACHIEVED
        assert tries(agent).count("peek") == 3 * goals
