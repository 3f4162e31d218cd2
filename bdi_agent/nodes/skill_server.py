"""Serves the Skill action for a hosted part, and stops every skill if the executor falls silent."""

import time
from typing import Any

from std_msgs.msg import Empty

from bdi_agent.action import Skill
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.nodes import topics
from bdi_agent.nodes.actions import Server
from bdi_agent.nodes.shell import Shell

HEARTBEAT_PERIOD = 0.1
_LONGEST_SILENCE = 0.5


class SkillServer:
    """The node's part gets StartSkill and StopSkill, and must answer each start with SkillEnded."""

    def __init__(self, node: Shell) -> None:
        self._node = node
        self._running: set[str] = set()
        self._heard_at = 0.0
        self._server = Server(node, Skill, topics.SKILL, self._start, self._stop)
        self._watchdog = node.steady_timer(HEARTBEAT_PERIOD, self._check)
        self._late_checks = 0
        node.create_subscription(Empty, topics.HEARTBEAT, self._hear, 1)
        node.route(SkillEnded, self._ended)

    def _start(self, key: str, goal: Any) -> None:
        self._running.add(key)
        self._hear(None)
        self._watchdog.reset()
        self._node.deliver(StartSkill(key, tuple(goal.call), goal.duration))

    def _stop(self, key: str) -> None:
        self._node.deliver(StopSkill(key))

    def _ended(self, ending: SkillEnded) -> None:
        self._running.remove(ending.attempt)
        reason = ending.reason
        if self._late_checks > 1 and ending.outcome is SkillOutcome.STOPPED:
            reason = "the executor's heartbeat stopped"
        succeeded = ending.outcome is SkillOutcome.SUCCEEDED
        self._server.finish(ending.attempt, Skill.Result(reason=reason), succeeded)
        if not self._running:
            self._watchdog.cancel()

    def _hear(self, _: object) -> None:
        self._heard_at, self._late_checks = time.monotonic(), 0

    def _check(self) -> None:
        if time.monotonic() - self._heard_at < _LONGEST_SILENCE - 2 * HEARTBEAT_PERIOD:
            return
        # If this node was the slow one, a beat is waiting, and will be heard before the next check.
        self._late_checks += 1
        if self._late_checks > 1:
            for key in sorted(self._running):
                self._stop(key)
