"""Turns object poses into the facts of the treasure hunt."""

from __future__ import annotations

from bdi_agent.events.readings import ObjectPoses
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact, Value
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.profile import profile_of
from bdi_agent.tasks.treasure.village import TREASURE, hole_at, sign_of

_NEAR = 0.22


class Sights:
    """Gives only what is seen or felt. That a hole is empty is for the skill that digs to say."""

    def __init__(self, agent: AgentSpec) -> None:
        profile, objects_of = profile_of(agent), agent.model.objects_of
        self._samples = tuple(objects_of("sample"))
        self._signs = {shop: sign_of(profile, shop).point for shop in objects_of("shop")}
        self._holes = {site: hole_at(profile, site).point for site in objects_of("site")}

    def interpret(self, reading: object, now: float) -> dict[Fact, Value]:
        if not isinstance(reading, ObjectPoses):
            return {}
        held = reading.gripper.object == TREASURE
        facts: dict[Fact, Value] = {("have", TREASURE): held}
        for shop, sign in self._signs.items():
            if shown := [sample for sample in self._samples if _lies_at(reading, sample, sign)]:
                facts |= {("sign", shop, sample): sample in shown for sample in self._samples}
        for site, hole in self._holes.items():
            if _lies_at(reading, TREASURE, hole):
                facts["treasure-at", site] = facts["dug", site] = True
            elif held:
                facts["treasure-at", site] = False
        return facts


def _lies_at(reading: ObjectPoses, name: str, spot: Point) -> bool:
    seen = reading.find(name)
    return seen is not None and Point.under(seen.pose.position).distance(spot) < _NEAR
