"""Everything that joins an agent to its robot, as the one part of the skills node."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bdi_agent.beliefs.replica import Replica
from bdi_agent.binding.dispatcher import Dispatcher
from bdi_agent.binding.events import CallEnded, GiveAnswer, SkillFeedback, StartCall, StopCall
from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    Latest,
    LookAgain,
    Percept,
    SnapshotWanted,
)
from bdi_agent.events.part import Begin, Wake, earliest
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.bindings import Call, Way
from bdi_agent.model.errors import InputError
from bdi_agent.model.plugins import load_plugin
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.binding.action_calls import ActionCalls
from bdi_agent.nodes.binding.feeds import Feeds, Heard
from bdi_agent.nodes.binding.guard_link import GuardLink
from bdi_agent.nodes.binding.interfaces import fault_at
from bdi_agent.nodes.binding.outlets import Outlets
from bdi_agent.nodes.binding.performer import Inbox, Performer, Workbench
from bdi_agent.nodes.binding.python_calls import PythonCalls
from bdi_agent.nodes.binding.service_calls import ServiceCalls
from bdi_agent.nodes.binding.topic_calls import TopicCalls

if TYPE_CHECKING:
    from bdi_agent.nodes.robot.side import RobotSide


class Connections:
    def __init__(self, node: Shell, agent: AgentSpec, acting: bool = True) -> None:
        """Unless it is `acting`, it only looks at the graph."""
        self.agent = agent
        self._beliefs = Replica()
        self._loaded: dict[str, Any] = {}
        self._performing: dict[str, Performer | None] = {}
        """None for a skill that the robot's side steps."""
        guard = GuardLink(node) if acting else None
        bench = Workbench(node, self._beliefs, self._pose_of, Inbox(node), guard)
        self._outlets = Outlets(bench)
        self._topics, actions = TopicCalls(bench, self._outlets), ActionCalls(bench)
        self._performers: dict[Way, Performer] = {
            Way.ACTION: actions,
            Way.DELEGATE: actions,
            Way.SERVICE: ServiceCalls(bench),
            Way.TOPIC: self._topics,
            Way.SKILL: PythonCalls(bench, self._outlets, self._code),
        }
        self.dispatcher = Dispatcher(agent, self._beliefs)
        self.feeds = Feeds(bench, agent.bindings.feeds)
        self.feeds.cover(agent.model)
        self.robot: RobotSide | None = None
        stepped = {c.signature[0]: self._code(c) for c in self._stepped_calls()}
        if stepped or agent.robot or agent.places or agent.detections:
            from bdi_agent.nodes.robot import side

            self.robot = side.RobotSide(node, agent, stepped)

    @property
    def needs_beliefs(self) -> bool:
        """An agent that has only stepped skills is spared following every change."""
        bindings = self.agent.bindings
        waits = any(bound.until or bound.ask for bound in bindings.actions.values())
        calls = bindings.calls.values()
        return bool(bindings.feeds or waits or any(c.lessons or self.performer(c) for c in calls))

    @property
    def wake_at(self) -> float | None:
        parts = (self.dispatcher, self.feeds, self.robot)
        return earliest(part.wake_at for part in parts if part)

    def performer(self, call: Call) -> Performer | None:
        """None for a stepped skill, which is a generator function."""
        with suppress(InputError):
            if call.way is Way.SKILL and inspect.isgeneratorfunction(self._code(call)):
                return None
        return self._performers[call.way]

    def handle(self, event: object, now: float) -> list[object]:
        outputs: list[object] = []
        waiting = deque(self._take(event, now))
        while waiting:
            match output := waiting.popleft():
                case StartCall():
                    waiting += self._start(output, now)
                case StopCall(attempt):
                    waiting += self._stop(attempt, now)
                case CallEnded(attempt):
                    del self._performing[attempt]
                    waiting += self.dispatcher.handle(output, now)
                case SkillEnded(attempt):
                    self._topics.close(attempt)
                    self._outlets.close(attempt)
                    outputs.append(output)
                case _:
                    if isinstance(output, Percept) and output.lasts:
                        self.feeds.overrule(output, now)
                    outputs.append(output)
        return outputs

    def _take(self, event: object, now: float) -> Sequence[object]:
        match event:
            case Heard():
                return self.feeds.hear(event, now)
            case StartSkill() | StopSkill() | GiveAnswer():
                return self.dispatcher.handle(event, now)
            case CallEnded() | SkillFeedback() | Percept():
                return [event]
            case BeliefChanges() | BeliefSnapshot() | Latest():
                return [*self._revise(event, now), *self.dispatcher.handle(event, now)]
            case Wake():
                woken = [*self.feeds.wake(now), *self.dispatcher.handle(event, now)]
                return [*woken, *self._to_robot(event, now)]
            case Begin() | LookAgain():
                return [*self.feeds.recall(now), *self._to_robot(event, now)]
        return self._to_robot(event, now)

    def _revise(self, event: BeliefChanges | BeliefSnapshot | Latest, now: float) -> list[object]:
        beliefs, model = self._beliefs, self._beliefs.state.model
        self.feeds.vindicate(beliefs.take(event)[0])
        outputs: list[object] = [SnapshotWanted()] * beliefs.has_a_gap
        if beliefs.state.model is not model:
            self.feeds.cover(beliefs.state.model)
            outputs += self.feeds.recall(now)
        return outputs

    def _start(self, start: StartCall, now: float) -> Sequence[object]:
        performer = self._performing[start.attempt] = self.performer(start.call)
        if performer is None:
            return self._to_robot(StartSkill(start.attempt, start.signature, start.duration), now)
        try:
            performer.start(start)
        except InputError as error:
            return [CallEnded(start.attempt, SkillOutcome.FAILED, str(error))]
        return []

    def _stop(self, attempt: str, now: float) -> Sequence[object]:
        if performer := self._performing[attempt]:
            performer.stop(attempt)
            return []
        return self._to_robot(StopSkill(attempt), now)

    def _to_robot(self, event: object, now: float) -> list[object]:
        outputs = self.robot.handle(event, now) if self.robot else ()
        return [
            CallEnded(each.attempt, each.outcome, each.reason, (each.reason,))
            if isinstance(each, SkillEnded)
            else each
            for each in outputs
        ]

    def _stepped_calls(self) -> Iterator[Call]:
        return (call for call in self.agent.bindings.calls.values() if not self.performer(call))

    def _code(self, call: Call) -> Any:
        name = call.name.filled({})
        if name not in self._loaded:
            try:
                self._loaded[name] = load_plugin(name, self.agent.path)
            except InputError as error:
                self._loaded[name] = fault_at(call.where, error.faults[0].message)
        if isinstance(self._loaded[name], InputError):
            raise InputError(*self._loaded[name].faults)
        return self._loaded[name]

    def _pose_of(self, name: str) -> Any:
        if self.robot is None:
            raise LookupError(f"nothing knows where {name} is; add `places` to the agent file")
        return self.robot.pose_of(name)
