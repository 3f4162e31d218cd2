"""What a trace holds of space: the places, the floor, and a thinned log of poses."""

import json
import logging
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bdi_agent.events.readings import ObjectPoses, Pose
from bdi_agent.model.declared.places import Places
from bdi_agent.records.log import PartLog
from bdi_agent.records.trace import POSES

PLACES = "places.json"
FLOOR = "floor.json"
_SECONDS_BETWEEN_POSES = 0.5
_METRES_WORTH_NOTING = 0.02
_RADIANS_WORTH_NOTING = 0.05
_BYTES_IN_A_FILE = 2_000_000


def save_places(trace: Path, places: Places | None) -> None:
    if places and places.named:
        named = {name: [place.x, place.y] for name, place in places.named.items()}
        _save(trace / PLACES, {"named": named, "at": places.at, "radius": places.radius})


def save_floor(trace: Path, areas: Iterable[tuple[float, ...]]) -> None:
    """The arena and then its obstacles, each as its centre and its size."""
    _save(trace / FLOOR, {"areas": list(areas)})


def _save(path: Path, plain: dict[str, Any]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        (draft := path.with_suffix(".new")).write_text(json.dumps(plain))
        draft.replace(path)
    except OSError as error:
        logging.getLogger(__name__).warning(f"cannot write {path}: {error.strerror}")


class PoseLog:
    """Notes the robot and the objects when they have moved, and at most twice a second."""

    def __init__(self, trace: Path) -> None:
        self._log = PartLog(trace, POSES, None, file_bytes=_BYTES_IN_A_FILE)
        self._noted: dict[type, tuple[float, dict[str, Pose]]] = {}

    def note(self, now: float, reading: Pose | ObjectPoses) -> None:
        then, earlier = self._noted.get(type(reading), (-math.inf, {}))
        if now - then < _SECONDS_BETWEEN_POSES:
            return
        if isinstance(reading, Pose):
            poses = {"": reading}
        else:
            poses = {seen.name: seen.pose for seen in reading.objects}
        if poses.keys() != earlier.keys() or any(_moved(earlier[n], poses[n]) for n in poses):
            self._noted[type(reading)] = now, poses
            self._log.write(now, reading, ())


def _moved(earlier: Pose, now: Pose) -> bool:
    a, b = earlier.position, now.position
    distance = math.dist((a.x, a.y, a.z), (b.x, b.y, b.z))
    turn = math.remainder(now.orientation.yaw - earlier.orientation.yaw, math.tau)
    return not (distance < _METRES_WORTH_NOTING and abs(turn) < _RADIANS_WORTH_NOTING)
