"""A calibrated camera's lens."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from bdi_agent.robot.geometry import Array

# OpenCV's inverse stops early, a pixel or more short in the corners of a wide lens.
_REFINEMENTS = 4
_STILL = np.zeros(3)


@dataclass(frozen=True, slots=True)
class Lens:
    width: int
    height: int
    matrix: Array
    distortion: Array
    fisheye: bool = False

    def project(self, points: Array) -> Array:
        """From the optical frame to pixels. What is behind the camera falls outside the image."""
        rays = points / np.maximum(points[:, 2:], 1e-9)
        ideal: Array = (rays @ self.matrix.T)[:, :2]
        if self._is_pinhole:
            return ideal
        pixels = self._distorted(rays[:, :2])
        # Far off its axis, a fitted polynomial folds back into the image.
        true = np.linalg.norm(self.straighten(pixels) - ideal, axis=1) < 1
        return np.where(true[:, None], pixels, -1.0)

    def straighten(self, pixels: Array) -> Array:
        """Where a lens without distortion would show them."""
        if self._is_pinhole:
            return pixels
        rays = first = self._undistorted(pixels)
        for _ in range(_REFINEMENTS):
            rays = rays + first - self._undistorted(self._distorted(rays))
        return np.asarray(rays @ self.matrix[:2, :2].T + self.matrix[:2, 2])

    @property
    def _is_pinhole(self) -> bool:
        return not self.fisheye and not self.distortion.any()

    def _distorted(self, rays: Array) -> Array:
        model: Any = cv2.fisheye if self.fisheye else cv2
        points = np.column_stack([rays, np.ones(len(rays))])[:, None]
        pixels, _ = model.projectPoints(points, _STILL, _STILL, self.matrix, self.distortion)
        return np.asarray(pixels, dtype=float).reshape(-1, 2)

    def _undistorted(self, pixels: Array) -> Array:
        model: Any = cv2.fisheye if self.fisheye else cv2
        rays = model.undistortPoints(pixels[:, None].copy(), self.matrix, self.distortion)
        return np.asarray(rays, dtype=float).reshape(-1, 2)
