"""The marker detector: camera images and the robot's own state in, object poses out."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bdi_agent.events.readings import GripperState, ObjectPoses, Orientation, Pose, Position
from bdi_agent.model.declared.places import MARKERS
from bdi_agent.robot.camera import Box, View
from bdi_agent.robot.geometry import Stance
from bdi_agent.robot.grip import GripSensor
from bdi_agent.robot.lens import Lens
from bdi_agent.robot.markers import MarkerFinder, Sighting
from bdi_agent.robot.odometry import HISTORY, BaseTrack
from bdi_agent.robot.outline import Image
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import ArmState, BaseState, Glimpse, Seen
from bdi_agent.robot.tracker import Tracker


@dataclass(frozen=True, slots=True)
class Frame:
    stamp: float
    grey: Image
    lens: Lens
    mount: Pose
    """Of the optical frame, on the base."""


class Detector:
    """Gives a Glimpse for each image. If the markers are on cubes, it also keeps track of those."""

    def __init__(
        self, profile: Profile, names: Mapping[int, str], remembered: ObjectPoses | None = None
    ) -> None:
        self._profile = profile
        self._finder = MarkerFinder(profile.markers, names)
        self._tracker = Tracker(profile.markers.cube, remembered.objects if remembered else ())
        self._gripper = remembered.gripper if remembered else GripperState()
        self._grip = GripSensor(profile.markers.cube)
        self._grip.holding = self._gripper.holding
        self._grips = bool(profile.cubes and profile.given.arm)
        self._gripper_changed_at = 0.0
        self._track = BaseTrack[Frame]()
        self._arms: deque[ArmState] = deque(maxlen=HISTORY)

    def handle(self, event: object, now: float) -> list[ObjectPoses | Glimpse]:
        match event:
            case BaseState():
                if self._track.add(event):
                    self._tracker = Tracker(self._profile.markers.cube)
                    self._gripper_changed_at = 0.0
                    self._arms.clear()
            case Frame():
                self._track.hold(event)
            case ArmState() if self._grips:
                self._arms.append(event)
                if self._track.states and self._grip.update(event) != self._gripper.holding:
                    self._change_grip(event)
                    return [self._report(event.stamp)]
        placed = None if self._grips and not self._arms else self._track.place()
        return self._look(*placed) if placed else []

    def _change_grip(self, arm: ArmState) -> None:
        stance = self._track.states[-1].stance
        hand = np.array([*stance.ahead(arm.reach), arm.lift])
        if self._gripper.object:
            self._tracker.leave(self._gripper.object, hand, stance.yaw)
        holding = self._grip.holding
        self._gripper = GripperState(holding, self._tracker.take(hand) if holding else "")
        self._gripper_changed_at = arm.stamp

    def _look(self, frame: Frame, stance: Stance) -> list[ObjectPoses | Glimpse]:
        if frame.stamp < self._gripper_changed_at:
            return []
        view = View(frame.mount, frame.lens, stance, self._profile.camera.sure_range)
        sightings = self._finder.find(frame.grey, view)
        sightings = [seen for seen in sightings if seen.name != self._gripper.object]
        glimpse = Glimpse(MARKERS, frame.stamp, tuple(map(self._seen, sightings)))
        if not self._profile.cubes:
            return [glimpse]
        arm = [self._arm_at(frame.stamp, stance)] if self._grips else []
        self._tracker.observe(sightings, view, arm, frame.stamp)
        return [self._report(frame.stamp), glimpse]

    def _seen(self, sighting: Sighting) -> Seen:
        pose = Pose(Position(*sighting.centre.tolist()), Orientation.of_yaw(sighting.yaw))
        return Seen(sighting.name, pose, self._profile.markers.cube or self._profile.markers.size)

    def _report(self, stamp: float) -> ObjectPoses:
        return ObjectPoses(stamp, self._tracker.poses(), self._gripper)

    def _arm_at(self, stamp: float, stance: Stance) -> Box:
        """The space that the arm, its open fingers and its load can hide."""
        arm = min(self._arms, key=lambda state: abs(state.stamp - stamp))
        half_load = 0.6 * self._profile.markers.cube
        half_length = (arm.reach + half_load) / 2
        half_width = 0.6 * self._profile.arm.fingers.limits[1]
        centre = np.array([*stance.ahead(half_length), arm.lift])
        return Box(centre, np.array([half_length, half_width, half_load]), stance.yaw)
