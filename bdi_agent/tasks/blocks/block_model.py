"""A block for Gazebo: a coloured cube with a marker on each side and its name on top."""

from __future__ import annotations

from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

import cv2
import numpy as np

from bdi_agent.robot.markers import draw_marker
from bdi_agent.robot.outline import Image
from bdi_agent.robot.sections import Markers
from bdi_agent.shipped import WORLDS

# Blue, green, red. All are light, since they serve as the markers' white.
_COLOURS = (
    (155, 170, 255),
    (90, 220, 255),
    (150, 230, 140),
    (255, 205, 135),
    (250, 185, 225),
    (110, 185, 255),
)
_FACE_PIXELS = 256
_MASS = 0.1
# The fingers press with 8 N, so with less than 0.06 a block slides out by its own weight.
_SLIPPERY = 0.02
_SOLE = 0.01


def block_link(
    name: str,
    number: int,
    markers: Markers,
    folder: Path,
    colour: tuple[int, ...] = (),
    slippery: bool = False,
) -> str:
    """Write the block's texture into the folder, and return the contents of its SDF link."""
    texture = folder / f"block_{number}.png"
    faces = np.hstack([marked_face(markers, number), named_face(name)])
    tint = np.array(colour or _COLOURS[number % len(_COLOURS)])
    cv2.imwrite(str(texture), (faces[..., None] / 255 * tint).astype(np.uint8))
    return Template((WORLDS / "block/link.sdf").read_text()).substitute(
        size=markers.cube,
        mass=_MASS,
        collisions=_collisions(markers.cube, slippery),
        inertia=_MASS * markers.cube**2 / 6,
        mesh=escape(str(WORLDS / "block/cube.obj")),
        texture=escape(str(texture)),
    )


def _collisions(size: float, slippery: bool) -> str:
    """A slippery block has a sole that grips, or the fingers might drag it along the floor."""
    layers = [(0.0, _SOLE, 1.0), (_SOLE, size, _SLIPPERY)] if slippery else [(0.0, size, 1.0)]
    template = Template((WORLDS / "block/layer.sdf").read_text())
    return "".join(
        template.substitute(
            number=number, z=(low + high - size) / 2, size=size, height=high - low, friction=mu
        )
        for number, (low, high, mu) in enumerate(layers)
    )


def marked_face(markers: Markers, number: int) -> Image:
    fine = 4 * _FACE_PIXELS
    border = round(fine * (1 - markers.size / markers.cube) / 2)
    face = np.pad(draw_marker(markers, number, fine - 2 * border), border, constant_values=255)
    small = cv2.resize(face, (_FACE_PIXELS, _FACE_PIXELS), interpolation=cv2.INTER_AREA)
    return np.asarray(small, dtype=np.uint8)


def named_face(name: str) -> Image:
    face = np.full((_FACE_PIXELS, _FACE_PIXELS), 255, dtype=np.uint8)
    font, text = cv2.FONT_HERSHEY_DUPLEX, name.upper()
    (width, height), _ = cv2.getTextSize(text, font, 1, 2)
    scale = _FACE_PIXELS * min(0.8 / width, 0.6 / height)
    thickness = max(round(2 * scale), 1)
    (width, height), _ = cv2.getTextSize(text, font, scale, thickness)
    corner = ((_FACE_PIXELS - width) // 2, (_FACE_PIXELS + height) // 2)
    cv2.putText(face, text, corner, font, scale, (70,), thickness, cv2.LINE_AA)
    return face
