"""Two agents in their own namespaces, joined by nothing but bindings."""

from pathlib import Path

from action_msgs.srv import CancelGoal
from stand_in_lab import Lab
from waiting import eventually, until

from bdi_agent.events.goals import Outcome

AGENTS = Path(__file__).parents[1] / "binding"


def test_they_finish_a_job_together_though_a_move_is_aborted_and_one_is_cancelled(graph, tmp_path):
    lab = Lab(graph, tmp_path / "lab", "/porter", script=["abort", "", "hang"])
    agents = [
        graph.start("up", AGENTS / name, "--world", "robot", "--namespace", name)
        for name in ("desk", "porter")
    ]
    for agent in agents:
        agent.expect("ready")
    with graph.client("/desk") as desk:
        goal = desk.submit("(filed box ward)")
        until(desk, lambda: "hang" in lab["goals"])
        # As RViz's panel would: with no id, it cancels every goal.
        desk.call(CancelGoal, "/porter/navigate_to_pose/_action/cancel_goal")
        assert desk.conclusion(goal).outcome is Outcome.ACHIEVED
        assert lab.is_at(3, 3)
        assert lab["goals"] == ["aborted", "arrived", "cancelled", "arrived"]
        assert (desk.ask("(signed box)").value, desk.ask("(signed tube)").value) == (True, False)

        lab.set(script=["hang"])
        goal = desk.submit("(filed tube store)")
        ended = desk.conclusion(goal, cancel_when=lambda: "hang" in lab["goals"])
        assert ended.outcome is Outcome.CANCELLED
        eventually(lambda: lab["goals"][4:] == ["cancelled"])
