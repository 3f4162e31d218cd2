"""Solves a small problem in a large world, by hiding the objects that it does not concern."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Atom, Formula, conjunction, is_variable, leaves, literal
from bdi_agent.model.graphs import grouped
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, constants, first_plan
from bdi_agent.planning.parts.precedents import Precedents
from bdi_agent.planning.sequences import advance
from bdi_agent.planning.steps import Task

# A part of the world that takes longer than this is no help.
_SECONDS_FOR_A_PART = 0.3


def reach_nearby(
    state: State,
    wanted: Sequence[Literal],
    seeds: Iterable[str],
    budget: Budget,
    condition: Formula = TRUE,
    precedents: Precedents | None = None,
    most_objects: float = math.inf,
) -> list[Fact] | None:
    """Calls after which the literals and the condition hold; the state stays as it is.

    It tries the seeds alone, then ever more of the objects that true facts tie to them.
    Precedents serve only where there is no condition.
    """
    unmet = _unmet(wanted, state)
    if not unmet and truth(condition, state):
        return []
    named = {*seeds, *objects_in(unmet), *objects_named(condition)}
    for objects in _rings(named, state):
        budget.check()
        if len(objects) > most_objects:
            break
        near = within(wanted, objects)
        search = partial(_search, state, near, condition, objects, budget)
        calls = precedents.recall(objects, near, search) if precedents else search()
        # What is hidden can still matter, through quantifiers and derived predicates.
        if calls is not None and (earlier := advance(state, calls)) is not None:
            reached = not _unmet(wanted, state) and truth(condition, state)
            state.restore(earlier)
            if reached:
                return calls
    return None


def _search(
    state: State, wanted: Sequence[Literal], condition: Formula, objects: set[str], budget: Budget
) -> list[Fact] | None:
    goal = conjunction([condition, *(literal(*each) for each in wanted)])
    time = budget if len(objects) == len(state.model.objects) else budget.share(_SECONDS_FOR_A_PART)
    found = first_plan(
        Task(state, goal, objects=objects, needs_proof=False), time, Strategy.LANDMARKS
    )
    return found.calls if found.solved else None


def _unmet(wanted: Sequence[Literal], state: State) -> list[Fact]:
    return [fact for fact, value in wanted if bool(state.get(fact)) is not value]


def within(wanted: Iterable[Literal], objects: set[str]) -> list[Literal]:
    return [each for each in wanted if objects.issuperset(each[0][1:])]


def objects_in(facts: Iterable[Fact]) -> set[str]:
    return {name for fact in facts for name in fact[1:]}


def kinds_of(state: State) -> dict[str, tuple[str, ...]]:
    """Each object's types, and the unchanging predicates that serve as types."""
    model = state.model
    kinds = dict(model.objects)
    for name, parameters in model.predicates.items():
        if len(parameters) == 1 and name not in model.changeable:
            for _, member in state.true_facts(name):
                kinds[member] += (name,)
    return kinds


def objects_named(formula: Formula) -> Iterator[str]:
    for leaf, _ in leaves(formula):
        terms = leaf.terms[1:] if isinstance(leaf, Atom) else (leaf.left, leaf.right)
        yield from (term for term in terms if not is_variable(term))


def _rings(objects: set[str], state: State) -> Iterator[set[str]]:
    """Each has twice the objects of the last, so failures cost little in all."""
    everything = set(state.model.objects)
    objects = objects | constants(state.model)
    if objects != everything:
        yield objects
        ties = grouped((name, fact) for fact in state.values for name in fact[1:])
        tried, newest, objects = len(objects), objects, set(objects)
        while newest and objects != everything:
            newest = objects_in(fact for name in newest for fact in ties.get(name, ())) - objects
            objects |= newest
            due = len(objects) >= 2 * tried or (not newest and len(objects) > tried)
            if due and objects != everything:
                tried = len(objects)
                yield set(objects)
    yield everything
