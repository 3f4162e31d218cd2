"""The agent's parts as processes that die, on a wire that delays, repeats and loses messages."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import Any

from bdi_agent.agent import AUDIENCES
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events.beliefs import BeliefSnapshot, LookAgain, Percept, SnapshotWanted
from bdi_agent.events.part import RESYNC_PERIOD, Begin, Keep, Resync, Row, Wake
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest
from bdi_agent.events.skills import AskSkill, SkillOutcome, StartSkill, StopSkill
from bdi_agent.execution.executor import Executor
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.perception.perception import Perception
from bdi_agent.planning.planner import solve
from benchmarks.chaos_robot import Robot

KEEPERS = ("perception", "deliberation", "executor")
NODES = (*KEEPERS, "planner", "world")

_DELAYS = (0.001, 0.001, 0.002, 0.002, 0.05, 0.4)
_HEARTBEAT_SILENCE = 0.45
# These share one action, so they keep their order.
_TOPICS = {StopSkill: StartSkill, AskSkill: StartSkill}


@lru_cache(maxsize=4096)
def _solved(request: PlanRequest) -> PlanAnswer:
    return solve(request)


class _Planner:
    wake_at = None

    def handle(self, request: PlanRequest, now: float) -> list[object]:
        return [replace(_solved(replace(request, id=0, elapsed=0.0)), id=request.id)]


@dataclass
class Node:
    part: Any = None
    """None while it is dead."""
    life: int = 0
    rows: dict[tuple[str, str], str] = field(default_factory=dict)
    cut_until: float = 0.0
    doomed_by: int = 0
    """If not 0, it dies while it handles the event so many from now that has outputs."""
    asked_at: float | None = None
    wake_at: float = math.inf


class Graph:
    def __init__(
        self,
        spec: AgentSpec,
        robot: Robot,
        random: Random,
        observer: Callable[[str, object, Sequence[object]], None],
    ) -> None:
        """The observer is shown each node's inputs, with the outputs that got out."""
        self.spec, self.robot, self.now = spec, robot, 0.0
        self.nodes = {name: Node() for name in NODES}
        self.loss = self.repetition = 0.0
        self.launch = 1
        self.faults: Counter[str] = Counter()
        self._random = random
        self._observer = observer
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._numbers = count(1)
        self._last_due: dict[object, float] = {}
        self._planning: dict[int, PlanRequest] = {}
        self._reading_lost = False

    def at(self, time: float, action: Callable[[], object]) -> None:
        heappush(self._agenda, (time, next(self._numbers), action))

    def step(self) -> None:
        time, name = min((node.wake_at, name) for name, node in self.nodes.items())
        if time <= self._agenda[0][0]:
            self.now = max(self.now, time)
            self.hand(name, Wake())
        else:
            self.now, _, action = heappop(self._agenda)
            action()

    def start(self, name: str) -> None:
        node = self.nodes[name]
        if node.part:
            return
        node.life, node.asked_at = node.life + 1, None
        node.part = self.new_part(name)
        self.at(self.now + RESYNC_PERIOD, partial(self._pulse, name, node.life))
        if name in KEEPERS:
            self.hand(name, self.begin_for(name))
        elif name == "world" and node.life == 1:
            self.hand(name, Begin(1))
        elif name == "world":
            self.hand(name, LookAgain())

    def begin_for(self, name: str) -> Begin:
        kept = tuple(Row(*place, value) for place, value in self.nodes[name].rows.items())
        return Begin(next(self._numbers), str(self.launch), kept)

    def new_part(self, name: str) -> Any:
        if name == "perception":
            return Perception(self.spec.model, self.spec.facts)
        makers = {"deliberation": Deliberation, "executor": Executor, "planner": _Planner}
        return makers[name]() if name in makers else self.robot

    def kill(self, name: str) -> None:
        node = self.nodes[name]
        if node.part is None:
            return
        self.faults["kills"] += 1
        node.part, node.doomed_by, node.wake_at = None, 0, math.inf
        if name == "world":
            self.robot.stop_all(self.now)
        elif name == "deliberation":
            self._planning.clear()
        elif name == "executor":
            self.at(self.now + _HEARTBEAT_SILENCE, self._miss_heartbeat)
        self.at(self.now + self._random.choice((0.1, 1.0, 2.0)), partial(self.start, name))

    def relaunch(self) -> None:
        self.faults["launches"] += 1
        self.launch += 1
        for name in NODES:
            self.kill(name)

    def cut_off(self, name: str, seconds: float) -> None:
        self.faults["partitions"] += 1
        self.nodes[name].cut_until = self.now + seconds
        if name in ("executor", "world"):
            self.at(self.now + _HEARTBEAT_SILENCE, self._miss_heartbeat)

    def hand(self, name: str, event: object) -> Sequence[object] | None:
        """Returns the outputs; or None if the node is dead, or has died of it."""
        node = self.nodes[name]
        if node.part is None:
            return None
        outputs = list(node.part.handle(event, self.now))
        node.wake_at = math.inf if (wake_at := node.part.wake_at) is None else wake_at
        dies = node.doomed_by == 1 and bool(outputs)
        node.doomed_by -= bool(node.doomed_by and outputs)
        if dies and self._random.random() < 0.3:
            self.kill(name)
            return None
        self.store(name, outputs)
        outputs = outputs[: self._random.randint(0, len(outputs))] if dies else outputs
        self._observer(name, event, outputs)
        self._send_all(name, outputs)
        if dies:
            self.kill(name)
        return None if dies else outputs

    def store(self, name: str, outputs: list[object]) -> None:
        rows = self.nodes[name].rows
        if name == "world":
            self.robot.record(outputs)
        elif outputs and isinstance(outputs[0], Keep):
            for kind, key, value in outputs[0].rows:
                if value:
                    rows[kind, key] = value
                else:
                    rows.pop((kind, key), None)

    def send(self, sender: str, name: str, event: object, topic: object = None) -> None:
        self._carry(sender, name, topic or type(event), partial(self._arrive, name, event), event)

    def _send_all(self, sender: str, outputs: Sequence[object]) -> None:
        for output in outputs:
            kind = type(output)
            if isinstance(output, SnapshotWanted):
                self._fetch_snapshot(sender)
            elif isinstance(output, CancelPlanning):
                self._planning.pop(output.id, None)
            elif isinstance(output, PlanRequest):
                self._planning[output.id] = output
                self._ask_planner(output)
            elif not isinstance(output, BeliefSnapshot | PlanAnswer):
                for name in ("world",) if kind is AskSkill else AUDIENCES.get(kind, ()):
                    if name in NODES:
                        self.send(sender, name, output, _TOPICS.get(kind))

    def _carry(
        self, sender: str, name: str, topic: object, arrive: Callable[[], object], event: object
    ) -> None:
        random, node = self._random, self.nodes[name]
        cut = max(node.cut_until, self.nodes.get(sender, node).cut_until) > self.now
        if cut or node.part is None or random.random() < self.loss:
            self.faults["lost messages"] += 1
            self._reading_lost |= isinstance(event, Percept)
            return
        life, channel = node.life, (sender, name, topic)
        for _ in range(1 + (random.random() < self.repetition)):
            due = max(self._last_due.get(channel, 0.0), self.now + random.choice(_DELAYS))
            self._last_due[channel] = due
            self.at(due, lambda: node.life == life and arrive())

    def _arrive(self, name: str, event: object) -> None:
        self.hand(name, event)

    def _call(
        self, caller: str, server: str, request: object, take: Callable[[Any], object]
    ) -> None:
        """As a service or an action: the answer goes to the process that asked, and no other."""
        life = self.nodes[caller].life

        def serve() -> None:
            outputs = self.hand(server, request)
            if outputs and self.nodes[caller].life == life:
                self._carry(server, caller, "answers", partial(take, outputs[-1]), outputs[-1])

        self._carry(caller, server, "calls", serve, request)

    def _fetch_snapshot(self, name: str) -> None:
        node = self.nodes[name]
        if node.asked_at is not None and self.now - node.asked_at < RESYNC_PERIOD:
            return
        node.asked_at = asked_at = self.now

        def take(snapshot: BeliefSnapshot) -> None:
            if node.asked_at == asked_at:
                node.asked_at = None
                self.hand(name, snapshot)

        self._call(name, "perception", SnapshotWanted(), take)

    def _ask_planner(self, request: PlanRequest) -> None:
        def take(answer: PlanAnswer) -> None:
            if self._planning.pop(answer.id, None):
                self.hand("deliberation", answer)

        self._call("deliberation", "planner", request, take)

    def _pulse(self, name: str, life: int) -> None:
        node = self.nodes[name]
        if node.life != life or node.part is None:
            return
        self.at(self.now + RESYNC_PERIOD, partial(self._pulse, name, life))
        if name == "world":
            # A sensor's next reading makes good one that was lost, and the latch is latched.
            lost, self._reading_lost = self._reading_lost, False
            self._send_all(name, [self.robot.latch])
            if lost:
                self.hand(name, LookAgain())
        elif name in KEEPERS:
            self.hand(name, Resync())
        for request in list(self._planning.values()) if name == "deliberation" else ():
            self._ask_planner(request)

    def _miss_heartbeat(self) -> None:
        executor, world = self.nodes["executor"], self.nodes["world"]
        silent = executor.part is None or max(executor.cut_until, world.cut_until) > self.now
        if silent and world.part:
            self.robot.record(outputs := self.robot.stop_all(self.now, SkillOutcome.INTERRUPTED))
            self._send_all("world", outputs)
