"""Formulas and numeric expressions. `str` writes any of them as PDDL."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from bdi_agent.model.facts import Fact, Value, show, show_number

Binding: TypeAlias = Mapping[str, str]
"""Variables, which start with '?', to objects."""

DURATION = "?duration"


class Parameter(NamedTuple):
    name: str
    types: tuple[str, ...] = ("object",)
    """More than one for `either`."""

    def __str__(self) -> str:
        kind = self.types[0] if len(self.types) == 1 else show(("either", *self.types))
        return f"{self.name} - {kind}"


@dataclass(frozen=True, slots=True)
class Atom:
    """A predicate, function, action or task, applied to objects and variables."""

    terms: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.terms[0]

    def ground(self, binding: Binding) -> Fact:
        return tuple(map(binding.get, self.terms, self.terms))

    def __str__(self) -> str:
        return show(self.terms)


@dataclass(frozen=True, slots=True)
class Number:
    value: float

    def __str__(self) -> str:
        return show_number(self.value)


@dataclass(frozen=True, slots=True)
class Duration:
    """The duration of the enclosing action, which a binding holds as text under DURATION."""

    def __str__(self) -> str:
        return DURATION


@dataclass(frozen=True, slots=True)
class Arithmetic:
    operator: str
    operands: tuple[Expression, ...]

    def __str__(self) -> str:
        return group(self.operator, *self.operands)


@dataclass(frozen=True, slots=True)
class Compare:
    operator: str
    left: Expression
    right: Expression

    def __str__(self) -> str:
        return group(self.operator, self.left, self.right)


@dataclass(frozen=True, slots=True)
class Equal:
    left: str
    right: str

    def __str__(self) -> str:
        return group("=", self.left, self.right)


@dataclass(frozen=True, slots=True)
class Not:
    part: Formula

    def __str__(self) -> str:
        return group("not", self.part)


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return group("and", *self.parts)


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Formula, ...]

    def __str__(self) -> str:
        return group("or", *self.parts)


@dataclass(frozen=True, slots=True)
class Quantified:
    universal: bool
    variables: tuple[Parameter, ...]
    body: Formula
    memo: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """Where the evaluator keeps what it has prepared for this formula."""

    def __str__(self) -> str:
        return group("forall" if self.universal else "exists", group(*self.variables), self.body)


Expression: TypeAlias = Number | Atom | Duration | Arithmetic
Formula: TypeAlias = Atom | Compare | Equal | Not | And | Or | Quantified

TRUE = And(())


def group(*items: object) -> str:
    return f"({' '.join(map(str, items))})"


def is_variable(term: str) -> bool:
    return term[0] == "?"


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def conjunction(formulas: Iterable[Formula]) -> Formula:
    """The formulas joined by one flat `and`."""
    parts = tuple(part for formula in formulas for part in conjuncts(formula))
    return parts[0] if len(parts) == 1 else And(parts)


def negation(formula: Formula) -> Formula:
    """The opposite, with `not` pushed down to the atoms."""
    match formula:
        case Not(part):
            return part
        case And(parts):
            return Or(tuple(map(negation, parts)))
        case Or(parts):
            return conjunction(map(negation, parts))
        case Quantified(universal, variables, body):
            return Quantified(not universal, variables, negation(body))
    return Not(formula)


def literal(fact: Fact, value: bool | float) -> Formula:
    """The formula which says that a fact has this value."""
    if isinstance(value, bool):
        return Atom(fact) if value else Not(Atom(fact))
    return Compare("=", Atom(fact), Number(value))


def as_assignment(formula: Formula) -> tuple[Fact, Value] | None:
    """The reverse of `literal`; None for any other formula."""
    match formula:
        case Atom(terms):
            return terms, True
        case Not(Atom(terms)):
            return terms, False
        case Compare("=", Atom(terms), Number(value)):
            return terms, value
    return None


def leaves(
    item: Formula | Expression, positive: bool = True
) -> Iterator[tuple[Atom | Equal, bool]]:
    """Every atom, fluent and equality inside, and whether it stands unnegated."""
    match item:
        case Atom() | Equal():
            yield item, positive
        case Not(part):
            yield from leaves(part, not positive)
        case And(parts) | Or(parts) | Arithmetic(_, parts):
            for inner in parts:
                yield from leaves(inner, positive)
        case Compare(_, left, right):
            yield from leaves(left, positive)
            yield from leaves(right, positive)
        case Quantified(body=body):
            yield from leaves(body, positive)


def atoms(item: Formula | Expression) -> list[Atom]:
    return [leaf for leaf, _ in leaves(item) if isinstance(leaf, Atom)]


def free_variables(item: Formula | Expression) -> set[str]:
    match item:
        case Quantified(_, variables, body):
            return free_variables(body) - {variable.name for variable in variables}
        case Not(part):
            return free_variables(part)
        case And(parts) | Or(parts):
            return set().union(*map(free_variables, parts))
        case Equal(left, right):
            return set(filter(is_variable, (left, right)))
    return {term for atom in atoms(item) for term in atom.terms if is_variable(term)}


def substitute(formula: Formula, binding: Binding) -> Formula:
    if isinstance(formula, Atom):
        return Atom(formula.ground(binding))
    if isinstance(formula, And | Or):
        return type(formula)(tuple([substitute(part, binding) for part in formula.parts]))
    match formula:
        case Not(part):
            return Not(substitute(part, binding))
        case Equal(left, right):
            return Equal(binding.get(left, left), binding.get(right, right))
        case Compare(operator, first, second):
            return Compare(
                operator, substitute_number(first, binding), substitute_number(second, binding)
            )
        case Quantified(universal, variables, body):
            hidden = {variable.name for variable in variables}
            outer = {name: value for name, value in binding.items() if name not in hidden}
            return Quantified(universal, variables, substitute(body, outer))


def substitute_number(expression: Expression, binding: Binding) -> Expression:
    match expression:
        case Atom():
            return Atom(expression.ground(binding))
        case Arithmetic(operator, operands):
            return Arithmetic(operator, tuple(substitute_number(o, binding) for o in operands))
        case Duration() if DURATION in binding:
            return Number(float(binding[DURATION]))
    return expression


def unify(pattern: Atom, fact: Fact) -> dict[str, str] | None:
    """The binding that turns the pattern into the fact, if there is one."""
    if len(pattern.terms) != len(fact):
        return None
    binding: dict[str, str] = {}
    for term, value in zip(pattern.terms, fact, strict=True):
        if (binding.setdefault(term, value) if is_variable(term) else term) != value:
            return None
    return binding
