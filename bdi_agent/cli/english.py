"""`bdi say` and `bdi chat`."""

from __future__ import annotations

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from select import select
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import asker, connection
from bdi_agent.cli.narration import status_of
from bdi_agent.cli.status import Status
from bdi_agent.events.beliefs import BeliefSnapshot
from bdi_agent.events.goals import Conclusion, Outcome
from bdi_agent.language.wrapping import unwrapped
from bdi_agent.model.errors import InputError
from bdi_agent.nodes.startup.home import home_of

if TYPE_CHECKING:
    from bdi_agent.language.conversation import Response

_PASTE_SECONDS = 0.05
_STATUSES = {"refusal": Status.BAD_INPUT, "inability": Status.NOT_ACHIEVED}


class _Printer:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.status = Status.DONE

    def __call__(self, response: Response) -> None:
        kind = response.tone.name.lower()
        self.status = self.status or _STATUSES.get(kind, Status.DONE)
        line = json.dumps({"text": response.text, "kind": kind}) if self._as_json else response.text
        print(line.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)


def say(arguments: Namespace) -> Status:
    printer, status = _Printer(arguments.json), Status.DONE
    _check(arguments.save)
    given = [" ".join(arguments.words)] if arguments.words else []
    conclusions: list[Conclusion] = []
    with connection(arguments.real) as client:
        # The language loads while ROS looks for the agent.
        from bdi_agent.nodes.clients.english import RemoteTalk

        talk = RemoteTalk(client, printer, asker(), conclusions.append)
        conversation, awaited = talk.conversation, talk.conversation.awaited

        def is_over() -> bool:
            busy = any(awaited.values()) if arguments.detach else awaited
            return not busy or conversation.asking is not None

        if not given:
            talk.beliefs()  # If there is no agent, say so before anything is typed.
        try:
            for text in given if given or arguments.save else _lines():
                conversation.hear(text)
                talk.attend(is_over)
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
            for id in list(awaited):
                talk.cancel(id)
            talk.attend(lambda: not awaited)
        if arguments.save:
            _save(talk.agent_file(), talk.beliefs(), arguments.save)
    called_off = conversation.called_off
    ends = (c for c in conclusions if not (c.outcome is Outcome.CANCELLED and c.id in called_off))
    unfinished = Status.NOT_ACHIEVED if awaited and not arguments.detach else Status.DONE
    failure = next(filter(None, map(status_of, ends)), unfinished)
    return status or printer.status or failure


def chat(arguments: Namespace) -> Status:
    from bdi_agent.chat import Chat
    from bdi_agent.model.agent_file import load_agent
    from bdi_agent.simulation.world import World

    spec = load_agent(arguments.agent)
    _check(arguments.save)
    talk = Chat(spec, _Printer(arguments.json), World(spec, arguments.seed))
    try:
        for line in _lines():
            talk.hear(line)
    finally:
        snapshot = talk.beliefs()
        if arguments.save:
            _save(spec.path, snapshot, arguments.save)
        elif snapshot.model.lessons:
            _rescue(spec.path, snapshot, spec.name)
    return Status.DONE


def _lines() -> Iterator[str]:
    """Those that come together, from a file or a paste, may be a wrapped paragraph."""
    together = []
    for line in _typed() if sys.stdin.isatty() else _piped():
        together.append(line)
        is_open = line.strip() and not line.rstrip().endswith((".", "?", "!"))
        if not (is_open and select([sys.stdin], [], [], _PASTE_SECONDS)[0]):
            yield from unwrapped(together)
            together = []
    yield from unwrapped(together)


def _piped() -> Iterator[str]:
    # Unbuffered, or `select` would miss the lines that have been read ahead.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
        yield from (line.decode(errors="replace").lstrip("\ufeff") for line in stream)


def _typed() -> Iterator[str]:
    import readline  # noqa: F401  # Importing it gives `input` editing and a history.

    print("Say 'help' to hear what I can do. Ctrl-D or 'quit' ends.", file=sys.stderr)
    with suppress(EOFError):
        while (line := input("> ")).strip().lower() not in ("quit", "exit"):
            yield line


def _check(folder: Path | None) -> None:
    if folder:
        from bdi_agent.language.saving import check_folder  # pydantic is slow to import

        check_folder(folder)


def _save(agent: Path, snapshot: BeliefSnapshot, folder: Path) -> None:
    from bdi_agent.language.saving import save
    from bdi_agent.model.agent_file import find_agent

    save(find_agent(agent), snapshot, folder)
    print(f"bdi: saved; `bdi chat {folder}` goes on from here", file=sys.stderr)


def _rescue(agent: Path, snapshot: BeliefSnapshot, name: str) -> None:
    """Lessons are not lost for want of --save, and do not change the next chat unasked either."""
    folder = home_of("/").parent / "chats" / time.strftime("%Y%m%d-%H%M%S") / name
    try:
        _save(agent, snapshot, folder)
    except InputError as error:
        print(f"bdi: what it was taught is not saved: {error}", file=sys.stderr)
