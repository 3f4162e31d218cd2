"""Reading files, holding beliefs, and keeping records of them."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count, pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import (
    Ask,
    BeliefSnapshot,
    ChangeObjects,
    Percept,
    SnapshotWanted,
    Tell,
    Why,
)
from bdi_agent.events.part import Begin
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Assignment
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State
from bdi_agent.perception.perception import Perception
from bdi_agent.records.codec import from_plain, to_plain
from bdi_agent.records.log import Founding, PartLog
from bdi_agent.records.storage import Storage
from bdi_agent.replay import replay
from benchmarks.scaling import Case, Growth

_SHELVES = [f"s{at}" for at in range(40)]
_VERSIONS = count(2)
_DEPOT = """(define (domain depot) (:types crate shelf) (:functions (weight ?c - crate))
  (:predicates (at ?c - crate ?s - shelf) (wet ?c - crate) (urgent ?c - crate) (due ?c - crate)
               (leaking ?c - crate) (cold ?s - shelf) (chilled ?c - crate) (icy ?c - crate)))"""
_KNOWLEDGE = """
domain: domain.pddl
beliefs:
  (at ?c ?s): {kind: closed, one: ?s}
  (leaking ?c): {prior: 0.1}
rules:
  - {when: (and (at ?c ?s) (cold ?s)), then: (chilled ?c)}
demons:
  hurry: {when: (and (wet ?c) (urgent ?c)), believe: (due ?c)}
evidence:
  puddle: {when: (wet ?c), then: (leaking ?c), sufficiency: 4}
"""
_DEMON_ON_A_RULE = _KNOWLEDGE.replace(
    "demons:", "demons:\n  frost: {when: (and (chilled ?c) (wet ?c)), believe: (icy ?c)}"
)


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def _typical(work: Callable[[], Any], runs: int = 3) -> tuple[float, Any]:
    samples = [_timed(work) for _ in range(runs)]
    return median(seconds for seconds, _ in samples), samples[-1][1]


def _load(domain: str, agent: str) -> AgentSpec:
    with TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(domain)
        Path(folder, "agent.yaml").write_text(agent)
        return load_agent(folder)


def _chain(size: int, seed: int) -> str:
    """A domain with so many predicates, actions, tasks and methods."""
    pick = partial(Random(seed).randrange, size)
    predicates = " ".join(f"(p{at} ?x - thing)" for at in range(size))
    sections = "\n".join(
        f"""(:task t{at} :parameters (?x - thing))
        (:method m{at} :parameters (?x ?y - thing) :task (t{at} ?x) :precondition (p{pick()} ?y)
          :ordered-subtasks (and (a{pick()} ?x ?y) (t{pick()} ?y)))
        (:action a{at} :parameters (?x ?y - thing) :precondition (and (p{pick()} ?x) (p{pick()} ?y))
          :effect (and (p{at} ?x) (not (p{pick()} ?y))))"""
        for at in range(size)
    )
    return f"(define (domain chain) (:types thing) (:predicates {predicates}) {sections})"


def read_a_domain(size: int, seed: int) -> float:
    domain = Source("domain", _chain(size, seed))
    problem = Source("problem", "(define (problem p) (:objects o - thing) (:goal (p0 o)))")
    seconds, read = _typical(lambda: read_problem(domain, problem))
    assert len(read.model.actions) == len(read.model.methods) == size
    return seconds


def read_an_agent_file(size: int, seed: int) -> float:
    pick, numbers = partial(Random(seed).randrange, size), range(size)

    def section(key: str, lines: Iterable[str]) -> str:
        return f"{key}:\n" + "".join(f"  {line}\n" for line in lines)

    agent = "domain: domain.pddl\nobjects: {thing: o}\n" + "".join(
        (
            section("predicates", (f"- (q{at} ?x - thing)" for at in numbers)),
            section("beliefs", (f"(p{at} ?x): {{stale: 1min}}" for at in numbers)),
            section("actions", (f"a{at}: {{timeout: 9s}}" for at in numbers)),
            section(
                "demons",
                (f"d{at}: {{when: (q{pick()} ?x), believe: (q{at} ?x)}}" for at in numbers),
            ),
            section(
                "methods",
                (
                    f"n{at}: {{task: (t{at} ?x), body: (if (p{pick()} ?x) (a{pick()} ?x ?x))}}"
                    for at in numbers
                ),
            ),
        )
    )
    domain = _chain(size, seed)
    seconds, spec = _typical(lambda: _load(domain, agent))
    assert len(spec.model.knowledge.demons) == len(spec.model.sensed) == size
    assert len(spec.model.methods) == 4 * size
    return seconds


class _Depot:
    """Crates with three given facts each. Those on the first five shelves are chilled."""

    def __init__(self, size: int, seed: int, knowledge: str = _KNOWLEDGE) -> None:
        self.random = Random(seed)
        self.shelf_of = {f"c{at}": self.random.choice(_SHELVES) for at in range(size)}
        self.crates = list(self.shelf_of)
        self.model = _depot_model(size, knowledge)
        self.facts: dict = {("cold", shelf): True for shelf in _SHELVES[:5]}
        for crate, shelf in self.shelf_of.items():
            self.facts |= {("at", crate, shelf): True, ("urgent", crate): True}
            self.facts["weight", crate] = float(self.random.randrange(50))

    def begun(self, begin: Begin = Begin(1)) -> Perception:  # noqa: B008
        perception = Perception(self.model, self.facts)
        perception.handle(begin, 0.0)
        return perception

    def move(self, crate: str) -> Assignment:
        self.shelf_of[crate] = self.random.choice(
            [shelf for shelf in _SHELVES if shelf != self.shelf_of[crate]]
        )
        return Assignment(("at", crate, self.shelf_of[crate]), True)

    def is_chilled(self, crate: str) -> bool:
        return self.shelf_of[crate] in _SHELVES[:5]

    def check(self, state) -> None:
        assert set(state.true_facts("at")) == {("at", *each) for each in self.shelf_of.items()}


@lru_cache
def _depot_model(size: int, knowledge: str):
    crates = " ".join(f"c{at}" for at in range(size))
    objects = f"objects: {{crate: {crates}, shelf: {' '.join(_SHELVES)}}}"
    return _load(_DEPOT, knowledge + objects).model


def read_a_problem(size: int, seed: int) -> float:
    depot = _Depot(size, seed)
    facts = (
        f"({' '.join(fact)})" if value is True else f"(= ({' '.join(fact)}) {value})"
        for fact, value in depot.facts.items()
    )
    text = f"""(define (problem p) (:goal (wet c0)) (:init {" ".join(facts)})
      (:objects {" ".join(depot.crates)} - crate {" ".join(_SHELVES)} - shelf))"""
    seconds, read = _typical(lambda: read_problem(Source("domain", _DEPOT), Source("p", text)))
    assert read.facts == depot.facts
    return seconds


def load_beliefs(size: int, seed: int) -> float:
    depot = _Depot(size, seed)
    seconds, perception = _typical(depot.begun)
    depot.check(perception.store.state)
    return seconds


def _of_one_crate(
    act: Callable[[_Depot, Perception, str], None], knowledge: str = _KNOWLEDGE
) -> Callable[[int, int], float]:
    def seconds(size: int, seed: int) -> float:
        depot = _Depot(size, seed, knowledge)
        perception = depot.begun()
        crates = depot.random.sample(depot.crates, 15)
        return median(_timed(partial(act, depot, perception, crate))[0] for crate in crates)

    return seconds


def _change(depot: _Depot, perception: Perception, crate: str) -> None:
    perception.handle(Percept((depot.move(crate), Assignment(("wet", crate), True))), 1.0)
    assert perception.store.state.get(("due", crate))


def _tell_ask_and_why(depot: _Depot, perception: Perception, crate: str) -> None:
    perception.handle(Tell(f"(wet {crate})"), 1.0)
    (answer,) = perception.handle(Ask(f"(at {crate} ?s)"), 1.0)
    assert [case.objects for case in answer.cases] == [(depot.shelf_of[crate],)]
    assert "by the demon 'hurry'" in perception.handle(Why(f"(due {crate})"), 1.0)[0].reason


def _change_under_a_rule(depot: _Depot, perception: Perception, crate: str) -> None:
    _change(depot, perception, crate)
    assert perception.handle(Ask(f"(chilled {crate})"), 1.0)[0].value is depot.is_chilled(crate)


def _change_under_a_rule_and_a_demon(depot: _Depot, perception: Perception, crate: str) -> None:
    _change(depot, perception, crate)
    assert perception.store.state.get(("icy", crate)) is depot.is_chilled(crate)


def _add_an_object(depot: _Depot, perception: Perception, crate: str) -> None:
    changes, _ = perception.handle(ChangeObjects(add=f"{crate}-twin - crate"), 1.0)
    assert changes.likelihoods == ((("leaking", f"{crate}-twin"), 0.1),)


def derive_recursively(size: int, seed: int) -> float:
    """Which rooms can be reached, along one corridor whose doors are listed in any order."""
    rooms = [f"r{at}" for at in range(size)]
    doors = Random(seed).sample([("door", *pair) for pair in pairwise(rooms)], size - 1)
    domain = """(define (domain floor) (:predicates (in ?r) (door ?r ?s) (reached ?r))
      (:derived (reached ?r) (or (in ?r) (exists (?s) (and (reached ?s) (door ?s ?r))))))"""
    model = _load(domain, f"domain: domain.pddl\nobjects: {{object: {' '.join(rooms)}}}").model
    facts = [(fact, True) for fact in (("in", "r0"), *doors)]
    seconds, reached = _typical(lambda: State(model, facts).get(("reached", rooms[-1])))
    assert reached
    return seconds


def take_a_burst(size: int, seed: int) -> float:
    depot = _Depot(1000, seed)
    perception = depot.begun()
    percepts = [Percept((depot.move(depot.random.choice(depot.crates)),)) for _ in range(size)]
    seconds, _ = _timed(lambda: [perception.handle(percept, 1.0) for percept in percepts])
    depot.check(perception.store.state)
    return seconds


def send_a_snapshot(size: int, seed: int) -> float:
    depot = _Depot(size, seed)
    perception = depot.begun()

    def send() -> Replica:
        (snapshot,), replica = perception.handle(SnapshotWanted(), 1.0), Replica()
        # A version that the codec has not met, so that the model is written and read too.
        snapshot = replace(snapshot, model=replace(snapshot.model, version=next(_VERSIONS)))
        replica.take(from_plain(to_plain(snapshot), BeliefSnapshot))
        return replica

    seconds, replica = _typical(send)
    depot.check(replica.state)
    return seconds


def store_and_restore(size: int, seed: int) -> float:
    depot = _Depot(size, seed)
    percept = Percept(tuple(map(depot.move, depot.crates)))
    with TemporaryDirectory() as folder:
        storage = Storage(Path(folder), "depot", "perception")
        perception = depot.begun(storage.begin("first"))
        storing, _ = _timed(lambda: storage.write(perception.handle(percept, 1.0)[0]))
        restoring, restored = _timed(lambda: depot.begun(storage.begin("first")))
        storage.close()
    depot.check(restored.store.state)
    return storing + restoring


def write_and_replay_a_trace(size: int, seed: int) -> float:
    depot = _Depot(100, seed)
    moves = (Percept((depot.move(depot.random.choice(depot.crates)),)) for _ in range(size))
    events, perception = [Begin(1), *moves], Perception(depot.model, depot.facts)
    founding = Founding(depot.model, tuple(map(Assignment._make, depot.facts.items())))
    with TemporaryDirectory() as folder:
        began = time.process_time()
        log = PartLog(Path(folder), "perception", perception, founding)
        for event in events:
            log.write(1.0, event, perception.handle(event, 1.0))
        log.close()
        assert replay(Path(folder)) == ({"perception": len(events)}, None)
        return time.process_time() - began


def _on_crates(feature: str, growth: Growth, seconds: Callable[[int, int], float]) -> Case:
    return Case(feature, "library", "crates", 20, 1000, growth, seconds)


CASES = [
    Case("read a domain", "library", "actions", 10, 100, Growth.LINEAR, read_a_domain),
    Case("read an agent file", "library", "of each key", 5, 40, Growth.LINEAR, read_an_agent_file),
    _on_crates("read a problem", Growth.LINEAR, read_a_problem),
    _on_crates("load beliefs", Growth.LINEAR, load_beliefs),
    _on_crates("one change", Growth.FLAT, _of_one_crate(_change)),
    _on_crates("tell, ask and why", Growth.FLAT, _of_one_crate(_tell_ask_and_why)),
    _on_crates(
        "a change, then ask a derived fact", Growth.FLAT, _of_one_crate(_change_under_a_rule)
    ),
    _on_crates(
        "a change, to a demon through a rule",
        Growth.FLAT,
        _of_one_crate(_change_under_a_rule_and_a_demon, _DEMON_ON_A_RULE),
    ),
    Case("a recursive rule", "library", "rooms", 5, 50, Growth.LINEAR, derive_recursively),
    # The model is an immutable value, and lists every object.
    _on_crates("add an object", Growth.LINEAR, _of_one_crate(_add_an_object)),
    Case("a burst of percepts", "library", "percepts", 10, 1000, Growth.LINEAR, take_a_burst),
    _on_crates("a snapshot, to a replica", Growth.LINEAR, send_a_snapshot),
    _on_crates("store and restore", Growth.LINEAR, store_and_restore),
    Case(
        "write and replay a trace",
        "library",
        "inputs",
        10,
        1000,
        Growth.LINEAR,
        write_and_replay_a_trace,
    ),
]
