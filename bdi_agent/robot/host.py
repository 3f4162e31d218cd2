"""Runs one skill at a time, a step for each reading of the base, and leaves the robot at rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.readings import ObjectPoses
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.plugins import load_plugin
from bdi_agent.robot import arm, driving
from bdi_agent.robot.controls import Motion, Robot, Skill, SkillFailed
from bdi_agent.robot.lidar import LidarMap
from bdi_agent.robot.places import Locator
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import ArmState, BaseState, Drive, MoveArm, Request, Ruling, Scan

Output = Drive | MoveArm | SkillEnded | Percept | Request

# Seconds without a reading before the base is held still.
_PATIENCE = {BaseState: 0.4, ArmState: 1.0, ObjectPoses: 1.5, Scan: 1.0}
_SENSORS = {
    BaseState: "the base",
    ArmState: "the arm",
    ObjectPoses: "the camera",
    Scan: "the lidar",
}
_SECONDS_TO_GIVE_UP = 10.0
_SECONDS_TO_REPEAT_ARM = 0.5


def load_skills(agent: AgentSpec) -> dict[str, Skill]:
    return {action: load_plugin(name, agent.path) for action, name in agent.skills.items()}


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
        self._readings: dict[type, object] = {}
        self._heard_at: dict[type, float] = {}
        self._robot: Robot | None = None
        self._attempt: _Attempt | None = None
        self._sent = MoveArm()
        self._sent_at = 0.0
        self._lidar = profile.lidar and LidarMap(profile.lidar, profile.base.radius)
        self._locator = profile.places and Locator(profile.places)
        self._patience = {k: s for k, s in _PATIENCE.items() if k is not Scan or self._lidar}

    def handle(self, event: object, now: float) -> list[Output]:
        """Any other event, such as a wake-up, only checks that the sensors still speak."""
        outputs: list[Output] = []
        match event:
            case BaseState() | ArmState() | ObjectPoses() | Scan():
                self._read(event, now)
                if not isinstance(event, BaseState):
                    return []
                if self._locator:
                    outputs += self._locator.update(event)
            case Ruling() if self._robot and event.number == self._robot.requests_made:
                self._robot.ruling = event
            case StartSkill():
                if refusal := self._refusal(event):
                    return [SkillEnded(event.attempt, SkillOutcome.FAILED, refusal)]
                self._attempt = _Attempt(event, now)
            case StopSkill() if self._attempt and self._attempt.start.attempt == event.attempt:
                self._wind_down(self._attempt, SkillOutcome.STOPPED, "")
        if self._attempt:
            outputs += self._advance(self._attempt, now)
        if self._robot:
            outputs += self._robot.outbox
            self._robot.outbox.clear()
        self.wake_at = now + _PATIENCE[BaseState] if self._attempt else None
        return outputs

    def _read(self, reading: BaseState | ArmState | ObjectPoses | Scan, now: float) -> None:
        if self._lidar and isinstance(reading, BaseState | Scan) and self._lidar.update(reading):
            self._heard_at[Scan] = now
        if not isinstance(reading, Scan):
            self._readings[type(reading)] = reading
            self._heard_at[type(reading)] = now
        match [self._readings.get(kind) for kind in (BaseState, ArmState, ObjectPoses)]:
            case [BaseState() as base, ArmState() as posture, ObjectPoses() as poses]:
                robot = self._robot = self._robot or Robot(self._profile, base, posture, poses)
                robot.base, robot.arm, robot.poses = base, posture, poses
                if self._lidar:
                    robot.lidar_hits = self._lidar.hits

    def _refusal(self, start: StartSkill) -> str:
        if self._attempt:
            return f"the robot is busy with ({' '.join(self._attempt.start.call)})"
        if not start.call or start.call[0] not in self._skills:
            return f"no skill does ({' '.join(start.call)}); there are {', '.join(self._skills)}"
        return ""

    def _advance(self, attempt: _Attempt, now: float) -> list[Output]:
        silences = {
            kind: now - self._heard_at.get(kind, attempt.began_at)
            for kind, patience in self._patience.items()
            if now >= self._heard_at.get(kind, -patience) + patience
        }
        if attempt.ending:
            # Stopping needs no view of the surroundings.
            silences.pop(ObjectPoses, None)
            silences.pop(Scan, None)
        for kind, seconds in silences.items():
            if min(seconds, now - attempt.began_at) > _SECONDS_TO_GIVE_UP:
                self._wind_down(attempt, SkillOutcome.FAILED, f"no word from {_SENSORS[kind]}")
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
        except StopIteration:
            if attempt.ending:
                return self._end(attempt, now)
            self._wind_down(attempt, SkillOutcome.SUCCEEDED, "")
        except Exception as error:  # A user's skill may raise anything.
            reason = str(error) if isinstance(error, SkillFailed) else f"the skill raised {error!r}"
            if attempt.ending:
                attempt.ending = SkillEnded(attempt.start.attempt, SkillOutcome.FAILED, reason)
                return self._end(attempt, now)
            self._wind_down(attempt, SkillOutcome.FAILED, reason)
        return [self._robot.drive, *self._arm_command(now)]

    def _wind_down(self, attempt: _Attempt, outcome: SkillOutcome, reason: str) -> None:
        if attempt.ending:
            return
        attempt.ending = SkillEnded(attempt.start.attempt, outcome, reason)
        if self._robot and attempt.motion is not None:
            attempt.motion = _come_to_rest(self._robot)
            arm.freeze(self._robot)

    def _end(self, attempt: _Attempt, now: float) -> list[Output]:
        assert attempt.ending
        self._attempt = None
        return [Drive(), *self._arm_command(now), attempt.ending]

    def _arm_command(self, now: float) -> list[MoveArm]:
        if self._robot is None:
            return []
        if self._robot.arm_target == self._sent and now < self._sent_at + _SECONDS_TO_REPEAT_ARM:
            return []
        self._sent, self._sent_at = self._robot.arm_target, now
        return [self._sent]


def _come_to_rest(robot: Robot) -> Motion:
    yield from arm.settle(robot)
    yield from driving.stop(robot)
