"""A body keeps its order and its meaning when goals in it go to search, are refined or repaired."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from hierarchies import COURIER, courier_problem, later, planned, request_for, steps, toy

from bdi_agent.events.goals import GoalKind, Outcome
from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.plans import end_of, start_of
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve

from missions import agent_mission

ROVER = """
(define (domain rover) (:types place) (:constants dock - place)
  (:predicates (at ?p - place) (link ?a ?b - place) (mine ?p - place) (dug) (have))
  (:functions (battery))
  (:action go :parameters (?a ?b - place)
    :precondition (and (at ?a) (link ?a ?b) (>= (battery) 1))
    :effect (and (not (at ?a)) (at ?b) (decrease (battery) 1)))
  (:action charge :precondition (at dock) :effect (assign (battery) 4))
  (:action dig :parameters (?p - place) :precondition (and (at ?p) (mine ?p)) :effect (dug))
  (:action pick :precondition (dug) :effect (have)))
"""
AGENT = """
objects: {{place: hall pit}}
facts: (at dock) (mine pit) (= (battery) {battery})
  (link dock hall) (link hall dock) (link hall pit) (link pit hall)
tasks: [(job)]
methods:
  job: {{task: (job), body: {body}}}
  take: {{achieves: (have), body: (achieve (dug)) (pick)}}
"""
OUT = ["go dock hall", "go hall pit"]
BACK = ["go pit hall", "go hall dock"]


def deeds_for(folder, body, battery=4):
    mission = agent_mission(folder, ROVER, AGENT.format(body=body, battery=battery))
    conclusion = mission.achieve("(job)")
    assert conclusion.outcome is Outcome.ACHIEVED, conclusion.reason
    return mission.deeds()


def test_what_other_goals_keep_is_not_taken_for_the_purpose_of_a_task():
    method = "(:method m :task (job) :ordered-subtasks (and (enter) (leave)))"
    actions = """(:action enter :precondition (p) :effect (q))
                 (:action leave :effect (not (q)))"""
    request = toy(method, actions, facts="(p)", goal="(not (q))")
    assert not solve(later(request, planned(request), news="(not (p))")).plan.nodes


def test_a_task_that_an_avoidance_rules_out_is_not_achieved(tmp_path):
    body = "(achieve (at pit)) (achieve (at dock))"
    mission = agent_mission(tmp_path, ROVER, AGENT.format(body=body, battery=4))
    job = mission.submit("(job)")
    mission.run_until_started("(go dock hall)")
    mission.submit("(at pit)", kind=GoalKind.AVOID)
    assert mission.await_conclusion(job).outcome is not Outcome.ACHIEVED
    assert "go hall pit" not in mission.deeds()


def test_a_goal_that_follows_an_agents_task_does_not_stand_in_for_it(tmp_path):
    body = "(achieve (at pit)) (achieve (at dock))"
    mission = agent_mission(tmp_path, ROVER, AGENT.format(body=body, battery=4))
    mission.achieve("(job) (at dock)")
    request = mission.of_type(PlanRequest)[0]
    blocked = later(request, planned(request), done=1, news="(not (link hall pit))")
    assert not solve(blocked).plan.nodes


@pytest.mark.parametrize(("place", "way"), [("dock", BACK), ("hall", BACK[:1])])
def test_a_later_goal_is_achieved_after_a_refinement_and_not_within_it(tmp_path, place, way):
    deeds = deeds_for(tmp_path, f"(postpone (have)) (achieve (at {place}))")
    assert deeds == [*OUT, "dig pit", "pick", *way]


def test_the_way_to_a_goal_provides_for_the_steps_after_it(tmp_path):
    body = "(achieve (at pit)) (dig pit) (achieve (at dock))"
    assert deeds_for(tmp_path, body, battery=2) == ["charge", *OUT, "dig pit", *BACK]


def test_the_way_to_a_goal_provides_for_a_last_action(tmp_path):
    deeds = deeds_for(tmp_path, "(achieve (at hall)) (go hall pit)", battery=1)
    assert deeds == ["charge", *OUT]


OVEN = """
(define (domain oven) (:predicates (fan) (hot)) (:task job)
  (:method m :task (job) :subtasks (:achieve (hot)))
  (:durative-action vent :parameters () :duration (= ?duration 6) :condition (and)
    :effect (and (at start (fan)) (at end (not (fan)))))
  (:durative-action heat :parameters () :duration (= ?duration 4) :condition (over all (fan))
    :effect (at end (hot))))
"""


def test_actions_that_must_overlap_are_planned_again_together():
    request = request_for(OVEN, "(define (problem p) (:domain oven) (:htn :subtasks (job)))")
    plan = planned(request)
    vent = plan.steps[0].id
    rest = plan.remainder({start_of(vent), end_of(vent)})
    mended = planned(replace(request, purpose=Purpose.REPAIR, old_plan=rest, first_id=10))
    assert steps(mended) == ["(vent)", "(heat)"]
    assert find_flaw(mended, State(request.model, request.state)) is None


def test_names_an_unordered_task_that_is_impossible_by_itself():
    problem = courier_problem("(deliver book c) (deliver cake island)")
    answer = solve(request_for(COURIER, problem.replace(":ordered-subtasks", ":subtasks")))
    assert answer.verdict is Verdict.UNSOLVABLE
    assert answer.reason.startswith("(deliver cake island) cannot be done")


def test_a_timeout_names_the_task_that_the_search_did_not_get_past():
    domain = """(define (domain d) (:functions (n)) (:task count)
      (:method more :task (count) :ordered-subtasks (and (add) (count)))
      (:method enough :task (count) :precondition (< (n) 0))
      (:action greet) (:action add :effect (increase (n) 1)))"""
    problem = """(define (problem p) (:domain d)
      (:htn :ordered-subtasks (and (greet) (count))) (:init (= (n) 0)))"""
    # Time runs out at the hundredth glance at it, however slow the machine is.
    glances = count()
    answer = solve(request_for(domain, problem), SimpleNamespace(is_set=lambda: next(glances) > 99))
    assert answer.verdict is Verdict.TIMEOUT
    assert answer.reason.endswith("(count)")
