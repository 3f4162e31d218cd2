from dataclasses import replace
from itertools import combinations

import pytest
from rig import AGENT, PROFILE

from bdi_agent.robot.geometry import Point
from bdi_agent.tasks.blocks.stage import Stage
from bdi_agent.tasks.blocks.towers import SPACING

ROBOT = (Point(0, 0), Point(0.12, 0))


def disturbed(call, held=""):
    stage = Stage(AGENT, PROFILE, seed=1)
    poses = stage.layout(ROBOT[0])
    block, pose = stage.disturb(call.split(), poses, held, *ROBOT)
    return set(stage.facts(poses | {block: pose}, held))


@pytest.mark.parametrize("seed", range(10))
def test_a_layout_shows_the_agent_file_s_facts_with_room_between_towers(seed):
    stage = Stage(AGENT, PROFILE, seed)
    poses = stage.layout(ROBOT[0])
    assert set(stage.facts(poses, "")) == {f for f, true in AGENT.simulation.facts.items() if true}
    spots = {Point.under(pose.position) for pose in poses.values()}
    assert all(first.distance(second) >= SPACING for first, second in combinations(spots, 2))


def test_names_the_blocks_that_the_start_leaves_nowhere():
    simulation = replace(AGENT.simulation, facts={("ontable", "a"): True, ("on", "b", "a"): True})
    with pytest.raises(ValueError, match="one tower: c, d"):
        Stage(replace(AGENT, simulation=simulation), PROFILE, 0).layout(ROBOT[0])


def test_others_can_put_a_block_aside_or_on_another():
    assert {("ontable", "c"), ("clear", "a")} <= disturbed("put-aside c")
    assert {("on", "c", "b"), ("clear", "a")} <= disturbed("put-on c b")


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("put-aside a", "a is not clear"),
        ("put-aside d", "holding d"),
        ("put-on b b", "itself"),
        ("put-on b z", "unknown block 'z'"),
        ("put-on b", "neither"),
        ("", "neither"),
    ],
)
def test_refuses_a_disturbance_that_cannot_be_done(call, reason):
    with pytest.raises(ValueError, match=reason):
        disturbed(call, held="d")
