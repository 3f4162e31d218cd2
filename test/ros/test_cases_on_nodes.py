import json

from waiting import eventually

from missions import write_agent

DOMAIN = """(define (domain lamp) (:predicates (lit) (match))
  (:action switch-on :effect (lit))
  (:action fetch-match :effect (match))
  (:action light-candle :precondition (match) :effect (and (lit) (not (match))))
  (:action put-out :effect (not (lit))))"""
SETTINGS = """
memory: {routine_after: 1, costly: 1h}
diagnosis: {retries: 0}
simulation:
  faults: [{action: switch-on}]
"""


def test_cases_outlive_their_node_and_are_listed_switched_and_cleared(graph, tmp_path):
    agent_file = write_agent(tmp_path / "lamp", DOMAIN, SETTINGS)
    graph.up(agent_file)

    def listed():
        return {case["kind"]: case for case in json.loads(graph.ask("cases", "--json"))["cases"]}

    def told(goal, lit):
        graph.ask("goal", goal)
        assert (("lit",) in graph.world_facts()) == lit

    told("(lit)", True)
    told("(not (lit))", False)
    assert listed()["routine"]["steps"] == ["(put-out)"]
    assert listed()["repair"]["steps"] == ["(fetch-match)", "(light-candle)"]
    graph.kill("deliberation")
    told("(lit)", True)
    assert listed()["repair"]["recalled"] == 1
    assert graph.ask("cases", "off").strip() == "case memory is off"
    told("(not (lit))", False)
    assert listed()["routine"]["recalled"] == 0
    graph.ask("cases", "on")

    domain = agent_file.with_name("domain.pddl")
    domain.write_text(DOMAIN.replace("put-out :effect", "put-out :precondition (lit) :effect"))
    graph.ask("reload")
    eventually(lambda: [*listed()] == ["repair"])
    assert "repair of (switch-on) fails" in graph.ask("cases")
    assert json.loads(graph.ask("cases", "clear", "--json"))["cases"] == []
    assert "the same decisions" in graph.ask("replay", "latest")
