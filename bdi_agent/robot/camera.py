"""The camera's geometry: where it is, and what it can see from there."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bdi_agent.events.readings import Pose
from bdi_agent.robot.frames import rotation_of
from bdi_agent.robot.geometry import Array, Stance, about_z
from bdi_agent.robot.lens import Lens

_BORDER_PIXELS = 6


@dataclass(frozen=True, slots=True)
class Box:
    """An upright box that may hide something."""

    centre: Array
    half_extents: Array
    yaw: float

    def cuts(self, start: Array, ends: Array) -> bool:
        """Whether any of the segments from `start` to `ends` passes through it."""
        rotation = about_z(self.yaw)
        origin = (start - self.centre) @ rotation
        steps = (ends - start) @ rotation
        steps[steps == 0] = 1e-12
        crossings = np.stack([-self.half_extents - origin, self.half_extents - origin])[:, None]
        crossings = crossings / steps
        enters = np.maximum(crossings.min(axis=0).max(axis=1), 0)
        leaves = np.minimum(crossings.max(axis=0).min(axis=1), 1)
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

    def would_show_cube(self, centre: Array, size: float, obstacles: Iterable[Box]) -> bool:
        """Whether a marked cube there could not be overlooked, however it is turned."""
        towards = (self.origin - centre) * (1, 1, 0)
        distance = float(np.linalg.norm(towards))
        if not size < distance <= self._sure_range:
            return False
        towards /= distance
        across = np.cross(towards, (0, 0, 1))
        # A screen just in front of the cube stands in for whichever faces it shows.
        screen = centre + size * np.array(
            [
                0.8 * towards + side * across + (0, 0, up)
                for side in (-0.7, 0, 0.7)
                for up in (-0.4, 0, 0.5)
            ]
        )
        pixels = self.project(screen)
        far_corner = np.array([self.lens.width, self.lens.height]) - _BORDER_PIXELS
        if np.any(pixels < _BORDER_PIXELS) or np.any(pixels > far_corner):
            return False
        return not any(box.cuts(self.origin, screen) for box in obstacles)
