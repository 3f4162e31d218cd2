"""Grips that really slip, judged by the simulator's true poses."""

import shutil

from bdi_agent.shipped import CONFIG

RIGGING = """
  slippery: {b: 1, d: always}
limits: {failures: 3}
"""


def test_a_slip_is_retried_and_a_block_that_never_lifts_is_given_up(graph, tmp_path):
    folder = shutil.copytree(CONFIG / "blocks_world", tmp_path / "slippery")
    text = (folder / "agent.yaml").read_text()
    (folder / "agent.yaml").write_text(text.rstrip() + RIGGING)
    graph.up(folder, "--world", "gazebo", "--seed", 1)
    with graph.client() as client:
        stuck = graph.start("goal", "(on d c)")
        assert stuck.finish() == 1, stuck.output
        assert "gave up" in stuck.output
        assert stuck.output.count("started      (pick-up d)") == 3, stuck.output
        assert "started      (stack d c)" not in stuck.output
        assert [avoided.subject for avoided in client.avoided()] == ["(pick-up d)"]

        second = graph.start("goal", "(or (on d c) (on b c))")
        assert second.finish() == 0, second.output
        assert "started      (pick-up d)" not in second.output
        assert second.output.count("started      (pick-up b)") == 2, second.output
        assert "motor slip" in second.output, second.output
        assert {("on", "b", "c"), ("ontable", "d")} <= set(client.world_facts())
