"""Kairos is not let prove a solvable problem unsolvable, where an action puts a fact back."""

from random import Random

import pytest
from planning_kit import request_for, state_of

from bdi_agent.events.planning import Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, startable
from bdi_agent.planning.planner import solve

FACTS = ["(p a)", "(p b)", "(q a)", "(q b)", "(r)"]
ATOMS = ["(r)", *(f"({name} {term})" for name in "pqq" for term in ("?x", "?y", "a"))]


def random_action(name, random):
    when = random.choice(["at start", "at end"])
    needs = random.choices(ATOMS, k=random.randint(2, 3))
    conditions = [f"({random.choice([when, when, 'over all', 'at start'])} {n})" for n in needs]
    effects = [f"({when} (not {need}))" for need in needs]
    for added in (random.choice(needs), random.choice(ATOMS)):
        effects.append(f"({random.choice([when, when, 'at end'])} {added})")
    return f"""(:durative-action {name} :parameters (?x ?y) :duration (= ?duration 2)
      :condition (and {" ".join(conditions)}) :effect (and {" ".join(effects)}))"""


def some_sequence_works(request):
    reached = [frozenset(state_of(request).values.items())]
    for values in reached:
        state = State(request.model, values)
        if truth(request.goal, state):
            return True
        for call in [c for a in request.model.actions.values() for c in startable(a, state)]:
            after = state.copy()
            if perform(call, after) is not None and frozenset(after.values.items()) not in reached:
                reached.append(frozenset(after.values.items()))
    return False


@pytest.mark.parametrize("seed", range(15, 19))
def test_solves_every_random_durative_problem_that_exhaustive_search_solves(seed):
    random = Random(seed)
    for _ in range(400):
        actions = " ".join(random_action(f"act-{at}", random) for at in range(2))
        domain = f"(:constants a b) (:predicates (p ?x) (q ?x) (r)) {actions}"
        facts, goal = (" ".join(random.sample(FACTS, size)) for size in (random.randint(1, 2), 2))
        request = request_for(domain, "", facts, f"(and {goal})")
        if some_sequence_works(request):
            assert solve(request).verdict is Verdict.SOLVED, (domain, facts, goal)
