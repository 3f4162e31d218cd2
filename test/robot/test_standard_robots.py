"""The shipped profiles on real nodes, judged by the state of a stand-in robot."""

import math
import os
import signal
from types import SimpleNamespace

import pytest
from geometry_msgs.msg import Quaternion
from nav_msgs.msg import Path
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import Image, LaserScan
from standard_robot import CAMERA, StandardRobot, link, stamp_at
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection3D, Detection3DArray

from bdi_agent.events.goals import Outcome
from bdi_agent.model.agent_file import load_agent
from bdi_agent.robot import arm
from bdi_agent.simulation.secrets import starting_facts

PATIENCE = 120
DOMAIN = """(define (domain errands) (:types place item)
  (:predicates (robot-at ?p - place) (at ?i - item ?p - place) (holding ?i - item)
               (reaching) (gripping) (raised))
  (:action drive :parameters (?from ?to - place)
    :precondition (and (robot-at ?from) (not (reaching)))
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  %s)"""
FETCHING = """(:action reach :effect (reaching))
  (:action stow :effect (not (reaching)))
  (:action take :parameters (?i - item ?p - place)
    :precondition (and (robot-at ?p) (at ?i ?p) (reaching))
    :effect (and (holding ?i) (not (at ?i ?p))))"""


def session(graph, client):
    def wait(condition):
        assert client.wait(condition, PATIENCE), [running.output for running in graph.started]

    def run(*arguments):
        """The robot goes on while the command runs."""
        running = graph.start(*arguments)
        wait(lambda: running.process.poll() is not None)
        return running.finish(), running.output

    def up(*arguments):
        running = graph.start("up", *arguments, "--world", "robot")
        wait(lambda: "ready" in running.output or running.process.poll() is not None)
        assert running.process.poll() is None, running.output
        return running

    def believed():
        return {belief.fact for belief in client.beliefs().beliefs if belief.value is True}

    def achieve(goal):
        conclusion = client.conclusion_before(client.submit(goal), _after(PATIENCE))
        assert conclusion, graph.started[-1].output
        assert conclusion.outcome is Outcome.ACHIEVED, conclusion

    return SimpleNamespace(wait=wait, run=run, up=up, believed=believed, achieve=achieve)


def _after(seconds):
    deadline = os.times().elapsed + seconds
    return lambda: os.times().elapsed > deadline


def send_rubbish(robot):
    """Between two pictures, since the detector keeps only the latest."""
    if robot.steps % 6 != 4:
        return
    header = robot.header("optical")
    for width, data in ((0, b""), (250, b"short")):
        image = Image(
            header=header, width=width, height=width, step=750, encoding="bgr8", data=data
        )
        robot.publish(f"{CAMERA}/image_raw", image)
    robot.publish("scan", LaserScan(header=robot.header("lidar"), angle_increment=math.nan))
    nowhere = link("odom", "base_link", stamp_at(robot.now + 0.01), complex(math.nan, 0))
    unturned = link("map", "odom", stamp_at(robot.now + 2), rotation=Quaternion(w=0.0))
    loop = [link("a", "b", header.stamp), link("b", "a", header.stamp)]
    robot.publish("tf", TFMessage(transforms=[nowhere, unturned, *loop]))


def test_a_turtlebot_4_in_a_namespace_hunts_the_treasure_and_charges_on_the_way(graph):
    agent = load_agent("treasure_hunt_turtlebot4")
    spots = {name: complex(place.x, place.y) for name, place in agent.places.named.items()}
    secrets = starting_facts(agent, 3)
    dock = spots["home"] - 0.3j
    with graph.client("/tb") as client:
        ask = session(graph, client)
        robot = StandardRobot(client.node, dock, -math.pi / 2).with_nav2_and_dock(dock)
        robot.docked = True
        # Marker 1 is the rakes. No object has marker 7.
        robot.markers = {1: (-2.1, -1.3, 0.25, 0.2), 7: (2.1, -1.3, 0.25, 3.0)}
        robot.each_step.append(lambda: send_rubbish(robot))
        up = ask.up("treasure_hunt_turtlebot4", "--namespace", "tb", "--seed", 3)
        nodes = set(graph.processes())

        ask.achieve("(robot-at sears)")
        ask.wait(lambda: ("sign", "sears", "rakes") in ask.believed())
        assert abs(robot.at - spots["sears"]) < 0.15

        def drain():
            if abs(robot.at - spots["brentanos"]) < 0.5 and "dock" not in robot.deeds:
                robot.battery = 0.15

        robot.each_step.append(drain)
        ask.achieve("(and (have treasure) (docked))")
        assert ("have", "treasure") in client.world_facts()
        assert nodes <= set(graph.processes()), up.output

    (site,) = (fact[1] for fact in secrets if fact[0] == "treasure-at")
    assert robot.docked
    assert robot.deeds.count("dock") == 2
    assert robot.deeds.index("dock") < robot.deeds.index(("navigate", spots[site]))


def raise_and_open(robot):
    yield from arm.lift_to(robot, 0.4)
    yield from arm.open_fingers(robot)


OWN_DRIVER = """extends: cmd_vel
base: {radius: 0.18, speed: 0.9, turn_rate: 3, braking: 2, stamped: true}
arm:
  lift: {joints: [lift], limits: [0.1, 0.9], zero: 0.1}
  reach: {joints: [slide], limits: [0.1, 0.5]}
  fingers: {joints: [finger], limits: [0, 0.1]}
  carry_height: 0.2
  working_reach: 0.4
  trajectory: arm_controller/follow_joint_trajectory
  gripper: gripper_controller/gripper_cmd
"""


def test_our_driver_goes_round_a_pillar_and_stops_when_it_loses_anything(graph, tmp_path):
    (tmp_path / "domain.pddl").write_text(DOMAIN % "(:action raise :effect (raised))")
    (tmp_path / "robot.yaml").write_text(OWN_DRIVER)
    (tmp_path / "agent.yaml").write_text(
        "domain: domain.pddl\nrobot: robot.yaml\nplaces: places.yaml\n"
        "actions: {raise: {skill: test_standard_robots.raise_and_open}}\n"
    )
    graph.environment["PYTHONPATH"] += f"{os.pathsep}{os.path.dirname(__file__)}"
    with graph.client() as client:
        ask = session(graph, client)
        robot = StandardRobot(client.node, 1 + 2j, 0.5, own_clock=True)
        robot.with_arm({"lift": 0.0, "slide": 0.1, "finger": 0.0}, parallel=True)
        paths, latched = [], QoSProfile(depth=5, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        client.node.create_subscription(Path, "path", paths.append, latched)
        assert ask.run("place", "add", "door", "--here", "--agent", tmp_path)[0] == 0
        with (tmp_path / "places.yaml").open("a") as places:
            places.write("desk: {at: [3.2, 2], facing: 0}\nfar: {at: [40, 2]}\n")
        assert load_agent(tmp_path).places.named["door"][:3] == (1, 2, 0.5)
        robot.pillars = [(2.1 + 2j, 0.2)]
        up = ask.up(tmp_path, "--use-sim-time")

        ask.achieve("(and (robot-at desk) (raised))")
        assert abs(robot.at - (3.2 + 2j)) < 0.1
        assert robot.joints == pytest.approx({"lift": 0.3, "slide": 0.1, "finger": 0.1})
        assert max(abs(corner.pose.position.y - 2) for p in paths for corner in p.poses) > 0.38

        def stops_after(loss):
            """Well short of its goal. The benchmark `driver` measures how soon."""
            ask.wait(lambda: robot.speed > 0.5)
            lost_at = robot.at
            loss()
            ask.wait(lambda: not robot.speed and not robot.turn_rate)
            assert abs(robot.at - lost_at) < 2.5

        client.submit("(robot-at far)")
        ask.wait(lambda: ("came-from", "desk") in ask.believed())
        stops_after(lambda: setattr(robot, "lidar_works", False))
        robot.lidar_works = True
        stops_after(lambda: setattr(robot, "paused", True))
        robot.paused = False
        stops_after(lambda: setattr(robot, "clock", 1.0))
        stops_after(lambda: graph.kill("executor"))
        stops_after(lambda: graph.kill("skills"))
        stops_after(lambda: up.process.send_signal(signal.SIGINT))
    assert robot.nearest_miss > 0
    assert 0.8 < robot.top_speed <= 0.9


@pytest.mark.parametrize("profile", ["mobile_manipulator", "parallel_gripper"])
def test_a_mobile_manipulator_fetches_what_a_detector_has_discovered(graph, tmp_path, profile):
    (tmp_path / "domain.pddl").write_text(DOMAIN % FETCHING)
    (tmp_path / "agent.yaml").write_text(f"""
domain: domain.pddl
robot: {profile}
places: {{named: {{door: {{at: [0, 0]}}, desk: {{at: [3, 1], facing: 1.571}}}}}}
beliefs:
  (at ?item ?place): {{detections: detections, one: ?place}}
actions:
  (take ?item ?place): {{like: (grip)}}
""")
    with graph.client() as client:
        ask = session(graph, client)
        robot = StandardRobot(client.node).with_nav2_and_dock(9j)
        robot.with_arm({"finger": 0.01}, parallel=profile == "parallel_gripper")
        robot.fingers_stall_at = 0.0

        def detect():
            cup, lost = Detection3D(id="Blue Cup"), Detection3D(id="lost")
            cup.bbox.center.position.z, lost.bbox.center.position.x = 0.6, math.nan
            in_view = abs(robot.at - (3 + 1j)) < 0.2 and "grasp" not in robot.deeds
            found = [lost, Detection3D(id="door"), *[cup] * in_view]
            robot.publish(
                "detections", Detection3DArray(header=robot.header("optical"), detections=found)
            )

        robot.each_step.append(detect)
        ask.up(tmp_path)
        ask.achieve("(robot-at desk)")
        ask.wait(lambda: ("at", "blue-cup", "desk") in ask.believed())
        ask.achieve("(and (holding blue-cup) (robot-at door))")
        assert list(client.beliefs().model.objects_of("item")) == ["blue-cup"]

    reached, stowed = ("arm", 0, 0, 0, 0), ("arm", 0, -1.0, 0.7, 0.3)
    assert robot.deeds == [("navigate", 3 + 1j), reached, "grasp", stowed, ("navigate", 0j)]
