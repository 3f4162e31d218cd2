"""Whatever the reader accepts can be planned."""

from dataclasses import replace

import pytest
from planning_kit import carried_out, planned, request_for, state_of, steps

from bdi_agent.events.planning import Verdict
from bdi_agent.model.plans import Kind, end_of, start_of
from bdi_agent.model.plans.cost import plan_cost
from bdi_agent.planning.planner import solve

MARK = """(:predicates (marked ?x))
  (:action mark :parameters (?x - %s) :effect (marked ?x))"""

SEQUENTIAL = {
    "either types": (
        "(:types cat dog fish)" + MARK % "(either cat dog)",
        "tom - cat rex - dog nemo - fish", "", "(and (marked tom) (marked rex))", 2,
    ),
    "an object of two types": (
        "(:types cat pet)" + MARK % "pet", "tom - cat tom - pet", "", "(marked tom)", 1,
    ),
    "a type with two parents": (
        "(:types cat - pet cat - hunter)" + MARK % "hunter", "tom - cat", "", "(marked tom)", 1,
    ),
    "a type without objects": (
        """(:types ghost) (:predicates (seen ?x) (calm))
        (:action see :parameters (?g - ghost) :effect (seen ?g))
        (:action rest :precondition (forall (?g - ghost) (seen ?g)) :effect (calm))""",
        "a", "", "(calm)", 1,
    ),
    "a loosely typed predicate": (
        """(:types cat dog) (:predicates (fed ?x - cat) (full))
        (:action feed :parameters (?x - dog) :effect (fed ?x))
        (:action rest :parameters (?x) :precondition (fed ?x) :effect (full))""",
        "rex - dog", "", "(full)", 2,
    ),
    "a loosely typed derived predicate": (
        """(:types cat dog) (:predicates (fed ?x) (full))
        (:derived (happy ?x - cat) (fed ?x))
        (:action feed :parameters (?x) :effect (fed ?x))
        (:action bark :parameters (?x - dog) :precondition (happy ?x) :effect (full))
        (:action rest :parameters (?x) :precondition (happy ?x) :effect (full))""",
        "rex - dog tom - cat", "", "(full)", 2,
    ),
    "a repeated parameter name": (
        """(:predicates (near ?x ?x))
        (:action join :parameters (?x ?y) :effect (near ?x ?y))""",
        "a b", "", "(near a b)", 1,
    ),
    "odd names": (
        """(:predicates (größe ?é) (start ?x) (at ?x))
        (:action end :parameters (?é) :precondition (start ?é) :effect (and (größe ?é) (at ?é)))""",
        "café 12 a.b number", "(start café) (start 12) (start number)",
        "(and (größe café) (größe 12) (at number))", 3,
    ),
    "one name for a type, an object, a predicate and an action": (
        """(:types cup) (:constants cup - cup) (:predicates (cup ?c - cup))
        (:action cup :parameters (?c - cup) :effect (cup ?c))""",
        "", "", "(cup cup)", 1,
    ),
    "no objects": ("(:predicates (lit)) (:action light :effect (lit))", "", "", "(lit)", 1),
    "an empty goal": (MARK % "object", "a", "", "(and)", 0),
    "an atom both added and deleted": (
        "(:predicates (p)) (:action flick :effect (and (p) (not (p))))", "", "", "(p)", 1,
    ),
    "a fact that is put back as another is added": (
        """(:constants a b) (:predicates (q ?x))
        (:action copy :parameters (?x ?y) :precondition (and (q ?x) (q ?y))
          :effect (and (not (q ?x)) (not (q ?y)) (q ?y) (q a)))""",
        "", "(q b)", "(and (q a) (q b))", 1,
    ),
    "counting with objects of an undeclared type named number": (
        """(:types queue) (:predicates (size ?q - queue ?n - number) (next ?n ?m - number))
        (:action push :parameters (?q - queue ?n ?m - number)
          :precondition (and (size ?q ?n) (next ?n ?m))
          :effect (and (not (size ?q ?n)) (size ?q ?m)))""",
        "q - queue zero one - number", "(size q zero) (next zero one)", "(size q one)", 1,
    ),
    "negation, equality and disjunction": (
        """(:predicates (used ?x) (paired ?x ?y))
        (:action pair :parameters (?x ?y)
          :precondition (and (not (= ?x ?y)) (not (used ?y))) :effect (paired ?x ?y))
        (:action free :parameters (?x) :effect (not (used ?x)))""",
        "a b", "(used b)", "(or (paired a a) (paired a b))", 2,
    ),
    "quantifiers, one hiding a parameter": (
        """(:predicates (marked ?x) (big ?x) (done ?x))
        (:action mark :parameters (?x) :effect (marked ?x))
        (:action finish :parameters (?x)
          :precondition (forall (?x) (imply (big ?x) (marked ?x))) :effect (done ?x))""",
        "a b c", "(big a) (big b)", "(exists (?y) (done ?y))", 3,
    ),
    "conditional effects": (
        """(:predicates (packed ?x) (away ?x))
        (:action pack :parameters (?x) :effect (packed ?x))
        (:action unpack :parameters (?x) :effect (not (packed ?x)))
        (:action travel :effect (forall (?x) (when (packed ?x) (away ?x))))""",
        "a b", "(packed b)", "(and (away a) (not (away b)))", 3,
    ),
    "recursive derived predicates": (
        """(:predicates (wire ?x ?y) (closed ?x) (source ?x))
        (:derived (live ?x) (source ?x))
        (:derived (live ?x) (exists (?y) (and (wire ?y ?x) (closed ?y) (live ?y))))
        (:action close :parameters (?x) :effect (closed ?x))""",
        "a b c", "(source a) (wire a b) (wire b c)", "(live c)", 2,
    ),
    "numeric fluents": (
        """(:functions (level) (step))
        (:action pour :precondition (< (level) 10) :effect (increase (level) (step)))
        (:action double :effect (scale-up (step) 2))""",
        "", "(= (level) -1.5) (= (step) 2)", "(= (level) 0.5)", 1,
    ),
    "a fluent without a value": (
        """(:predicates (at ?p)) (:functions (fuel) (length ?p ?q))
        (:action go :parameters (?p ?q) :precondition (at ?p)
          :effect (and (at ?q) (not (at ?p)) (decrease (fuel) (length ?p ?q))))""",
        "a b c", "(at a) (= (fuel) 9) (= (length a b) 1) (= (length b c) 1)", "(at c)", 2,
    ),
    "a cost that nothing sets or minimises": (
        "(:predicates (lit)) (:action light :effect (and (lit) (increase (total-cost) 2)))",
        "", "", "(lit)", 1,
    ),
}  # fmt: skip


@pytest.mark.parametrize("feature", SEQUENTIAL)
def test_plans_with(feature):
    *parts, length = SEQUENTIAL[feature]
    assert len(carried_out(request_for(*parts))) == length


def test_keeps_to_parameter_types():
    request = request_for("(:types cat dog)" + MARK % "cat", "rex - dog", "", "(marked rex)")
    assert solve(request).verdict is Verdict.UNSOLVABLE


def test_numbers_new_nodes_as_asked():
    request = replace(
        request_for(MARK % "object", "a b", "", "(forall (?x) (marked ?x))"), first_id=40
    )
    assert [node.id for node in planned(request).nodes] == [0, 40, 41]


COOKING = """(:predicates (boiled ?x) (served ?x))
  (:durative-action boil :parameters (?x) :duration (= ?duration 10) :effect (at end (boiled ?x)))
  (:action serve :parameters (?x) :precondition (boiled ?x) :effect (served ?x))"""


def test_mixes_plain_actions_with_durative_ones_and_overlaps_what_it_can():
    request = request_for(COOKING, "egg pea", "", "(and (served egg) (served pea))")
    assert len(carried_out(request)) == 4
    assert plan_cost(planned(request), state_of(request)) == pytest.approx(10, abs=0.1)


def test_keeps_a_required_overlap():
    domain = """(:predicates (unused) (light) (mended))
      (:durative-action burn :duration (= ?duration 5) :condition (at start (unused))
        :effect (and (at start (not (unused))) (at start (light)) (at end (not (light)))))
      (:durative-action mend :duration (= ?duration 3) :condition (over all (light))
        :effect (at end (mended)))"""
    plan = planned(request_for(domain, "", "(unused)", "(mended)"))
    burn, mend = (node.id for node in plan.actions)
    assert plan.timeline[1:-1] == (start_of(burn), start_of(mend), end_of(mend), end_of(burn))


def test_chooses_a_duration_within_its_bounds():
    domain = """(:functions (charge))
      (:durative-action dock :duration (and (>= ?duration 1) (<= ?duration 4))
        :effect (at end (assign (charge) (* 2 ?duration))))"""
    (dock,) = planned(request_for(domain, "", "(= (charge) 0)", "(>= (charge) 8)")).actions
    assert dock.duration == pytest.approx(4)


SHOP = """(:predicates (open) (bought))
  (:durative-action buy :duration (= ?duration 2) :condition (over all (open))
    :effect (at end (bought)))"""
HOURS = "(at 10 (open)) (at 20 (not (open)))"


def test_waits_for_a_timed_fact_counting_from_the_present():
    plan = planned(replace(request_for(SHOP, "", HOURS, "(bought)"), elapsed=4.0))
    assert steps(plan) == ["wait for (open)", "(buy)"]
    wait, buy = plan.steps
    assert wait.kind is Kind.WAIT
    assert wait.start == 6
    assert 6 <= buy.start <= 14


def test_waits_for_a_goal_that_only_the_clock_brings():
    assert steps(planned(request_for(SHOP, "", HOURS, "(open)"))) == ["wait for (open)"]


def test_a_plain_action_waits_for_a_timed_fact():
    domain = "(:predicates (open) (in)) (:action enter :precondition (open) :effect (in))"
    assert steps(planned(request_for(domain, "", HOURS, "(in)"))) == ["wait for (open)", "(enter)"]


def test_finds_no_plan_once_the_window_has_passed():
    answer = solve(replace(request_for(SHOP, "", HOURS, "(bought)"), elapsed=25.0))
    assert answer.verdict is Verdict.UNSOLVABLE
