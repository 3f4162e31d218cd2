import math
from itertools import pairwise

import pytest

from bdi_agent.robot.geometry import Point
from bdi_agent.robot.paths import CELL, FreeSpace, Grid, Routes
from bdi_agent.robot.sections import Arena

CLEARANCE, RADIUS = 0.3, 0.1
START, GOAL = Point(-1, 0), Point(1, 0)


def path_among(obstacles, start=START, goal=GOAL):
    grid = Grid(Arena(x=(-2, 2), y=(-2, 2)))
    for obstacle in obstacles:
        grid.occupy(obstacle, RADIUS)
    return Routes(FreeSpace(grid, CLEARANCE), start).path_to(goal)


def nearest(obstacle, path):
    trail = (
        a.moved(a.bearing(b), a.distance(b) * n / 99) for a, b in pairwise(path) for n in range(100)
    )
    return min(map(obstacle.distance, trail))


def test_goes_straight_over_free_floor():
    assert path_among([Point(0, 1)]) == [GOAL]


def test_goes_round_an_obstacle_by_a_short_way():
    path = [START, *path_among([Point(0, 0)])]
    assert path[-1] == GOAL
    assert nearest(Point(0, 0), path) > CLEARANCE + RADIUS - 1.5 * CELL
    assert sum(a.distance(b) for a, b in pairwise(path)) < 2.3


@pytest.mark.parametrize("goal", [Point(0.2, 0), Point(1.9, 0), Point(7, 0)])
def test_finds_no_way_to_where_the_robot_cannot_stand(goal):
    assert path_among([Point(0, 0)], goal=goal) is None


def test_finds_no_way_into_a_ring_of_obstacles():
    assert path_among([GOAL.moved(n * math.tau / 8, 0.6) for n in range(8)]) is None


def test_leaves_an_obstacle_that_appeared_too_near_without_getting_nearer():
    obstacle = Point(-0.7, 0)
    assert nearest(obstacle, [START, *path_among([obstacle])]) > 0.3 - 1.5 * CELL
