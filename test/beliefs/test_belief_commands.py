"""The commands for beliefs, against real nodes."""

import json

import pytest

from bdi_agent.events.beliefs import GivenUp
from bdi_agent.records.trace import event_of, read_trace

from minds import LAB, write_agent

AGENT = """
objects: {place: bench shelf, flask: f1}
predicates: (wanted ?f - flask) (shiny ?f - flask)
facts: (robot-at bench) (at f1 bench)
beliefs:
  (at ?f ?p): {sensed_by: '(look ?p)', one: '?p'}
  (open ?p): {kind: open, stale: 200ms}
  (shiny ?f): {prior: 0.5}
  (clean ?f): {prior: 0.2}
demons:
  fetch: {when: '(wanted ?f)', achieve: '(holding ?f)'}
evidence:
  gleam: {when: '(shiny ?f)', then: '(clean ?f)', sufficiency: 4}
"""


@pytest.fixture
def bdi(graph, tmp_path):
    graph.up(write_agent(tmp_path, AGENT, LAB), "--action-time", 0.05)

    def run(*arguments, status=0):
        done = graph.bdi(*arguments)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_tells_asks_and_explains(bdi, graph):
    assert bdi("ask", "(at f1 ?p)") == "yes\n  ?p = bench: yes\n"
    assert bdi("ask", "(clean f1)", "--next").startswith("0.200\nnext: (shiny f1)")
    bdi("tell", "(shiny f1)", "--probability", 0.75, "--from", "clerk")
    assert json.loads(bdi("ask", "(clean f1)", "--json"))["probability"] == pytest.approx(0.35)
    assert "gave up (at f1 bench)" in bdi("tell", "(at f1 shelf)")
    assert "it broke the constraint" in bdi("why", "(at f1 bench)")
    listed = " ".join(bdi("beliefs", "f1").split())
    assert "(at f1 shelf) ; told" in listed
    assert "(unknown (clean f1)) ; probability 0.350" in listed
    bdi("tell", "--retract", "(at f1 shelf)")
    assert bdi("ask", "(at f1 shelf)") == "unknown\n"
    assert "did you mean 'clean'?" in bdi("ask", "(claen f1)", status=2)
    (trace,) = graph.home.rglob("latest")
    outputs = (event_of(output) for line in read_trace(trace) for output in line.outputs)
    assert any(isinstance(output, GivenUp) for output in outputs)


def test_a_demon_has_an_added_object_fetched(bdi, graph):
    bdi("add", "f2", "-", "flask")
    bdi("tell", "(at f2 shelf) (wanted f2) (open shelf)")
    with graph.client() as client:
        assert client.wait(lambda: ("holding", "f2") in client.world_facts(), 60)
        assert client.wait(lambda: client.ask("(open shelf)").value is None, 60)
    bdi("remove", "f2")
    assert "unknown object 'f2'" in bdi("why", "(wanted f2)", status=2)
