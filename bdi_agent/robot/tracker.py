"""Remembers where cubes are, and forgets one that is missing from where it should be seen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bdi_agent.events.readings import ObjectPose, Orientation, Pose, Position
from bdi_agent.robot.camera import Box, Obstacles, View
from bdi_agent.robot.geometry import Array
from bdi_agent.robot.markers import Sighting

# Images in a row that must agree. A cube is forgotten no sooner than the space it leaves is
# known to be empty, so that the two are reported together.
_IMAGES_TO_FORGET = 3
_IMAGES_TO_CALL_EMPTY = 2

# In cube edges.
_SAME_PLACE = 0.7
_NOISE = 0.25
_OFF_LEVEL = 0.35


@dataclass(slots=True)
class _Track:
    centre: Array
    yaw: float
    seen_at: float = 0.0
    seen_from: float = float("inf")
    misses: int = 0
    empty_images: int = 0
    uncovered_at: float = 0.0


class Tracker:
    def __init__(self, cube: float, remembered: Iterable[ObjectPose] = ()) -> None:
        self._cube = cube
        self._up: Array = np.array([0, 0, cube])
        self._tracks = {
            item.name: _Track(
                np.array(astuple(item.pose.position)),
                item.pose.orientation.yaw,
                item.seen_at,
                uncovered_at=item.uncovered_at,
            )
            for item in remembered
        }

    def observe(
        self, sightings: Sequence[Sighting], view: View, arm: Sequence[Box], stamp: float
    ) -> None:
        for sighting in sightings:
            self._update(sighting, view, stamp)
        half = np.full(3, self._cube / 2)
        obstacles = Obstacles([*arm, *(Box(t.centre, half, t.yaw) for t in self._tracks.values())])
        seen = _centres(sightings)

        def seen_empty(centre: Array) -> bool:
            return not self._at(centre, seen).any() and view.would_show_cube(
                centre, self._cube, obstacles
            )

        for name, track in list(self._tracks.items()):
            above = track.centre + self._up
            if covered := self._at(above, seen).any():
                track.empty_images, track.uncovered_at = 0, 0.0
            elif seen_empty(above):
                track.empty_images += 1
                if track.empty_images >= _IMAGES_TO_CALL_EMPTY:
                    track.uncovered_at = stamp
            # A cube on top can overhang this one's markers, and shows that it is still there.
            if track.seen_at != stamp and not covered:
                track.misses += seen_empty(track.centre)
                if track.misses >= _IMAGES_TO_FORGET:
                    del self._tracks[name]

    def take(self, centre: Array) -> str:
        """The hand has closed there. Returns the name of what it holds, if that is known."""
        name = self._name_at(centre)
        self._tracks.pop(name, None)
        return name

    def leave(self, name: str, centre: Array, yaw: float) -> None:
        """The hand has opened there. The camera has yet to confirm it."""
        self._place(name, _Track(np.array([*centre[:2], self._level(centre[2])]), yaw))

    def poses(self) -> tuple[ObjectPose, ...]:
        centres = _centres(self._tracks.values())
        return tuple(
            ObjectPose(
                name,
                Pose(Position(*map(float, track.centre)), Orientation.of_yaw(track.yaw)),
                self._cube,
                track.seen_at,
                0.0 if self._at(track.centre + self._up, centres).any() else track.uncovered_at,
            )
            for name, track in sorted(self._tracks.items())
        )

    def _update(self, sighting: Sighting, view: View, stamp: float) -> None:
        height = self._level(sighting.centre[2])
        ray = sighting.centre - view.origin
        if abs(height - sighting.centre[2]) > _OFF_LEVEL * self._cube:
            return
        # A marker gives direction far better than range; the height of its level gives range.
        steep = ray[2] < -0.2 * np.linalg.norm(ray)
        centre = view.origin + ray * ((height - view.origin[2]) / ray[2] if steep else 1)
        centre[2] = height
        distance = float(np.linalg.norm(ray))
        track = self._tracks.get(sighting.name)
        if track is None or not self._at(centre, track.centre):
            self._place(sighting.name, _Track(centre, sighting.yaw, stamp, distance))
            return
        shifted = np.linalg.norm(centre - track.centre) > _NOISE * self._cube
        if shifted or distance < 1.25 * track.seen_from:
            track.centre, track.yaw = centre, sighting.yaw
            track.seen_from = distance if shifted else min(distance, track.seen_from)
        track.seen_at, track.misses = stamp, 0

    def _place(self, name: str, track: _Track) -> None:
        self._tracks.pop(self._name_at(track.centre), None)
        self._tracks[name] = track
        if below := self._tracks.get(self._name_at(track.centre - self._up)):
            below.empty_images, below.uncovered_at = 0, 0.0

    def _level(self, height: float) -> float:
        return (max(height // self._cube, 0) + 0.5) * self._cube

    def _name_at(self, centre: Array) -> str:
        return next(compress(self._tracks, self._at(centre, _centres(self._tracks.values()))), "")

    def _at(self, place: Array, centres: Array) -> NDArray[np.bool_]:
        """For each centre, whether its cube is in that place."""
        x, y, z = (centres - place).T
        return np.asarray((np.hypot(x, y) < _SAME_PLACE * self._cube) & (abs(z) < self._cube / 2))


def _centres(cubes: Iterable[Sighting | _Track]) -> Array:
    return np.reshape([cube.centre for cube in cubes], (-1, 3))
