"""All that the robot sees, by markers or by another detector: one picture, and its facts."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest, SnapshotWanted
from bdi_agent.events.part import Begin
from bdi_agent.events.readings import GripperState, ObjectPose, ObjectPoses
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.places import MARKERS
from bdi_agent.robot.geometry import Stance
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import BaseState, Glimpse
from bdi_agent.robot.spotter import Spotter

if TYPE_CHECKING:
    from bdi_agent.robot.detector import Detector

# Without a pose this recent, nobody knows which place the camera shows.
_POSE_LIFETIME = 1.0


class Lookout:
    wake_at: float | None = None

    def __init__(self, agent: AgentSpec, profile: Profile, camera: Detector | None) -> None:
        reach = profile.given.detections.reach
        self._spotters = [Spotter(each, profile.places, reach) for each in agent.detections]
        self._camera = camera
        self._loose_markers = not profile.cubes and all(
            each.source != MARKERS for each in agent.detections
        )
        self._marked: dict[str, ObjectPose] = {}
        self._cubes = ObjectPoses(0.0, (), GripperState())
        self._tracks_cubes = profile.cubes
        self._beliefs = Replica()
        self._located: tuple[Stance, float] | None = None

    def handle(self, event: object, now: float) -> list[object]:
        match event:
            case Begin() | BeliefChanges() | BeliefSnapshot() | Latest():
                if not isinstance(event, Begin):
                    self._beliefs.take(event)
                return [SnapshotWanted()] if self._spotters and self._beliefs.has_a_gap else []
            case Glimpse():
                facts = self._spot(event, now)
                # With cubes the picture is the camera's sign of life, so only the camera sends it.
                return facts if self._tracks_cubes else [self._picture(event.stamp), *facts]
            case BaseState():
                self._located = event.stance, now
        outputs: list[object] = []
        for seen in self._camera.handle(event, now) if self._camera else ():
            if isinstance(seen, ObjectPoses):
                self._cubes = seen
                outputs.append(self._picture(seen.stamp))
            else:
                outputs += self.handle(seen, now)
        return outputs

    def _spot(self, glimpse: Glimpse, now: float) -> list[object]:
        if glimpse.source == MARKERS and self._loose_markers:
            for name, pose, size in glimpse.objects:
                assert pose
                self._marked[name] = ObjectPose(name, pose, size, glimpse.stamp, 0.0)
        if not self._located or abs(now - self._located[1]) > _POSE_LIFETIME:
            return []
        if self._beliefs.has_a_gap:  # Not `behind`: a restarted perception waits for these facts.
            return []
        stance, state = self._located[0], self._beliefs.state
        return [told for each in self._spotters for told in each.take(glimpse, stance, state, now)]

    def _picture(self, stamp: float) -> ObjectPoses:
        spotted = (pose for spotter in self._spotters for pose in spotter.poses())
        every = (*spotted, *self._marked.values(), *self._cubes.objects)
        named = {pose.name: pose for pose in every if pose.name != self._cubes.gripper.object}
        return replace(self._cubes, stamp=stamp, objects=tuple(named.values()))
