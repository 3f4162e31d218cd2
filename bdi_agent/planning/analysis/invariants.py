"""Finds groups of facts in which no action can raise the number of true ones above one.

An invariant names some predicates, and for each the argument positions that form its key. The
facts with one key are a group: for a block as key, it is clear, held, or under one other block.
Whether a group has at most one true fact to begin with is for the user of these to check.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Equal, Not, conjuncts, is_variable
from bdi_agent.model.model import Model
from bdi_agent.planning.analysis.happenings import effects_of, happenings
from bdi_agent.planning.analysis.literals import could_equal, literals

Invariant: TypeAlias = Mapping[str, tuple[int, ...]]

_MOST_CANDIDATES = 400


class _Addition(NamedTuple):
    atom: Fact
    instant: int
    paid_by: list[Fact]
    """Atoms that the action has surely found true and taken away by then."""
    repeated: bool


class _Ledger(NamedTuple):
    additions: list[_Addition]
    required: list[Fact]
    distinct: list[Equal]


@lru_cache(maxsize=8)
def invariants(model: Model) -> tuple[Invariant, ...]:
    ledgers = [_ledger(action, model) for action in model.actions.values()]
    names = model.changeable - model.derived.keys() - {timed.fact[0] for timed in model.timed}
    queue: deque[Invariant] = deque(
        {name: key}
        for name, parameters in model.predicates.items()
        if name in names
        for size in (len(parameters) - 1, len(parameters))
        if size >= 0
        for key in combinations(range(1, len(parameters) + 1), size)
    )
    seen: set[object] = set()
    found = []
    while queue and len(seen) < _MOST_CANDIDATES:
        candidate = queue.popleft()
        # The order of the key's positions makes no difference.
        ordered = sorted(candidate)
        identity = (*ordered, frozenset(zip(*(candidate[name] for name in ordered), strict=True)))
        if identity in seen or not names.issuperset(candidate):
            continue
        seen.add(identity)
        if unpaid := _first_unpaid(candidate, ledgers):
            queue.extend(_extensions(candidate, unpaid))
        elif not any(_adds_two(candidate, ledger) for ledger in ledgers):
            found.append(candidate)
    return tuple(found)


def is_law(invariant: Invariant, model: Model) -> bool:
    """Whether a legal state can be taken to obey it, unseen.

    Not so if it only says that a stock never grows, or merely sums a finer invariant over objects.
    """
    added = {e.target.name for e in effects_of(model) if e.operation is Operation.ADD}
    return added.issuperset(invariant) and not any(
        all(len(key) > len(invariant.get(name, key)) for name, key in other.items())
        for other in invariants(model)
    )


def _ledger(action: Action, model: Model) -> _Ledger:
    additions: list[_Addition] = []
    taken: list[Fact] = []
    for instant, (_, condition, effects) in enumerate(happenings(action)):
        true = [atom for atom, value in literals(condition, model) if value]
        deleted = [
            e.target.terms for e in effects if e.operation is Operation.DELETE and not e.scope
        ]
        taken = taken + [atom for atom in deleted if atom in true]
        for effect in effects:
            if effect.operation is Operation.ADD:
                atom = effect.target.terms
                paid_by = [atom, *taken] if atom in true else taken
                additions.append(_Addition(atom, instant, paid_by, bool(effect.variables)))
    required = [atom for atom, value in literals(action.precondition, model) if value]
    denied = (part.part for part in conjuncts(action.precondition) if isinstance(part, Not))
    return _Ledger(additions, required, [part for part in denied if isinstance(part, Equal)])


def _key(candidate: Invariant, atom: Fact) -> Fact:
    return tuple([atom[at] for at in candidate[atom[0]]])


def _first_unpaid(candidate: Invariant, ledgers: list[_Ledger]) -> _Addition | None:
    for ledger in ledgers:
        for addition in ledger.additions:
            if addition.atom[0] not in candidate:
                continue
            key = _key(candidate, addition.atom)
            paid = any(a[0] in candidate and _key(candidate, a) == key for a in addition.paid_by)
            if addition.repeated or not paid:
                return addition
    return None


def _extensions(candidate: Invariant, unpaid: _Addition) -> Iterator[Invariant]:
    key = _key(candidate, unpaid.atom)
    for atom in () if unpaid.repeated else unpaid.paid_by:
        if atom[0] not in candidate:
            places = ([at for at in range(1, len(atom)) if atom[at] == term] for term in key)
            for positions in product(*places):
                yield {**candidate, atom[0]: positions}


def _adds_two(candidate: Invariant, ledger: _Ledger) -> bool:
    """Whether some call of the action could add two facts to one group."""
    additions = [addition for addition in ledger.additions if addition.atom[0] in candidate]
    for first, second in combinations(additions, 2):
        same = _unifier(_key(candidate, first.atom), _key(candidate, second.atom))
        if same is None:
            continue
        one, other = _renamed(first.atom, same), _renamed(second.atom, same)
        if one == other and first.instant == second.instant:
            continue
        if any(same.get(e.left, e.left) == same.get(e.right, e.right) for e in ledger.distinct):
            continue
        # Such a call is harmless if it needs two facts of that very group.
        required = (_renamed(atom, same) for atom in ledger.required if atom[0] in candidate)
        members = [atom for atom in required if _key(candidate, atom) == _key(candidate, one)]
        if all(could_equal(*pair) for pair in combinations(members, 2)):
            return True
    return False


def _renamed(atom: Fact, same: Mapping[str, str]) -> Fact:
    return (atom[0], *(same.get(term, term) for term in atom[1:]))


def _unifier(first: Fact, second: Fact) -> dict[str, str] | None:
    same: dict[str, str] = {}
    for left, right in zip(first, second, strict=True):
        old, new = same.get(left, left), same.get(right, right)
        if old == new:
            continue
        if not is_variable(old):
            old, new = new, old
        if not is_variable(old):
            return None
        same = {term: new if value == old else value for term, value in same.items()} | {old: new}
    return same
