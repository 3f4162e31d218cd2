"""What failures have taught, for as long as it is believed. Every goal's plans heed it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bdi_agent.events.diagnosis import Avoidances, Avoided
from bdi_agent.model.actions import Operation
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, Value, show
from bdi_agent.model.formulas import Atom, is_variable, unify
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Plan

_MOST_KEPT = 256


class Firmness(IntEnum):
    """If there is no plan that heeds them all, precautions are set aside in this order."""

    PATIENT = 1
    """The plan is then made without it, and waits until it has run out."""
    WARY = 2
    """The plan is then made without it, as a last resort."""
    CORRECTIVE = 3


class Restraint(NamedTuple):
    """How a precaution narrows the model."""

    barred: tuple[Fact, ...] = ()
    """Patterns of calls."""
    action: str = ""
    needs: tuple[Assignment, ...] = ()
    """More preconditions of `action`, over its own variables."""
    deepened: str = ""
    """A method that is to postpone nothing."""
    until_it_works: bool = False

    def bars(self, call: Fact) -> bool:
        return any(unify(Atom(pattern), call) is not None for pattern in self.barred)


@dataclass(slots=True)
class Precaution:
    subject: str
    cause: Cause
    reason: str
    firmness: Firmness
    restraint: Restraint
    until: float
    strikes: int = 1
    """How often it has been taken, without being forgotten in between."""


def against(fact: Fact, value: Value, model: Model) -> Restraint:
    """Bars every call that may give the fact this truth value."""
    operation = Operation.ADD if value else Operation.DELETE
    return Restraint(
        tuple(
            Atom((action.name, *action.variables)).ground(binding)
            for action in model.actions.values()
            for effect in action.all_effects
            if effect.operation is operation and (binding := unify(effect.target, fact)) is not None
        )
    )


def contest(fact: Fact) -> str:
    """The subject of a precaution against fighting over a fact."""
    return f"changing {show(fact)}"


class Precautions:
    def __init__(self) -> None:
        self._taken: dict[str, Precaution] = {}
        """Also those that ran out lately, since a relapse is answered more firmly."""

    def in_force(self, now: float) -> list[Precaution]:
        return [precaution for precaution in self._taken.values() if precaution.until > now]

    def to_wait_for(self, plan: Plan, running: Collection[int], now: float) -> Iterator[Precaution]:
        for precaution in self.in_force(now):
            calls = (step.call for step in plan.actions if step.id not in running)
            if precaution.firmness is Firmness.PATIENT and any(
                map(precaution.restraint.bars, calls)
            ):
                yield precaution

    def strikes(self, subject: str, now: float, memory: float) -> int:
        earlier = self._taken.get(subject)
        return earlier.strikes if earlier and now < earlier.until + memory else 0

    def take(self, precaution: Precaution) -> None:
        self._taken.pop(precaution.subject, None)
        self._taken[precaution.subject] = precaution
        if len(self._taken) > _MOST_KEPT:
            del self._taken[next(iter(self._taken))]

    def absolve(self, call: Fact) -> None:
        """The call has worked, so its skill has recovered, and its model may be trusted again."""
        for subject, precaution in list(self._taken.items()):
            if precaution.restraint.until_it_works and precaution.restraint.bars(call):
                del self._taken[subject]

    def keep_fitting(self, old: Model, new: Model) -> None:
        """Forget what was learned of actions that have changed, and of objects that are gone."""

        def fits(restraint: Restraint) -> bool:
            names = {*filter(None, [restraint.action]), *(call[0] for call in restraint.barred)}
            terms = (term for call in restraint.barred for term in call[1:])
            needed = [fact[0] for fact, _ in restraint.needs]
            return (
                all(old.actions.get(name) == new.actions.get(name) for name in names)
                and all(is_variable(term) or term in new.objects for term in terms)
                and all(old.predicates.get(name) == new.predicates.get(name) for name in needed)
            )

        self._taken = {s: p for s, p in self._taken.items() if fits(p.restraint)}

    def report(self, now: float) -> Avoidances:
        taken = self.in_force(now)
        return Avoidances(
            tuple(Avoided(p.subject, p.cause, p.reason, p.until - now) for p in taken)
        )
