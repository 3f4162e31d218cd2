"""Poses in space, and the tree of frames that TF publishes."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.robot.geometry import QUARTER_TURN, Array
from bdi_agent.robot.odometry import CLOCK_RESET

ORIGIN = Pose(Position(0.0, 0.0, 0.0))

_MOST_FRAMES = 2000
_HISTORY = 300
# A link that has been silent this much longer than the rest no longer says where anything is.
_STALE_SECONDS = 3.0
_FARTHEST = 1e8


def is_sound(pose: Pose) -> bool:
    """False for NaN, for a position beyond any map, and for what is no rotation."""
    at, q = pose.position, pose.orientation
    length = math.hypot(q.x, q.y, q.z, q.w)
    return math.hypot(at.x, at.y, at.z) < _FARTHEST and abs(length * length - 1) < 0.01


def _product(a: Orientation, b: Orientation) -> Orientation:
    return Orientation(
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    )


def _opposite(q: Orientation) -> Orientation:
    return Orientation(-q.x, -q.y, -q.z, q.w)


def _turned(q: Orientation, at: Position) -> Position:
    v = _product(_product(q, Orientation(at.x, at.y, at.z, 0.0)), _opposite(q))
    scale = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w
    return Position(v.x / scale, v.y / scale, v.z / scale)


def compose(outer: Pose, inner: Pose) -> Pose:
    """Where something is that has the pose `inner` in the frame at `outer`."""
    at, by = outer.position, _turned(outer.orientation, inner.position)
    position = Position(at.x + by.x, at.y + by.y, at.z + by.z)
    return Pose(position, _product(outer.orientation, inner.orientation))


def inverse(pose: Pose) -> Pose:
    back, at = _opposite(pose.orientation), pose.position
    return Pose(_turned(back, Position(-at.x, -at.y, -at.z)), back)


def rotation_of(q: Orientation) -> Array:
    axes = (_turned(q, Position(*axis)) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    return np.array([(axis.x, axis.y, axis.z) for axis in axes]).T


def optical_frame(position: tuple[float, float, float], yaw: float, pitch: float) -> Pose:
    """Of a camera that looks down by `pitch`. Its axes are right, down and forward."""
    tilt = -QUARTER_TURN - pitch
    about_x = Orientation(x=math.sin(tilt / 2), w=math.cos(tilt / 2))
    return Pose(Position(*position), _product(Orientation.of_yaw(yaw - QUARTER_TURN), about_x))


def _blend(first: Pose, second: Pose, share: float) -> Pose:
    a, b, p, q = first.position, second.position, first.orientation, second.orientation
    ends = np.array([[a.x, a.y, a.z, p.x, p.y, p.z, p.w], [b.x, b.y, b.z, q.x, q.y, q.z, q.w]])
    # A rotation has two quaternions. Take the nearer.
    ends[1, 3:] *= math.copysign(1.0, ends[0, 3:] @ ends[1, 3:])
    mean = ends[0] + share * (ends[1] - ends[0])
    turn = mean[3:] / np.linalg.norm(mean[3:])
    return Pose(Position(*mean[:3].tolist()), Orientation(*turn.tolist()))


@dataclass(slots=True)
class _Link:
    parent: str
    static: bool
    history: deque[tuple[float, Pose]] = field(default_factory=lambda: deque(maxlen=_HISTORY))

    def pose_at(self, stamp: float) -> Pose:
        after = bisect_left(self.history, stamp, key=lambda entry: entry[0])
        if after in (0, len(self.history)):
            return self.history[min(after, len(self.history) - 1)][1]
        (start, first), (end, second) = self.history[after - 1], self.history[after]
        return second if stamp == end else _blend(first, second, (stamp - start) / (end - start))


class FrameTree:
    def __init__(self) -> None:
        self._links: dict[str, _Link] = {}

    def add(self, parent: str, child: str, pose: Pose, stamp: float | None) -> None:
        """A link without a stamp is static. A bad or late one is dropped."""
        link = self._links.get(child)
        if not is_sound(pose) or parent == child or not (link or len(self._links) < _MOST_FRAMES):
            return
        if link and link.parent == parent and not link.static and stamp is not None:
            lag = link.history[-1][0] - stamp
            if lag > CLOCK_RESET:
                link.history.clear()
            elif lag >= 0:
                return
        else:
            link = self._links[child] = _Link(parent, static=stamp is None)
        link.history.append((stamp or 0.0, pose))

    def pose(self, frame: str, within: str, stamp: float) -> Pose:
        """Raises LookupError, with the reason, if TF does not join the two frames at that time."""
        ours, theirs = self._ancestry(frame), self._ancestry(within)
        common = next((name for name in ours if name in theirs), None)
        if common is None:
            raise LookupError(
                f"TF does not join '{within}' to '{frame}'"
                + (f", which hangs from '{ours[-1]}'" if len(ours) > 1 else "")
            )
        up, down = (self._chained(names[: names.index(common)], stamp) for names in (theirs, ours))
        return compose(inverse(up), down)

    def carrier(self, frame: str) -> tuple[str, float] | None:
        """The nearest frame in which this one moves, and when it last did."""
        for name in self._ancestry(frame)[:-1]:
            if not (link := self._links[name]).static:
                return link.parent, link.history[-1][0]
        return None

    def _ancestry(self, frame: str) -> list[str]:
        names = {frame: None}
        while (link := self._links.get(frame)) and link.parent not in names:
            names[frame := link.parent] = None
        return list(names)

    def _chained(self, upward: list[str], stamp: float) -> Pose:
        pose = ORIGIN
        for name in upward:
            link = self._links[name]
            if not link.static and (lag := stamp - link.history[-1][0]) > _STALE_SECONDS:
                raise LookupError(f"TF from '{link.parent}' to '{name}' is {lag:.0f} s behind")
            pose = compose(link.pose_at(stamp), pose)
        return pose
