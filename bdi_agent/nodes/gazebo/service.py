"""Calls Gazebo's services through its command line, which every installation has."""

from __future__ import annotations

import subprocess

from bdi_agent.events.readings import Pose
from bdi_agent.nodes.gazebo.world_file import WORLD

_MILLISECONDS_TO_ANSWER = 10_000


def move_model(model: str, pose: Pose) -> subprocess.Popen[str]:
    """Start the call, and return without waiting for it."""
    at, turned = pose.position, pose.orientation
    request = (
        f'name: "{model}" position {{x: {at.x} y: {at.y} z: {at.z}}} '
        f"orientation {{x: {turned.x} y: {turned.y} z: {turned.z} w: {turned.w}}}"
    )
    return subprocess.Popen(
        [
            *("gz", "service", "--service", f"/world/{WORLD}/set_pose/blocking"),
            *("--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean"),
            *("--timeout", str(_MILLISECONDS_TO_ANSWER), "--req", request),
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
