"""Which block rests on which, by their positions. The robot and the judge measure alike."""

from __future__ import annotations

from collections.abc import Mapping

from bdi_agent.events.readings import ObjectPoses, Position
from bdi_agent.robot.geometry import Point

SPACING = 0.75
"""Towers this far apart let the robot pass between them."""
SPACINGS = (SPACING, 0.8 * SPACING, 0.6 * SPACING)
"""On a crowded floor, less must do."""
EDGE = 0.8
"""Towers this far inside the arena can be approached from every side."""


def is_on_floor(block: Position, size: float) -> bool:
    return abs(block.z - size / 2) < size / 4


def rests_on(upper: Position, lower: Position, size: float) -> bool:
    return (
        abs(upper.z - lower.z - size) < size / 4
        and Point.under(upper).distance(Point.under(lower)) < 0.7 * size
    )


def supports(positions: Mapping[str, Position], size: float) -> dict[str, str]:
    """For each block that rests on another, that other."""
    return {
        upper: lower
        for upper, above in positions.items()
        for lower, below in positions.items()
        if rests_on(above, below, size)
    }


class Picture:
    """What one reading shows of the towers."""

    def __init__(self, poses: ObjectPoses) -> None:
        self.held = poses.gripper.object
        self.below = {
            upper.name: lower.name
            for upper in poses.objects
            for lower in poses.objects
            if rests_on(upper.pose.position, lower.pose.position, lower.size)
        }
        self.above = {lower: upper for upper, lower in self.below.items()}
        self.on_floor = {b.name for b in poses.objects if is_on_floor(b.pose.position, b.size)}
        self.uncovered = {block.name for block in poses.objects if block.uncovered_at}

    def knows_support(self, block: str) -> bool:
        return block == self.held or block in self.on_floor or block in self.below

    def knows_cover(self, block: str) -> bool:
        return block == self.held or block in self.uncovered or block in self.above

    def knows_place(self, block: str) -> bool:
        return self.knows_support(block) and self.knows_cover(block)
