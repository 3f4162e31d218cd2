"""Backward rules and demons, with Nilsson's MAX and MAY."""

import pytest

from bdi_agent.events.goals import Outcome, Submit

from minds import LAB, Mind

SEARS = """
objects: {shop: sears, thing: pencils books nails maps shovels parking-lot stationery hardware}
predicates: |
  (sells ?s - shop ?t - thing) (has ?s - shop ?t - thing) (large ?s - shop)
"""
SHOP_LORE = [
    ("(and (large ?x) (has ?x stationery))", "(sells ?x maps)"),
    ("(and (large ?x) (has ?x hardware))", "(sells ?x shovels)"),
    ("(sells ?x pencils)", "(has ?x stationery)"),
    ("(sells ?x books)", "(has ?x stationery)"),
    ("(has ?x parking-lot)", "(large ?x)"),
    ("(sells ?x nails)", "(has ?x hardware)"),
]
BACKWARD = (
    SEARS
    + "facts: (sells sears pencils) (has sears parking-lot)\nrules:\n"
    + "".join(f"- {{when: '{when}', then: '{then}'}}\n" for when, then in SHOP_LORE)
)
FORWARD = (
    SEARS
    + "facts: (sells sears pencils) (has sears parking-lot)\ndemons:\n"
    + "".join(f"  r{n}: {{when: '{w}', believe: '{t}'}}\n" for n, (w, t) in enumerate(SHOP_LORE))
)
SITES = """
objects: {place: a b c}
predicates: |
  (visited-by-drake ?p - place) (on-map ?p - place) (site ?p - place) (dug ?p - place)
  (worth ?p - place) (twin ?p ?q - place)
demons:
  drake: {when: '(visited-by-drake ?p)', believe: '(site ?p)'}
  map: {when: '(on-map ?p)', believe: '(site ?p)'}
  twins: {when: '(and (site ?p) (twin ?p ?q))', believe: '(site ?q)'}
  fresh: {when: '(and (site ?p) (not (dug ?p)))', believe: '(worth ?p)'}
"""
ROOMS = "objects: {place: bench shelf, flask: f1 f2}\n"


@pytest.mark.parametrize("agent", [BACKWARD, FORWARD], ids=["backward", "forward"])
def test_proves_that_sears_sells_maps_but_not_shovels(tmp_path, agent):
    mind = Mind(tmp_path, agent)
    assert mind.value("(sells sears maps)") is True
    assert mind.value("(sells sears shovels)") is False
    proof = mind.why("(sells sears maps)")
    assert "sears pencils) is true: given" in proof
    assert "sears parking-lot) is true: given" in proof
    assert "(sells sears nails) is false" in mind.why("(sells sears shovels)")
    assert [case.objects for case in mind.ask("(sells sears ?what)").cases] == [
        ("maps",),
        ("pencils",),
    ]


@pytest.mark.parametrize("agent", [BACKWARD, FORWARD], ids=["backward", "forward"])
def test_a_fact_that_is_both_told_and_concluded_outlasts_either_support(tmp_path, agent):
    mind = Mind(tmp_path, agent)
    mind.tell("(large sears)")
    mind.tell("(not (has sears parking-lot))")
    assert mind.value("(sells sears maps)") is True
    mind.retract("(large sears)")
    assert mind.value("(sells sears maps)") is False


def test_hearing_of_drakes_visit_makes_c_a_site(tmp_path):
    mind = Mind(tmp_path, SITES)
    assert mind.value("(site c)") is False
    mind.tell("(visited-by-drake c)")
    mind.wait(3)
    assert mind.replica.state.get(("site", "c")) is True
    assert mind.why("(site c)").splitlines() == [
        "(site c) is true: inferred 3.0 s ago by the demon 'drake'",
        "  (visited-by-drake c) is true: told 3.0 s ago",
    ]


def test_a_conclusion_with_another_support_stays(tmp_path):
    mind = Mind(tmp_path, SITES)
    mind.tell("(visited-by-drake c) (on-map c)")
    mind.retract("(visited-by-drake c)")
    assert mind.changed == [("visited-by-drake", "c")]
    assert "(on-map c) is true: told" in mind.why("(site c)")


def test_conclusions_cannot_hold_each_other_up_in_a_cycle(tmp_path):
    mind = Mind(tmp_path, SITES)
    mind.tell("(twin a b) (twin b a) (site a)")
    assert mind.value("(worth b)") is True
    mind.retract("(site a)")
    assert mind.value("(or (site ?p) (worth ?p))") is False
    assert "when it lost its support" in mind.why("(site b)")
    assert "when it was retracted" in mind.why("(site b)")


def test_a_new_fact_withdraws_what_rested_on_its_absence(tmp_path):
    mind = Mind(tmp_path, SITES)
    mind.tell("(on-map a)")
    mind.tell("(dug a)")
    assert mind.value("(worth a)") is False


def test_a_report_overrides_a_demon_until_it_is_retracted(tmp_path):
    mind = Mind(tmp_path, SITES)
    mind.tell("(on-map a)")
    assert "gave up (site a)" in mind.tell("(not (site a))")
    assert mind.value("(worth a)") is False
    mind.retract("(site a)")
    assert mind.value("(worth a)") is True
    assert "it is inferred" in mind.retract("(site a)")


def test_the_proof_of_a_recursive_rule_reaches_the_ground(tmp_path):
    mind = Mind(
        tmp_path,
        """
        objects: {place: a b c}
        predicates: (road ?p ?q - place) (home ?p - place) (near ?p - place)
        facts: (road b c) (road c b) (road a c) (home a)
        rules:
          - {when: '(or (and (near ?p) (road ?p ?q)) (home ?q))', then: '(near ?q)'}
        """,
    )
    assert "(home a) is true: given" in mind.why("(near b)")
    assert "see above" not in mind.why("(near b)")


def test_plans_for_a_goal_that_a_rule_derives(tmp_path):
    rule = "rules: [{when: '(and (holding ?f) (clean ?f))', then: (ready)}]\npredicates: (ready)\n"
    facts = "facts: (robot-at bench) (at f1 bench) (at f2 shelf) (clean f2)"
    mind = Mind(tmp_path, ROOMS + rule + facts, LAB)
    mind.achieve("(ready)")
    assert mind.world.state.get(("holding", "f2"))


def test_a_demon_raises_its_goal_each_time_that_its_condition_comes_true(tmp_path):
    demon = """
facts: (robot-at bench) (at f1 shelf)
demons:
  fetch: {when: '(clean ?f)', achieve: '(holding ?f)', priority: 3}
"""
    mind = Mind(tmp_path, ROOMS + demon, LAB)
    mind.tell("(clean f1)")
    mind.tell("(clean f1)")
    (raised,) = mind.sent(Submit)
    assert (raised.id, raised.origin, raised.wish.priority) == ("fetch/f1", "demon fetch", 3)
    assert mind.await_conclusion("fetch/f1").outcome is Outcome.ACHIEVED
    assert mind.world.state.get(("holding", "f1"))
    mind.retract("(clean f1)")
    mind.tell("(clean f1)")
    assert len(mind.sent(Submit)) == 2


def test_a_demon_may_retract_its_own_trigger(tmp_path):
    demon = """
facts: (robot-at bench)
predicates: (bell ?p - place)
demons:
  answer: {when: '(bell ?p)', retract: '(bell ?p)', achieve: '(robot-at ?p)'}
"""
    mind = Mind(tmp_path, ROOMS + demon, LAB)
    for _ in range(2):
        mind.tell("(bell shelf)")
    assert [goal.wish.goal for goal in mind.sent(Submit)] == ["(robot-at shelf)"] * 2
    assert "the demon 'answer' retracted it" in mind.why("(bell shelf)")
