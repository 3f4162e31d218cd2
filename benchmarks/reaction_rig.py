"""The client, sensors and skills of the reaction benchmark, in one process with one clock."""

import sys
import time
from collections.abc import Mapping
from itertools import pairwise
from random import Random
from typing import Any

from bdi_agent.action import Skill
from std_msgs.msg import Empty

from bdi_agent.events.beliefs import Percept
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.actions import Server
from bdi_agent.nodes.base.wire import to_message

# Durative, as the peer's must be, so that a running action has conditions to be broken.
DOMAIN = """(define (domain blocks) (:types block)
  (:predicates (on ?x ?y - block) (ontable ?x - block) (clear ?x - block) (holding ?x - block)
               (handempty))
  (:durative-action pick-up :parameters (?x - block) :duration (= ?duration 1)
    :condition (and (at start (handempty)) (over all (clear ?x)) (over all (ontable ?x)))
    :effect (and (at start (not (handempty))) (at end (holding ?x))
                 (at end (not (clear ?x))) (at end (not (ontable ?x)))))
  (:durative-action put-down :parameters (?x - block) :duration (= ?duration 1)
    :condition (at start (holding ?x))
    :effect (and (at start (not (holding ?x))) (at end (ontable ?x)) (at end (clear ?x))
                 (at end (handempty))))
  (:durative-action stack :parameters (?x ?y - block) :duration (= ?duration 1)
    :condition (and (at start (holding ?x)) (over all (clear ?y)))
    :effect (and (at start (not (holding ?x))) (at end (on ?x ?y)) (at end (clear ?x))
                 (at end (handempty)) (at end (not (clear ?y)))))
  (:durative-action unstack :parameters (?x ?y - block) :duration (= ?duration 1)
    :condition (and (at start (handempty)) (over all (on ?x ?y)) (over all (clear ?x)))
    :effect (and (at start (not (handempty))) (at end (holding ?x)) (at end (clear ?y))
                 (at end (not (on ?x ?y))) (at end (not (clear ?x))))))"""
ECHO = [
    sys.executable,
    "-c",
    """
import rclpy
from std_msgs.msg import Empty
rclpy.init()
node = rclpy.create_node("echo", start_parameter_services=False)
node.create_subscription(Empty, "ping", node.create_publisher(Empty, "pong", 1).publish, 1)
try:
    rclpy.spin(node)
except BaseException:
    pass
""",
]
PATIENCE = 60.0


def random_towers(blocks: list[str], random: Random) -> list[list[str]]:
    """Each from the bottom up."""
    towers: list[list[str]] = []
    for block in random.sample(blocks, len(blocks)):
        if (at := random.randint(0, len(towers))) == len(towers):
            towers.append([])
        towers[at].append(block)
    return towers


def facts_of(towers: list[list[str]]) -> set[Fact]:
    facts: set[Fact] = {("handempty",)}
    for tower in towers:
        facts |= {("ontable", tower[0]), ("clear", tower[-1])}
        facts |= {("on", above, below) for below, above in pairwise(tower)}
    return facts


def goal_for(tower: list[str]) -> str:
    return " ".join(f"(on {above} {below})" for below, above in pairwise(tower))


class Rig:
    def __init__(self, client: Any) -> None:
        self.client = client
        self.holding = False
        """Skills run until they are cancelled, instead of finishing at once."""
        self.starts: list[tuple[float, Fact]] = []
        self.ends: list[float] = []
        self.cancels: list[float] = []
        self._pongs: list[float] = []
        node = client.node
        self._skills = Server(node, Skill, topics.SKILL, self._start, self._cancel, "attempt")
        self._percepts = node.create_publisher(
            topics.PERCEPTS.message_type, topics.PERCEPTS.name, 10
        )
        self._ping = node.create_publisher(Empty, "ping", 1)
        node.create_subscription(
            Empty, "pong", lambda _: self._pongs.append(time.perf_counter()), 1
        )

    def wait(self, test: Any) -> None:
        if not self.client.wait(test, PATIENCE):
            raise TimeoutError("the agent did not react")

    def await_graph(self) -> None:
        self.client.await_nodes()
        self.client.await_agent()
        self.wait(
            lambda: self._percepts.get_subscription_count() and self._ping.get_subscription_count()
        )

    def rest(self, seconds: float = 0.03) -> None:
        """Let what the last sample set off die down."""
        self.client.wait(lambda: False, seconds)

    def arrange(self, facts: set[Fact]) -> None:
        believed = (belief.fact for belief in self.client.beliefs().beliefs if belief.value)
        self.sense({**dict.fromkeys(believed, False), **dict.fromkeys(sorted(facts), True)})
        self.rest()
        self.starts, self.ends, self.cancels = [], [], []

    def sense(self, values: Mapping[Fact, bool]) -> float:
        percept = Percept(tuple(map(Assignment._make, values.items())))
        message = to_message(percept, topics.PERCEPTS.message_type)
        began = time.perf_counter()
        self._percepts.publish(message)
        return began

    def hop(self) -> float:
        """Half of a round trip to a bare node."""
        self._pongs.clear()
        began = time.perf_counter()
        self._ping.publish(Empty())
        self.wait(self._pongs.__len__)
        return (self._pongs[0] - began) / 2

    def _start(self, key: str, goal: Any) -> None:
        self.starts.append((time.perf_counter(), tuple(goal.call)))
        if not self.holding:
            self.ends.append(time.perf_counter())
            self._skills.finish(key, Skill.Result(), True)

    def _cancel(self, key: str) -> None:
        self.cancels.append(time.perf_counter())
        self._skills.finish(key, Skill.Result(), False)
