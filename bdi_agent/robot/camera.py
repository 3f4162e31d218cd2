"""The camera's geometry: where it is, and what it can see from there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bdi_agent.events.readings import Pose
from bdi_agent.robot.frames import rotation_of
from bdi_agent.robot.geometry import Array, Stance, about_z
from bdi_agent.robot.lens import Lens

_BORDER_PIXELS = 6
# Points just in front of a cube, which stand in for whichever faces it shows. In cube edges.
_SCREEN = np.array([(0.8, across, up) for across in (-0.7, 0, 0.7) for up in (-0.4, 0, 0.5)])


class Box(NamedTuple):
    """An upright box that may hide something."""

    centre: Array
    half_extents: Array
    yaw: float


class Obstacles:
    def __init__(self, boxes: Sequence[Box]) -> None:
        self._centres = np.reshape([box.centre for box in boxes], (-1, 1, 3))
        self._half_extents = np.reshape([box.half_extents for box in boxes], (-1, 1, 3))
        self._rotations = np.reshape([about_z(box.yaw) for box in boxes], (-1, 3, 3))

    def cut(self, start: Array, ends: Array) -> bool:
        """Whether any of the segments from `start` to `ends` passes through any of the boxes."""
        origins = (start - self._centres) @ self._rotations
        steps = (ends - start) @ self._rotations
        steps[steps == 0] = 1e-12
        low, high = (-self._half_extents - origins) / steps, (self._half_extents - origins) / steps
        enters = np.minimum(low, high).max(axis=2, initial=0)
        leaves = np.maximum(low, high).min(axis=2, initial=1)
        return bool(np.any(enters < leaves))


class View:
    """The camera at the moment of one image."""

    def __init__(self, mount: Pose, lens: Lens, stance: Stance, sure_range: float) -> None:
        """`mount` is the optical frame's pose on the base."""
        at, turn = mount.position, about_z(stance.yaw)
        self.lens = lens
        self.rotation: Array = turn @ rotation_of(mount.orientation)
        self.origin: Array = turn @ (at.x, at.y, at.z) + (*stance.point, 0)
        self._sure_range = sure_range

    def project(self, points: Array) -> Array:
        return self.lens.project((points - self.origin) @ self.rotation)

    def would_show_cube(self, centre: Array, size: float, obstacles: Obstacles) -> bool:
        """Whether a marked cube there could not be overlooked, however it is turned."""
        towards = (self.origin - centre) * (1, 1, 0)
        distance = float(np.linalg.norm(towards))
        if not size < distance <= self._sure_range:
            return False
        towards /= distance
        across = np.array([towards[1], -towards[0], 0])
        screen = centre + size * _SCREEN @ (towards, across, (0, 0, 1))
        pixels = self.project(screen)
        far_corner = np.array([self.lens.width, self.lens.height]) - _BORDER_PIXELS
        if np.any(pixels < _BORDER_PIXELS) or np.any(pixels > far_corner):
            return False
        return not obstacles.cut(self.origin, screen)
