"""Every order that a plan's orderings allow is a valid plan."""

from random import Random

import pytest
from planning_kit import planned, request_for, state_of

from bdi_agent.model.formulas import conjunction, literal
from bdi_agent.model.plans import Plan, is_end, node_at, start_of
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.transitions import perform, shortest_duration, startable
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.steps import Step

WORLD = """(:types robot room) (:functions (charge ?r - robot) (spent))
  (:predicates (at ?r - robot ?p - room) (lit ?p - room) (clean ?p - room))"""
GO = """(:action go :parameters (?r - robot ?p ?q - room) :precondition (and (at ?r ?p) %s)
  :effect (and (not (at ?r ?p)) (at ?r ?q) %s))"""
WORK = """(:action light :parameters (?p - room) :effect (lit ?p))
  (:action darken :parameters (?p - room) :precondition (lit ?p) :effect (not (lit ?p)))
  (:action sweep :parameters (?r - robot ?p - room) :precondition (and (at ?r ?p) (lit ?p))
    :effect (clean ?p))"""

DOMAINS = {
    "strips": WORK + GO % ("", ""),
    "adl": WORK
    + GO
    % (
        "(or (lit ?q) (forall (?o - robot) (not (at ?o ?q))))",
        "(when (not (clean ?p)) (not (clean ?q)))",
    )
    + "(:action blackout :effect (forall (?p - room) (when (clean ?p) (not (lit ?p)))))",
    "derived": "(:derived (taken ?p - room) (exists (?r - robot) (at ?r ?p)))"
    + WORK
    + GO % ("(not (taken ?q))", ""),
    "numeric": WORK
    + GO % ("(>= (charge ?r) 2) (< (spent) 9)", "(decrease (charge ?r) 2) (increase (spent) 1)")
    + """(:action share :parameters (?r ?o - robot) :effect (assign (charge ?r) (+ 1 (charge ?o))))
      (:action halve :effect (scale-down (spent) 2))""",
    "durative": """(:action light :parameters (?p - room) :effect (lit ?p))
      (:durative-action go :parameters (?r - robot ?p ?q - room) :duration (= ?duration 3)
        :condition (and (at start (at ?r ?p)) (at end (lit ?q)))
        :effect (and (at start (not (at ?r ?p))) (at end (at ?r ?q))))
      (:durative-action sweep :parameters (?r - robot ?p - room) :duration (= ?duration 2)
        :condition (and (over all (at ?r ?p)) (over all (lit ?p)))
        :effect (and (at end (clean ?p)) (at end (not (lit ?p)))))""",
}
FACTS = "(at r a) (at s b) (lit a) (lit c) (= (charge r) 5) (= (charge s) 3) (= (spent) 0)"


def random_plan(request, random):
    """A random walk, whose goal is some of what holds at its end."""
    world, steps = state_of(request), []
    for turn in range(12):
        action = random.choice(list(request.model.actions.values()))
        if calls := list(startable(action, world)):
            call = random.choice(calls)
            duration = shortest_duration(action, world, action.bind(call))
            if perform(call, world) is not None:
                steps.append(Step(call, 5.0 * turn, duration))
    outcome = [literal(f, value) for f, value in world.values.items() if random.random() < 0.7]
    return assemble(steps, conjunction(outcome), state_of(request))


def random_order(plan, random):
    awaited = {p: {start_of(node_at(p))} if is_end(p) else set() for p in plan.timeline}
    for before, after, _ in plan.orderings:
        awaited[after].add(before)
    order = []
    while awaited:
        order.append(
            random.choice([p for p, needs in awaited.items() if needs.isdisjoint(awaited)])
        )
        del awaited[order[-1]]
    return Plan(plan.nodes, tuple(order))


def orders_tried(plan, state, random):
    linked = link(plan, state)
    assert isinstance(linked, Plan), linked
    orders = [random_order(linked, random) for _ in range(15)]
    for order in orders:
        assert find_flaw(order, state) is None
    return {order.timeline for order in orders}


@pytest.mark.parametrize("kind", DOMAINS)
def test_every_allowed_order_works(kind):
    request = request_for(WORLD + DOMAINS[kind], "r s - robot a b c d - room", FACTS, "(and)")
    variety = 0
    for seed in range(60):
        random = Random(seed)
        variety += len(orders_tried(random_plan(request, random), state_of(request), random))
    assert variety > 300, "the orderings should leave independent steps free"


def test_every_allowed_order_keeps_required_overlaps():
    domain = """(:predicates (unused ?x) (light ?x) (mended ?x))
      (:durative-action burn :parameters (?x) :duration (= ?duration 5)
        :condition (at start (unused ?x))
        :effect (and (at start (not (unused ?x))) (at start (light ?x)) (at end (not (light ?x)))))
      (:durative-action mend :parameters (?x) :duration (= ?duration 3)
        :condition (over all (light ?x)) :effect (at end (mended ?x)))"""
    request = request_for(domain, "a b", "(unused a) (unused b)", "(and (mended a) (mended b))")
    assert len(orders_tried(planned(request), state_of(request), Random(0))) > 1
