"""What deliberation and the executor tell each other, each in one ordered stream."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.events.beliefs import Revision
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.plans import NO_PLAN, Plan

START = "/start"
"""Ends the key of an action's start effects."""


class Order(StrEnum):
    RUN = "run"
    """Run this version of the plan. Actions that keep their id go on, and others are stopped."""
    HOLD = "hold"
    """Let running actions go on, but start nothing."""
    STOP = "stop"
    """Stop every action, and forget the intention."""
    DONE = "done"
    """Stop. The command's subject, whose outcome was unknown, was done."""
    NOT_DONE = "not done"
    ABANDON = "abandon"
    """Stop. What an action of unknown outcome may have changed is unknown from now on."""

    @property
    def stops(self) -> bool:
        return self not in (Order.RUN, Order.HOLD)


@dataclass(frozen=True, slots=True)
class Command:
    intention: str
    number: int
    order: Order
    revision: Revision
    """The beliefs that it was decided on. Nothing starts on older ones."""
    plan: Plan = NO_PLAN
    keep: Formula = TRUE
    """No action may start that would make one of these conjuncts stop holding."""
    heard: int = 0
    """How many reports on this intention have been taken."""
    subject: int = 0
    """The id of the action that the order says was done, or not."""


class Change(StrEnum):
    STARTED = "started"
    ENDED = "ended"
    FAILED = "failed"
    STOPPED = "stopped"
    REACHED = "reached"
    """An open subgoal is next."""
    HALTED = "halted"
    """Stopped by the stop latch."""
    DOUBTED = "doubted"
    """Only a person can say whether the action was done. It has not ended until then."""


class Report(NamedTuple):
    change: Change
    node: int
    reason: str = ""
    flux: tuple[Assignment, ...] = ()
    """On an action's start: the facts that it will change, with the values that they had."""
    call: Fact = ()
    """For an action that a table chose. It is no node of the plan, and its id is negative."""
    symptom: Symptom = Symptom.NONE
    """How the failure of an action that had started was noticed."""


@dataclass(frozen=True, slots=True)
class Progress:
    intention: str
    command: int
    """The number of the last command taken."""
    held: bool
    """Nothing will start until the next RUN."""
    revision: Revision
    """The beliefs that include all that is reported here."""
    reports: tuple[Report, ...]
    first: int = 0
    """How many reports came before these. Reports are repeated until they have been heard."""
    over: bool = False
    """The executor has nothing left of this intention."""
