"""The `skills` node: it carries out actions and reads sensors as the agent file binds them."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from bdi_agent.binding.dispatcher import bound_to
from bdi_agent.binding.events import Alert, AnswerTaken, GiveAnswer, Learnt, SkillFeedback
from bdi_agent.events.skills import SkillOutcome, StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.closing import close_on_signals
from bdi_agent.nodes.base.diagnostics import Health, Level
from bdi_agent.nodes.base.mind_shell import follow_beliefs
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.skill_server import SkillServer
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.binding import names
from bdi_agent.nodes.binding.alerting import Alerting
from bdi_agent.nodes.binding.connections import Connections
from bdi_agent.nodes.binding.preflight import SECONDS_TO_DISCOVER, Preflight
from bdi_agent.nodes.binding.question_board import QuestionBoard
from bdi_agent.nodes.binding.watchlist import Watchlist
from bdi_agent.srv import Answer


class SkillsNode(Shell):
    def __init__(self) -> None:
        super().__init__("skills")
        agent = load_agent(self.agent_parameter())
        self._connections = connections = Connections(self, agent)
        self._preflight = preflight = Preflight(connections)
        self._report_at: float | None = time.monotonic() + SECONDS_TO_DISCOVER
        self._alerting = Alerting(self, agent.bindings)
        self._watchlist = Watchlist(agent.model.limits.stopping)
        asks = any(bound.ask for bound in agent.bindings.actions.values())
        self._board = QuestionBoard(self) if asks else None
        self._server = SkillServer(self, partial(_outcome_after_a_restart, agent))
        self.publish(topics.PERCEPTS, needs_listener=True)
        self.listen(topics.LOOK_AGAIN)
        if connections.needs_beliefs:
            follow_beliefs(self)
        self.route(Alert, self._alert)
        self.route(Learnt, lambda learnt: self.get_logger().warning(learnt.text))
        self.route(SkillFeedback, lambda said: self._server.feedback(said.attempt, said.text))
        self.serve(Answer, names.ANSWER, lambda asked: self._answer(asked.answer, asked.id))
        self.create_subscription(String, names.ANSWERS, self._hear_answer, 10)
        self.create_service(Trigger, names.PREFLIGHT, self._serve_preflight)
        self.diagnose("bindings", _health(preflight.mistakes, Level.ERROR))
        self.diagnose("servers", _health(preflight.servers, Level.ERROR))
        self.diagnose("sensors", _health(lambda: preflight.sensors(self.now()), Level.STALE))
        self.diagnose("actions", self._watchlist.health)
        self.each_second.append(self._look_around)
        self.host(connections)
        close_on_signals(self, self._server)

    def handled(self, now: float, event: object, outputs: Sequence[object]) -> None:
        if isinstance(event, StartSkill):
            self._report_preflight()
        self._watchlist.note(now, event, outputs)
        if self._board:
            self._board.show(self._connections.dispatcher.questions)

    def _look_around(self) -> None:
        self._connections.feeds.match_publishers()
        if self._report_at is not None and time.monotonic() >= self._report_at:
            self._report_preflight()
        for alert in self._watchlist.overdue(self.now()):
            self._alert(alert)

    def _report_preflight(self) -> None:
        if self._report_at is not None:
            self._report_at = None
            for fault in self._preflight.faults(self.now()):
                self.get_logger().warning(f"preflight: {fault}")

    def _serve_preflight(self, _: Any, __: Any) -> Any:
        self._connections.feeds.match_publishers()
        faults = self._preflight.faults(self.now())
        return Trigger.Response(success=not faults, message="\n".join(faults))

    def _alert(self, alert: Alert) -> None:
        how = f" (bdi answer {' | '.join(alert.answers)})" if alert.answers else ""
        self.get_logger().warning(f"{alert.event}: {alert.text}{how}")
        self._alerting.publish(alert)

    def _answer(self, answer: str, id: str = "") -> AnswerTaken:
        outputs = self.deliver(GiveAnswer(answer, id))
        return next(output for output in outputs if isinstance(output, AnswerTaken))

    def _hear_answer(self, message: Any) -> None:
        """`2: yes` answers question 2."""
        id, colon, answer = message.data.partition(":")
        numbered = colon and id.strip().isdigit()
        taken = self._answer(answer, id.strip()) if numbered else self._answer(message.data)
        if not taken.done:
            self.get_logger().warning(f"ignored an answer: {taken.reason}")


def _outcome_after_a_restart(agent: AgentSpec, start: StartSkill) -> SkillOutcome:
    """Asking and waiting do no harm the second time."""
    bound = bound_to(start.call, agent)
    harmless = bound and (bound.how.call is None or bound.how.call.repeatable)
    return SkillOutcome.INTERRUPTED if harmless else SkillOutcome.UNKNOWN


def _health(faults: Callable[[], list[str]], level: Level) -> Callable[[], Health]:
    def check() -> Health:
        return Health(level, "; ".join(found)) if (found := faults()) else Health(Level.OK, "ok")

    return check


def main() -> int:
    return run(SkillsNode)


if __name__ == "__main__":
    raise SystemExit(main())
