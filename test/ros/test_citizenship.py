from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import DescribeParameters, ListParameters
from rosgraph_msgs.msg import Clock
from waiting import listen, until

from bdi_agent.events.goals import Outcome
from bdi_agent.model.declared.wishes import GoalKind, Wish
from bdi_agent.nodes.startup.process import node_process

from graph import PATIENCE, Running
from missions import write_agent

LAMP = "(define (domain lamp) (:predicates (lit) (warm)) (:action light :effect (lit)))"


def test_namespaces_keep_agents_apart_and_each_node_describes_itself(graph, tmp_path):
    lamp = write_agent(tmp_path / "lamp", LAMP, "")
    for namespace in ("left", "/right/one"):
        graph.up(lamp, "--namespace", namespace, "--action-time", "0")
    astray = graph.start("stop")
    assert graph.bdi("up", lamp, "-n", "left").returncode == 2
    assert graph.bdi("beliefs", "-n", "no good").returncode == 2
    graph.ask("stop", "-n", "right/one")
    graph.ask("goal", "(lit)", "-n", "left")
    assert graph.ask("ask", "(lit)", "-n", "right/one").startswith("no")
    assert astray.finish() == 5
    assert "one is in /left and /right/one" in astray.output

    with graph.client("/left") as client:
        assert client.world_facts() == {("lit",): True}
        levels = {}
        client.node.create_subscription(
            DiagnosticArray,
            "/diagnostics",
            lambda report: levels.update({s.name: ord(s.level) for s in report.status}),
            10,
        )
        expected = {
            "left/skills: stop latch": 0,
            "right/one/skills: stop latch": 1,
            "left/perception: records": 0,
            "left/deliberation: planner": 0,
            "left/planner: search": 0,
            "left/executor: skill server": 0,
        }
        assert client.wait(lambda: expected.items() <= levels.items(), PATIENCE), levels
        for node in ("perception", "deliberation", "planner", "executor", "skills"):
            names = client.query(ListParameters, f"{node}/list_parameters").result.names
            ours = [n for n in names if n not in ("use_sim_time", "start_type_description_service")]
            described = client.query(DescribeParameters, f"{node}/describe_parameters", names=ours)
            assert ours
            assert all(each.description for each in described.descriptors)


def test_deadlines_follow_simulated_time_through_a_pause_and_a_reset(graph, tmp_path):
    parameters = {"agent": write_agent(tmp_path / "lamp", LAMP, ""), "use_sim_time": True}
    for name in ("perception", "deliberation"):
        argv = node_process(name, f"bdi_agent.nodes.{name}", parameters).argv
        graph.started.append(Running(argv, graph.environment))
    with graph.client() as client:
        clock, publisher = Clock(), client.node.create_publisher(Clock, "/clock", 1)
        clock.clock.sec = 5000
        client.node.create_timer(0.02, lambda: publisher.publish(clock))

        reports = listen(client, "deliberation", DiagnosticArray, "/diagnostics")

        def times_reported():
            ours = (r for r in reports if r.status[0].name.startswith("deliberation"))
            return [report.header.stamp.sec for report in ours]

        def ends_by(seconds):
            """Set the clock. Three reports at that time span two wall-clock seconds."""
            clock.clock.sec = seconds
            until(client, lambda: times_reported().count(seconds) >= 3)
            return client.intentions()[0].state.is_final

        client.beliefs()
        notices = []
        goal = client.submit(Wish("(warm)", GoalKind.AWAIT, timeout=1.5), notices.append)
        until(client, lambda: notices)
        assert not ends_by(5001), "it counts time while the simulation is paused"
        assert not ends_by(3), "a reset ends the goal"
        clock.clock.sec = 4
        assert client.conclusion(goal).outcome is Outcome.TIMEOUT
