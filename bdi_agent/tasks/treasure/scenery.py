"""The village as SDF: its solids, and trimmings that are too flat, high or far to be in the way."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

import cv2

from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.places import starting_stance
from bdi_agent.robot.profile import Profile
from bdi_agent.shipped import WORLDS
from bdi_agent.tasks.blocks.block_model import named_face
from bdi_agent.tasks.treasure.solids import CART, WALL, WELL, Solid
from bdi_agent.tasks.treasure.village import hole_at

_COLOURS = {WALL: "0.5 0.48 0.45", WELL: "0.5 0.48 0.45", CART: "0.5 0.28 0.1"}
_PLASTER, _TILES, _WATER = "0.9 0.82 0.65", "0.62 0.18 0.12", "0.15 0.4 0.7"
_GRASS, _EARTH, _DOORMAT = "0.36 0.55 0.27", "0.33 0.21 0.11", "0.25 0.45 0.75"
_HAY, _IRON = "0.85 0.7 0.25", "0.12 0.1 0.09"
_ON_EDGE = math.pi / 2


def village_sdf(
    built: Sequence[Solid], sites: Sequence[str], profile: Profile, folder: Path
) -> str:
    parts = [*_ground(sites, profile, folder)]
    for solid in built:
        shape = _box(solid.length, solid.width, solid.height)
        pose = _pose(solid.stance, solid.height / 2)
        parts.append(("collision", f"{pose}<geometry>{shape}</geometry>"))
        parts.append(_visual(pose, shape, _COLOURS.get(solid.name, _PLASTER)))
        parts += _trimmings(solid, folder)
    elements = (f'<{tag} name="part_{n}">{body}</{tag}>' for n, (tag, body) in enumerate(parts))
    link = "\n".join(elements)
    return f'<model name="village"><static>true</static><link name="all">\n{link}\n</link></model>'


def _ground(sites: Sequence[str], profile: Profile, folder: Path) -> Iterator[tuple[str, str]]:
    home = starting_stance(profile)
    yield _visual(_pose(home, 0), _disc(0.3, 0.002), _DOORMAT)
    for site in sites:
        hole = hole_at(profile, site)
        yield _visual(_pose(hole, 0), _box(0.8, 0.9, 0.002), _GRASS)
        yield _visual(_pose(hole, 0), _disc(0.18, 0.004), _EARTH)
        yield _board(site, Stance(Point(hole.point.x, profile.arena.y[1] + 0.05), 0), 0.39, folder)


def _trimmings(solid: Solid, folder: Path) -> Iterator[tuple[str, str]]:
    at, top = solid.stance, solid.height
    if solid.name == WELL:
        yield _visual(_pose(at, top), _disc(0.38 * solid.length, 0.004), _WATER)
    elif solid.name == CART:
        yield _visual(_pose(at, top), _box(0.85 * solid.length, 0.8 * solid.width, 0.12), _HAY)
        for offset in (-0.3 * solid.length, 0.3 * solid.length):
            axle = _pose(Stance(at.ahead(offset), at.yaw), 0.075, roll=_ON_EDGE)
            yield _visual(axle, _disc(0.075, solid.width + 0.02), _IRON)
    elif solid.name != WALL:
        gable = solid.length / math.sqrt(2)
        roof = _box(gable, solid.width - 0.01, gable)
        yield _visual(_pose(at, top, pitch=math.pi / 4), roof, _TILES)
        front = Stance(at.point.moved(-math.pi / 2, solid.width / 2 + 0.005), 0)
        yield _board(solid.name, front, top - 0.15, folder)


def _board(text: str, at: Stance, height: float, folder: Path) -> tuple[str, str]:
    """A name board that faces south."""
    texture = folder / f"board_{text}.png"
    face = named_face(text)
    cv2.imwrite(str(texture), cv2.cvtColor(face[64:-64], cv2.COLOR_GRAY2BGR))
    board = Template((WORLDS / "village/board.sdf").read_text())
    pose = _pose(at, height, roll=_ON_EDGE)
    return "visual", board.substitute(pose=pose, texture=escape(str(texture)))


def _visual(pose: str, shape: str, colour: str) -> tuple[str, str]:
    material = f"<material><ambient>{colour} 1</ambient><diffuse>{colour} 1</diffuse></material>"
    return "visual", f"{pose}<geometry>{shape}</geometry>{material}"


def _pose(at: Stance, height: float, roll: float = 0.0, pitch: float = 0.0) -> str:
    return f"<pose>{at.point.x} {at.point.y} {height} {roll} {pitch} {at.yaw}</pose>"


def _box(length: float, width: float, height: float) -> str:
    return f"<box><size>{length} {width} {height}</size></box>"


def _disc(radius: float, thickness: float) -> str:
    return f"<cylinder><radius>{radius}</radius><length>{thickness}</length></cylinder>"
