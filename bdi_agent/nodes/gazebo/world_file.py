"""Writes the SDF world for one run: the arena, the robot, and a task's objects."""

from __future__ import annotations

from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

from bdi_agent.events.readings import Pose
from bdi_agent.nodes.gazebo.stage import Stage
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.profile import Profile
from bdi_agent.shipped import WORLDS

WORLD = "arena"


def model_name(stage: Stage, name: str) -> str:
    """An object may be called anything, even 'floor'."""
    return f"object_{stage.objects.index(name)}_{name}"


def write_world(stage: Stage, profile: Profile, folder: Path, real_time_factor: float) -> Path:
    arena, fingers = profile.arena, profile.arm.fingers
    centre = Point(sum(arena.x) / 2, sum(arena.y) / 2)
    objects, latches = [], []
    for number, (name, pose) in enumerate(stage.layout(centre).items()):
        names = {"name": escape(name), "model": escape(model_name(stage, name)), "number": number}
        link = stage.link(name, folder)
        objects.append(_fill("object.sdf", **names, pose=_sdf_pose(pose), link=link))
        latches.append(_fill("latch.sdf", **names))
    path = folder / "world.sdf"
    path.write_text(
        _fill(
            "arena.sdf",
            real_time_factor=real_time_factor,
            arena_centre=f"{centre.x} {centre.y}",
            arena_size=f"{arena.x[1] - arena.x[0]} {arena.y[1] - arena.y[0]}",
            robot=escape(str(WORLDS / "stacker")),
            fingers_open=fingers.command(fingers.limits[1]),
            latches="\n".join(latches),
            objects="\n".join(objects),
        )
    )
    return path


def _fill(template: str, **values: object) -> str:
    return Template((WORLDS / template).read_text()).substitute(values)


def _sdf_pose(pose: Pose) -> str:
    return f"{pose.position.x} {pose.position.y} {pose.position.z} 0 0 {pose.orientation.yaw}"
