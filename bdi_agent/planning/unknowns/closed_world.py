"""Restates a task with unknown facts for a search that knows only true and false.

A doubtful predicate keeps its name for "known to be true", and gets a twin for "not known to be
false". A negation then reads the twin, so that an unknown fact satisfies neither literal.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.evaluator import instances
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    atoms,
    leaves,
)
from bdi_agent.model.model import Model, Rule, Timed
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.happenings import effects_of
from bdi_agent.planning.steps import Task


def unknown_facts(state: State, name: str) -> Iterator[Fact]:
    """The stored facts of this name that have no value."""
    model = state.model
    if name not in model.sensed_names and name not in model.functions:
        yield from (f for f, value in state.values.items() if value is None and f[0] == name)
        return
    declared = model.fact_signatures[name]
    variables = [Parameter(f"?{at}", parameter.types) for at, parameter in enumerate(declared)]
    for binding in instances(variables, model):
        if state.get(fact := (name, *binding.values())) is None:
            yield fact


def doubtful_names(state: State) -> frozenset[str]:
    """The stored predicates and functions of which some fact is unknown."""
    model = state.model
    declared = (n for n in state.uncertain if n in model.fact_signatures)
    return frozenset(name for name in declared if any(unknown_facts(state, name)))


def closed(task: Task) -> Task:
    """A task with the same plans, in which unknown may be read as false."""
    state, model = task.state, task.state.model
    if state.uncertain.isdisjoint(model.predicates):
        return task
    doubtful = _spread(model, doubtful_names(state).difference(model.functions))
    if doubtful.isdisjoint(read_negatively(model, task.goal)):
        return task
    values = [(fact, value) for fact, value in state.values.items() if value is not None]
    for name in model.predicates:
        if name in doubtful and name not in model.derived:
            possible = (*state.true_facts(name), *unknown_facts(state, name))
            values += [(_twin(fact), True) for fact in possible]
    twinned = State(_with_twins(model, doubtful), values)
    return task._replace(state=twinned, goal=_reading(task.goal, doubtful, surely=True))


def _spread(model: Model, doubtful: frozenset[str]) -> frozenset[str]:
    """With the predicates that doubt reaches through rules and conditional effects."""
    sources = [(rule.predicate, rule.body) for rule in model.rules]
    sources += [(e.target.name, e.condition) for e in effects_of(model) if e.amount is None]
    while True:
        reached = {name for name, source in sources for a in atoms(source) if a.name in doubtful}
        if reached <= doubtful:
            return doubtful
        doubtful |= reached


def read_negatively(model: Model, goal: Formula) -> Iterator[str]:
    conditions = [condition for action in model.actions.values() for condition in action.conditions]
    for formula in (goal, *conditions, *(rule.body for rule in model.rules)):
        yield from (a.name for a, sign in leaves(formula) if isinstance(a, Atom) and not sign)
    for effect in effects_of(model):
        yield from (atom.name for atom in atoms(effect.condition))


def _twin(fact: Fact) -> Fact:
    return (f"possibly {fact[0]}", *fact[1:])


def _reading(formula: Formula, doubtful: frozenset[str], surely: bool) -> Formula:
    """What holds where the formula is surely true, or else where it is possibly true."""
    match formula:
        case Atom(terms) if not surely and terms[0] in doubtful:
            return Atom(_twin(terms))
        case Not(part):
            return Not(_reading(part, doubtful, not surely))
        case And(parts) | Or(parts):
            return type(formula)(tuple(_reading(part, doubtful, surely) for part in parts))
        case Quantified(universal, variables, body):
            return Quantified(universal, variables, _reading(body, doubtful, surely))
    return formula


@lru_cache(maxsize=8)
def _with_twins(model: Model, doubtful: frozenset[str]) -> Model:
    twins = {_twin((name,))[0]: p for name, p in model.predicates.items() if name in doubtful}
    rules = [rule._replace(body=_reading(rule.body, doubtful, True)) for rule in model.rules]
    rules += [
        Rule(_twin((name,))[0], parameters, _reading(body, doubtful, False))
        for name, parameters, body in model.rules
        if name in doubtful
    ]
    timed = [*model.timed]
    timed += [Timed(t.time, _twin(t.fact), t.value) for t in model.timed if t.fact[0] in doubtful]
    return replace(
        model,
        predicates={**model.predicates, **twins},
        rules=tuple(rules),
        actions={name: _action(action, doubtful) for name, action in model.actions.items()},
        timed=tuple(sorted(timed, key=lambda each: each.time)),
        sensed=(),
    )


def _action(action: Action, doubtful: frozenset[str]) -> Action:
    return replace(
        action,
        precondition=_reading(action.precondition, doubtful, True),
        invariant=_reading(action.invariant, doubtful, True),
        end_condition=_reading(action.end_condition, doubtful, True),
        effects=tuple(_twinned(action.effects, doubtful)),
        start_effects=tuple(_twinned(action.start_effects, doubtful)),
        end_effects=tuple(_twinned(action.end_effects, doubtful)),
    )


def _twinned(effects: Iterable[Effect], doubtful: frozenset[str]) -> Iterator[Effect]:
    for effect in effects:
        # Knowledge is gained only for sure, but lost on a mere possibility.
        surely = effect.operation is not Operation.DELETE
        yield replace(effect, condition=_reading(effect.condition, doubtful, surely))
        if effect.target.name in doubtful:
            condition = _reading(effect.condition, doubtful, not surely)
            yield replace(effect, target=Atom(_twin(effect.target.terms)), condition=condition)
