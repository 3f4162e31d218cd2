"""What the agent file adds to the recovery path, and the order in which that is taken."""

import json

import pytest

from bdi_agent.cli.main import main as bdi
from bdi_agent.events.beliefs import Tell
from bdi_agent.events.diagnosis import Diagnosis, Symptom
from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.errors import InputError
from bdi_agent.simulation.world import World

from missions import agent_mission, blocks, write_agent

DOMAIN = """(define (domain shop) (:types jar)
  (:predicates (opened ?j - jar) (wiped ?j - jar) (sorry) (rung) (served) (clerk-here))
  (:action twist :parameters (?j - jar) :effect (opened ?j))
  (:action prise :parameters (?j - jar) :precondition (sorry) :effect (opened ?j))
  (:action wipe :parameters (?j - jar) :effect (wiped ?j))
  (:action apologise :effect (sorry))
  (:action ring :effect (rung))
  (:action help-yourself :effect (served)))"""
JAR = "objects: {jar: [jam]}\n"
GREASY = "simulation: {faults: [{action: '(twist ?j)', when: '(not (wiped ?j))'}]}\n"
OPENING = """tasks: (open ?j - jar)
methods:
  by-hand: {task: "(open ?j)", utility: 1, body: "(twist ?j)", on_failure: (apologise)}
  by-force: {task: "(open ?j)", body: "(prise ?j)"}
"""
SERVICE = """tasks: (shop)
beliefs: {(clerk-here): {}}
methods:
  by-clerk: {task: (shop), utility: 1, body: (ring) (wait (clerk-here))}
  alone: {task: (shop), body: (help-yourself)}
"""


def shop(folder, agent, **options):
    return agent_mission(folder, DOMAIN, JAR + agent, **options)


def tries(agent):
    return [start.call[0] for start in agent.of_type(StartSkill)]


@pytest.mark.parametrize("key", ["(twist ?j)", "twist", "by-hand"])
def test_a_contingency_plan_comes_before_the_method_is_given_up(tmp_path, key):
    plan = f"diagnosis: {{failures: {{'{key}': {{contingencies: {{motor slip: '(wipe ?j)'}}}}}}}}"
    agent = shop(tmp_path, GREASY + OPENING + plan)
    agent.achieve("(open jam)")
    assert agent.shows("(opened jam)")
    assert tries(agent) == ["twist", "wipe", "twist"]


def test_the_diagnosis_comes_first_and_then_the_handler_rather_than_a_retry(tmp_path):
    plan = "diagnosis: {failures: {twist: {contingencies: {system failure: '(wipe ?j)'}}}}"
    agent = shop(tmp_path, GREASY + OPENING + plan)
    agent.achieve("(open jam)")
    assert tries(agent) == ["twist", "apologise", "prise"]
    kinds = [type(event) for _, event in agent.events if isinstance(event, StartSkill | Diagnosis)]
    assert kinds[:3] == [StartSkill, Diagnosis, StartSkill]


def test_a_contingency_plan_that_does_not_help_is_not_followed_for_ever(tmp_path):
    agent = shop(
        tmp_path, GREASY + "diagnosis: {failures: {twist: {contingencies: {any: (ring)}}}}"
    )
    agent.achieve("(opened jam)")
    assert agent.shows("(opened jam)")
    assert tries(agent).count("ring") == 2


def test_an_overdue_wait_is_prolonged_a_little_and_then_given_up(tmp_path):
    agent = shop(tmp_path, SERVICE + "diagnosis: {failures: {by-clerk: {within: 1min}}}")
    agent.achieve("(shop)")
    assert agent.shows("(served)")
    assert [d.symptom for d in agent.of_type(Diagnosis)] == [Symptom.OVERDUE] * 3
    assert 180 < agent.now < 185


def test_a_wait_for_an_actor_who_does_not_come_is_put_down_to_them(tmp_path):
    limit = "diagnosis: {failures: {by-clerk: {within: 1min, relies_on: sam}}}"
    agent = shop(tmp_path, SERVICE + limit)
    agent.achieve("(shop)")
    assert agent.of_type(Diagnosis)[0].explanations[0].cause is Cause.NON_COMPLIANCE
    assert agent.shows("(served)")
    assert agent.now < 65


class Misleading(World):
    def handle(self, event, now):
        words = "system failure: sabotaged, not there, timed out"
        return [
            SkillEnded(o.attempt, o.outcome, words) if isinstance(o, SkillEnded) else o
            for o in super().handle(event, now)
        ]


def test_what_a_skill_says_of_its_failure_makes_no_difference(tmp_path):
    agents = [shop(tmp_path, GREASY, world=world) for world in (World, Misleading)]
    for agent in agents:
        agent.achieve("(opened jam)")
    assert len(agents[0].of_type(Diagnosis)) == 3
    assert agents[0].of_type(Diagnosis) == agents[1].of_type(Diagnosis)


def test_a_side_effect_that_the_domain_lacks_is_blamed_on_its_action(tmp_path):
    (tmp_path / "true.pddl").write_text(
        """(define (domain true) (:types jar) (:predicates (opened ?j - jar) (wiped ?j - jar))
             (:action twist :parameters (?j - jar) :effect (and (opened ?j) (not (wiped ?j)))))"""
    )
    rigging = "beliefs: {'(wiped ?j)': {}}\nsimulation: {domain: true.pddl, facts: (wiped jam)}"
    agent = shop(tmp_path, rigging)
    agent.achieve("(and (opened jam) (wiped jam))")
    assert agent.shows("(and (opened jam) (wiped jam))")
    assert agent.of_type(Diagnosis)[0].explanations[0].cause is Cause.FAULTY_CAUSALITY
    assert agent.deliberation.avoidances(agent.now).avoided[0].subject == "(twist jam)"


def test_a_maintained_goal_backs_off_from_somebody_unseen_who_keeps_undoing_it(tmp_path):
    rigging = "simulation: {events: [{when: (served), after: 2s, set: (not (served))}]}"
    agent = shop(tmp_path, rigging)
    goal = agent.submit("(served)", kind=GoalKind.MAINTAIN)
    agent.run_for(3600)
    assert 5 < len(agent.deeds()) < 25
    assert goal not in agent.conclusions


def test_nothing_is_diagnosed_while_nothing_fails():
    agent = blocks("a c", "b", "d")
    assert agent.achieve("(on a b)").outcome is Outcome.ACHIEVED
    assert not agent.of_type(Diagnosis) + agent.notices(Happening.DIAGNOSING)


def test_a_fact_to_avoid_is_not_brought_about_while_it_is_unknown(tmp_path):
    agent = shop(tmp_path, "beliefs: {(served): {kind: open}}")
    agent.submit("(served)", kind=GoalKind.AVOID)
    assert "other goals keep" in agent.achieve("(served)", patience=1).reason
    assert not agent.shows("(served)")


def test_simulate_narrates_and_reports_each_diagnosis(tmp_path, capsys):
    argv = ["simulate", str(write_agent(tmp_path, DOMAIN, JAR + GREASY)), "--goal", "(opened jam)"]
    assert bdi(argv) == 0
    assert "diagnosed    (twist jam): motor slip" in capsys.readouterr().out
    bdi([*argv, "--json"])
    assert json.loads(capsys.readouterr().out)["diagnoses"][0]["step"] == "(twist jam)"


@pytest.mark.parametrize(
    ("failures", "fault"),
    [
        ("{twst: {}}", "3:24: unknown action or method 'twst'; did you mean 'twist'"),
        ("{twist: {likely: motor slop}}", "did you mean 'motor slip'"),
        ("{twist: {contingencies: {any: (wip jam)}}}", "did you mean 'wipe'"),
        ("{twist: {contingencies: {any: []}}}", "no steps"),
        ("{twist: {within: 1s}}", "only a method waits"),
        ("{twist: {relies_on: '?who'}}", "unknown variable"),
    ],
)
def test_refuses_bad_forewarnings_with_their_place(tmp_path, failures, fault):
    with pytest.raises(InputError, match=fault):
        shop(tmp_path, f"diagnosis: {{failures: {failures}}}")


class Unwilling(World):
    """Whoever is asked to twist says no, twice."""

    refusals = 0

    def handle(self, event, now):
        if isinstance(event, StartSkill) and event.call[0] == "twist" and self.refusals < 2:
            self.refusals += 1
            return [SkillEnded(event.attempt, SkillOutcome.REFUSED, "the answer was no")]
        return super().handle(event, now)


def test_the_last_resort_does_not_wait_for_an_action_that_has_become_useless(tmp_path):
    domain = DOMAIN.replace(":precondition (sorry)", ":precondition (and (sorry) (clerk-here))")
    agent = agent_mission(tmp_path, domain, JAR + "facts: (clerk-here)", world=Unwilling)
    goal = agent.submit("(opened jam)")
    agent.run_until_started("(apologise)")
    agent.consult(Tell("(not (clerk-here))"))
    agent.await_conclusion(goal)
    assert agent.deeds() == ["twist jam"]


def test_a_persons_no_is_no_slip_and_the_agent_goes_another_way(tmp_path):
    likely = "diagnosis: {failures: {twist: {likely: motor slip}}}"
    agent = shop(tmp_path, likely, world=Unwilling)
    agent.achieve("(opened jam)")
    assert agent.shows("(opened jam)")
    assert tries(agent) == ["twist", "twist", "apologise", "prise"]
    for diagnosis in agent.of_type(Diagnosis):
        assert [each.cause for each in diagnosis.explanations] == [Cause.NON_COMPLIANCE]
    first, second, *_ = (now for now, event in agent.events if isinstance(event, StartSkill))
    assert second - first >= 2
