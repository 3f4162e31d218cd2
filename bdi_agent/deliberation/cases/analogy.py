"""Carries a case over to a goal with the same features, but other objects."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from bdi_agent.deliberation.cases.case import Case, Occasion
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, atoms, leaves
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Node


def features_of(node: Node, model: Model) -> str:
    """Its task or its predicates, with the types of their objects."""
    facts = ((f[0], *("+".join(model.objects.get(t, ())) for t in f[1:])) for f in _facts(node))
    return "; ".join(map(" ".join, facts))


def analogies(case: Case, node: Node, today: Occasion, model: Model) -> Iterator[dict[str, str]]:
    """Exchanges of objects that make the case's goal this one, and its failure too if they can."""
    goals = [*zip(_facts(case.branch.anchor), _facts(node), strict=False)]
    then, now = ([each.step, *(fact for fact, _ in each.facts)] for each in (case.occasion, today))
    failures = [(a, b) for a, b in zip(then, now, strict=False) if a[:1] == b[:1]]
    closest, loosest = _exchange([*goals, *failures], model), _exchange(goals, model)
    yield from filter(None, (closest, None if loosest == closest else loosest))


def _facts(node: Node) -> list[Fact]:
    return [node.call] if node.call else [atom.terms for atom in atoms(node.formula)]


def _exchange(pairs: Iterable[tuple[Fact, Fact]], model: Model) -> dict[str, str]:
    """A permutation, so that objects that were distinct stay so. Empty if there is none."""
    names: dict[str, str] = {}
    for then, now in pairs:
        for old, new in zip(then[1:], now[1:], strict=True):
            if names.setdefault(old, new) != new:
                return {}
    back = {new: old for old, new in names.items()}
    if len(back) < len(names):
        return {}
    for loose in [new for new in back if new not in names]:
        origin = back[loose]
        while origin in back:
            origin = back[origin]
        names[loose] = origin
    names = {old: new for old, new in names.items() if old != new}
    alike = all(model.objects.get(old) == model.objects.get(new, ()) for old, new in names.items())
    return names if alike and _fixed_words(model).isdisjoint(names) else {}


@lru_cache(maxsize=8)
def _fixed_words(model: Model) -> frozenset[str]:
    """An object that a method names is unlike any other. Actions are checked when they are used."""
    words = {*model.predicates, *model.functions, *model.actions, *model.tasks}
    for method in model.methods:
        steps = (step.call or step.goal for step in method.body.subtasks)
        for item in (method.head, method.context, method.body.constraints, *steps):
            for leaf, _ in leaves(item):
                words.update(leaf.terms if isinstance(leaf, Atom) else (leaf.left, leaf.right))
    return frozenset(words)
