"""Measures a marker's outline to a fraction of a pixel.

ArUco's own corners lie about half a pixel inside a blurred marker. On one 25 pixels wide that is
4% of its range, enough to put a cube on the wrong level of a tower.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from bdi_agent.robot.geometry import Array

Image = NDArray[np.uint8]

_SQUARE: Array = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
_EDGES: Array = np.roll(_SQUARE, -1, axis=0) - _SQUARE
_OUTWARD: Array = np.array([[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]])
# In marker widths. The samples across an edge stay within its black border and light surround.
_ALONG = np.linspace(0.15, 0.85, 12)
_STATIONS = _SQUARE[:, None] + _ALONG[:, None] * _EDGES[:, None]
_ACROSS = 0.08
# Across a sharp edge, samples more than a pixel apart would never settle.
_FEWEST_SAMPLES = 13
# Blur mixes light, and pixel values are not proportional to light.
_LIGHT = ((np.arange(256) / 255) ** 2.2).astype(np.float32)
_LEAST_CONTRAST = 1.5
_MOST_PASSES = 6
_SETTLED_PIXELS = 0.2


def refine(image: Image, corners: Array) -> Array | None:
    """None unless all four edges are found, dark inside and light outside."""
    low = np.maximum(corners.min(axis=0) - 0.3 * np.ptp(corners, axis=0), 0).astype(int)
    high = (corners.max(axis=0) + 0.3 * np.ptp(corners, axis=0)).astype(int) + 2
    light = _LIGHT[image[low[1] : high[1], low[0] : high[0]]]
    outline = corners - low
    for _ in range(_MOST_PASSES):
        fitted = _fit_edges(light, outline)
        if fitted is None:
            break
        if np.abs(fitted - outline).max() < _SETTLED_PIXELS:
            return np.asarray(fitted + low)
        outline = fitted
    return None


def _fit_edges(light: NDArray[np.float32], corners: Array) -> Array | None:
    to_image = cv2.getPerspectiveTransform(_SQUARE.astype(np.float32), corners.astype(np.float32))
    if not np.isfinite(corners).all():
        return None
    width = cv2.arcLength(corners.astype(np.float32), closed=True) / 4
    count = int(min(3 * _ACROSS * width, len(light)))
    across, step = np.linspace(-_ACROSS, _ACROSS, max(count, _FEWEST_SAMPLES), retstep=True)
    share = len(across) // 4
    points = _STATIONS[:, :, None] + across[:, None] * _OUTWARD[:, None, None]
    samples = cv2.perspectiveTransform(points.reshape(-1, len(across), 2), to_image)
    x, y = samples.astype(np.float32).transpose(2, 0, 1)
    sampled = cv2.remap(light, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    # By edge, by station along it, and by sample across it.
    profiles = np.reshape(sampled, (4, len(_ALONG), -1))
    means = profiles.mean(axis=1, keepdims=True)
    dark = means[..., :share].min(axis=2, keepdims=True)
    bright = means[..., -share - 1 :].max(axis=2, keepdims=True)
    if np.any(bright <= _LEAST_CONTRAST * dark):
        return None
    # Past its brightest sample, a profile may already show what lies beyond the surround.
    rising = np.maximum.accumulate(profiles, axis=2)
    dark_share = 1 - np.clip((rising - dark) / (bright - dark), 0, 1)
    offsets = across[0] + (dark_share.sum(axis=2) - 0.5) * step
    slopes, shifts = np.polyfit(_ALONG, offsets.T, 1)[..., None]
    ends = _SQUARE + shifts * _OUTWARD, _SQUARE + _EDGES + (shifts + slopes) * _OUTWARD
    lines = np.cross(*np.insert(ends, 2, 1, axis=2))
    crossings = np.cross(np.roll(lines, 1, axis=0), lines) @ to_image.T
    return np.asarray(crossings[:, :2] / crossings[:, 2:], dtype=np.float64)
