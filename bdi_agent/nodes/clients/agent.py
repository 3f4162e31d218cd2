"""Talks to a running agent, and waits for its answers."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import SetBool, Trigger

from bdi_agent import srv
from bdi_agent.events.beliefs import Answer, BeliefSnapshot, Reply
from bdi_agent.events.cases import CaseList, CaseOrder
from bdi_agent.events.diagnosis import Avoidances, Avoided
from bdi_agent.events.goals import Conclusion, GoalSummary, Notice, Outcome
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.nodes import topics
from bdi_agent.nodes.actor_topics import ABOUT
from bdi_agent.nodes.base.wire import from_message, to_message
from bdi_agent.nodes.binding.names import ANSWER, PREFLIGHT
from bdi_agent.nodes.cases import CASES, LIST
from bdi_agent.nodes.startup.home import chosen_namespace
from bdi_agent.records.codec import from_plain

if TYPE_CHECKING:
    from bdi_agent.nodes.base.actions import Client

# Python hears Ctrl-C only between waits.
_WAIT = 0.05
# Discovery wakes no wait.
_WAIT_FOR_DISCOVERY = 0.01
_SECONDS_BETWEEN_TRIES = 1.0
_SECONDS_TO_LOOK = 5.0
_SECONDS_FOR_A_RESTART = 30.0
_NODES = ("perception", "deliberation", "executor", "skills")
_OPTIONAL_SERVICES = (topics.DISTURB, ABOUT, ANSWER, PREFLIGHT)
"""A whole agent may lack these, so they get no time for a restart."""


class NoAgentError(Exception):
    pass


class UnansweredError(NoAgentError):
    """The request went out, so it is not safe to take it as undone."""


class AgentClient:
    def __init__(
        self,
        patience: float | None = None,
        check: Callable[[], None] = lambda: None,
        namespace: str | None = None,
    ) -> None:
        """`patience` is the seconds to look for the agent. `check` may raise to end any wait.

        By default it looks briefly, but gives an agent that is partly there the time to restart.
        """
        self._patience = _SECONDS_TO_LOOK if patience is None else patience
        self._grace = _SECONDS_FOR_A_RESTART if patience is None else 0.0
        self._check = check
        self._context = rclpy.Context()
        # Ctrl-C must leave ROS up, so that a goal can still be cancelled.
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node(
            f"_bdi_{os.getpid()}",
            namespace=namespace or chosen_namespace(),
            context=self._context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._services: dict[str, Any] = {}
        self._goals: Client | None = None
        self._conclusions: dict[str, Conclusion] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._goals:
            self._goals.destroy()
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.try_shutdown()

    def beliefs(self) -> BeliefSnapshot:
        return from_message(self.query(srv.GetBeliefs, topics.GET_BELIEFS), BeliefSnapshot)

    def tell(
        self, facts: str, retract: bool = False, probability: float = 1.0, witness: str = ""
    ) -> Reply:
        manner = {"retract": retract, "probability": float(probability), "witness": witness}
        return from_message(self.call(srv.Tell, topics.TELL, facts=facts, **manner), Reply)

    def ask(self, question: str, advise: bool = False) -> Answer:
        answer = self.query(srv.Ask, topics.ASK, question=question, advise=advise)
        return from_message(answer, Answer)

    def why(self, fact: str) -> Reply:
        return from_message(self.query(srv.Why, topics.WHY, fact=fact), Reply)

    def change_objects(self, add: str = "", remove: str = "") -> Reply:
        reply = self.call(srv.ChangeObjects, topics.CHANGE_OBJECTS, add=add, remove=remove)
        return from_message(reply, Reply)

    def intentions(self) -> list[GoalSummary]:
        goals = self.query(srv.GetIntentions, topics.GET_INTENTIONS).goals
        return [from_message(goal, GoalSummary) for goal in goals]

    def avoided(self) -> tuple[Avoided, ...]:
        return from_message(self.query(srv.GetAvoided, topics.GET_AVOIDED), Avoidances).avoided

    def cases(self) -> CaseList:
        return from_plain(json.loads(self.query(srv.Steer, CASES, order=LIST).reason), CaseList)

    def manage_cases(self, order: CaseOrder, id: str = "") -> Reply:
        return from_message(self.call(srv.Steer, CASES, order=order.value, id=id), Reply)

    def cancel(self, id: str) -> Reply:
        return from_message(self.call(srv.CancelGoal, topics.CANCEL_GOAL, id=id), Reply)

    def teach(self, lesson: str) -> Reply:
        return from_message(self.call(srv.Teach, topics.TEACH, lesson=lesson), Reply)

    def steer(self, order: str, id: str = "", reason: str = "") -> Reply:
        reply = self.call(srv.Steer, topics.STEER, order=order, id=id, reason=reason)
        return from_message(reply, Reply)

    def set_stop(self, stopped: bool) -> Reply:
        reply = self.query(SetBool, topics.SET_STOP, data=stopped)
        return Reply(reply.success, reply.message)

    def reload(self, seconds: float) -> Reply:
        reply = self.call(Trigger, topics.RELOAD, seconds)
        return Reply(reply.success, reply.message)

    def disturb(self, call: Fact) -> Reply:
        return from_message(self.call(srv.Disturb, topics.DISTURB, call=call), Reply)

    def world_facts(self) -> dict[Fact, Value]:
        truth = self.query(srv.WorldFacts, topics.WORLD_FACTS)
        numbers = (from_message(number, Assignment) for number in truth.numbers)
        return {**{tuple(fact.terms): True for fact in truth.facts}, **dict(numbers)}

    def sees_the_agent(self) -> bool:
        """Whether any of its nodes is on the graph."""
        nodes, ours = self.node.get_node_names_and_namespaces(), self.node.get_namespace()
        return any(name in _NODES and namespace == ours for name, namespace in nodes)

    def other_agents(self) -> list[str]:
        """The namespaces, other than ours, in which an agent can be stopped."""
        names = (name for name, _ in self.node.get_service_names_and_types())
        ending = f"/{topics.SET_STOP}"
        found = {name.removesuffix(ending) or "/" for name in names if name.endswith(ending)}
        return sorted(found - {self.node.get_namespace()})

    def await_nodes(self, planner: bool = True) -> None:
        """Return once the agent's nodes answer, and its skill server is there."""
        self.beliefs()
        self.intentions()
        actions = (topics.SKILL, *[topics.PLAN] * planner)
        for topic in (topics.PROGRESS.name, *(f"{a}/_action/status" for a in actions)):
            self._await_server(partial(self._has_publisher, topic), topic)

    def await_agent(self) -> Client:
        """Return once goals can be sent."""
        if self._goals is None:
            # Actions bring NumPy. It is slow, so it should load while ROS looks for the agent.
            from bdi_agent.action import Achieve
            from bdi_agent.nodes.base.actions import Client

            self._goals = Client(self.node, Achieve, topics.ACHIEVE, self._concluded)
        self._await_server(self._goals.server_is_ready, topics.ACHIEVE)
        return self._goals

    def submit(
        self,
        goal: Wish | str,
        on_notice: Callable[[Notice], object] = lambda _: None,
        origin: str = "",
        id: str = "",
    ) -> str:
        """Returns the goal's id. It is sent again if the agent restarts, and still runs once."""
        from bdi_agent.action import Achieve

        message = to_message(Wish(goal) if isinstance(goal, str) else goal, Achieve.Goal)
        message.id, message.origin = id or os.urandom(6).hex(), origin
        self._conclusions.pop(message.id, None)
        self.await_agent().send(message.id, message, lambda m: on_notice(from_message(m, Notice)))
        return str(message.id)

    def conclusion(self, id: str, cancel_when: Callable[[], object] = lambda: False) -> Conclusion:
        if ended := self.conclusion_before(id, cancel_when):
            return ended
        assert self._goals
        self._goals.cancel(id)
        return self.conclusion(id)

    def conclusion_before(self, id: str, test: Callable[[], object]) -> Conclusion | None:
        """The goal's final answer, unless the test holds first."""
        assert self._goals
        while not self.wait(lambda: id in self._conclusions or test(), _SECONDS_BETWEEN_TRIES):
            if self._goals.silence() > max(self._patience, _SECONDS_FOR_A_RESTART):
                raise NoAgentError(f"goal {id} has had no word for {self._goals.silence():.0f} s")
        return self._conclusions.pop(id, None)

    def wait(self, until: Callable[[], object], seconds: float, period: float = _WAIT) -> bool:
        """Handle messages until the test holds. Returns False if the time runs out first."""
        deadline = time.monotonic() + seconds
        while not until():
            self._check()
            if time.monotonic() >= deadline:
                return False
            self._executor.spin_once(timeout_sec=period)
        return True

    def call(self, service_type: Any, name: str, seconds: float = 0.0, /, **fields: object) -> Any:
        """Send a request once, and give its answer these seconds, or else the usual patience."""
        answer = self.service(service_type, name).call_async(service_type.Request(**fields))
        if not self.wait(answer.done, seconds or self._patience + self._grace):
            raise UnansweredError(f"'{name}' has not answered; the request may still take effect")
        return answer.result()

    def query(self, service_type: Any, name: str, **fields: object) -> Any:
        """For a request that may be repeated: a dead node stays on the graph for some seconds."""
        service, answers = self.service(service_type, name), []
        deadline, pause = time.monotonic() + self._patience + self._grace, _SECONDS_BETWEEN_TRIES
        while (left := deadline - time.monotonic()) > 0:
            answers.append(service.call_async(service_type.Request(**fields)))
            if self.wait(lambda: any(answer.done() for answer in answers), min(pause, left)):
                return next(answer.result() for answer in answers if answer.done())
            pause *= 1.5
        raise NoAgentError(f"nothing answers at '{name}'")

    def service(self, service_type: Any, name: str) -> Any:
        if name not in self._services:
            self._services[name] = self.node.create_client(service_type, name)
        self._await_server(self._services[name].service_is_ready, name)
        return self._services[name]

    def _has_publisher(self, topic: str) -> bool:
        return bool(self.node.count_publishers(topic))

    def _concluded(self, id: str, status: int, result: Any) -> None:
        unsent = Conclusion(id, Outcome.CANCELLED, "before the agent had heard of it")
        self._conclusions[id] = from_message(result, Conclusion) if result.outcome else unsent

    def _await_server(self, ready: Callable[[], object], name: str) -> None:
        if self.wait(ready, self._patience, _WAIT_FOR_DISCOVERY):
            return
        may_restart = name not in _OPTIONAL_SERVICES and self.sees_the_agent()
        if not (may_restart and self.wait(ready, self._grace)):
            raise NoAgentError(f"nothing answers at '{name}'")
