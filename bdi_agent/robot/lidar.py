"""Remembers what the lidar has hit, until a later beam passes through the same spot."""

from __future__ import annotations

import math

import numpy as np

from bdi_agent.robot.geometry import Array, Stance, about_z
from bdi_agent.robot.odometry import BaseTrack
from bdi_agent.robot.paths import CELL
from bdi_agent.robot.sections import LidarMount
from bdi_agent.robot.signals import BaseState, Scan

# Hits this far behind are forgotten, or a long day would fill the memory.
_REMEMBERED_RANGE = 30.0


class LidarMap:
    def __init__(self, mount: LidarMount, base_radius: float) -> None:
        self.hits: Array = np.empty((0, 2))
        """In the map frame, one to a cell. Each scan makes a new array."""
        self._mount = mount
        self._base_radius = base_radius
        self._track = BaseTrack[Scan]()

    def update(self, reading: BaseState | Scan) -> bool:
        """Returns whether a scan has now been taken in."""
        if isinstance(reading, Scan):
            self._track.hold(reading)
        elif self._track.add(reading):
            self.hits = np.empty((0, 2))
        if placed := self._track.place():
            self._take_in(*placed)
        return placed is not None

    def _take_in(self, scan: Scan, stance: Stance) -> None:
        origin = (about_z(stance.yaw) @ (*scan.origin, 0.0))[:2] + stance.point
        first = stance.yaw + scan.first_angle
        (beams,) = np.nonzero(scan.ranges <= self._mount.sure_range)
        angles = first + beams * scan.angle_step
        ends = origin + scan.ranges[beams, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        beyond_the_robot = np.linalg.norm(ends - stance.point, axis=1) > self._base_radius
        kept = self.hits[~self._passed_through(scan, origin, first)]
        cells = np.round(np.vstack([kept, ends[beyond_the_robot]]) / CELL)
        self.hits = np.unique(cells, axis=0) * CELL

    def _passed_through(self, scan: Scan, origin: Array, first: float) -> np.ndarray:
        """For each old hit, whether the beams on both sides of it went farther."""
        offsets = self.hits - origin
        distances = np.linalg.norm(offsets, axis=1)
        turns = (np.arctan2(offsets[:, 1], offsets[:, 0]) - first) % math.tau
        beams = (turns / scan.angle_step).astype(int)
        reaches = np.append(np.minimum(scan.ranges[:-1], scan.ranges[1:]), 0.0)
        reached = np.minimum(reaches[np.minimum(beams, len(reaches) - 1)], self._mount.sure_range)
        return np.asarray((reached > distances + 2 * CELL) | (distances > _REMEMBERED_RANGE))
