"""Nilsson's MAGGIE. The expected numbers are worked out from Duda, Hart and Nilsson's formula."""

import pytest

from bdi_agent.events.beliefs import Likelihood, Percept, Tell

from minds import Mind, fact

NET = """
objects: {shop: sears, thing: pencils books maps parking-lot stationery}
predicates: (sells ?s - shop ?t - thing) (has ?s - shop ?t - thing) (large ?s - shop)
beliefs:
  (sells ?s ?t): {prior: 0.5}
  (sells ?s maps): {prior: 0.2, true_above: 0.6, false_below: 0.05}
  (has ?s ?t): {prior: 0.4}
  (large ?s): {prior: 0.7}
evidence:
  parking: {when: '(has ?s parking-lot)', then: '(large ?s)', sufficiency: 6, necessity: 0.5}
  pencils: {when: '(sells ?s pencils)', then: '(has ?s stationery)', sufficiency: 2, necessity: 0.1}
  books: {when: '(sells ?s books)', then: '(has ?s stationery)', sufficiency: 9}
  maps:
    when: (and (large ?s) (has ?s stationery))
    then: (sells ?s maps)
    sufficiency: 16
    necessity: 0.1
"""
MAPS = "(sells sears maps)"


def test_certain_evidence_multiplies_the_odds_by_sufficiency_or_necessity(tmp_path):
    mind = Mind(tmp_path, NET)
    assert (mind.chance("(large sears)"), mind.chance(MAPS)) == pytest.approx((0.7, 0.2))
    mind.tell("(has sears parking-lot)")
    assert mind.chance("(large sears)") == pytest.approx(14 / 15)  # odds 7/3 * 6
    mind.tell("(not (has sears parking-lot))")
    assert mind.chance("(large sears)") == pytest.approx(7 / 13)  # odds 7/3 * 0.5


def test_uncertain_evidence_is_interpolated_through_the_priors(tmp_path):
    mind = Mind(tmp_path, NET)
    mind.tell("(has sears parking-lot)", probability=0.7)  # half way from 0.4 to 1
    assert mind.chance("(large sears)") == pytest.approx((0.7 + 14 / 15) / 2)
    mind.tell("(not (has sears parking-lot))", probability=0.9)  # a quarter of the way up from 0
    assert mind.chance("(large sears)") == pytest.approx(7 / 13 + (0.7 - 7 / 13) / 4)


def test_rules_multiply_and_a_conjunction_passes_on_its_minimum(tmp_path):
    mind = Mind(tmp_path, NET)
    mind.tell("(sells sears pencils) (sells sears books)")
    assert mind.chance("(has sears stationery)") == pytest.approx(12 / 13)  # odds 2/3 * 2 * 9
    assert mind.chance("(or (large sears) (has sears stationery))") == pytest.approx(12 / 13)
    # The minimum, 0.7, is half way from its prior to 1, where the odds would be 1/4 * 16.
    assert mind.chance(MAPS) == pytest.approx((0.2 + 0.8) / 2)


def test_the_same_evidence_twice_counts_once(tmp_path):
    mind = Mind(tmp_path, NET)
    for _ in range(2):
        mind.tell(MAPS, probability=0.4, witness="clerk")
        mind.tell("(has sears parking-lot)")
        mind.sense(["(has sears parking-lot)"])
        assert (mind.chance(MAPS), mind.chance("(large sears)")) == pytest.approx((0.4, 14 / 15))
    mind.send(Percept((), likelihoods=(Likelihood(fact(MAPS), 0.25),), witness="camera"))
    assert mind.chance(MAPS) == pytest.approx(8 / 17)  # odds 2/3 * 4/3
    assert "clerk put it at 0.4" in mind.why(MAPS)
    mind.retract(MAPS, witness="clerk")
    assert mind.chance(MAPS) == pytest.approx(0.25)


def test_thresholds_turn_a_probability_into_a_belief_and_back(tmp_path):
    mind = Mind(tmp_path, NET)
    mind.tell("(has sears parking-lot) (sells sears pencils) (sells sears books)")
    assert mind.replica.state.get(fact(MAPS)) is True
    assert "(sells sears books) is true: told" in mind.why(MAPS)
    mind.tell("(not (large sears))")
    assert mind.replica.state.get(fact(MAPS)) is False
    mind.retract("(large sears) (sells sears books)")
    assert mind.replica.state.get(fact(MAPS)) is None


def test_replicas_hold_the_probability_of_what_is_still_unknown(tmp_path):
    mind = Mind(tmp_path, NET)
    mind.tell("(has sears parking-lot)")
    assert fact("(large sears)") in mind.changed
    assert mind.replica.likelihoods[fact("(large sears)")] == pytest.approx(14 / 15)
    assert fact("(has sears parking-lot)") not in mind.replica.likelihoods


def test_asks_next_what_would_move_the_main_question_most(tmp_path):
    mind = Mind(tmp_path, NET)
    mind.tell(MAPS, probability=0.4, witness="clerk")
    assert mind.ask(MAPS, advise=True).questions[0].fact == fact("(has sears stationery)")
    mind.tell("(has sears stationery)")
    asked = [question.fact for question in mind.ask(MAPS, advise=True).questions]
    assert asked == [fact("(large sears)"), fact("(has sears parking-lot)")]


def test_each_clue_counts_and_the_likeliest_site_comes_first(tmp_path):
    mind = Mind(
        tmp_path,
        """
        objects: {place: a b c, thing: map rumour}
        predicates: (treasure ?p - place) (points ?clue - thing ?p - place)
        facts: (points map b) (points rumour b) (points rumour c)
        beliefs:
          (treasure ?p): {prior: 0.2, one: '?p'}
        evidence:
          clues: {when: '(points ?clue ?p)', then: '(treasure ?p)', sufficiency: 4}
        """,
    )
    cases = mind.ask("(treasure ?p)").cases
    assert [case.objects for case in cases] == [("b",), ("c",), ("a",)]
    assert [case.probability for case in cases] == pytest.approx([0.8, 0.5, 0.2])
    mind.sense(["(treasure c)"])
    assert mind.value("(treasure b)") is False
    assert mind.replica.likelihoods == {}


def test_evidence_never_makes_a_fact_certain(tmp_path):
    mind = Mind(tmp_path, NET)
    for witness in "abc":
        mind.tell("(large sears)", probability=5e-324, witness=witness)
    assert 0 < mind.chance("(large sears)") < 1e-9


def test_refuses_doubt_that_it_cannot_weigh(tmp_path):
    mind = Mind(tmp_path, NET.replace("  (large ?s): {prior: 0.7}\n", "").replace("parking:", "#"))
    assert "give it a `prior`" in mind.consult(Tell("(large sears)", probability=0.5)).reason
    for probability in (0.0, 1.5, float("nan")):
        assert not mind.consult(Tell(MAPS, probability=probability)).done
