"""The skills of the treasure hunt. Only `pick_up` needs an arm."""

from __future__ import annotations

from bdi_agent.robot import places
from bdi_agent.robot.controls import Motion, Robot, request
from bdi_agent.tasks.blocks import skills as blocks
from bdi_agent.tasks.blocks.approach import fresh_images
from bdi_agent.tasks.treasure.village import TREASURE

_IMAGES_TO_BE_SURE = 4


def ask(robot: Robot, shop: str, ware: str) -> Motion:
    yield from request(robot, "ask", shop, ware)


def buy(robot: Robot, ware: str, shop: str) -> Motion:
    yield from request(robot, "buy", ware, shop)


def read_map(robot: Robot) -> Motion:
    yield from request(robot, "read-map")


def dig(robot: Robot, site: str) -> Motion:
    """The game master opens the hole, but only the camera tells what is in it."""
    yield from places.park(robot, site)
    yield from request(robot, "dig", site)
    yield from fresh_images(robot, _IMAGES_TO_BE_SURE)
    if not robot.poses.find(TREASURE):
        robot.report(("treasure-at", site), False)


def pick_up(robot: Robot, site: str) -> Motion:
    yield from blocks.pick_up(robot, TREASURE)
