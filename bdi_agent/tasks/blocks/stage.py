"""The blocks world in Gazebo: how it starts, what is true in it, and how others disturb it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.profile import Profile, marked_objects
from bdi_agent.tasks.blocks.block_model import block_link
from bdi_agent.tasks.blocks.towers import EDGE, SPACING, SPACINGS, is_on_floor, supports

_ROOM_FOR_THE_ROBOT = 0.65
_DRAWS = 300
_SPOTS_TO_COMPARE = 8
_ARITIES = {"put-aside": 1, "put-on": 2}


class Stage:
    """Every method raises ValueError, with the reason, for what cannot be done."""

    viewpoint = "1.0 -1.7 1.45 0 0.62 2.1"

    def __init__(self, agent: AgentSpec, profile: Profile, seed: int) -> None:
        self._ids = {name: id for id, name in marked_objects(agent, profile).items()}
        self.objects = tuple(self._ids)
        self._start = [fact for fact, value in agent.simulation.facts.items() if value is True]
        self._slippery = dict(agent.simulation.rigging.slippery)
        self._profile = profile
        self._size = profile.markers.cube
        self._random = Random(seed)

    def link(self, name: str, folder: Path) -> str:
        slippery = name in self._slippery
        return block_link(name, self._ids[name], self._profile.markers, folder, slippery=slippery)

    def scenery(self, folder: Path) -> str:
        return ""

    def layout(self, robot: Point) -> dict[str, Pose]:
        towers = self._towers()
        for _ in range(_DRAWS):
            spots: list[Point] = []
            while len(spots) < len(towers) and (spot := self._free_spot(spots, robot, SPACING)):
                spots.append(spot)
            if len(spots) == len(towers):
                break
        else:
            raise ValueError(f"the arena has no room for {len(towers)} towers")
        poses = {}
        for tower, spot in zip(towers, spots, strict=True):
            turned = self._any_way_round()
            for level, block in enumerate(tower):
                poses[block] = Pose(Position(*spot, (level + 0.5) * self._size), turned)
        return poses

    def facts(self, poses: Mapping[str, Pose], held: str) -> list[Fact]:
        loose = {name: pose.position for name, pose in poses.items() if name != held}
        below = supports(loose, self._size)
        return [
            ("holding", held) if held else ("handempty",),
            *(("on", upper, lower) for upper, lower in below.items()),
            *(("ontable", name) for name in loose if is_on_floor(loose[name], self._size)),
            *(("clear", name) for name in loose if name not in below.values()),
        ]

    def disturb(
        self, call: Sequence[str], poses: Mapping[str, Pose], held: str, base: Point, hand: Point
    ) -> tuple[str, Pose]:
        """Which block goes where."""
        action, *blocks = call or [""]
        if _ARITIES.get(action) != len(blocks):
            raise ValueError(f"({' '.join(call)}) is neither (put-aside ?x) nor (put-on ?x ?y)")
        facts = self.facts(poses, held)
        for block in blocks:
            if block not in self.objects:
                raise ValueError(f"unknown block '{block}'; there are {', '.join(self.objects)}")
            if block == held:
                raise ValueError(f"the robot is holding {block}")
            if ("clear", block) not in facts:
                raise ValueError(f"{block} is not clear")
        if action == "put-on":
            if hand.distance(Point.under(poses[blocks[1]].position)) < 3 * self._size:
                raise ValueError(f"the robot is working at {blocks[1]}")
            return blocks[0], self._on_top(*blocks, poses=poses)
        taken = [Point.under(pose.position) for pose in poses.values()]
        for spacing in SPACINGS:
            spots = (self._free_spot(taken, base, spacing) for _ in range(_SPOTS_TO_COMPARE))
            # The robot may be driving, and must not find a block dropped under its nose.
            if spot := max(filter(None, spots), key=base.distance, default=None):
                return blocks[0], Pose(Position(*spot, self._size / 2), self._any_way_round())
        raise ValueError("there is no free floor")

    def _on_top(self, block: str, support: str, *, poses: Mapping[str, Pose]) -> Pose:
        if block == support:
            raise ValueError(f"{block} cannot be put on itself")
        below = poses[support].position
        above = Position(below.x, below.y, below.z + self._size)
        return Pose(above, Orientation.of_yaw(poses[support].orientation.yaw))

    def _towers(self) -> list[list[str]]:
        above = {fact[2]: fact[1] for fact in self._start if fact[0] == "on"}
        towers = [[block] for block in self.objects if ("ontable", block) in self._start]
        for tower in towers:
            while tower[-1] in above:
                tower.append(above.pop(tower[-1]))
        placed = [block for tower in towers for block in tower]
        if astray := [block for block in self.objects if placed.count(block) != 1]:
            raise ValueError(
                f"the simulation's facts must put each block in one tower: {', '.join(astray)}"
            )
        return towers

    def _free_spot(self, taken: Iterable[Point], robot: Point, spacing: float) -> Point | None:
        arena = self._profile.arena
        for _ in range(_DRAWS):
            x, y = (self._random.uniform(a + EDGE, b - EDGE) for a, b in (arena.x, arena.y))
            spot = Point(x, y)
            if spot.distance(robot) >= _ROOM_FOR_THE_ROBOT and all(
                spot.distance(other) >= spacing for other in taken
            ):
                return spot
        return None

    def _any_way_round(self) -> Orientation:
        return Orientation.of_yaw(self._random.uniform(-math.pi, math.pi))
