import json
import shutil

from bdi_agent.events.actors import Verb
from bdi_agent.model.agent_file import find_agent
from bdi_agent.nodes.clients.actors import about


def test_john_finds_out_about_mary_and_keeps_what_he_was_told_across_a_crash(graph, tmp_path):
    folder = shutil.copytree(find_agent("party").parent, tmp_path / "party")
    text = (folder / "agent.yaml").read_text()
    (folder / "agent.yaml").write_text(text.replace("within: 1h", "within: 1s"))
    running = graph.up(folder, "--action-time", "0.05")

    assert json.loads(graph.ask("predict", "mary", "--json"))["plan"][0] == "(invite jane mary)"
    graph.ask("goal", "(meet mary)")
    assert {("met", "mary"), ("has-number", "mary")} <= graph.world_facts().keys()
    assert "stopped at (invite jane mary)" in graph.ask("predict", "mary", "--explain")

    graph.ask("actor", "mary/jane", "--believes", "(friends jane mary)")
    seen = graph.ask("observe", "mary", "(get-the-post jane)", "(accept jane)", "--json")
    assert json.loads(seen)["acts"] == ["(get-the-post jane)", "(accept jane)"]
    refused = graph.bdi("observe", "mary", "(acept jane)")
    assert (refused.returncode, "did you mean 'accept'" in refused.stderr) == (2, True)

    graph.kill("actors")
    running.expect("actors")
    with graph.client() as client:
        assert about(client, Verb.VIEW, "mary/jane", "(friends jane mary)").value is True
        assert about(client, Verb.VIEW, "mary", "(friends jane mary)").value is False
