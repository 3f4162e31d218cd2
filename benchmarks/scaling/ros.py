"""From a warm client to the nodes of `bdi up`, whose built-in world ends each action at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import median
from typing import Any

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.goals import Happening, Notice, Outcome
from bdi_agent.model.facts import Assignment, Fact, show
from bdi_agent.nodes.base.wire import to_message
from bdi_agent.nodes.topics import PERCEPTS
from benchmarks.live import live_graph
from benchmarks.scaling import Case, Growth
from benchmarks.scaling._depots import Depot, share, typical_wait

_PATIENCE = 120.0


@contextmanager
def _running(depot: Depot) -> Iterator[tuple[Any, float]]:
    """A client, and how long the agent took to start."""
    with live_graph() as graph:
        folder, began = depot.write(graph.home.with_name("depot")), time.perf_counter()
        graph.up(folder, "--action-time", "0")
        start_up = time.perf_counter() - began
        with graph.client() as client:
            client.await_nodes()
            client.await_agent()
            yield client, start_up


def _starts(client: Any, goal: str) -> list[float]:
    """How long after the goal was sent each of its skills started."""
    starts, began = [], time.perf_counter()

    def hear(notice: Notice) -> None:
        if notice.happening is Happening.STARTED:
            starts.append(time.perf_counter() - began)

    assert client.conclusion(client.submit(goal, hear)).outcome is Outcome.ACHIEVED
    return starts


@cache
def _with_stock(size: int, seed: int) -> dict[str, float]:
    depot = Depot(seed, stock=size)
    with _running(depot) as (client, start_up):

        def lists_the_stock(_: object) -> bool:
            return {b.fact for b in client.beliefs().beliefs if b.value}.issuperset(depot.stock)

        told = [*map(show, depot.lacking[:9])]
        times = {
            "up": start_up,
            "snapshot": typical_wait(lists_the_stock, range(3)),
            "tell": typical_wait(lambda fact: client.tell(fact).done, told),
            "ask": typical_wait(lambda fact: client.ask(fact).value, told),
            "goal": median(_starts(client, f"(lit {lamp})")[0] for lamp in depot.lamps),
        }
        assert {("lit", lamp) for lamp in depot.lamps} <= client.world_facts().keys()
        return times


def _on_stock(feature: str, name: str, growth: Growth) -> Case:
    return Case(feature, "ROS", "facts", 10, 1000, growth, share(_with_stock, name))


def burst(size: int, seed: int) -> float:
    depot = Depot(seed, stock=1000)
    with _running(depot) as (client, _):
        sensor = client.node.create_publisher(PERCEPTS.message_type, PERCEPTS.name, PERCEPTS.qos)

        def sense(facts: list[Fact]) -> bool:
            for fact in facts:
                sensor.publish(to_message(Percept((Assignment(fact, True),)), sensor.msg_type))
            return bool(client.wait(lambda: client.ask(show(facts[-1])).value, _PATIENCE))

        assert client.wait(sensor.get_subscription_count, _PATIENCE)
        bursts = [depot.lacking[at * size : (at + 1) * size] for at in range(3)]
        wait = typical_wait(sense, bursts)
        assert client.ask(f"(and {' '.join(map(show, depot.lacking[: 3 * size]))})").value
        return wait


def each_step(size: int, seed: int) -> float:
    depot = Depot(seed, steps=size)
    with _running(depot) as (client, _):
        starts = _starts(client, depot.goal)
        assert len(starts) == size
        assert client.world_facts()["at", depot.cells[-1]]
        return (starts[-1] - starts[0]) / (size - 1)


def goals_at_once(size: int, seed: int) -> float:
    depot = Depot(seed, lamps=size)
    with _running(depot) as (client, _):
        began = time.perf_counter()
        for id in [client.submit(f"(lit {lamp})") for lamp in depot.lamps]:
            client.conclusion(id)
        wait = time.perf_counter() - began
        assert {("lit", lamp) for lamp in depot.lamps} <= client.world_facts().keys()
        return wait


CASES = [
    _on_stock("start the nodes", "up", Growth.LINEAR),
    _on_stock("get all beliefs", "snapshot", Growth.LINEAR),
    _on_stock("tell a fact", "tell", Growth.FLAT),
    _on_stock("ask about a fact", "ask", Growth.FLAT),
    _on_stock("a goal, to its first skill", "goal", Growth.FLAT),
    Case("a burst, until all is believed", "ROS", "percepts", 10, 100, Growth.LINEAR, burst),
    Case("each step of a plan", "ROS", "steps", 5, 50, Growth.FLAT, each_step),
    Case("achieve goals sent at once", "ROS", "goals", 2, 20, Growth.LINEAR, goals_at_once),
]
