"""The `executor` node."""

from collections.abc import Sequence
from typing import Any

from action_msgs.msg import GoalStatus
from std_msgs.msg import Empty

from bdi_agent.action import Skill
from bdi_agent.events.skills import AskSkill, SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.execution.executor import Executor
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.actions import Client
from bdi_agent.nodes.base.diagnostics import answering
from bdi_agent.nodes.base.mind_shell import MindShell, follow_beliefs
from bdi_agent.nodes.base.skill_server import HEARTBEAT_PERIOD
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import to_message

_OUTCOMES = {
    GoalStatus.STATUS_SUCCEEDED: SkillOutcome.SUCCEEDED,
    GoalStatus.STATUS_CANCELED: SkillOutcome.STOPPED,
}


class ExecutorNode(MindShell):
    def __init__(self) -> None:
        super().__init__("executor")
        self._executing = Executor()
        skills = Client(self, Skill, topics.SKILL, self._ended)
        self.route(StartSkill, lambda go: skills.send(go.attempt, to_message(go, Skill.Goal)))
        self.route(AskSkill, lambda ask: skills.send(ask.attempt, _inquiry(ask.attempt)))
        self.route(StopSkill, lambda stop: skills.cancel(stop.attempt, _inquiry(stop.attempt)))
        self.publish(topics.EFFECTS, needs_listener=True)
        self.publish(topics.PROGRESS, needs_listener=True)
        self.listen(topics.COMMANDS)
        follow_beliefs(self)
        heart = self.create_publisher(Empty, topics.HEARTBEAT, 1)
        self._pulse = self.steady_timer(HEARTBEAT_PERIOD, lambda: heart.publish(Empty()))
        self.diagnose("skill server", lambda: answering(skills.server_is_ready(), skills.silence()))
        self.keep(self._executing)

    def handled(self, now: float, event: object, outputs: Sequence[object]) -> None:
        super().handled(now, event, outputs)
        # An idle executor has nothing to vouch for.
        if not self._executing.busy:
            self._pulse.cancel()
        elif self._pulse.is_canceled():
            self._pulse.reset()

    def _ended(self, attempt: str, status: int, result: Any) -> None:
        named = (outcome for outcome in SkillOutcome if outcome == result.outcome)
        outcome = next(named, _OUTCOMES.get(status, SkillOutcome.FAILED))
        self.deliver(SkillEnded(attempt, outcome, result.reason))


def _inquiry(attempt: str) -> Any:
    return Skill.Goal(attempt=attempt, inquiry=True)


def main() -> int:
    return run(ExecutorNode)


if __name__ == "__main__":
    raise SystemExit(main())
