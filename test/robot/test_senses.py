"""Frames, scans and detections, from messages to what the agent is told."""

import math

import numpy as np
import pytest
from sensor_msgs.msg import LaserScan
from vision_msgs.msg import Detection2D, Detection2DArray, ObjectHypothesisWithPose

from bdi_agent.events.beliefs import BeliefSnapshot, Latest, Revision, SnapshotWanted
from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.bounds import MOST_OBJECTS
from bdi_agent.model.declared.places import Detected, Place, Places
from bdi_agent.model.formulas import Parameter
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.nodes.robot.messages import scan_of, seen_in
from bdi_agent.robot.frames import ORIGIN, FrameTree
from bdi_agent.robot.geometry import Point, Stance, wrap
from bdi_agent.robot.locator import BaseFollower
from bdi_agent.robot.lookout import Lookout
from bdi_agent.robot.profile import profile_of
from bdi_agent.robot.sections import PoseSource
from bdi_agent.robot.signals import BaseState, Glimpse, Seen
from bdi_agent.robot.spotter import Spotter

from missions import write_agent


def pose(x, y=0.0, yaw=0.0):
    return Pose(Position(x, y, 0.0), Orientation.of_yaw(yaw))


def test_finds_one_frame_in_another_between_two_stamps():
    tree = FrameTree()
    tree.add("map", "base", pose(0, yaw=3.0), 10.0)
    tree.add("map", "base", pose(2, yaw=-3.0), 11.0)
    tree.add("map", "dock", pose(1, 5), None)
    dock = tree.pose("dock", "base", 10.5)
    assert (dock.position.x, dock.position.y) == pytest.approx((0, -5))
    with pytest.raises(LookupError, match="'map' to 'base' is 9 s behind"):
        tree.pose("dock", "base", 20.0)
    with pytest.raises(LookupError, match="does not join 'odom' to 'base', which hangs from 'map'"):
        tree.pose("base", "odom", 10.0)


def test_a_correction_of_the_pose_is_no_speed():
    tree = FrameTree()
    follower = BaseFollower(PoseSource(), tree)
    for stamp, correction in ((1.0, 0.0), (1.5, 4.0)):
        tree.add("map", "odom", pose(correction), stamp)
        tree.add("odom", "base_link", pose(0.2 * stamp), stamp)
        base = follower.update()
    assert (base.stance.point.x, base.speed) == pytest.approx((4.3, 0.2))


@pytest.mark.parametrize(
    ("first", "step", "mount", "bearing"),
    [
        (-1.0, 0.5, Orientation.of_yaw(2.0), 2.5),
        (1.0, -0.5, Orientation(), -0.5),
        (-1.0, 0.5, Orientation(x=1.0, w=0.0), -0.5),
    ],
)
def test_a_hit_has_its_true_bearing_however_the_lidar_is_mounted(first, step, mount, bearing):
    ranges = [math.inf, 0.0, math.nan, 1.0, 50.0]
    message = LaserScan(angle_min=first, angle_increment=step, range_max=9.0, ranges=ranges)
    scan = scan_of(message, Pose(ORIGIN.position, mount))
    (beam,) = np.flatnonzero(np.isfinite(scan.ranges))
    assert wrap(scan.first_angle + beam * scan.angle_step) == pytest.approx(bearing)


class Room:
    def __init__(self):
        places = Places({"desk": Place(0, 0), "shelf": Place(3, 0)})
        self.spotter = Spotter(Detected(("at", "?i", "?p"), "?i", "?p", "item", "t"), places, 2.0)
        objects = {"desk": ("place",), "shelf": ("place",), "cup": ("item",)}
        signature = {"at": (Parameter("?i", ("item",)), Parameter("?p", ("place",)))}
        self.beliefs = State(Model("m", {"item": (), "place": ()}, objects, signature))
        self.now, self.new = 0.0, set()

    def watch(self, *seen, yaw=0.0, seconds=2):
        for _ in range(seconds * 4):
            self.now += 0.25
            glimpse, stance = Glimpse("t", self.now, seen), Stance(Point(0, 0), yaw)
            for percept in self.spotter.take(glimpse, stance, self.beliefs, self.now):
                self.beliefs.restore(dict(percept.values))
                self.new |= {each.name for each in percept.objects}
        return {fact[1:] for fact, value in self.beliefs.values.items() if value}


def test_an_object_is_missed_only_by_a_robot_that_looks_its_way():
    room = Room()
    assert room.watch(Seen("cup", pose(2.5))) == {("cup", "shelf")}
    assert room.watch() == {("cup", "shelf")}
    assert room.watch(Seen("cup", pose(0.5))) == {("cup", "desk")}
    assert room.watch(yaw=3.0) == {("cup", "desk")}
    assert room.watch() == set()


def test_a_detection_without_a_pose_is_at_the_robot_s_place():
    found = []
    for name, score in (("7", 0.9), ("ghost", 0.1)):
        found.append(Detection2D(results=[result := ObjectHypothesisWithPose()]))
        result.hypothesis.class_id, result.hypothesis.score = name, score
    room = Room()
    assert room.watch(*seen_in(Detection2DArray(detections=found), ORIGIN, 0.5)) == {
        ("item-7", "desk")
    }
    assert room.new == {"item-7"}


def test_a_flood_of_ids_adds_only_so_many_objects():
    room = Room()
    for batch in range(8):
        room.watch(*(Seen(f"n{batch}-{n}", pose(0.5)) for n in range(200)), seconds=1)
    assert len(room.new) + len(room.beliefs.model.objects) == MOST_OBJECTS


def test_the_detector_answers_a_restarted_perception_and_notices_a_missed_change(tmp_path):
    domain = """(define (domain d) (:types item place) (:predicates (at ?i - item ?p - place)))"""
    settings = """
    objects: {item: [cup]}
    places: {named: {desk: {at: [0, 0]}}, type: place, at: none}
    beliefs: {(at ?i ?p): {detections: seen}}
    """
    agent = load_agent(write_agent(tmp_path, domain, settings))
    lookout = Lookout(agent, profile_of(agent), None)
    assert not lookout.handle(BeliefSnapshot(Revision(2, 0), agent.model, (), 0, checking=True), 0)
    lookout.handle(BaseState(0, Stance(Point(0, 0), 0)), 0)
    _, percept = lookout.handle(Glimpse("seen", 0, (Seen("cup", pose(0.5)),)), 0)
    assert dict(percept.values) == {("at", "cup", "desk"): True}
    assert lookout.handle(Latest(2, 1), 0) == [SnapshotWanted()]
