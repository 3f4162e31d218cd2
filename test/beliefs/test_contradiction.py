"""Constraints, staleness and assumptions, with Kumar's "Is A on C?"."""

from bdi_agent.events.beliefs import BeliefChanges, Effects
from bdi_agent.model.facts import Update

from minds import LAB, Mind

BLOCKS = """
objects: {thing: a b c}
predicates: (on ?x ?y - thing) (held ?x - thing) (fragile ?x - thing)
facts: (on a b)
beliefs:
  (on ?x ?y): {kind: open}
  (held ?x): {kind: open}
"""
ONE_SUPPORT = """
constraints:
  one-support: {when: '(on ?x ?y)', then: '(not (on ?x ?z))'}
"""
ROOMS = "objects: {place: bench shelf sink, flask: f1}\n"
ONE_PLACE = ROOMS + "beliefs:\n  (at ?f ?p): {sensed_by: '(look ?p)', one: '?p', stale: 10s}\n"


def test_is_a_on_c_is_unknown_until_the_one_support_rule_is_added(tmp_path):
    mind = Mind(tmp_path, BLOCKS)
    assert (mind.value("(on a b)"), mind.value("(on a c)")) == (True, None)
    mind = Mind(tmp_path, BLOCKS + ONE_SUPPORT)
    assert (mind.value("(on a b)"), mind.value("(on a c)")) == (True, False)
    assert "by the constraint 'one-support'\n  (on a b) is true: given" in mind.why("(on a c)")
    mind.retract("(on a b)")
    assert mind.value("(on a c)") is None


def test_a_constraint_works_in_both_directions(tmp_path):
    held = "constraints: {held: {when: '(held ?x)', then: '(not (on ?x ?y))'}}"
    assert Mind(tmp_path, BLOCKS + held).value("(held a)") is False


def test_a_fixed_fact_only_says_where_a_constraint_applies(tmp_path):
    care = "constraints: {care: {when: '(and (fragile ?y) (on ?x ?y))', then: '(not (held ?y))'}}"
    mind = Mind(tmp_path, BLOCKS + care)
    mind.tell("(held b)")
    assert mind.given_up == []
    mind.tell("(fragile b)")
    assert mind.given_up == [("on", "a", "b")]


def test_of_equal_sources_the_newer_wins_and_the_loser_stays_lost(tmp_path):
    mind = Mind(tmp_path, ONE_PLACE, LAB)
    mind.tell("(at f1 bench)")
    assert "gave up (at f1 bench)" in mind.tell("(at f1 shelf)")
    assert "it broke the constraint 'one ?p in (at ?f ?p)'" in mind.why("(at f1 bench)")
    mind.retract("(at f1 shelf)")
    assert mind.value("(at f1 bench)") is None


def test_what_is_sensed_outranks_what_is_told_later(tmp_path):
    mind = Mind(tmp_path, ONE_PLACE, LAB)
    mind.sense(["(at f1 bench)"])
    mind.tell("(at f1 shelf)")
    assert mind.given_up == [("at", "f1", "shelf")]
    assert mind.value("(and (at f1 bench) (not (at f1 shelf)))") is True


def test_a_sensors_picture_and_an_actions_effects_are_taken_whole(tmp_path):
    mind = Mind(tmp_path, ONE_PLACE + "  (robot-at ?p): {kind: closed, one: '?p'}", LAB)
    mind.sense(["(at f1 bench)"])
    mind.sense(["(at f1 shelf)"], false=["(at f1 bench)"])
    mind.sense(["(at f1 shelf)", "(at f1 sink)"])
    both = (Update(("robot-at", "bench"), True), Update(("robot-at", "sink"), True))
    mind.send(Effects("straddle", both))
    assert mind.given_up == []
    assert len(mind.ask("(and (at f1 ?p) (robot-at ?q))").cases) == 4


def test_a_conclusion_yields_to_a_report_and_returns_after_it(tmp_path):
    guess = "demons: {tidy: {when: '(clean ?f)', believe: '(at ?f shelf)'}}"
    mind = Mind(tmp_path, ONE_PLACE + guess, LAB)
    mind.tell("(clean f1)")
    mind.sense(["(at f1 sink)"])
    assert mind.given_up == [("at", "f1", "shelf")]
    mind.wait(11)
    assert mind.value("(and (at f1 shelf) (not (at f1 sink)))") is True


def test_a_conclusion_that_undermines_itself_comes_to_rest(tmp_path):
    loop = "  (at ?f bench): {assume: true}\n"
    loop += "demons: {odd: {when: '(at ?f bench)', believe: '(at ?f sink)'}}"
    mind = Mind(tmp_path, ONE_PLACE + loop, LAB)
    assert not mind.value("(and (at f1 bench) (at f1 sink))")


def test_a_sensed_belief_goes_stale_unless_it_is_sensed_again(tmp_path):
    mind = Mind(tmp_path, ONE_PLACE, LAB)
    mind.sense(["(at f1 bench)"])
    mind.wait(8)
    revisions = len(mind.sent(BeliefChanges))
    mind.sense(["(at f1 bench)"])
    mind.wait(8)
    assert len(mind.sent(BeliefChanges)) == revisions
    mind.wait(3)
    assert mind.replica.state.get(("at", "f1", "bench")) is None
    assert mind.replica.state.get(("at", "f1", "sink")) is None
    assert "went stale after 10 s" in mind.why("(at f1 bench)")


def test_what_the_built_in_world_keeps_in_view_never_goes_stale(tmp_path):
    mind = Mind(tmp_path, ROOMS + "beliefs: {'(open ?p)': {stale: 1s}}", LAB)
    mind.wait(60)
    assert mind.value("(open sink)") is False


def test_an_assumption_stands_in_while_nothing_better_is_known(tmp_path):
    beliefs = """
beliefs:
  (open ?p): {sensed_by: '(look ?p)', stale: 10s, assume: true}
  (open sink): {assume: no}
  (battery): {kind: open, assume: 50}
"""
    mind = Mind(tmp_path, ROOMS + beliefs, LAB)
    assert mind.why("(open bench)").startswith("(open bench) is true: assumed")
    assert (mind.value("(open sink)"), mind.value("(battery)")) == (False, 50)
    mind.sense(false=["(open bench)"])
    mind.tell("(= (battery) 20)")
    assert (mind.value("(open bench)"), mind.value("(battery)")) == (False, 20)
    mind.wait(11)
    mind.retract("(battery)")
    assert (mind.value("(open bench)"), mind.value("(battery)")) == (True, 50)
