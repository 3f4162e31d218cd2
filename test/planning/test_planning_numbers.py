"""The search reads numbers as the evaluator does."""

import pytest
from planning_kit import after, carried_out, planned, request_for, steps

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.planning.planner import solve

COUNTER = """(:functions (v))
  (:action add :precondition (< (v) 1) :effect (increase (v) 0.1))"""


@pytest.mark.parametrize(
    ("goal", "count"),
    [("(= (v) 0.3)", 3), ("(> (v) 0.3)", 4), ("(>= (v) 0.8)", 8), ("(not (< (v) 0.8))", 8)],
)
def test_rounding_does_not_decide_a_comparison(goal, count):
    assert len(carried_out(request_for(COUNTER, "", "(= (v) 0)", goal))) == count


def test_rounding_does_not_allow_a_step_too_many():
    assert (
        solve(request_for(COUNTER, "", "(= (v) 0)", "(> (v) 1.05)")).verdict is Verdict.UNSOLVABLE
    )


def test_spends_the_last_of_a_decimal_charge_on_durative_actions():
    domain = """(:predicates (done ?x)) (:functions (charge))
      (:durative-action do :parameters (?x) :duration (= ?duration 1)
        :condition (and (at start (>= (charge) 0.1)) (at start (not (= (charge) 0.5))))
        :effect (and (at start (decrease (charge) 0.1)) (at end (done ?x))))"""
    request = request_for(domain, "a b c", "(= (charge) 0.3)", "(forall (?x) (done ?x))")
    assert len(planned(request).actions) == 3


def test_a_derived_predicate_may_read_a_number_under_durative_actions():
    domain = """(:predicates (done ?x) (charged ?x) (ready ?x)) (:functions (charge ?x))
      (:derived (charged ?x) (> (charge ?x) 1)) (:derived (ready ?y) (charged ?y))
      (:durative-action work :parameters (?x) :duration (= ?duration 10)
        :condition (at start (ready ?x)) :effect (at end (done ?x)))
      (:durative-action plug :parameters (?x) :duration (= ?duration 1)
        :condition (at start (not (charged ?x))) :effect (at end (assign (charge ?x) 3)))"""
    request = request_for(domain, "a b", "(= (charge a) 2) (= (charge b) 0)", "(done b)")
    assert steps(planned(request)) == ["(plug b)", "(work b)"]


def test_improves_a_maximised_metric():
    domain = """(:predicates (done)) (:functions (reward))
      (:action poor :precondition (not (done)) :effect (and (done) (increase (reward) 1)))
      (:action rich :precondition (not (done)) :effect (and (done) (increase (reward) 5)))"""
    request = request_for(domain, "", "(= (reward) 0)", "(done)", "(:metric maximize (reward))")
    better = after(request, planned(request), purpose=Purpose.IMPROVE)
    assert carried_out(better) == ["(rich)"]


def test_suggests_a_value_for_a_function_that_has_none():
    domain = """(:predicates (done)) (:functions (used))
      (:action do :effect (and (done) (increase (used) 1)))"""
    assert "(= (used) 0)" in solve(request_for(domain, "", "", "(done)")).reason
