"""Talks to a running agent, and waits for its answers."""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Self

import rclpy
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from bdi_agent import srv
from bdi_agent.action import Achieve
from bdi_agent.events.beliefs import Answer, BeliefSnapshot, Reply
from bdi_agent.events.goals import Conclusion, GoalSummary, Notice
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.wishes import Wish
from bdi_agent.nodes import topics
from bdi_agent.nodes.actions import FEEDBACK_QOS
from bdi_agent.nodes.wire import from_message, to_message

# Python hears Ctrl-C only between waits.
_WAIT = 0.05
_ACTIONS = (topics.PLAN, topics.SKILL)


class NoAgentError(Exception):
    pass


class AgentClient:
    def __init__(self, patience: float = 5.0, check: Callable[[], None] = lambda: None) -> None:
        """`patience` is the seconds to look for the agent. `check` may raise to end any wait."""
        self._patience = patience
        self._check = check
        self._context = rclpy.Context()
        # Ctrl-C must leave ROS up, so that a goal can still be cancelled.
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node(
            f"_bdi_{os.getpid()}",
            context=self._context,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._services: dict[str, Any] = {}
        self._goals: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._goals:
            self._goals.destroy()
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.try_shutdown()

    def beliefs(self) -> BeliefSnapshot:
        return from_message(self.call(srv.GetBeliefs, topics.GET_BELIEFS), BeliefSnapshot)

    def tell(
        self, facts: str, retract: bool = False, probability: float = 1.0, witness: str = ""
    ) -> Reply:
        manner = {"retract": retract, "probability": float(probability), "witness": witness}
        return from_message(self.call(srv.Tell, topics.TELL, facts=facts, **manner), Reply)

    def ask(self, question: str, advise: bool = False) -> Answer:
        answer = self.call(srv.Ask, topics.ASK, question=question, advise=advise)
        return from_message(answer, Answer)

    def why(self, fact: str) -> Reply:
        return from_message(self.call(srv.Why, topics.WHY, fact=fact), Reply)

    def change_objects(self, add: str = "", remove: str = "") -> Reply:
        reply = self.call(srv.ChangeObjects, topics.CHANGE_OBJECTS, add=add, remove=remove)
        return from_message(reply, Reply)

    def intentions(self) -> list[GoalSummary]:
        goals = self.call(srv.GetIntentions, topics.GET_INTENTIONS).goals
        return [from_message(goal, GoalSummary) for goal in goals]

    def cancel(self, id: str) -> Reply:
        return from_message(self.call(srv.CancelGoal, topics.CANCEL_GOAL, id=id), Reply)

    def disturb(self, call: Fact) -> Reply:
        return from_message(self.call(srv.Disturb, topics.DISTURB, call=call), Reply)

    def world_facts(self) -> dict[Fact, Value]:
        truth = self.call(srv.WorldFacts, topics.WORLD_FACTS)
        numbers = (from_message(number, Assignment) for number in truth.numbers)
        return {**{tuple(fact.terms): True for fact in truth.facts}, **dict(numbers)}

    def await_simulation(self) -> None:
        """Return once the simulated world and all four nodes answer."""
        self.world_facts()
        self.beliefs()
        self.intentions()
        for topic in (topics.PROGRESS.name, *(f"{a}/_action/status" for a in _ACTIONS)):
            self._await_server(partial(self.node.count_publishers, topic), topic)

    def await_agent(self) -> None:
        """Return once goals can be sent."""
        if self._goals is None:
            self._goals = ActionClient(
                self.node, Achieve, topics.ACHIEVE, feedback_sub_qos_profile=FEEDBACK_QOS
            )
        self._await_server(self._goals.server_is_ready, topics.ACHIEVE)

    def submit(
        self, goal: Wish | str, on_notice: Callable[[Notice], object] = lambda _: None
    ) -> Any:
        """Returns the goal's handle, for `conclusion`."""
        self.await_agent()
        sent = self._goals.send_goal_async(
            to_message(Wish(goal) if isinstance(goal, str) else goal, Achieve.Goal),
            lambda message: on_notice(from_message(message.feedback, Notice)),
        )
        self._await_server(sent.done, topics.ACHIEVE)
        handle = sent.result()
        # The server keeps a result only briefly, so ask for it at once.
        return handle, handle.get_result_async()

    def conclusion(
        self, goal: Any, cancel_when: Callable[[], object] = lambda: False
    ) -> Conclusion:
        if ended := self.conclusion_before(goal, cancel_when):
            return ended
        goal[0].cancel_goal_async()
        return self.conclusion(goal)

    def conclusion_before(self, goal: Any, test: Callable[[], object]) -> Conclusion | None:
        """The goal's final answer, unless the test holds first."""
        _, result = goal
        while not self.wait(lambda: result.done() or test(), self._patience):
            self.await_agent()
        return from_message(result.result().result, Conclusion) if result.done() else None

    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        """Handle messages until the test holds. Returns False if the time runs out first."""
        deadline = time.monotonic() + seconds
        while not until():
            self._check()
            if time.monotonic() >= deadline:
                return False
            self._executor.spin_once(timeout_sec=_WAIT)
        return True

    def _await_server(self, ready: Callable[[], object], name: str) -> None:
        if not self.wait(ready, self._patience):
            raise NoAgentError(f"nothing answers at '{name}'")

    def call(self, service_type: Any, name: str, **fields: object) -> Any:
        if name not in self._services:
            self._services[name] = self.node.create_client(service_type, name)
        self._await_server(self._services[name].service_is_ready, name)
        answer = self._services[name].call_async(service_type.Request(**fields))
        self._await_server(answer.done, name)
        return answer.result()
