"""Finds cubes in an image by the ArUco markers on their sides."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from bdi_agent.robot.camera import View
from bdi_agent.robot.geometry import Array
from bdi_agent.robot.outline import Image, refine
from bdi_agent.robot.profile import Markers

# OpenCV 4.7 renamed half of this module, so no one set of type stubs describes it.
_aruco: Any = cv2.aruco
_NEW_API = hasattr(_aruco, "ArucoDetector")
_MAX_TILT = math.radians(15)
_MAX_MISFIT_PIXELS = 0.6


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    centre: Array
    yaw: float
    """Only up to quarter turns: a cube's sides all look the same."""


def draw_marker(markers: Markers, number: int, pixels: int) -> Image:
    draw = _aruco.generateImageMarker if _NEW_API else _aruco.drawMarker
    return np.asarray(draw(_dictionary(markers), number, pixels), dtype=np.uint8)


def _dictionary(markers: Markers) -> Any:
    return _aruco.getPredefinedDictionary(getattr(_aruco, markers.dictionary))


class CubeFinder:
    def __init__(self, markers: Markers, names: Sequence[str]) -> None:
        self._names = names
        self._cube = markers.cube
        self._corners = (
            markers.size / 2 * np.array([[-1, 1, 0], [1, 1, 0], [1, -1, 0], [-1, -1, 0]])
        )
        self._dictionary = _dictionary(markers)
        settings = _aruco.DetectorParameters() if _NEW_API else _aruco.DetectorParameters_create()
        settings.adaptiveThreshWinSizeMin = 5
        settings.adaptiveThreshWinSizeMax = 15
        settings.perspectiveRemovePixelPerCell = 6
        settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
        # Otherwise the outline of a cube's face swallows the marker just inside it.
        settings.minMarkerDistanceRate = 0.02
        self._settings = settings
        self._detector = _aruco.ArucoDetector(self._dictionary, settings) if _NEW_API else None

    def find(self, image: Image, view: View) -> list[Sighting]:
        if self._detector:
            outlines, numbers, _ = self._detector.detectMarkers(image)
        else:
            outlines, numbers, _ = _aruco.detectMarkers(
                image, self._dictionary, parameters=self._settings
            )
        if numbers is None:
            return []
        # The largest face of each cube comes last, and so wins.
        faces = sorted(
            zip(outlines, numbers.ravel(), strict=True), key=lambda face: cv2.contourArea(face[0])
        )
        sightings = {
            number: sighting
            for outline, number in faces
            if number < len(self._names)
            and (corners := refine(image, outline.reshape(4, 2).astype(np.float64))) is not None
            and (sighting := self._locate(self._names[number], corners, view))
        }
        return list(sightings.values())

    def _locate(self, name: str, corners: Array, view: View) -> Sighting | None:
        _, rotations, offsets, errors = cv2.solvePnPGeneric(
            self._corners,
            corners,
            view.lens.matrix,
            view.lens.distortion,
            flags=cv2.SOLVEPNP_IPPE_SQUARE,
        )
        poses = [
            (view.rotation @ cv2.Rodrigues(rotation)[0], view.rotation @ offset.ravel())
            for rotation, offset in zip(rotations, offsets, strict=True)
            if np.isfinite(rotation).all()
        ]
        if not poses or np.min(errors) > _MAX_MISFIT_PIXELS:
            return None
        # A small square has two poses that fit it. A cube at rest has one axis upright.
        axes, offset = max(poses, key=lambda pose: np.abs(pose[0][2]).max())
        if np.abs(axes[2]).max() < math.cos(_MAX_TILT):
            return None
        level_axis = axes[:, np.abs(axes[2]).argmin()]
        centre = view.origin + offset - axes[:, 2] * self._cube / 2
        return Sighting(name, centre, math.atan2(level_axis[1], level_axis[0]))
