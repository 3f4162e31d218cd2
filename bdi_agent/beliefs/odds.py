"""The subjective Bayesian method of Duda, Hart and Nilsson (1976)."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bdi_agent.model.declared.knowledge import Evidence

# Evidence never makes a fact certain, so odds stay finite.
_MOST_LOG_ODDS = 30.0
_LEAST_CHANCE = math.exp(-_MOST_LOG_ODDS)


class Degree(NamedTuple):
    """How probable a formula is now, and how probable it was before any evidence."""

    probability: float
    prior: float

    def opposite(self) -> "Degree":
        return Degree(1 - self.probability, 1 - self.prior)


def odds(probability: float) -> float:
    return max(probability, _LEAST_CHANCE) / max(1 - probability, _LEAST_CHANCE)


def updated(prior: float, factors: Iterable[float]) -> float:
    """The probability whose odds are the prior's times the factors, in whatever order they come."""
    shift = math.fsum(map(math.log, factors))
    if not shift:
        return prior
    log_odds = max(-_MOST_LOG_ODDS, min(math.log(odds(prior)) + shift, _MOST_LOG_ODDS))
    return 1 / (1 + math.exp(-log_odds))


def factor(rule: Evidence, condition: Degree, prior: float) -> float:
    """What the rule multiplies the odds by, for a conclusion with this prior."""
    probability, pivot = condition
    if probability in (0, 1):
        return rule.sufficiency if probability else rule.necessity
    if probability == pivot:
        return 1.0
    if probability > pivot:
        share, limit = (probability - pivot) / (1 - pivot), rule.sufficiency
    else:
        share, limit = (pivot - probability) / pivot, rule.necessity
    return odds(prior + share * (updated(prior, [limit]) - prior)) / odds(prior)


def all_of(degrees: Iterable[Degree | None]) -> Degree | None:
    """The minimum. Parts without a degree leave it open, unless the others speak against it."""
    parts = list(degrees)
    known = [part for part in parts if part is not None]
    least = Degree(
        min((part.probability for part in known), default=1.0),
        min((part.prior for part in known), default=1.0),
    )
    against = least.probability == 0 or least.probability < least.prior
    return least if against or len(known) == len(parts) else None


def any_of(degrees: Iterable[Degree | None]) -> Degree | None:
    none = all_of(degree and degree.opposite() for degree in degrees)
    return none and none.opposite()
