import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.robot.geometry import Stance
from bdi_agent.robot.places import stance_of
from bdi_agent.robot.profile import profile_of
from bdi_agent.tasks.treasure.stage import Stage

AGENT = load_agent("treasure_hunt")
PROFILE = profile_of(AGENT)


@pytest.mark.parametrize("name", ["wall", "cart", "sears", "well", "pencils"])
def test_remembers_that_the_robot_touched_something(name):
    stage = Stage(AGENT, PROFILE, 0)
    solid = next(solid for solid in stage.solids if solid.name == name)
    stage.follow(Stance(solid.stance.ahead(-solid.length / 2 - PROFILE.base.radius + 0.01), 0.0))
    stage.follow(stance_of(PROFILE, "home"))
    assert ("bumped",) in stage.facts({}, "")


def test_every_place_has_room_for_the_robot_whatever_the_seed():
    stands = [stance_of(PROFILE, place).point for place in PROFILE.places.named]
    solids = (solid for seed in range(50) for solid in Stage(AGENT, PROFILE, seed).solids)
    room = min(solid.distance(stand) for solid in solids for stand in stands)
    assert room > PROFILE.base.radius + PROFILE.base.margin
