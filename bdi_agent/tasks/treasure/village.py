"""Where the holes and the signs are, given the places on the robot's map."""

from __future__ import annotations

import math

from bdi_agent.robot.geometry import QUARTER_TURN, Stance
from bdi_agent.robot.places import stance_of, starting_stance
from bdi_agent.robot.profile import Profile

TREASURE = "treasure"

_HOLE_AHEAD = 0.5
_SIGNS_AHEAD = 0.95
_SIGNS_ASIDE = 0.25


def hole_at(profile: Profile, site: str) -> Stance:
    stand = stance_of(profile, site)
    return Stance(stand.ahead(_HOLE_AHEAD), stand.yaw)


def sign_of(profile: Profile, shop: str) -> Stance:
    """In view from home, on the side where the shop lies."""
    home = starting_stance(profile)
    side = math.copysign(QUARTER_TURN, home.turn_to(stance_of(profile, shop).point))
    return Stance(home.ahead(_SIGNS_AHEAD).moved(home.yaw + side, _SIGNS_ASIDE), home.yaw)
