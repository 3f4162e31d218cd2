"""Repairing a hierarchical plan."""

from dataclasses import replace
from pathlib import Path

import pytest
from hierarchies import COURIER, courier_problem, later, planned, request_for, steps, toy

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Outcome
from bdi_agent.events.planning import Verdict
from bdi_agent.model.agent_spec import agent_for
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.pddl.writer import write_goal
from bdi_agent.planning.planner import solve
from bdi_agent.simulation.world import World

DELIVERED = "(at book c) (at cake a)"
CAKE = ["(drive c d)", "(pick cake d)", "(drive d e)", "(drive e a)", "(drop cake a)"]


def round_after(done, news, goal=""):
    request = request_for(COURIER, courier_problem(goal=goal))
    return later(request, planned(request), done=done, news=news)


def test_only_the_broken_task_changes():
    request = round_after(1, "(shut b)")
    mended = planned(request)
    assert steps(mended) == ["(drive a e)", "(drive e d)", "(drive d c)", "(drop book c)", *CAKE]
    assert mended.steps[3:] == request.old_plan.steps[2:]
    assert all(step.id >= request.first_id for step in mended.steps[:3])


def test_a_sound_plan_is_kept_though_a_begun_methods_context_is_gone():
    request = round_after(2, "")
    assert planned(request) == request.old_plan


def test_widens_to_the_task_whose_context_broke():
    request = round_after(1, "(not (at cake d)) (at cake b)")
    mended = planned(request)
    assert mended.steps[:3] == request.old_plan.steps[:3]
    assert steps(mended)[3:] == ["(drive c b)", "(pick cake b)", "(drive b a)", "(drop cake a)"]


def test_mends_two_flaws_at_once():
    mended = planned(round_after(1, "(shut b) (not (at cake d)) (at cake e)"))
    assert steps(mended)[-3:] == ["(pick cake e)", "(drive e a)", "(drop cake a)"]


def test_skips_a_step_that_the_world_has_done():
    mended = planned(round_after(3, "(not (holding book)) (free) (at book c)"))
    assert steps(mended) == CAKE


def test_starts_a_half_done_task_again_when_its_work_is_lost():
    mended = planned(round_after(2, "(not (holding book)) (free) (at book b)"))
    assert steps(mended) == ["(pick book b)", "(drive b c)", "(drop book c)", *CAKE]


def test_finished_tasks_are_not_done_again():
    mended = planned(round_after(5, "(shut e) (not (at book c)) (at book b)"))
    assert not any("book" in step for step in steps(mended))


def test_a_goal_undone_after_its_task_is_restored():
    mended = planned(round_after(5, "(not (at book c)) (at book b)", DELIVERED))
    assert steps(mended)[-1] == "(drop book c)"


def test_searches_for_a_way_back_where_no_method_applies():
    mended = planned(round_after(4, "(not (at cake d)) (holding cake) (not (free))"))
    assert steps(mended)[-1] == "(drop cake a)"


def test_a_running_action_that_is_still_wanted_keeps_its_id():
    request = round_after(1, "(not (road b c)) (road b d)")
    driving = request.old_plan.steps[0]
    assert planned(replace(request, running=(driving.id,))).steps[0].id == driving.id


def test_a_running_action_whose_precondition_broke_is_not_relied_on():
    request = round_after(1, "(shut b)")
    running = (request.old_plan.steps[0].id,)
    assert steps(planned(replace(request, running=running)))[0] == "(drive a e)"


def test_keeps_the_orderings_of_a_partly_ordered_method():
    methods = """(:method m :task (job) :subtasks (and (x (one)) (y (c)) (z (c))) :ordering (< x y))
                 (:method usual :task (one) :utility 1 :subtasks (a))
                 (:method other :task (one) :subtasks (b))"""
    request = toy(methods, "(:action a :precondition (p)) (:action b) (:action c)", facts="(p)")
    mended = planned(later(request, planned(request), news="(not (p))"))
    (redone,) = (node for node in mended.nodes if node.method == "other")
    assert sorted(step.after for step in mended.steps if step.call == ("c",)) == [(), (redone.id,)]


def test_says_why_when_nothing_helps():
    answer = solve(round_after(4, "(shut d)"))
    assert answer.verdict is Verdict.UNSOLVABLE
    assert "(deliver cake a)" in answer.reason


@pytest.mark.parametrize("seed", range(10))
def test_delivers_despite_disturbances(seed):
    sources = Source("domain", COURIER), Source("problem", courier_problem(goal=DELIVERED))
    problem = read_problem(*sources)
    spec = agent_for(problem, Path("round.hddl"))
    world = World(spec, seed, disturb=0.2)
    conclusion = Agent(spec, world).achieve(write_goal(problem.goal, problem.tasks))
    assert conclusion.outcome is Outcome.ACHIEVED, conclusion.reason
    assert world.state.get(("at", "book", "c"))
    assert world.state.get(("at", "cake", "a"))


def test_a_task_that_can_no_longer_be_done_gives_way_to_the_goal_that_it_served():
    actions = """(:action a :precondition (p) :effect (and (q) (not (p))))
                 (:action b :effect (q)) (:action c)"""
    request = toy("(:method m :task (job) :subtasks (a))", actions, "(job) (c)", "(p)", "(q)")
    assert steps(planned(later(request, planned(request), news="(not (p))"))) == ["(b)", "(c)"]
