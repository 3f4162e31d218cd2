"""What a task supplies to be run in Gazebo: the class that `simulation.gazebo` names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from bdi_agent.events.readings import Pose
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact
from bdi_agent.model.plugins import load_plugin
from bdi_agent.model.state import State
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Profile


class Stage(Protocol):
    """Built as `Stage(agent, profile, seed)`. It raises ValueError for what cannot be done."""

    viewpoint: str
    """The SDF pose from which the window shows the world."""

    @property
    def objects(self) -> Sequence[str]:
        """The things that can be moved and gripped."""

    def link(self, name: str, folder: Path) -> str:
        """The SDF inside an object's one link. Files that it needs may go into the folder."""

    def scenery(self, folder: Path) -> str:
        """The SDF models of all that stands still."""

    def layout(self, robot: Point) -> Mapping[str, Pose]:
        """Where the objects start."""

    def facts(self, poses: Mapping[str, Pose], held: str) -> list[Fact]:
        """What is true, by the true poses."""

    def disturb(
        self, call: Sequence[str], poses: Mapping[str, Pose], held: str, base: Point, hand: Point
    ) -> tuple[str, Pose]:
        """Which object another actor's action moves, and where to."""


class GameStage(Stage, Protocol):
    """The stage of a task that has a game master."""

    def follow(self, base: Stance) -> None:
        """Is given each true pose of the robot."""

    def consequence(self, call: Fact, truth: State) -> tuple[str, Pose] | None:
        """Which object an action that has just been granted moves, if any, and where to."""


def load_stage(agent: AgentSpec, profile: Profile, seed: int) -> Stage:
    if agent.simulation.gazebo is None:
        raise ValueError("to run in Gazebo, add 'gazebo' under 'simulation'")
    sensors = (profile.camera, *filter(None, [profile.given.lidar]))
    placed = profile.pose.odometry and all(sensor.position for sensor in sensors)
    if not placed or not profile.cubes or profile.base.stamped:
        raise ValueError("for Gazebo, the profile must extend that of blocks_world, with no TF")
    stage: Stage = load_plugin(agent.simulation.gazebo, agent.path)(agent, profile, seed)
    return stage
