"""`bdi why` and `bdi report`."""

from __future__ import annotations

import json
import math
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import connection
from bdi_agent.cli.files import find_trace, write_output
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.beliefs import Reply, Why
from bdi_agent.nodes.startup.home import LATEST
from bdi_agent.records.log import log_files
from bdi_agent.records.pieces import Bookmark
from bdi_agent.views.clock import Clock
from bdi_agent.views.reading import read_story, understood
from bdi_agent.views.story import PART, Story
from bdi_agent.views.text import harmless
from bdi_agent.views.why.answers import answer
from bdi_agent.views.why.questions import (
    Question,
    is_about_belief,
    read_question,
    span_of,
)
from bdi_agent.views.why.reasons import Reason, Unanswerable, lines_of, outlined, plain_of

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient

NO_TRACE = "the agent has no trace; `bdi status` says why it cannot write one"


def why(arguments: Namespace) -> Status:
    words, trace = arguments.words, arguments.trace
    if words and not trace and (words[0] == LATEST or log_files(Path(words[0][:255]), PART)):
        trace, *words = words
    question = read_question(words, arguments.at)
    try:
        if trace:
            story = read_story(folder := find_trace(trace))
            reasons, clock = _from_trace(question, story, folder), story.clock
        else:
            reasons, clock = _from_agent(question, arguments.real)
    except Unanswerable as error:
        raise CommandError(Status.BAD_INPUT, harmless(str(error))) from None
    if arguments.json:
        print(json.dumps({"answers": [plain_of(reason, clock) for reason in reasons]}))
    else:
        print(*lines_of(reasons, clock), sep="\n")
    return Status.DONE


def _from_agent(question: Question, real: bool) -> tuple[list[Reason], Clock]:
    try:
        with connection(real) as agent, TemporaryDirectory() as folder:
            asks_now = question.subject and not (question.form or question.time)
            if asks_now and is_about_belief(question, agent.beliefs().model):
                return _proof(agent.why(_formula(question))), Clock()
            now = _fetch(agent, PART, Path(folder))
            story = read_story(Path(folder))
            story.clock.note(now)
            if question.subject and is_about_belief(question, story.beliefs.model_at(math.inf)):
                _fetch(agent, "perception", Path(folder))
            return _from_trace(question, story, Path(folder)), story.clock
    except CommandError as error:
        advice = "; `--trace latest` asks about the last run" * (error.status is Status.NO_AGENT)
        raise CommandError(error.status, f"{error}{advice}") from None


def _fetch(agent: AgentClient, part: str, folder: Path) -> float:
    """Copy a part's log. Returns the time on the agent's clock."""
    from bdi_agent.nodes.trace_service import pieces

    for piece in pieces(agent, Bookmark(part)):
        if not piece.file:
            raise CommandError(Status.NOT_ACHIEVED, NO_TRACE)
        with (folder / f"{part}.{piece.file:08}.jsonl").open("a") as file:
            file.write(piece.text)
    return piece.now


def _from_trace(question: Question, story: Story, trace: Path) -> list[Reason]:
    time = span_of(question, story).end
    with understood(trace):
        if question.subject and is_about_belief(question, story.beliefs.model_at(time)):
            return _past_proof(question, story, trace, time)
        return answer(story, question)


def _past_proof(question: Question, story: Story, trace: Path, time: float) -> list[Reason]:
    from bdi_agent.replay import part_at  # brings every part

    if (perception := part_at(trace, "perception", time)) is None:
        raise Unanswerable("the trace holds no log of perception for that time")
    reply = perception.handle(Why(_formula(question)), min(time, story.clock.last))[-1]
    assert isinstance(reply, Reply)
    return _proof(reply)


def _formula(question: Question) -> str:
    return question.subject if question.subject.startswith("(") else f"({question.subject})"


def _proof(reply: Reply) -> list[Reason]:
    if not reply.done:
        raise Unanswerable(reply.reason)
    return outlined(reply.reason)


def report(arguments: Namespace) -> Status:
    from bdi_agent.views.report import SIGNATURE, page_of

    page, path = page_of(find_trace(arguments.trace)), arguments.output
    if str(path) == "-":
        sys.stdout.write(page)
        return Status.DONE
    write_output(path, page.encode(), SIGNATURE)
    print(path)
    return Status.DONE
