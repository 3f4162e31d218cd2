"""Methods for goals, and postponed detail. The treasure stories are Nilsson's MAY and MATT."""

import pytest
from hierarchies import later, planned, request_for, steps, toy

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Outcome
from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import show
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve
from bdi_agent.simulation.world import World

TREASURE = """
(define (domain treasure)
  (:types place thing)
  (:constants treasure shovel money - thing)
  (:predicates (at ?p - place) (have ?x - thing) (in-view ?x - thing) (sells ?p - place ?x - thing)
               (treasure-site ?p - place) (dug ?p - place))
  (:action go :parameters (?to - place)
    :effect (and (forall (?p - place) (not (at ?p))) (at ?to)))
  (:action purchase :parameters (?x - thing)
    :precondition (and (have money) (exists (?p - place) (and (at ?p) (sells ?p ?x))))
    :effect (have ?x))
  (:action dig
    :precondition (and (have shovel) (exists (?p - place) (and (at ?p) (treasure-site ?p))))
    :effect (in-view treasure))
  (:action pickup :parameters (?x - thing) :precondition (in-view ?x) :effect (have ?x)))
"""
AGENT = """
domain: treasure.pddl
objects: {place: home sears b a}
facts: (at home) (have money) (sells sears shovel) (treasure-site b) (dug b) (treasure-site a)
simulation: {goal: (have treasure)}
methods:
  shop-for:
    achieves: (have ?x)
    context: (and (sells ?store ?x) (have money))
    body: (DETAIL (at ?store)) (purchase ?x)
  go-to:
    achieves: (at ?x)
    body: (go ?x)
"""
MAY = """
  find-treasure:
    achieves: (have treasure)
    body: (achieve (in-view treasure)) (pickup treasure)
  excavate:
    achieves: (in-view treasure)
    context: (and (treasure-site ?x) (not (dug ?x)))
    body: (achieve (have shovel)) (achieve (at ?x)) (dig)
"""
MATT = """
  find-treasure:
    achieves: (have treasure)
    body: (postpone (have shovel)) (achieve (in-view treasure)) (pickup treasure)
  excavate:
    achieves: (in-view treasure)
    context: (and (treasure-site ?x) (not (dug ?x)))
    body: (postpone (at ?x)) (dig)
"""
AGENTS = {
    "may": AGENT.replace("DETAIL", "achieve") + MAY,
    "matt": AGENT.replace("DETAIL", "postpone") + MATT,
}
IN_FULL = ["(go sears)", "(purchase shovel)", "(go a)", "(dig)", "(pickup treasure)"]


def agent(name, folder):
    (folder / "treasure.pddl").write_text(TREASURE)
    (folder / "agent.yaml").write_text(AGENTS[name])
    return load_agent(folder)


def first_request(spec, *facts):
    state = State(spec.model, [*spec.facts.items(), *((fact, True) for fact in facts)])
    return PlanRequest(1, spec.model, state.assignments(), spec.simulation.goal)


def refined(request, plan, done=0, news=""):
    request = later(request, plan, Purpose.REFINE, done, news)
    return request, planned(request)


def test_may_buys_a_shovel_and_digs_where_nobody_has(tmp_path):
    assert steps(planned(first_request(agent("may", tmp_path)))) == IN_FULL


def test_a_goal_that_holds_is_passed_over(tmp_path):
    assert steps(planned(first_request(agent("may", tmp_path), ("have", "shovel")))) == IN_FULL[2:]


def test_shopping_stops_when_the_shovel_turns_up(tmp_path):
    request = first_request(agent("may", tmp_path))
    mended = planned(later(request, planned(request), done=1, news="(have shovel)"))
    assert steps(mended) == IN_FULL[2:]


def test_matt_plans_in_three_levels(tmp_path):
    request = first_request(agent("matt", tmp_path))
    plan = planned(request)
    assert steps(plan) == ["open (have shovel)", "open (at a)", *IN_FULL[3:]]
    request, plan = refined(request, plan)
    assert steps(plan) == ["open (at sears)", "(purchase shovel)", "open (at a)", *IN_FULL[3:]]
    request, plan = refined(request, plan)
    assert steps(plan) == [*IN_FULL[:2], "open (at a)", *IN_FULL[3:]]
    assert steps(refined(request, plan, done=2)[1]) == IN_FULL[2:]


@pytest.mark.parametrize("name", AGENTS)
def test_the_robot_does_just_what_the_paper_says(name, tmp_path):
    robot = Agent(agent(name, tmp_path))
    assert robot.achieve("(have treasure)").outcome is Outcome.ACHIEVED
    assert [show(deed.call) for deed in robot.world.history] == IN_FULL


@pytest.mark.parametrize("name", AGENTS)
def test_the_treasure_is_found_despite_disturbances(name, tmp_path):
    spec = agent(name, tmp_path)
    for seed in range(15):
        world = World(spec, seed, disturb=0.2)
        Agent(spec, world).achieve("(have treasure)")
        assert world.state.get(("have", "treasure")), seed


def test_a_goal_without_a_working_method_goes_to_search():
    methods = """(:method vain :achieves (q) :subtasks (idle))
                 (:method m :task (job) :ordered-subtasks (and (:achieve (p)) (:achieve (q))))"""
    actions = "(:action idle) (:action a :effect (p)) (:action b :precondition (p) :effect (q))"
    assert steps(planned(toy(methods, actions))) == ["(a)", "(b)"]


def test_a_method_is_preferred_to_a_shorter_search():
    methods = "(:method m :achieves (not (p)) :ordered-subtasks (and (knock) (a)))"
    request = toy(methods, "(:action knock) (:action a :effect (not (p)))", "", "(p)", "(not (p))")
    assert steps(planned(request)) == ["(knock)", "(a)"]


def test_all_parts_of_a_goal_hold_at_the_end():
    methods = """(:method for-p :achieves (p) :subtasks (a))
                 (:method for-q :achieves (q) :subtasks (b))"""
    actions = """(:action a :effect (p)) (:action b :effect (and (q) (not (p))))
                 (:action c :effect (r))"""
    found = steps(planned(toy(methods, actions, "", goal="(p) (q) (r)")))
    assert sorted(found) == ["(a)", "(b)", "(c)"]


def test_goals_that_call_each_other_end():
    methods = """(:method for-p :achieves (p) :ordered-subtasks (and (:achieve (q)) (a)))
                 (:method for-q :achieves (q) :ordered-subtasks (and (:achieve (p)) (b)))"""
    actions = "(:action a :precondition (q) :effect (p)) (:action b :precondition (p) :effect (q))"
    assert solve(toy(methods, actions, "", goal="(p)")).verdict is Verdict.UNSOLVABLE


POSTPONING = "(:method m :task (job) :ordered-subtasks (and (:postpone (p)) (one)))"
CARELESS = "(:method careless :achieves (p) :utility 2 :subtasks (spill))"
NEEDS_Q = "(:method usual :task (one) :subtasks (use))"
SPILLING = """(:action spill :effect (and (p) (not (q)))) (:action use :precondition (q))
              (:action improvise)"""


def test_the_critic_picks_a_refinement_that_spares_a_later_step():
    careful = "(:method careful :achieves (p) :subtasks (pour))"
    methods = POSTPONING + CARELESS + careful + NEEDS_Q
    request = toy(methods, SPILLING + "(:action pour :effect (p))", facts="(q)")
    assert steps(refined(request, planned(request))[1]) == ["(pour)", "(use)"]


def test_the_later_part_is_repaired_when_every_refinement_breaks_it():
    other = "(:method other :task (one) :utility -1 :subtasks (improvise))"
    request = toy(POSTPONING + CARELESS + NEEDS_Q + other, SPILLING, facts="(q)")
    plan = planned(request)
    assert steps(plan) == ["open (p)", "(use)"]
    assert steps(refined(request, plan)[1]) == ["(spill)", "(improvise)"]


def test_another_method_is_chosen_when_an_assumption_proves_impossible():
    methods = """(:method hopeful :task (job) :utility 1 :subtasks (:postpone (p)))
                 (:method plain :task (job) :subtasks (b))"""
    request = toy(methods, "(:action a :precondition (r) :effect (p)) (:action b)")
    assert steps(refined(request, planned(request))[1]) == ["(b)"]


def test_a_goal_is_not_postponed_for_ever():
    methods = "(:method later :achieves (p) :subtasks (:postpone (p)))"
    request = toy(methods, "(:action a :effect (p))", "", goal="(p)")
    assert steps(refined(request, planned(request))[1]) == ["(a)"]


def test_what_follows_an_open_task_is_chosen_once_that_is_planned():
    domain = """(define (domain d) (:predicates (holding ?x) (ripe ?x)) (:task job) (:task harvest)
      (:method m :parameters (?x) :task (job)
        :ordered-subtasks (and (:postpone (harvest)) (eat ?x)))
      (:method h :parameters (?x) :task (harvest) :subtasks (pick ?x))
      (:action pick :parameters (?x) :precondition (ripe ?x) :effect (holding ?x))
      (:action eat :parameters (?x) :precondition (holding ?x))
      (:action ripen :parameters (?x) :effect (ripe ?x)))"""
    problem = "(define (problem p) (:domain d) (:objects fig plum) (:htn :subtasks (job)))"
    request = request_for(domain, problem)
    request, plan = refined(request, planned(request), news="(ripe plum)")
    assert steps(plan) == ["(pick plum)", "(eat plum)"]


def test_a_task_is_not_left_open_for_ever_behind_another():
    methods = """(:method again :task (job) :ordered-subtasks (and (:postpone (one)) (job)))
                 (:method plain :task (job) :subtasks (a)) (:method nothing :task (one))"""
    request = toy(methods, "(:action a)", "(:postpone (job))")
    assert steps(refined(request, planned(request))[1]) == ["(a)"]
