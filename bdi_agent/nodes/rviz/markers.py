"""Turns a picture into RViz's markers."""

import colorsys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from bdi_agent.events.readings import Orientation
from bdi_agent.rviz.layout import ROBOT_HEIGHT, letter_height
from bdi_agent.rviz.picture import Area, Caption, Figure, Shape

_Triple = tuple[float, float, float]

_WHITE = (1.0, 1.0, 1.0)
_FLOOR = (0.26, 0.28, 0.3)
_OBSTACLE = (0.5, 0.5, 0.52)
_ROBOT = (0.95, 0.65, 0.15)
_PLACE = (0.25, 0.5, 0.75)
_OBSTACLE_HEIGHT = 0.3
# Names such as box1 and box2 get hues far apart.
_GOLDEN_TURN = 0.618034


def backdrop(frame: str, floor: Area, obstacles: Iterable[Area], caption: Caption) -> Any:
    """The same names every time, so that the latest message is the whole picture."""
    letters, (x, y) = letter_height(floor), floor.centre
    above = (*caption.over, letters * (4 + caption.text.count("\n")))
    # The point tool needs a surface to hit. This one lies under the map, if there is one.
    named = [
        ("floor", _marker(Marker.CUBE, (x, y, -0.03), (*floor.size, 0.02), _FLOOR)),
        ("intentions", _text(caption.text, above, letters, 1.0)),
    ]
    for centre, size in obstacles:
        middle, scale = (*centre, _OBSTACLE_HEIGHT / 2), (*size, _OBSTACLE_HEIGHT)
        named.append(("obstacles", _marker(Marker.CUBE, middle, scale, _OBSTACLE)))
    for id, (name, marker) in enumerate(named):
        marker.header.frame_id, marker.ns, marker.id = frame, name, id
    return MarkerArray(markers=[marker for _, marker in named])


def body(name: str, figure: Figure, letters: float) -> list[Any]:
    """A figure's markers. They have no frame, so RViz moves them with the figure."""
    size, yaw, opacity = figure.size, figure.yaw, figure.opacity
    if figure.shape is Shape.OBJECT:
        colour = colorsys.hsv_to_rgb(sum(name.encode()) * _GOLDEN_TURN % 1, 0.7, 0.95)
        markers = [_marker(Marker.CUBE, (0, 0, 0), (size, size, size), colour, opacity, yaw)]
    else:
        colour, height = (_ROBOT, ROBOT_HEIGHT) if figure.shape is Shape.ROBOT else (_PLACE, 0.01)
        arrow = (size / 2, size / 12, size / 12)
        markers = [
            _marker(Marker.CYLINDER, (0, 0, 0), (size, size, height), colour, opacity),
            _marker(Marker.ARROW, (0, 0, height / 2), arrow, _WHITE, opacity, yaw),
        ]
    if figure.label:
        # Behind a place and in front of an object, since something else may stand on either.
        side = 1 if figure.shape is Shape.PLACE else -1
        lift = letters * (1 + figure.label.count("\n") / 2)
        at = (0, side * (size / 2 + letters), lift)
        markers.append(_text(figure.label, at, letters, opacity**0.5))
    return markers


def _text(text: str, at: _Triple, height: float, opacity: float) -> Any:
    # RViz takes x for the width of a space, which would otherwise be a metre.
    marker = _marker(Marker.TEXT_VIEW_FACING, at, (height / 3, height, height), _WHITE, opacity)
    marker.text = text
    return marker


def _marker(
    kind: int, at: _Triple, scale: _Triple, colour: _Triple, opacity: float = 1.0, yaw: float = 0.0
) -> Any:
    def fields(names: str, values: Iterable[float]) -> dict[str, float]:
        return dict(zip(names, map(float, values), strict=True))

    orientation = Quaternion(**asdict(Orientation.of_yaw(yaw)))
    return Marker(
        type=kind,
        pose=Pose(position=Point(**fields("xyz", at)), orientation=orientation),
        scale=Vector3(**fields("xyz", scale)),
        color=ColorRGBA(**fields("rgba", (*colour, opacity))),
    )
