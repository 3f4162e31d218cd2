"""Decomposing tasks."""

from dataclasses import replace

import pytest
from hierarchies import COURIER, courier_problem, later, planned, request_for, steps, toy

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import Kind
from bdi_agent.planning.hierarchy.plan_text import write_hierarchical_plan
from bdi_agent.planning.planner import solve

A_AND_B = "(:action a :effect (p)) (:action b :effect (q))"


def test_takes_the_shortest_roads_through_a_left_recursive_task():
    assert steps(planned(request_for(COURIER, courier_problem()))) == [
        *("(pick book a)", "(drive a b)", "(drive b c)", "(drop book c)"),
        *("(drive c d)", "(pick cake d)", "(drive d e)", "(drive e a)", "(drop cake a)"),
    ]


def test_a_method_node_carries_its_task_and_ground_context():
    node = planned(request_for(COURIER, courier_problem())).nodes[1]
    assert (node.kind, str(node), node.method) == (Kind.SEQUENCE, "(deliver book c)", "carry")
    assert str(node.context) == "(at book a)"


def test_proves_a_recursive_task_impossible_and_names_it():
    problem = courier_problem("(deliver book c) (deliver cake a)", facts="(shut d)")
    answer = solve(request_for(COURIER, problem))
    assert answer.verdict is Verdict.UNSOLVABLE
    assert "(deliver cake a) cannot be done" in answer.reason
    assert "(shut d)" in answer.reason


@pytest.mark.parametrize("body", ["(job) (a)", "(a) (job)", "(a) (job) (b)", "(job) (job)"])
def test_recursion_ends_when_the_way_out_is_never_open(body):
    methods = f"""(:method again :task (job) :ordered-subtasks (and {body}))
                  (:method stop :task (job) :precondition (r))"""
    assert solve(toy(methods, f"{A_AND_B} (:action c :effect (r))")).verdict is Verdict.UNSOLVABLE


def test_unrolls_left_recursion_as_often_as_the_goal_needs():
    methods = """(:method again :task (job) :ordered-subtasks (and (job) (count)))
                 (:method stop :task (job))"""
    count = "(:action count :effect (and (p) (when (p) (q)) (when (q) (r))))"
    assert steps(planned(toy(methods, count, goal="(r)"))) == ["(count)"] * 3


def test_a_growing_cost_does_not_make_a_loop_look_like_progress():
    domain = """(define (domain d) (:predicates (p)) (:functions (total-cost)) (:task job)
      (:method again :task (job) :ordered-subtasks (and (pace) (job)))
      (:method stop :task (job) :precondition (p))
      (:action pace :effect (increase (total-cost) 1)) (:action other :effect (p)))"""
    problem = "(define (problem p) (:domain d) (:htn :subtasks (job)) (:init))"
    assert solve(request_for(domain, problem)).verdict is Verdict.UNSOLVABLE


def test_decomposes_far_deeper_than_python_can_recurse():
    domain = """(define (domain d) (:functions (n)) (:task job)
      (:method again :task (job) :precondition (> (n) 0)
        :ordered-subtasks (and (down) (job) (up)))
      (:method stop :task (job) :precondition (= (n) 0))
      (:action down :effect (decrease (n) 1)) (:action up))"""
    problem = "(define (problem p) (:domain d) (:htn :subtasks (job)) (:init (= (n) 20000)))"
    assert len(planned(request_for(domain, problem)).actions) == 40000


def test_interleaves_unordered_tasks_that_need_each_other():
    methods = """(:method m1 :task (one) :ordered-subtasks (and (a) (after-b)))
                 (:method m2 :task (two) :ordered-subtasks (and (b) (after-a)))"""
    actions = f"{A_AND_B} (:action after-a :precondition (p)) (:action after-b :precondition (q))"
    found = steps(planned(toy(methods, actions, "(one) (two)", order=":subtasks")))
    assert sorted(found[:2]) == ["(a)", "(b)"]
    assert solve(toy(methods, actions, "(one) (two)")).verdict is Verdict.UNSOLVABLE


def test_a_partly_ordered_method_keeps_only_its_own_orderings():
    methods = """(:method m :task (job) :subtasks (and (x (c)) (y (b)) (z (a)))
                   :ordering (< y x))"""
    plan = planned(toy(methods, f"{A_AND_B} (:action c :precondition (p))"))
    ids = {step.call[0]: step.id for step in plan.steps}
    assert plan.nodes[1].kind is Kind.PARALLEL
    assert {s.call[0]: s.after for s in plan.steps} == {"a": (), "b": (), "c": (ids["b"],)}


UTILITIES = """(:method quick :task (job) :utility 1 :ordered-subtasks (a))
               (:method careful :task (job) :utility 5 :ordered-subtasks (and (a) (b) (check)))"""
CHECKED = f"{A_AND_B} (:action check :precondition (r)) (:action other :effect (r))"


def test_the_highest_utility_beats_a_shorter_plan():
    assert steps(planned(toy(UTILITIES, CHECKED, facts="(r)"))) == ["(a)", "(b)", "(check)"]


def test_a_lower_utility_serves_when_the_highest_fails():
    assert steps(planned(toy(UTILITIES, CHECKED))) == ["(a)"]


def test_a_utility_may_depend_on_the_objects_chosen():
    domain = """(define (domain d) (:functions (worth ?x)) (:task job)
      (:action take :parameters (?x))
      (:method m :parameters (?x) :task (job) :utility (worth ?x) :subtasks (take ?x)))"""
    problem = """(define (problem p) (:domain d) (:objects tin gold lead) (:htn :subtasks (job))
      (:init (= (worth tin) 2) (= (worth gold) 9) (= (worth lead) 1)))"""
    assert steps(planned(request_for(domain, problem))) == ["(take gold)"]


def test_chooses_the_networks_parameters_within_constraints_and_types():
    domain = """(define (domain d) (:types cup - thing) (:predicates (clean ?x - thing))
      (:action fill :parameters (?x - cup) :precondition (clean ?x)))"""
    problem = """(define (problem p) (:domain d) (:objects fork - thing red blue green - cup)
      (:htn :parameters (?x ?y - thing) :ordered-subtasks (and (fill ?x) (fill ?y))
        :constraints (not (= ?x ?y)))
      (:init (clean fork) (clean red) (clean green)))"""
    assert sorted(steps(planned(request_for(domain, problem)))) == ["(fill green)", "(fill red)"]


def test_the_tasks_of_a_problem_must_reach_its_goal_alone():
    answer = solve(toy("(:method m :task (job) :subtasks (a))", A_AND_B, goal="(q)"))
    assert answer.verdict is Verdict.UNSOLVABLE
    assert "(q)" in answer.reason


def test_a_user_may_ask_for_a_task_and_an_unrelated_goal():
    request = toy("(:method m :task (job) :subtasks (a))", A_AND_B)
    goal, tasks = read_goal(Source("goal", "(job) (q)"), request.model)
    assert steps(planned(replace(request, goal=goal, tasks=tasks))) == ["(a)", "(b)"]


def test_durative_actions_get_their_durations_one_after_another():
    methods = "(:method m :task (job) :ordered-subtasks (and (boil) (boil)))"
    boil = "(:durative-action boil :duration (= ?duration 4) :effect (at end (p)))"
    assert [(s.start, s.duration) for s in planned(toy(methods, boil)).steps] == [(0, 4), (4, 4)]


def test_improving_takes_a_road_that_has_opened():
    request = request_for(COURIER, courier_problem("(deliver book c)", facts="(shut b)"))
    long_way = planned(request)
    better = planned(later(request, long_way, Purpose.IMPROVE, done=1, news="(not (shut b))"))
    assert steps(better) == ["(drive a b)", "(drive b c)", "(drop book c)"]
    assert solve(later(request, long_way, Purpose.IMPROVE)).verdict is Verdict.NOT_FOUND


def test_improving_does_not_trade_away_utility():
    request = toy(UTILITIES, CHECKED, facts="(r)")
    unusable_now = later(request, planned(request), Purpose.IMPROVE)
    assert solve(unusable_now).verdict is Verdict.NOT_FOUND


def test_writes_the_decomposition_with_names_as_declared():
    domain = """(define (domain d) (:types Cup) (:task Serve :parameters (?c - Cup))
      (:method byHand :parameters (?c - Cup) :task (serve ?c)
        :subtasks (and (t1 (pour ?c)) (t2 (warm ?c))) :ordering (< t2 t1))
      (:action Pour :parameters (?c - Cup)) (:action warm :parameters (?c - Cup)))"""
    problem = "(define (problem p) (:domain d) (:objects CUP - Cup) (:htn :subtasks (serve cup)))"
    request = request_for(domain, problem)
    sources = Source("domain", domain), Source("problem", problem)
    assert write_hierarchical_plan(planned(request), request.model, sources).splitlines() == [
        *("==>", "2 warm CUP", "3 Pour CUP"),
        *("root 1", "1 Serve CUP -> byHand 2 3", "<=="),
    ]
