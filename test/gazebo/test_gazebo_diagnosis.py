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
    # A slippery block falls at once or a little later, so the number of grips varies.
    stuck = graph.start("goal", "(on d c)")
    assert stuck.finish() == 1, stuck.output
    assert 2 <= stuck.output.count("started      (pick-up d)") <= 9, stuck.output
    assert "gave up" in stuck.output
    assert "diagnosed" in stuck.output

    retried = graph.start("goal", "(on b c)")
    assert retried.finish() == 0, retried.output
    assert retried.output.count("started      (pick-up b)") >= 2, retried.output
    assert {("on", "b", "c"), ("ontable", "d")} <= set(graph.world_facts())
