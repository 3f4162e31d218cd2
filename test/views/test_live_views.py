import io

import pytest
from rich.console import Console

from bdi_agent import agent as wiring
from bdi_agent.events.cases import CaseList
from bdi_agent.events.diagnosis import Avoided
from bdi_agent.model.declared.causes import Cause
from bdi_agent.records import pieces
from bdi_agent.records.log import PartLog
from bdi_agent.views.news import Counts, news_since
from bdi_agent.views.reading import Follower
from bdi_agent.views.screen import frame
from bdi_agent.views.status import Check, condition_of, status_lines

from recordings import HOSTILE, errands


def catch_up(follower, agent, trace):
    while True:
        follower.take(piece := pieces.next_piece(trace, follower.mark, agent.now))
        if not piece.more:
            return follower.story


def drawn(story, width, height):
    console = Console(file=io.StringIO(), width=width, height=height, color_system=None)
    console.print(frame(story, width, height))
    return console.file.getvalue()


@pytest.mark.parametrize("size", [(160, 40), (80, 24)])
def test_the_screen_shows_goals_the_tree_and_belief_changes(tmp_path, size):
    agent = errands(tmp_path)
    agent.ask_for("tea", "(fetch cup hall)")
    agent.ask_for("lock", "(has key)")
    agent.run_to(1.5)
    screen = drawn(catch_up(Follower(), agent, tmp_path / "trace"), *size)
    for shown in ("waiting", "[x] (go hall lab)", "[>] (take cup lab)", "(at lab)  acted"):
        assert shown in screen, screen
    assert len(screen.splitlines()) == size[1]


def test_any_terminal_gets_a_frame_with_users_words_as_text(tmp_path):
    agent = errands(tmp_path)
    agent.ask_for("[/x]", "(has cup)", HOSTILE)
    story = catch_up(Follower(), agent, tmp_path / "trace")
    screen = drawn(story, 200, 30)
    assert "[bold red]x[/] \\x1b[2J" in screen
    assert "\x1b" not in screen
    assert drawn(story, 5, 3)


def test_a_follower_misses_and_repeats_nothing_across_files_and_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(wiring, "PartLog", lambda *parts: PartLog(*parts, file_bytes=20_000))
    monkeypatch.setattr(pieces, "BYTES_IN_A_PIECE", 777)
    agent, follower, done = errands(tmp_path), Follower(), []
    story = catch_up(follower, agent, tmp_path / "trace")
    for number, goal in enumerate(["(in cup hall)", "(in cup lab)"] * 4):
        agent.ask_for(str(number), goal)
        while str(number) not in agent.conclusions:
            agent.run_to(agent.now + 0.7)
            counts = Counts.of(story)
            news = news_since(catch_up(follower, agent, tmp_path / "trace"), counts)
            done += [item.text for item in news if item.event == "done"]
            story.keep_only(3)
    assert follower.mark.file > 2
    assert done == [f"({' '.join(call)})" for _, call in agent.world.history]
    assert len(story.goals) == 3


def test_only_the_logs_of_parts_are_handed_out(tmp_path):
    (tmp_path / "secret.00000001.jsonl").write_text("mine")
    for part in ("../secret", "secret", "*"):
        assert not pieces.next_piece(tmp_path, pieces.Bookmark(part), 0.0).text


def test_status_sorts_troubles_and_fits_one_screen(tmp_path):
    agent = errands(tmp_path)
    for number in range(30):
        agent.ask_for(f"g{number}", "(has cup)", HOSTILE)
    checks = [
        Check("skills", "sensors", False, "scan is silent; nothing publishes door"),
        Check("skills", "servers", False, "go: no server"),
        Check("deliberation", "planner", False, "not found"),
        Check("skills", "actions", True, "1 running", {"(go hall lab)": "2 m left"}),
    ]
    learnt = CaseList(True, 9, (), (Avoided("(go lab attic)", Cause.BAD_LUCK, "it jammed", 40),))
    condition = condition_of(checks, ["executor"], agent.deliberation.summaries(), learnt)
    assert condition.sensors == ["scan is silent", "nothing publishes door"]
    assert [fault.partition(":")[0] for fault in condition.servers] == ["executor", "planner", "go"]
    lines = list(status_lines(condition))
    assert lines[0].startswith("doing     (go hall lab) [2 m left], then (take cup lab)")
    assert "avoids    (go lab attic), for 40 s more: it jammed" in lines
    assert len(lines) < 24
    assert "\x1b" not in "".join(lines)
