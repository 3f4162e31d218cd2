"""Gives every object a spot: its pose or place, on top of another, or in a row by the floor."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bdi_agent.events.readings import ObjectPose, Position
from bdi_agent.model.declared.places import Places
from bdi_agent.rviz.picture import Area, Figure, Shape
from bdi_agent.rviz.whereabouts import Footing

FADED = 0.3
ROBOT_HEIGHT = 0.2
_USUAL_SIZE = 0.15
_MARGIN = 1.5
_LINES_ACROSS_THE_FLOOR = 36
_WIDEST_VIEW = 8.0
# Coarser than a camera's noise, since every turn resends the figure and its menu.
_YAW_STEP = 0.05


def floor_under(positions: Collection[tuple[float, float]]) -> Area:
    """In whole metres, so that it keeps still."""
    (west, east), (south, north) = (
        (round(min(along)) - _MARGIN, round(max(along)) + _MARGIN)
        for along in zip(*(positions or [(0.0, 0.0)]), strict=True)
    )
    return Area(((west + east) / 2, (south + north) / 2), (east - west, north - south))


def letter_height(floor: Area) -> float:
    return min(max(floor.size), _WIDEST_VIEW) / _LINES_ACROSS_THE_FLOOR


def caption_spot(floor: Area, robot: Position) -> tuple[float, float]:
    """At the back of the floor, or with the robot if the floor is too large to see at once."""
    if max(floor.size) > _WIDEST_VIEW:
        return robot.x, robot.y + 1.0
    return floor.centre[0], floor.centre[1] + floor.size[1] / 2


def robot_figure(x: float, y: float, yaw: float, radius: float) -> Figure:
    return Figure(Shape.ROBOT, Position(x, y, ROBOT_HEIGHT / 2), _coarse(yaw), 2 * radius)


def place_figures(places: Places) -> dict[str, Figure]:
    return {
        name: Figure(Shape.PLACE, Position(place.x, place.y, 0.0), place.yaw, 2 * places.radius)
        for name, place in places.named.items()
    }


def seen_figure(seen: ObjectPose, stale: bool) -> Figure:
    yaw, size = _coarse(seen.pose.orientation.yaw), seen.size or _USUAL_SIZE
    return Figure(Shape.OBJECT, seen.pose.position, yaw, size, FADED if stale else 1.0)


def with_the_rest(
    fixed: Mapping[str, Figure], footings: Mapping[str, Footing], floor: Area
) -> dict[str, Figure]:
    """Add the objects that have no position of their own."""
    figures = dict(fixed)
    tops = {name: _top(figure) for name, figure in fixed.items()}
    waiting = {name: footing for name, footing in footings.items() if name not in fixed}
    slots = {name: _slot(index, floor) for index, name in enumerate(waiting)}
    while waiting:
        ready = [name for name, footing in waiting.items() if footing.on not in waiting]
        # Where beliefs put objects on each other in a circle, one of them goes to the row.
        for name in ready or [next(iter(waiting))]:
            footing = waiting.pop(name)
            opacity = 1.0 if footing.certain else FADED
            figure = Figure(Shape.OBJECT, slots[name], 0.0, _USUAL_SIZE, opacity)
            if footing.on in figures:
                under = figures[footing.on].position
                position = Position(under.x, under.y, tops[footing.on] + _USUAL_SIZE / 2)
                figure = replace(figure, position=position)
                tops[footing.on] = _top(figure)
            figures[name], tops[name] = figure, _top(figure)
    return figures


def _slot(index: int, floor: Area) -> Position:
    spacing = 6 * letter_height(floor)
    row, column = divmod(index, max(1, int(floor.size[0] / spacing)))
    x = floor.centre[0] - floor.size[0] / 2 + (column + 0.5) * spacing
    y = floor.centre[1] - floor.size[1] / 2 - (row + 0.5) * spacing
    return Position(x, y, _USUAL_SIZE / 2)


def _top(figure: Figure) -> float:
    heights = {Shape.ROBOT: ROBOT_HEIGHT, Shape.PLACE: 0.0, Shape.OBJECT: figure.size}
    return figure.position.z + heights[figure.shape] / 2


def _coarse(yaw: float) -> float:
    return round(yaw / _YAW_STEP) * _YAW_STEP
