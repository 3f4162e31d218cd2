"""Finds ArUco markers in an image, and the cubes that have them on their sides."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from bdi_agent.robot.camera import View
from bdi_agent.robot.geometry import Array, about_z
from bdi_agent.robot.outline import Image, refine
from bdi_agent.robot.sections import Markers

# OpenCV 4.7 renamed half of this module, so no one set of type stubs describes it.
_aruco: Any = cv2.aruco
_NEW_API = hasattr(_aruco, "ArucoDetector")
# OpenCV 4.6 is pixels out near a half turn, which is how an upright marker faces a level camera.
# So the square is solved for in a frame where no usual pose is one.
_ASKEW = about_z(math.pi / 4) @ np.diag([1.0, -1.0, -1.0])
_MAX_TILT = math.radians(15)
_MAX_MISFIT_PIXELS = 0.6
# Of its edge. A large marker shows the flaws of its paper and of the calibration.
_MAX_MISFIT_SHARE = 0.015


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    centre: Array
    yaw: float
    """Of a cube, only up to quarter turns. Of a lone marker, the way that it faces."""


def draw_marker(markers: Markers, number: int, pixels: int) -> Image:
    draw = _aruco.generateImageMarker if _NEW_API else _aruco.drawMarker
    return np.asarray(draw(_dictionary(markers), number, pixels), dtype=np.uint8)


def _dictionary(markers: Markers) -> Any:
    return _aruco.getPredefinedDictionary(getattr(_aruco, markers.dictionary))


class MarkerFinder:
    def __init__(self, markers: Markers, names: Mapping[int, str]) -> None:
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
        faces = zip(outlines, numbers.ravel().tolist(), strict=True)
        sightings: dict[int, Sighting] = {}
        # The largest face of each cube measures it best.
        for outline, number in sorted(faces, key=lambda face: -cv2.contourArea(face[0])):
            if number in self._names and number not in sightings:
                corners = refine(image, outline.reshape(4, 2).astype(np.float64))
                if corners is not None and (
                    seen := self._locate(self._names[number], corners, view)
                ):
                    sightings[number] = seen
        return list(sightings.values())

    def _locate(self, name: str, corners: Array, view: View) -> Sighting | None:
        fits = self._fits(view.lens.straighten(corners), view.lens.matrix)
        edge = cv2.arcLength(corners.astype(np.float32), closed=True) / 4
        if not fits or not fits[0][0] <= max(_MAX_MISFIT_PIXELS, _MAX_MISFIT_SHARE * edge):
            return None
        poses = [(view.rotation @ axes, view.rotation @ offset) for _, axes, offset in fits]
        if not self._cube:
            axes, offset = poses[0]
            return Sighting(name, view.origin + offset, math.atan2(axes[1, 2], axes[0, 2]))
        # A small square has two poses that fit it. A cube at rest has one axis upright.
        axes, offset = max(poses, key=lambda pose: np.abs(pose[0][2]).max())
        if np.abs(axes[2]).max() < math.cos(_MAX_TILT):
            return None
        level_axis = axes[:, np.abs(axes[2]).argmin()]
        centre = view.origin + offset - axes[:, 2] * self._cube / 2
        return Sighting(name, centre, math.atan2(level_axis[1], level_axis[0]))

    def _fits(self, pixels: Array, matrix: Array) -> list[tuple[float, Array, Array]]:
        """The misfit, axes and offset of each pose that gives these corners, the best first."""
        square, straight = self._corners @ _ASKEW.T, np.zeros(5)
        _, rotations, offsets, _ = cv2.solvePnPGeneric(
            square, pixels, matrix, straight, flags=cv2.SOLVEPNP_IPPE
        )
        fits = []
        for rotation, offset in zip(rotations, offsets, strict=True):
            if np.isfinite(rotation).all():
                rotation, offset = cv2.solvePnPRefineLM(
                    square, pixels, matrix, straight, rotation, offset
                )
                shown, _ = cv2.projectPoints(square, rotation, offset, matrix, straight)
                misfit = float(np.sqrt(np.mean((shown.reshape(4, 2) - pixels) ** 2)))
                axes = np.asarray(cv2.Rodrigues(rotation)[0], dtype=float) @ _ASKEW
                fits.append((misfit, axes, np.asarray(offset, dtype=float).ravel()))
        return sorted(fits, key=lambda fit: fit[0])
