"""The `game_master` node for a real robot, which it can place only by the robot's own pose."""

from typing import Any

from geometry_msgs.msg import PoseStamped

from bdi_agent.events.beliefs import Reply
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import show
from bdi_agent.msg import Fact
from bdi_agent.nodes import robot_topics, topics
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import to_message
from bdi_agent.robot.profile import profile_of
from bdi_agent.simulation.game_master import GameMaster
from bdi_agent.srv import Disturb, WorldFacts


class Referee(Shell):
    def __init__(self) -> None:
        super().__init__("game_master")
        agent = load_agent(self.agent_parameter())
        self._places = profile_of(agent).places
        self._master = GameMaster(agent, self.parameter("seed", 0, "Seeds the game's secrets"))
        self._master.observe(self._places.whereabouts(""))
        words = topics.PERCEPTS
        self._words = self.create_publisher(words.message_type, words.name, words.qos)
        self.create_subscription(PoseStamped, robot_topics.ROBOT_POSE, self._follow, 1)
        self.serve(Disturb, robot_topics.GAME_MASTER, self._rule)
        self.create_service(WorldFacts, topics.WORLD_FACTS, self._judge)
        seen = {each.pattern[0] for each in agent.detections}
        for fact, value in self._master.truth.values.items():
            if value is True and fact[0] in seen:
                self.get_logger().info(f"for the camera, set up {show(fact)}")

    def _follow(self, message: Any) -> None:
        at = message.pose.position
        self._master.observe(self._places.whereabouts(self._places.place_at(at.x, at.y)))

    def _rule(self, request: Any) -> Reply:
        refusal, words = self._master.rule(tuple(request.call))
        self._words.publish(to_message(words, topics.PERCEPTS.message_type))
        return Reply(not refusal, refusal)

    def _judge(self, _: Any, response: Any) -> Any:
        response.facts = [Fact(terms=list(fact)) for fact in sorted(self._master.facts())]
        return response


def main() -> int:
    return run(Referee)


if __name__ == "__main__":
    raise SystemExit(main())
