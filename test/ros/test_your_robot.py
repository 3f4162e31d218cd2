"""Follows docs/your-robot.md to the letter, with a Nav2 that misbehaves in every way."""

import os
import re
import shlex
import signal
from pathlib import Path

import pytest
from stand_in_lab import Lab
from waiting import eventually

from graph import private_graph

PAGE = (Path(__file__).parents[2] / "docs/your-robot.md").read_text()
PLACES = {
    "charger": [0, 0],
    "office": [0, 3],
    "lab-out": [3, 0],
    "lab-in": [5, 0],
    "bench": [5, 3],
}


def steps():
    """Each file as (name, text), and each command as (None, words), in the page's order."""
    for name, kind, text in re.findall(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if kind == "sh":
            yield from ((None, shlex.split(line)) for line in text.splitlines())
        elif name:
            yield name, text


class Reader:
    """Does as the page says. What it leaves to the user's hands is done to the lab."""

    def __init__(self, graph, lab):
        self.graph, self.lab = graph, lab
        self.printed = {}
        self._steps = steps()

    def read_through(self, last):
        for name, what in self._steps:
            if name:
                Path(name).write_text(what)
            elif what[0] == "cd":
                os.chdir(what[1])
            else:
                self._run(*what[1:])
                if what[1] == last:
                    return
        raise AssertionError(f"the page has no further `bdi {last}`")

    def _run(self, command, *arguments):
        if command == "place":
            self.lab.set(at=PLACES[arguments[1]])
        if command == "up":
            self.lab.set(at=PLACES["charger"], docked=True)
            self.up = self.graph.up(*arguments)
        elif command == "goal":
            self.goal = self.graph.start(command, *arguments)
        else:
            self.printed[command] = self.graph.ask(command, *arguments)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("src")
    with pytest.MonkeyPatch.context() as patch, private_graph(folder / "ros") as graph:
        patch.chdir(folder)
        lab = Lab(graph, folder / "lab", wall=4, items={"pipette": PLACES["bench"]})
        reader = Reader(graph, lab)
        reader.read_through("up")
        yield reader
        print(reader.up.output)


def test_the_courier_delivers_though_nav2_rejects_aborts_and_finds_no_path(reader):
    lab = reader.lab
    assert "(ask-open lab-door lab-out lab-in)" in reader.printed["simulate"]
    assert "preflight: all is there" in reader.up.output
    assert not list(Path().rglob("*.py"))
    lab.set(rejections=2, script=["abort"], blocked=True)
    reader.read_through("goal")
    reader.up.expect("needs-help: Please open lab-door")
    assert lab.is_at(*PLACES["lab-out"])
    lab.set(blocked=False)
    reader.read_through("answer")
    assert reader.goal.finish() == 0, reader.goal.output
    assert lab["items"] == {"pipette": PLACES["office"]}
    assert lab["rejections"] == 0
    assert "aborted with error 105 (FAILED_TO_MAKE_PROGRESS)" in reader.goal.output
    assert "208 (NO_VALID_PATH); believing (not (open lab-door)) for 300 s" in reader.up.output
    assert lab["goals"].count("aborted") == 2
    eventually(lambda: lab["docked"])


def hanging_on_the_way(reader):
    """Sends the robot from its dock to the office. Returns the goal, and the number of Nav2's."""
    eventually(lambda: reader.lab["docked"])
    reader.lab.set(script=["hang"])
    goal = reader.graph.start("goal", "(robot-at office)")
    eventually(lambda: "hang" in reader.lab["goals"])
    return goal, reader.lab["goals"].index("hang")


def arrives(reader, goal, number):
    assert goal.finish() == 0, goal.output
    assert "arrived" in reader.lab["goals"][number + 1 :]
    assert PLACES["office"] in reader.lab["visited"][-2:]


@pytest.mark.parametrize("victims", ["executor", "skills", "skills binding.guard"])
def test_nav2s_goal_is_cancelled_when_its_commander_dies(reader, victims):
    goal, number = hanging_on_the_way(reader)
    if "guard" in victims:
        # Frozen first, so that it can do nothing as the node dies.
        os.kill(reader.graph.pid_of("bdi_agent.nodes.binding.guard"), signal.SIGSTOP)
    else:
        reader.up.process.send_signal(signal.SIGSTOP)  # The cancel must not wait for a restart.
    try:
        reader.graph.kill(*victims.split())
        eventually(lambda: reader.lab["goals"][number] == "cancelled")
    finally:
        reader.up.process.send_signal(signal.SIGCONT)
    arrives(reader, goal, number)


def test_the_joystick_takes_the_robot_over(reader):
    goal, number = hanging_on_the_way(reader)
    reader.lab.set(joystick=True)
    eventually(lambda: reader.lab["goals"][number] == "cancelled")
    reader.lab.set(joystick=False)
    arrives(reader, goal, number)
    assert "failed" not in goal.output


def test_the_mission_goes_on_when_nav2_is_killed_and_restarted(reader):
    goal, number = hanging_on_the_way(reader)
    reader.lab.restart()
    arrives(reader, goal, number)


def test_a_drive_that_hangs_is_cancelled_at_its_timeout(reader):
    agent = Path("agent.yaml")
    agent.write_text(agent.read_text().replace("actions:\n", "actions:\n  drive: {timeout: 4s}\n"))
    reader.graph.ask("reload")
    goal, number = hanging_on_the_way(reader)
    arrives(reader, goal, number)
    assert reader.lab["goals"][number] == "cancelled"
    assert "it took longer than 4 s" in goal.output
