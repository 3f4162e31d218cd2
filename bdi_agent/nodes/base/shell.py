"""What every node shares: a thin shell that feeds one part its events, and sends on its answers."""

import signal
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
from rclpy.node import Node
from rclpy.qos import QoSProfile
from rclpy.signals import uninstall_signal_handlers
from std_msgs.msg import Empty

from bdi_agent.events.part import Begin, Part, Wake
from bdi_agent.model.errors import InputError
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.admission import QUEUE_DEPTH, Admission
from bdi_agent.nodes.base.diagnostics import Diagnostics, Health
from bdi_agent.nodes.base.gate import Gate, steady_timer
from bdi_agent.nodes.base.spinning import Reloading
from bdi_agent.nodes.base.wire import from_message, to_message
from bdi_agent.nodes.startup.home import home_of
from bdi_agent.nodes.topics import Topic
from bdi_agent.records.storage import StorageError

_BACKLOG = 100
_SHORTEST_SLEEP = 0.0005
_SECONDS_FOR_A_CLOCK = 10.0


class Shell(Node):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._part: Part | None = None
        self._routes: dict[type, list[Callable[[Any], object]]] = {}
        self.sent_last: tuple[type, ...] = ()
        """Outputs that only inform, and so wait for those that move the robot."""
        self._inputs: deque[object] | None = None
        """While an event is being handled: those that its outputs have caused."""
        self._wake_at: float | None = None
        self._latest = self._time_lost = 0.0
        self._diagnostics = Diagnostics(self, on_listener=self._greet)
        self.each_second: list[Callable[[], object]] = []
        """One timer serves them all, since each waking costs an idle node."""
        self.while_needed: list[Callable[[], object]] = [self._diagnostics.publish]
        """Also each second, until all say that they had nothing to do; again after an event."""
        home = home_of(self.get_namespace()) / "robot" / "unnamed"
        self.storage = Path(self.parameter("storage", str(home), "The folder for what is kept"))
        self._alarm = self.create_timer(1.0, self._wake, autostart=False)
        self._ticker, self._ticking = self.steady_timer(1.0, self._tick), False
        self._keep_ticking()
        self._await_clock()

    def parameter(self, name: str, default: Any, description: str) -> Any:
        descriptor = ParameterDescriptor(description=description, read_only=True)
        return self.declare_parameter(name, default, descriptor).value

    # rclpy's default warnings about mismatched peers would double the cost of every wait.
    # The preflight check names mismatches instead.
    def create_publisher(self, *arguments: Any, **options: Any) -> Any:
        options.setdefault("event_callbacks", PublisherEventCallbacks(use_default_callbacks=False))
        return super().create_publisher(*arguments, **options)

    def create_subscription(self, *arguments: Any, **options: Any) -> Any:
        silent = SubscriptionEventCallbacks(use_default_callbacks=False)
        return super().create_subscription(*arguments, **{"event_callbacks": silent, **options})

    def agent_parameter(self) -> str:
        return str(self.parameter("agent", "", "A shipped agent's name, or an agent file"))

    def now(self) -> float:
        """The node's clock, except that it goes on from where it was when a simulation is reset."""
        reading = float(self.get_clock().now().nanoseconds / 1e9)
        self._time_lost += max(0.0, self._latest - reading)
        self._latest = reading
        return reading + self._time_lost

    def steady_timer(self, period: float, callback: Callable[[], None]) -> Any:
        """A stopped timer that ignores simulated time. `reset` starts it, and `cancel` stops it."""
        return steady_timer(self, period, callback)

    def diagnose(self, name: str, check: Callable[[], Health]) -> None:
        """Report this on /diagnostics, each second that somebody listens."""
        self._diagnostics.checks[name] = check

    def on_signals(self, hear: Callable[[], object]) -> None:
        """In place of ending ROS at once. `hear` may run in the middle of any callback."""
        uninstall_signal_handlers()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: hear())
        self.each_second.append(lambda: None)  # Python handles a signal only once the node wakes.

    def restart_on_reload(
        self, is_busy: Callable[[], object] = lambda: False
    ) -> Callable[[], None]:
        """After `bdi reload`, start afresh from the new files. Call the result when work ends."""
        due = False

        def hear(_: object) -> None:
            nonlocal due
            due = True
            restart_if_idle()

        def restart() -> NoReturn:
            raise Reloading

        def restart_if_idle() -> None:
            if due and not is_busy():
                # As a task, so that the outputs in hand are sent first.
                self.executor.create_task(lambda: is_busy() or restart())

        self.create_subscription(Empty, topics.RELOADED, hear, 1)
        return restart_if_idle

    def host(self, part: Part) -> None:
        """Start a part that keeps nothing. Set up its routes first."""
        self.start(part, Begin(epoch=time.time_ns() // 1000))

    def start(self, part: Part, begin: Begin) -> None:
        self._part = part
        self.deliver(begin)

    def route(self, event_type: type, handler: Callable[[Any], object]) -> None:
        self._routes.setdefault(event_type, []).append(handler)

    def listen(self, topic: Topic, take: Callable[[Any], object] | None = None) -> None:
        """Give each event on the topic to `take`, or else to the part."""

        def receive(message: Any) -> None:
            try:
                event: object = from_message(message, topic.event_type)
            except (ValueError, InputError) as error:
                complaint = f"ignored a message on {topic.name}: {error!s:.300}"
                self.get_logger().error(complaint, throttle_duration_sec=1)
            else:
                (take or self.deliver)(event)

        self.create_subscription(topic.message_type, topic.name, receive, topic.qos)

    def publish(self, topic: Topic, needs_listener: bool = False) -> None:
        """Send the part's events of this type on the topic; if asked, only once someone listens."""
        publisher = self.create_publisher(topic.message_type, topic.name, topic.qos)
        gate = Gate(
            self, publisher.get_subscription_count if needs_listener else lambda: True, _BACKLOG
        )

        def send(event: object) -> None:
            gate.submit(partial(publisher.publish, to_message(event, topic.message_type)))

        self.route(topic.event_type, send)

    def serve(self, service_type: Any, name: str, answer: Callable[[Any], object]) -> None:
        """`answer` takes the request message, and returns an event with the response's fields."""
        admission = Admission()

        def respond(request: Any, response: Any) -> Any:
            if not hasattr(response, "done"):
                return to_message(answer(request), service_type.Response)
            try:
                if not (refusal := admission.refusal(request)):
                    return to_message(answer(request), service_type.Response)
            except StorageError:
                raise
            except (ValueError, InputError) as error:
                refusal = str(error)
            return service_type.Response(done=False, reason=refusal)

        self.create_service(service_type, name, respond, qos_profile=QoSProfile(depth=QUEUE_DEPTH))

    def deliver(self, event: object) -> Sequence[object]:
        """Give the part an event. Returns its outputs, having sent on those with a route.

        An event that a route delivers waits until the outputs in hand are sent, and returns none.
        """
        if self._inputs is not None:
            self._inputs.append(event)
            return ()
        self._inputs = deque()
        self._keep_ticking()
        try:
            outputs = self._take(event)
            while self._inputs:
                self._take(self._inputs.popleft())
        finally:
            self._inputs = None
        return outputs

    def handled(self, now: float, event: object, outputs: Sequence[object]) -> None:
        """Called once an event's outputs have been sent."""

    def _take(self, event: object) -> Sequence[object]:
        assert self._part is not None
        now = self.now()
        outputs = list(self._part.handle(event, now))
        for output in sorted(outputs, key=lambda output: type(output) in self.sent_last):
            for handler in self._routes.get(type(output), ()):
                handler(output)
        self.handled(now, event, outputs)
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

    def _tick(self) -> None:
        lost = self._time_lost
        self.now()
        if self._time_lost != lost:
            self._set_alarm(self._wake_at)
        for chore in self.each_second:
            chore()
        needed = [chore() for chore in self.while_needed]
        if not (any(needed) or self.each_second or self.get_clock().ros_time_is_active):
            self._ticker.cancel()
            self._ticking = False

    def _keep_ticking(self) -> None:
        if not self._ticking:
            self._ticker.reset()
            self._ticking = True

    def _greet(self) -> None:
        self._diagnostics.publish()
        self._keep_ticking()

    def _await_clock(self) -> None:
        """Simulated time reads 0 until its first message, and the jump would expire everything."""
        complain_at = time.monotonic() + _SECONDS_FOR_A_CLOCK
        while not self.get_clock().now().nanoseconds:
            rclpy.spin_once(self, timeout_sec=1.0)
            if time.monotonic() > complain_at:
                self.get_logger().warning("use_sim_time is set; waiting for /clock", once=True)
