"""What every node shares: a thin shell that feeds one part its events, and sends on its answers."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node

from bdi_agent.events.beliefs import BeliefSnapshot, SnapshotWanted
from bdi_agent.events.part import Begin, Part, Wake
from bdi_agent.model.errors import InputError
from bdi_agent.nodes import topics
from bdi_agent.nodes.topics import Topic
from bdi_agent.nodes.wire import from_message, to_message
from bdi_agent.records.log import PartLog
from bdi_agent.srv import GetBeliefs

_DISCOVERY_PERIOD = 0.05
_SHORTEST_SLEEP = 0.0005
_SNAPSHOT_PATIENCE = 1.0


class Shell(Node):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)
        self._part: Part | None = None
        self._log: PartLog | None = None
        self._routes: dict[type, list[Callable[[Any], object]]] = {}
        self._wake_at: float | None = None
        self._alarm = self.create_timer(1.0, self._wake, autostart=False)

    def parameter(self, name: str, default: Any, description: str) -> Any:
        descriptor = ParameterDescriptor(description=description, read_only=True)
        return self.declare_parameter(name, default, descriptor).value

    def agent_parameter(self) -> str:
        return str(self.parameter("agent", "", "A shipped agent's name, or an agent file"))

    def now(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def steady_timer(self, period: float, callback: Callable[[], None]) -> Any:
        """A stopped timer that ignores simulated time. `reset` starts it, and `cancel` stops it."""
        return self.create_timer(period, callback, clock=self._steady_clock, autostart=False)

    def host(self, part: Part, logged: bool = True) -> None:
        """Start the part. Set up its routes first."""
        self._part = part
        if logged:
            home = Path(os.environ.get("ROS_HOME") or "~/.ros").expanduser()
            graph = f"domain_{self.context.get_domain_id()}{self.get_namespace()}"
            self._log = PartLog(home / "bdi" / "logs" / graph / f"{self.get_name()}.jsonl")
        self.deliver(Begin(epoch=time.time_ns() // 1000))

    def route(self, event_type: type, handler: Callable[[Any], object]) -> None:
        self._routes.setdefault(event_type, []).append(handler)

    def listen(self, topic: Topic) -> None:
        def receive(message: Any) -> None:
            try:
                event: object = from_message(message, topic.event_type)
            except (ValueError, InputError) as error:
                self.get_logger().error(f"ignored a message on {topic.name}: {error}")
            else:
                self.deliver(event)

        self.create_subscription(topic.message_type, topic.name, receive, topic.qos)

    def publish(self, topic: Topic, needs_listener: bool = False) -> None:
        """Send the part's events of this type on the topic; if asked, only once someone listens."""
        publisher = self.create_publisher(topic.message_type, topic.name, topic.qos)
        gate = Gate(self, publisher.get_subscription_count if needs_listener else lambda: True)

        def send(event: object) -> None:
            gate.submit(partial(publisher.publish, to_message(event, topic.message_type)))

        self.route(topic.event_type, send)

    def serve(self, service_type: Any, name: str, answer: Callable[[Any], object]) -> None:
        """`answer` takes the request message, and returns an event with the response's fields."""
        self.create_service(
            service_type,
            name,
            lambda request, _: to_message(answer(request), service_type.Response),
        )

    def follow_beliefs(self) -> None:
        """Feed the part's replica with changes, and with a snapshot whenever it wants one."""
        client = self.create_client(GetBeliefs, topics.GET_BELIEFS)
        gate = Gate(self, client.service_is_ready)

        def ask() -> None:
            # A request or its answer can be lost while the two nodes still discover each other.
            retry.reset()
            client.call_async(GetBeliefs.Request()).add_done_callback(answered)

        def ask_again() -> None:
            retry.cancel()
            gate.submit(ask)

        def answered(future: Any) -> None:
            retry.cancel()
            self.deliver(from_message(future.result(), BeliefSnapshot))

        def wanted(_: SnapshotWanted) -> None:
            if retry.is_canceled() and not gate.waiting:
                gate.submit(ask)

        retry = self.steady_timer(_SNAPSHOT_PATIENCE, ask_again)
        self.route(SnapshotWanted, wanted)
        self.listen(topics.BELIEF_CHANGES)

    def deliver(self, event: object) -> Sequence[object]:
        """Give the part an event. Returns its outputs, having sent on those with a route."""
        assert self._part is not None
        now = self.now()
        outputs = list(self._part.handle(event, now))
        for output in outputs:
            for handler in self._routes.get(type(output), ()):
                handler(output)
        if self._log:
            self._log.write(now, event, outputs)
        if self._part.wake_at != self._wake_at:
            self._set_alarm(self._part.wake_at)
        return outputs

    def _set_alarm(self, wake_at: float | None) -> None:
        self._wake_at = wake_at
        if wake_at is None:
            self._alarm.cancel()
        else:
            seconds = min(max(wake_at - self.now(), _SHORTEST_SLEEP), 86_400)
            self._alarm.timer_period_ns = int(seconds * 1e9)
            self._alarm.reset()

    def _wake(self) -> None:
        self._set_alarm(None)
        self.deliver(Wake())


class Gate:
    """Holds sends back, in order, until the other side has been discovered."""

    def __init__(self, node: Shell, is_open: Callable[[], object]) -> None:
        self.waiting: deque[Callable[[], object]] = deque()
        self._is_open = is_open
        self._timer = node.steady_timer(_DISCOVERY_PERIOD, self._flush)

    def submit(self, send: Callable[[], object]) -> None:
        self.waiting.append(send)
        self._flush()

    def _flush(self) -> None:
        while self.waiting and self._is_open():
            self.waiting.popleft()()
        if not self.waiting:
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()


def run(make_node: Callable[[], Any]) -> int:
    """Spin one node until a signal ends it. Returns the exit status."""
    rclpy.init()
    try:
        rclpy.spin(make_node())
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except (KeyboardInterrupt, ExternalShutdownException):
        pass
    except Exception:
        # A signal shuts the context down under whatever callback is running.
        if rclpy.ok():
            raise
    return 0
