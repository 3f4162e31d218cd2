"""The robot does not look where no finding could help, and is told what is really missing."""

import pytest
from planning_kit import BLOCKS, DELIVERY, planned, request_for, roads

from bdi_agent.events.planning import Verdict
from bdi_agent.model.declared.knowledge import Sensed
from bdi_agent.planning.planner import solve
from bdi_agent.planning.steps import NO_PROOF

LOOKING = [
    Sensed(pattern, ("look", "?x"))
    for pattern in (("on", "?x", "?y"), ("ontable", "?x"), ("clear", "?x"))
]
SEARCHING = Sensed(("lies", "?x", "?p"), ("look", "?p"))
STORE = DELIVERY.replace("(carried ?x - parcel)", "(carried ?x - parcel) (red ?x - parcel)")
STORE += "(:action look :parameters (?p - place) :precondition (at ?p))"


def unseen_blocks(facts, goal):
    return request_for(BLOCKS, "a b c - block", f"(handempty) {facts}", goal, sensed=LOOKING)


def store(goal, *sensed):
    facts = f"(at a) {roads('a', 'b')}"
    return request_for(
        STORE, "a b c - place x y - parcel", facts, goal, sensed=[SEARCHING, *sensed]
    )


@pytest.mark.parametrize("goal", ["(on a b) (on b a)", "(on a a)", "(on a b) (on a c)"])
def test_refuses_goals_that_exclude_each_other_without_looking(goal):
    assert solve(unseen_blocks("", f"(and {goal})")).verdict is Verdict.UNSOLVABLE


def test_looks_where_known_facts_break_the_invariant():
    assert planned(unseen_blocks("(on a b) (ontable a)", "(and (on a b) (on a c))")).is_open


def test_does_not_take_several_parcels_for_one():
    assert planned(store("(and (carried x) (carried y))")).is_open


@pytest.mark.parametrize("goal", ["(coin a) (coin b)", "(owned a) (owned b)"])
def test_does_not_take_an_unseen_stock_to_be_of_one(goal):
    domain = """(:predicates (coin ?c) (owned ?x)) (:action look :parameters (?c))
      (:action buy :parameters (?c ?x) :precondition (coin ?c)
        :effect (and (owned ?x) (not (coin ?c))))"""
    sensed = [Sensed(("coin", "?c"), ("look", "?c"))]
    assert planned(request_for(domain, "a b", "", f"(and {goal})", sensed=sensed)).is_open


def test_does_not_look_if_the_goal_needs_a_fact_that_nothing_senses():
    goal = "(exists (?x - parcel) (and (red ?x) (carried ?x)))"
    answer = solve(store(goal, Sensed(("red", "?x"), observed=False)))
    assert answer.verdict is Verdict.NOT_FOUND
    assert "(red x) is unknown" in answer.reason


def test_does_not_look_for_what_it_could_not_deliver():
    answer = solve(store("(and (carried x) (at c))"))
    assert answer.reason.startswith("(at c) cannot be reached")


def test_blames_a_shut_door_rather_than_a_missing_road():
    domain = DELIVERY.replace(
        "(carried ?x - parcel)", "(carried ?x - parcel) (gate ?p ?q) (open ?q)"
    )
    domain += """(:action enter :parameters (?p ?q - place)
      :precondition (and (at ?p) (gate ?p ?q) (open ?q)) :effect (and (at ?q) (not (at ?p))))"""
    facts = f"(at a) {roads('a', 'b')} (gate b c) (road c b) (lies x c)"
    for goal in ("(at c)", "(lies x a)"):
        reason = solve(request_for(domain, "a b c - place x - parcel", facts, goal)).reason
        assert "it needs (open c)" in reason


def test_names_the_goal_when_the_search_is_inconclusive(monkeypatch):
    monkeypatch.setattr("bdi_agent.planning.search.first_plan", lambda *_: NO_PROOF)
    request = request_for(DELIVERY, "a b - place", f"(at a) {roads('a', 'b')}", "(at b)")
    assert solve(request).reason.startswith("(at b) was not reached")
