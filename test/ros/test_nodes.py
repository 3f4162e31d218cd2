import json
import os
import signal
from contextlib import suppress
from pathlib import Path

from action_msgs.msg import GoalStatus, GoalStatusArray
from rclpy.qos import qos_profile_action_status_default
from waiting import eventually, frozen, listen, until

from bdi_agent.events.goals import Outcome

from missions import write_agent

TOWER = {("on", "a", "b"), ("on", "b", "c")}
SLOW = """(define (domain slow) (:predicates (lit) (warm) (power))
  (:action light :precondition (power) :effect (lit))
  (:durative-action heat :duration (= ?duration 3600) :effect (at end (warm))))"""


def test_four_nodes_build_a_tower_and_their_logs_repeat_their_decisions(graph):
    agent = graph.up("blocks_world", "--action-time", "0.05", "--disturb", "0.3", "--seed", "3")
    for node in ("perception", "deliberation", "planner", "executor"):
        mapped = Path(f"/proc/{graph.pid_of(f'bdi_agent.nodes.{node}')}/maps").read_text()
        assert "/dev/shm/fastrtps" not in mapped, "after a kill, it could stay deaf"
    assert "unknown" in graph.ask("beliefs")
    assert "(stack a b)" in graph.ask("goal", "(and (on a b) (on b c))")
    assert TOWER.issubset(graph.world_facts())
    assert "(on a b)" in graph.ask("beliefs", "on")
    assert agent.interrupt() == 0
    replayed = json.loads(graph.ask("replay", "latest", "--json"))
    assert replayed["same"], replayed
    assert min(replayed["inputs"][part] for part in ("perception", "deliberation", "executor")) > 10


def test_each_outcome_has_its_own_status_and_a_disturbance_is_mended(graph):
    graph.up("blocks_world", "--action-time", "0.05")
    refused = graph.bdi("goal", "(on a zed)")
    assert (refused.returncode, "unknown object 'zed'" in refused.stderr) == (2, True)
    held = graph.bdi("goal", "(ON C A)")
    assert (held.returncode, "already true" in held.stdout) == (0, True)
    assert graph.bdi("goal", "(and (on a b) (on b a))").returncode == 3
    assert ("on", "c", "a") in graph.world_facts()

    assert graph.bdi("disturb", "(put-aside a)").returncode == 2
    graph.ask("disturb", "(put-on d b)")
    assert ("on", "d", "b") in graph.world_facts()
    graph.ask("goal", "(and (on a b) (on b c))")
    assert TOWER.issubset(graph.world_facts())


def test_goals_can_be_listed_cancelled_interrupted_and_timed_out(graph, tmp_path):
    graph.up(write_agent(tmp_path / "slow", SLOW, "simulation: {facts: (power)}"))
    goal = graph.start("goal", "(warm)")
    goal.expect("started (heat)")
    (listed,) = json.loads(graph.ask("intentions", "--json"))
    assert (listed["state"], listed["running"]) == ("active", ["(heat)"])
    assert graph.bdi("cancel", "nonesuch").returncode == 2
    graph.ask("cancel", listed["id"])
    assert goal.finish() == 1

    goal = graph.start("goal", "(warm)")
    goal.expect("started (heat)")
    assert goal.interrupt() == 130
    assert "cancelled" in goal.output

    assert graph.bdi("goal", "(warm)", "--timeout", "0.5").returncode == 4
    assert graph.bdi("goal", "(lit)").returncode == 3
    assert graph.bdi("tell", "(powr)").returncode == 2
    graph.ask("tell", "(power)")
    graph.ask("goal", "(lit)")
    assert graph.world_facts() == {("lit",): True, ("power",): True}


def test_skills_stop_when_the_executor_falls_silent(graph, tmp_path):
    graph.up(write_agent(tmp_path / "slow", SLOW, ""))
    goal = graph.start("goal", "(warm)")
    goal.expect("started (heat)")
    with graph.client() as client:
        qos = qos_profile_action_status_default
        heard = listen(client, "skills", GoalStatusArray, "skill/_action/status", qos)

        def statuses():
            return [entry.status for message in heard for entry in message.status_list]

        until(client, lambda: GoalStatus.STATUS_EXECUTING in statuses())
        with frozen(graph, "executor"):
            until(client, lambda: GoalStatus.STATUS_ABORTED in statuses())
    goal.expect("heartbeat stopped")
    goal.expect("started (heat)")
    assert "failed" not in goal.output


def test_a_search_can_be_cancelled_and_a_dead_child_is_replaced(graph, tmp_path):
    # Pigeons outnumber holes, which no relaxation notices, so the search runs on and on.
    domain = """(define (domain pigeons) (:types pigeon hole)
      (:predicates (free ?h - hole) (housed ?p - pigeon))
      (:action house :parameters (?p - pigeon ?h - hole) :precondition (free ?h)
        :effect (and (housed ?p) (not (free ?h)))))"""
    holes = [f"h{n}" for n in range(30)]
    settings = f"""
        objects: {{pigeon: {" ".join(f"p{n}" for n in range(31))}, hole: {" ".join(holes)}}}
        facts: {" ".join(f"(free {hole})" for hole in holes)}
        limits: {{planning: 1h}}
    """
    graph.up(write_agent(tmp_path / "pigeons", domain, settings), "--action-time", "0")
    with graph.client() as client:
        for pigeon in ("p0", "p1"):
            notices = []
            hopeless = client.submit("(forall (?p - pigeon) (housed ?p))", on_notice=notices.append)
            until(client, notices.__len__)
            if pigeon == "p1":
                os.kill(graph.pid_of("bdi_agent.nodes.planner_child"), signal.SIGKILL)
            conclusion = client.conclusion(hopeless, cancel_when=lambda: True)
            assert conclusion.outcome in (Outcome.CANCELLED, Outcome.FAILED)
            client.conclusion(client.submit(f"(housed {pigeon})"))
            assert ("housed", pigeon) in client.world_facts()


def test_without_an_agent_a_command_says_so(graph):
    answer = graph.bdi("beliefs")
    assert (answer.returncode, "no agent is running" in answer.stderr) == (5, True)


def test_no_process_outlives_an_interrupted_or_killed_demo(graph):
    for ending in (signal.SIGINT, signal.SIGKILL):
        demo = graph.start("demo", "blocks_world", "--world", "builtin", "--action-time", 3600)
        demo.expect("started")
        assert len(graph.processes()) >= 7
        demo.process.send_signal(ending)
        assert demo.finish() != 0
        # A killed parent's children end a moment after it.
        eventually(lambda: not graph.processes())


def udp_sockets(pid):
    inodes = set()
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):  # It has just been closed.
            inodes.add(os.readlink(link))
    rows = (line.split() for line in Path("/proc/net/udp").read_text().splitlines()[1:])
    return [row[1].split(":") for row in rows if f"socket:[{row[9]}]" in inodes]


def test_a_simulation_keeps_to_itself_whatever_the_shell_exports(graph, tmp_path):
    shell = {
        "ROS_DOMAIN_ID": graph.environment["ROS_DOMAIN_ID"],
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "127.0.0.1",
        "FASTRTPS_DEFAULT_PROFILES_FILE": "",
    }
    inside = dict(graph.environment)
    graph.environment |= shell | {"ROS_DISCOVERY_SERVER": "127.0.0.1:11811"}
    graph.up("blocks_world")
    sockets = udp_sockets(graph.pid_of("bdi_agent.nodes.executor"))
    assert {address for address, _ in sockets} == {"0100007F"}
    graph.environment = inside | shell
    assert graph.bdi("beliefs", "--real").returncode == 5, "an ordinary graph can see it"
    graph.ask("beliefs")
    assert graph.bdi("up", "blocks_world").returncode == 2
