"""Commands on topics. Such a call is done once sent, but may repeat while its action waits."""

import time
from collections.abc import Iterator
from typing import Any

from bdi_agent.binding.events import StartCall
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import Call
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import Binding
from bdi_agent.nodes.binding.graph_faults import topic_faults
from bdi_agent.nodes.binding.interfaces import load_interface
from bdi_agent.nodes.binding.outlets import Outlet, Outlets
from bdi_agent.nodes.binding.performer import Poll, Workbench


class TopicCalls:
    def __init__(self, bench: Workbench, outlets: Outlets) -> None:
        self._bench = bench
        self._outlets = outlets
        self._unsent: dict[str, tuple[StartCall, Outlet, float]] = {}
        self._repeats: dict[str, Any] = {}
        self._poll = Poll(bench.node, self._send_all)

    def prepare(self, call: Call, binding: Binding) -> None:
        kind = self._outlet(call, binding).publisher.msg_type
        for fields in filter(None, (call.fields, call.last)):
            self._bench.trial(binding).message(kind, fields)

    def faults(self, call: Call, binding: Binding) -> Iterator[str]:
        ours = self._outlet(call, binding).publisher
        return topic_faults(self._bench.node, ours.topic_name, call.type, ours.qos_profile, False)

    def start(self, start: StartCall) -> None:
        outlet = self._outlet(start.call, start.binding)
        self._unsent[start.attempt] = start, outlet, time.monotonic() + start.call.patience
        self._poll.now()

    def stop(self, attempt: str) -> None:
        if unsent := self._unsent.pop(attempt, None):
            self._bench.end(unsent[0], SkillOutcome.STOPPED)

    def close(self, attempt: str) -> None:
        if timer := self._repeats.pop(attempt, None):
            self._bench.node.destroy_timer(timer)

    def _send_all(self) -> bool:
        for attempt, (start, outlet, give_up_at) in list(self._unsent.items()):
            if outlet.qos == "latched" or outlet.publisher.get_subscription_count():
                del self._unsent[attempt]
                try:
                    self._send(start, outlet)
                except InputError as error:
                    self._bench.end(start, SkillOutcome.FAILED, str(error))
            elif time.monotonic() >= give_up_at:
                del self._unsent[attempt]
                self._bench.end(start, SkillOutcome.FAILED, f"nothing listens to {start.name}")
        return bool(self._unsent)

    def _send(self, start: StartCall, outlet: Outlet) -> None:
        call, kind = start.call, outlet.publisher.msg_type
        filler = self._bench.filler(start.binding)
        message = filler.message(kind, call.fields)
        last = None if call.last is None else filler.message(kind, call.last)

        def repeat() -> None:
            # The executor may already have picked this timer when the attempt ended.
            if start.attempt in self._repeats:
                self._outlets.publish(start.attempt, outlet, message)

        self._outlets.publish(start.attempt, outlet, message, last)
        if call.every:
            self._repeats[start.attempt] = self._bench.node.steady_timer(call.every, repeat)
            self._repeats[start.attempt].reset()
        self._bench.end(start, SkillOutcome.SUCCEEDED)

    def _outlet(self, call: Call, binding: Binding) -> Outlet:
        name, kind = call.name.as_name(binding), load_interface(call.type, call.where)
        return self._outlets.open(name, kind, call.qos, call.where, call.last is not None)
