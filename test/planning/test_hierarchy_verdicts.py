"""Compares the planner with trying every decomposition, on small random domains."""

from collections import deque
from random import Random

import pytest
from hierarchies import toy

from bdi_agent.events.planning import Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.causality import link
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform
from bdi_agent.planning.planner import solve

TASKS = ("job", "one", "two")
ACTIONS = ("a", "b", "c", "d")


def random_request(random, recursive, order):
    def literals(most):
        names = random.sample("pqrs", random.randint(0, most))
        return " ".join(random.choice([f"({n})", f"(not ({n}))"]) for n in names)

    methods = []
    for at, task in enumerate(TASKS):
        for number in range(random.randint(1, 2 + recursive)):
            callable_ = ACTIONS + (TASKS if recursive else TASKS[at + 1 :])
            body = " ".join(f"({n})" for n in random.choices(callable_, k=random.randint(0, 3)))
            methods.append(
                f"(:method {task}{number} :task ({task}) :precondition (and {literals(1)})"
                f" {random.choice([order, ':ordered-subtasks'])} (and {body}))"
            )
    actions = (
        f"(:action {name} :precondition (and {literals(2)}) :effect (and {literals(3)}))"
        for name in ACTIONS
    )
    return toy(" ".join(methods), " ".join(actions), "(job) (one)", literals(4), literals(2), order)


def expanded(network, label):
    """Each subtask as its label, its name and the labels that it waits for."""
    return {
        (
            (*label, at),
            subtask.call.name,
            tuple((*label, a) for a, b in network.orderings if b == at),
        )
        for at, subtask in enumerate(network.subtasks)
    }


def has_plan(request, most_depth):
    """Breadth first over task networks, with no cleverness to get wrong."""
    model = request.model
    start = frozenset(request.state), frozenset(expanded(request.tasks, ()))
    queue, seen = deque([start]), {start}
    while queue:
        values, pending = queue.popleft()
        if not pending and truth(request.goal, State(model, values)):
            return True
        for entry in pending:
            label, name, awaited = entry
            if any(other[: len(a)] == a for a in awaited for other, _, _ in pending):
                continue
            state, rest, successors = State(model, values), pending - {entry}, []
            if name in model.actions and perform((name,), state) is not None:
                successors.append((frozenset(state.assignments()), rest))
            for method in model.methods if len(label) <= most_depth else ():
                if method.task.name == name and truth(method.context, state):
                    successors.append((values, rest | expanded(method.body, label)))
            queue += (s for s in successors if s not in seen and len(s[1]) <= most_depth * 4)
            seen.update(successors)
    return False


@pytest.mark.parametrize(
    ("recursive", "order"),
    [(False, ":ordered-subtasks"), (False, ":subtasks"), (True, ":ordered-subtasks")],
)
def test_finds_a_plan_if_there_is_one_and_else_proves_that_there_is_none(recursive, order):
    verdicts = set()
    for seed in range(150):
        request = random_request(Random(seed), recursive, order)
        answer = solve(request)
        verdicts.add(answer.verdict)
        if answer.verdict is Verdict.SOLVED:
            assert isinstance(link(answer.plan, State(request.model, request.state)), Plan), seed
            assert recursive or has_plan(request, most_depth=4), seed
        else:
            assert not has_plan(request, most_depth=4), seed
    assert verdicts == {Verdict.SOLVED, Verdict.UNSOLVABLE}
