import json

from bdi_agent.cli.main import main as bdi
from bdi_agent.events.skills import StartSkill
from bdi_agent.model.declared.wishes import Commitment
from benchmarks.courier import Day

from missions import agent_mission


def test_a_working_day_leaves_no_job_unanswered_and_the_battery_charged():
    day = Day(seed=0)
    assert day.lowest_battery > 0
    assert not day.silent_jobs
    assert not day.false_claims
    assert not day.given_up
    assert len(day.delivery_times) > 2 * len(day.open_orders)
    for trouble in ("charge", "shut", "ask-to-open", "move", "bring-in"):
        assert day.deeds[trouble], trouble
    assert day.failed_skills["drive"]


def test_the_day_runs_from_the_command_line_and_ends_with_each_goals_state(capsys):
    assert bdi(["simulate", "lab_courier", "--for", "7200", "--seed", "1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert any(deed["action"].startswith("(close-order") for deed in report["history"])
    assert all(goal["reason"] for goal in report["goals"] if goal["state"] == "waiting")


def test_goals_that_wait_after_failures_do_not_wake_each_other_by_failing(tmp_path):
    domain = """(define (domain halls) (:predicates (at ?r))
      (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b))))"""
    agent = """
    objects: {object: [hall, lab, shop]}
    facts: (at hall)
    simulation: {faults: [{action: go, how: refuses}]}
    """
    mission = agent_mission(tmp_path, domain, agent)
    for room in ("lab", "shop"):
        mission.submit(f"(at {room})", commitment=Commitment.BLIND)
    mission.run(until=lambda: False, latest=3600)
    assert 0 < len(mission.of_type(StartSkill)) <= 4 * mission.spec.model.limits.failures
