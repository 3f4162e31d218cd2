"""Each cause, in a world that is rigged for it: what is found, and what then happens."""

import pickle
import shutil

import pytest

from bdi_agent.events.beliefs import Reload
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import Outcome
from bdi_agent.events.skills import StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.causes import Cause
from benchmarks.rigged_worlds import DOMAINS

from missions import Mission

FACTS = """(free) (open hall) (open lab) (open office) (open store) (open porch) (scales-work)
    (lit hall) (lit lab) (lit office) (lit store) (lit porch)"""
MAIL = "(in mail porch)"


@pytest.fixture
def courier(tmp_path):
    def rigged(rigging, facts=FACTS, more=""):
        folder = shutil.copytree(DOMAINS / "courier", tmp_path / "courier", dirs_exist_ok=True)
        simulation = f"simulation:\n  disturbances: others.pddl\n  facts: {facts}\n  {rigging}\n"
        with (folder / "agent.yaml").open("a") as file:
            file.write(f"{simulation}{more}\n")
        return Mission(load_agent(folder))

    return rigged


def causes(agent):
    return [diagnosis.explanations[0].cause for diagnosis in agent.of_type(Diagnosis)]


def starts(agent, call):
    words = tuple(call.split())
    events = ((now, e) for now, e in agent.events if isinstance(e, StartSkill))
    return [now for now, event in events if event.call[: len(words)] == words]


def avoided(agent):
    return [each.subject for each in agent.deliberation.avoidances(agent.now).avoided]


DOOR = """events:
    - {at: 10s, set: (not (open lab))}
    - {at: 30.5s, set: (not (open lab))}
    - {when: (not (open lab)), after: 5s, times: %d, set: (open lab)}"""


def test_a_door_that_has_opened_by_itself_before_is_waited_for(courier):
    agent = courier(DOOR % 2)
    agent.run_for(30)
    agent.achieve("(at store)")
    assert causes(agent) == [Cause.BAD_TIMING]
    assert agent.deeds() == ["go hall lab", "go lab store"]


def test_the_wait_is_bounded(courier):
    agent = courier(DOOR % 1)
    agent.run_for(30)
    agent.achieve("(at store)")
    assert agent.deeds() == ["go hall office", "go office store"]
    assert 35 < agent.now < 45


def test_a_slip_is_retried_and_teaches_nothing(courier):
    agent = courier("faults: [{action: leave, times: 2}]")
    agent.achieve(MAIL)
    assert agent.shows(MAIL)
    assert causes(agent) == [Cause.MOTOR_SLIP] * 2
    assert not avoided(agent)


def test_a_call_that_keeps_failing_gives_way_to_another_plan_until_distrust_expires(courier):
    agent = courier("faults: [{action: (go hall lab), for: 1min}]")
    agent.achieve("(at lab)")
    assert agent.shows("(at lab)")
    assert len(starts(agent, "go hall lab")) == 3
    assert avoided(agent) == ["(go hall lab)"]
    for pause, tries in ((100, 3), (600, 4)):
        agent.achieve("(at hall)")
        agent.run_for(pause)
        agent.achieve("(at lab)")
        assert len(starts(agent, "go hall lab")) == tries


def test_a_broken_skill_is_rested_until_it_recovers_while_other_work_goes_on(courier):
    agent = courier("faults: [{action: go, how: refuses, for: 200s}]")
    first = agent.submit("(at lab)")
    agent.run_for(40)
    assert avoided(agent) == ["the skill of go"]
    agent.achieve("(scanned mail)")
    assert agent.now == 41
    agent.await_conclusion(first)
    assert agent.shows("(and (at lab) (scanned mail))")
    assert set(causes(agent)) == {Cause.SYSTEM_FAILURE}
    assert sum(time < 200 for time in starts(agent, "go")) == 7
    assert not avoided(agent)


@pytest.mark.parametrize("how", ["fails", "refuses", "hangs"])
def test_one_call_that_stops_working_is_gone_round_with_the_same_skill(courier, how):
    agent = courier(f"faults: [{{action: (go hall lab), at: 10s, how: {how}}}]")
    for goal in ("(at lab)", "(at hall)"):
        agent.achieve(goal)
    agent.run_for(10)
    agent.achieve("(at lab)")
    assert agent.deeds()[2:] == ["go hall office", "go office store", "go store lab"]
    assert len(starts(agent, "go hall lab")) <= 4


def test_without_diagnosis_the_same_outage_ends_the_goal(courier):
    rigging = "faults: [{action: go, how: refuses, for: 100s}]"
    agent = courier(rigging, more="diagnosis: {enabled: false}")
    assert agent.achieve("(at lab)").outcome is Outcome.FAILED
    assert not causes(agent)


def test_a_skill_that_never_recovers_ends_in_a_failure_that_says_so(courier):
    agent = courier("faults: [{action: go, how: hangs}]")
    assert "system failure" in agent.achieve("(at lab)").reason
    assert len(starts(agent, "go")) == agent.spec.model.limits.failures


MISPLACED = f"{FACTS} (not (in mail lab)) (in mail store)"


def test_a_look_tells_a_wrong_belief_from_a_slip(courier):
    for rigging, facts, cause, takes in (
        ("refusals: silent", MISPLACED, Cause.WRONG_BELIEF, 1),
        ("faults: [{action: take, times: 1}]", FACTS, Cause.MOTOR_SLIP, 2),
    ):
        agent = courier(rigging, facts)
        agent.achieve(MAIL)
        assert agent.shows(MAIL)
        (diagnosis,) = agent.of_type(Diagnosis)
        assert (causes(agent), diagnosis.clear) == ([cause], True)
        assert diagnosis.looked == ("(look lab)",)
        assert len(starts(agent, "take mail lab")) == takes


def test_it_says_that_it_cannot_tell_when_the_look_outlasts_its_time_limit(courier):
    rigging = "faults: [{action: take, times: 1}, {action: look, how: hangs}]"
    agent = courier(rigging, more="diagnosis: {time_limit: 10s}")
    agent.achieve(MAIL)
    assert agent.shows(MAIL)
    assert not agent.of_type(Diagnosis)[0].clear
    assert starts(agent, "take") == [1, 12]


def test_a_belief_that_a_refusal_shows_wrong_is_sensed_again(courier):
    agent = courier("", MISPLACED)
    agent.achieve(MAIL)
    assert causes(agent) == [Cause.WRONG_BELIEF]
    assert starts(agent, "look lab") == starts(agent, "take mail lab")


def test_an_action_that_does_not_do_what_its_model_says_is_not_used_again(courier):
    agent = courier("domain: no-scanner.pddl")
    agent.achieve("(scanned mail)")
    assert agent.shows("(scanned mail)")
    assert causes(agent) == [Cause.FAULTY_CAUSALITY]
    assert len(starts(agent, "scan")) == 1


def test_after_a_dead_end_the_method_is_planned_in_full(courier):
    agent = courier("", FACTS.replace("(scales-work)", ""))
    agent.achieve("(pack mail)", patience=0)
    assert not agent.shows("(weighed mail)")
    assert causes(agent) == [Cause.SHALLOW_PLANNING]
    agent.achieve("(pack book)")
    assert agent.shows("(and (weighed book) (sealed book))")


def test_a_neglected_precondition_is_achieved_now_and_for_other_objects(courier):
    dark = FACTS.replace("(lit lab) (lit office)", "")
    agent = courier("domain: needs-light.pddl", dark)
    for goal in ("(in tray porch)", MAIL, "(in book porch)"):
        agent.achieve(goal)
        assert agent.shows(goal)
    assert causes(agent) == [Cause.NEGLECTED_PRECONDITION]
    assert len(starts(agent, "take book")) == 1


def test_a_failed_precondition_is_achieved_again(courier):
    agent = courier(
        """events:
    - {when: (and (carrying mail) (at hall)), after: 0.5s, times: 1,
       set: (not (carrying mail)) (free) (in mail hall)}"""
    )
    agent.achieve(MAIL)
    assert agent.shows(MAIL)
    assert causes(agent) == [Cause.FAILED_PRECONDITION]


def test_it_stops_fighting_an_actor_and_names_them(courier):
    agent = courier("events: [{when: (lit hall), after: 0.5s, by: bob, do: (darken hall)}]")
    agent.run_for(1)
    conclusion = agent.achieve("(and (lit hall) (at porch))")
    assert "bob undid (lit hall)" in conclusion.reason
    assert set(causes(agent)) == {Cause.INTERFERENCE}
    assert agent.deeds().count("switch-on hall") == 3


def test_a_contingency_plan_may_ask_the_actor_who_interferes(courier):
    plan = """diagnosis:
  failures:
    (leave ?p ?r):
      contingencies: {deliberate interference: "(ask-to-sign ?actor ?p)"}"""
    thief = """events:
    - {when: (and (in mail hall) (not (signed mail))), after: 0.5s,
       by: bob, do: (move mail hall office)}"""
    agent = courier(thief, more=plan)
    agent.achieve("(and (in mail hall) (at porch))")
    assert agent.shows("(and (in mail hall) (at porch))")
    assert "ask-to-sign bob mail" in agent.deeds()


def test_an_actor_who_does_not_comply_is_asked_again_and_then_gone_round(courier):
    agent = courier('faults: [{action: "(ask-to-sign ann ?p)", how: pretends}]')
    agent.achieve("(and (signed mail) (signed book))")
    assert agent.shows("(and (signed mail) (signed book))")
    assert causes(agent) == [Cause.NON_COMPLIANCE] * 2
    assert len(starts(agent, "ask-to-sign ann")) == 2


def test_what_the_agent_file_knows_to_be_chancy_is_tried_again(courier):
    hint = "diagnosis: {failures: {scan: {likely: bad luck}}}"
    agent = courier("faults: [{action: scan, times: 2, how: pretends}]", more=hint)
    agent.achieve("(scanned mail)")
    assert causes(agent) == [Cause.BAD_LUCK] * 2
    assert agent.deeds() == ["scan mail"]


def test_deliberation_can_be_pickled_in_the_middle_of_a_diagnosis(courier):
    agent = courier("faults: [{action: take, times: 1}]")
    agent.submit(MAIL)
    agent.run_until_started("(look lab)")
    copy = pickle.loads(pickle.dumps(agent.deliberation))
    assert copy.summaries() == agent.deliberation.summaries()
    assert copy.wake_at == agent.deliberation.wake_at


def test_a_reload_forgets_the_distrust_of_a_changed_action_only(courier):
    agent = courier("domain: no-scanner.pddl\n  faults: [{action: (go hall lab)}]")
    agent.achieve("(scanned mail)")
    assert avoided(agent) == ["(scan mail)", "(go hall lab)"]
    domain = agent.spec.path.with_name("domain.pddl")
    old = ":effect (scanned ?p))\n  (:action type-in"
    domain.write_text(domain.read_text().replace(old, f":precondition (free) {old}"))
    assert agent.consult(Reload(load_agent(agent.spec.path).model, ())).done
    assert avoided(agent) == ["(go hall lab)"]
