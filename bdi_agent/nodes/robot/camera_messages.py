"""Reads a camera's messages. Each reader raises ValueError, with the reason, for a bad one."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np

from bdi_agent.robot.lens import Lens
from bdi_agent.robot.outline import Image

# Samples in a pixel, and which stands for its brightness: green, if there are colours.
_SAMPLES = {
    **dict.fromkeys(("mono8", "8UC1", "mono16", "16UC1", "nv12", "nv21", "nv24"), (1, 0)),
    **dict.fromkeys(("rgb8", "bgr8", "8UC3", "rgb16", "bgr16"), (3, 1)),
    **dict.fromkeys(("rgba8", "bgra8", "8UC4", "rgba16", "bgra16"), (4, 1)),
    **dict.fromkeys(("yuv422", "uyvy"), (2, 1)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), (2, 0)),
}
# OpenCV names a mosaic by its second row.
_MOSAICS = {
    f"bayer_{order}{bits}": code
    for order, code in (
        ("rggb", cv2.COLOR_BayerBG2GRAY),
        ("bggr", cv2.COLOR_BayerRG2GRAY),
        ("gbrg", cv2.COLOR_BayerGR2GRAY),
        ("grbg", cv2.COLOR_BayerGB2GRAY),
    )
    for bits in (8, 16)
}
_FISHEYES = ("equidistant", "fisheye")
_COEFFICIENTS = {
    **dict.fromkeys(("", "plumb_bob", "rational_polynomial"), (4, 5, 8, 12, 14)),
    **dict.fromkeys(_FISHEYES, (4,)),
}
_FEWEST_PIXELS = 8


def lens_of(info: Any, rectified: bool) -> Lens:
    written = np.reshape(info.p, (3, 4))[:, :3] if rectified else np.reshape(info.k, (3, 3))
    matrix = np.array(written, dtype=float)
    distortion = np.array([] if rectified else info.d, dtype=float)
    if not np.isfinite([*matrix.flat, *distortion]).all() or min(matrix[0, 0], matrix[1, 1]) <= 0:
        raise ValueError("the camera is not calibrated")
    model = "" if rectified else info.distortion_model
    if not distortion.any():
        distortion = np.zeros(4)
    elif len(distortion) not in _COEFFICIENTS.get(model, ()):
        raise ValueError(f"cannot undo '{model}' distortion with {len(distortion)} coefficients")
    across, down, region = info.binning_x or 1, info.binning_y or 1, info.roi
    matrix[2] = 0, 0, 1
    matrix[:2, 2] -= region.x_offset, region.y_offset
    matrix[:2] /= [[across], [down]]
    width, height = (region.width or info.width) // across, (region.height or info.height) // down
    return Lens(width, height, matrix, distortion, model in _FISHEYES)


def grey_of(image: Any, lens: Lens) -> Image:
    """Of an Image or a CompressedImage."""
    grey = _decoded(image) if hasattr(image, "format") else _unpacked(image)
    if grey.shape != (lens.height, lens.width):
        calibrated = f"{lens.width}x{lens.height}"
        raise ValueError(f"it is {grey.shape[1]}x{grey.shape[0]}, but calibrated at {calibrated}")
    return grey


def _decoded(image: Any) -> Image:
    try:
        grey = cv2.imdecode(np.frombuffer(image.data, np.uint8), cv2.IMREAD_GRAYSCALE)
    except cv2.error:
        grey = None
    if grey is None:
        raise ValueError(f"it is no whole '{image.format}' picture")
    return np.asarray(grey, dtype=np.uint8)


def _unpacked(image: Any) -> Image:
    encoding = image.encoding
    if encoding not in _SAMPLES and encoding not in _MOSAICS:
        raise ValueError(f"cannot read the encoding '{encoding}'")
    samples, bright = _SAMPLES.get(encoding, (1, 0))
    kind = np.dtype((">u2" if image.is_bigendian else "<u2") if "16" in encoding else "u1")
    row, size = image.width * samples * kind.itemsize, image.step * image.height
    too_small = min(image.width, image.height) < _FEWEST_PIXELS
    if too_small or row > image.step or len(image.data) < size:
        raise ValueError("it is empty or cut short")
    rows = np.frombuffer(image.data, np.uint8, size).reshape(image.height, image.step)
    plane = np.ascontiguousarray(rows[:, :row]).view(kind)[:, bright::samples]
    if kind.itemsize > 1:
        # Most such cameras fill only 10 or 12 of the bits.
        plane = plane >> max(int(plane.max()).bit_length() - 8, 0)
    grey = np.ascontiguousarray(plane, dtype=np.uint8)
    if encoding in _MOSAICS:
        return np.asarray(cv2.cvtColor(grey, _MOSAICS[encoding]), dtype=np.uint8)
    return grey
