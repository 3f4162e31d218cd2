"""A goal from its arrival to its one final answer: when it acts, waits, yields and gives up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bdi_agent.deliberation.blockage import Blockage
from bdi_agent.deliberation.demands import Footprint, footprint_of, time_needed
from bdi_agent.deliberation.herald import Herald
from bdi_agent.deliberation.intention import Intention
from bdi_agent.deliberation.means import Prospect, Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.standby import Standby
from bdi_agent.events.goals import GoalState, GoalSummary, Happening, Outcome, Submit
from bdi_agent.events.part import earliest
from bdi_agent.events.planning import Purpose
from bdi_agent.model.aims import Aim
from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Formula, conjunction
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import NEVER, Model
from bdi_agent.model.plans import ANY, Plan
from bdi_agent.model.relevance import relevant_names
from bdi_agent.model.support import mentions

if TYPE_CHECKING:
    from bdi_agent.deliberation.filter import Filter


class Goal:
    def __init__(self, request: Submit, aim: Aim, idle: bool, filter: Filter, mind: Mind) -> None:
        """An `idle` goal stands, and acts only when no other does."""
        self.id, self.wish, self.aim, self.idle = request.id, request.wish, aim, idle
        self.arrival = next(mind.numbers)
        self.concluded = False
        self.footprint = Footprint()
        self.intention: Intention | None = None
        self.cleanup: Intention | None = None
        self.restoring = False
        """It acts ahead of its trigger, because another goal's plan would breach it."""
        self.dormant = False
        """It is from before this launch, and waits for a person."""
        self.request = request
        self.standby = Standby(self, filter, mind)
        self._filter = filter
        self._mind = mind
        self.herald = Herald(self, mind)
        self.blockage = Blockage(mind)
        self.deadline = mind.now + self.wish.timeout if self.wish.timeout else None
        self.ending: Result | None = None
        self.suspending = False
        self._mentioned: tuple[Model | None, list[Fact]] = None, []

    @property
    def blocked(self) -> Result | None:
        """Why it waits for a change, having found no way."""
        return self.blockage.cause

    @property
    def current(self) -> Intention | None:
        return self.cleanup or self.intention

    @property
    def standing(self) -> bool:
        return self.aim.trigger is not None or self.idle

    @property
    def in_doubt(self) -> bool:
        """It has an action whose outcome only a person can tell."""
        return bool(self.current and self.current.line.doubts)

    @property
    def wake_at(self) -> float | None:
        waits_until = self.blockage.wake_at if self.standby.since is None else None
        own = () if self.ending else (self.deadline, waits_until)
        return earliest((*own, self.current.wake_at if self.current else None))

    def summary(self) -> GoalSummary:
        return self.herald.summary()

    def concerns(self) -> list[Fact]:
        """The facts, or whole names, whose change it must hear of even while it does not act."""
        aim, state = self.aim, self._mind.beliefs.state
        if self._mentioned[0] is not state.model:
            formulas = aim.target, aim.keep, aim.trigger or TRUE, aim.wanted_while
            self._mentioned = state.model, [f for x in formulas for f in mentions(x, state, {})]
        facts = self._mentioned[1] + (self.current.awaited if self.current else [])
        if self.blocked or self.wish.commitment is Commitment.OPEN_MINDED:
            wanted = conjunction((aim.target, self.keep()))
            facts += [(name, ANY) for name in relevant_names(state.model, wanted, aim.tasks)]
        return facts

    def stir(self, by_others: bool) -> None:
        """Something that concerns it has changed."""
        self.blockage.stir()
        if by_others and self.intention and self.wish.commitment is Commitment.OPEN_MINDED:
            self.intention.doubt(Purpose.FIRST)
        if self.id in self._filter.claims:
            if self.intention and self.intention.is_achieved():
                self.intention.doubt()
        elif not (self.standing or self.aim.tasks.subtasks) and self._mind.settled(self.aim.target):
            # Decided now, since another goal's next action may be about to undo it.
            self.end(Outcome.ACHIEVED, f"{self.aim.target} has come true")

    def end(self, outcome: Outcome, reason: str) -> None:
        """Its conclusion follows once the robot has stopped and cleaned up."""
        if self.ending and self.cleanup and outcome is Outcome.CANCELLED:
            self.cleanup.result = Result(outcome, reason)
            self.cleanup.pause()
        self.ending = self.ending or Result(outcome, reason)
        # Nobody who has stopped the robot and cancelled its goal expects it to move again.
        self.standby.forgoes_cleanup |= outcome is Outcome.CANCELLED and bool(self.standby.reason)

    def conclude(self) -> None:
        assert self.ending
        self.concluded, self.intention, self.cleanup = True, None, None
        self.herald.conclude(*self.ending[:2])

    def suspend(self, reason: str) -> None:
        if self.intention and not (self.cleanup or self.suspending):
            self.suspending = True
            self.intention.pause()
            self.tell(Happening.SUSPENDED, reason)

    def advance(self) -> None:
        """Do all that follows from the present beliefs and time."""
        self._check_deadline()
        if self.standby.intervenes():
            return
        self._check_reasons_to_end()
        while not self.concluded and self._step():
            pass
        self.blockage.stirred = False

    def keep(self) -> Formula:
        return self._filter.keep_for(self)

    def spare(self) -> Sequence[Formula]:
        return self._filter.spare_for(self)

    def admit(self, plan: Plan) -> bool:
        assert self.current
        mind = self._mind
        if self.deadline is not None and not self.cleanup and not self.standing:
            needed = time_needed(plan, mind.model, self.current.course.running)
            if needed > (left := self.deadline - mind.now):
                self.end(Outcome.TIMEOUT, f"its plan needs {needed:g} s, and {left:.3g} s are left")
                self.current.pause()
                return False
        if not plan.is_open:
            self.blockage.find_a_way()
        self.footprint = footprint_of(plan, mind.beliefs.state)
        if self._filter.defers(self):
            return False
        if self._filter.admit(self):
            self.herald.enter(GoalState.ACTIVE)
            return True
        self.current.pause()
        return False

    def step_aside(self, reason: str) -> None:
        self._filter.release(self)
        self.tell(Happening.WAITING, reason)

    def tell(self, happening: Happening, text: str, steps: tuple[str, ...] = ()) -> None:
        self.herald.tell(happening, text, steps)

    def _check_deadline(self) -> None:
        mind, aim = self._mind, self.aim
        if self.deadline is not None and mind.now >= self.deadline:
            if aim.trigger and (aim.target == TRUE or truth(aim.keep, mind.present(mind.model))):
                self.end(Outcome.ACHIEVED, f"its {self.wish.timeout:g} s are over")
            else:
                self.end(Outcome.TIMEOUT, f"not achieved within {self.wish.timeout:g} s")

    def _check_reasons_to_end(self) -> None:
        mind, aim = self._mind, self.aim
        if mind.settled(aim.wanted_while) is False:
            self.end(Outcome.UNWANTED, f"{aim.wanted_while} does not hold")
        elif self.blocked and self.blockage.is_out_of_patience:
            self.end(self.blocked.outcome, f"{self.blocked.reason}; nothing changed that in time")

    def _step(self) -> bool:
        """Returns whether to go round again."""
        if self.cleanup:
            return self._tidy(self.cleanup)
        intention = self.intention
        if intention is None:
            return self._consider()
        if self.ending:
            intention.pause()
        intention.pursue()
        if not intention.paused or not intention.at_rest:
            return False
        if intention.result or intention.is_achieved():
            self._take(intention.result or intention.success(), intention)
            return True
        cut_short = self.ending.outcome is not Outcome.ACHIEVED if self.ending else self.suspending
        if cut_short and intention.has_acted:
            intention.has_acted = False
            if self._begin_cleanup(self.tidiness(), NO_TASKS):
                return True
        if self.ending:
            if self.ending.outcome is Outcome.TIMEOUT and not self.standing:
                intention.miss_deadline()
            self.intention = None
            return True
        if intention.interlude:
            interlude, intention.interlude = intention.interlude, None
            return self._begin_cleanup(TRUE, interlude)
        if self.blocked:
            if not self.blockage.lifts():
                return False
            intention.resume()
            return True
        self.suspending = False
        self._filter.queue(self)
        return False

    def _consider(self) -> bool:
        """With no intention: conclude, wait, or form one."""
        aim, mind = self.aim, self._mind
        self._filter.release(self)
        if self.ending:
            self.conclude()
            return False
        holds = not aim.tasks.subtasks and mind.settled(aim.target)
        if aim.passive and holds:
            self.end(Outcome.ACHIEVED, f"{aim.target} holds")
            return True
        if self.blocked:
            self.blockage.lifts()
        if aim.passive or self.blocked or (self.standing and (holds or not self._is_called_for())):
            self.restoring = False
            waiting = f"for {aim.target}" if aim.passive else "there is nothing to do for it now"
            self.tell(Happening.WAITING, waiting)
            return False
        self.intention = self._intend(aim.target, aim.tasks)
        return True

    def _is_called_for(self) -> bool:
        aim, mind = self.aim, self._mind
        if self.idle or self.restoring or mind.settled(aim.trigger or NEVER):
            return True
        # What is unknown is looked into, but what an action is changing is left until it ends.
        return not (mind.settled(aim.keep) or truth(aim.keep, mind.present(mind.model)))

    def _take(self, result: Result, intention: Intention) -> None:
        intention.result, self.suspending = None, False
        if result.outcome.state is GoalState.ACHIEVED:
            self.intention, self.restoring = None, False
            # An idle task that did nothing would otherwise be done again and again.
            self.blockage.succeed(result if self.idle and not intention.has_acted else None)
            if not self.standing:
                self.end(result.outcome, result.reason)
            return
        if not self.blockage.begin(result, self.wish, self.standing):
            self.end(result.outcome, result.reason)
            return
        intention.forgive()
        self._filter.release(self)
        self.tell(Happening.WAITING, f"for a change: {result.reason}")
        if result.prospect is Prospect.OTHER_GOALS:
            self._filter.restore_for(self)

    def tidiness(self) -> Formula:
        assert self.intention
        return conjunction((self.intention.means.supervisor.cleanup(), self.aim.cleanup))

    def _begin_cleanup(self, goal: Formula, tasks: Network) -> bool:
        if not tasks.subtasks and self._mind.settled(goal):
            return False
        self.cleanup = self._intend(goal, tasks)
        self.tell(Happening.CLEANING_UP, "")
        return True

    def _tidy(self, cleanup: Intention) -> bool:
        cleanup.pursue()
        if not cleanup.paused or not cleanup.at_rest:
            return False
        if cleanup.interlude:
            cleanup.resume()
        elif cleanup.result is None:
            self._filter.queue(self)
            return False
        else:
            self.cleanup = None
            if cleanup.result.outcome.state is not GoalState.ACHIEVED:
                self.tell(Happening.FAILED, f"the clean-up: {cleanup.result.reason}")
            if self.intention and not (self.ending or self.suspending):
                self.intention.resume()
        return True

    def _intend(self, goal: Formula, tasks: Network) -> Intention:
        id = f"{self.id}/{self._mind.epoch:x}-{next(self._mind.numbers)}"
        return Intention(id, goal, tasks, self, self._mind)
