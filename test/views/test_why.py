import json
import shutil
from datetime import datetime

import pytest

from bdi_agent import agent as wiring
from bdi_agent.cli.main import main
from bdi_agent.events.goals import Cancel, Pause
from bdi_agent.records.log import PartLog, log_files

from recordings import HOSTILE, errands, knocked_tower


@pytest.fixture(scope="module")
def tower(tmp_path_factory):
    knocked_tower(trace := tmp_path_factory.mktemp("tower") / "trace")
    return trace


def in_order(answer, *parts):
    rest = answer
    for part in parts:
        assert part in rest, f"{part!r} is missing or out of order in:\n{answer}"
        rest = rest.partition(part)[2]


def test_an_action_is_traced_to_the_goal_and_who_asked(why, tower):
    in_order(
        why(tower, "pick-up b at 0.5"),
        "0.0 s (pick-up b)",
        "so that (holding b), which (stack b c) needs",
        "so that (on b c), which the goal needs",
        "goal tower, to achieve (and (on a b) (on b c))",
        "asked for by reception",
    )


def test_the_same_action_has_another_reason_later(why, tower):
    assert "changed because (on b c) is false" in why(tower, "'(PICK-UP b)'")
    assert "changed" not in why(tower, "pick-up b --at 0.5")


@pytest.mark.parametrize(
    ("spoken", "terse"),
    [
        ("did you pick up B?", "pick-up b"),
        ("did the plan change", "replanned"),
        ("did it fail", "failed"),
        ("did you not put down a", "not put-down a"),
    ],
)
def test_a_question_may_be_asked_as_it_is_spoken(why, tower, spoken, terse):
    assert why(tower, spoken) == why(tower, terse)


def test_a_time_alone_explains_what_was_running(why, tower):
    assert why(tower, "at 1.5").startswith("1.0 s (stack b c) started")
    assert "its last goal has ended" in why(tower)


def test_a_change_of_plan_is_traced_to_the_disturbance(why, tower):
    in_order(
        why(tower, "replanned"),
        "2.5 s the plan changed",
        "sensed: (not (on b c)), which no running action was meant to change",
        "added (pick-up b), (stack b c)",
    )
    assert "no plan has changed" in why(tower, "replanned at 2")


def test_a_belief_is_explained_as_it_stood_then(why, tower):
    assert "(on b c) is true: sensed" in why(tower, "'(on b c)' at 2.2")
    assert "(on b c) is false: sensed" in why(tower, "on b c at 2.7")


def test_what_nobody_wanted_is_said_to_be_so(why, tower):
    assert "no goal for (on d a) has been asked for" in why(tower, "not '(on d a)'")
    in_order(why(tower, "not stack d a"), "no goal's plan has called", "(holding d) is false")
    assert "(stack a b) is planned" in why(tower, "not stack a b at 0.5")


def test_a_step_is_traced_through_its_method(why, tmp_path):
    agent = errands(tmp_path)
    agent.achieve("(fetch cup hall)")
    trace = tmp_path / "trace"
    in_order(why(trace, "take cup"), "(has cup)", "(fetch cup hall), by the method carry")
    assert "(fetch cup hall) is done, by the method carry" in why(trace, "fetch")


def test_a_goal_that_yields_names_the_one_that_it_yields_to(why, tmp_path):
    agent = errands(tmp_path)
    agent.ask_for("tea", "(in cup hall)", "reception")
    agent.run_to(0.5)
    agent.ask_for("lock", "(in key hall)", "security", priority=5)
    agent.run_to(1.2)
    for question in ("not tea", "not te", "not '(in cup hall)'", "not"):
        answer = why(tmp_path / "trace", question)
        in_order(answer, "suspended for goal lock", "priority 5 against 0", "asked for by security")
    agent.consult(Pause("lunch"))
    assert "paused (lunch) until `bdi resume`" in why(tmp_path / "trace", "not lock")
    agent.send(Cancel("tea"))
    assert "cancelled" in why(tmp_path / "trace", "not tea")


def test_a_failure_lists_every_try(why, tmp_path):
    agent = errands(tmp_path, "simulation: {faults: [{action: take, chance: 1}]}")
    agent.ask_for("tea", "(has cup)", patience=0)
    agent.await_conclusion("tea")
    assert not agent.world.state.get(("has", "cup"))
    tries = sum(text.count('"skills:StartSkill"') for text in _logs(tmp_path / "trace", "executor"))
    in_order(
        why(tmp_path / "trace", "failed"),
        "goal tea, to achieve (has cup), ended",
        f"{tries} attempts at actions, of which {tries - 1} failed",
        "failed: (take cup lab)",
        "so it tries again",
    )
    assert "it is tried again, having failed" in why(tmp_path / "trace", "take")
    assert "(go) has not failed" in why(tmp_path / "trace", "failed go")


def test_an_impossible_goal_and_a_misspelt_one_give_their_reasons(why, tmp_path):
    agent = errands(tmp_path)
    agent.ask_for("up", "(at attic)", patience=0)
    agent.ask_for("typo", "(hass cup)")
    assert "unsolvable" in why(tmp_path / "trace", "failed up")
    assert "did you mean 'has'" in why(tmp_path / "trace", "not typo")


def test_desires_and_demons_are_named_as_the_askers(why, tmp_path):
    more = """
desires: {tidy: {achieve: (has key), when: idle}}
demons: {thirst: {when: (has key), achieve: (has cup)}}
"""
    errands(tmp_path, more).run_to(20)
    in_order(why(tmp_path / "trace", "take key"), "achieve (has key)", "standing desire tidy")
    assert "raised by the demon thirst" in why(tmp_path / "trace", "take cup")


def test_a_trace_without_its_beginning_still_knows_who_asked(why, tmp_path, monkeypatch):
    monkeypatch.setattr(wiring, "PartLog", lambda *parts: PartLog(*parts, file_bytes=9000))
    knocked_tower(trace := tmp_path / "trace")
    files = log_files(trace, "deliberation")
    last_step = next(at for at, p in enumerate(files) if '"text":"(stack a b)"' in p.read_text())
    for path in files[:last_step]:
        path.unlink()
    assert not any("goals:Submit" in text for text in _logs(trace, "deliberation"))
    in_order(
        why(trace, "stack a b"), "(on a b), which the goal", "reception, before the trace begins"
    )


def test_the_time_of_day_finds_the_moment_on_a_slow_simulated_clock(why, tower, tmp_path):
    """The run is given the times of day of a simulation at a sixtieth of real time."""
    noon = datetime(2026, 3, 2, 12, 0).timestamp()
    (path,) = log_files(shutil.copytree(tower, trace := tmp_path / "trace"), "deliberation")
    header, *rows = map(json.loads, path.read_text().splitlines())
    rows = [row | {"wall": noon + 1 + 60 * row["time"]} for row in rows]
    path.write_text("".join(json.dumps(row) + "\n" for row in (header, *rows)))
    for question in ("12:01:30", "at 12:01:30 pm", "at 2026-03-02 12:01:01.5"):
        assert "12:01:01.0 (stack b c) started" in why(trace, question)
    assert "12:02:31.0 the plan changed" in why(trace, "replanned at 12:02")
    assert "runs from 12:00:01.0 to 12:06:31.0" in why(trace, "at 9:15", status=2)
    assert "is no time" in why(trace, "25:00", status=2)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("stak a b", "did you mean 'stack'?"),
        ("stack a z", "unknown object 'z'"),
        ("failed towr", "did you mean 'tower'?"),
        ("'(on a)'", "on"),
        ("'()'", "unknown"),
        ("at 99", "outside the trace"),
        ("14:32", "give seconds"),
        ("--at noon", "is no time"),
    ],
)
def test_a_bad_question_gets_a_reason(why, tower, question, complaint):
    assert complaint in why(tower, question, status=2)


def test_damage_is_reported_with_its_place(why, tower, tmp_path):
    (path,) = log_files(shutil.copytree(tower, trace := tmp_path / "trace"), "deliberation")
    path.write_text(path.read_text().replace('"happening"', '"h"'))
    in_order(why(trace, status=2), path.name, "cannot read the entry")
    assert "does not exist" in why(tmp_path / "none", status=2)


def test_a_users_words_reach_no_terminal_as_commands(why, tmp_path, capsys):
    knocked_tower(trace := tmp_path / "trace", origin=HOSTILE + "\nforged")
    answer = why(trace, "stack")
    assert "\\x1b[2J" in answer
    assert "\\nforged" in answer
    assert "\x1b" not in answer
    assert main(["why", str(trace), "stack", "--json"]) == 0
    goal = json.loads(capsys.readouterr().out)["answers"][0]["because"][-1]
    assert goal["because"][0]["text"] == f"asked for by {HOSTILE}\nforged"


def _logs(trace, part):
    return [path.read_text() for path in log_files(trace, part)]
