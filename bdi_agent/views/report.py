"""`bdi report`: a trace as one page that needs nothing else."""

import base64
import hashlib
import json
import math
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import Happening
from bdi_agent.events.readings import Pose
from bdi_agent.model.facts import Value, show_number
from bdi_agent.model.model import Model
from bdi_agent.records.codec import from_plain
from bdi_agent.records.log import log_files
from bdi_agent.records.maps import FLOOR, PLACES
from bdi_agent.records.trace import POSES, event_of, read_lines
from bdi_agent.views.news import words_of
from bdi_agent.views.reading import folder_of, read_story, side_file, uncollected, understood
from bdi_agent.views.records import GoalRecord, Plain
from bdi_agent.views.story import Story
from bdi_agent.views.text import listed
from bdi_agent.views.tree import rows_of

SIGNATURE = '<meta name="generator" content="bdi report">'
_SCRIPTS = ("common.js", "timeline.js", "map.js", "panels.js", "main.js")


def page_of(trace: Path) -> str:
    story = read_story(trace)
    with understood(trace), uncollected():
        data = json.dumps(_Data(story).of(trace), separators=(",", ":"), allow_nan=False)
    parts = files("bdi_agent.views") / "page"
    script = "".join((parts / name).read_text("utf-8") for name in _SCRIPTS)
    return Template((parts / "page.html").read_text("utf-8")).substitute(
        signature=SIGNATURE,
        style=(parts / "page.css").read_text("utf-8"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no `<` in it, nothing in the data can end its element.
        data=data.replace("<", "\\u003c"),
    )


class _Data:
    """Times are seconds from the start. Each text is stored once, and stands as its number."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._texts: dict[str, int] = {}

    def of(self, trace: Path) -> Plain:
        story, clock = self._story, self._story.clock
        model = from_plain(story.beliefs.model, Model) if story.beliefs.model else None
        facts: dict[tuple[str, ...], int] = {}
        changes = [
            [
                self._time(change.time),
                facts.setdefault(change.fact, len(facts)),
                _shown(change.value),
                self._text(change.source),
            ]
            for change in story.beliefs.changes
            if change.is_news
        ]
        zone = datetime.fromtimestamp(clock.walls[0]).astimezone() if clock.walls else None
        offset = zone.utcoffset() if zone else None
        lead = offset.total_seconds() if offset else 0.0
        poses = self._poses(trace)
        return {
            "name": model.name if model else trace.name,
            "events": story.events,
            "whole": story.whole,
            "length": self._time(clock.last),
            "first": clock.first - clock.origin,
            "clock": [
                [self._time(t), w + lead] for t, w in zip(clock.times, clock.walls, strict=True)
            ],
            "goals": [*map(self._goal, story.goals)],
            "log": self._log(),
            "marks": self._marks(),
            "facts": list(facts),
            "changes": changes,
            "changeable": sorted(model.changeable | model.sensed_names) if model else [],
            "places": side_file(trace, PLACES),
            "floor": side_file(trace, FLOOR).get("areas", []),
            **poses,
            "texts": list(self._texts),
        }

    def _time(self, time: float) -> float:
        return round(time - self._story.clock.first, 3)

    def _end(self, time: float) -> float | None:
        return None if time == math.inf else self._time(time)

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def _goal(self, goal: GoalRecord) -> Plain:
        time, text = self._time, self._text
        states: list[list[float]] = []
        for then, state, reason in goal.standings():
            if not states or states[-1][1:] != [text(state), text(reason)]:
                states.append([time(then), text(state), text(reason)])
        return {
            "id": goal.id,
            "title": goal.title,
            "origin": goal.origin,
            "priority": goal.wish["priority"],
            "start": time(goal.arrived),
            "end": self._end(goal.ended),
            "states": states,
            "runs": [
                [
                    time(r.start),
                    self._end(r.end),
                    text(r.call),
                    text(r.outcome),
                    text(r.reason),
                    r.node,
                ]
                for r in goal.runs
            ],
            "plans": [
                [
                    time(version.time),
                    [[r.node, r.depth, text(r.label), text(r.kind)] for r in rows_of(version)],
                    [[time(m.time), m.node, text(m.change)] for m in version.marks],
                ]
                for version in goal.versions
            ],
        }

    def _log(self) -> list[list[Any]]:
        story, text = self._story, self._text
        rows = [(e.time, goal.id, e.word, words_of(e)) for goal, e in story.told]
        rows += [(time, "", word, words) for time, word, words in story.incidents]
        rows.sort(key=lambda row: row[0])
        return [[self._time(time), *map(text, words)] for time, *words in rows]

    def _marks(self) -> list[list[Any]]:
        story, surprises = self._story, dict[float, list[str]]()
        for change in story.beliefs.changes:
            if change.surprising:
                surprises.setdefault(change.time, []).append(str(change))
        marks = [(time, "disturbance", listed(facts)) for time, facts in surprises.items()]
        for time, word, words in story.incidents:
            other = word == "meanwhile"
            marks.append(
                (time, "disturbance", words) if other else (time, "agent", f"{word} {words}")
            )
        kinds: dict[str, str] = {Happening.DIAGNOSED: "diagnosis", Happening.REPLANNING: "replan"}
        marks += [(e.time, kinds[e.word], e.text) for _, e in story.told if e.word in kinds]
        failed = (run for run in story.runs if run.outcome is Change.FAILED)
        marks += [(run.end, "failure", f"{run.call}: {run.reason}") for run in failed]
        return [[self._time(time), kind, self._text(words)] for time, kind, words in sorted(marks)]

    def _poses(self, trace: Path) -> Plain:
        robot, objects = [], []
        for path in log_files(folder_of(trace), POSES):
            for line in read_lines(path):
                reading, time = event_of(line.event), self._time(line.time)
                if not isinstance(reading, Pose):
                    seen = ((o.name, _spot(o.pose, o.size)) for o in reading.objects)
                    objects.append([time, [[self._text(n), *spot] for n, spot in seen if spot]])
                elif spot := _spot(reading):
                    robot.append([time, *spot])
        return {"robot": robot, "objects": objects}


def _spot(pose: Pose, *more: float) -> list[float]:
    """Empty unless all of it is finite."""
    numbers = pose.position.x, pose.position.y, pose.position.z, pose.orientation.yaw, *more
    return [round(number, 3) for number in numbers] if math.isfinite(sum(numbers)) else []


def _shown(value: Value) -> bool | str | None:
    if value is None or isinstance(value, bool):
        return value
    return show_number(round(value, 6)) if math.isfinite(value) else str(value)
