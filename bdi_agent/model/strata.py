"""The order in which forward rules settle, so that none reads a negation that is still open."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from bdi_agent.model.declared.knowledge import Demon, Evidence
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula, leaves
from bdi_agent.model.graphs import grouped, reachable
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import overlap

Forward: TypeAlias = Demon | Evidence


class Strata(NamedTuple):
    levels: dict[Forward, int]
    """From 1. Rules share a level only if they feed each other."""
    vicious: list[tuple[Forward, str]]
    """Each rule in a cycle that need not settle, with the predicate through which it runs."""


def stratify(model: Model) -> Strata:
    rules: list[Forward] = [*model.knowledge.demons, *model.knowledge.evidence]
    writers = grouped(
        (written[0], (at, written, plain))
        for at, rule in enumerate(rules)
        for written, plain in _writes(rule)
    )
    links = [
        [
            (at, read[0], positive and plain and isinstance(rule, Demon))
            for read, positive in _reads(rule.condition, model)
            for at, written, plain in writers.get(read[0], ())
            if overlap(read, written)
        ]
        for rule in rules
    ]
    feeders = {at: [feeder for feeder, _, _ in links[at]] for at in range(len(rules))}
    upstream = [reachable([at], feeders) for at in feeders]
    keys = [(len(above), sorted(above)) for above in upstream]
    ranked = sorted(keys)
    return Strata(
        {rule: 1 + bisect_left(ranked, key) for rule, key in zip(rules, keys, strict=True)},
        [
            (rule, name)
            for at, rule in enumerate(rules)
            for feeder, name, monotone in links[at]
            if not monotone and at in upstream[feeder]
        ],
    )


def _writes(rule: Forward) -> list[tuple[Fact, bool]]:
    """Each pattern that it concludes, and whether it can only make that true."""
    if isinstance(rule, Evidence):
        return [(rule.conclusion, False)]
    return [(fact, value is True) for fact, value in rule.believes]


def _reads(condition: Formula, model: Model) -> Iterator[tuple[Fact, bool]]:
    """Each stored pattern that it reads, through derived predicates too, and its sign."""
    frontier = [(condition, True)]
    unfolded: set[tuple[str, bool]] = set()
    while frontier:
        for leaf, positive in leaves(*frontier.pop()):
            if not isinstance(leaf, Atom):
                continue
            if leaf.name not in model.derived:
                yield leaf.terms, positive
            elif (leaf.name, positive) not in unfolded:
                unfolded.add((leaf.name, positive))
                frontier += [(rule.body, positive) for rule in model.rules_for[leaf.name]]
