"""Calls to action servers, of any type or of our own Skill."""

from collections.abc import Iterator

from bdi_agent.binding.events import StartCall
from bdi_agent.model.declared.bindings import Call, Way
from bdi_agent.model.formulas import Binding
from bdi_agent.nodes.binding.action_channel import ActionChannel
from bdi_agent.nodes.binding.graph_faults import action_fault
from bdi_agent.nodes.binding.interfaces import load_interface
from bdi_agent.nodes.binding.performer import Links, Workbench
from bdi_agent.nodes.binding.results import Judge


class ActionCalls:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._channels = Links[ActionChannel]()

    def prepare(self, call: Call, binding: Binding) -> None:
        kind = self._channel(call, binding).kind
        Judge(call, kind.Result)
        self._bench.trial(binding).message(kind.Goal, call.fields)

    def faults(self, call: Call, binding: Binding) -> Iterator[str]:
        if not self._channel(call, binding).ready:
            yield action_fault(self._bench.node, call.name.as_name(binding), call.type)

    def start(self, start: StartCall) -> None:
        channel = self._channel(start.call, start.binding)
        goal = self._bench.filler(start.binding).message(channel.kind.Goal, start.call.fields)
        if start.call.way is Way.DELEGATE:
            goal.attempt, goal.call = start.attempt, list(start.signature)
            goal.duration = start.duration
        channel.start(start, goal, Judge(start.call, channel.kind.Result))

    def stop(self, attempt: str) -> None:
        for channel in self._channels:
            channel.stop(attempt)

    def _channel(self, call: Call, binding: Binding) -> ActionChannel:
        name, kind = call.name.as_name(binding), load_interface(call.type, call.where)
        return self._channels.get(
            self._bench.resolved(name, call.where),
            kind,
            call.where,
            lambda: ActionChannel(self._bench, name, kind, call.way),
        )
