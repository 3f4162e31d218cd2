"""The whole agent in Gazebo, judged by the simulator's true poses."""

import math
import os
import signal

import pytest
from nav_msgs.msg import Odometry

from bdi_agent.nodes.robot.messages import base_state, pose_of
from bdi_agent.robot.geometry import Point

GOAL = "(and (on a b) (on b c))"
TOWER = {("on", "a", "b"), ("on", "b", "c"), ("ontable", "c")}
WALL_SECONDS = 120


class Witness:
    """Follows the true poses of the base and the blocks."""

    def __init__(self, client):
        self.client = client
        self.base = None
        self.blocks = {}
        client.node.create_subscription(Odometry, "odom", self._on_base, 1)
        client.node.create_subscription(Odometry, "world/true_poses", self._on_block, 10)
        self.wait(lambda: self.base and len(self.blocks) == 4)

    def _on_base(self, message):
        self.base = base_state(message)

    def _on_block(self, message):
        at = pose_of(message).position
        self.blocks[message.child_frame_id] = (at.x, at.y, at.z)

    def wait(self, condition):
        assert self.client.wait(condition, WALL_SECONDS)

    def let_pass(self, simulated_seconds):
        """From now. The last reading may be old, since it is taken only while waiting."""
        earlier = self.base
        self.wait(lambda: self.base is not earlier)
        end = self.base.stamp + simulated_seconds
        self.wait(lambda: self.base.stamp >= end)

    def base_stays_still(self):
        before = self.base.stance
        self.let_pass(1)
        after = self.base.stance
        return before.point.distance(after.point) < 0.002 and abs(before.yaw - after.yaw) < 0.01

    def facts(self):
        return set(self.client.world_facts())


@pytest.fixture
def witness(graph):
    graph.up("blocks_world", "--world", "gazebo", "--seed", 1)
    with graph.client() as client:
        yield Witness(client)


def test_the_demo_builds_its_tower_and_leaves_no_process(graph):
    demo = graph.bdi("demo", "blocks_world", "--headless")
    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert "the world shows the goal" in demo.stdout
    assert not graph.processes()


def test_rebuilds_a_tower_whose_top_is_taken_while_the_robot_is_away(graph, witness):
    bystander = witness.blocks["d"]
    goal = graph.start("goal", GOAL)
    goal.expect("done (stack b c)")
    witness.let_pass(0.5)
    tower = Point(*witness.blocks["c"][:2])
    witness.wait(lambda: abs(witness.base.stance.turn_to(tower)) > 1)
    # Gazebo takes seconds to move a block if the machine is busy, and the robot would be back.
    assert witness.client.steer("pause").done
    reply = witness.client.disturb(("put-aside", "b"))
    assert reply.done, reply.reason
    assert ("ontable", "b") in witness.facts()
    assert witness.client.steer("resume").done

    assert goal.finish() == 0, goal.output
    assert witness.facts() >= TOWER
    witness.let_pass(1)
    assert math.dist(witness.blocks["d"], bystander) < 0.005


def test_a_cancel_keeps_the_block_in_hand_and_the_next_goal_goes_on_from_there(graph, witness):
    goal = graph.start("goal", "(on b d)")
    goal.expect("started (stack b d)")
    witness.let_pass(0.2)
    witness.wait(lambda: witness.base.speed > 0.1 or abs(witness.base.turn_rate) > 0.5)
    assert goal.interrupt() != 0
    witness.let_pass(0.2)

    assert witness.base_stays_still()
    assert ("holding", "b") in witness.facts()
    assert witness.blocks["b"][2] > 0.07
    assert "holding b" in witness.client.disturb(("put-aside", "b")).reason

    assert graph.bdi("goal", "(on b d)").returncode == 0
    assert ("on", "b", "d") in witness.facts()


def test_restarted_robot_nodes_carry_on_with_the_block_in_hand(graph, witness):
    goal = graph.start("goal", "(on b d)")
    goal.expect("started (stack b d)")
    witness.let_pass(0.2)
    witness.wait(lambda: witness.base.speed > 0.1 or abs(witness.base.turn_rate) > 0.5)
    graph.kill("detector", "skills")
    assert goal.finish() == 0, goal.output
    assert ("on", "b", "d") in witness.facts()


def test_the_base_stops_when_its_commands_cease(graph, witness):
    skills = graph.pid_of("bdi_agent.nodes.skills")
    witness.client.submit(GOAL)
    witness.wait(lambda: witness.base.speed > 0.2)
    os.kill(skills, signal.SIGSTOP)
    try:
        witness.let_pass(1)
        assert witness.base_stays_still()
    finally:
        os.kill(skills, signal.SIGCONT)
