import json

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
    return {goal["id"]: goal for goal in json.loads(graph.bdi("intentions", "--json").stdout)}


def test_a_detached_goal_outlives_its_client_yields_to_an_urgent_one_and_tidies_up(graph, tmp_path):
    graph.up(write_agent(tmp_path / "chores", DOMAIN, AGENT), "--action-time", "0.05")
    assert graph.bdi("goal", "(cleen)", "--detach").returncode == 2
    dropped = graph.start("goal", "(clean)")
    dropped.expect("started (sweep)")
    dropped.process.kill()
    assert [goal["state"] for goal in goals(graph).values()] == ["waiting", "active"]
    assert ("busy",) in graph.world_facts()

    assert graph.bdi("goal", "(rung)", "--priority", "3").returncode == 0
    assert graph.world_facts() == {("rung",): True}

    assert graph.bdi("cancel").returncode == 0
    table = graph.bdi("goal", "(freshen)", "--detach").stdout.strip()
    assert table in goals(graph)
    aired = graph.start("goal", "(aired)", "--kind", "await")
    aired.expect("waiting")
    graph.bdi("tell", "(sunny)")
    assert aired.finish() == 0
    assert ("aired",) in graph.world_facts()
