"""Renders docs/images/TASK.png with Gazebo: ./dev run python tools/render_picture.py TASK"""

import subprocess
import sys
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from gz.msgs.double_pb2 import Double
from gz.msgs.image_pb2 import Image
from gz.transport import Node

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes.gazebo.world_file import write_world
from bdi_agent.robot.profile import profile_of
from bdi_agent.tasks.blocks import stage as blocks
from bdi_agent.tasks.treasure import stage as treasure
from bdi_agent.tasks.treasure.village import TREASURE, hole_at

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
WIDTH, HEIGHT = 1280, 640
OVERSAMPLING = 2
SETTLED_AT = 4
PHOTOGRAPHER = f"""
<model name="photographer">
  <static>true</static>
  <pose>{{viewpoint}}</pose>
  <link name="tripod">
    <sensor name="camera" type="camera">
      <topic>picture</topic>
      <update_rate>1</update_rate>
      <camera>
        <horizontal_fov>0.95</horizontal_fov>
        <image><width>{WIDTH * OVERSAMPLING}</width><height>{HEIGHT * OVERSAMPLING}</height></image>
        <clip><near>0.1</near><far>20</far></clip>
      </camera>
    </sensor>
  </link>
</model>
"""


class Tower(blocks.Stage):
    """The last moment of the demo: a comes to rest on b, which is on c."""

    viewpoint = "1.42 -1.62 0.98 0 0.3 2.164"
    posture = (("lift", 0.25), ("reach", 0.5), ("fingers", 0.105))
    start = None

    def layout(self, robot):
        poses = {
            name: Pose(Position(0.5, 0.0, 0.05 + 0.1 * level)) for level, name in enumerate("cba")
        }
        return poses | {"d": Pose(Position(0.5, 0.75, 0.05), Orientation.of_yaw(0.25))}


class Find(treasure.Stage):
    """The robot reaches for the treasure that it has dug up."""

    viewpoint = "1.3 -6.9 5.2 0 0.675 1.76"
    posture = (("reach", 0.35),)
    start = "mill"

    def layout(self, robot):
        hole = self._on_floor(hole_at(self._profile, self.start))
        return super().layout(robot) | {TREASURE: hole}


SCENES = {"blocks_world": Tower, "treasure_hunt": Find}


def main(task="blocks_world"):
    agent, scene = load_agent(task), SCENES[task]
    profile = profile_of(agent)
    stage = scene(agent, profile, 0)
    if scene.start:
        profile = replace(profile, places=replace(profile.places, start=scene.start))
    node, taken, pictures = Node(), threading.Event(), []
    posture = [
        (node.advertise(f"{name}/command", Double), getattr(profile.arm, name).command(target))
        for name, target in scene.posture
    ]

    def on_picture(picture):
        # One axis a second, so that the hand rises before it reaches.
        for publisher, command in posture[: picture.header.stamp.sec]:
            publisher.publish(Double(data=command))
        if picture.header.stamp.sec >= SETTLED_AT:
            pictures.append(picture)
            taken.set()

    node.subscribe(Image, "picture", on_picture)
    with tempfile.TemporaryDirectory() as folder:
        world = write_world(stage, profile, Path(folder), 0.5)
        text = world.read_text().replace("<cast_shadows>false", "<cast_shadows>true")
        photographer = PHOTOGRAPHER.format(viewpoint=scene.viewpoint)
        world.write_text(text.replace("</world>", f"{photographer}</world>"))
        gazebo = subprocess.Popen(["gz", "sim", "-s", "-r", "--headless-rendering", world])
        try:
            if not taken.wait(120):
                raise SystemExit("Gazebo rendered no picture")
        finally:
            node.unsubscribe("picture")
            gazebo.kill()
            gazebo.wait()
    rgb = np.frombuffer(pictures[0].data, np.uint8).reshape(pictures[0].height, -1, 3)
    IMAGES.mkdir(parents=True, exist_ok=True)
    small = cv2.resize(rgb[..., ::-1], (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(IMAGES / f"{task}.png"), small, [cv2.IMWRITE_PNG_COMPRESSION, 9])


if __name__ == "__main__":
    main(*sys.argv[1:])
