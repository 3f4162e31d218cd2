"""The `perception` node."""

import threading
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, Protocol

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.task import Future
from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from bdi_agent import srv
from bdi_agent.events.beliefs import (
    Ask,
    ChangeObjects,
    Latest,
    Percept,
    Reload,
    Reply,
    SnapshotWanted,
    Teach,
    Tell,
    Why,
)
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.plugins import load_plugin
from bdi_agent.msg import Revision
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.mind_shell import MindShell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import from_message, to_message
from bdi_agent.nodes.binding.rehearsal import rehearse
from bdi_agent.nodes.robot_topics import READINGS
from bdi_agent.perception.perception import Perception
from bdi_agent.records.log import Founding
from bdi_agent.records.maps import save_places

_SERVICES = (
    (srv.GetBeliefs, topics.GET_BELIEFS, SnapshotWanted),
    (srv.Tell, topics.TELL, Tell),
    (srv.Ask, topics.ASK, Ask),
    (srv.Why, topics.WHY, Why),
    (srv.ChangeObjects, topics.CHANGE_OBJECTS, ChangeObjects),
    (srv.Teach, topics.TEACH, Teach),
)


class Interpreter(Protocol):
    """Turns a robot's readings into facts. The agent file names a class that takes the agent."""

    def interpret(self, reading: object, now: float) -> Mapping[Fact, Value] | Percept:
        """A Percept can also introduce objects, and give probabilities."""


class PerceptionNode(MindShell):
    def __init__(self) -> None:
        super().__init__("perception")
        agent = load_agent(self.agent_parameter())
        self._path = agent.path
        self._interpreting = self.parameter("interpret", True, "Turn a robot's readings into facts")
        self._interpreter = self._interpreter_of(agent)
        for topic in READINGS if self._interpreting else ():
            self.listen(topic, self._interpret)
        for topic in (topics.PERCEPTS, topics.EFFECTS, topics.ADOPTED):
            self.listen(topic)
        for topic in (topics.BELIEF_CHANGES, topics.GIVEN_UP, topics.LOOK_AGAIN):
            self.publish(topic)
        self.publish(topics.RAISED_GOALS, needs_listener=True)
        # The topic is latched, so saying the same again would only wake the listeners.
        latest = self.create_publisher(Revision, topics.LATEST.name, topics.LATEST.qos)
        self.route(
            Latest, lru_cache(maxsize=1)(lambda new: latest.publish(to_message(new, Revision)))
        )
        for service_type, name, request_type in _SERVICES:
            self.serve(service_type, name, partial(self._answer, request_type))
        self._reloaded = self.create_publisher(Empty, topics.RELOADED, 1)
        apart = MutuallyExclusiveCallbackGroup()
        self.create_service(Trigger, topics.RELOAD, self._reload, callback_group=apart)
        save_places(self.trace, agent.places)
        self.keep(Perception(agent.model, agent.facts), Founding(agent.model, _listed(agent.facts)))

    def _interpreter_of(self, agent: AgentSpec) -> Interpreter | None:
        if not (self._interpreting and agent.interpreter):
            return None
        interpreter: Interpreter = load_plugin(agent.interpreter, agent.path)(agent)
        return interpreter

    def _interpret(self, reading: object) -> None:
        if self._interpreter is None:
            return
        try:
            seen = self._interpreter.interpret(reading, self.now())
            percept = seen if isinstance(seen, Percept) else Percept(_listed(seen))
        except Exception as error:  # A user's class may raise anything.
            self.get_logger().error(f"the interpreter raised {error!r}", throttle_duration_sec=10)
        else:
            self.deliver(percept)

    def _answer(self, request_type: type, request: Any) -> object:
        return self.deliver(from_message(request, request_type))[-1]

    async def _reload(self, *_: object) -> Any:
        try:
            agent = load_agent(self._path)
            interpreter = self._interpreter_of(agent)
        except InputError as error:
            return _refusal(error)
        if self._interpreting and (faults := await self._rehearsal()):
            return _refusal(faults)
        reply = self.deliver(Reload(agent.model, _listed(agent.facts)))[-1]
        assert isinstance(reply, Reply)
        if reply.done:
            self._interpreter = interpreter
            save_places(self.trace, agent.places)
            self._reloaded.publish(Empty())
        return Trigger.Response(success=reply.done, message=reply.reason)

    def _rehearsal(self) -> Any:
        """On a thread, so that perception goes on meanwhile."""
        coming, namespace = Future(executor=self.executor), self.get_namespace()

        def find_faults() -> None:
            try:
                coming.set_result(rehearse(self._path, namespace))
            except OSError as error:
                coming.set_result(f"the bindings cannot be checked: {error}")
            self.executor.wake()  # A result alone does not, and an idle node has no timer running.

        threading.Thread(target=find_faults, daemon=True).start()
        return coming


def _refusal(faults: object) -> Any:
    return Trigger.Response(success=False, message=f"{faults}\nnothing was changed")


def _listed(facts: Mapping[Fact, Value]) -> tuple[Assignment, ...]:
    return tuple(map(Assignment._make, facts.items()))


def main() -> int:
    return run(PerceptionNode)


if __name__ == "__main__":
    raise SystemExit(main())
