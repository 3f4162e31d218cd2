"""Every kind of binding, on one graph. The test's own node plays the servers."""

import math
import re
from pathlib import Path

import pytest
from bdi_agent.action import Skill
from bdi_agent.msg import Alert
from control_msgs.action import FollowJointTrajectory
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PointStamped, Twist
from rclpy.action import ActionServer
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Temperature
from std_msgs.msg import Bool, Float32, Int32, String
from std_srvs.srv import SetBool, Trigger
from waiting import frozen, meet, until

from bdi_agent.events.goals import Outcome
from bdi_agent.nodes.topics import BELIEF_CHANGES, LATCHED

from graph import private_graph

AGENT = Path(__file__).parents[1] / "binding" / "workshop"
FAULTS = (
    "forgotten: nothing is bound to it",
    "agent.yaml:45:60: in String: unknown field 'date'; did you mean 'data'?",
    "absent: no action server at /nobody",
    "mistyped: the subscriber of /note has type std_msgs/msg/Int32, not std_msgs/",
    "(bumped): the QoS of the publisher of /bumper does not match",
    "(called): no publisher at /bell",
)


class Workshop:
    def __init__(self, graph, client):
        self.graph, self.client = graph, client
        node = client.node
        self.heard = {}
        for kind, topic in (
            (PointStamped, "target"),
            (Twist, "cmd_vel"),
            (String, "word"),
            (Int32, "note"),
            (Alert, "alerts"),
            (Skill.Impl.FeedbackMessage, "skill/_action/feedback"),
            (DiagnosticArray, "/diagnostics"),
        ):
            node.create_subscription(kind, topic, self.heard.setdefault(topic, []).append, 100)
        self.level = node.create_publisher(Float32, "level", LATCHED)
        self.heat = node.create_publisher(Temperature, "heat", LATCHED)
        self.mode = node.create_publisher(String, "mode", LATCHED)
        self.answers = node.create_publisher(String, "answers", 10)
        node.create_publisher(Bool, "bumper", qos_profile_sensor_data)
        self.level.publish(Float32(data=0.25))
        self.heat.publish(Temperature(temperature=20.0))
        self.mode.publish(String(data="Saw"))
        self.lamp, self.goals = None, []
        node.create_service(SetBool, "lamps/left", self._light)
        node.create_service(SetBool, "lamps/right", lambda *_: SetBool.Response(message="fused"))
        node.create_service(
            Trigger, "peek", lambda *_: Trigger.Response(success=True, message="ok")
        )
        self.servers = [
            ActionServer(node, FollowJointTrajectory, "arm", self._reach),
            ActionServer(node, Skill, "welder", self._weld),
        ]

    def _light(self, request, _):
        self.lamp = request.data
        return SetBool.Response(success=True)

    def _reach(self, handle):
        self.goals.append(handle.request)
        if handle.request.trajectory.joint_names == ["saw"]:
            handle.succeed()
            return FollowJointTrajectory.Result()
        handle.abort()
        return FollowJointTrajectory.Result(error_code=-4, error_string="too far off")

    def _weld(self, handle):
        self.goals.append(handle.request)
        handle.publish_feedback(Skill.Feedback(text="sparks"))
        if handle.request.call[1] == "saw":
            handle.succeed()
            return Skill.Result()
        handle.abort()
        return Skill.Result(reason="out of gas")

    def until(self, test):
        until(self.client, test)

    def believes(self, question, value=True):
        self.until(lambda: self.client.ask(question).value == value)

    def do(self, task):
        return self.client.conclusion(self.client.submit(task))

    def done(self, task):
        conclusion = self.do(task)
        assert conclusion.outcome is Outcome.ACHIEVED, conclusion

    def command(self, *arguments):
        """Runs `bdi` while the servers go on serving."""
        running = self.graph.start(*arguments)
        self.until(lambda: running.process.poll() is not None)
        return running.finish(), running.output

    def warm(self, degrees, hot):
        self.heat.publish(Temperature(temperature=degrees))
        self.believes("(hot)", hot)

    def alerts(self, event):
        return [alert for alert in self.heard["alerts"] if alert.event == event]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with private_graph(tmp_path_factory.mktemp("ros")) as graph, graph.client() as client:
        shop = Workshop(graph, client)
        # It waits all of its time for what is absent, so the other tests run meanwhile.
        shop.preflight = graph.start("preflight", AGENT, "--wait", "20")
        shop.up = graph.up(AGENT, "--world", "robot")
        meet(client, "skills")
        shop.until(shop.answers.get_subscription_count)
        shop.believes("(and (= (level) 25) (not (hot)) (mode saw) (not (mode big-drill)))")
        yield shop
        for server in shop.servers:
            server.destroy()


@pytest.fixture
def shop(running):
    for messages in running.heard.values():
        messages.clear()
    return running


def test_the_preflight_check_names_each_fault_before_the_first_goal(shop):
    for fault in FAULTS:
        assert fault in shop.up.output.partition("ready")[0]
    faults = set(shop.command("preflight", "--wait", "0")[1].splitlines())
    assert len(faults) == len(FAULTS), faults


def test_diagnostics_name_dead_servers_and_silent_sensors(shop):
    def said():
        return {s.name: s.message for report in shop.heard["/diagnostics"] for s in report.status}

    shop.until(lambda: "skills: servers" in said())
    assert "no action server at /nobody" in said()["skills: servers"]
    assert "no publisher at /bell" in said()["skills: sensors"]
    assert "forgotten" in said()["skills: bindings"]


def test_a_faulty_binding_fails_its_goal_with_the_reason_and_an_alert(shop):
    assert "nothing is bound to (forgotten)" in shop.do("(forgotten)").reason
    assert "unknown field 'date'" in shop.do("(misspelt)").reason
    assert "nobody has no server" in shop.do("(absent)").reason
    shop.until(lambda: len(shop.alerts("failed")) == 3)
    assert "nobody has no server" in shop.alerts("failed")[2].text


def test_fields_come_from_arguments_places_and_beliefs(shop):
    shop.done("(light left)")
    assert shop.lamp is True
    shop.done("(point right)")
    shop.until(lambda: shop.heard["target"])
    (target,) = shop.heard["target"]
    assert (target.header.frame_id, target.point.x, target.point.y) == ("at right", 3, 4)
    shop.done("(reach saw)")
    (point,) = shop.goals[-1].trajectory.points
    assert list(point.positions) == [0.5]
    assert (point.time_from_start.sec, point.time_from_start.nanosec) == (1, 500_000_000)


def test_results_and_errors_become_beliefs(shop):
    shop.done("(peek right)")
    shop.believes("(lit right)")
    reason = shop.do("(reach big-drill)").reason
    assert "arm aborted with error -4 (PATH_TOLERANCE_VIOLATED): too far off" in reason
    shop.believes("(shut left)")
    changes = []
    kind, name, qos = BELIEF_CHANGES.message_type, BELIEF_CHANGES.name, BELIEF_CHANGES.qos
    shop.client.node.create_subscription(kind, name, lambda m: changes.extend(m.beliefs), qos)
    assert "fused" in shop.do("(light right)").reason
    shop.until(lambda: sum(b.fact == ["shut", "right"] for b in changes) == 2)
    assert shop.client.ask("(shut right)").value is False
    assert shop.client.ask("(shut left)").value is True


def test_a_skill_is_delegated_to_a_server_of_our_action(shop):
    shop.done("(weld saw)")
    assert shop.goals[-1].call == ["weld", "saw"]
    assert "out of gas" in shop.do("(weld big-drill)").reason


def test_readings_that_are_no_numbers_change_nothing(shop):
    for odd in (math.nan, math.inf):
        shop.level.publish(Float32(data=odd))
    shop.heat.publish(Temperature(temperature=math.nan))
    shop.until(lambda: "(hot): on /heat" in shop.client.query(Trigger, "preflight").message)
    assert shop.client.ask("(and (= (level) 25) (not (hot)))").value is True
    shop.warm(20.0, False)


def test_a_person_answers_by_command_or_on_the_topic(shop):
    goal = shop.client.submit("(seek big-drill)")
    shop.until(lambda: shop.alerts("needs-help"))
    (asked,) = shop.alerts("needs-help")
    assert (asked.text, asked.answers) == ("Where is big-drill?", ["left", "right", "no"])
    latecomer = shop.graph.start("goal", "(seek big-drill)", "--id", goal)
    latecomer.expect(f"asks {asked.id}: Where is big-drill? (left | right | no)")
    status, output = shop.command("answer", "rigt")
    assert status == 2
    assert "did you mean 'right'?" in output
    assert f"{asked.id}: Where is big-drill?" in output
    assert shop.command("answer", "Right")[0] == 0
    assert shop.client.conclusion(goal).outcome is Outcome.ACHIEVED
    shop.believes("(lies big-drill right)")
    assert latecomer.finish() == 0
    assert latecomer.output.count("Where is") == 1

    shop.warm(70.0, True)
    goal = shop.client.submit("(cool)")
    shop.until(lambda: len(shop.alerts("needs-help")) == 2)
    shop.answers.publish(String(data=f"{shop.alerts('needs-help')[1].id}: no"))
    assert "the answer was no" in shop.client.conclusion(goal).reason
    goal = shop.client.submit("(cool)")
    shop.until(lambda: len(shop.alerts("needs-help")) == 3)
    shop.warm(20.0, False)
    assert shop.client.conclusion(goal).outcome is Outcome.ACHIEVED


def test_a_function_and_a_behaviour_run_from_the_users_own_module(shop):
    shop.done("(count saw)")
    shop.until(lambda: len(shop.heard["word"]) == 2)
    assert [word.data for word in shop.heard["word"]] == ["saw 0 ok 25.0", "saw 1 ok 25.0"]
    shop.believes("(lies saw left)")
    shop.until(lambda: "at 1" in [m.feedback.text for m in shop.heard["skill/_action/feedback"]])
    shop.done("(pause)")
    goal = shop.client.submit("(tick)")
    shop.until(lambda: shop.heard["word"][-1].data == "ticked")
    assert shop.client.conclusion(goal, lambda: True).outcome is Outcome.CANCELLED
    shop.until(lambda: shop.heard["word"][-1].data == "terminated as INVALID")


def test_a_cancelled_function_cleans_up_but_can_drive_no_more(shop):
    goal = shop.client.submit("(sweep)")
    assert shop.client.conclusion(goal, lambda: shop.heard["word"]).outcome is Outcome.CANCELLED
    shop.until(lambda: shop.heard["word"][-1].data == "brush off")
    assert not shop.heard["cmd_vel"]


def test_a_skill_that_raises_or_blocks_stalls_nothing_and_leaves_the_base_still(shop):
    assert re.search(r"SystemExit\('no more'\) at \w+.py:\d+", shop.do("(crash saw)").reason)
    shop.up.expect('raise SystemExit("no more")')
    assert "must be of type 'float'" in shop.do("(crash big-drill)").reason
    goal = shop.client.submit("(block)")
    shop.until(lambda: shop.heard["cmd_vel"])
    shop.done("(light left)")
    assert shop.client.conclusion(goal).outcome is Outcome.FAILED
    shop.until(lambda: shop.alerts("stuck"))
    assert [twist.linear.x for twist in shop.heard["cmd_vel"]] == [0.3, 0]
    (shop.graph.home / "unblock").touch()


def test_a_velocity_repeats_until_its_condition_and_is_followed_by_a_zero(shop):
    goal = shop.client.submit("(creep)")
    shop.until(lambda: len(shop.heard["cmd_vel"]) > 2)
    shop.warm(61.0, True)
    assert shop.client.conclusion(goal).outcome is Outcome.ACHIEVED
    shop.until(lambda: shop.heard["cmd_vel"][-1].linear.x == 0)
    assert {twist.linear.x for twist in shop.heard["cmd_vel"][:-1]} == {0.25}
    shop.warm(20.0, False)


def test_the_base_is_stopped_when_the_skills_node_freezes(shop):
    goal = shop.client.submit("(creep)")
    shop.until(lambda: shop.heard["cmd_vel"])
    with frozen(shop.graph, "skills"):
        shop.until(lambda: shop.heard["cmd_vel"][-1].linear.x == 0)
    shop.client.conclusion(goal, lambda: True)


def test_the_preflight_check_of_an_agent_file_names_the_same_faults(shop):
    assert shop.preflight.finish() == 1
    for fault in FAULTS:
        assert fault in shop.preflight.output
