"""A run as deliberation saw it: its goals, plans, actions and beliefs. Every view reads this."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bdi_agent.events.execution import Change, Order
from bdi_agent.events.goals import GoalState, Happening, Outcome
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.plans import Kind
from bdi_agent.views.belief_history import CHANGES, SNAPSHOT, BeliefHistory
from bdi_agent.views.clock import Clock
from bdi_agent.views.records import Entry, GoalRecord, Mark, Plain, Run, Version

PART = "deliberation"
_UNNAMED: Plain = {"goal": "(what the trace no longer holds)", "kind": "achieve", "priority": 0}


class Incident(NamedTuple):
    """What happened to the agent as a whole."""

    time: float
    word: str
    text: str


class Story:
    def __init__(self) -> None:
        self.goals: list[GoalRecord] = []
        self.held: dict[str, GoalRecord] = {}
        self.told: list[tuple[GoalRecord, Entry]] = []
        """Every goal's entries, in order."""
        self.beliefs = BeliefHistory()
        self.incidents: list[Incident] = []
        self.clock = Clock()
        self.events = 0
        self.whole = True
        """False if the run began before its oldest log that is left."""
        self._running: dict[tuple[str, int], Run] = {}
        self._flux: set[Fact] = set()
        self._heard: dict[str, int] = {}
        self._versions: dict[str, Version] = {}
        self._asked: dict[str, tuple[Plain, float | None]] = {}
        """Requests that deliberation has not yet said a word about, with when they came."""
        self._opening: Plain | None = None
        self._diagnosis: Plain | None = None
        self._stopped = False
        self._desires: tuple[Plain | None, dict[str, Plain]] = None, {}

    @property
    def running(self) -> list[Run]:
        return list(self._running.values())

    @property
    def runs(self) -> list[Run]:
        return sorted((run for goal in self.goals for run in goal.runs), key=lambda run: run.start)

    @property
    def desires(self) -> dict[str, Plain]:
        if (model := self.beliefs.model) and model is not self._desires[0]:
            self._desires = model, {d["name"]: d for d in json.loads(model["additions"])["desires"]}
        return self._desires[1]

    def begin_file(self, header: Plain) -> None:
        if header.get("checkpoint") and not (self.events and header.get("continues")):
            self._opening, self.whole = header["checkpoint"], False

    def take(self, time: float, event: list[Any], outputs: list[Any], wall: float | None) -> None:
        self.clock.note(time, wall)
        self.catch_up(time)
        self.events += 1
        # A client that attaches again is only told what is so already.
        restated = event[0] == "goals:Submit" and event[1]["id"] in self.held and event[1]["id"]
        self._take_input(time, event)
        for tag, plain in outputs:
            if not (tag == "goals:Notice" and plain["id"] == restated):
                self._take_output(time, tag, plain)

    def catch_up(self, time: float) -> None:
        """Take in what was so when the file began, which its first line does not date."""
        if self._opening:
            from bdi_agent.views.opening import retold  # brings all of deliberation

            saved, self._opening = self._opening, None
            self.clock.note(time)
            known = len(self.goals)
            for event, outputs in retold(saved, self._heard):
                self.take(time, event, outputs, None)
            for goal in self.goals[known:]:
                goal.inherited = True

    def keep_only(self, count: int) -> None:
        """Forget all but the latest of everything, for a view that may run for weeks."""
        recent = set(self.goals[-count:])
        self.goals = [goal for goal in self.goals if goal in recent or goal.ended == math.inf]
        for goal in self.goals:
            del goal.entries[:-count], goal.runs[:-count], goal.versions[:-1]
            for version in goal.versions:
                version.marks = list({m.node: m for m in version.marks if m.node >= 0}.values())
        live = {version.intention for goal in self.held.values() for version in goal.versions}
        self._versions = {id: each for id, each in self._versions.items() if id in live}
        self._heard = {id: heard for id, heard in self._heard.items() if id in live}
        self.beliefs.changes = self.beliefs.recent(count)
        del self.told[:-count], self.incidents[:-count], self.beliefs.events[:]
        del self.clock.times[: -100 * count], self.clock.walls[: -100 * count]

    def _take_input(self, time: float, event: list[Any]) -> None:
        tag, plain = event
        if tag in (CHANGES, SNAPSHOT):
            self.beliefs.take(time, event, self._flux)
        elif tag == "execution:Progress":
            self._take_progress(time, plain)
        elif tag == "goals:Submit" and plain["id"] not in self.held:
            self._asked[plain["id"]] = plain, time
        elif tag == "part:Begin":
            for row in plain["kept"]:
                if row["kind"] == "goal":
                    self._asked[row["key"]] = json.loads(row["value"])["request"], None
            if self.events > 1:
                self.incidents.append(Incident(time, "restarted", "deliberation began anew"))
        elif tag == "actors:Observed":
            deed = f"{plain['actor']} does {show(plain['call'])}"
            self.incidents.append(Incident(time, "meanwhile", deed))
        elif tag == "skills:Halt" and plain["stopped"] != self._stopped:
            self._stopped = plain["stopped"]
            word = "stopped" if self._stopped else "released"
            self.incidents.append(Incident(time, word, plain["reason"]))
        elif tag in ("goals:Pause", "goals:Resume"):
            word = "paused" if tag == "goals:Pause" else "resumed"
            self.incidents.append(Incident(time, word, plain.get("reason", "")))

    def _take_output(self, time: float, tag: str, plain: Plain) -> None:
        if tag == "goals:Notice":
            word, steps = Happening(plain["happening"]), tuple(plain["steps"])
            diagnosis = self._diagnosis if word is Happening.DIAGNOSED else None
            entry = Entry(time, GoalState(plain["state"]), word, plain["text"], steps, diagnosis)
            self._tell(self._goal(plain["id"], time), entry)
        elif tag == "diagnosis:Diagnosis":
            self._diagnosis = plain
        elif tag == "goals:Conclusion":
            self._conclude(time, plain)
        elif tag == "execution:Command" and plain["order"] == Order.RUN:
            intention = plain["intention"]
            goal = self._goal(intention.rpartition("/")[0], time)
            counts = len(self.beliefs.events), len(goal.entries)
            version = Version(time, intention, plain["plan"], *counts, [])
            version.under_way += (r for (of, _), r in self._running.items() if of == intention)
            version.marks += (Mark(time, run.node, Change.STARTED) for run in version.under_way)
            self._versions[intention] = version
            goal.versions.append(version)

    def _tell(self, goal: GoalRecord, entry: Entry) -> None:
        goal.entries.append(entry)
        self.told.append((goal, entry))

    def _conclude(self, time: float, plain: Plain) -> None:
        id, outcome = plain["id"], Outcome(plain["outcome"])
        if id not in self.held:
            last = next((goal for goal in reversed(self.goals) if goal.id == id), None)
            request, _ = self._asked.get(id, (None, None))
            # A client that sends an id again only gets the old answer again.
            if last and request and not request["revision"]["epoch"]:
                del self._asked[id]
                return
        goal = self._goal(id, time)
        self._tell(goal, Entry(time, outcome.state, outcome, plain["reason"]))
        goal.ended = time
        del self.held[id]
        for key in [key for key, run in self._running.items() if run.goal is goal]:
            self._end(key, time, Change.STOPPED, "its goal ended")

    def _goal(self, id: str, time: float) -> GoalRecord:
        if id not in self.held:
            request, asked_at = self._asked.pop(id, (None, time))
            if request is None:
                desire = self.desires.get(id)
                origin = f"desire {id}" if desire else "somebody"
                request = {"wish": desire["wish"] if desire else _UNNAMED, "origin": origin}
            arrived = time if asked_at is None else asked_at
            goal = GoalRecord(id, request["wish"], request["origin"], arrived, asked_at is None)
            self.held[id] = goal
            self.goals.append(goal)
        return self.held[id]

    def _take_progress(self, time: float, progress: Plain) -> None:
        intention, reports = progress["intention"], progress["reports"]
        version, goal = self._versions.get(intention), self.held.get(intention.rpartition("/")[0])
        known = self._heard.get(intention, 0) - progress["first"]
        if version is None or goal is None or known < 0:
            return
        self._heard[intention] = progress["first"] + max(known, len(reports))
        for report in reports[known:]:
            node, change = report["node"], Change(report["change"])
            version.marks.append(Mark(time, node, change))
            planned = version.nodes.get(node, {})
            call = report["call"] or (planned.get("kind") == Kind.ACTION and planned["call"])
            key = intention, node
            if call and key not in self._running and change in (Change.STARTED, Change.FAILED):
                self._running[key] = run = Run(
                    goal, version, node, show(call), time, report["flux"]
                )
                goal.runs.append(run)
                self._flux.update(_facts([run]))
            if key in self._running and change not in (Change.STARTED, Change.DOUBTED):
                self._end(key, time, change, report["reason"])

    def _end(self, key: tuple[str, int], time: float, outcome: Change, reason: str) -> None:
        run = self._running.pop(key)
        run.end, run.outcome, run.reason = time, outcome, reason
        self._flux = set(_facts(self._running.values()))


def _facts(runs: Iterable[Run]) -> Iterator[Fact]:
    return (tuple(pair["fact"]) for run in runs for pair in run.flux)
