"""Builds planning requests from a few lines of PDDL, and judges plans by carrying them out."""

from dataclasses import replace
from itertools import pairwise

from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.pddl.problem_reader import read_facts, read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import end_of, start_of
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform
from bdi_agent.planning.planner import solve
from bdi_agent.shipped import CONFIG

BLOCKS = (CONFIG / "blocks_world" / "domain.pddl").read_text()

DELIVERY = """
  (:types place parcel)
  (:predicates (at ?p - place) (road ?p ?q - place) (lies ?x - parcel ?p - place)
               (carried ?x - parcel))
  (:action go :parameters (?p ?q - place)
    :precondition (and (at ?p) (road ?p ?q)) :effect (and (at ?q) (not (at ?p))))
  (:action take :parameters (?x - parcel ?p - place)
    :precondition (and (at ?p) (lies ?x ?p)) :effect (and (carried ?x) (not (lies ?x ?p))))
  (:action leave :parameters (?x - parcel ?p - place)
    :precondition (and (at ?p) (carried ?x)) :effect (and (lies ?x ?p) (not (carried ?x))))"""


def request_for(domain, objects, facts, goal, metric="", sensed=()):
    """`domain` is a whole definition, or just its sections."""
    if "(define" not in domain:
        domain = f"(define (domain test) {domain})"
    problem = (
        f"(define (problem test) (:objects {objects}) (:init {facts}) (:goal {goal}) {metric})"
    )
    read = read_problem(Source("domain", domain), Source("problem", problem))
    model = replace(read.model, sensed=tuple(sensed))
    return PlanRequest(1, model, State(model, read.facts.items()).assignments(), read.goal)


def stacked(*towers):
    """Each tower is listed from the table up."""
    return " ".join(f"(on {upper} {lower})" for t in towers for lower, upper in pairwise(t))


def blocks(towers, goal):
    ends = " ".join(f"(ontable {tower[0]}) (clear {tower[-1]})" for tower in towers)
    names = " ".join(block for tower in towers for block in tower)
    facts = f"(handempty) {ends} {stacked(*towers)}"
    return request_for(BLOCKS, f"{names} - block", facts, f"(and {goal})")


def roads(*places):
    return " ".join(f"(road {p} {q}) (road {q} {p})" for p, q in pairwise(places))


def state_of(request):
    return State(request.model, request.state)


def planned(request):
    answer = solve(request)
    assert answer.verdict is Verdict.SOLVED, answer.reason
    assert find_flaw(answer.plan, state_of(request)) is None
    return answer.plan


def carried_out(request):
    """The steps of a sequential plan, as text, once they have been seen to reach the goal."""
    plan, world = planned(request), state_of(request)
    for node in plan.actions:
        assert perform(node.call, world) is not None, node
    assert truth(request.goal, world)
    return steps(plan)


def steps(plan):
    return [str(node) for node in plan.steps]


def after(request, plan, done=0, others="", told="", purpose=Purpose.REPAIR):
    """The next request, once some steps are done, others have acted and facts have changed."""
    world = state_of(request)
    calls = [node.call for node in plan.actions[:done]]
    for call in calls + [tuple(text.split()) for text in others.split(",") if text]:
        assert perform(call, world) is not None, call
    world.restore(read_facts(Source("told", told), request.model))
    passed = {point(node.id) for node in plan.actions[:done] for point in (start_of, end_of)}
    return replace(
        request,
        state=world.assignments(),
        purpose=purpose,
        old_plan=plan.remainder(passed),
        first_id=max(plan.by_id) + 1,
    )
