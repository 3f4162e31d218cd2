import json

from waiting import frozen, until

from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.model.declared.wishes import GoalKind, Wish

from missions import write_agent

DOMAIN = """(define (domain chores) (:predicates (busy) (swept) (rung) (tidy) (sunny) (aired))
  (:durative-action sweep :duration (= ?duration 3600)
    :effect (and (at start (not (tidy))) (at end (swept))))
  (:action fetch :effect (busy)) (:action stow :effect (not (busy)))
  (:action ring :effect (rung)) (:action air :effect (aired)))"""
AGENT = """
tasks: (clean)
methods:
  by-broom: {task: (clean), body: (fetch) (sweep), cleanup: (not (busy))}
tables:
  (freshen):
    - {when: (aired), do: return}
    - {do: (wait (sunny)) (air)}
desires:
  manners: {avoid: (and (rung) (busy))}
"""


def goals(graph):
    return {goal["id"]: goal for goal in json.loads(graph.ask("intentions", "--json"))}


def test_a_detached_goal_outlives_its_client_yields_to_an_urgent_one_and_tidies_up(graph, tmp_path):
    graph.up(write_agent(tmp_path / "chores", DOMAIN, AGENT), "--action-time", "0.05")
    assert graph.bdi("goal", "(cleen)", "--detach").returncode == 2
    dropped = graph.start("goal", "(clean)")
    dropped.expect("started (sweep)")
    dropped.process.kill()
    assert [goal["state"] for goal in goals(graph).values()] == ["waiting", "active"]
    assert ("busy",) in graph.world_facts()

    graph.ask("goal", "(rung)", "--priority", "3")
    assert graph.world_facts() == {("rung",): True}

    graph.ask("cancel")
    table = graph.ask("goal", "(freshen)", "--detach").strip()
    assert table in goals(graph)
    aired = graph.start("goal", "(aired)", "--kind", "await")
    aired.expect("waiting")
    graph.ask("tell", "(sunny)")
    assert aired.finish() == 0
    assert ("aired",) in graph.world_facts()

    # A slow agent is sent the goal again, and what it said to the first sending is not lost.
    with graph.client() as client:
        sending, notices = client.await_agent(), []
        with frozen(graph, "deliberation"):
            late = client.submit(Wish("(swept)", GoalKind.AWAIT), notices.append)
            until(client, lambda: sending.silence() > 3)
        until(client, lambda: notices)
        assert client.conclusion(late, cancel_when=lambda: True).outcome is Outcome.CANCELLED
        assert len(notices) == len(set(notices))

    # A client that has fallen behind still hears every step before the result.
    with graph.client() as client:
        graph.ask("tell", "(not (rung)) (not (aired))")
        graph.ask("pause")
        notices = []
        quick = client.submit("(rung) (aired)", notices.append)
        until(client, lambda: notices)
        with graph.client() as other:
            assert other.steer("resume").done
            until(
                other,
                lambda: all(goal.state.is_final or goal.id != quick for goal in other.intentions()),
            )
        assert client.conclusion(quick).outcome is Outcome.ACHIEVED
        assert sum(notice.happening is Happening.DONE for notice in notices) == 2
