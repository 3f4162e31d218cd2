import json
import os
import signal

from missions import write_agent

SHOP = """(define (domain shop) (:predicates (have ?ware) (power) (lit)) (:functions (money))
  (:durative-action buy :parameters (?ware) :duration (= ?duration 1)
    :effect (and (at end (have ?ware)) (at end (decrease (money) 1))))
  (:action light :precondition (power) :effect (lit))
  (:durative-action rest :duration (= ?duration 3600) :effect (at end (lit))))"""
WARES = ("shovel", "map", "rope", "lamp", "tent", "boots", "flask", "knife", "stove")
SETTINGS = f"objects: {{object: {' '.join(WARES)}}}\nfacts: (= (money) 10)\n"
NODES = ("perception", "deliberation", "planner", "executor", "builtin_world")


def states(graph):
    return {goal["goal"]: goal["state"] for goal in json.loads(graph.ask("intentions", "--json"))}


def test_a_mission_survives_the_death_of_each_node_and_buys_each_ware_once(graph, tmp_path):
    graph.up(write_agent(tmp_path / "shop", SHOP, SETTINGS))
    graph.ask("add", "axe")
    graph.ask("tell", "(power)")
    # A mission for each kill, since one goes on for some steps while deliberation is down.
    wanted = (f"(have {ware})" for ware in (*WARES, "axe"))
    for victims in (NODES[:1], NODES[1:3], NODES[3:4], NODES[4:], NODES):
        goal = graph.start("goal", next(wanted), next(wanted))
        goal.expect("started (buy")
        graph.kill(*victims)
        assert goal.finish() == 0, goal.output
    facts = graph.world_facts()
    assert all(("have", ware) in facts for ware in (*WARES, "axe"))
    assert facts["money",] == 0
    assert graph.ask("ask", "(and (power) (= (money) 0))").startswith("yes")
    assert "the same decisions" in graph.ask("replay", "latest")


def test_a_stop_and_old_goals_wait_for_a_person_and_a_reload_keeps_them(graph, tmp_path):
    agent_file = write_agent(tmp_path / "shop", SHOP, SETTINGS)
    first = graph.up(agent_file)
    resting = graph.start("goal", "(rest)", "--id", "nap")
    resting.expect("started (rest)")
    graph.ask("pause", "lunch")
    resting.expect("stopped (rest)")
    graph.ask("resume")
    resting.expect("started (rest)")
    with graph.client() as client:
        from std_msgs.msg import Bool

        button = client.node.create_publisher(Bool, "stop", 1)
        assert client.wait(button.get_subscription_count, 60)
        button.publish(Bool(data=True))
        resting.expect("stopped (rest)")
        button.publish(Bool(data=False))
    assert "failed" not in resting.output
    graph.ask("goal", "(have map)", "--detach", "--priority", "1", "--id", "errand")
    assert first.interrupt() == 0

    graph.up(agent_file, "--one-process")
    assert states(graph) == {"(rest)": "suspended", "(have map)": "suspended"}
    agent_file.write_text("domain: domain.pddl\nfacts: (powr)")
    refused = graph.bdi("reload")
    assert (refused.returncode, "agent.yaml:2:9" in refused.stderr) == (2, True)
    write_agent(tmp_path / "shop", SHOP.replace("(money) 1)", "(money) 4)"), SETTINGS)
    graph.ask("reload")
    # Even a new goal does not move a robot that was stopped under the last launch.
    shopping = graph.start("goal", "(have rope)", "--priority", "2")
    shopping.expect("the stop latch is set")
    assert graph.world_facts() == {("money",): 10}

    graph.ask("resume")
    assert shopping.finish() == 0
    graph.ask("goal", "(have map)", "--id", "errand")
    assert graph.bdi("goal", "(have tent)", "--id", "errand").returncode == 2
    resting.expect("started (rest)")
    assert graph.world_facts() == {("money",): 2, ("have", "rope"): True, ("have", "map"): True}
    graph.ask("cancel", "na")
    assert resting.finish() == 1


def test_damaged_storage_is_named_and_left_alone(graph):
    assert graph.up("blocks_world").interrupt() == 0
    (path,) = graph.home.rglob("deliberation.sqlite")
    path.write_bytes(b"not a database" * 100)
    refused = graph.bdi("up", "blocks_world")
    assert (refused.returncode, f"{path}: it is damaged" in refused.stderr) == (2, True)
    assert path.read_bytes() == b"not a database" * 100


def test_a_partition_heals(graph, tmp_path):
    graph.up(write_agent(tmp_path / "shop", SHOP, SETTINGS))
    goal = graph.start("goal", "(have shovel) (have map) (have rope)")
    goal.expect("started (buy")
    with graph.client() as client:
        client.beliefs()
        frozen = graph.pid_of("bdi_agent.nodes.deliberation")
        os.kill(frozen, signal.SIGSTOP)
        try:
            # More changes than its queue remembers, so that it needs a snapshot.
            for number in range(150):
                client.tell("(power)" if number % 2 else "(not (power))")
        finally:
            os.kill(frozen, signal.SIGCONT)
    assert goal.finish() == 0, goal.output
    assert graph.world_facts()["money",] == 7
