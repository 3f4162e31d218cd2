"""The detector: camera images and the robot's own state in, object poses out."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bdi_agent.events.readings import GripperState, ObjectPoses
from bdi_agent.robot.camera import Box, Lens, View
from bdi_agent.robot.geometry import Stance
from bdi_agent.robot.grip import GripSensor
from bdi_agent.robot.markers import CubeFinder
from bdi_agent.robot.odometry import HISTORY, BaseTrack
from bdi_agent.robot.outline import Image
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import ArmState, BaseState
from bdi_agent.robot.tracker import Tracker


@dataclass(frozen=True, slots=True)
class Frame:
    stamp: float
    grey: Image
    lens: Lens


class Detector:
    wake_at: float | None = None

    def __init__(self, profile: Profile, names: Sequence[str]) -> None:
        self._profile = profile
        self._finder = CubeFinder(profile.markers, names)
        self._tracker = Tracker(profile.markers.cube)
        self._grip = GripSensor(profile.markers.cube)
        self._gripper = GripperState()
        self._gripper_changed_at = 0.0
        self._track = BaseTrack()
        self._arms: deque[ArmState] = deque(maxlen=HISTORY)
        self._waiting: Frame | None = None

    def handle(self, event: object, now: float) -> list[ObjectPoses]:
        match event:
            case BaseState():
                self._track.states.append(event)
            case Frame():
                self._waiting = event
            case ArmState():
                self._arms.append(event)
                if self._track.states and self._grip.update(event) != self._gripper.holding:
                    self._change_grip(event)
                    return [self._report(event.stamp)]
        frame = self._waiting
        if frame is None or not self._arms or not self._track.has_reached(frame.stamp):
            return []
        self._waiting = None
        return self._look(frame)

    def _change_grip(self, arm: ArmState) -> None:
        stance = self._track.states[-1].stance
        hand = np.array([*stance.ahead(arm.reach), arm.lift])
        if self._gripper.object:
            self._tracker.leave(self._gripper.object, hand, stance.yaw)
        holding = self._grip.holding
        self._gripper = GripperState(holding, self._tracker.take(hand) if holding else "")
        self._gripper_changed_at = arm.stamp

    def _look(self, frame: Frame) -> list[ObjectPoses]:
        stance = self._track.stance_at(frame.stamp)
        if stance is None or frame.stamp < self._gripper_changed_at:
            return []
        view = View(self._profile.camera, frame.lens, stance)
        sightings = self._finder.find(frame.grey, view)
        sightings = [seen for seen in sightings if seen.name != self._gripper.object]
        self._tracker.observe(sightings, view, self._arm_at(frame.stamp, stance), frame.stamp)
        return [self._report(frame.stamp)]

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
