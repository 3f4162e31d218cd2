"""What a person does to an agent whose skills are real, and whose effects no sensor shows."""

from waiting import eventually

from missions import write_agent

BELLS = """(define (domain bells) (:predicates (far))
  (:action ring :effect (and)) (:action roll :effect (far)))"""
BINDINGS = "actions: {ring: {skill: deeds.ring}, roll: {skill: deeds.roll}}\n"
DEEDS = """from pathlib import Path

def slow_at_first(skill, name):
    log = Path(__file__).with_name(name)
    first = not log.read_text()
    with log.open("a") as lines:
        lines.write("begun\\n")
    while first:
        skill.sleep(0.05)

def ring(skill): slow_at_first(skill, "rung")
def roll(skill): slow_at_first(skill, "rolled")
"""


def test_an_unknown_outcome_a_faulty_reload_and_a_shutdown(graph, tmp_path):
    agent_file = write_agent(tmp_path / "bells", BELLS, BINDINGS)
    code, rung, rolled = (agent_file.with_name(name) for name in ("deeds.py", "rung", "rolled"))
    code.write_text(DEEDS)
    rung.touch()
    rolled.touch()
    first = graph.up(agent_file, "--world", "robot")
    with graph.client() as client:
        ringing = graph.start("goal", "(ring)", "--id", "bell")
        eventually(rung.read_text)
        graph.kill("skills")
        ringing.expect("bdi resume bell --done")
        graph.ask("resume", "bell", "--done")
        assert ringing.finish() == 0, ringing.output
        assert rung.read_text() == "begun\n"

        code.write_text(f"import nowhere\n{DEEDS}")
        write_agent(agent_file.parent, BELLS.replace("(far))\n", "(far) (near))\n"), BINDINGS)
        refused = graph.bdi("reload")
        assert (refused.returncode, "nowhere" in refused.stderr) == (2, True)
        assert not client.tell("(near)").done
        code.write_text(DEEDS)

        graph.ask("goal", "(far)", "--id", "trip", "--detach")
        eventually(rolled.read_text)
    assert first.interrupt() == 0
    graph.up(agent_file, "--world", "robot", "--one-process")
    graph.ask("resume")
    graph.ask("goal", "(far)", "--id", "trip")
    assert rolled.read_text() == "begun\nbegun\n"
    graph.ask("reload")
