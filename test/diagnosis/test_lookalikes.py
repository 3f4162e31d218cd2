"""Causes that look alike at a first failure are all named, and later evidence separates them."""

import pytest

from bdi_agent.events.actors import Appraisal, Stance
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import GoalState, Happening, Notice, Submit
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.declared.wishes import Wish

from missions import agent_mission, blocks

DOMAIN = """(define (domain press) (:types sheet person)
  (:predicates (power) (inked ?s - sheet) (printed ?s - sheet) (creased ?s - sheet)
               (cut ?s - sheet) (passed ?s - sheet) (sent ?s - sheet))
  (:action ink :parameters (?s - sheet) :effect (inked ?s))
  (:action print :parameters (?s - sheet) :precondition (inked ?s) :effect (printed ?s))
  (:action smooth :parameters (?s - sheet) :precondition (creased ?s) :effect (not (creased ?s)))
  (:action trim :parameters (?s - sheet) :precondition (and (printed ?s) (power)) :effect (cut ?s))
  (:action ask :parameters (?p - person ?s - sheet) :precondition (cut ?s) :effect (passed ?s))
  (:action send :parameters (?s - sheet) :precondition (passed ?s) :effect (sent ?s)))"""
AGENT = "objects: {sheet: [a, b], person: [ann, bob]}\nactors: {ann: {}, bob: {}}\n"


def press(folder, rigging, more="", facts=""):
    text = f"{AGENT}facts: (power) {facts}\n{more}\nsimulation: {{{rigging}}}\n"
    return agent_mission(folder, DOMAIN, text)


def named(agent):
    """The causes in the words of each diagnosis."""
    notices = (n for n in agent.of_type(Notice) if n.happening is Happening.DIAGNOSED)
    return [{cause for cause in Cause if f"{cause} (" in notice.text} for notice in notices]


@pytest.mark.parametrize(("at", "also"), [(0.5, set()), (1, {Cause.FAULTY_CAUSALITY})])
def test_a_first_outage_may_be_bad_timing_and_the_second_is(tmp_path, at, also):
    outages = (
        f"{{at: {at}, set: (not (power))}}, {{when: (inked b), after: 0.5, set: (not (power))}}"
    )
    rigging = f"events: [{outages}, {{when: (not (power)), after: 10s, set: (power)}}]"
    agent = press(tmp_path, rigging, "beliefs: {(power): {}}")
    for goal in ("(cut a)", "(cut b)"):
        agent.achieve(goal)
        assert agent.shows(goal)
    first = {Cause.BAD_TIMING, Cause.FAILED_PRECONDITION, *also}
    assert named(agent) == [first, {Cause.BAD_TIMING}]


def test_an_action_is_blamed_for_a_side_effect_when_it_recurs(tmp_path):
    (tmp_path / "true.pddl").write_text(
        DOMAIN.replace(":effect (inked ?s)", ":effect (and (inked ?s) (not (power)))")
    )
    rigging = "domain: true.pddl, events: [{when: (not (power)), after: 10s, set: (power)}]"
    agent = press(tmp_path, rigging, "beliefs: {(power): {}}")
    agent.achieve("(cut a)")
    assert not agent.deliberation.avoidances(agent.now).avoided
    agent.achieve("(cut b)")
    assert agent.of_type(Diagnosis)[1].explanations[0].cause is Cause.FAULTY_CAUSALITY


def test_an_unchecked_effect_is_in_doubt_at_first_and_its_action_is_blamed_next(tmp_path):
    agent = press(tmp_path, "faults: [{action: ink, how: pretends}]")
    agent.achieve("(printed a)")
    first, *later = named(agent)
    assert first == {Cause.FAILED_PRECONDITION, Cause.FAULTY_CAUSALITY}
    assert later
    assert all(causes == {Cause.FAULTY_CAUSALITY} for causes in later)


def test_an_unchecked_effect_with_a_prior_is_bad_luck_until_the_run_is_too_long(tmp_path):
    prior = "beliefs: {(inked ?s): {prior: 0.7}}"
    agent = press(tmp_path, "faults: [{action: ink, how: pretends}]", prior, "(not (inked a))")
    agent.achieve("(printed a)")
    assert named(agent)[:3] == [{Cause.BAD_LUCK}, {Cause.BAD_LUCK}, {Cause.FAULTY_CAUSALITY}]


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_an_actor_whose_unchecked_part_is_missing_is_gone_round(tmp_path, who):
    method = f"""tasks: (post ?s - sheet)
methods:
  usual: {{task: (post ?s), utility: 2, body: (ask {who} ?s) (send ?s)}}
  other: {{task: (post ?s), body: (achieve (sent ?s))}}"""
    agent = press(tmp_path, f'faults: [{{action: "(ask {who} ?s)", how: pretends}}]', method)
    agent.achieve("(post a)")
    assert agent.shows("(sent a)")
    first = agent.of_type(Diagnosis)[0].explanations[0]
    assert first.cause is Cause.NON_COMPLIANCE
    assert who in first.evidence


def test_a_first_refusal_names_a_fact_that_has_a_remedy(tmp_path):
    agent = press(
        tmp_path,
        'faults: [{action: "(print ?s)", how: refuses, when: "(creased ?s)"}]',
        facts="(creased a)",
    )
    agent.achieve("(printed a)")
    assert agent.shows("(printed a)")
    assert named(agent)[0] == {Cause.SYSTEM_FAILURE, Cause.NEGLECTED_PRECONDITION}


@pytest.mark.parametrize("hint", ["", "neglected precondition"])
def test_a_step_that_was_left_out_is_named_and_taken_only_if_that_is_likely(tmp_path, hint):
    domain = DOMAIN.replace("(power) (inked", "(power) (damp ?s - sheet) (inked").replace(
        "(:action ink", "(:action wet :parameters (?s - sheet) :effect (damp ?s)) (:action ink"
    )
    more = f"diagnosis: {{failures: {{print: {{likely: {hint}}}}}}}\n" if hint else ""
    fault = '{action: "(print ?s)", how: refuses, when: "(not (damp ?s))"}'
    agent = agent_mission(tmp_path, domain, f"{AGENT}{more}simulation: {{faults: [{fault}]}}")
    agent.achieve("(printed a)")
    assert Cause.NEGLECTED_PRECONDITION in named(agent)[0]
    assert agent.shows("(damp a)") == agent.shows("(printed a)") == bool(hint)


def test_a_contingency_plan_is_told_in_plain_words(tmp_path):
    plan = 'diagnosis: {failures: {"(print ?s)": {contingencies: {any: "(ink ?s)"}}}}'
    agent = press(tmp_path, "faults: [{action: print, times: 1}]", plan)
    agent.achieve("(printed a)")
    told = {(notice.happening, notice.text) for notice in agent.of_type(Notice)}
    assert (Happening.CLEANING_UP, "by the contingency plan of print") in told
    assert not any(".contingency" in text for _, text in told)


@pytest.mark.parametrize("goal", ["(cut a)", "(make a)"])
def test_an_actor_who_does_a_later_step_of_our_goal_is_a_helper(tmp_path, goal):
    (tmp_path / "others.pddl").write_text(DOMAIN)
    method = """tasks: (make ?s - sheet)
methods: {usual: {task: (make ?s), body: (ink b) (print b) (achieve (cut ?s))}}"""
    rigging = "disturbances: others.pddl, events: [{at: 0.5, by: ann, do: (ink a) (print a)}]"
    agent = press(tmp_path, rigging, method)
    agent.achieve(goal)
    assert agent.shows("(cut a)")
    assert agent.of_type(Appraisal)[-1].stance is Stance.HELPER


def test_a_client_that_attaches_again_is_told_what_its_goal_waits_for(tmp_path):
    agent = press(tmp_path, "")
    agent.submit("(cut a)")
    agent.run_until_started("(ink a)")
    (goal,) = agent.deliberation._roll.goals.values()
    goal.herald.enter(GoalState.WAITING)
    agent.send(Submit(goal.id, Wish("(cut a)")))
    agent.run_for(0.1)
    waits = [n.text for n in agent.of_type(Notice) if n.happening is Happening.WAITING]
    assert waits == ["for its turn"]


def test_tidying_up_after_finished_goals_does_not_make_one_mishap_a_fight():
    agent = blocks("a", "b", "c", "d")
    for _ in range(6):
        agent.achieve("(on a b)")
        agent.disturb("(put-aside a)")
    goal = agent.submit("(and (on a b) (on c a))")
    agent.run_until_started("(pick-up c)")
    agent.disturb("(put-aside a)")
    agent.await_conclusion(goal)
    assert agent.shows("(and (on a b) (on c a))")
    (diagnosis,) = agent.of_type(Diagnosis)
    assert diagnosis.explanations[0].cause is Cause.FAILED_PRECONDITION
