"""`bdi up --rviz`, commanded by a client that speaks RViz's protocols."""

import json
import math
import os

from rviz_client import RvizClient
from waiting import frozen

from bdi_agent.events.readings import GripperState, ObjectPose, ObjectPoses, Pose, Position
from bdi_agent.model.declared.wishes import GoalKind, Wish
from bdi_agent.nodes.base.wire import to_message
from bdi_agent.nodes.robot_topics import OBJECT_POSES
from bdi_agent.rviz.picture import ROBOT
from bdi_agent.shipped import CONFIG

# Writes down how it was started.
WINDOW = """#!/usr/bin/env python3
import json, os, sys
with open(sys.argv[0] + ".part", "w") as file:
    json.dump(sys.argv[1:], file)
os.rename(sys.argv[0] + ".part", sys.argv[0] + ".json")
"""


def test_commands_the_treasure_hunt(graph, tmp_path):
    window = tmp_path / "rviz2"
    window.write_text(WINDOW)
    window.chmod(0o755)
    graph.environment |= {"DISPLAY": ":none", "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    graph.up("treasure_hunt", "--rviz", "--action-time", 0.05)
    with graph.client() as client:
        rviz = RvizClient(client)
        rviz.wait(window.with_suffix(".json").exists)
        opened = json.loads(window.with_suffix(".json").read_text())
        assert opened[:4] == ["-d", str(CONFIG / "agent.rviz"), "-f", rviz.frame]

        rviz.wait(lambda: "treasure" in rviz.figures and rviz.caption == "idle")
        rviz.wait(lambda: rviz.spot(ROBOT) == rviz.spot("home"))
        assert rviz.opacity("treasure") < 0.5

        # It shows other clients' goals too. Until it can, it refuses clicks.
        awaited = client.submit(Wish("(at oak)", GoalKind.AWAIT))
        rviz.wait(lambda: "await (at oak)" in rviz.caption)
        client.conclusion(awaited, cancel_when=lambda: True)
        rviz.wait(lambda: "idle" in rviz.caption and "cancelled" in rviz.caption)

        rviz.frame, frame = "odom", rviz.frame
        rviz.set_goal(*rviz.spot("oak"))
        rviz.frame = frame
        rviz.wait(lambda: "Fixed Frame" in rviz.caption)
        rviz.set_goal(math.nan, 0.0)
        x, y = rviz.spot("mill")
        rviz.set_goal(x + 0.2, y - 0.3)
        rviz.wait(lambda: "(at mill) achieved" in rviz.caption and rviz.spot(ROBOT) == (x, y))
        assert client.world_facts()["at", "mill"]

        rviz.click(*rviz.spot("pond"))
        rviz.wait(lambda: "pointed-out" in rviz.label("pond"))
        assert client.ask("(treasure-at pond)").probability > 0.8
        unmark, go = (rviz.menu("pond")[title] for title in ("take the mark away", "go here"))
        rviz.choose("pond", "take the mark away")
        rviz.wait(lambda: "take the mark away" not in rviz.menu("pond"))
        assert rviz.menu("pond")["go here"] == go
        assert unmark not in rviz.menu("pond").values()

        poses = client.node.create_publisher(OBJECT_POSES.message_type, OBJECT_POSES.name, 1)
        rviz.wait(poses.get_subscription_count)
        for x in (0.5, 0.75):
            seen = ObjectPose("rakes", Pose(Position(x, -1.0, 0.05)), 0.1, 1.0, 1.0)
            reading = ObjectPoses(1.0, (seen,), GripperState())
            poses.publish(to_message(reading, OBJECT_POSES.message_type))
            rviz.wait(lambda x=x: rviz.spot("rakes") == (x, -1.0))

        # Frozen, the world cannot finish the first action, so the intention stays on show.
        with frozen(graph, "builtin_world"):
            rviz.choose("oak", "go here")
            rviz.wait(lambda: "now (go oak)" in rviz.caption)
            rviz.choose("oak", "cancel")
            rviz.wait(lambda: "cancelling" in rviz.caption)
        rviz.wait(lambda: "(at oak) cancelled" in rviz.caption)

        rviz.choose("treasure", "fetch")
        rviz.wait(lambda: "(find-treasure) achieved" in rviz.caption)
        assert client.world_facts().keys() >= {("have", "treasure"), ("at", "home")}


def test_says_so_when_rviz_is_not_installed(graph, tmp_path):
    graph.environment |= {"DISPLAY": ":none", "PATH": str(tmp_path)}
    refused = graph.bdi("up", "blocks_world", "--rviz")
    assert refused.returncode == 2
    assert "install ros-jazzy-rviz2" in refused.stderr
