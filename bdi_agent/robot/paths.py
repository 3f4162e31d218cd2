"""Shortest paths for a round robot on an occupancy grid."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from bdi_agent.robot.geometry import Array, Point
from bdi_agent.robot.sections import Arena

CELL = 0.025
# A larger floor gets larger cells, so that planning stays quick.
_MOST_CELLS = 100_000
# A robot that stands too near something may leave, at this many times the cost of a free metre.
_ESCAPE_COST = 10.0
# Shares of a line's length. A look at these rules out most lines, and all in one go.
_SPOT_CHECKS = np.linspace(0, 1, 25)[1:-1, None, None]


class Grid:
    """Which cells of the arena are occupied. Its edge counts as a wall."""

    def __init__(self, arena: Arena) -> None:
        self.step = step = max(CELL, math.sqrt(math.prod(arena.size) / _MOST_CELLS))
        self._xs = np.arange(arena.x[0], arena.x[1] + step / 2, step)
        self._ys = np.arange(arena.y[0], arena.y[1] + step / 2, step)
        self.occupied = np.ones((len(self._xs), len(self._ys)), dtype=bool)
        self.occupied[1:-1, 1:-1] = False
        for obstacle in arena.obstacles.values():
            (left, right), (bottom, top) = self.cells(np.transpose([obstacle.x, obstacle.y]))
            self.occupied[left : right + 1, bottom : top + 1] = True

    def occupy(self, centre: Point, radius: float) -> None:
        self.occupied |= np.hypot(self._xs[:, None] - centre.x, self._ys - centre.y) <= radius

    def occupy_points(self, points: Array) -> None:
        self.occupied[self.cells(points)] = True

    def cells(self, points: Array) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
        """The columns and the rows of many points."""
        nearest = np.round((points - (self._xs[0], self._ys[0])) / self.step).astype(int)
        columns, rows = np.clip(nearest, 0, np.subtract(self.occupied.shape, 1)).T
        return columns, rows

    def cell(self, point: Point) -> tuple[int, int]:
        column = round((point.x - self._xs[0]) / self.step)
        row = round((point.y - self._ys[0]) / self.step)
        return min(max(column, 0), len(self._xs) - 1), min(max(row, 0), len(self._ys) - 1)

    def point(self, column: int, row: int) -> Point:
        return Point(float(self._xs[column]), float(self._ys[row]))


class FreeSpace:
    """Where a robot can go that keeps its centre `clearance` away from every occupied cell."""

    def __init__(self, grid: Grid, clearance: float) -> None:
        self.grid = grid
        self.clearance = clearance
        self.room: Array = ndimage.distance_transform_edt(~grid.occupied) * grid.step

    def room_at(self, point: Point) -> float:
        return float(self.room[self.grid.cell(point)])

    def admits(self, path: Sequence[Point], slack: float = 0.0) -> bool:
        """Whether the path keeps clear or, starting too near something, at least gets no nearer."""
        needed = min(self.clearance, self.room_at(path[0])) - slack
        for start, end in pairwise(path):
            steps = np.linspace(start, end, math.ceil(start.distance(end) / self.grid.step) + 1)
            if self.room[self.grid.cells(steps)].min() < needed:
                return False
        return True

    def first_in_sight(self, start: Point, ends: Array) -> int | None:
        """The index of the first of these ends to which a straight line is admitted."""
        spots = start + _SPOT_CHECKS * (ends - start)
        rooms = self.room[self.grid.cells(spots.reshape(-1, 2))].reshape(-1, len(ends))
        likely = np.flatnonzero(rooms.min(axis=0) >= min(self.clearance, self.room_at(start)))
        return next((i for i in likely.tolist() if self.admits([start, Point(*ends[i])])), None)


class Routes:
    """The shortest routes from one point to everywhere."""

    def __init__(self, space: FreeSpace, start: Point) -> None:
        self._space = space
        self._start = start
        self._cells = np.arange(space.room.size).reshape(space.room.shape)
        self._costs, self._previous = dijkstra(
            self._graph(),
            directed=False,
            indices=self._cells[space.grid.cell(start)],
            return_predecessors=True,
        )

    def length_to(self, goal: Point) -> float:
        """Infinite if the robot cannot get there, or cannot stand there."""
        if self._space.room_at(goal) < self._space.clearance:
            return math.inf
        return float(self._costs[self._cells[self._space.grid.cell(goal)]])

    def path_to(self, goal: Point) -> list[Point] | None:
        """The corners of the route, ending with the goal."""
        if math.isinf(self.length_to(goal)):
            return None
        trail = [goal]
        cell = self._cells[self._space.grid.cell(goal)]
        while (cell := self._previous[cell]) >= 0:
            trail.append(self._space.grid.point(*divmod(cell, len(self._cells[0]))))
        corners, ahead = [self._start], np.array(trail)
        while len(ahead):
            in_sight = self._space.first_in_sight(corners[-1], ahead)
            farthest = len(ahead) - 1 if in_sight is None else in_sight
            corners.append(trail[farthest])
            ahead = ahead[:farthest]
        return corners[1:]

    def _graph(self) -> sparse.csr_matrix:
        room, cells = self._space.room.ravel(), self._cells
        step = self._space.grid.step
        needed = min(self._space.clearance, max(self._space.room_at(self._start), step))
        tolls = np.where(room < self._space.clearance, _ESCAPE_COST, 1.0)
        edges = []
        for first, second, length in (
            (cells[:-1], cells[1:], step),
            (cells[:, :-1], cells[:, 1:], step),
            (cells[:-1, :-1], cells[1:, 1:], step * math.sqrt(2)),
            (cells[:-1, 1:], cells[1:, :-1], step * math.sqrt(2)),
        ):
            passable = (room[first] >= needed) & (room[second] >= needed)
            sources, targets = first[passable], second[passable]
            edges.append((length * (tolls[sources] + tolls[targets]) / 2, sources, targets))
        costs, sources, targets = map(np.concatenate, zip(*edges, strict=True))
        return sparse.csr_matrix((costs, (sources, targets)), shape=(room.size, room.size))
