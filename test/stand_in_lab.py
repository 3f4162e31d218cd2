"""A lab and its robot behind the real ROS interfaces, as a process that a test can kill.

It keeps the world in a JSON file, so a restart finds the robot where it was, and a test can judge
by it. A test changes the world by appending JSON lines to a second file.
"""

import json
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

from waiting import eventually

from graph import Running

_TICK = 0.05
NO_VALID_PATH, FAILED_TO_MAKE_PROGRESS = 208, 105
START = {
    "at": [0.0, 0.0],
    "speed": 8.0,
    # What Nav2 does with its next goals: abort or hang half way.
    "script": [],
    "rejections": 0,
    "goals": [],
    # A wall at this x, with a door that lets nothing through unless it is open and clear.
    "wall": None,
    "door": True,
    "blocked": False,
    "docked": False,
    "battery": 0.8,
    "joystick": False,
    "items": {},
    "holding": None,
    "visited": [],
    "orders": 0,
}


class Lab:
    """The test's side."""

    def __init__(self, graph, folder, namespace="/", **world):
        self._graph, self._namespace = graph, namespace
        self._folder = folder
        folder.mkdir()
        (folder / "world.json").write_text(json.dumps({**START, **world}))
        (folder / "orders").touch()
        self._orders = 0
        self.start()

    def start(self):
        argv = [sys.executable, __file__, str(self._folder), self._namespace]
        self.running = Running(argv, self._graph.environment)
        self._graph.started.append(self.running)
        self.set()  # It takes orders only once its servers are up.

    def restart(self):
        self.running.process.kill()
        self.running.finish()
        self.start()

    def __getitem__(self, key):
        return json.loads((self._folder / "world.json").read_text())[key]

    def set(self, **changes):
        self._orders += 1
        with (self._folder / "orders").open("a") as orders:
            orders.write(f"{json.dumps(changes)}\n")
        eventually(lambda: self["orders"] == self._orders)

    def is_at(self, x, y):
        return math.dist(self["at"], (x, y)) < 0.01


def serve(folder, namespace):
    import rclpy
    from control_msgs.action import GripperCommand
    from geometry_msgs.msg import TransformStamped
    from irobot_create_msgs.action import Dock, Undock
    from irobot_create_msgs.msg import DockStatus
    from nav2_msgs.action import NavigateToPose
    from rclpy.action import ActionServer, CancelResponse, GoalResponse
    from rclpy.qos import qos_profile_sensor_data as sensor
    from rclpy.task import Future
    from sensor_msgs.msg import BatteryState, Joy
    from std_msgs.msg import Bool
    from std_srvs.srv import Trigger
    from tf2_msgs.msg import TFMessage
    from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

    rclpy.init()
    node = rclpy.create_node("lab", namespace=namespace, start_parameter_services=False)
    world = json.loads((folder / "world.json").read_text())
    world["goals"] = [state.replace("hang", "lost") for state in world["goals"]]
    sleepers = []

    def save():
        (folder / "next.json").write_text(json.dumps(world))
        os.replace(folder / "next.json", folder / "world.json")

    async def next_tick():
        sleepers.append(Future(executor=node.executor))
        await sleepers[-1]

    def consider(_):
        # Nav2 refuses every goal until its lifecycle manager has activated it.
        refused = world["rejections"] > 0
        world["rejections"] -= refused
        return GoalResponse.REJECT if refused else GoalResponse.ACCEPT

    async def navigate(handle):
        script = world["script"].pop(0) if world["script"] else ""
        number, pose = len(world["goals"]), handle.request.pose
        world["goals"].append("driving")
        start, end = world["at"], (pose.pose.position.x, pose.pose.position.y)

        def finish(state, code=0):
            world["goals"][number] = state
            save()
            ends = {"arrived": handle.succeed, "cancelled": handle.canceled}
            ends.get(state, handle.abort)()
            return NavigateToPose.Result(error_code=code)

        wall = world["wall"]
        crosses = wall is not None and (start[0] < wall) != (end[0] < wall)
        if pose.header.frame_id != "map" or world["docked"]:
            return finish("aborted")
        if crosses and (world["blocked"] or not world["door"]):
            return finish("aborted", NO_VALID_PATH)
        steps = 2 * max(1, round(math.dist(start, end) / world["speed"] / _TICK / 2))
        for step in range(1, steps + 1):
            world["at"] = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            await next_tick()
            half_way = step == steps // 2
            if half_way and script == "abort":
                return finish("aborted", FAILED_TO_MAKE_PROGRESS)
            if half_way and script == "hang":
                world["goals"][number] = script
                while not handle.is_cancel_requested:
                    await next_tick()
            if handle.is_cancel_requested:
                return finish("cancelled")
        world["visited"].append(list(end))
        return finish("arrived")

    def docking(kind, docked):
        def execute(handle):
            world["docked"] = docked
            save()
            handle.succeed()
            return kind.Result(is_docked=docked)

        return execute

    def grip(handle):
        """As ros2_control's controller does, it aborts when the fingers close on something."""
        near = [name for name, at in world["items"].items() if math.dist(at, world["at"]) < 0.5]
        if handle.request.command.position > 0.01:
            if world["holding"]:
                world["items"][world["holding"]], world["holding"] = world["at"], None
        elif near:
            del world["items"][near[0]]
            world["holding"] = near[0]
            save()
            handle.abort()
            return GripperCommand.Result(stalled=True)
        save()
        handle.succeed()
        return GripperCommand.Result(reached_goal=True)

    def detections(stamp):
        seen = Detection3DArray()
        seen.header.frame_id, seen.header.stamp = "map", stamp
        for name, (x, y) in world["items"].items():
            if math.dist((x, y), world["at"]) < 0.5:
                result = ObjectHypothesisWithPose()
                result.hypothesis.class_id, result.hypothesis.score = name, 0.9
                detection = Detection3D(header=seen.header, id=name, results=[result])
                for pose in (result.pose.pose, detection.bbox.center):
                    pose.position.x, pose.position.y = float(x), float(y)
                seen.detections.append(detection)
        return seen

    def frames(stamp):
        link = TransformStamped(child_frame_id="base_link")
        link.header.frame_id, link.header.stamp = "map", stamp
        link.transform.translation.x, link.transform.translation.y = map(float, world["at"])
        return TFMessage(transforms=[link])

    sensors = [
        (node.create_publisher(kind, topic, qos), read)
        for kind, topic, qos, read in (
            (TFMessage, "tf", 10, frames),
            (Detection3DArray, "detections", 10, detections),
            (Bool, "doors/lab", 10, lambda _: Bool(data=world["door"])),
            (Joy, "joy", 10, lambda _: Joy(buttons=[0, 0, 0, 0, int(world["joystick"])])),
            (DockStatus, "dock_status", sensor, lambda _: DockStatus(is_docked=world["docked"])),
            (
                BatteryState,
                "battery_state",
                sensor,
                lambda _: BatteryState(percentage=world["battery"]),
            ),
        )
    ]

    def tick():
        for line in (folder / "orders").read_text().splitlines()[world["orders"] :]:
            world.update(json.loads(line), orders=world["orders"] + 1)
        if world["docked"]:
            world["battery"] = min(1.0, world["battery"] + 0.05)
        save()
        stamp = node.get_clock().now().to_msg()
        for publisher, read in sensors:
            if publisher.get_subscription_count():
                publisher.publish(read(stamp))
        for _ in range(len(sleepers)):
            sleepers.pop().set_result(None)

    def cancel(_):
        return CancelResponse.ACCEPT

    node.create_timer(_TICK, tick)
    node.create_service(Trigger, "arm/stow", lambda *_: Trigger.Response(success=True))
    ActionServer(
        node,
        NavigateToPose,
        "navigate_to_pose",
        navigate,
        goal_callback=consider,
        cancel_callback=cancel,
    )
    ActionServer(node, GripperCommand, "gripper_controller/gripper_cmd", grip)
    ActionServer(node, Dock, "dock", docking(Dock, True))
    ActionServer(node, Undock, "undock", docking(Undock, False))
    rclpy.spin(node)


if __name__ == "__main__":
    import signal

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        serve(Path(sys.argv[1]), sys.argv[2])
