"""What an agent file says about beliefs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.formulas import TRUE, Atom, Formula, Parameter, unify
from bdi_agent.model.graphs import grouped


class Sensed(NamedTuple):
    """Facts that are unknown until something settles them."""

    pattern: Fact
    sensed_by: Fact = ()
    """The action that finds them out, over the same variables; none if a sensor always does."""
    observed: bool = True
    """A sensor settles them, so they are never asserted for an action."""


class BeliefSettings(NamedTuple):
    pattern: Fact
    stale: float = 0.0
    """Seconds until a report is forgotten; 0 for never."""
    assume: Value = None
    prior: float = 0.0
    """0 for none."""
    true_above: float = 1.0
    false_below: float = 0.0
    askable: bool = True


@dataclass(frozen=True, slots=True)
class Constraint:
    """Different facts of these patterns never all hold while the guard does."""

    name: str
    variables: tuple[Parameter, ...]
    facts: tuple[Fact, ...]
    guard: Formula = TRUE


@dataclass(frozen=True, slots=True)
class Demon:
    """A forward rule. It believes while its condition holds, and does the rest as it comes true."""

    name: str
    variables: tuple[Parameter, ...]
    condition: Formula
    believes: tuple[Assignment, ...] = ()
    retracts: tuple[Fact, ...] = ()
    goal: Formula = TRUE
    tasks: tuple[Fact, ...] = ()
    priority: int = 0
    commitment: Commitment = Commitment.SINGLE_MINDED
    patience: float = -1.0

    @property
    def raises_goal(self) -> bool:
        return self.goal != TRUE or bool(self.tasks)


class Evidence(NamedTuple):
    """Multiplies its conclusion's odds, once for each binding of its variables."""

    name: str
    variables: tuple[Parameter, ...]
    condition: Formula
    conclusion: Fact
    sufficiency: float = 1.0
    """The factor if the condition is true."""
    necessity: float = 1.0
    """The factor if it is false."""


_PLAIN = BeliefSettings(())


@dataclass(frozen=True)
class Knowledge:
    settings: tuple[BeliefSettings, ...] = ()
    """The most specific pattern first."""
    constraints: tuple[Constraint, ...] = ()
    demons: tuple[Demon, ...] = ()
    evidence: tuple[Evidence, ...] = ()

    def settings_of(self, fact: Fact) -> BeliefSettings:
        for pattern, settings in self._settings_by_name.get(fact[0], ()):
            if unify(pattern, fact) is not None:
                return settings
        return _PLAIN

    @cached_property
    def _settings_by_name(self) -> dict[str, list[tuple[Atom, BeliefSettings]]]:
        return grouped((each.pattern[0], (Atom(each.pattern), each)) for each in self.settings)
