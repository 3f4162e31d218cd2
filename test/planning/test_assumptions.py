"""The agent acts on the likeliest assumption, and plans again when it is refuted."""

from dataclasses import replace
from itertools import pairwise

import pytest
from planning_kit import after, planned, request_for, roads, state_of, steps

from bdi_agent.events.beliefs import Likelihood, Tell
from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.declared.knowledge import Sensed
from bdi_agent.model.formulas import Atom
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.plans import end_of
from bdi_agent.model.plans.causality import link
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.planner import solve
from bdi_agent.planning.steps import Step

from missions import agent_mission

VILLAGE = """(define (domain village)
  (:types shop site - place)
  (:predicates (at ?p - place) (stocked ?s - shop) (equipped) (buried ?s - site)
               (dug ?s - site) (rich) (rumour ?s - site))
  (:action go :parameters (?p ?q - place) :precondition (at ?p) :effect (and (at ?q) (not (at ?p))))
  (:action browse :parameters (?s - shop) :precondition (at ?s))
  (:action buy :parameters (?s - shop) :precondition (and (at ?s) (stocked ?s)) :effect (equipped))
  (:action dig :parameters (?s - site) :precondition (and (at ?s) (equipped)) :effect (dug ?s))
  (:action lift :parameters (?s - site) :precondition (and (at ?s) (dug ?s) (buried ?s))
    :effect (and (rich) (not (buried ?s)))))"""

AGENT = """
    objects: {{place: [home], shop: [east, west], site: [a, b, c, d, e]}}
    facts: (at home)
    beliefs:
      (stocked ?s): {{sensed_by: "(browse ?s)"{shops}}}
      (buried ?s): {{sensed_by: "(dig ?s)", prior: 0.05}}
      (buried b): {{prior: 0.1}}
      (buried c): {{prior: 0.4}}
      (buried d): {{prior: 0.2}}
      (buried e): {{prior: 0.3}}
    evidence:
      talk: {{when: "(rumour ?s)", then: "(buried ?s)", sufficiency: 50}}
    limits: {{failures: 1}}
    simulation:
      facts: (at home) {world}
"""


def village(folder, world, shops=", prior: 0.5", **options):
    return agent_mission(folder, VILLAGE, AGENT.format(world=world, shops=shops), **options)


def dug(mission):
    return "".join(deed[-1] for deed in mission.deeds() if deed.startswith("dig"))


@pytest.mark.parametrize("improving", [0.0, 0.1])
@pytest.mark.parametrize("site", "cda")
def test_digs_in_order_of_likelihood_and_counts_no_empty_site_as_a_failure(
    tmp_path, site, improving
):
    mission = village(tmp_path, f"(stocked west) (buried {site})", improving=improving)
    mission.achieve("(rich)")
    assert mission.shows("(rich)")
    assert dug(mission) == "cedba"[: "cedba".index(site) + 1]
    assert not mission.notices(Happening.FAILED)


def test_assumes_what_it_needs_for_digging_though_nothing_says_how_likely_that_is(tmp_path):
    mission = village(tmp_path, "(stocked east) (stocked west) (buried c)", shops="")
    mission.achieve("(rich)")
    assert mission.shows("(rich)")
    assert len(mission.notices(Happening.PLANNED)) == 1


def test_ends_with_a_reason_when_every_site_is_empty(tmp_path):
    mission = village(tmp_path, "(stocked east) (stocked west)")
    ended = mission.achieve("(rich)")
    assert ended.outcome in (Outcome.FAILED, Outcome.UNSOLVABLE)
    assert "(rich) cannot be reached" in ended.reason
    assert dug(mission) == "cedba"
    assert mission.deeds()[-1] == "dig a"


@pytest.mark.parametrize(
    ("news", "first"), [("(rumour a)", "a"), ("(buried a)", "a"), ("(not (buried c))", "e")]
)
def test_changes_its_guess_on_news_that_comes_before_it_has_looked(tmp_path, news, first):
    mission = village(tmp_path, f"(stocked east) (stocked west) (buried {first})")
    goal = mission.submit("(rich)")
    assert mission.run(until=lambda: any("buy" in s for s in mission.notices(Happening.STARTED)))
    mission.consult(Tell(news))
    mission.await_conclusion(goal)
    assert mission.shows("(rich)")
    assert dug(mission) == first


FIELD = """(:predicates (at ?p) (road ?p ?q) (buried ?p) (locked ?p) (rich))
  (:action go :parameters (?p ?q) :precondition (and (at ?p) (road ?p ?q) (not (locked ?q)))
    :effect (and (at ?q) (not (at ?p))))
  (:action try :parameters (?p ?q) :precondition (and (at ?p) (road ?p ?q)))
  (:action probe :parameters (?p) :precondition (at ?p))
  (:action lift :parameters (?p) :precondition (and (at ?p) (buried ?p)) :effect (rich))"""
PROBING = Sensed(("buried", "?p"), ("probe", "?p"))
TRYING = Sensed(("locked", "?q"), ("try", "?p", "?q"))


def field(domain=FIELD, facts="", sensed=(PROBING,), **odds):
    """The robot stands at c, on the road from a to e. `odds` are such as `buried_a=0.3`."""
    barren = " ".join(f"(not (buried {p}))" for p in "abcde" if f"buried_{p}" not in odds)
    facts = f"(at c) {roads(*'abcde')} {barren} {facts}"
    request = request_for(domain, "a b c d e", facts, "(rich)", sensed=sensed)
    likelihoods = (Likelihood(tuple(name.split("_")), p) for name, p in odds.items())
    return replace(request, likelihoods=tuple(likelihoods))


def test_an_assumption_is_a_causal_link_from_the_step_that_senses_it():
    request = field(buried_a=0.6, buried_d=0.3)
    plan = link(planned(request), state_of(request))
    assert steps(plan) == ["(go c b)", "(go b a)", "(probe a)", "(lift a)"]
    probe = plan.actions[2]
    assert (probe.senses, probe.formula) == ((("buried", "a"),), Atom(("buried", "a")))
    assert (end_of(probe.id), ("buried", "a")) in [(k.producer, k.fact) for k in plan.links]


@pytest.mark.parametrize(("far", "near"), ["ad", "eb"])
def test_cost_decides_between_guesses_that_are_about_equally_likely(far, near):
    request = field(**{f"buried_{far}": 0.31, f"buried_{near}": 0.3})
    assert steps(planned(request))[-1] == f"(lift {near})"


def test_weighs_all_that_a_plan_assumes_and_not_only_its_weakest_assumption():
    sure = "(not (locked c)) (not (locked d)) (not (locked e))"
    odds = {"buried_a": 0.6, "locked_a": 0.4, "locked_b": 0.4, "buried_e": 0.3}
    assert steps(planned(field(facts=sure, sensed=(PROBING, TRYING), **odds)))[-1] == "(lift e)"
    plan = planned(field(facts=sure, sensed=(PROBING, TRYING), **odds | {"buried_e": 0.1}))
    assert [str(node.formula) for node in plan.actions if node.senses] == [
        "(not (locked b))",
        "(not (locked a))",
        "(buried a)",
    ]


def test_never_assumes_what_no_action_senses():
    answer = solve(field(sensed=[Sensed(("buried", "?p"))], buried_a=0.99))
    assert answer.verdict is Verdict.NOT_FOUND
    assert "(buried a)" in answer.reason


def test_repair_moves_on_to_the_next_guess_and_keeps_a_running_step_that_serves_it():
    request = field(buried_a=0.3, buried_b=0.6, buried_d=0.1)
    plan = planned(request)
    under_way = plan.actions[0]
    repaired = planned(
        replace(after(request, plan, told="(not (buried b))"), running=(under_way.id,))
    )
    assert repaired.actions[0] == under_way
    assert steps(repaired)[-2:] == ["(probe a)", "(lift a)"]


def test_improvement_keeps_the_guess_and_the_step_that_tests_it():
    request = field(buried_a=0.6, buried_c=0.1)
    detour = [Step(("go", p, q)) for p, q in pairwise("cdcba")]
    detour += Step(("probe", "a"), expected=((("buried", "a"), True),)), Step(("lift", "a"))
    old = assemble(detour, request.goal, state_of(request))
    better = planned(after(request, old, purpose=Purpose.IMPROVE))
    assert steps(better) == ["(go c b)", "(go b a)", "(probe a)", "(lift a)"]


def test_waits_for_the_end_of_a_durative_sensing_action():
    domain = """(:predicates (at ?p) (road ?p ?q) (buried ?p) (rich))
      (:durative-action go :parameters (?p ?q) :duration (= ?duration 5)
        :condition (and (at start (at ?p)) (at start (road ?p ?q)))
        :effect (and (at start (not (at ?p))) (at end (at ?q))))
      (:durative-action probe :parameters (?p) :duration (= ?duration 3)
        :condition (over all (at ?p)))
      (:durative-action lift :parameters (?p) :duration (= ?duration 1)
        :condition (and (over all (at ?p)) (at start (buried ?p))) :effect (at end (rich)))"""
    request = field(domain, buried_a=0.6, buried_d=0.3)
    plan = planned(request)
    *_, probe, lift = plan.actions
    assert (probe.call, lift.call) == (("probe", "a"), ("lift", "a"))
    assert lift.start > probe.start + probe.duration
    answer = solve(after(request, plan, purpose=Purpose.IMPROVE))
    assert answer.reason == "no cheaper plan was found"


def hunting(**options):
    domain = f"""{FIELD} (:task hunt)
      (:method there :parameters (?p) :task (hunt) :precondition (buried ?p)
        :ordered-subtasks (lift ?p))"""
    return replace(field(domain, **options), tasks=sequence(Subtask(Atom(("hunt",)))))


def test_a_task_assumes_nothing_but_senses_the_likeliest_fact_first():
    plan = planned(hunting(buried_a=0.1, buried_b=0.2, buried_e=0.6))
    assert steps(plan)[-2:] == ["(probe e)", "plan for (hunt)"]


def test_a_task_first_finds_out_what_bars_the_way_to_the_likeliest_fact():
    facts = " ".join(f"(not (locked {p}))" for p in "abcd")
    odds = {"buried_b": 0.3, "buried_e": 0.6, "locked_e": 0.9}
    plan = planned(hunting(facts=facts, sensed=(PROBING, TRYING), **odds))
    assert steps(plan)[-2:] == ["(try d e)", "plan for (hunt)"]


def test_reads_a_map_before_it_sets_out_and_starts_nothing_that_the_map_argues_against(tmp_path):
    domain = VILLAGE.replace("(rich) (rumour", "(rich) (charted ?s - site) (rumour").replace(
        "(:action dig :parameters (?s - site) :precondition (and",
        "(:action read) (:action dig :parameters (?s - site) :precondition (and (charted ?s)",
    )
    charts = " ".join(f"(charted {site})" for site in "abcde")
    agent = AGENT.format(world=f"(stocked east) {charts} (rumour a) (buried a)", shops="").replace(
        "beliefs:",
        "beliefs:\n      (charted ?s): {sensed_by: (read)}\n      (rumour ?s): {sensed_by: (read)}",
    )
    mission = agent_mission(tmp_path, domain, agent)
    mission.achieve("(rich)")
    started = mission.notices(Happening.STARTED)
    assert mission.shows("(rich)")
    assert started[0] == "(read)"
    assert not any(step.endswith(" c)") for step in started)
