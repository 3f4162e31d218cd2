"""Plans that need overlaps or the clock are found, and hold nothing useless."""

import pytest
from planning_kit import planned, request_for, state_of, steps

from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine.encoding import Encoding
from bdi_agent.planning.shortening.detours import tidied
from bdi_agent.planning.steps import Step, Task

LAB = """(:predicates (fan) (hot ?f) (lit) (open) (sent))
  (:durative-action vent :duration (= ?duration 6)
    :effect (and (at start (fan)) (at end (not (fan)))))
  (:durative-action heat :parameters (?f) :duration (= ?duration 4)
    :condition (over all (fan)) :effect (at end (hot ?f)))
  (:durative-action light :duration (= ?duration 5) :effect (at end (lit)))
  (:durative-action send :duration (= ?duration 1)
    :condition (at start (open)) :effect (at end (sent)))"""


def tidy(facts, goal, *schedule):
    request = request_for(LAB, "a b", facts, goal)
    given = [Step(tuple(call.split()), start, duration) for call, start, duration in schedule]
    left = tidied(given, Task(state_of(request), request.goal), Budget(60))
    return {" ".join(step.call): step.start for step in left}, len(left)


def test_drops_useless_steps_around_an_overlap_and_closes_the_gap():
    useless = ("light", 0, 5), ("vent", 5.01, 6), ("heat b", 5.02, 4)
    starts, count = tidy("", "(hot a)", *useless, ("vent", 12, 6), ("heat a", 12.01, 4))
    assert (starts, count) == (pytest.approx({"vent": 0, "heat a": 0.01}), 2)


def test_drops_useless_steps_but_still_waits_for_the_clock():
    starts, _ = tidy("(at 3 (open))", "(sent)", ("light", 0, 5), ("send", 5.01, 1))
    assert starts == pytest.approx({"send": 3.01})


def test_an_end_effect_may_hang_on_the_start_where_actions_must_overlap():
    domain = """(:predicates (running) (helped) (done) (dirty ?x) (washed ?x))
      (:durative-action long :duration (= ?duration 10) :condition (at end (helped))
        :effect (and (at start (running)) (at end (not (running))) (at end (done))
          (forall (?x) (when (at start (dirty ?x)) (at end (washed ?x))))))
      (:durative-action short :duration (= ?duration 2)
        :condition (at start (running)) :effect (at end (helped)))"""
    request = request_for(domain, "u v", "(dirty u)", "(and (done) (washed u) (not (washed v)))")
    assert steps(planned(request)) == ["(long)", "(short)"]


def test_the_engines_messages_use_the_domains_names():
    encoding = Encoding(request_for(LAB, "a b", "", "(lit)").model)
    assert encoding.translated("M3: (a1 o1) needs (p0)") == "M3: (heat b) needs (fan)"
