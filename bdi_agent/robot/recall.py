"""Keeps the detector's picture in a file, since no camera sees what is in the robot's own hand."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from bdi_agent.events.readings import ObjectPoses

_PICTURE = TypeAdapter(ObjectPoses)


class Recall:
    """Without its file, a detector only has to look again. So a failure to keep it ends nothing."""

    def __init__(self, path: Path, names: Collection[str]) -> None:
        self._path = path
        self._names = names

    def last(self) -> ObjectPoses | None:
        try:
            picture = _PICTURE.validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            return None
        return replace(picture, objects=tuple(o for o in picture.objects if o.name in self._names))

    def keep(self, picture: ObjectPoses) -> None:
        draft = self._path.with_suffix(".new")
        with suppress(OSError):
            draft.write_bytes(_PICTURE.dump_json(picture))
            draft.replace(self._path)
