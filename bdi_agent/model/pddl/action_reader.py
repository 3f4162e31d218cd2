"""Reads plain and durative actions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.formulas import (
    DURATION,
    Atom,
    Compare,
    Duration,
    Formula,
    Number,
    Parameter,
    Quantified,
    conjunction,
    free_variables,
    substitute,
    substitute_number,
)
from bdi_agent.model.pddl.formula_reader import COMPARISONS, FormulaReader, Scope, scope_of
from bdi_agent.model.pddl.syntax import Group, Item, and_parts, error_at, keywords, operands

_NUMERIC = ("assign", "increase", "decrease", "scale-up", "scale-down")
_TIMES = (("at", "start"), ("over", "all"), ("at", "end"))


def action_fields(section: Group) -> dict[str, Item]:
    durative = section.head == ":durative-action"
    own = (":duration", ":condition") if durative else (":precondition",)
    return keywords(section[2:], (":parameters", *own, ":effect"))


def read_action(name: str, section: Group, reader: FormulaReader) -> Action:
    fields = action_fields(section)
    parameters = reader.variables(fields.get(":parameters"))
    scope = scope_of(parameters)
    if section.head == ":action":
        precondition = reader.formula(fields.get(":precondition"), scope)
        effects = _effects(fields.get(":effect"), scope, reader)
        return Action(name, parameters, precondition, tuple(effects))
    if ":duration" not in fields:
        reader.faults.add(section, f"'{name}' has no duration; add :duration (= ?duration 1)")
    scope[DURATION] = Parameter(DURATION)
    conditions = list(_timed_conditions(fields.get(":condition"), scope, reader))
    timed = list(_timed_effects(fields.get(":effect"), scope, reader))
    return Action(
        name,
        parameters,
        precondition=conjunction(c for time, c in conditions if time == "start"),
        invariant=conjunction(c for time, c in conditions if time == "all"),
        end_condition=conjunction(c for time, c in conditions if time == "end"),
        duration=tuple(_bounds(fields.get(":duration"), scope, reader)),
        start_effects=tuple(effect for time, effect in timed if time == "start"),
        effects=tuple(effect for time, effect in timed if time == "decided"),
        end_effects=tuple(effect for time, effect in timed if time == "end"),
    )


def _effects(item: Item | None, scope: Scope, reader: FormulaReader) -> list[Effect]:
    effects: list[Effect] = []
    for part in and_parts(item, "an effect"):
        with reader.faults.collected():
            effects += _effect(part, scope, reader)
    return effects


def _effect(item: Group, scope: Scope, reader: FormulaReader) -> list[Effect]:
    if item.head == "forall":
        declared, body = operands(item, "(VARIABLES)", "EFFECT")
        variables = reader.variables(declared)
        return [_for_all(variables, e) for e in _effects(body, scope_of(variables, scope), reader)]
    if item.head == "when":
        test, body = operands(item, "CONDITION", "EFFECT")
        condition = reader.formula(test, scope)
        return [_when(condition, effect) for effect in _effects(body, scope, reader)]
    if item.head in _NUMERIC and item.head not in reader.model.predicates:
        target, amount = operands(item, "(FUNCTION)", "AMOUNT")
        fluent = reader.fluent(target, scope)
        return [Effect(Operation(item.head), fluent, reader.expression(amount, scope))]
    if item.head in ("oneof", "probabilistic"):
        raise error_at(item, f"'{item.head}' effects are not supported; write the intended outcome")
    if item.head == "=":
        raise error_at(item, "'=' is not an effect; write (assign (FUNCTION) VALUE)")
    deleting = item.head == "not"
    atom = reader.atom(operands(item, "(FACT)")[0] if deleting else item, scope)
    if atom.name in reader.model.derived:
        raise error_at(item, f"'{atom.name}' is derived; change the facts that its rule reads")
    return [Effect(Operation.DELETE if deleting else Operation.ADD, atom)]


def _for_all(variables: tuple[Parameter, ...], effect: Effect) -> Effect:
    effect = _apart(effect, {variable.name for variable in variables})
    return replace(effect, variables=variables + effect.variables)


def _when(condition: Formula, effect: Effect) -> Effect:
    effect = _apart(effect, free_variables(condition))
    return replace(effect, condition=conjunction((condition, effect.condition)))


def _apart(effect: Effect, outer: set[str]) -> Effect:
    """With new names for its own variables that hide outer ones, as both now share one scope."""
    hiding = [variable.name for variable in effect.variables if variable.name in outer]
    if not hiding:
        return effect
    taken = f"{effect} {outer}"
    suffix = next(n for n in count(2) if not any(f"{name}-{n}" in taken for name in hiding))
    new = {name: f"{name}-{suffix}" for name in hiding}
    return Effect(
        effect.operation,
        Atom(effect.target.ground(new)),
        None if effect.amount is None else substitute_number(effect.amount, new),
        tuple(each._replace(name=new.get(each.name, each.name)) for each in effect.variables),
        substitute(effect.condition, new),
    )


def _time_of(item: Group) -> str | None:
    timed = len(item) == 3 and isinstance(item[2], Group) and (item[0], item[1]) in _TIMES
    return str(item[1]) if timed else None


def _timed_conditions(
    item: Item | None, scope: Scope, reader: FormulaReader
) -> Iterator[tuple[str, Formula]]:
    for part in and_parts(item, "a condition"):
        if time := _time_of(part):
            yield time, reader.formula(part[2], scope)
        elif part.head == "forall":
            declared, body = operands(part, "(VARIABLES)", "CONDITION")
            variables = reader.variables(declared)
            for inner_time, inner in _timed_conditions(body, scope_of(variables, scope), reader):
                yield inner_time, Quantified(True, variables, inner)
        elif part.head == "preference":
            reader.formula(part, scope)
        else:
            hint = "wrap it in (at start ...), (over all ...) or (at end ...)"
            reader.faults.add(part, f"this condition has no time; {hint}")


def _timed_effects(
    item: Item | None, scope: Scope, reader: FormulaReader
) -> Iterator[tuple[str, Effect]]:
    for part in and_parts(item, "an effect"):
        time = _time_of(part)
        if time in ("start", "end"):
            yield from ((time, effect) for effect in _effects(part[2], scope, reader))
        elif part.head == "forall":
            declared, body = operands(part, "(VARIABLES)", "EFFECT")
            variables = reader.variables(declared)
            for when, effect in _timed_effects(body, scope_of(variables, scope), reader):
                yield when, _for_all(variables, effect)
        elif part.head == "when":
            yield from _timed_conditional(part, scope, reader)
        else:
            # Reading it names a continuous effect, if that is what it is.
            if _effects(part[2] if time else part, scope, reader):
                hint = "wrap it in (at start ...) or (at end ...)"
                reader.faults.add(part, f"this effect has no time; {hint}")


def _timed_conditional(
    item: Group, scope: Scope, reader: FormulaReader
) -> Iterator[tuple[str, Effect]]:
    test, body = operands(item, "CONDITION", "EFFECT")
    tests = list(_timed_conditions(test, scope, reader))
    condition = conjunction(formula for _, formula in tests)
    tested = {time for time, _ in tests}
    for time, effect in _timed_effects(body, scope, reader):
        fixed = effect.scope is None and isinstance(effect.amount, Number | None)
        if tested <= {time}:
            yield time, _when(condition, effect)
        elif tested == {"start"} and fixed:
            yield "decided", _when(condition, effect)
        else:
            message = "conditional effects that span several times are not supported"
            reader.faults.add(item, f"{message}; write (at end (when ...))")


def _bounds(item: Item | None, scope: Scope, reader: FormulaReader) -> Iterator[Compare]:
    for part in and_parts(item, "a duration"):
        bound = part[2] if _time_of(part) == "start" else part
        if not (
            isinstance(bound, Group) and bound.head in COMPARISONS and bound[1:2] == [DURATION]
        ):
            raise error_at(bound, "expected (= ?duration TIME), or the same with <= or >=")
        _, limit = operands(bound, DURATION, "TIME")
        yield Compare(bound.head, Duration(), reader.expression(limit, scope))
