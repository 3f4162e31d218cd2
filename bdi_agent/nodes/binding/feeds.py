"""Subscribes to the topics that report beliefs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bdi_agent.binding.gauge import Gauge
from bdi_agent.events.beliefs import Percept
from bdi_agent.model.declared.bindings import Feed
from bdi_agent.model.errors import InputError
from bdi_agent.model.evaluator import instances
from bdi_agent.model.facts import Assignment, Fact, show
from bdi_agent.model.formulas import Atom, Binding
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import variables_of
from bdi_agent.nodes.binding.graph_faults import topic_faults
from bdi_agent.nodes.binding.interfaces import fault_at, load_interface, settled
from bdi_agent.nodes.binding.performer import Links, Workbench
from bdi_agent.nodes.binding.qos import PROFILES, best_offered


@dataclass(eq=False)
class _Source:
    name: str
    kind: Any
    feed: Feed
    """The first that names it."""
    qos: str = ""
    subscriptions: list[Any] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Heard:
    source: _Source
    message: Any


class Feeds:
    def __init__(self, bench: Workbench, feeds: Iterable[Feed]) -> None:
        self._bench = bench
        # Where two patterns share a fact, the narrower has it.
        self._feeds = sorted(feeds, key=lambda feed: sum(t[0] == "?" for t in feed.pattern))
        self._sources = Links[_Source]()
        self._gauges: dict[Fact, Gauge] = {}
        self._broken: dict[str, None] = {}
        self._alarms: dict[Gauge, float] = {}

    @property
    def wake_at(self) -> float | None:
        return min(self._alarms.values(), default=None)

    @property
    def broken(self) -> list[str]:
        return [*self._broken]

    def cover(self, model: Model) -> None:
        """Have a gauge for each fact of these objects."""
        for feed in self._feeds:
            variables = list(variables_of(feed.pattern, model).values())
            for binding in instances(variables, model):
                if (fact := Atom(feed.pattern).ground(binding)) not in self._gauges:
                    try:
                        self._add(feed, binding, model.knowledge.settings_of(fact).stale)
                    except InputError as error:
                        self._broken[str(error)] = None

    def hear(self, heard: Heard, now: float) -> list[Percept]:
        return self._ask(heard.source.gauges, lambda gauge: gauge.hear(heard.message, now))

    def wake(self, now: float) -> list[Percept]:
        due = [gauge for gauge, time in self._alarms.items() if time <= now]
        return self._ask(due, lambda gauge: gauge.wake(now))

    def recall(self, now: float) -> list[Percept]:
        return self._ask(self._gauges.values(), lambda gauge: gauge.recall(now))

    def overrule(self, percept: Percept, now: float) -> None:
        for fact, _ in percept.values:
            if gauge := self._gauges.get(fact):
                gauge.overrule(now + percept.lasts)
                self._set_alarm(gauge)

    def vindicate(self, changed: Iterable[Fact]) -> None:
        for fact in changed:
            if gauge := self._gauges.get(fact):
                gauge.vindicate(self._bench.beliefs.state.get(fact))
                self._set_alarm(gauge)

    def match_publishers(self) -> None:
        """Best effort hears every publisher, but misses what a latched one has already said."""
        node = self._bench.node
        for source in self._sources:
            # The old subscription has bridged the time that the new one needed to connect.
            while len(source.subscriptions) > 1:
                node.destroy_subscription(source.subscriptions.pop(0))
            if source.feed.qos == "auto" and (
                peers := node.get_publishers_info_by_topic(source.name)
            ):
                self._subscribe(source, best_offered(peers))

    def faults(self, now: float) -> Iterator[str]:
        yield from self._broken
        for source in self._sources:
            qos, facts = PROFILES[source.qos], show(source.gauges[0].fact)
            found = list(topic_faults(self._bench.node, source.name, source.feed.type, qos, True))
            yield from (f"{facts}: {fault}" for fault in found)
            for gauge in () if found else source.gauges:
                if fault := gauge.fault(now):
                    yield f"{show(gauge.fact)}: on {source.name}, {fault}"

    def _ask(self, gauges: Iterable[Gauge], has_news: Callable[[Gauge], bool]) -> list[Percept]:
        values = []
        for gauge in gauges:
            if has_news(gauge):
                values.append(Assignment(gauge.fact, gauge.value))
            self._set_alarm(gauge)
        return [Percept(tuple(values))] if values else []

    def _set_alarm(self, gauge: Gauge) -> None:
        if (time := gauge.wake_at) is None:
            self._alarms.pop(gauge, None)
        else:
            self._alarms[gauge] = time

    def _add(self, feed: Feed, binding: Binding, stale: float) -> None:
        kind = load_interface(feed.type, feed.where)
        reading = settled(feed.reading, kind)
        tested = reading.numeric or reading.equals or (reading.above, reading.below) != (None, None)
        if not reading.field and (tested or not feed.hold):
            advice = "or give `hold`, to make a fact of any message"
            raise fault_at(feed.where, f"name the `field` of {kind.__name__} to read, {advice}")
        gauge = Gauge(feed, reading, binding, stale)
        name = self._bench.resolved(gauge.topic, feed.where)

        def create() -> _Source:
            source = _Source(name, kind, feed)
            self._subscribe(source, "sensor" if feed.qos == "auto" else feed.qos)
            return source

        self._sources.get(name, kind, feed.where, create).gauges.append(gauge)
        self._gauges[gauge.fact] = gauge

    def _subscribe(self, source: _Source, qos: str) -> None:
        if qos != source.qos:
            node, source.qos = self._bench.node, qos
            receive = partial(self._receive, source)
            made = node.create_subscription(source.kind, source.name, receive, PROFILES[qos])
            source.subscriptions.append(made)

    def _receive(self, source: _Source, message: Any) -> None:
        self._bench.node.deliver(Heard(source, message))
