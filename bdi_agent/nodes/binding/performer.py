"""What carries out a call, and what it has to work with."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from geometry_msgs.msg import PoseStamped

from bdi_agent.beliefs.replica import Replica
from bdi_agent.binding.events import CallEnded, StartCall
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import Call
from bdi_agent.model.errors import Fault
from bdi_agent.model.formulas import Binding
from bdi_agent.model.readers.binding_text import ros_name_fault
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.binding.filling import Filler
from bdi_agent.nodes.binding.guard_link import GuardLink
from bdi_agent.nodes.binding.interfaces import fault_at

_POLL_PERIOD = 0.05

Link = TypeVar("Link")


class Performer(Protocol):
    """Each is given only the calls of its own kind. Any method may raise InputError."""

    def prepare(self, call: Call, binding: Binding) -> None:
        """Connect ahead of need, and check the call against its interface."""

    def faults(self, call: Call, binding: Binding) -> Iterator[str]:
        """What would keep this prepared call from working now."""

    def start(self, start: StartCall) -> None:
        """Unless it raises, it must post one CallEnded, once the robot has stopped."""

    def stop(self, attempt: str) -> None: ...


class Inbox:
    """Runs functions on the node's thread, in order, after whatever is running there now."""

    def __init__(self, node: Shell) -> None:
        self._waiting: deque[Callable[[], object]] = deque()
        self._bell = node.create_guard_condition(self._empty)

    def __call__(self, function: Callable[[], object]) -> None:
        self._waiting.append(function)
        self._bell.trigger()

    def _empty(self) -> None:
        for _ in range(len(self._waiting)):
            self._waiting.popleft()()


@dataclass(frozen=True)
class Workbench:
    node: Shell
    beliefs: Replica
    pose_of: Callable[[str], Any]
    soon: Inbox
    guard: GuardLink | None
    """None while only checking, when nothing may be sent or taken back."""

    def filler(self, binding: Binding) -> Filler:
        return Filler(binding, self.beliefs.state, self.pose_of, self.node.now())

    def trial(self, binding: Binding) -> Filler:
        return Filler(binding, None, lambda _: PoseStamped(), 0.0)

    def resolved(self, name: str, where: Fault) -> str:
        """An object's name may have made it invalid."""
        if fault := ros_name_fault(name):
            raise fault_at(where, fault)
        return str(self.node.resolve_topic_name(name))

    def post(self, event: object) -> None:
        """From any thread."""
        self.soon(lambda: self.node.deliver(event))

    def end(self, start: StartCall, outcome: SkillOutcome, reason: str = "", *codes: str) -> None:
        self.post(CallEnded(start.attempt, outcome, reason, codes))


class Links(Generic[Link]):
    """One connection for each name, however many bindings use it."""

    def __init__(self) -> None:
        self._links: dict[str, tuple[Any, Link]] = {}

    def __iter__(self) -> Iterator[Link]:
        return (link for _, link in self._links.values())

    def get(self, name: str, kind: Any, where: Fault, create: Callable[[], Link]) -> Link:
        if name not in self._links:
            try:
                self._links[name] = kind, create()
            except RuntimeError as error:  # The node has this name under another type.
                raise fault_at(where, f"cannot use {name} as {kind.__name__}: {error}") from None
        other, link = self._links[name]
        if other is not kind:
            raise fault_at(where, f"{name} is also bound as {other.__name__}; give it one type")
        return link


class Poll:
    """A steady timer that runs while its function says that there is more to do."""

    def __init__(self, node: Shell, function: Callable[[], object]) -> None:
        self._function = function
        self._timer = node.steady_timer(_POLL_PERIOD, self.now)

    def now(self) -> None:
        if not self._function():
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()
