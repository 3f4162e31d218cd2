"""Spells out that an addition beats a deletion, where Kairos would otherwise get it wrong.

Kairos counts a deletion even if the same action adds the fact back, and so finds invariants that
do not hold, and proofs that are false.
"""

from collections.abc import Iterator
from dataclasses import replace

from bdi_agent.model.actions import Effect, Operation
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Equal,
    Formula,
    Quantified,
    conjunction,
    conjuncts,
    negation,
    substitute,
)
from bdi_agent.planning.analysis.literals import could_equal


def with_real_deletions(effects: tuple[Effect, ...], condition: Formula) -> tuple[Effect, ...]:
    """The same changes, but no deletion happens where a fact that was true is added back."""
    readded = [
        effect
        for effect in effects
        if effect.operation is Operation.ADD
        and effect.target in (*conjuncts(condition), *conjuncts(effect.condition))
    ]
    kept = []
    for effect in effects:
        undone = list(_undoings(effect, readded)) if effect.operation is Operation.DELETE else []
        if TRUE not in undone:
            guarded = conjunction((effect.condition, *map(negation, undone)))
            kept.append(replace(effect, condition=guarded))
    return tuple(kept)


def _undoings(deletion: Effect, additions: list[Effect]) -> Iterator[Formula]:
    """For each addition that could put the deleted fact back, when it does."""
    for addition in additions:
        fresh = {variable.name: f"{variable.name}a" for variable in addition.variables}
        added, deleted = Atom(addition.target.ground(fresh)), deletion.target
        if could_equal(added.terms, deleted.terms):
            pairs = zip(added.terms, deleted.terms, strict=True)
            same = (Equal(one, other) for one, other in pairs if one != other)
            case = conjunction((substitute(addition.condition, fresh), *same))
            variables = tuple(v._replace(name=fresh[v.name]) for v in addition.variables)
            yield Quantified(False, variables, case) if variables else case
