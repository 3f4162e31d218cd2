"""Turns object poses into the facts of the blocks world."""

from __future__ import annotations

from bdi_agent.events.readings import ObjectPoses
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact, Value
from bdi_agent.tasks.blocks.towers import Picture


class Scene:
    """Each reading gives every fact. Memory and the filtering of noise are the detector's."""

    def __init__(self, agent: AgentSpec) -> None:
        self._blocks = tuple(agent.model.objects_of("block"))

    def interpret(self, reading: object, now: float) -> dict[Fact, Value]:
        if not isinstance(reading, ObjectPoses):
            return {}
        picture = Picture(reading)
        facts: dict[Fact, Value] = {("handempty",): not reading.gripper.holding}
        holds_a_stranger = reading.gripper.holding and not picture.held
        for block in self._blocks:
            supported = picture.knows_support(block)
            may_be_held = holds_a_stranger and not reading.find(block)
            facts["holding", block] = None if may_be_held else block == picture.held
            facts["ontable", block] = block in picture.on_floor if supported else None
            facts["clear", block] = (
                block not in picture.above and block != picture.held
                if picture.knows_cover(block)
                else None
            )
            for other in self._blocks:
                facts["on", block, other] = picture.below.get(block) == other if supported else None
        return facts
