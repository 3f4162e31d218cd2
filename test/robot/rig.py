"""A robot without physics, its camera drawn with OpenCV, for fast tests of the real software."""

import math
from dataclasses import replace

import cv2
import numpy as np

from bdi_agent.events.readings import ObjectPoses, Position
from bdi_agent.events.skills import SkillEnded, StartSkill, StopSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.plugins import load_plugin
from bdi_agent.robot.camera import View
from bdi_agent.robot.detector import Detector, Frame
from bdi_agent.robot.frames import optical_frame
from bdi_agent.robot.geometry import Point, Stance, about_z
from bdi_agent.robot.host import SkillHost
from bdi_agent.robot.lens import Lens
from bdi_agent.robot.profile import marked_objects, profile_of
from bdi_agent.robot.signals import ArmState, BaseState, Drive, Glimpse, MoveArm
from bdi_agent.tasks.blocks.block_model import marked_face
from bdi_agent.tasks.blocks.scene import Scene
from bdi_agent.tasks.blocks.towers import supports

AGENT = load_agent("blocks_world")
PROFILE = profile_of(AGENT)
MARKED = marked_objects(AGENT, PROFILE)
NAMES = list(MARKED.values())
SKILLS = {action: load_plugin(name, AGENT.path) for action, name in AGENT.skills.items()}
MOUNT = optical_frame(PROFILE.camera.position, 0.0, PROFILE.camera.pitch)
SIZE = PROFILE.markers.cube
LENS = Lens(640, 480, np.array([[457.0, 0, 320], [0, 457, 240], [0, 0, 1]]), np.zeros(5))
ORIGIN = Stance(Point(0.0, 0.0), 0.0)
STEP = 0.05

_LIGHT = [
    cv2.resize(marked_face(PROFILE.markers, n), (64, 64), interpolation=cv2.INTER_AREA) / 255 * 0.7
    for n in range(len(NAMES))
]
_SIDE = SIZE / 2 * np.array([[1, -1, 1], [1, 1, 1], [1, 1, -1], [1, -1, -1]])
_TOP = SIZE / 2 * np.array([[1, -1, 1], [1, 1, 1], [-1, 1, 1], [-1, -1, 1]])
_TEXTURE_CORNERS = np.float32([[0, 0], [64, 0], [64, 64], [0, 64]]) - 0.5


def tower(names, x, y, yaw=0.0):
    """Poses as (x, y, z, yaw), for blocks named from the floor up."""
    return {name: (x, y, (level + 0.5) * SIZE, yaw) for level, name in enumerate(names)}


def view_from(stance):
    return View(MOUNT, LENS, stance, PROFILE.camera.sure_range)


def photograph(blocks, stance=ORIGIN, noise=0.0, seed=0):
    view = view_from(stance)
    image = np.full((LENS.height, LENS.width), 150, np.uint8)
    for name in sorted(blocks, key=lambda name: -math.dist(blocks[name][:3], view.origin)):
        *centre, yaw = blocks[name]
        faces = [(_SIDE @ about_z(yaw + n * math.pi / 2).T, NAMES.index(name)) for n in range(4)]
        for corners, number in [*faces, (_TOP @ about_z(yaw).T, None)]:
            outward = corners.mean(axis=0)
            if outward @ (view.origin - centre - outward) > 0:
                _paint(image, view.project(corners + centre), number)
    if noise:
        grain = np.random.default_rng(seed).normal(0, noise, image.shape)
        image = np.clip(image + grain, 0, 255).astype(np.uint8)
    return image


def _paint(image, outline, number):
    low = np.maximum(outline.min(axis=0) - 1, 0).astype(int)
    high = np.minimum(outline.max(axis=0) + 2, image.shape[::-1]).astype(int)
    if np.any(high <= low) or np.ptp(outline, axis=0).max() > 400:
        return
    patch, fine = image[low[1] : high[1], low[0] : high[0]], 3
    light = cv2.resize(
        (patch / 255) ** 2.2, None, fx=fine, fy=fine, interpolation=cv2.INTER_NEAREST
    )
    corners = np.float32((outline - low + 0.5) * fine - 0.5)
    texture = np.full((64, 64), 0.7) if number is None else _LIGHT[number]
    mapping = cv2.getPerspectiveTransform(_TEXTURE_CORNERS, corners)
    cv2.warpPerspective(
        texture, mapping, light.shape[::-1], light, borderMode=cv2.BORDER_TRANSPARENT
    )
    light = cv2.resize(light, patch.shape[::-1], interpolation=cv2.INTER_AREA)
    patch[:] = np.round(255 * light ** (1 / 2.2))


class Rig:
    def __init__(self, blocks, skills=None, noise=0.0):
        self.blocks = dict(blocks)
        self.held = None
        self.now = 1.0
        self.stance = ORIGIN
        self.arm = ArmState(self.now, PROFILE.arm.carry_height, 0.12, 0.16)
        self.drive = Drive()
        self.camera_works = True
        self.nearest_miss = math.inf
        self.poses = None
        self.pictures = []
        self.endings = []
        self.host = SkillHost(PROFILE, skills or SKILLS)
        self.detector = Detector(PROFILE, MARKED)
        self._scene = Scene(AGENT)
        self._target = MoveArm()
        self._noise = noise
        self._steps = 0

    @property
    def believed(self):
        return self.pictures[-1]

    def supports(self):
        loose = {n: Position(*pose[:3]) for n, pose in self.blocks.items() if n != self.held}
        return supports(loose, SIZE)

    def start(self, call):
        self.endings.clear()
        self.tell(StartSkill(call, tuple(call.split())))

    def do(self, call):
        self.start(call)
        return self.finish()

    def cancel(self, call):
        self.tell(StopSkill(call))
        return self.finish()

    def finish(self):
        self.run(120, until=lambda: self.endings)
        return self.endings[0]

    def run(self, seconds, until=lambda: False):
        for _ in range(round(seconds / STEP)):
            if until():
                return
            self._move()
            self._sense()

    def tell(self, event):
        for output in self.host.handle(event, self.now):
            match output:
                case Drive():
                    self.drive = output
                case MoveArm():
                    self._target = output
                case SkillEnded():
                    self.endings.append(output)

    def _move(self):
        self.now += STEP
        yaw = self.stance.yaw + self.drive.turn_rate * STEP
        self.stance = Stance(self.stance.ahead(self.drive.speed * STEP), yaw)
        moves = {"stamp": self.now}
        for axis, speed in (("lift", 0.5), ("reach", 0.6), ("gap", 0.3)):
            at, target = getattr(self.arm, axis), getattr(self._target, axis)
            if target is not None:
                moves[axis] = at + max(-speed * STEP, min(speed * STEP, target - at))
        self.arm = replace(self.arm, **moves)
        hand = (*self.stance.ahead(self.arm.reach), self.arm.lift)
        between = [n for n, pose in self.blocks.items() if math.dist(pose[:3], hand) < 0.03]
        if self.arm.gap > SIZE:
            self.held = None
        elif self.held or between:
            self.held = self.held or between[0]
            self.arm = replace(self.arm, gap=SIZE)
            self.blocks[self.held] = (*hand, yaw)
        for name, pose in self.blocks.items():
            if name != self.held:
                self.nearest_miss = min(self.nearest_miss, math.dist(pose[:2], self.stance.point))

    def _sense(self):
        self._steps += 1
        readings = [
            self.arm,
            BaseState(self.now, self.stance, self.drive.speed, self.drive.turn_rate),
        ]
        if self.camera_works and self._steps % 5 == 0:
            image = photograph(self.blocks, self.stance, self._noise, self._steps)
            readings.append(Frame(self.now, image, LENS, MOUNT))
        for reading in readings:
            for event in (*self.detector.handle(reading, self.now), reading):
                if isinstance(event, ObjectPoses):
                    self.poses = event
                    self.pictures.append(self._scene.interpret(event, self.now))
                if not isinstance(event, Frame | Glimpse):
                    self.tell(event)
