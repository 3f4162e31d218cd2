"""Repair mends what broke, and keeps the rest."""

from dataclasses import replace
from itertools import pairwise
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

from bdi_agent.events.planning import Verdict
from bdi_agent.model.transitions import perform, startable
from bdi_agent.planning.planner import solve

STREET = [f"p{number}" for number in range(14)]
DURATIVE_DELIVERY = DELIVERY[: DELIVERY.index("(:action go")] + (
    """(:durative-action go :parameters (?p ?q - place) :duration (= ?duration 3)
      :condition (and (at start (at ?p)) (over all (road ?p ?q)))
      :effect (and (at start (not (at ?p))) (at end (at ?q))))"""
    + DELIVERY[DELIVERY.index("(:action take") :]
)


def errand(domain=DELIVERY):
    facts = f"(at p0) (lies x p2) (lies y p6) {roads(*STREET)} {roads('p3', 'lane', 'p4')}"
    objects = f"{' '.join(STREET)} lane - place x y - parcel"
    return request_for(domain, objects, facts, "(and (lies x p9) (lies y p12))")


def ids(plan):
    return {str(node): node.id for node in plan.actions}


@pytest.mark.parametrize("domain", [DELIVERY, DURATIVE_DELIVERY], ids=["plain", "durative"])
def test_goes_round_a_closed_road_and_keeps_the_other_steps_with_their_ids(domain):
    old = planned(request := errand(domain))
    new = planned(after(request, old, done=1, told="(not (road p3 p4))"))
    assert steps(new)[3:5] == ["(go p3 lane)", "(go lane p4)"]
    kept = ids(new).items() & ids(old).items()
    assert len(kept) == len(old.actions) - 2
    assert ids(new)["(go p3 lane)"] > max(old.by_id)


def test_skips_what_the_world_has_done():
    old = planned(request := errand())
    new = carried_out(after(request, old, told="(not (lies y p6)) (lies y p12)"))
    assert new[-1] == "(leave x p9)"
    assert not any(" y " in step for step in new)


def test_fetches_a_moved_parcel_from_where_it_now_is():
    old = planned(request := errand())
    new = carried_out(after(request, old, told="(not (lies y p6)) (lies y p8)"))
    assert "(take y p8)" in new
    assert len(new) == len(old.actions)


def test_a_running_action_goes_on():
    old = planned(request := errand())
    first = old.actions[0]
    broken = after(request, old, told="(not (road p3 p4))")
    assert planned(replace(broken, running=(first.id,))).actions[0] == first


def test_a_running_action_that_leads_away_is_given_up():
    request = request_for(
        DELIVERY, "a b c - place x - parcel", f"(at b) (lies x c) {roads(*'abc')}", "(carried x)"
    )
    old = planned(request)
    broken = after(request, old, told="(not (lies x c)) (lies x a)")
    new = planned(replace(broken, running=(old.actions[0].id,)))
    assert steps(new) == ["(go b a)", "(take x a)"]
    assert old.actions[0].id not in new.by_id


def test_rebuilds_a_tower_that_was_knocked_over():
    old = planned(request := blocks("abcd", stacked("abcd")))
    broken = after(request, old, done=4, others="unstack c b, put-down c, unstack b a, put-down b")
    assert len(carried_out(broken)) == 6


def test_says_so_when_the_change_leaves_no_way():
    old = planned(request := errand())
    answer = solve(after(request, old, told="(not (road p7 p8))"))
    assert answer.verdict is Verdict.UNSOLVABLE
    assert "(lies x p9)" in answer.reason


@pytest.mark.parametrize("seed", range(25))
def test_never_puts_a_block_down_only_to_take_it_up_again(seed):
    random, names = Random(seed), "abcdefghijklmnop"
    start, goal = random.sample(names, 16), random.sample(names, 16)
    request = blocks([start[:5], start[5:9], start[9:]], stacked(goal[:8], goal[8:]))
    old = planned(request)
    broken = after(request, old, done=random.randrange(len(old.actions)))
    world = state_of(broken)
    for _ in range(random.randint(1, 4)):
        moves = [a for a in request.model.actions.values() if a.effects]
        perform(random.choice([call for a in moves for call in startable(a, world)]), world)
    calls = [step[1:-1].split() for step in carried_out(replace(broken, state=world.assignments()))]
    for one, following in pairwise(calls):
        assert one[0] not in ("stack", "put-down") or one[1] != following[1]


def test_fetches_a_parcel_that_has_moved_far_ahead_when_it_gets_there():
    places = [f"p{at}" for at in range(200)]
    facts = f"(at p0) (lies box p150) {roads(*places)}"
    request = request_for(
        DELIVERY, f"{' '.join(places)} - place box - parcel", facts, "(lies box p199)"
    )
    moved = after(request, planned(request), told="(not (lies box p150)) (lies box p151)")
    assert len(carried_out(moved)) == 201


def test_picks_up_a_dropped_parcel_before_driving_away_from_it():
    places = [f"p{at}" for at in range(14)]
    facts = f"(at p0) (lies box p0) {roads(*places)}"
    request = request_for(
        DELIVERY, f"{' '.join(places)} - place box - parcel", facts, "(lies box p13)"
    )
    plan = planned(request)
    repaired = planned(after(request, plan, done=2, others="leave box p1"))
    assert steps(repaired) == ["(take box p1)", *steps(plan)[2:]]
