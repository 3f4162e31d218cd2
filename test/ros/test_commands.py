"""What the commands make of bad arguments, an interruption, a silence and an early failure."""

import fcntl
import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios

import pytest
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from std_srvs.srv import Trigger
from waiting import eventually

from bdi_agent.nodes.clients.agent import UnansweredError

from graph import BDI, PATIENCE
from missions import write_agent

LAMPS = """(define (domain lamps) (:types lamp) (:predicates (lit ?l - lamp) (wired ?l - lamp))
  (:action light :parameters (?l - lamp) :precondition (wired ?l) :effect (lit ?l)))"""
LEAVES_THE_SCREEN = b"\x1b[?1049l"


def interrupted_frame(graph, lines):
    """Its frame is too large for the terminal's buffer, so Ctrl-C comes in the middle of it."""
    ours, theirs = pty.openpty()
    size = {"TERM": "xterm", "COLUMNS": "1000", "LINES": str(lines), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*BDI, "watch"], env=graph.environment | size, stdout=theirs) as watch:
        try:
            eventually(lambda: unread(ours) > 1000)
        finally:
            watch.send_signal(signal.SIGINT)
        written = b""
        while LEAVES_THE_SCREEN not in written:
            assert select.select([ours], [], [], PATIENCE)[0], written
            written += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert watch.returncode == 0
    return written.decode()


def unread(terminal):
    return int.from_bytes(fcntl.ioctl(terminal, termios.FIONREAD, bytes(4)), sys.byteorder)


def test_say_remembers_an_early_failure_and_watch_finishes_its_frame(graph, tmp_path):
    wired = [f"lamp{number}" for number in range(11)]
    facts = " ".join(f"(wired {lamp})" for lamp in wired)
    agent = f"objects: {{lamp: [spare, {', '.join(wired)}]}}\nfacts: {facts}\n"
    graph.up(write_agent(tmp_path / "agent", LAMPS, agent), "--action-time", "0")
    requests = "".join(f"Make sure that {lamp} is lit.\n" for lamp in ["spare", *wired])
    said = subprocess.run(
        [*BDI, "say"], input=requests, text=True, env=graph.environment, timeout=PATIENCE
    )
    assert {("lit", lamp) for lamp in wired} <= graph.world_facts().keys()
    assert said.returncode == 3

    assert interrupted_frame(graph, lines=200).count("\n") == 199


def test_a_taken_id_and_bytes_that_are_no_text_are_bad_input(graph):
    graph.up("blocks_world", "--action-time", "3600")
    for _ in range(2):
        assert graph.ask("goal", "(on a b)", "--id", "tower", "--detach") == "tower\n"
    for words, complaint in (
        (("goal", "(on b c)", "--id", "tower", "--detach"), "taken by the goal (on a b)"),
        (("tell", "(clear caf\udce9)"), "is not valid utf-8"),
        (("goal", "(clear caf\udce9)"), "is not valid utf-8"),
    ):
        refused = graph.bdi(*words)
        assert (refused.returncode, complaint in refused.stderr) == (2, True), refused
    assert [goal["goal"] for goal in json.loads(graph.ask("intentions", "--json"))] == ["(on a b)"]


def test_an_order_without_an_answer_is_not_sent_twice_nor_called_undone(graph):
    heard = []

    async def keep_silent(request, _):
        heard.append(request)
        await Future()

    with graph.client() as client:
        client.node.create_service(
            Trigger, "order", keep_silent, callback_group=ReentrantCallbackGroup()
        )
        with pytest.raises(UnansweredError, match="may still take effect"):
            client.call(Trigger, "order", 1.2)
        assert client.wait(lambda: heard, PATIENCE)
        assert len(heard) == 1
