"""What a person says to the agent as a whole: pause, go on, and what became of an action."""

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.roll import Roll
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.execution import Order
from bdi_agent.events.goals import Pause, Resume, Settle
from bdi_agent.model.errors import unknown


class Overseer:
    """Acts at once, however far behind the beliefs are."""

    def __init__(self, roll: Roll, mind: Mind) -> None:
        self._roll = roll
        self._mind = mind
        self._reason = ""

    def answer(self, request: Pause | Resume | Settle) -> Reply:
        if isinstance(request, Pause):
            self._mind.pauses.pause(request.reason)
            return Reply(True, self._mind.pauses.by_hand)
        if self._roll.unrestored and request.id:
            return Reply(False, "the goals are not back from storage yet; try again")
        if (request.id or isinstance(request, Settle)) and request.id not in self._roll.goals:
            goals = self._roll.goals
            return Reply(
                False, unknown("goal", request.id, goals) if goals else "there are no goals"
            )
        return self._resume(request.id) if isinstance(request, Resume) else self._settle(request)

    def review(self) -> None:
        """Have every goal stand by, or go on, if the reason for a pause has changed."""
        pauses = self._mind.pauses
        pauses.review(self._mind.beliefs, self._mind.now)
        if pauses.reason != self._reason:
            self._reason = pauses.reason
            for goal in self._roll.goals.values():
                if pauses.reason:
                    goal.standby.begin()
                self._roll.stir(goal)

    def stop_at_once(self, id: str) -> None:
        """A cancel has to wait its turn, but the robot need not."""
        for goal in self._roll.named(id):
            if goal.intention and not goal.cleanup:
                goal.intention.pause()
                self._roll.stir(goal)

    def _resume(self, id: str) -> Reply:
        roll, pauses = self._roll, self._mind.pauses
        woken = [goal for goal in roll.named(id) if goal.dormant]
        for goal in woken:
            goal.dormant = False
            roll.stir(goal)
        remarks = ["ended the pause"] * bool(pauses.by_hand and not id)
        if not id:
            pauses.resume()
            roll.booting = False
            roll.unrestored = {id: e._replace(dormant=False) for id, e in roll.unrestored.items()}
        remarks += [f"woke {', '.join(goal.id for goal in woken)}"] * bool(woken)
        remarks += (f"still {why}" for why in (pauses.by_hand, pauses.by_condition) if why)
        remarks += (
            f"{goal.id} still waits {question}"
            for goal in roll.named(id)
            if goal.current
            for question in goal.current.line.doubts.values()
        )
        return Reply(True, "; ".join(remarks))

    def _settle(self, word: Settle) -> Reply:
        goal = self._roll.goals[word.id]
        if not (goal.current and goal.in_doubt):
            return Reply(False, f"goal {word.id} has no action whose outcome is unknown")
        action = goal.current.course.running[next(iter(goal.current.line.doubts))].node
        goal.current.line.decide(Order.DONE if word.done else Order.NOT_DONE, action.id)
        self._roll.stir(goal)
        return Reply(True, f"{action} counts as {'done' if word.done else 'not done'}")
