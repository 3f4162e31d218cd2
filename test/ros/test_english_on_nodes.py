from english.talks import BLOCKS, PLANS, SITUATION
from std_msgs.msg import String
from waiting import eventually, listen, until

from bdi_agent.model.agent_file import load_agent

from graph import PATIENCE


def on(graph):
    return {" ".join(fact[1:]) for fact in graph.world_facts() if fact[0] == "on"}


def test_an_agent_is_taught_by_command_keeps_it_and_takes_orders_from_a_topic(graph, tmp_path):
    first = graph.up("empty", "--action-time", "0.05")
    assert graph.ask("say", BLOCKS, PLANS, SITUATION).count("I understand") == 21
    refused = graph.bdi("say", "Pile A on the flurble. Pick up C.")
    assert (refused.returncode, "'flurble'" in refused.stdout) == (2, True)
    eventually(lambda: on(graph) == {"c a", "b table"})
    first.interrupt()

    graph.up("empty", "--action-time", "0.05")
    done = graph.ask("say", "pile a on b on c. is a on b", "--save", tmp_path / "saved")
    assert done.splitlines()[-2:] == ["Done.", "Yes, A is on B."]
    assert on(graph) == {"a b", "b c", "c table"}
    assert "pile" in load_agent(tmp_path / "saved").model.tasks

    with graph.client() as client:
        voice = client.node.create_publisher(String, "english/heard", 10)
        replies = listen(client, "deliberation", String, "english/said")
        until(client, voice.get_subscription_count)

        def say(text, expected):
            replies.clear()
            voice.publish(String(data=text))
            assert client.wait(lambda: any(expected in r.data for r in replies), PATIENCE), replies

        say("put a on the table", "Done.")
        assert ("on", "a", "table") in client.world_facts()
        say("wait until B is held and then pick up A", "I will wait")
        say("what are you doing", "waiting until B is held")
        say("never mind", "I have stopped.")
        assert all(goal.state.is_final for goal in client.intentions())
