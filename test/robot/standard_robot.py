"""A stand-in for a round robot, on the real interfaces of Nav2, ros2_control and the TurtleBot 4.

Its wheels keep their last command for ever. Its odometry starts away from the map's origin, and
its lidar is mounted a quarter turn round.
"""

import cmath
import math
import time

import numpy as np
from builtin_interfaces.msg import Time
from control_msgs.action import FollowJointTrajectory, GripperCommand, ParallelGripperCommand
from geometry_msgs.msg import Quaternion, Transform, TransformStamped, Twist, TwistStamped, Vector3
from irobot_create_msgs.action import Dock, Undock
from irobot_create_msgs.msg import DockStatus
from nav2_msgs.action import NavigateToPose
from pictures import picture
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from rclpy.task import Future
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import BatteryState, CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

RADIUS = 0.17
STEP = 0.04
CAMERA = "oakd/rgb/preview"
DISTORTION = [-0.25, 0.08, 0.0, 0.0, 0.0]
_ODOM, _ODOM_YAW = 3 - 2j, 0.7
_BEAMS = np.linspace(-math.pi, math.pi, 180, endpoint=False)


def link(parent, child, stamp, at=0j, yaw=0.0, z=0.0, rotation=None):
    rotation = rotation or Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2))
    transform = Transform(translation=Vector3(x=at.real, y=at.imag, z=z), rotation=rotation)
    header = Header(stamp=stamp, frame_id=parent)
    return TransformStamped(header=header, child_frame_id=child, transform=transform)


def stamp_at(seconds):
    return Time(sec=int(seconds), nanosec=int(seconds % 1 * 1e9))


class StandardRobot:
    """It runs while its node is spun. Positions are complex numbers, on the map."""

    def __init__(self, node, at=0j, yaw=0.0, stamped=True, own_clock=False):
        self.node, self.at, self.yaw = node, at, yaw
        self.speed = self.turn_rate = self.top_speed = 0.0
        self.stopped_at = None
        self.pillars, self.markers = [], {}
        self.nearest_miss = math.inf
        self.lidar_works, self.pose_works, self.paused = True, True, False
        self.docked, self.battery = False, 1.0
        self.joints, self.fingers_stall_at = {}, None
        self.deeds = []
        self.clock = 100.0 if own_clock else None
        self.each_step = []
        self._stepped_at, self.steps, self._waiting = time.monotonic(), 0, []
        self._publishers = {}
        self._servers = []
        node.create_subscription(TwistStamped if stamped else Twist, "cmd_vel", self._command, 10)
        node.create_timer(STEP, self._step)
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        optical = Quaternion(x=-0.5, y=0.5, z=-0.5, w=0.5)
        # Two broadcasters, as where the camera's driver has its own.
        for links in (
            [link("base_link", "lidar", Time(), -0.04 + 0j, math.pi / 2, 0.19)],
            [link("base_link", "optical", Time(), 0.05 + 0j, z=0.25, rotation=optical)],
        ):
            node.create_publisher(TFMessage, "tf_static", latched).publish(
                TFMessage(transforms=links)
            )

    @property
    def now(self):
        return time.time() if self.clock is None else self.clock

    def header(self, frame):
        return Header(stamp=stamp_at(self.now), frame_id=frame)

    def publish(self, topic, message):
        if topic not in self._publishers:
            qos = 10 if topic == "/clock" else qos_profile_sensor_data
            self._publishers[topic] = self.node.create_publisher(type(message), topic, qos)
        self._publishers[topic].publish(message)

    def with_nav2_and_dock(self, dock):
        self._dock_at = dock
        self._serve(NavigateToPose, "navigate_to_pose", self._navigate)
        self._serve(Dock, "dock", self._dock)
        self._serve(Undock, "undock", self._undock)
        return self

    def with_arm(self, joints, parallel=False):
        self.joints = dict(joints)
        self._serve(FollowJointTrajectory, "arm_controller/follow_joint_trajectory", self._follow)
        kind = ParallelGripperCommand if parallel else GripperCommand
        self._serve(kind, "gripper_controller/gripper_cmd", self._grip)
        return self

    def _serve(self, kind, name, work):
        async def execute(handle):
            succeeded = await work(handle, result := kind.Result())
            if handle.is_cancel_requested:
                handle.canceled()
            else:
                handle.succeed() if succeeded else handle.abort()
            return result

        accept, group = lambda _: CancelResponse.ACCEPT, ReentrantCallbackGroup()
        self._servers.append(
            ActionServer(
                self.node, kind, name, execute, cancel_callback=accept, callback_group=group
            )
        )

    def _next_step(self):
        self._waiting.append(Future(executor=self.node.executor))
        return self._waiting[-1]

    async def _navigate(self, handle, result):
        pose = handle.request.pose
        if self.docked or pose.header.frame_id != "map":
            return False
        goal = complex(pose.pose.position.x, pose.pose.position.y)
        while abs(goal - self.at) > 0.1:
            if handle.is_cancel_requested:
                self.stopped_at = self.now
                return False
            self.at += (goal - self.at) * min(1, 0.3 / abs(goal - self.at))
            await self._next_step()
        self.yaw = 2 * math.atan2(pose.pose.orientation.z, pose.pose.orientation.w)
        self.deeds.append(("navigate", goal))
        return True

    async def _dock(self, handle, result):
        toward = (self._dock_at - self.at) * cmath.exp(-1j * self.yaw)
        if abs(toward) < 0.6 and abs(cmath.phase(toward)) < 0.6:
            self.at, self.docked = self._dock_at, True
            self.deeds.append("dock")
        result.is_docked = self.docked
        return self.docked

    async def _undock(self, handle, result):
        self.yaw += math.pi
        self.at, self.docked = self.at + cmath.rect(0.3, self.yaw), False
        self.deeds.append("undock")
        return True

    async def _follow(self, handle, result):
        trajectory = handle.request.trajectory
        last = trajectory.points[-1]
        if last.time_from_start.sec + last.time_from_start.nanosec == 0:
            return False
        self.joints |= dict(zip(trajectory.joint_names, last.positions, strict=True))
        self.deeds.append(("arm", *last.positions))
        return True

    async def _grip(self, handle, result):
        position = float(np.ravel(handle.request.command.position).item())
        result.stalled = self.fingers_stall_at is not None and position < self.fingers_stall_at
        result.reached_goal = not result.stalled
        self.joints["finger"] = self.fingers_stall_at if result.stalled else position
        self.deeds.append("grasp" if result.stalled else ("fingers", position))
        return result.reached_goal

    def _command(self, message):
        twist = getattr(message, "twist", message)
        if hasattr(message, "header") and abs(message.header.stamp.sec - self.now) > 5:
            return
        if (self.speed or self.turn_rate) and not (twist.linear.x or twist.angular.z):
            self.stopped_at = self.now
        self.speed, self.turn_rate = twist.linear.x, twist.angular.z
        self.top_speed = max(self.top_speed, abs(self.speed))

    def _step(self):
        """Its own clock takes one step for each turn, so a loaded machine only slows it."""
        earlier, self._stepped_at = self._stepped_at, time.monotonic()
        if self.paused:
            return
        seconds = self._stepped_at - earlier if self.clock is None else STEP
        if self.clock is not None:
            self.clock += seconds
            self.publish("/clock", Clock(clock=stamp_at(self.clock)))
        self.steps += 1
        self.yaw += self.turn_rate * seconds
        self.at += cmath.rect(self.speed * seconds, self.yaw)
        gaps = (abs(centre - self.at) - radius - RADIUS for centre, radius in self.pillars)
        self.nearest_miss = min([self.nearest_miss, *gaps])
        self.battery = min(1.0, self.battery + 0.02 * self.docked)
        self._report()
        waiting, self._waiting = self._waiting, []
        for future in waiting:
            future.set_result(None)
        for chore in self.each_step:
            chore()

    def _report(self):
        travelled = (self.at - _ODOM) * cmath.exp(-1j * _ODOM_YAW)
        links = [link("odom", "base_link", stamp_at(self.now), travelled, self.yaw - _ODOM_YAW)]
        if self.steps % 3 == 0:
            # AMCL dates its correction a second ahead.
            links.append(link("map", "odom", stamp_at(self.now + 1), _ODOM, _ODOM_YAW))
            if self.lidar_works:
                self.publish("scan", self._scan())
        for each in links if self.pose_works else ():
            self.publish("tf", TFMessage(transforms=[each]))
        if self.joints:
            names, positions = zip(*self.joints.items(), strict=True)
            self.publish(
                "joint_states", JointState(header=self.header(""), name=names, position=positions)
            )
        if self.steps % 6 == 0:
            self.publish("dock_status", DockStatus(is_docked=self.docked))
            self.publish("battery_state", BatteryState(percentage=self.battery))
            if self.markers:
                self._photograph()

    def _scan(self):
        origin = self.at + cmath.rect(-0.04, self.yaw)
        ranges = np.full(len(_BEAMS), math.inf)
        for centre, radius in self.pillars:
            local = (centre - origin) * np.exp(-1j * (_BEAMS + self.yaw + math.pi / 2))
            hit = (local.real > 0) & (abs(local.imag) < radius)
            reach = local.real[hit] - np.sqrt(radius**2 - local.imag[hit] ** 2)
            ranges[hit] = np.minimum(ranges[hit], reach)
        return LaserScan(
            header=self.header("lidar"),
            angle_min=-math.pi,
            angle_increment=float(_BEAMS[1] - _BEAMS[0]),
            range_min=0.1,
            range_max=12.0,
            ranges=ranges.tolist(),
        )

    def _photograph(self):
        eye, header = self.at + cmath.rect(0.05, self.yaw), self.header("optical")
        camera = (eye.real, eye.imag, 0.25, self.yaw)
        grey = picture(self.markers, camera, (250, 250), 200.0, coefficients=DISTORTION)
        size = {"header": header, "width": 250, "height": 250}
        matrix = [200.0, 0.0, 125.0, 0.0, 200.0, 125.0, 0.0, 0.0, 1.0]
        info = CameraInfo(**size, distortion_model="plumb_bob", d=DISTORTION, k=matrix)
        self.publish(f"{CAMERA}/camera_info", info)
        image = Image(**size, encoding="bgr8", step=750, data=np.repeat(grey, 3).tobytes())
        self.publish(f"{CAMERA}/image_raw", image)
