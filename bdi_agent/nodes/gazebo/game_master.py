"""The `game_master` node: the world node of a task whose secrets must be earned."""

from __future__ import annotations

from typing import Any, cast

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup

from bdi_agent.model.facts import Fact
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import to_message
from bdi_agent.nodes.gazebo.stage import GameStage
from bdi_agent.nodes.gazebo.world import World
from bdi_agent.nodes.robot_topics import GAME_MASTER
from bdi_agent.nodes.topics import PERCEPTS
from bdi_agent.simulation.game_master import GameMaster
from bdi_agent.srv import Disturb


class GameMasterNode(World):
    def __init__(self) -> None:
        super().__init__("game_master")
        self._game = cast(GameStage, self._stage)
        self._master = GameMaster(self._agent, self._seed)
        self._moved: set[Fact] = set()
        self._words = self.create_publisher(PERCEPTS.message_type, PERCEPTS.name, PERCEPTS.qos)
        group = MutuallyExclusiveCallbackGroup()
        self.create_service(Disturb, GAME_MASTER, self._rule, callback_group=group)

    def _on_odometry(self, message: Any) -> None:
        super()._on_odometry(message)
        if self._base:
            self._game.follow(self._base.stance)
            places = self._profile.places
            self._master.observe(places.whereabouts(places.place_at(*self._base.stance.point)))

    def _true_facts(self) -> set[Fact]:
        return super()._true_facts() | self._master.facts()

    async def _rule(self, request: Any, response: Any) -> Any:
        call = tuple(request.call)
        refusal, words = self._master.rule(call)
        self._words.publish(to_message(words, PERCEPTS.message_type))
        move = None if refusal else self._game.consequence(call, self._master.truth)
        if move and call not in self._moved and not (refusal := await self._move(*move)):
            self._moved.add(call)
        response.done, response.reason = not refusal, refusal
        return response


def main() -> int:
    return run(GameMasterNode)


if __name__ == "__main__":
    raise SystemExit(main())
