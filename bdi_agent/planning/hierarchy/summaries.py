"""What every decomposition of a task has in common, worked out from the methods alone."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.formulas import (
    DURATION,
    And,
    Atom,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    as_assignment,
    atoms,
    conjuncts,
    free_variables,
    is_variable,
    substitute,
)
from bdi_agent.model.graphs import reachable
from bdi_agent.model.methods import Method, Subtask
from bdi_agent.model.model import Model

Types: TypeAlias = Mapping[str, tuple[str, ...]]
"""The types of the variables in scope."""

Term: TypeAlias = str | tuple[str, ...]
"""An object, a variable, or any object of these types."""

Changes: TypeAlias = dict[tuple[str, bool], set[tuple[Term, ...]]]
"""For each name and new value, the patterns of the arguments."""

_ANYTHING = ("", True)


@dataclass
class Summary:
    """Of an action or task, whose arguments are called ?1, ?2 and so on."""

    changes: Changes = field(default_factory=dict)
    """All that it may change."""
    needs: list[Formula] = field(default_factory=list)
    """Some of what must hold at its start, unless other tasks are interleaved with it."""
    fewest_actions: float = math.inf
    """Infinite if no decomposition ends."""


class Summaries:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.methods: dict[str, list[Method]] = {name: [] for name in model.tasks}
        for method in model.methods:
            if method.task:
                self.methods[method.task.name].append(method)
        postponed = (s.goal for m in model.methods for s in m.body.subtasks if s.postponed)
        self._changeable = model.changeable | {a.name for goal in postponed for a in atoms(goal)}
        self._of = {name: Summary() for name in model.tasks}
        self._of |= {name: _summarise(action) for name, action in model.actions.items()}
        self._overlaps: dict[tuple[tuple[str, ...], tuple[str, ...]], bool] = {}
        self._callers: dict[str, dict[str, None]] = {name: {} for name in self._of}
        for name, methods in self.methods.items():
            for call in (s.call for m in methods for s in m.body.subtasks if s.call):
                self._callers[call.name][name] = None
        # What a task needs depends on all that its subtasks may change, so that is settled first.
        self._settle(self._update_changes)
        self._settle(self._update_needs)
        self.recursive = frozenset(
            name for name in model.tasks if name in reachable(self._callers[name], self._callers)
        )

    def fewest_actions(self, subtask: Subtask) -> float:
        if subtask.call is None or subtask.postponed:
            return 0.0
        return self._of[subtask.call.name].fewest_actions

    def needs(self, subtask: Subtask) -> list[Formula]:
        if subtask.call is None or subtask.postponed:
            return []
        arguments = _arguments(subtask.call.terms[1:])
        return [substitute(need, arguments) for need in self._of[subtask.call.name].needs]

    def changes(self, subtask: Subtask) -> Changes:
        if subtask.call is None or subtask.postponed:
            return {_ANYTHING: set()}
        arguments = _arguments(subtask.call.terms[1:])
        return _renamed(self._of[subtask.call.name].changes, arguments)

    def all_changes(self, subtasks: Iterable[Subtask]) -> Changes:
        changes: Changes = {}
        for subtask in subtasks:
            _merge(changes, self.changes(subtask))
        return changes

    def is_static(self, condition: Formula) -> bool:
        names = (name for atom in atoms(condition) for name in self.model.base_names(atom.name))
        return self._changeable.isdisjoint(names)

    def may_bring_about(self, changes: Changes, condition: Formula, types: Types) -> bool:
        if _ANYTHING in changes:
            return not self.is_static(condition)
        fact, value = as_assignment(condition) or ((), None)
        if not isinstance(value, bool) or fact[0] in self.model.derived:
            names = (name for atom in atoms(condition) for name in self.model.base_names(atom.name))
            return any((name, True) in changes or (name, False) in changes for name in names)
        wanted = [types.get(term, term) for term in fact[1:]]
        return any(
            all(self._may_be_equal(*pair, types) for pair in zip(wanted, pattern, strict=True))
            for pattern in changes.get((fact[0], value), ())
        )

    def needed_in_advance(
        self, subtasks: Sequence[Subtask], types: Types, interleaved: bool = False
    ) -> list[Formula]:
        """What these subtasks need and those before them cannot supply, so must hold already."""
        needed: dict[Formula, None] = {}
        earlier: list[Changes] = [{_ANYTHING: set()}] if interleaved else []
        for subtask in subtasks:
            for need in self.needs(subtask):
                if not any(self.may_bring_about(changes, need, types) for changes in earlier):
                    needed[need] = None
            earlier.append(self.changes(subtask))
        return list(needed)

    def _may_be_equal(self, one: Term, option: Term, types: Types) -> bool:
        other = types.get(option, option) if isinstance(option, str) else option
        objects_of = self.model.objects_of
        if isinstance(one, str):
            return one == other if isinstance(other, str) else one in objects_of(*other)
        if isinstance(other, str):
            return other in objects_of(*one)
        if (one, other) not in self._overlaps:
            self._overlaps[one, other] = not objects_of(*one).keys().isdisjoint(objects_of(*other))
        return self._overlaps[one, other]

    def _settle(self, update: Callable[[str], bool]) -> None:
        pending = dict.fromkeys(self.methods)
        while pending:
            name, _ = pending.popitem()
            if update(name):
                pending |= self._callers[name]

    def _update_changes(self, name: str) -> bool:
        summary = self._of[name]
        before = dict(summary.changes), summary.fewest_actions
        for method in self.methods[name]:
            outside: dict[str, Term] = {
                **types_of(method.body.parameters),
                **_task_arguments(method),
            }
            _merge(summary.changes, _renamed(self.all_changes(method.body.subtasks), outside))
            fewest = sum(map(self.fewest_actions, method.body.subtasks))
            summary.fewest_actions = min(summary.fewest_actions, fewest)
        return before != (summary.changes, summary.fewest_actions)

    def _update_needs(self, name: str) -> bool:
        common: list[Formula] | None = None
        for method in self.methods[name]:
            body, arguments = method.body, _task_arguments(method)
            lifted = self.needed_in_advance(
                body.subtasks, types_of(body.parameters), interleaved=not body.is_sequence
            )
            needs = dict.fromkeys(
                substitute(need, arguments)
                for need in (*movable(method.context), *lifted)
                if free_variables(need) <= arguments.keys()
            )
            common = [need for need in (needs if common is None else common) if need in needs]
        grown = len(common or ()) > len(self._of[name].needs)
        self._of[name].needs = common or []
        return grown


def types_of(parameters: Iterable[Parameter]) -> Types:
    return {parameter.name: parameter.types for parameter in parameters}


def movable(condition: Formula) -> list[Formula]:
    """The parts without quantifiers, whose variables could capture those of another scope."""
    return [part for part in conjuncts(condition) if not _quantifies(part)]


def _quantifies(formula: Formula) -> bool:
    if isinstance(formula, And | Or):
        return any(map(_quantifies, formula.parts))
    return _quantifies(formula.part) if isinstance(formula, Not) else type(formula) is Quantified


def _arguments(terms: Iterable[str]) -> dict[str, str]:
    return {f"?{at}": term for at, term in enumerate(terms, 1)}


def _by_position(terms: Iterable[str]) -> dict[str, str]:
    return {term: position for position, term in _arguments(terms).items() if is_variable(term)}


def _task_arguments(method: Method) -> dict[str, str]:
    assert isinstance(method.task, Atom)
    return _by_position(method.task.terms[1:])


def _summarise(action: Action) -> Summary:
    arguments = _by_position(action.variables)
    changes: Changes = {}
    for effect in action.all_effects:
        key = effect.target.name, effect.operation is not Operation.DELETE
        names: dict[str, Term] = {**arguments, **types_of(effect.variables)}
        _merge(changes, _renamed({key: {effect.target.terms[1:]}}, names))
    needs = [
        substitute(part, arguments)
        for part in movable(action.precondition)
        if not (action.durative and DURATION in str(part))
    ]
    return Summary(changes, needs, 1.0)


def _renamed(changes: Changes, names: Mapping[str, Term]) -> Changes:
    return {
        key: {tuple(names.get(t, t) if isinstance(t, str) else t for t in terms) for terms in known}
        for key, known in changes.items()
    }


def _merge(changes: Changes, more: Changes) -> None:
    for key, patterns in more.items():
        changes[key] = changes.get(key, set()) | patterns
