import os
import time
from pathlib import Path

import py_trees
from geometry_msgs.msg import Twist, Vector3
from std_msgs.msg import String
from std_srvs.srv import Trigger


def count(skill, tool, up_to):
    answer = skill.node.create_client(Trigger, "peek")
    answer.wait_for_service()
    for number in range(up_to):
        skill.feedback(f"at {number}")
        said = answer.call(Trigger.Request()).message
        skill.publish("word", String(data=f"{tool} {number} {said} {skill.believes('(level)')}"))
        skill.sleep(0.01)
    skill.report(f"(lies {tool} left)")


def crash(skill, tool):
    if tool == "saw":
        raise SystemExit("no more")
    skill.publish("cmd_vel", Twist(linear=Vector3(x="fast")))


def sweep(skill):
    try:
        skill.publish("word", String(data="brush on"))
        skill.sleep(3600)
    finally:
        skill.publish("cmd_vel", Twist(linear=Vector3(x=1.0)))
        skill.publish("word", String(data="brush off"))


def block(skill):
    skill.publish("cmd_vel", Twist(linear=Vector3(x=0.3)))
    while not Path(os.environ["ROS_HOME"], "unblock").exists():
        time.sleep(0.05)


class Endless(py_trees.behaviour.Behaviour):
    def setup(self, node):
        self.words = node.create_publisher(String, "word", 10)

    def update(self):
        self.words.publish(String(data="ticked"))
        return py_trees.common.Status.RUNNING

    def terminate(self, new_status):
        self.words.publish(String(data=f"terminated as {new_status.value}"))


def ticks(skill):
    return py_trees.composites.Sequence(
        "all", True, [py_trees.behaviours.Success("a"), Endless("b")]
    )
