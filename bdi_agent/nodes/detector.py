"""The `detector` node."""

from typing import Any

import cv2
from sensor_msgs.msg import CameraInfo, Image

from bdi_agent.nodes import robot_topics
from bdi_agent.nodes.robot_messages import frame_of, lens_of
from bdi_agent.nodes.robot_shell import RobotShell
from bdi_agent.nodes.shell import run
from bdi_agent.robot.camera import Lens
from bdi_agent.robot.detector import Detector, Frame
from bdi_agent.robot.profile import marked_objects


class DetectorNode(RobotShell):
    def __init__(self) -> None:
        super().__init__("detector", history=20)
        self._lens: Lens | None = None
        self.sense(CameraInfo, robot_topics.CAMERA_INFO, self._calibrate)
        self.sense(Image, robot_topics.IMAGE, self._read_image)
        self.publish(robot_topics.OBJECT_POSES)
        self.host(Detector(self.profile, marked_objects(self.agent, self.profile)), logged=False)

    def _calibrate(self, info: Any) -> None:
        self._lens = lens_of(info)

    def _read_image(self, image: Any) -> Frame | None:
        if frame := self._lens and frame_of(image, self._lens):
            return frame
        self.get_logger().warning(
            f"ignored a {image.width}x{image.height} {image.encoding} image: it is damaged, "
            f"not 8-bit grey or colour, or not what {robot_topics.CAMERA_INFO} describes",
            skip_first=True,
            throttle_duration_sec=10,
        )
        return None


def main() -> int:
    # An image takes a few milliseconds, which is less than a thread pool spends waiting.
    cv2.setNumThreads(1)
    return run(DetectorNode)


if __name__ == "__main__":
    raise SystemExit(main())
