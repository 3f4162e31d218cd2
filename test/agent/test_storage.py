import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from restarts import errands

from bdi_agent.agent import Agent
from bdi_agent.events.beliefs import Ask, Tell
from bdi_agent.events.goals import Resume, Settle
from bdi_agent.events.part import Keep, Misfit, Row
from bdi_agent.model.agent_file import load_agent
from bdi_agent.records.storage import FORMAT, Storage, StorageError

ROWS = tuple(Row("note", str(number), "text " * 50) for number in range(100))


def filled(folder):
    with closing(Storage(folder, "agent", "part")) as storage:
        storage.write(Keep(ROWS))
    return storage.path


def reopened(folder, agent="agent"):
    with closing(Storage(folder, agent, "part")) as storage:
        return storage.begin("launch")


def refusal(path):
    """The message, once it is clear that the file is untouched."""
    before = path.read_bytes()
    with pytest.raises(StorageError) as error:
        reopened(path.parents[1])
    assert path.read_bytes() == before
    assert str(path) in str(error.value)
    return str(error.value)


def test_rows_come_back_in_order_and_only_to_their_own_agent(tmp_path):
    filled(tmp_path)
    first, second = reopened(tmp_path), reopened(tmp_path)
    assert first.kept == ROWS
    assert second.epoch > first.epoch
    assert not reopened(tmp_path, "another").kept


def test_a_write_survives_a_kill(tmp_path):
    script = """
import os, pathlib, sys
from bdi_agent.records.storage import Keep, Row, Storage
Storage(pathlib.Path(sys.argv[1]), "agent", "part").write(Keep((Row("a", "b", "c"),)))
os.kill(os.getpid(), 9)"""
    assert subprocess.call([sys.executable, "-c", script, tmp_path]) == -signal.SIGKILL
    assert reopened(tmp_path).kept == (Row("a", "b", "c"),)


@pytest.mark.parametrize("start", [0, 4096, 20480])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, start):
    path = filled(tmp_path)
    with path.open("r+b") as file:
        os.pwrite(file.fileno(), b"\x07" * 3000, start)
    assert "damaged" in refusal(path)


def test_a_truncated_file_is_named_and_left_alone(tmp_path):
    path = filled(tmp_path)
    os.truncate(path, 10_000)
    assert "damaged" in refusal(path)


def test_a_newer_format_is_named_and_left_alone(tmp_path):
    path = filled(tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert f"format {FORMAT + 1}" in refusal(path)


def test_a_second_agent_cannot_share_a_file(tmp_path):
    with closing(Storage(tmp_path, "agent", "part")), pytest.raises(StorageError, match="another"):
        reopened(tmp_path)


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    filled(tmp_path)
    with closing(Storage(tmp_path, "agent", "part")) as storage:
        # SQLite then fails just as it does when the disk has no room.
        storage._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="disk is full"):
            storage.write(Keep((Row("note", "0", ""), Row("note", "big", "x" * 100_000))))
    assert reopened(tmp_path).kept == ROWS


def test_a_row_that_cannot_be_read_is_named_and_the_rest_is_used(tmp_path):
    spec, events = load_agent(errands(tmp_path / "errands")), []
    with closing(Agent(spec, storage=tmp_path)) as agent:
        agent.consult(Tell("(fond-of bread) (fond-of stamp)"))
    with closing(Storage(tmp_path, spec.name, "perception")) as storage:
        storage.write(Keep((Row("belief", "(fond-of stamp)", "{"),)))
    with closing(Agent(spec, None, lambda _, event: events.append(event), tmp_path)) as agent:
        assert agent.consult(Ask("(fond-of bread)")).value
    assert Misfit("the stored belief '(fond-of stamp)' cannot be read") in events


def test_an_agent_that_was_closed_in_mid_action_asks_about_it_and_goes_on(tmp_path):
    spec = load_agent(errands(tmp_path))
    with closing(Agent(spec, storage=tmp_path)) as agent:
        goal = agent.submit("(have bread)")
    with closing(Agent(spec, storage=tmp_path)) as agent:
        agent.send(Resume())
        assert "whether (go home shop) was done" in agent.await_conclusion(goal).reason
        agent.send(Settle(goal, done=False))
        agent.await_conclusion(goal)
        assert agent.world.state.get(("have", "bread"))
