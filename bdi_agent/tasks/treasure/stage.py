"""The treasure hunt in Gazebo: how it starts, what a dig brings up, and what the robot hits."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact
from bdi_agent.model.state import State
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Profile, marked_objects
from bdi_agent.simulation.secrets import starting_facts
from bdi_agent.tasks.blocks.block_model import block_link
from bdi_agent.tasks.treasure.scenery import village_sdf
from bdi_agent.tasks.treasure.solids import Solid, buildings, carts, walls
from bdi_agent.tasks.treasure.village import TREASURE, hole_at, sign_of

_GOLD = (60, 205, 255)
_CHALK = (245, 245, 240)
# Beyond the camera's range. Gazebo cannot latch an object that appears later.
_VAULT = Stance(Point(40.0, 40.0), 0.0)


class Stage:
    viewpoint = "1.0 -4.3 3.7 0 0.78 1.8"

    def __init__(self, agent: AgentSpec, profile: Profile, seed: int) -> None:
        self._ids = {name: id for id, name in marked_objects(agent, profile).items()}
        self.objects = tuple(self._ids)
        self._profile = profile
        self._sites = tuple(agent.model.objects_of("site"))
        signs = (fact for fact in starting_facts(agent, seed) if fact[0] == "sign")
        self._signs = {sample: sign_of(profile, shop) for _, shop, sample in signs}
        self._built = [*walls(profile), *buildings(profile), *carts(Random(f"carts {seed}"))]
        size = (profile.markers.cube,) * 3
        self.solids = [*self._built, *(Solid(n, at, *size) for n, at in self._signs.items())]
        self._bumped = False

    def link(self, name: str, folder: Path) -> str:
        colour = _GOLD if name == TREASURE else _CHALK
        return block_link(name, self._ids[name], self._profile.markers, folder, colour)

    def scenery(self, folder: Path) -> str:
        return village_sdf(self._built, self._sites, self._profile, folder)

    def layout(self, robot: Point) -> dict[str, Pose]:
        return {name: self._on_floor(at) for name, at in {TREASURE: _VAULT, **self._signs}.items()}

    def follow(self, base: Stance) -> None:
        """Anything within the robot's turning circle counts as hit."""
        room = min((solid.distance(base.point) for solid in self.solids), default=math.inf)
        self._bumped |= room < self._profile.base.radius

    def facts(self, poses: Mapping[str, Pose], held: str) -> list[Fact]:
        facts: list[Fact] = [("have", held)] if held else []
        return [*facts, ("bumped",)] if self._bumped else facts

    def consequence(self, call: Fact, truth: State) -> tuple[str, Pose] | None:
        if call[0] == "dig" and truth.get(("treasure-at", call[1])):
            return TREASURE, self._on_floor(hole_at(self._profile, call[1]))
        return None

    def disturb(
        self, call: Sequence[str], poses: Mapping[str, Pose], held: str, base: Point, hand: Point
    ) -> tuple[str, Pose]:
        raise ValueError("the villagers meddle only in the built-in world")

    def _on_floor(self, at: Stance) -> Pose:
        return Pose(Position(*at.point, self._profile.markers.cube / 2), Orientation.of_yaw(at.yaw))
