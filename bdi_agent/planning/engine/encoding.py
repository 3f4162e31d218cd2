"""Writes a model as the plainest PDDL, so that Kairos reads whatever our reader does.

Every name becomes a letter and a number. Objects declared alike share one flat type, and a
parameter takes `either` of the flat types that fit it. Stored predicates and functions are untyped.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from bdi_agent.model.actions import Action, Effect
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import (
    And,
    Arithmetic,
    Atom,
    Binding,
    Compare,
    Equal,
    Expression,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    conjunction,
)
from bdi_agent.model.model import TOTAL_COST, TOTAL_TIME, Model, Rule, Signatures
from bdi_agent.model.pddl.writer import write_domain, write_problem
from bdi_agent.planning.engine.readding import with_real_deletions
from bdi_agent.planning.engine.tolerance import tolerant
from bdi_agent.planning.sequences import is_temporal
from bdi_agent.planning.steps import Task

_EMPTY_TYPE = "t"


class Encoding:
    def __init__(self, model: Model, fractions: bool = False) -> None:
        self._model = model
        self._fractions = fractions
        self._inlined = _to_inline(model)
        self._symbols = {
            TOTAL_TIME[0]: TOTAL_TIME[0],
            **_numbered("p", [*model.predicates, *model.functions]),
            TOTAL_COST[0]: TOTAL_COST[0],
        }
        self._objects = _numbered("o", model.objects)
        self._actions = _numbered("a", model.actions)
        tables = self._objects, self._actions, self._symbols
        self._meanings = {code: name for codes in tables for name, code in codes.items()}
        declared = dict.fromkeys(model.objects.values())
        self._types = {kinds: f"t{at}" for at, kinds in enumerate(declared)}
        self._meanings |= {code: " and ".join(kinds) for kinds, code in self._types.items()}
        self._mentioned: dict[str, None] = {}
        self._variable_types: dict[str, tuple[str, ...]] = {}
        # Kairos tries each derived fact that the declared types allow, so these must be narrow.
        self._heads = {
            name: self._head(name) for name in model.derived if name not in self._inlined
        }
        plain = Model(
            "model",
            types=dict.fromkeys([_EMPTY_TYPE, *self._types.values()], ("object",)),
            predicates=self._signatures(model.predicates),
            functions=self._signatures(model.functions),
            rules=tuple(self._rule(rule) for rule in model.rules if rule.predicate in self._heads),
            actions={self._actions[name]: self._action(a) for name, a in model.actions.items()},
            timed=tuple(timed._replace(fact=self._fact(timed.fact)) for timed in model.timed),
            metric=None if model.metric is None else self._expression(model.metric, {}),
        )
        self.constants = frozenset(self._mentioned)
        """The objects that the model itself names, which no problem can leave out."""
        self._plain = replace(plain, objects=self._declarations(self._mentioned))
        self.domain = write_domain(self._plain)

    def problem(self, task: Task) -> str:
        state, goal, objects = task.state, task.goal, task.objects
        values: Iterable[tuple[Fact, Value]] = state.values.items()
        kept = set(self._objects if objects is None else (*objects, *self.constants))
        if objects is not None:
            values = [item for item in values if kept.issuperset(item[0][1:])]
        if TOTAL_COST[0] in self._model.functions and TOTAL_COST not in state.values:
            values = [*values, (TOTAL_COST, 0.0)]
        plain = self._plain
        if plain.timed:
            coming = (timed._replace(fact=self._fact(timed.fact)) for timed in task.coming)
            plain = replace(plain, timed=tuple(coming))
        kept -= self.constants
        return write_problem(
            plain,
            [(self._fact(fact), value) for fact, value in values],
            self._formula(goal, {}),
            self._declarations(name for name in self._objects if name in kept),
        )

    def call(self, action: str, arguments: Iterable[str]) -> Fact:
        """A step of Kairos's plan, in the model's own names."""
        return tuple(self._meanings[code] for code in (action, *arguments))

    def translated(self, message: str) -> str:
        """A message of Kairos's, in the model's own names."""
        return re.sub(r"\b[aopt]\d+\b", lambda code: self._meanings.get(code[0], code[0]), message)

    def _declarations(self, objects: Iterable[str]) -> dict[str, tuple[str, ...]]:
        return {self._objects[name]: (self._types[self._model.objects[name]],) for name in objects}

    def _fact(self, fact: Fact) -> Fact:
        return (self._symbols[fact[0]], *map(self._objects.__getitem__, fact[1:]))

    def _signatures(self, signatures: Signatures) -> Signatures:
        return {
            self._symbols[name]: self._heads.get(name)
            or tuple(Parameter(f"?v{at}") for at in range(len(parameters)))
            for name, parameters in signatures.items()
        }

    def _declare(
        self, variables: Sequence[Parameter], outer: Binding
    ) -> tuple[tuple[Parameter, ...], Binding]:
        """The variables under new names, and the scope that gives those."""
        scope, declared = dict(outer), []
        first = 1 + max((int(code[2:]) for code in outer.values()), default=-1)
        for at, variable in enumerate(variables, first):
            scope[variable.name] = f"?v{at}"
            self._variable_types[f"?v{at}"] = self._fitting(variable.types)
            declared.append(Parameter(f"?v{at}", self._fitting(variable.types)))
        return tuple(declared), scope

    def _fitting(self, types: Collection[str]) -> tuple[str, ...]:
        supertypes = self._model.supertypes
        fitting = (
            t for kinds, t in self._types.items() if not supertypes(*kinds).isdisjoint(types)
        )
        return tuple(fitting) or (_EMPTY_TYPE,)

    def _head(self, name: str) -> tuple[Parameter, ...]:
        rules = (rule.parameters for rule in self._model.rules if rule.predicate == name)
        return tuple(
            Parameter(f"?w{at}", self._fitting([kind for each in place for kind in each.types]))
            for at, place in enumerate(zip(*rules, strict=True))
        )

    def _derived(self, atom: Atom, scope: Binding) -> Formula:
        """An argument whose type is too wide goes through a variable of the right one."""
        terms = list(self._atom(atom, scope).terms)
        stand_ins, equalities = [], []
        for at, parameter in enumerate(self._heads[atom.name], 1):
            if atom.terms[at] in scope:
                types = self._variable_types[terms[at]]
            else:
                types = (self._types[self._model.objects[atom.terms[at]]],)
            if not set(types).issubset(parameter.types):
                stand_ins.append(parameter)
                equalities.append(Equal(parameter.name, terms[at]))
                terms[at] = parameter.name
        typed = Atom(tuple(terms))
        return (
            Quantified(False, tuple(stand_ins), And((*equalities, typed))) if stand_ins else typed
        )

    def _definition(self, atom: Atom, scope: Binding) -> Formula:
        """The bodies of a derived atom's rules, to stand in its place."""
        terms = self._atom(atom, scope).terms[1:]
        ways = []
        for name, parameters, body in self._model.rules:
            if name == atom.name:
                declared, inner = self._declare(parameters, scope)
                same = (Equal(v.name, term) for v, term in zip(declared, terms, strict=True))
                way = conjunction((*same, self._formula(body, inner)))
                ways.append(Quantified(False, declared, way) if declared else way)
        return ways[0] if len(ways) == 1 else Or(tuple(ways))

    def _term(self, term: str, scope: Binding) -> str:
        if term in scope:
            return scope[term]
        self._mentioned[term] = None
        return self._objects[term]

    def _atom(self, atom: Atom, scope: Binding) -> Atom:
        return Atom((self._symbols[atom.name], *(self._term(t, scope) for t in atom.terms[1:])))

    def _expression(self, expression: Expression, scope: Binding) -> Expression:
        if isinstance(expression, Atom):
            return self._atom(expression, scope)
        if isinstance(expression, Arithmetic):
            operands = tuple(self._expression(operand, scope) for operand in expression.operands)
            return Arithmetic(expression.operator, operands)
        return expression

    def _comparison(self, comparison: Compare, scope: Binding) -> Compare:
        left, right = (self._expression(e, scope) for e in (comparison.left, comparison.right))
        return Compare(comparison.operator, left, right)

    def _formula(self, formula: Formula, scope: Binding) -> Formula:
        match formula:
            case Atom() if formula.name in self._inlined:
                return self._definition(formula, scope)
            case Atom():
                return (self._derived if formula.name in self._heads else self._atom)(
                    formula, scope
                )
            case Not(part):
                return Not(self._formula(part, scope))
            case And(parts) | Or(parts):
                return type(formula)(tuple(self._formula(part, scope) for part in parts))
            case Equal(left, right):
                return Equal(self._term(left, scope), self._term(right, scope))
            case Compare():
                exact = self._comparison(formula, scope)
                return tolerant(exact) if self._fractions else exact
            case Quantified(universal, variables, body):
                declared, inner = self._declare(variables, scope)
                written = self._formula(body, inner)
                return Quantified(universal, declared, written) if declared else written

    def _rule(self, rule: Rule) -> Rule:
        parameters, scope = self._declare(rule.parameters, {})
        return Rule(self._symbols[rule.predicate], parameters, self._formula(rule.body, scope))

    def _effects(self, effects: Iterable[Effect], outer: Binding) -> tuple[Effect, ...]:
        written = []
        for effect in effects:
            variables, scope = self._declare(effect.variables, outer)
            amount = None if effect.amount is None else self._expression(effect.amount, scope)
            target = self._atom(effect.target, scope)
            condition = self._formula(effect.condition, scope)
            written.append(Effect(effect.operation, target, amount, variables, condition))
        return tuple(written)

    def _action(self, action: Action) -> Action:
        parameters, scope = self._declare(action.parameters, {})
        bounds = action.duration and tuple(self._comparison(b, scope) for b in action.duration)
        precondition, invariant, ending = (self._formula(c, scope) for c in action.conditions)
        effects = self._effects(action.effects, scope)
        return Action(
            self._actions[action.name],
            parameters,
            precondition=precondition,
            effects=effects if action.durative else with_real_deletions(effects, precondition),
            duration=bounds,
            invariant=invariant,
            end_condition=ending,
            start_effects=with_real_deletions(
                self._effects(action.start_effects, scope), precondition
            ),
            end_effects=with_real_deletions(
                self._effects(action.end_effects, scope), conjunction((invariant, ending))
            ),
        )


def _to_inline(model: Model) -> frozenset[str]:
    """Kairos loses track of a derived predicate that reads a number, once time matters."""
    return frozenset(
        name
        for name, reads in model.derived.items()
        if is_temporal(model) and name not in reads and not reads.isdisjoint(model.functions)
    )


def _numbered(letter: str, names: Iterable[str]) -> Mapping[str, str]:
    return {name: f"{letter}{at}" for at, name in enumerate(names)}
