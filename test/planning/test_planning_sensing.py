"""What is unknown is neither assumed nor given up on."""

from dataclasses import replace
from random import Random

import pytest
from planning_kit import BLOCKS, after, blocks, planned, request_for, stacked, state_of, steps

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.declared.knowledge import Sensed
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import Atom
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.plans import Kind
from bdi_agent.model.transitions import perform
from bdi_agent.planning.planner import solve

LOOKING = [
    Sensed(pattern, ("look", "?x"))
    for pattern in (("on", "?x", "?y"), ("ontable", "?x"), ("clear", "?x"))
]

ROOMS = """(:predicates (at ?r) (door ?r ?s) (locked ?r) (dirty ?r) (sunny))
  (:action go :parameters (?r ?s) :precondition (and (at ?r) (door ?r ?s) (not (locked ?s)))
    :effect (and (at ?s) (not (at ?r))))
  (:action try :parameters (?r ?s) :precondition (and (at ?r) (door ?r ?s)))
  (:action inspect :parameters (?r) :precondition (at ?r))
  (:action glance)"""
TRYING = Sensed(("locked", "?s"), ("try", "?r", "?s"))
CORRIDOR = "(at a) (door a b) (door b c) (not (locked a)) (not (locked b))"


def rooms(facts, goal, *sensed):
    return request_for(
        ROOMS, "a b c d", facts, goal, sensed=[*sensed, Sensed(("sunny",), ("glance",))]
    )


def test_looks_at_the_goals_block_first_and_leaves_the_goal_open():
    request = request_for(BLOCKS, "a b c d - block", "(handempty)", "(on c d)", sensed=LOOKING)
    look, rest = planned(request).steps
    assert look.call == ("look", "c")
    assert ("on", "c", "d") in look.senses
    assert (rest.kind, rest.formula) == (Kind.SUBGOAL, request.goal)


def test_does_not_look_when_it_knows_enough():
    facts = "(handempty) (ontable a) (clear a) (clear b)"
    request = request_for(BLOCKS, "a b c - block", facts, "(on a b)", sensed=LOOKING)
    assert steps(planned(request)) == ["(pick-up a)", "(stack a b)"]


@pytest.mark.parametrize("seed", range(10))
def test_builds_a_tower_by_looking_and_planning_in_turn(seed):
    random = Random(seed)
    start, goal = random.sample("abcde", 5), f"(and {stacked(random.sample('abcde', 3))})"
    world = state_of(blocks([start[:3], start[3:]], goal))
    request = request_for(BLOCKS, "a b c d e - block", "(handempty)", goal, sensed=LOOKING)
    for _ in range(5):
        if not (plan := planned(request)).is_open:
            break
        known = state_of(request)
        known.restore({fact: world.get(fact) for fact in plan.actions[-1].senses})
        request = after(
            replace(request, state=known.assignments()), plan, 1, purpose=Purpose.REFINE
        )
    for node in planned(request).actions:
        assert perform(node.call, world) is not None
    assert truth(request.goal, world)


def test_goes_to_where_it_can_find_out_rather_than_assume_a_negation():
    plan = planned(rooms(CORRIDOR, "(at c)", TRYING))
    assert steps(plan)[:-1] == ["(go a b)", "(try b c)"]
    assert plan.actions[-1].senses == (("locked", "c"),)


def test_first_finds_out_what_bars_the_way_to_finding_out():
    inspecting = Sensed(("dirty", "?r"), ("inspect", "?r"))
    plan = planned(rooms(CORRIDOR, "(not (dirty c))", TRYING, inspecting))
    assert steps(plan)[:-1] == ["(go a b)", "(try b c)"]


def test_names_an_unknown_fact_that_nothing_senses():
    answer = solve(rooms(f"{CORRIDOR} (unknown (locked c))", "(at c)"))
    assert answer.verdict is Verdict.NOT_FOUND
    assert "(locked c)" in answer.reason


def test_unknown_facts_that_cannot_matter_do_not_stop_a_refusal():
    assert solve(rooms(CORRIDOR, "(at d)", TRYING)).verdict is Verdict.UNSOLVABLE


def test_doubt_passes_through_derived_predicates():
    domain = """(:predicates (smoke) (in)) (:derived (danger) (smoke)) (:action sniff)
      (:action enter :precondition (not (danger)) :effect (in))"""
    request = request_for(domain, "", "", "(in)", sensed=[Sensed(("smoke",), ("sniff",))])
    assert steps(planned(request))[0] == "(sniff)"


def test_avoids_an_effect_that_an_unknown_fact_might_trigger():
    domain = """(:predicates (fragile) (whole) (sent) (wrapped))
      (:action wrap :effect (wrapped))
      (:action throw :effect (and (sent) (when (fragile) (not (whole)))))
      (:action post :precondition (wrapped) :effect (sent))"""
    request = request_for(domain, "", "(whole) (unknown (fragile))", "(and (sent) (whole))")
    assert steps(planned(request)) == ["(wrap)", "(post)"]


def test_measures_an_unknown_number_with_a_durative_action():
    domain = """(:predicates (lifted)) (:functions (mass))
      (:durative-action weigh :duration (= ?duration 2))
      (:action lift :precondition (< (mass) 5) :effect (lifted))"""
    request = request_for(domain, "", "", "(lifted)", sensed=[Sensed(("mass",), ("weigh",))])
    (weigh,) = planned(request).actions
    assert (weigh.call, weigh.duration, weigh.senses) == (("weigh",), 2, (("mass",),))


def test_senses_for_a_task_whose_method_depends_on_an_unknown_fact():
    domain = """(:predicates (raining) (out)) (:task leave)
      (:action peek) (:action walk :effect (out))
      (:method dry :task (leave) :precondition (not (raining)) :ordered-subtasks (walk))"""
    request = request_for(domain, "", "", "(and)", sensed=[Sensed(("raining",), ("peek",))])
    request = replace(request, tasks=sequence(Subtask(Atom(("leave",)))))
    plan = planned(request)
    assert steps(plan) == ["(peek)", "plan for (leave)"]
    refining = after(request, plan, done=1, told="(not (raining))", purpose=Purpose.REFINE)
    assert steps(planned(replace(refining, subgoal=plan.steps[-1].id))) == ["(walk)"]
