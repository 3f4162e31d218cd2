"""The `perception` node."""

from functools import partial
from typing import Any

from bdi_agent import srv
from bdi_agent.events.beliefs import Ask, ChangeObjects, SnapshotWanted, Tell, Why
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.plugins import load_plugin
from bdi_agent.nodes import topics
from bdi_agent.nodes.robot_topics import READINGS
from bdi_agent.nodes.shell import Shell, run
from bdi_agent.nodes.wire import from_message
from bdi_agent.perception.perception import Perception

_SERVICES = (
    (srv.GetBeliefs, topics.GET_BELIEFS, SnapshotWanted),
    (srv.Tell, topics.TELL, Tell),
    (srv.Ask, topics.ASK, Ask),
    (srv.Why, topics.WHY, Why),
    (srv.ChangeObjects, topics.CHANGE_OBJECTS, ChangeObjects),
)


class PerceptionNode(Shell):
    def __init__(self) -> None:
        super().__init__("perception")
        agent = load_agent(self.agent_parameter())
        interpreting = self.parameter("interpret", True, "Turn a robot's readings into facts")
        interpreter = None
        if interpreting and agent.interpreter:
            interpreter = load_plugin(agent.interpreter, agent.path)(agent)
            for topic in READINGS:
                self.listen(topic)
        self.listen(topics.PERCEPTS)
        self.listen(topics.EFFECTS)
        self.publish(topics.BELIEF_CHANGES)
        self.publish(topics.GIVEN_UP)
        if any(demon.raises_goal for demon in agent.model.knowledge.demons):
            self.publish(topics.RAISED_GOALS, needs_listener=True)
        for service_type, name, request_type in _SERVICES:
            self.serve(service_type, name, partial(self._answer, request_type))
        self.host(Perception(agent.model, agent.facts, interpreter))

    def _answer(self, request_type: type, request: Any) -> object:
        return self.deliver(from_message(request, request_type))[-1]


def main() -> int:
    return run(PerceptionNode)


if __name__ == "__main__":
    raise SystemExit(main())
