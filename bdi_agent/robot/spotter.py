"""Turns glimpses of objects into the facts of which place each is at."""

from __future__ import annotations

import re
from dataclasses import dataclass

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.readings import ObjectPose
from bdi_agent.model.bounds import MOST_OBJECTS
from bdi_agent.model.declared.places import Detected, Places
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import Atom
from bdi_agent.model.objects import TypedObject
from bdi_agent.model.state import State
from bdi_agent.robot.geometry import Stance, wrap
from bdi_agent.robot.signals import Glimpse, Seen

_LONGEST_NAME = 64
# To be missed, an object must be absent this long from the view of a robot that stands still.
_SECONDS_TO_MISS = 1.0
_SECONDS_TO_REPEAT = 1.0
# After this, an object that the model lacks has been removed from it.
_SECONDS_TO_BE_ADDED = 10.0
_SAME_SPOT = 0.1
_SAME_VIEW = 0.4
# An object stays at its place until another is this much nearer.
_NOISE = 0.15


@dataclass(slots=True)
class _Memory:
    place: str
    """Empty if it lies far from all."""
    seen_at: float
    seen_facing: float
    pose: ObjectPose | None


class Spotter:
    def __init__(self, detected: Detected, places: Places, reach: float) -> None:
        self._detected = detected
        self._places = places
        self._reach = reach
        self._memories: dict[str, _Memory] = {}
        self._rest: tuple[Stance, float] | None = None
        self._reported: dict[Fact, bool] = {}
        self._reported_at = 0.0

    def poses(self) -> list[ObjectPose]:
        return [memory.pose for memory in self._memories.values() if memory.pose]

    def take(self, glimpse: Glimpse, stance: Stance, beliefs: State, now: float) -> list[Percept]:
        if glimpse.source != self._detected.source:
            return []
        rested = self._seconds_at_rest(stance, now)
        model, kind = beliefs.model, self._detected.type
        here = self._places.place_at(*stance.point)
        facts: dict[Fact, bool] = {}
        new: list[TypedObject] = []
        room = MOST_OBJECTS - len(model.objects.keys() | self._memories.keys())
        for seen in glimpse.objects:
            name = self._name_for(seen.name, beliefs)
            if not (seen.pose or here):
                continue
            if name not in model.objects_of(kind):
                crowded = room <= 0 and name not in self._memories
                if not name or name in model.objects or crowded:
                    continue
                room -= name not in self._memories
                new.append(TypedObject(name, kind))
            pose = ObjectPose(name, seen.pose, seen.size, glimpse.stamp, 0.0) if seen.pose else None
            place = self._place_of(name, seen) if pose else here
            self._memories[name] = _Memory(place, now, stance.yaw, pose)
            facts |= self._only_at(name, place, beliefs)
        if here and rested >= _SECONDS_TO_MISS:
            facts |= self._missing(here, stance, beliefs, now)
        for name in [n for n, m in self._memories.items() if n not in model.objects]:
            if now - self._memories[name].seen_at > _SECONDS_TO_BE_ADDED:
                del self._memories[name]
        if facts == self._reported and 0 <= now - self._reported_at < _SECONDS_TO_REPEAT:
            return []
        self._reported, self._reported_at = facts, now
        values = tuple(map(Assignment._make, facts.items()))
        return [Percept(values, tuple(new))] if facts else []

    def _seconds_at_rest(self, stance: Stance, now: float) -> float:
        if self._rest:
            (point, yaw), since = self._rest
            moved = point.distance(stance.point) > _SAME_SPOT
            if not moved and abs(wrap(stance.yaw - yaw)) < _SAME_VIEW / 2 and now >= since:
                return now - since
        self._rest = stance, now
        return 0.0

    def _name_for(self, id: str, beliefs: State) -> str:
        """An id may be any text. Empty if no name can be made of it."""
        name = re.sub(r"[^\w-]+", "-", id.lower()).strip("-")
        if len(name) > _LONGEST_NAME:
            return ""
        plain = not name or name[0].isalpha() or name in beliefs.model.objects
        return name if plain else f"{self._detected.type}-{name}"

    def _place_of(self, name: str, seen: Seen) -> str:
        assert seen.pose
        at, named = seen.pose.position, self._places.named
        last = self._memories[name].place if name in self._memories else ""
        distances = {n: p.distance(at.x, at.y) - _NOISE * (n == last) for n, p in named.items()}
        near = (place for place, distance in distances.items() if distance <= self._reach)
        return min(near, key=distances.__getitem__, default="")

    def _fact(self, name: str, place: str) -> Fact:
        detected = self._detected
        return Atom(detected.pattern).ground({detected.item: name, detected.place: place})

    def _only_at(self, name: str, place: str, beliefs: State) -> dict[Fact, bool]:
        facts = {self._fact(name, other): other == place for other in self._places.named}
        return {f: value for f, value in facts.items() if value or beliefs.get(f) is not False}

    def _missing(self, here: str, stance: Stance, beliefs: State, now: float) -> dict[Fact, bool]:
        """What is believed to be here is not missed by a robot that has its back to it."""
        facts = {}
        for name in beliefs.model.objects_of(self._detected.type):
            memory, fact = self._memories.get(name), self._fact(name, here)
            views = [self._places.named[here].yaw]
            if memory and memory.place == here:
                if abs(now - memory.seen_at) < _SECONDS_TO_MISS:
                    continue
                views.append(memory.seen_facing)
            facing = any(abs(wrap(stance.yaw - view)) < _SAME_VIEW for view in views)
            if facing or not (beliefs.get(fact) or len(views) > 1):
                facts[fact] = False
                if memory and memory.place == here:
                    del self._memories[name]
        return facts
