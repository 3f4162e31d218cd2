"""Where there is no plan, the planner says why, and is never wrong about it."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from planning_kit import DELIVERY, after, blocks, carried_out, request_for, roads, stacked, state_of

from bdi_agent.events.planning import Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, startable
from bdi_agent.planning.analysis.conflicts import Conflicts
from bdi_agent.planning.analysis.refusal import refusal
from bdi_agent.planning.planner import solve

MANY = [f"b{number}" for number in range(300)]


def refused(request):
    answer = solve(request)
    assert answer.verdict is Verdict.UNSOLVABLE, answer
    return answer.reason


@pytest.mark.parametrize(
    ("goal", "named"),
    [
        ("(on b1 b2) (not (on b1 b2))", "(not (on b1 b2))"),
        ("(on b1 b2) (on b1 b3)", "(on b1 b3)"),
        ("(on b1 b3) (on b2 b3)", "(on b2 b3)"),
        ("(on b1 b2) (clear b2)", "(clear b2)"),
        ("(holding b1) (holding b2)", "(holding b2)"),
        ("(on b1 b1)", "(on b1 b1)"),
        ("(on b1 b2) (on b2 b1) (on b5 b6)", "(on b2 b1)"),
        (stacked([*MANY, "b0"]), "more exclude each other"),
    ],
    ids=lambda text: text[:30],
)
def test_refuses_goals_that_exclude_each_other_in_a_world_too_large_to_search(goal, named):
    reason = refused(blocks([[block] for block in MANY], goal))
    assert named in reason
    assert "(on b5 b6)" not in reason or "more" in reason


def test_refuses_one_parcel_in_two_places():
    facts = f"(at a) (lies x a) {roads('a', 'b')}"
    request = request_for(DELIVERY, "a b - place x - parcel", facts, "(and (lies x a) (lies x b))")
    assert "exclude each other" in refused(request)


def test_allows_two_places_where_the_start_has_two():
    facts = f"(at a) (at b) {roads('a', 'b', 'c')}"
    assert carried_out(request_for(DELIVERY, "a b c - place", facts, "(and (at a) (at c))"))


def test_allows_a_cycle_that_is_there_from_the_start():
    request = blocks(["a", "b", "c", "d"], "(on a b) (on b a) (on c d)")
    state = state_of(request)
    state.restore({(name, block): False for name in ("ontable", "clear") for block in "ab"})
    state.restore({("on", "a", "b"): True, ("on", "b", "a"): True})
    assert len(carried_out(replace(request, state=state.assignments()))) == 2


def test_refuses_two_places_under_durative_moves():
    domain = """(:predicates (at ?p))
      (:durative-action go :parameters (?p ?q) :duration (= ?duration 1)
        :condition (at start (at ?p)) :effect (and (at start (not (at ?p))) (at end (at ?q))))"""
    assert "exclude" in refused(request_for(domain, "a b c", "(at a)", "(and (at b) (at c))"))


def test_does_not_refuse_what_overlapping_moves_achieve():
    domain = """(:predicates (at ?p))
      (:durative-action go :parameters (?p ?q) :duration (= ?duration 1)
        :condition (at start (at ?p)) :effect (and (at end (not (at ?p))) (at end (at ?q))))"""
    state = state_of(request_for(domain, "a b c", "(at a)", "(and)"))
    assert refusal([(("at", "b"), True), (("at", "c"), True)], state, Conflicts(state)) is None


def test_names_the_goal_and_the_fact_that_blocks_it():
    domain = """(:predicates (at ?p) (door ?p ?q) (open ?q) (has-key) (key-at ?p) (waved))
      (:action wave :effect (waved))
      (:action go :parameters (?p ?q) :precondition (and (at ?p) (door ?p ?q) (open ?q))
        :effect (and (at ?q) (not (at ?p))))
      (:action unlock :parameters (?q) :precondition (has-key) :effect (open ?q))"""
    facts = "(at hall) (door hall lab) (door lab store) (open store)"
    reason = refused(request_for(domain, "hall lab store", facts, "(and (waved) (at store))"))
    assert reason.startswith("(at store) cannot be reached")
    assert "(has-key)" in reason


def test_names_a_goal_that_the_fuel_does_not_allow():
    domain = """(:predicates (far) (near)) (:functions (fuel))
      (:action walk :effect (near))
      (:action fly :precondition (> (fuel) 5) :effect (and (far) (decrease (fuel) 5)))"""
    assert "(far)" in refused(request_for(domain, "", "(= (fuel) 3)", "(and (near) (far))"))


def random_request(random):
    """A tiny domain whose actions mostly trade one fact for another, so that it has invariants."""

    def atom(terms):
        name, arity = random.choice([("p", 1), ("q", 1), ("r", 2), ("s", 0)])
        return f"({name} {' '.join(random.choices(terms, k=arity))})"

    actions = []
    for number in range(random.randint(2, 4)):
        terms = ["?x", "?y", "?x", "?y", "a"]
        needs = [atom(terms) for _ in range(random.randint(1, 2))]
        effects = [f"(not {need})" for need in needs if random.random() < 0.9]
        effects += [atom(terms) for _ in range(random.randint(1, 2))]
        if random.random() < 0.15:
            effects.append(f"(forall (?x) (when {atom(terms)} {atom(terms)}))")
        if random.random() < 0.3:
            needs.append(random.choice(["(not (= ?x ?y))", f"(not {atom(terms)})"]))
        actions.append(
            f"(:action act{number} :parameters (?x ?y)"
            f" :precondition (and {' '.join(needs)}) :effect (and {' '.join(effects)}))"
        )
    domain = f"(:constants a b) (:predicates (p ?x) (q ?x) (r ?x ?y) (s)) {' '.join(actions)}"
    goals = [atom("ab") if random.random() < 0.8 else f"(not {atom('ab')})" for _ in range(2)]
    facts = " ".join(atom("ab") for _ in range(3))
    return request_for(domain, "", facts, f"(and {' '.join(goals)})")


def is_reachable(request):
    frontier = [frozenset(request.state)]
    seen = set(frontier)
    while frontier:
        state = State(request.model, frontier.pop())
        if truth(request.goal, state):
            return True
        for action in request.model.actions.values():
            for call in list(startable(action, state)):
                earlier = perform(call, state)
                if (following := frozenset(state.assignments())) not in seen:
                    seen.add(following)
                    frontier.append(following)
                state.restore(earlier)
    return False


def test_agrees_with_exhaustive_search_on_random_domains():
    for seed in range(1000):
        request = random_request(Random(seed))
        expected = Verdict.SOLVED if is_reachable(request) else Verdict.UNSOLVABLE
        assert solve(request).verdict is expected, f"seed {seed}"


def changed(request, values):
    state = state_of(request)
    state.restore(values)
    return replace(request, state=state.assignments())


def random_facts(random):
    facts = [("s",), *product("pq", "ab"), *product("r", "ab", "ab")]
    return random.sample(facts, 2)


def test_neither_relies_on_unknown_facts_nor_gives_up_while_they_could_help():
    for seed in range(500):
        random = Random(seed)
        request, facts = random_request(random), random_facts(random)
        doubting = changed(request, dict.fromkeys(facts))
        verdict = solve(doubting).verdict
        assert (verdict is Verdict.SOLVED) == is_reachable(doubting), f"seed {seed}"
        for values in product([True, False], repeat=2) if verdict is Verdict.UNSOLVABLE else ():
            possible = changed(request, dict(zip(facts, values, strict=True)))
            assert not is_reachable(possible), f"seed {seed}"


def test_repairs_whenever_there_is_still_a_way():
    for seed in range(1000):
        random = Random(seed)
        request = random_request(random)
        if (old := solve(request).plan).actions:
            flipped = {fact: not state_of(request).get(fact) for fact in random_facts(random)}
            broken = after(changed(request, flipped), old)
            expected = Verdict.SOLVED if is_reachable(broken) else Verdict.UNSOLVABLE
            assert solve(broken).verdict is expected, f"seed {seed}"
