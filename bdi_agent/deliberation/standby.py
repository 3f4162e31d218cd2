"""What keeps a goal from acting through no fault of its own, and how it goes on afterwards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bdi_agent.deliberation.demands import Footprint
from bdi_agent.deliberation.intention import Intention
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.refitting import refit
from bdi_agent.events.execution import Order
from bdi_agent.events.goals import GoalState, Happening
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE

if TYPE_CHECKING:
    from bdi_agent.deliberation.filter import Filter
    from bdi_agent.deliberation.goal import Goal

_DORMANT = "it is from before this launch, and waits for `bdi resume`"


class Standby:
    """A pause, a new launch, a restart, a changed model, or an action whose outcome is unknown.

    The goal's actions stop, with no clean-up, and neither failures nor patience are counted.
    """

    def __init__(self, goal: Goal, filter: Filter, mind: Mind) -> None:
        self.since: float | None = None
        self.forgoes_cleanup = False
        self._goal = goal
        self._filter = filter
        self._mind = mind
        self._told = ""
        self._redefined: frozenset[str] | None = None
        self._missed: dict[Fact, None] = {}

    @property
    def reason(self) -> str:
        return self._mind.pauses.reason or (_DORMANT if self._goal.dormant else "")

    def begin(self) -> None:
        """Needs no current beliefs, so the robot stops at once."""
        self.since = self._mind.now if self.since is None else self.since
        if current := self._goal.current:
            current.pause()
        if self.reason and self.reason != self._told and not self._goal.in_doubt:
            self._told = self.reason
            self._goal.tell(Happening.SUSPENDED, self.reason)

    def outdate(self, redefined: frozenset[str]) -> None:
        """Its plans were made with another model."""
        if self._goal.current:
            self._redefined = redefined | (self._redefined or frozenset())
            self.begin()

    def miss(self, facts: Iterable[Fact]) -> None:
        """Changes by others, which its plan hears of when it goes on."""
        self._missed.update(dict.fromkeys(facts))

    def intervenes(self) -> bool:
        goal, current = self._goal, self._goal.current
        if self.since is None and not (self.reason or goal.in_doubt):
            return False
        self.begin()
        if current and goal.in_doubt:
            self._await_word(current)
            return True
        if current and not current.at_rest:
            return True
        if self._redefined is not None:
            for intention in filter(None, (goal.intention, goal.cleanup)):
                refit(intention, self._mind.model, self._redefined)
            self._redefined = None
        if self._end_without_moving():
            return True
        if goal.dormant:
            self._filter.release(goal)
        if not self.reason:
            self._go_on()
        return bool(self.reason)

    def _await_word(self, current: Intention) -> None:
        """Goals that the doubtful action has no bearing on may have the robot meanwhile."""
        goal, self._told = self._goal, ""
        self._filter.confine(goal, Footprint(writes=frozenset(current.course.flux())))
        if current.result if goal.cleanup else goal.ending:
            current.line.decide(Order.ABANDON)
        else:
            goal.tell(Happening.WAITING, next(iter(current.line.doubts.values())))

    def _end_without_moving(self) -> bool:
        goal, intention = self._goal, self._goal.intention
        if intention and not (goal.cleanup or goal.standing) and intention.is_achieved():
            goal.end(*intention.success()[:2])
        if not goal.ending:
            return False
        achieved = goal.ending.outcome.state is GoalState.ACHIEVED
        untidy = intention and intention.has_acted and not achieved and goal.tidiness() != TRUE
        if self.forgoes_cleanup or not (goal.cleanup or untidy):
            goal.conclude()
        return goal.concluded

    def _go_on(self) -> None:
        assert self.since is not None
        goal, current = self._goal, self._goal.current
        goal.herald.enter(GoalState.WAITING)
        goal.blockage.go_on(after=self._mind.now - self.since)
        if current:
            current.forgive()
        if current and goal.id in self._filter.claims:
            wanted = goal.cleanup or not (goal.ending or goal.suspending)
            if wanted and not (current.result or current.interlude):
                current.resume()
            if self._missed:
                current.notice([*self._missed], by_others=True)
        self.since, self._told, self._missed = None, "", {}
