"""Fits a domain to a robot that drives: its place is sensed, and it can be between places.

A move is an action that needs the robot at one place, and puts it at another. It costs the
distance, and can also start from between places.
"""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.agent_spec import SimulationSpec
from bdi_agent.model.declared.knowledge import BeliefSettings, Sensed
from bdi_agent.model.declared.places import CAME_FROM, Places
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Arithmetic,
    Atom,
    Equal,
    Expression,
    Formula,
    Number,
    Or,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
)
from bdi_agent.model.methods import Method
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.patterns import covers, overlap, variables_of

DISTANCE = "distance"
# What any other step costs, in metres.
_STEP = Number(1.0)


class _Move(NamedTuple):
    departure: Fact
    """The fact of being at the origin."""
    origin: str
    goal: str


def with_travel(model: Model, places: Places | None) -> Model:
    if places is None or not places.at or not places.named:
        return model
    found = {name: _move(action, places.at) for name, action in model.actions.items()}
    moves = {name: move for name, move in found.items() if move}
    model = _sensing(model, places.at)
    if not places.between:
        model = _resumable(model, places.at, moves)
    return _costed(model, places, moves) if moves else model


def starting_at_a_place(simulation: SimulationSpec, places: Places | None) -> SimulationSpec:
    """A simulated robot starts at `start`, or where the facts put it, or at the first place."""
    if places is None or not places.at or not places.named:
        return simulation
    given = [f for f, value in simulation.facts.items() if value and covers(places.at, f)]
    if given and not places.start:
        return simulation
    facts = {fact: value for fact, value in simulation.facts.items() if fact not in given}
    facts[places.fact(places.start or next(iter(places.named)))] = True
    return replace(simulation, facts=facts)


def shifted_facts(model: Model) -> list[Fact]:
    """Those that an action makes true of one thing and false of another, as with a position."""
    return [
        added.target.terms
        for action in model.actions.values()
        for added, deleted in product(action.all_effects, repeat=2)
        if (added.operation, deleted.operation) == (Operation.ADD, Operation.DELETE)
        if added.target.name == deleted.target.name and added.target != deleted.target
    ]


def _is_about(atom: Formula, at: Fact) -> bool:
    return isinstance(atom, Atom) and atom.name == at[0] and overlap(atom.terms, at)


def _arrivals(action: Action, at: Fact) -> list[Fact]:
    adding = (e for e in action.all_effects if e.operation is Operation.ADD and e.scope is None)
    return [effect.target.terms for effect in adding if _is_about(effect.target, at)]


def _move(action: Action, at: Fact) -> _Move | None:
    slot = next(index for index, term in enumerate(at) if is_variable(term))
    for needed in conjuncts(action.precondition):
        if isinstance(needed, Atom) and _is_about(needed, at):
            for arrival in _arrivals(action, at):
                differences = [i for i, term in enumerate(arrival) if term != needed.terms[i]]
                if differences == [slot]:
                    return _Move(needed.terms, needed.terms[slot], arrival[slot])
    return None


def _came_from(fact: Fact) -> Atom:
    return Atom((CAME_FROM, *fact[1:]))


def _sensing(model: Model, pattern: Fact) -> Model:
    if any(sensed.observed and covers(sensed.pattern, pattern) for sensed in model.sensed):
        return model
    return replace(model, sensed=(*model.sensed, Sensed(pattern)))


def _resumable(model: Model, at: Fact, moves: dict[str, _Move]) -> Model:
    left = _came_from(at).terms
    settings = (*model.knowledge.settings, BeliefSettings(left, assume=False))
    model = replace(_sensing(model, left), knowledge=replace(model.knowledge, settings=settings))
    actions = dict(model.actions)
    for name, action in model.actions.items():
        if move := moves.get(name):
            action = replace(
                action,
                precondition=_loosened(action.precondition, move, model),
                invariant=_loosened_throughout(action.invariant, move, model),
            )
            actions[name] = _with(action, Effect(Operation.DELETE, _came_from(move.departure)))
        elif moves and _arrivals(action, at):
            (variable,) = variables_of(at, model).values()
            variable = variable._replace(
                name="?" + "-".join(("any", *action.variables)).replace("?", "")
            )
            target = Atom(tuple(variable.name if is_variable(term) else term for term in left))
            actions[name] = _with(action, Effect(Operation.DELETE, target, variables=(variable,)))
    methods = tuple(_resumable_method(method, moves, model) for method in model.methods)
    return replace(model, actions=actions, methods=methods)


def _is_link(part: Formula, move: _Move, model: Model) -> bool:
    """Whether it is a lasting fact about the two ends alone, such as (connected ?from ?to)."""
    return free_variables(part) == {move.origin, move.goal} and model.changeable.isdisjoint(
        atom.name for atom in atoms(part)
    )


def _loosened(condition: Formula, move: _Move, model: Model) -> Formula:
    """Having come from a place is as good as being there, and the way back to it is always open."""
    left = _came_from(move.departure)

    def loosened(part: Formula) -> Formula:
        if part == Atom(move.departure):
            return Or((part, left))
        if _is_link(part, move, model):
            return Or((part, And((left, Equal(move.origin, move.goal)))))
        return part

    return conjunction(map(loosened, conjuncts(condition)))


def _loosened_throughout(condition: Formula, move: _Move, model: Model) -> Formula:
    back = Equal(move.origin, move.goal)
    parts = conjuncts(condition)
    return conjunction(Or((p, back)) if _is_link(p, move, model) else p for p in parts)


def _resumable_method(method: Method, moves: dict[str, _Move], model: Model) -> Method:
    """A method that begins with a move asks no more of the robot's place than the move does."""
    call = method.body.subtasks[0].call if method.body.subtasks else None
    if call is None or call.name not in moves:
        return method
    binding, move = model.actions[call.name].bind(call.terms), moves[call.name]
    origin, goal = Atom((move.origin, move.goal)).ground(binding)
    move = _Move(Atom(move.departure).ground(binding), origin, goal)
    return replace(method, context=_loosened(method.context, move, model))


def _with(action: Action, effect: Effect) -> Action:
    if action.durative:
        return replace(action, start_effects=(*action.start_effects, effect))
    return replace(action, effects=(*action.effects, effect))


def _costed(model: Model, places: Places, moves: dict[str, _Move]) -> Model:
    """A domain that counts its own costs, or whose moves take time by their length, is left so."""
    if TOTAL_COST[0] in model.functions:
        return replace(model, metric=Atom(TOTAL_COST))
    (variable,) = variables_of(places.at, model).values()
    ends = (variable._replace(name="?from"), variable._replace(name="?to"))
    functions = {DISTANCE: ends, **model.functions, TOTAL_COST[0]: ()}
    bounds = (bound for name in moves for bound in model.actions[name].duration or ())
    unplaced = model.objects_of(*variable.types).keys() - {*places.named, places.between}
    if (
        unplaced
        or DISTANCE in model.predicates
        or len(functions[DISTANCE]) != len(ends)
        or any(atoms(bound) for bound in bounds)
    ):
        return model
    actions = dict(model.actions)
    for name, action in model.actions.items():
        if action.all_effects:
            amount = _cost(name, moves, model)
            actions[name] = _with(action, Effect(Operation.INCREASE, Atom(TOTAL_COST), amount))
    return replace(model, functions=functions, actions=actions, metric=Atom(TOTAL_COST))


def _cost(name: str, moves: dict[str, _Move], model: Model) -> Expression:
    """A move that does all that another does, and more, must not be taken just to get there."""
    if name not in moves:
        return _STEP
    distance = Atom((DISTANCE, moves[name].origin, moves[name].goal))
    changes = {other: model.actions[other].changed_predicates for other in moves}
    does_more = any(changed < changes[name] for changed in changes.values())
    return Arithmetic("+", (distance, _STEP)) if does_more else distance
