"""Serves the Skill action for a hosted part, and decides when no skill may run."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from std_msgs.msg import Empty

from bdi_agent.action import Skill
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.actions import Server
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.stop_latch import StopLatch
from bdi_agent.records.journal import LONGEST_KEY, Journal

HEARTBEAT_PERIOD = 0.05
# Over shared memory, Fast DDS may hold a sender up for a third of a second when a process joins.
# Skills outlast that, and still stop within half a second.
_LONGEST_SILENCE = 0.38
_SECOND_LOOK = 0.03
_SHUT_DOWN = "the skills node was shut down"


class SkillServer:
    """The node's part gets StartSkill and StopSkill, and must answer each start with SkillEnded.

    Each attempt starts at most once, also across restarts. Every skill is stopped when the stop
    latch is set, or the executor falls silent.
    """

    def __init__(
        self,
        node: Shell,
        outcome_of: Callable[[StartSkill], SkillOutcome],
    ) -> None:
        """`outcome_of` judges an attempt that an earlier life of the node began and never ended."""
        self._outcome_of = outcome_of
        self._node = node
        self._running: dict[str, SkillEnded | None] = {}
        """With what to report if it ends by being stopped."""
        self._closed = False
        self._journal = Journal(node.storage / "attempts")
        self.latch = StopLatch(node, self._halt)
        self._server = Server(node, Skill, topics.SKILL, self._start, self._stop, "attempt")
        self._watchdog = node.steady_timer(_LONGEST_SILENCE, self._doubt)
        self._second_look = node.steady_timer(_SECOND_LOOK, self._give_up)
        node.create_subscription(Empty, topics.HEARTBEAT, self._hear, 1)
        node.route(SkillEnded, self._ended)
        self._restart_if_reloaded = node.restart_on_reload(is_busy=lambda: self._running)

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def close(self) -> None:
        """Stop every skill, and start no other."""
        if not self._closed:
            self._closed = True
            self._stop_all(SkillOutcome.STOPPED, _SHUT_DOWN)

    def feedback(self, attempt: str, text: str) -> None:
        if attempt in self._running:
            self._server.feedback(attempt, Skill.Feedback(text=text))

    def _start(self, key: str, goal: Any) -> None:
        start = StartSkill(key, tuple(goal.call), goal.duration)
        if len(key) > LONGEST_KEY:
            reason = f"an attempt's name may have {LONGEST_KEY} characters"
            self._answer(SkillEnded(key, SkillOutcome.FAILED, reason))
        elif key in self._journal.endings:
            lost = SkillEnded(
                key, self._outcome_of(start), "the skills node restarted while it ran"
            )
            self._answer(self._journal.endings[key] or lost)
        elif goal.inquiry:
            self._record(SkillEnded(key, SkillOutcome.STOPPED, "it never began"))
        elif self._closed:
            self._record(SkillEnded(key, SkillOutcome.STOPPED, _SHUT_DOWN))
        elif self.latch.state.stopped:
            self._record(SkillEnded(key, SkillOutcome.HALTED, self.latch.state.reason))
        else:
            self._journal.begin(key)
            self._running[key] = None
            self._hear(None)
            self._node.deliver(start)

    def _stop(self, key: str) -> None:
        self._node.deliver(StopSkill(key))

    def _stop_all(self, outcome: SkillOutcome, reason: str) -> None:
        for key in list(self._running):
            if key in self._running:
                self._running[key] = SkillEnded(key, outcome, reason)
                self._stop(key)

    def _halt(self, reason: str) -> None:
        self._stop_all(SkillOutcome.HALTED, reason)

    def _ended(self, ending: SkillEnded) -> None:
        why = self._running.pop(ending.attempt)
        if why and ending.outcome is SkillOutcome.STOPPED:
            ending = replace(ending, outcome=why.outcome, reason=why.reason)
        self._record(ending)
        if not self._running:
            self._watchdog.cancel()
            self._second_look.cancel()
            self._restart_if_reloaded()

    def _record(self, ending: SkillEnded) -> None:
        self._journal.end(ending)
        self._answer(ending)

    def _answer(self, ending: SkillEnded) -> None:
        result = Skill.Result(reason=ending.reason, outcome=ending.outcome.value)
        self._server.finish(ending.attempt, result, ending.outcome is SkillOutcome.SUCCEEDED)

    def _hear(self, _: object) -> None:
        if self._running:
            self._watchdog.reset()
            self._second_look.cancel()

    def _doubt(self) -> None:
        # If this node was the slow one, a beat is waiting, and is heard before the second look.
        self._second_look.reset()

    def _give_up(self) -> None:
        self._second_look.cancel()
        if not all(self._running.values()):
            self._stop_all(SkillOutcome.INTERRUPTED, "the executor's heartbeat stopped")
