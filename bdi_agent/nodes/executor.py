"""The `executor` node."""

from collections.abc import Sequence
from typing import Any

from action_msgs.msg import GoalStatus
from std_msgs.msg import Empty

from bdi_agent.action import Skill
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.execution.executor import Executor
from bdi_agent.nodes import topics
from bdi_agent.nodes.actions import Client
from bdi_agent.nodes.shell import Shell, run
from bdi_agent.nodes.skill_server import HEARTBEAT_PERIOD
from bdi_agent.nodes.wire import to_message

_OUTCOMES = {
    GoalStatus.STATUS_SUCCEEDED: SkillOutcome.SUCCEEDED,
    GoalStatus.STATUS_CANCELED: SkillOutcome.STOPPED,
}


class ExecutorNode(Shell):
    def __init__(self) -> None:
        super().__init__("executor")
        self._executing = Executor()
        skills = Client(self, Skill, topics.SKILL, self._ended)
        self.route(StartSkill, lambda go: skills.send(go.attempt, to_message(go, Skill.Goal)))
        self.route(StopSkill, lambda stop: skills.cancel(stop.attempt))
        self.publish(topics.EFFECTS, needs_listener=True)
        self.publish(topics.PROGRESS, needs_listener=True)
        self.listen(topics.COMMANDS)
        self.follow_beliefs()
        heart = self.create_publisher(Empty, topics.HEARTBEAT, 1)
        self._pulse = self.steady_timer(HEARTBEAT_PERIOD, lambda: heart.publish(Empty()))
        self.host(self._executing)

    def deliver(self, event: object) -> Sequence[object]:
        outputs = super().deliver(event)
        # An idle executor has nothing to vouch for, and need not wake at all.
        if not self._executing.busy:
            self._pulse.cancel()
        elif self._pulse.is_canceled():
            self._pulse.reset()
        return outputs

    def _ended(self, attempt: str, status: int, result: Any) -> None:
        self.deliver(SkillEnded(attempt, _OUTCOMES.get(status, SkillOutcome.FAILED), result.reason))


def main() -> int:
    return run(ExecutorNode)


if __name__ == "__main__":
    raise SystemExit(main())
