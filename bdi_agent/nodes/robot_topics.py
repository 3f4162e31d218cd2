"""The topics on the robot's side of the agent."""

from rclpy.qos import QoSProfile

from bdi_agent import msg
from bdi_agent.events import readings
from bdi_agent.nodes.topics import Topic

# Each message is a whole picture, so a slow listener needs only the latest.
OBJECT_POSES = Topic("object_poses", msg.ObjectPoses, readings.ObjectPoses, QoSProfile(depth=1))

READINGS: tuple[Topic, ...] = (OBJECT_POSES,)
"""What perception hands to an agent's interpreter."""

ROBOT_POSE = "robot_pose"
PATH = "path"
DRIVING = "driving"
LIFT = "lift/command"
REACH = "reach/command"
FINGERS = "fingers/command"
GAME_MASTER = "game_master/request"
