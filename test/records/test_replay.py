import base64
import json
import pickle
import shutil
import subprocess
import sys
import zlib
from functools import partial

import pytest

from bdi_agent import agent as wiring
from bdi_agent.cli.main import main
from bdi_agent.execution.attempt import Attempt
from bdi_agent.records.log import PartLog, log_files
from bdi_agent.shipped import CONFIG


def record(folder, agent="blocks_world", *options):
    assert main(["simulate", agent, "--disturb", "0.3", "--trace", str(folder), *options]) == 0
    return str(folder)


@pytest.mark.parametrize("agent", ["blocks_world", "treasure_hunt", "party"])
def test_every_file_of_a_rotated_trace_replays_alone(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(wiring, "PartLog", partial(PartLog, file_bytes=4000))
    trace = record(tmp_path, agent, "--seed", "4")
    files = sorted(tmp_path.glob("*.jsonl"))
    assert len(files) >= 6
    assert not (tmp_path / "deliberation.00000001.jsonl").exists(), "the trace is not bounded"
    for path in files:
        assert main(["replay", str(path)]) == 0
    # Another process hashes strings otherwise.
    assert subprocess.call([sys.executable, "-m", "bdi_agent.cli", "replay", trace]) == 0


def test_a_changed_domain_is_caught_at_the_first_decision_that_it_changes(tmp_path, capsys):
    trace = record(tmp_path / "trace")
    assert main(["replay", trace, "--agent", "blocks_world"]) == 0
    edited = shutil.copytree(CONFIG / "blocks_world", tmp_path / "blocks_world")
    domain = edited / "domain.pddl"
    stack = "(and (holding ?x) (clear ?y)"
    domain.write_text(domain.read_text().replace(stack, f"{stack} (ontable ?y)"))
    capsys.readouterr()
    assert main(["replay", trace, "--agent", str(edited), "--json"]) == 1
    difference = json.loads(capsys.readouterr().out)["difference"]
    assert (difference["part"], difference["input"][0]) == ("deliberation", "planning:PlanAnswer")


def test_changed_code_is_caught(tmp_path, capsys, monkeypatch):
    trace = record(tmp_path)
    monkeypatch.setattr(Attempt, "stop", lambda *_: None)
    assert main(["replay", trace]) == 1
    assert "executor decides otherwise" in capsys.readouterr().out


def test_a_torn_last_line_is_harmless_and_other_damage_is_placed(tmp_path, capsys):
    trace = record(tmp_path)
    (path,) = log_files(tmp_path, "executor")
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines)[:-10])
    assert main(["replay", trace]) == 0
    path.write_text("".join([*lines[:3], "{oops\n", *lines[3:]]))
    assert main(["replay", trace]) == 2
    assert f"{path}:4:1: is damaged" in capsys.readouterr().err
    path.write_text("".join(lines).replace('"format":1', '"format":99', 1))
    assert main(["replay", trace]) == 2
    assert "upgrade" in capsys.readouterr().err


def test_a_checkpoint_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    state = base64.b64encode(zlib.compress(pickle.dumps(Trap()))).decode()
    header = {"format": 1, "part": "executor", "checkpoint": {"state": state, "models": []}}
    (tmp_path / "executor.00000002.jsonl").write_text(json.dumps(header) + "\n")
    assert main(["replay", str(tmp_path)]) == 2
    assert not (tmp_path / "sprung").exists()


def test_a_trace_that_cannot_be_written_does_not_stop_the_agent(tmp_path, caplog):
    (tmp_path / "file").touch()
    record(tmp_path / "file" / "trace")
    assert "cannot write the trace" in caplog.text
