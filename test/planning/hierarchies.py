"""Small domains with methods, and ways to ask the planner about them."""

from dataclasses import replace

from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.facts import show
from bdi_agent.model.pddl.problem_reader import read_facts, read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import Plan, is_end, node_at, start_of
from bdi_agent.model.plans.projection import project
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve

COURIER = """
(define (domain courier)
  (:types place parcel)
  (:predicates (robot-at ?p - place) (road ?from ?to - place) (shut ?p - place)
               (at ?x - parcel ?p - place) (holding ?x - parcel) (free))
  (:task deliver :parameters (?x - parcel ?to - place))
  (:task reach :parameters (?to - place))
  (:method carry :parameters (?x - parcel ?from ?to - place) :task (deliver ?x ?to)
    :precondition (at ?x ?from)
    :ordered-subtasks (and (reach ?from) (pick ?x ?from) (reach ?to) (drop ?x ?to)))
  (:method by-way-of :parameters (?last ?to - place) :task (reach ?to)
    :ordered-subtasks (and (reach ?last) (drive ?last ?to)))
  (:method stay :parameters (?to - place) :task (reach ?to) :precondition (robot-at ?to))
  (:action drive :parameters (?from ?to - place)
    :precondition (and (robot-at ?from) (road ?from ?to) (not (shut ?to)))
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action pick :parameters (?x - parcel ?p - place)
    :precondition (and (robot-at ?p) (at ?x ?p) (free))
    :effect (and (holding ?x) (not (at ?x ?p)) (not (free))))
  (:action drop :parameters (?x - parcel ?p - place)
    :precondition (and (robot-at ?p) (holding ?x))
    :effect (and (at ?x ?p) (free) (not (holding ?x)))))
"""


def courier_problem(tasks="(deliver book c) (deliver cake a)", goal="", facts=""):
    """A ring of roads, a b c d e, and an island."""
    roads = " ".join(
        f"(road {a} {b}) (road {b} {a})" for a, b in zip("abcde", "bcdea", strict=True)
    )
    return f"""
    (define (problem round) (:domain courier)
      (:objects a b c d e island - place book cake - parcel)
      (:htn :ordered-subtasks (and {tasks}))
      (:init (robot-at a) (free) (at book a) (at cake d) {roads} {facts})
      (:goal (and {goal})))"""


def request_for(domain, problem):
    read = read_problem(Source("domain", domain), Source("problem", problem))
    state = State(read.model, read.facts.items()).assignments()
    return PlanRequest(1, read.model, state, read.goal, read.tasks, timeout=120)


def toy(methods, actions, tasks="(job)", facts="", goal="", order=":ordered-subtasks"):
    """A request in a domain with the propositions p, q, r and s, and the tasks job, one and two."""
    domain = f"""(define (domain toy) (:predicates (p) (q) (r) (s))
        (:task job) (:task one) (:task two) {methods} {actions})"""
    problem = f"""(define (problem toy) (:domain toy)
        (:htn {order} (and {tasks})) (:init {facts}) (:goal (and {goal})))"""
    return request_for(domain, problem)


def planned(request):
    answer = solve(request)
    assert answer.verdict is Verdict.SOLVED, answer.reason
    return answer.plan


def steps(plan):
    return [show(step.call) if step.call else f"open {step.formula}" for step in plan.steps]


def later(request, plan, purpose=Purpose.REPAIR, done=0, news=""):
    """The request that follows once some steps are done and some facts have changed."""
    state = State(request.model, request.state)
    at = plan.timeline.index(start_of(plan.steps[done].id)) if done else 0
    while purpose is not Purpose.REFINE and at and not is_end(plan.timeline[at - 1]):
        at -= 1
    assert project(Plan(plan.nodes, plan.timeline[:at]), state) is None
    state.restore(read_facts(Source("news", news), request.model))
    old = plan.remainder(plan.timeline[:at])
    return replace(
        request,
        purpose=purpose,
        state=state.assignments(),
        old_plan=old,
        subgoal=old.steps[0].id if purpose is Purpose.REFINE else 0,
        first_id=1 + max(map(node_at, plan.timeline)),
    )
