"""Durative actions for a robot that does one thing at a time."""

from dataclasses import replace

import pytest
from planning_kit import after, planned, request_for, state_of

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.declared.settings import ActionSettings
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.planner import solve
from bdi_agent.planning.steps import Step

from missions import agent_mission

MATCH = """(define (domain cellar) (:predicates (unused) (light) (mended) (swept) (broom))
  (:durative-action strike :duration (= ?duration 5) :condition (at start (unused))
    :effect (and (at start (not (unused))) (at start (light)) (at end (not (light)))))
  (:durative-action mend :duration (= ?duration 2) :condition (over all (light))
    :effect (at end (mended)))
  (:durative-action sweep :duration (= ?duration 2) :condition (over all (broom))
    :effect (and (at start (broom)) (at end (not (broom))) (at end (swept)))))"""


def test_a_robot_that_does_one_thing_at_a_time_meets_an_actions_own_conditions(tmp_path):
    mission = agent_mission(tmp_path, MATCH, "facts: (unused)")
    mission.achieve("(and (swept) (not (broom)))")
    assert mission.deeds() == ["sweep"]
    assert "must overlap" in mission.achieve("(mended)").reason
    assert not mission.shows("(mended)")


DRIVING = """(:predicates (at ?p)) (:functions (minutes ?p ?q))
  (:durative-action drive :parameters (?p ?q) :duration (= ?duration (minutes ?p ?q))
    :condition (at start (at ?p)) :effect (and (at start (not (at ?p))) (at end (at ?q))))"""


def one_at_a_time(request):
    settings = tuple(ActionSettings(name, ("robot",)) for name in request.model.actions)
    return replace(request, model=replace(request.model, settings=settings))


@pytest.mark.parametrize("purpose", [Purpose.IMPROVE, Purpose.REPAIR])
def test_takes_the_quicker_way_although_it_has_more_steps(purpose):
    times = "(= (minutes a b) 1) (= (minutes b d) 9) (= (minutes b c) 2) (= (minutes c d) 3)"
    request = one_at_a_time(request_for(DRIVING, "a b c d", f"(at b) {times}", "(at d)"))
    direct = assemble([Step(("drive", "b", "d"), 0, 9)], request.goal, state_of(request))
    told = "(not (at b)) (at a)" * (purpose is Purpose.REPAIR)
    plan = planned(after(request, direct, told=told, purpose=purpose))
    assert [(str(step), step.duration) for step in plan.steps[-2:]] == [
        ("(drive b c)", 2),
        ("(drive c d)", 3),
    ]


def test_does_not_count_on_doing_two_things_at_once():
    domain = """(:predicates (done ?x))
      (:durative-action do :parameters (?x) :duration (= ?duration 5) :effect (at end (done ?x)))"""
    request = one_at_a_time(request_for(domain, "a b", "", "(and (done a) (done b))"))
    first, second = (plan := planned(request)).steps
    assert second.start > first.start + first.duration
    assert solve(after(request, plan, purpose=Purpose.IMPROVE)).verdict is Verdict.NOT_FOUND
