"""Writes the SDF world for one run: the arena, the robot, and a task's objects."""

from __future__ import annotations

from pathlib import Path
from string import Template
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from bdi_agent.events.readings import Pose
from bdi_agent.nodes.gazebo.stage import Stage
from bdi_agent.robot.places import starting_stance
from bdi_agent.robot.profile import Profile
from bdi_agent.shipped import WORLDS

WORLD = "arena"


def model_name(stage: Stage, name: str) -> str:
    """An object may be called anything, even 'floor'."""
    return f"object_{stage.objects.index(name)}_{name}"


def write_world(stage: Stage, profile: Profile, folder: Path, real_time_factor: float) -> Path:
    arena, fingers = profile.arena, profile.arm.fingers
    start = starting_stance(profile)
    objects, latches = [], []
    for number, (name, pose) in enumerate(stage.layout(start.point).items()):
        names = {"name": escape(name), "model": escape(model_name(stage, name)), "number": number}
        link = stage.link(name, folder)
        objects.append(_fill("object.sdf", **names, pose=_sdf_pose(pose), link=link))
        latches.append(_fill("latch.sdf", **names))
    path = folder / "world.sdf"
    path.write_text(
        _fill(
            "arena.sdf",
            real_time_factor=real_time_factor,
            arena_centre=_spaced(*arena.centre),
            arena_size=_spaced(*arena.size),
            scenery=stage.scenery(folder),
            robot=escape(str(_robot_model(profile, folder))),
            start=_spaced(*start.point, 0, 0, 0, start.yaw),
            fingers_open=fingers.command(fingers.limits[1]),
            latches="\n".join(latches),
            objects="\n".join(objects),
        )
    )
    return path


def write_window(stage: Stage, folder: Path) -> Path:
    path = folder / "window.config"
    path.write_text(_fill("window.config", viewpoint=stage.viewpoint))
    return path


def _robot_model(profile: Profile, folder: Path) -> Path:
    """A lidar is fitted only if the profile has one, since it takes time to render."""
    if profile.given.lidar is None:
        return WORLDS / "stacker"
    model = ElementTree.parse(WORLDS / "stacker/model.sdf")
    lidar = _fill("stacker/lidar.sdf", position=_spaced(*profile.given.lidar.position or (0, 0, 0)))
    model.findall("model/link[@name='base_link']")[0].extend(ElementTree.fromstring(lidar))
    model.write(path := folder / "robot.sdf")
    return path


def _spaced(*numbers: float) -> str:
    return " ".join(map(str, numbers))


def _fill(template: str, **values: object) -> str:
    return Template((WORLDS / template).read_text()).substitute(values)


def _sdf_pose(pose: Pose) -> str:
    return f"{pose.position.x} {pose.position.y} {pose.position.z} 0 0 {pose.orientation.yaw}"
