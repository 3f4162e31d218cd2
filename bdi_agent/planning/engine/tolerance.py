"""Gives Kairos, which compares numbers exactly, the tolerance that our evaluator has."""

from collections.abc import Iterator
from functools import lru_cache

from bdi_agent.model.actions import Operation
from bdi_agent.model.evaluator import ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE
from bdi_agent.model.formulas import (
    And,
    Arithmetic,
    Compare,
    Duration,
    Expression,
    Formula,
    Not,
    Number,
    Or,
    Quantified,
)
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.planning.analysis.happenings import effects_of
from bdi_agent.planning.steps import Task


def has_fractions(task: Task) -> bool:
    """Whether rounding can arise. Whole numbers compare the same with or without a tolerance."""
    model = task.state.model
    if not model.functions:
        return False
    values = (*task.state.values.values(), *(timed.value for timed in model.timed))
    return any(v and v % 1 for v in values) or _is_fractional(task.goal) or _makes_fractions(model)


def tolerant(comparison: Compare) -> Formula:
    """Exact comparisons that hold just where the evaluator finds this one true."""
    operator, left, right = comparison.operator, comparison.left, comparison.right
    sizes = (abs(side.value) for side in (left, right) if isinstance(side, Number))
    margin = Number(max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * max(sizes, default=0.0)))
    low, high = Arithmetic("-", (right, margin)), Arithmetic("+", (right, margin))
    if operator == "=":
        return And((Compare(">=", left, low), Compare("<=", left, high)))
    return Compare(operator, left, low if operator in (">=", "<") else high)


@lru_cache(maxsize=8)
def _makes_fractions(model: Model) -> bool:
    divides = any(effect.operation is Operation.SCALE_DOWN for effect in effects_of(model))
    return divides or any(map(_is_fractional, _calculations(model)))


def _calculations(model: Model) -> Iterator[Formula | Expression]:
    yield from (rule.body for rule in model.rules)
    for action in model.actions.values():
        yield from action.conditions
        for effect in action.all_effects:
            yield effect.condition
            if effect.amount is not None and effect.target.terms != TOTAL_COST:
                yield effect.amount


def _is_fractional(item: Formula | Expression) -> bool:
    match item:
        case Number(value):
            return bool(value % 1)
        case Duration() | Arithmetic("/"):
            return True
        case And(parts) | Or(parts) | Arithmetic(_, parts):
            return any(map(_is_fractional, parts))
        case Compare(_, left, right):
            return _is_fractional(left) or _is_fractional(right)
        case Not(part) | Quantified(body=part):
            return _is_fractional(part)
    return False
