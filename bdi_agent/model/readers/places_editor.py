"""Changes one entry of a places file, and leaves every other byte of it as the user wrote it."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import yaml

from bdi_agent.model.declared.places import Place
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.readers.yaml_file import read_yaml
from bdi_agent.model.schema.places import PlaceEntry, PlacesFile

_MARK = "\ufeff"


def set_place(path: Path, name: str, place: Place | None, check: Callable[[], object]) -> None:
    """None removes it. If `check` passed before and raises InputError now, all is undone."""
    path = path.resolve()
    try:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            _change(path, name, place, check)
        finally:
            os.close(folder)
    except OSError as error:
        raise InputError(Fault(str(path), 0, 0, f"cannot be written: {error.strerror}")) from None


def _change(path: Path, name: str, place: Place | None, check: Callable[[], object]) -> None:
    before = path.read_bytes() if path.exists() else b""
    wanted = {key: e for key, e in (_entries(path) if before else {}).items() if key != name}
    if place:
        wanted[name] = PlaceEntry(at=(place.x, place.y), facing=place.yaw, room=place.room)
    sound = False
    with suppress(InputError):
        check()
        sound = True
    refusal = Fault(str(path), 0, 0, "is laid out so that it cannot be changed safely; edit it")
    try:
        text = _edited(before.decode(errors="surrogateescape"), name, place)
        _replace(path, text.encode(errors="surrogateescape"), wanted)
    except (InputError, yaml.YAMLError):
        raise InputError(refusal) from None
    try:
        if sound:
            check()
    except InputError as error:
        _replace(path, before)
        undone = Fault(str(path), 0, 0, "left as it was, or the agent would no longer load")
        raise InputError(*error.faults, undone) from None


def _entries(path: Path) -> dict[str, PlaceEntry]:
    return {key.lower(): entry for key, entry in read_yaml(path, PlacesFile).root.items()}


def _replace(path: Path, content: bytes, wanted: dict[str, PlaceEntry] | None = None) -> None:
    """All at once, and only if the new content reads as wanted."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if wanted is not None and _entries(draft) != wanted:
            raise InputError
        if path.exists():
            path.open("ab").close()  # A rename would get round a file's being read-only.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _edited(text: str, name: str, place: Place | None) -> str:
    mark, text = _MARK * text.startswith(_MARK), text.removeprefix(_MARK)
    newline = "\r\n" if "\r\n" in text else "\n"
    root = yaml.compose(text, yaml.BaseLoader)
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    if root and not entries:
        text = text[: root.start_mark.index] + text[root.end_mark.index :]
    indent = " " * entries[0][0].start_mark.column if entries else ""
    line = _written(name, place) if place else ""
    for key, value in entries:
        if key.value.lower() == name:
            start, end = key.start_mark.index, _end_of(value)
            if not place:
                start, end = start - len(indent), (text + "\n").index("\n", end) + 1
            return mark + text[:start] + line + text[end:]
    unfinished = text and not text.endswith("\n")
    return mark + text + newline * bool(unfinished) + (indent + line + newline) * bool(place)


def _end_of(node: yaml.Node) -> int:
    """A block's own end mark lies after the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_of(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)


def _written(name: str, place: Place) -> str:
    room = f", room: {_quoted(place.room)}" if place.room else ""
    return f"{_quoted(name)}: {{at: [{place.x}, {place.y}], facing: {place.yaw}{room}}}"


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w-]*", text) else json.dumps(text, ensure_ascii=False)
