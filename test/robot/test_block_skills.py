import math

import pytest
from rig import PROFILE, SIZE, Rig, tower

from bdi_agent.events.skills import SkillOutcome
from bdi_agent.robot.signals import Drive

TOUCHING = PROFILE.base.radius + SIZE / math.sqrt(2)


def succeed(rig, *calls):
    for call in calls:
        ending = rig.do(call)
        assert ending.outcome is SkillOutcome.SUCCEEDED, ending


def ready_to_stack():
    rig = Rig(tower("a", 0.6, 0) | tower("b", 0.5, 0.8, yaw=1.2))
    succeed(rig, "look a", "look b", "pick-up a")
    return rig


def test_turns_a_tower_over_and_believes_nothing_impossible_on_the_way():
    rig = Rig(tower("abc", -0.7, 0.6, yaw=0.5))
    succeed(rig, "look a", "look b", "look c")
    settled = len(rig.pictures)
    succeed(rig, "unstack c b", "put-down c", "unstack b a", "stack b c", "pick-up a", "stack a b")
    assert rig.supports() == {"b": "c", "a": "b"}
    for picture in rig.pictures[settled:]:
        for block in "abc":
            places = [("holding", block), ("ontable", block), *(("on", block, y) for y in "abc")]
            assert sum(picture[place] for place in places) == 1


def test_drives_round_a_block_that_turns_up_in_its_way():
    rig = Rig(tower("a", 1.35, 0))
    succeed(rig, "look a")
    rig.start("pick-up a")
    rig.blocks |= tower("b", 0.7, 0.1)
    assert rig.finish().outcome is SkillOutcome.SUCCEEDED
    assert rig.held == "a"
    assert rig.nearest_miss > TOUCHING


def test_finds_a_block_in_a_far_corner_while_holding_another():
    rig = ready_to_stack()
    rig.blocks |= tower("d", -1.6, -1.6)
    succeed(rig, "look d")
    assert rig.believed["ontable", "d"]
    assert rig.believed["clear", "d"]
    assert rig.held == "a"


def test_says_so_when_a_block_is_nowhere():
    rig = Rig(tower("a", 0.8, 0.8))
    assert rig.do("look b").reason == "b is nowhere in sight"
    assert rig.nearest_miss > TOUCHING


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (tower("b", -1, -1), "b is not where it was"),
        (tower("bc", 0.5, 0.8, yaw=1.2), "c is on b"),
        (tower("b", 0.6, 1.15), "b has been moved"),
    ],
)
def test_keeps_hold_of_its_block_when_the_target_is_gone_or_covered(change, reason):
    rig = ready_to_stack()
    rig.blocks |= change
    assert rig.do("stack a b").reason == reason
    assert rig.held == "a"


def test_aims_again_at_a_block_that_has_shifted():
    rig = ready_to_stack()
    rig.blocks |= tower("b", 0.58, 0.9, yaw=0.6)
    succeed(rig, "stack a b")
    assert math.dist(rig.blocks["a"][:2], rig.blocks["b"][:2]) < 0.01


@pytest.mark.parametrize("seconds", [tenths / 10 for tenths in range(2, 50, 3)])
def test_a_stack_cancelled_at_any_moment_drops_nothing_and_can_be_taken_up_again(seconds):
    rig = ready_to_stack()
    rig.start("stack a b")
    rig.run(seconds, until=lambda: rig.endings)
    rig.cancel("stack a b")
    posture = (rig.stance, rig.arm.lift, rig.arm.reach, rig.arm.gap)
    rig.run(0.5)
    assert rig.drive == Drive()
    assert (rig.stance, rig.arm.lift, rig.arm.reach, rig.arm.gap) == posture
    assert rig.believed["holding", "a"] == (rig.held == "a")
    succeed(rig, "stack a b" if rig.held else "look a")
    assert rig.supports() == {"a": "b"}


def test_takes_a_block_from_the_side_that_its_neighbour_leaves_free():
    rig = Rig(tower("a", 0.8, 0) | tower("b", 0.8, 0.115))
    succeed(rig, "look a", "look b", "pick-up a")
    assert rig.stance.point.y < -0.4
