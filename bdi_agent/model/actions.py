"""Actions and their effects."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    DURATION,
    TRUE,
    Atom,
    Compare,
    Expression,
    Formula,
    Parameter,
    Quantified,
)


class Operation(StrEnum):
    ADD = "add"
    DELETE = "delete"
    ASSIGN = "assign"
    INCREASE = "increase"
    DECREASE = "decrease"
    SCALE_UP = "scale-up"
    SCALE_DOWN = "scale-down"


@dataclass(frozen=True)
class Effect:
    """One change, made for every value of `variables` that meets `condition`."""

    operation: Operation
    target: Atom
    amount: Expression | None = None
    variables: tuple[Parameter, ...] = ()
    condition: Formula = TRUE

    @cached_property
    def scope(self) -> Quantified | None:
        """The cases in which it happens; None if there is just one, which always does."""
        if not self.variables and self.condition == TRUE:
            return None
        return Quantified(False, self.variables, self.condition)


@dataclass(frozen=True)
class Action:
    name: str
    parameters: tuple[Parameter, ...] = ()
    precondition: Formula = TRUE
    effects: tuple[Effect, ...] = ()
    """Decided by the state at the start, and made at the end: all of a plain action's."""

    duration: tuple[Compare, ...] | None = None
    """Bounds on ?duration. Only a durative action has these, and the fields below."""
    invariant: Formula = TRUE
    end_condition: Formula = TRUE
    start_effects: tuple[Effect, ...] = ()
    end_effects: tuple[Effect, ...] = ()

    @property
    def durative(self) -> bool:
        return self.duration is not None

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        return (*self.start_effects, *self.effects, *self.end_effects)

    @property
    def changed_predicates(self) -> set[str]:
        return {effect.target.name for effect in self.all_effects if effect.amount is None}

    @property
    def conditions(self) -> tuple[Formula, ...]:
        return self.precondition, self.invariant, self.end_condition

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    def bind(self, call: Fact, duration: float = 0.0) -> dict[str, str]:
        binding = dict(zip(self.variables, call[1:], strict=True))
        if self.duration is not None:
            binding[DURATION] = repr(duration)
        return binding
