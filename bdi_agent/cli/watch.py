"""`bdi watch`."""

from __future__ import annotations

import json
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from rich.console import Console
from rich.live import Live

from bdi_agent.cli.connecting import connection
from bdi_agent.cli.status import Status
from bdi_agent.views.news import Counts, Item, news_since, standing_news
from bdi_agent.views.reading import Follower
from bdi_agent.views.screen import frame
from bdi_agent.views.story import Story

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient

_FRAME_PERIOD = 0.25
_PATIENCE = 5.0
"""Seconds after which a silence is shown."""
_SECONDS_FOR_A_RESTART = 30.0
_REMEMBERED = 100
_NO_TRACE = "the agent writes no trace; see `bdi status`"
_SILENT = "the agent does not answer"


def watch(arguments: Namespace) -> Status:
    console = Console()
    with suppress(KeyboardInterrupt):
        if arguments.json or not sys.stdout.isatty() or console.is_dumb_terminal:
            with connection(arguments.real, _PATIENCE) as agent:
                _print_lines(agent, arguments.json)
        else:
            # A signal would cut a write short, in the middle of a character or an escape sequence.
            # So Ctrl-C is held back, also from ROS's threads, and taken only between frames.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            with connection(arguments.real, _PATIENCE, _take_interrupt) as agent:
                _draw_frames(agent, console)
    return Status.DONE


def _take_interrupt() -> None:
    if signal.SIGINT in signal.sigpending():
        raise KeyboardInterrupt


def _print_lines(agent: AgentClient, as_json: bool) -> None:
    for story, news, _ in _updates(agent):
        for item in news:
            print(json.dumps(item._asdict()) if as_json else item.line(story))
        sys.stdout.flush()


def _draw_frames(agent: AgentClient, console: Console) -> None:
    shown = None
    with Live(console=console, screen=True, auto_refresh=False) as live:
        for story, _, trouble in _updates(agent):
            # A slow link gets a frame only when something happens, and one each second.
            looks = story.events, int(story.clock.last), trouble, console.size
            if looks != shown:
                shown = looks
                live.update(frame(story, *console.size, trouble), refresh=True)


def _updates(agent: AgentClient) -> Iterator[tuple[Story, list[Item], str]]:
    """The story, what is new in it, and what keeps it from being current. It never ends."""
    from bdi_agent.nodes.clients.agent import NoAgentError
    from bdi_agent.nodes.trace_service import pieces

    follower, story, trouble, answered_at = Follower(), None, "", None
    while True:
        counts, earlier = Counts.of(follower.story), trouble
        try:
            for piece in pieces(agent, follower.mark):
                follower.take(piece)
            answered_at, trouble = time.monotonic(), "" if follower.mark.file else _NO_TRACE
        except NoAgentError:
            if answered_at is None or time.monotonic() - answered_at > _SECONDS_FOR_A_RESTART:
                raise
            trouble = _SILENT
        known, story = story is follower.story, follower.story
        news = news_since(story, counts) if known else standing_news(story)
        news += [Item(story.clock.last, "", "trouble", trouble)] * (trouble not in ("", earlier))
        yield story, news, trouble
        story.keep_only(_REMEMBERED)
        agent.wait(lambda: False, _FRAME_PERIOD)
