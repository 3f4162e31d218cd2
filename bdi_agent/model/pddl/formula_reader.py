"""Reads typed lists, atoms, expressions and formulas, checking their names against a model."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from bdi_agent.model.errors import unknown
from bdi_agent.model.formulas import (
    DURATION,
    TRUE,
    Arithmetic,
    Atom,
    Compare,
    Duration,
    Equal,
    Expression,
    Formula,
    Number,
    Or,
    Parameter,
    Quantified,
    conjunction,
    group,
    is_variable,
    negation,
)
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Word,
    as_group,
    as_word,
    error_at,
    operands,
    word_at,
)

Scope: TypeAlias = Mapping[str, Parameter]

COMPARISONS = ("<", "<=", "=", ">=", ">")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_TRAJECTORY_CONSTRAINTS = ("always", "sometime", "within", "at-most-once", "hold-during")


def scope_of(parameters: Sequence[Parameter], outer: Scope | None = None) -> dict[str, Parameter]:
    return {**(outer or {}), **{parameter.name: parameter for parameter in parameters}}


def is_number(item: Item) -> bool:
    return isinstance(item, Word) and _NUMBER.fullmatch(item) is not None


def read_number(item: Item) -> float:
    word = as_word(item, "a number")
    if not is_number(word) or not math.isfinite(float(word)):
        raise error_at(word, f"expected a number such as 2.5, but found '{word}'")
    return float(word)


def typed_list(items: Sequence[Item]) -> list[tuple[Word, list[Word]]]:
    """Each name in `a b - t c`, with the types given for it."""
    spaced: list[Item] = []
    for item in items:
        if isinstance(item, Word) and len(item) > 1 and item[0] == "-":
            spaced += word_at(item, "-"), word_at(item, item[1:])
        elif isinstance(item, Word) and len(item) > 1 and item[-1] == "-":
            spaced += word_at(item, item[:-1]), word_at(item, "-")
        else:
            spaced.append(item)
    typed: list[tuple[Word, list[Word]]] = []
    types: list[Word] = []
    remaining = iter(spaced)
    for item in remaining:
        if item != "-":
            typed.append((as_word(item, "a name"), types))
            continue
        if (kind := next(remaining, None)) is None:
            raise error_at(item, "expected a type after '-'")
        either = isinstance(kind, Group) and kind.head == "either"
        members = kind[1:] if isinstance(kind, Group) and either else [kind]
        types += [as_word(member, "a type or (either ...)") for member in members]
        types = []
    return typed


class FormulaReader:
    """Without a model it checks syntax alone, for text that we wrote ourselves."""

    def __init__(self, model: Model | None, faults: Faults) -> None:
        self.model = model or Model("")
        self.faults = faults
        self._checking = model is not None

    def types(self, words: list[Word]) -> tuple[str, ...]:
        for word in words:
            if self._checking and word != "object" and word not in self.model.types:
                self.faults.add(word, unknown("type", word, self.model.types))
        return tuple(map(str, words)) or ("object",)

    def parameters(self, items: Sequence[Item], distinct: bool = True) -> tuple[Parameter, ...]:
        found: list[Parameter] = []
        names: set[str] = set()
        for name, types in typed_list(items):
            if not is_variable(name) or name == "?":
                self.faults.add(name, f"'{name}' is not a variable; write '?{name.strip('?')}'")
            elif distinct and name in names:
                self.faults.add(name, f"'{name}' is declared twice; rename one")
            names.add(name)
            found.append(Parameter(str(name), self.types(types)))
        return tuple(found)

    def variables(self, item: Item | None) -> tuple[Parameter, ...]:
        return () if item is None else self.parameters(as_group(item, "a list of variables"))

    def term(self, item: Item, scope: Scope) -> str:
        word = as_word(item, "an object or a variable")
        if not self._checking:
            pass
        elif is_variable(word) and word not in scope:
            hint = "name an object, or use (exists ...)"
            message = unknown("variable", word, scope) if scope else f"'{word}' is unbound; {hint}"
            self.faults.add(word, message)
        elif not is_variable(word) and word not in self.model.objects:
            self.faults.add(word, unknown("object", word, [*self.model.objects, *scope]))
        return str(word)

    def call(self, item: Item, scope: Scope, kind: str, signatures: Signatures) -> Atom:
        """A name from `signatures` with its arguments."""
        call = as_group(item, f"a{'n' * (kind[0] in 'aeiou')} {kind}")
        if not call.head:
            raise error_at(call, f"expected the {kind}'s name after '('")
        signature = signatures.get(call.head)
        if self._checking and signature is None:
            raise error_at(call[0], unknown(kind, call.head, signatures))
        terms = [self.term(argument, scope) for argument in call[1:]]
        if signature is not None and len(signature) != len(terms):
            count = f"{len(signature)} argument{'s' * (len(signature) != 1)}"
            raise error_at(
                call,
                f"'{call.head}' takes {count}, not {len(terms)}: {group(call.head, *signature)}",
            )
        for argument, term, parameter in zip(call[1:], terms, signature or (), strict=False):
            if own := self._wrong_type(term, scope, parameter.types):
                wanted = " or ".join(parameter.types)
                message = f"'{term}' has type {own}, but '{call.head}' needs type {wanted}"
                self.faults.add(argument, message)
        return Atom((call.head, *terms))

    def _wrong_type(self, term: str, scope: Scope, wanted: tuple[str, ...]) -> str | None:
        """The term's type, if it can never be one of those wanted."""
        model = self.model
        if self.faults.strict and term in scope:
            own = scope[term].types
            # An unknown type has been reported already, and `object` fits all.
            known = all(kind in model.types for kind in (*own, *wanted))
            if known and not model.could_share_objects(own, wanted):
                return " or ".join(own)
        declared = model.objects.get(term, ("object",))
        fits = declared == ("object",) or term in model.objects_of(*wanted)
        return None if fits else declared[0]

    def atom(self, item: Item, scope: Scope) -> Atom:
        return self.call(item, scope, "predicate", self.model.predicates)

    def fluent(self, item: Item, scope: Scope) -> Atom:
        if isinstance(item, Word) and self.model.functions.get(item) == ():
            return Atom((str(item),))
        return self.call(item, scope, "function", self.model.functions)

    def expression(self, item: Item, scope: Scope) -> Expression:
        if is_number(item):
            return Number(read_number(item))
        if item == "#t":
            raise error_at(
                item, "continuous effects (#t) are not supported; use at start or at end"
            )
        if item == DURATION and (DURATION in scope or not self._checking):
            return Duration()
        if isinstance(item, Group) and item.head in ("+", "-", "*", "/"):
            if len(item) < (2 if item.head == "-" else 3):
                raise error_at(item, f"'{item.head}' needs two operands")
            return Arithmetic(item.head, tuple(self.expression(part, scope) for part in item[1:]))
        return self.fluent(item, scope)

    def formula(self, item: Item | None, scope: Scope) -> Formula:
        """A faulty part is noted, and read as true so that the rest is still checked."""
        if item is not None:
            with self.faults.collected():
                return self._formula(as_group(item, "a formula"), scope)
        return TRUE

    def _formula(self, item: Group, scope: Scope) -> Formula:
        head = item.head
        if head == "and" or not item:
            return conjunction(self.formula(part, scope) for part in item[1:])
        if head == "or":
            return Or(tuple(self.formula(part, scope) for part in item[1:]))
        if head == "not":
            return negation(self.formula(operands(item, "FORMULA")[0], scope))
        if head == "imply":
            premise, conclusion = (self.formula(p, scope) for p in operands(item, "IF", "THEN"))
            return Or((negation(premise), conclusion))
        if head in ("forall", "exists"):
            declared, body = operands(item, "(VARIABLES)", "FORMULA")
            variables = self.variables(declared)
            inner = self.formula(body, scope_of(variables, scope))
            return Quantified(head == "forall", variables, inner)
        if head in COMPARISONS:
            left, right = operands(item, "LEFT", "RIGHT")
            if head == "=" and self._is_term(left) and self._is_term(right):
                return Equal(self.term(left, scope), self.term(right, scope))
            return Compare(head, self.expression(left, scope), self.expression(right, scope))
        if self._checking and head not in self.model.predicates:
            if head == "preference":
                raise error_at(item, "preferences are not supported; make it a goal or drop it")
            if head in _TRAJECTORY_CONSTRAINTS:
                raise error_at(item, f"trajectory constraints such as '{head}' are not supported")
        return self.atom(item, scope)

    def _is_term(self, item: Item) -> bool:
        if not isinstance(item, Word) or item == DURATION or item in self.model.functions:
            return False
        return not is_number(item) or not self._checking or item in self.model.objects
