import math

import numpy as np
import pytest
from rig import NAMES, ORIGIN, PROFILE, photograph, tower, view_from

from bdi_agent.robot.geometry import QUARTER_TURN, wrap
from bdi_agent.robot.markers import MarkerFinder

VIEW = view_from(ORIGIN)


def find(image, names=NAMES):
    finder = MarkerFinder(PROFILE.markers, dict(enumerate(names)))
    return {seen.name: seen for seen in finder.find(image, VIEW)}


@pytest.mark.parametrize("distance", [0.55, 0.9, PROFILE.camera.sure_range])
@pytest.mark.parametrize("yaw", [0.0, 0.4, math.pi / 4, 2.0])
def test_locates_each_block_of_a_tower_in_a_noisy_image(distance, yaw):
    blocks = tower("bdac", distance, 0.05, yaw)
    sightings = find(photograph(blocks, noise=3))
    assert sightings.keys() == blocks.keys()
    for name, seen in sightings.items():
        assert math.dist(seen.centre, blocks[name][:3]) < 0.03 * distance
        assert abs(wrap(seen.yaw - yaw, QUARTER_TURN)) < math.radians(4)


def test_ignores_a_marker_that_names_no_object():
    image = photograph(tower("a", 0.7, 0.2) | tower("d", 0.7, -0.2))
    assert find(image, names=["red", "green"]).keys() == {"red"}


def test_sees_nothing_in_static():
    assert not find(np.random.default_rng(0).integers(0, 256, (480, 640), dtype=np.uint8))
