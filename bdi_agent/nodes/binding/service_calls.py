"""Calls to services. One cannot be taken back, so a stop waits for its answer."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bdi_agent.binding.events import CallEnded, StartCall
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import Call
from bdi_agent.model.formulas import Binding
from bdi_agent.nodes.binding.graph_faults import service_fault
from bdi_agent.nodes.binding.interfaces import load_interface
from bdi_agent.nodes.binding.performer import Links, Poll, Workbench
from bdi_agent.nodes.binding.results import Judge

_USUAL_TIMEOUT = 60.0


@dataclass
class _Request:
    start: StartCall
    client: Any
    message: Any
    judge: Judge
    give_up_at: float
    answer: Any = None
    servers: int = 0


class ServiceCalls:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._clients = Links[Any]()
        self._requests: dict[str, _Request] = {}
        self._poll = Poll(bench.node, self._advance_all)

    def prepare(self, call: Call, binding: Binding) -> None:
        kind = self._client(call, binding).srv_type
        Judge(call, kind.Response)
        self._bench.trial(binding).message(kind.Request, call.fields)

    def faults(self, call: Call, binding: Binding) -> Iterator[str]:
        if fault := service_fault(self._bench.node, call.name.as_name(binding), call.type):
            yield fault

    def start(self, start: StartCall) -> None:
        call, client = start.call, self._client(start.call, start.binding)
        message = self._bench.filler(start.binding).message(client.srv_type.Request, call.fields)
        judge, give_up_at = Judge(call, client.srv_type.Response), time.monotonic() + call.patience
        self._requests[start.attempt] = _Request(start, client, message, judge, give_up_at)
        self._poll.now()

    def stop(self, attempt: str) -> None:
        if (request := self._requests.get(attempt)) and request.answer is None:
            self._end(request, CallEnded(attempt, SkillOutcome.STOPPED))

    def _advance_all(self) -> bool:
        for request in list(self._requests.values()):
            start = request.start
            if request.answer and request.answer.done():
                self._end(request, request.judge.ending(start, request.answer.result()))
            elif ending := self._advance(request, time.monotonic()):
                self._end(request, ending)
        return bool(self._requests)

    def _advance(self, request: _Request, now: float) -> CallEnded | None:
        node, start = self._bench.node, request.start
        # In this order, or a server discovered in between would pass for a successor.
        ready = request.answer is None and request.client.service_is_ready()
        servers = node.count_services(node.resolve_service_name(start.name))
        if ready:
            request.answer = request.client.call_async(request.message)
            request.answer.add_done_callback(lambda _: self._poll.now())
            request.give_up_at = now + (start.timeout or _USUAL_TIMEOUT) + start.call.patience
        elif request.answer is None:
            return start.failed("has no server") if now >= request.give_up_at else None
        elif not servers or servers > request.servers:
            # A killed server stays on the graph for a while, beside its successor.
            return start.lost("lost its server")
        request.servers = servers
        return start.lost("did not answer") if now >= request.give_up_at else None

    def _end(self, request: _Request, ending: CallEnded) -> None:
        del self._requests[ending.attempt]
        request.client.remove_pending_request(request.answer)
        self._bench.post(ending)

    def _client(self, call: Call, binding: Binding) -> Any:
        name, kind = call.name.as_name(binding), load_interface(call.type, call.where)
        return self._clients.get(
            self._bench.resolved(name, call.where),
            kind,
            call.where,
            lambda: self._bench.node.create_client(kind, name),
        )
