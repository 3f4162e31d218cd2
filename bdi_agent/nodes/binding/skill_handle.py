"""What a user's Python skill gets as its first argument."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NoReturn, TypeVar

from bdi_agent.binding.events import SkillFeedback, StartCall
from bdi_agent.events.beliefs import Percept
from bdi_agent.model.evaluator import number, truth
from bdi_agent.model.facts import Assignment
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.problem_reader import read_facts
from bdi_agent.model.pddl.syntax import Faults, Source, parse_one
from bdi_agent.nodes.binding.outlets import VELOCITIES, Outlets
from bdi_agent.nodes.binding.performer import Workbench

Result = TypeVar("Result")

_CLOCK_PERIOD = 0.02
_SECONDS_TO_CONNECT = 0.5


class Cancelled(BaseException):
    """Unwinds a skill that is to stop. Like KeyboardInterrupt, it passes `except Exception`."""


class Failed(Exception):
    pass


class SkillHandle:
    """Once the action is to stop, `sleep`, `feedback` and `publish` raise Cancelled."""

    def __init__(
        self, bench: Workbench, outlets: Outlets, start: StartCall, node: Callable[[], Any]
    ) -> None:
        self.duration = start.duration
        """The seconds that the plan allots to a durative action; otherwise 0."""
        self._bench = bench
        self._outlets = outlets
        self._start = start
        self._node = node
        self._stop = threading.Event()
        self._unwinding = False
        self._topics: set[str] = set()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    @property
    def node(self) -> Any:
        """An rclpy node that spins on a thread of its own, so a blocking `call` works."""
        return self._on_node(self._node)

    def cancel(self) -> None:
        self._stop.set()

    def fail(self, reason: str) -> NoReturn:
        raise Failed(reason)

    def sleep(self, seconds: float) -> None:
        """By the robot's clock, which may be simulated."""
        ends_at = self._on_node(self._bench.node.now) + seconds
        while (left := ends_at - self._on_node(self._bench.node.now)) > 0:
            if self._stop.wait(min(left, max(left / 4, _CLOCK_PERIOD))):
                break
        self._check()

    def feedback(self, text: object) -> None:
        self._check()
        event = SkillFeedback(self._start.attempt, printable(text))
        self._on_node(lambda: self._bench.node.deliver(event))

    def believes(self, text: str) -> bool | float | None:
        """The truth of a formula or the value of a function; None if it is unknown."""

        def evaluate() -> bool | float | None:
            state = self._bench.beliefs.state
            item = parse_one(Source("believes", text), "a formula")
            reader = FormulaReader(state.model, faults := Faults())
            numeric = item.head in state.model.functions
            read: Any = reader.expression(item, {}) if numeric else reader.formula(item, {})
            faults.raise_any()
            return number(read, state) if numeric else truth(read, state)

        self._await_beliefs()
        return self._on_node(evaluate)

    def report(self, facts: str) -> None:
        """Say what the skill has sensed, as PDDL."""

        def send() -> None:
            values = read_facts(Source("report", facts), self._bench.beliefs.state.model)
            self._bench.node.deliver(Percept(tuple(map(Assignment._make, values.items()))))

        self._await_beliefs()
        self._on_node(send)

    def pose(self, name: str) -> Any:
        """The geometry_msgs/PoseStamped of a place or an object."""
        return self._on_node(lambda: self._bench.pose_of(name))

    def publish(self, topic: str, message: Any) -> None:
        """A velocity is followed by a zero when the action ends, even if the skill is stuck.

        A skill that is unwinding may still publish anything else, to clean up.
        """
        message, where = _checked(message), self._start.call.where
        outlet = self._on_node(lambda: self._outlets.open(topic, type(message), "auto", where))
        if topic not in self._topics:
            self._topics.add(topic)
            give_up_at = time.monotonic() + _SECONDS_TO_CONNECT
            while not outlet.publisher.get_subscription_count() and time.monotonic() < give_up_at:
                time.sleep(_CLOCK_PERIOD)

        def send() -> bool:
            allowed = not self.cancelled or (self._unwinding and type(message) not in VELOCITIES)
            if allowed:
                self._outlets.publish(self._start.attempt, outlet, message)
            return allowed

        if not self._on_node(send) and not self._unwinding:
            self._check()

    def _check(self) -> None:
        if self.cancelled:
            self._unwinding = True
            raise Cancelled

    def _await_beliefs(self) -> None:
        while self._on_node(lambda: self._bench.beliefs.behind):
            self.sleep(_CLOCK_PERIOD)

    def _on_node(self, function: Callable[[], Result]) -> Result:
        """Everything of the node's is touched on its thread alone, and errors come back here."""
        future: Future[Result] = Future()

        def run() -> None:
            try:
                future.set_result(function())
            except Exception as error:
                future.set_exception(error)

        self._bench.soon(run)
        return future.result()


def printable(text: object) -> str:
    """A message's string takes no surrogates."""
    return str(text).encode(errors="replace").decode()


def _checked(value: Any) -> Any:
    """A copy that raises for a field of the wrong type, which would end the process if sent."""
    if isinstance(value, list):
        return [*map(_checked, value)]
    if not hasattr(value, "get_fields_and_field_types"):
        return value
    fields = {name: _checked(getattr(value, name)) for name in value.get_fields_and_field_types()}
    return type(value)(check_fields=True, **fields)
