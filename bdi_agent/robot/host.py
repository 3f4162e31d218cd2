"""Runs one skill at a time, a step for each reading of the base, and leaves the robot at rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.readings import ObjectPoses
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import show
from bdi_agent.robot import arm, driving
from bdi_agent.robot.controls import Motion, Robot, Skill, SkillFailed
from bdi_agent.robot.lidar import LidarMap
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.safety import safe_drive
from bdi_agent.robot.signals import (
    ArmState,
    BaseState,
    Drive,
    MoveArm,
    Request,
    Route,
    Ruling,
    Scan,
)

Output = Drive | MoveArm | Route | SkillEnded | Percept | Request

# Seconds without a reading before the base is held still.
_PATIENCE = {BaseState: 0.4, ArmState: 0.4, Scan: 0.4, ObjectPoses: 0.45}
_SECONDS_TO_GIVE_UP = 10.0
_SECONDS_TO_REPEAT_ARM = 0.5


def _sensors(profile: Profile) -> dict[type, str]:
    """Those that driving depends on."""
    fitted: dict[type, tuple[str, object]] = {
        BaseState: ("the base", True),
        ArmState: ("the arm", profile.given.arm),
        ObjectPoses: ("the camera", profile.cubes),
        Scan: ("the lidar", profile.given.lidar),
    }
    return {kind: name for kind, (name, there) in fitted.items() if there}


@dataclass(slots=True)
class _Attempt:
    start: StartSkill
    began_at: float
    motion: Motion | None = None
    ending: SkillEnded | None = None
    """Set once the skill is over, while the robot comes to rest."""


class SkillHost:
    def __init__(self, profile: Profile, skills: Mapping[str, Skill]) -> None:
        self.wake_at: float | None = None
        self._profile = profile
        self._skills = skills
        self._sensors = _sensors(profile)
        self._readings: dict[type, Any] = {}
        self._heard_at: dict[type, float] = {}
        self._robot: Robot | None = None
        self._attempt: _Attempt | None = None
        self._sent = MoveArm()
        self._sent_at = 0.0
        self._shown = Route()
        self._lidar = profile.given.lidar and LidarMap(profile.given.lidar, profile.base.radius)

    def handle(self, event: object, now: float) -> list[Output]:
        """Any other event, such as a wake-up, only checks that the sensors still speak."""
        outputs: list[Output] = []
        if isinstance(event, BaseState) and self._robot and event.stamp < self._robot.now:
            outputs += self._start_afresh(now)
        match event:
            case BaseState() | ArmState() | ObjectPoses() | Scan():
                self._read(event, now)
                if not isinstance(event, BaseState):
                    return outputs
            case Ruling() if self._robot and event.number == self._robot.requests_made:
                self._robot.ruling = event
            case StartSkill():
                if refusal := self._refusal(event):
                    return [*outputs, SkillEnded(event.attempt, SkillOutcome.FAILED, refusal)]
                self._attempt = _Attempt(event, now)
            case StopSkill() if self._attempt and self._attempt.start.attempt == event.attempt:
                self._wind_down(self._attempt, SkillOutcome.STOPPED, "")
        if self._attempt:
            outputs += self._advance(self._attempt, now)
        if self._robot:
            outputs += self._robot.outbox
            self._robot.outbox.clear()
            if self._robot.route != self._shown:
                outputs.append(shown := self._robot.route)
                self._shown = shown
        due = [heard_at + _PATIENCE[kind] for kind, heard_at in self._heard_at.items()]
        due = [now + _PATIENCE[BaseState], *(at for at in due if at > now)]
        self.wake_at = min(due) if self._attempt else None
        return outputs

    def _start_afresh(self, now: float) -> list[Output]:
        """The clock has been set back, which voids every reading and every skill's deadline."""
        self._heard_at.clear()
        if self._attempt is None:
            return []
        self._wind_down(self._attempt, SkillOutcome.FAILED, "the clock was set back")
        return self._end(self._attempt, now)

    def _read(self, reading: BaseState | ArmState | ObjectPoses | Scan, now: float) -> None:
        if self._lidar and isinstance(reading, BaseState | Scan) and self._lidar.update(reading):
            self._heard_at[Scan] = now
        if not isinstance(reading, Scan):
            self._readings[type(reading)] = reading
            self._heard_at[type(reading)] = now
        if self._robot is None and not self._sensors.keys() - {Scan} <= self._readings.keys():
            return
        base = self._readings[BaseState]
        robot = self._robot = self._robot or Robot(self._profile, base)
        robot.base = base
        robot.arm = self._readings.get(ArmState, robot.arm)
        robot.poses = self._readings.get(ObjectPoses, robot.poses)
        if self._lidar:
            robot.lidar_hits = self._lidar.hits

    def _silences(self, now: float, since: float) -> dict[type, float]:
        return {
            kind: now - max(self._heard_at.get(kind, since), since)
            for kind in self._sensors
            if kind not in self._heard_at or now >= self._heard_at[kind] + _PATIENCE[kind]
        }

    def _refusal(self, start: StartSkill) -> str:
        if self._attempt:
            return f"the robot is busy with {show(self._attempt.start.call)}"
        if not start.call or start.call[0] not in self._skills:
            return f"no skill does {show(start.call)}; there are {', '.join(self._skills)}"
        return ""

    def _advance(self, attempt: _Attempt, now: float) -> list[Output]:
        silences = self._silences(now, attempt.began_at)
        if attempt.ending:
            # Stopping needs no view of the surroundings.
            silences.pop(ObjectPoses, None)
            silences.pop(Scan, None)
        for kind, seconds in silences.items():
            if seconds > _SECONDS_TO_GIVE_UP:
                self._wind_down(attempt, SkillOutcome.FAILED, f"no word from {self._sensors[kind]}")
                return self._end(attempt, now)
        if attempt.ending and attempt.motion is None:
            return self._end(attempt, now)
        if silences or self._robot is None:
            return [Drive(), *self._arm_command(now)]
        try:
            if attempt.motion is None:
                name, *arguments = attempt.start.call
                attempt.motion = self._skills[name](self._robot, *arguments)
            next(attempt.motion)
            return [safe_drive(self._robot), *self._arm_command(now)]
        except StopIteration:
            if attempt.ending:
                return self._end(attempt, now)
            self._wind_down(attempt, SkillOutcome.SUCCEEDED, "")
        except Exception as error:  # A user's skill may raise anything.
            foreseen = isinstance(error, SkillFailed | InputError)
            reason = str(error) if foreseen else f"the skill raised {error!r}"
            if attempt.ending:
                attempt.ending = SkillEnded(attempt.start.attempt, SkillOutcome.FAILED, reason)
                return self._end(attempt, now)
            self._wind_down(attempt, SkillOutcome.FAILED, reason)
        return [Drive(), *self._arm_command(now)]

    def _wind_down(self, attempt: _Attempt, outcome: SkillOutcome, reason: str) -> None:
        if attempt.ending:
            return
        attempt.ending = SkillEnded(attempt.start.attempt, outcome, reason)
        if self._robot and attempt.motion is not None:
            attempt.motion = _come_to_rest(self._robot)
            self._robot.drive, self._robot.route = Drive(), Route()
            if self._profile.given.arm:
                arm.freeze(self._robot)

    def _end(self, attempt: _Attempt, now: float) -> list[Output]:
        assert attempt.ending
        self._attempt = None
        return [Drive(), *self._arm_command(now), attempt.ending]

    def _arm_command(self, now: float) -> list[MoveArm]:
        if self._robot is None or self._profile.given.arm is None:
            return []
        if self._robot.arm_target == self._sent and now < self._sent_at + _SECONDS_TO_REPEAT_ARM:
            return []
        self._sent, self._sent_at = self._robot.arm_target, now
        return [self._sent]


def _come_to_rest(robot: Robot) -> Motion:
    if robot.profile.given.arm:
        yield from arm.settle(robot)
    yield from driving.stop(robot)
