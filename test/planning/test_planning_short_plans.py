"""First plans are short, and time buys cheaper ones."""

import threading
import time
from dataclasses import replace
from random import Random

import pytest
from planning_kit import (
    DELIVERY,
    after,
    blocks,
    carried_out,
    planned,
    request_for,
    roads,
    stacked,
    state_of,
    steps,
)

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.plans.cost import plan_cost
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.planner import solve
from bdi_agent.planning.search import search
from bdi_agent.planning.steps import Step


def test_the_sussman_anomaly_takes_six_steps():
    assert len(carried_out(blocks(["ac", "b"], "(on a b) (on b c)"))) == 6


def test_does_not_build_on_a_block_that_is_needed_later():
    assert len(carried_out(blocks(["abc"], "(on c b) (on a c)"))) == 8


@pytest.mark.parametrize("seed", range(5))
def test_moves_no_block_more_than_twice_between_random_towers(seed):
    random, names = Random(seed), [f"b{number}" for number in range(30)]
    start, goal = (
        [order[at::4] for at in range(4)] for order in (random.sample(names, 30) for _ in "12")
    )
    moved = [step.split()[1].strip(")") for step in carried_out(blocks(start, stacked(*goal)))[::2]]
    assert max(map(moved.count, names)) <= 2


def test_gives_the_same_first_plan_each_time():
    request = blocks(["abc", "def", "gh"], stacked("hcfa", "bgde"))
    assert planned(request) == planned(request)


def test_search_leaves_the_state_as_it_was():
    request = blocks(["ac", "b"], "(on a b) (on b c)")
    state = state_of(request)
    assert search(state, request.goal, Budget(30)).solved
    assert state.values == state_of(request).values


@pytest.mark.parametrize(("facts", "length"), [("(open)", 2), ("(key x70)", 4)])
def test_plans_among_many_parcels_and_uses_one_that_no_goal_names_if_it_must(facts, length):
    domain = """(:types parcel place)
      (:predicates (lies ?x - parcel ?p - place) (held ?x - parcel) (key ?x - parcel) (open))
      (:action take :parameters (?x - parcel ?p - place) :precondition (lies ?x ?p)
        :effect (and (held ?x) (not (lies ?x ?p))))
      (:action unlock :parameters (?x - parcel) :precondition (and (held ?x) (key ?x))
        :effect (and (open) (not (key ?x))))
      (:action leave :parameters (?x - parcel ?p - place) :precondition (and (held ?x) (open))
        :effect (and (lies ?x ?p) (not (held ?x))))"""
    parcels = [f"x{number}" for number in range(100)]
    facts += "".join(f" (lies {parcel} a)" for parcel in parcels)
    request = request_for(domain, f"a b - place {' '.join(parcels)} - parcel", facts, "(lies x0 b)")
    assert len(carried_out(request)) == length


def test_a_share_of_the_time_is_not_used_up_by_waiting_but_the_whole_is():
    whole, share = Budget(0.3), Budget(3600).share(0.3)
    time.sleep(0.35)
    assert share.remaining
    assert not whole.remaining


def improving(request, calls, duration=0.0):
    timed = [
        Step(tuple(c.split()), at * duration, duration) for at, c in enumerate(calls.split(","))
    ]
    plan = assemble(timed, request.goal, state_of(request))
    return after(request, plan, purpose=Purpose.IMPROVE)


RING = roads("a", "b", "c", "d", "e", "a")


def test_improvement_finds_a_shorter_way():
    request = request_for(DELIVERY, "a b c d e - place", f"(at a) {RING}", "(at d)")
    assert carried_out(improving(request, "go a b, go b c, go c d")) == ["(go a e)", "(go e d)"]


def test_improvement_offers_nothing_that_is_merely_as_good():
    request = request_for(DELIVERY, "a b c d e - place", f"(at a) {RING}", "(at d)")
    assert solve(improving(request, "go a e, go e d")).verdict is Verdict.NOT_FOUND


def test_improvement_does_not_interrupt_a_running_action():
    request = request_for(DELIVERY, "a b c d e - place", f"(at a) {RING}", "(at e)")
    plan = planned(replace(improving(request, "go a b, go b c, go c d, go d e"), running=(1,)))
    assert steps(plan) == ["(go a b)", "(go b a)", "(go a e)"]
    assert plan.actions[0].id == 1


def test_improvement_goes_by_the_metric():
    domain = """(:predicates (at ?p)) (:functions (toll ?p ?q))
      (:action go :parameters (?p ?q) :precondition (at ?p)
        :effect (and (at ?q) (not (at ?p)) (increase (total-cost) (toll ?p ?q))))"""
    facts = "(at a) (= (toll a c) 9) (= (toll a b) 2) (= (toll b c) 3)"
    request = request_for(domain, "a b c", facts, "(at c)", "(:metric minimize (total-cost))")
    assert plan_cost(planned(improving(request, "go a c")), state_of(request)) == 5


def test_improvement_shortens_a_schedule():
    domain = """(:predicates (done ?x))
      (:durative-action do :parameters (?x) :duration (= ?duration 5) :effect (at end (done ?x)))"""
    request = request_for(domain, "a b", "", "(and (done a) (done b))")
    better = planned(improving(request, "do a, do b", duration=5.0))
    assert plan_cost(better, state_of(request)) == pytest.approx(5, abs=0.1)


def endless():
    """Each flip changes two of forty switches, so no search will ever get just one of them on."""
    domain = """(:predicates (on ?x))
      (:action flip :parameters (?x ?y) :precondition (not (= ?x ?y))
        :effect (and (when (on ?x) (not (on ?x))) (when (not (on ?x)) (on ?x))
                     (when (on ?y) (not (on ?y))) (when (not (on ?y)) (on ?y))))"""
    objects = " ".join(f"s{number}" for number in range(40))
    return request_for(
        domain, objects, "", "(and (on s0) (forall (?x) (or (= ?x s0) (not (on ?x)))))"
    )


def test_running_out_of_time_is_not_a_proof():
    assert solve(replace(endless(), timeout=0.2)).verdict is Verdict.TIMEOUT


def test_a_cancelled_search_returns():
    cancelled = threading.Event()
    threading.Timer(0.1, cancelled.set).start()
    assert solve(replace(endless(), timeout=3600), cancelled).verdict is Verdict.TIMEOUT
