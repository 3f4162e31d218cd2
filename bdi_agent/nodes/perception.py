"""The `perception` node."""

from typing import Any

from bdi_agent.events.beliefs import SnapshotWanted, Tell
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.plugins import load_plugin
from bdi_agent.nodes import topics
from bdi_agent.nodes.robot_topics import READINGS
from bdi_agent.nodes.shell import Shell, run
from bdi_agent.perception.perception import Perception
from bdi_agent.srv import GetBeliefs
from bdi_agent.srv import Tell as TellService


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
        self.serve(GetBeliefs, topics.GET_BELIEFS, lambda _: self.deliver(SnapshotWanted())[-1])
        self.serve(TellService, topics.TELL, self._tell)
        self.host(Perception(agent.model, agent.facts, interpreter))

    def _tell(self, request: Any) -> object:
        return self.deliver(Tell(request.facts))[-1]


def main() -> int:
    return run(PerceptionNode)


if __name__ == "__main__":
    raise SystemExit(main())
