"""The `detector` node: our markers in a camera's images, and other detectors' vision_msgs."""

from functools import partial
from pathlib import Path
from typing import Any

import cv2
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, JointState

from bdi_agent.events.readings import ObjectPoses
from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes import robot_topics, topics
from bdi_agent.nodes.base.diagnostics import Health, Level
from bdi_agent.nodes.base.mind_shell import follow_beliefs
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.binding.interfaces import load_interface
from bdi_agent.nodes.robot.camera_messages import grey_of, lens_of
from bdi_agent.nodes.robot.messages import arm_state, seen_in, stamp_of
from bdi_agent.nodes.robot.senses import RobotSenses
from bdi_agent.nodes.startup.robot_graph import detection_topics
from bdi_agent.robot.detector import Detector, Frame
from bdi_agent.robot.frames import optical_frame
from bdi_agent.robot.lens import Lens
from bdi_agent.robot.lookout import Lookout
from bdi_agent.robot.profile import marked_objects, profile_of
from bdi_agent.robot.recall import Recall
from bdi_agent.robot.signals import Glimpse

_HISTORY = 20
# Faster images would cost processor time and tell nothing more.
_SHORTEST_IMAGE_PERIOD = 0.12
_SECONDS_BETWEEN_WARNINGS = 10


class DetectorNode(Shell):
    def __init__(self) -> None:
        super().__init__("detector")
        agent = load_agent(self.agent_parameter())
        self._profile = profile = profile_of(agent)
        self._senses = RobotSenses(self, profile.pose, self.deliver, _HISTORY)
        self._lens: Lens | None = None
        self._image_at = -_SHORTEST_IMAGE_PERIOD
        self._ticks = 0
        self._sources = detection_topics(agent)
        memory = self.parameter("memory", "", "A file for the cubes seen, to outlast a restart")
        marked = marked_objects(agent, profile)
        camera = self._watch_markers(marked, memory) if marked else None
        for topic in self._sources:
            kind = f"vision_msgs/msg/{profile.given.detections.type}"
            message_type = load_interface(kind, profile.fault("detections"))
            self._senses.follow_tf()
            self._senses.sense(message_type, topic, partial(self._read_detections, topic), 10)
        if agent.detections:
            follow_beliefs(self)
            self.publish(topics.PERCEPTS)
        self.publish(robot_topics.OBJECT_POSES)
        self.diagnose("sensors", self._health)
        self.each_second.append(self._warn)
        self.restart_on_reload()
        self.host(Lookout(agent, profile, camera))

    def _watch_markers(self, marked: dict[int, str], memory: str) -> Detector:
        profile, senses = self._profile, self._senses
        camera, arm = profile.camera, profile.given.arm
        image_type = CompressedImage if camera.image.endswith("/compressed") else Image
        senses.sense(CameraInfo, camera.info, self._calibrate)
        senses.sense(image_type, camera.image, self._read_image)
        if camera.position is None:
            senses.follow_tf()
        if arm and profile.cubes:
            senses.sense(JointState, arm.joint_states, partial(arm_state, arm=arm), _HISTORY)
        if not (memory and profile.cubes):
            return Detector(profile, marked)
        recall = Recall(Path(memory), list(marked.values()))
        self.route(ObjectPoses, recall.keep)
        return Detector(profile, marked, recall.last())

    def _calibrate(self, info: Any) -> Lens:
        self._lens = lens_of(info, self._profile.camera.rectified)
        return self._lens

    def _read_image(self, image: Any) -> Frame | None:
        stamp, camera = stamp_of(image), self._profile.camera
        if self._lens is None or 0 <= stamp - self._image_at < _SHORTEST_IMAGE_PERIOD:
            return None
        if camera.position is None:
            if not image.header.frame_id:
                raise ValueError("it names no frame; give the camera's `position` in the profile")
            mount = self._senses.on_base(image)
        else:
            mount = optical_frame(camera.position, camera.yaw, camera.pitch)
        frame = Frame(stamp, grey_of(image, self._lens), self._lens, mount)
        self._image_at = stamp
        return frame

    def _read_detections(self, topic: str, message: Any) -> Glimpse:
        least_score = self._profile.given.detections.least_score
        seen = seen_in(message, self._senses.on_map(message), least_score)
        return Glimpse(topic, stamp_of(message) or self.now(), seen)

    def _health(self) -> Health:
        camera = self._profile.given.camera
        faults = self._senses.faults(*self._sources, *([camera.info] if camera else []))
        return Health(Level.ERROR, "; ".join(faults)) if faults else Health(Level.OK, "working")

    def _warn(self) -> None:
        self._ticks += 1
        if self._ticks % _SECONDS_BETWEEN_WARNINGS == 0 and (health := self._health()).level:
            self.get_logger().warning(health.message)


def main() -> int:
    # An image takes a few milliseconds, which is less than a thread pool spends waiting.
    cv2.setNumThreads(1)
    return run(DetectorNode)


if __name__ == "__main__":
    raise SystemExit(main())
