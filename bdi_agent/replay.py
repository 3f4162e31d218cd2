"""Gives each part its recorded inputs again, and finds where it first answers otherwise."""

import json
import pickle
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from bdi_agent.actors.actors import Actors
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events.part import Part
from bdi_agent.execution.executor import Executor
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.lessons import with_lesson
from bdi_agent.model.model import Model
from bdi_agent.perception.perception import Perception
from bdi_agent.records import checkpoint
from bdi_agent.records.codec import from_plain
from bdi_agent.records.log import Founding, tagged
from bdi_agent.records.trace import Line, event_of, files_of, read_header, read_lines

_UNREADABLE = (
    *(pickle.UnpicklingError, zlib.error, EOFError),
    *(ValueError, TypeError, LookupError, AttributeError, ImportError),
)


class Divergence(NamedTuple):
    line: Line
    recorded: list[Any] | None
    replayed: list[Any] | None
    """The first outputs that differ. None where one side has no more."""
    error: str = ""


class Replayed(NamedTuple):
    inputs: Mapping[str, int]
    """How many each part took in the same way."""
    divergence: Divergence | None
    """The earliest of any part."""


def replay(trace: Path, model: Model | None = None) -> Replayed:
    """With a model, that takes the place of the recorded one."""
    remodel = lru_cache(maxsize=16)(partial(_remodelled, model))
    inputs, found = {}, []
    for name, files in files_of(trace).items():
        inputs[name] = 0
        for divergence in _replay_log(files, remodel, masked=model is not None):
            if divergence:
                found.append(divergence)
                break
            inputs[name] += 1
    return Replayed(inputs, min(found, key=lambda each: each.line.time, default=None))


def part_at(trace: Path, name: str, time: float) -> Part | None:
    """The part once it had taken every input up to this time; None if its log starts later."""
    for path in reversed(files_of(trace).get(name, [])):
        if lines := list(takewhile(lambda line: line.time <= time, read_lines(path))):
            part = _part_from(read_header(path), path, lambda model: model)
            for line in lines:
                with _reading(line):
                    part.handle(event_of(line.event), line.time)
            return part
    return None


@contextmanager
def _reading(line: Line) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise line.fault(f"this version cannot read the entry: {error!r}") from None


def _replay_log(
    files: list[Path], remodel: Callable[[Model], Model], masked: bool
) -> Iterator[Divergence | None]:
    part: Part | None = None
    for path in files:
        header = read_header(path)
        # A checkpoint fits only the code that wrote it, so the part in hand goes on if it can.
        if part is None or not header.get("continues"):
            part = _part_from(header, path, remodel)
        for line in read_lines(path):
            with _reading(line):
                event = event_of(line.event)
            if masked and hasattr(event, "model"):
                event = replace(event, model=remodel(event.model))
            try:
                outputs = json.loads(json.dumps([*map(tagged, part.handle(event, line.time))]))
            except Exception as error:  # Changed code, or a plan that the new domain lacks.
                yield Divergence(line, None, None, repr(error))
            else:
                yield _compared(line, outputs, masked)


def _compared(line: Line, outputs: list[list[Any]], masked: bool) -> Divergence | None:
    sides = [
        [
            [tag, {k: v for k, v in fields.items() if not masked or k != "model"}]
            for tag, fields in s
        ]
        for s in (line.outputs, outputs)
    ]
    if json.dumps(sides[0]) == json.dumps(sides[1]):  # As text, since NaN differs from itself.
        return None
    pairs = zip(*([*side, None] for side in sides), strict=False)
    return Divergence(line, *next(p for p in pairs if json.dumps(p[0]) != json.dumps(p[1])))


def _part_from(header: dict[str, Any], path: Path, remodel: Callable[[Model], Model]) -> Part:
    try:
        if saved := header.get("checkpoint"):
            part: Part = checkpoint.restore(saved, remodel)
            return part
        if header["part"] == "perception":
            founding = from_plain(header["founding"], Founding)
            return Perception(remodel(founding.model), dict(founding.facts))
    except _UNREADABLE as error:
        message = f"this version cannot rebuild the part as it was when the file began: {error!r}"
        raise InputError(Fault(str(path), 1, 1, message)) from None
    if header["part"] == "actors":
        return Actors()
    return Deliberation() if header["part"] == "deliberation" else Executor()


def _remodelled(new: Model | None, recorded: Model) -> Model:
    """The new model, with what the run had added to the recorded one."""
    if new is None:
        return recorded
    for lesson in recorded.lessons:
        new = with_lesson(new, lesson)
    # `bdi simulate` sets this limit, whatever the agent file says.
    limits = replace(new.limits, improving=recorded.limits.improving)
    objects = {**recorded.objects, **new.objects}
    return replace(new, objects=objects, limits=limits, version=recorded.version)
