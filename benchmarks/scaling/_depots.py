"""A generated agent for the cases that start processes: stock, a corridor and lamps."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from bdi_agent.model.facts import Fact, show

DOMAIN = """(define (domain depot) (:types item shelf cell lamp)
  (:predicates (on ?i - item ?s - shelf) (at ?c - cell) (next ?from ?to - cell) (lit ?l - lamp))
  (:action discard :parameters (?i - item ?s - shelf)
    :precondition (on ?i ?s) :effect (not (on ?i ?s)))
  (:action go :parameters (?from ?to - cell)
    :precondition (and (at ?from) (next ?from ?to)) :effect (and (not (at ?from)) (at ?to)))
  (:action light :parameters (?l - lamp) :effect (lit ?l)))"""


class Depot:
    def __init__(self, seed: int, stock: int = 5, steps: int = 1, lamps: int = 5) -> None:
        random, side = Random(seed), math.isqrt(4 * stock)
        items, shelves = _names("item", side), _names("shelf", side)
        pairs = [("on", item, shelf) for item in items for shelf in shelves]
        random.shuffle(pairs)
        self.stock: list[Fact] = [*pairs[:stock]]
        self.lacking: list[Fact] = [*pairs[stock:]]
        self.cells = random.sample(_names("cell", steps + 1), steps + 1)
        """In the order in which they lie."""
        self.lamps = _names("lamp", lamps)
        self._objects = {"item": items, "shelf": shelves, "cell": self.cells, "lamp": self.lamps}
        self.goal = f"(at {self.cells[-1]})"
        self.walk = [f"(go {here} {there})" for here, there in pairwise(self.cells)]

    def write(self, folder: Path) -> Path:
        """As agent.yaml, domain.pddl and problem.pddl."""
        ways = [("next", *way) for pair in pairwise(self.cells) for way in (pair, pair[::-1])]
        facts = " ".join(map(show, [("at", self.cells[0]), *ways, *self.stock]))
        listed = "".join(f"  {kind}: [{', '.join(n)}]\n" for kind, n in self._objects.items())
        typed = " ".join(f"{' '.join(names)} - {kind}" for kind, names in self._objects.items())
        folder.mkdir(exist_ok=True)
        (folder / "domain.pddl").write_text(DOMAIN)
        (folder / "agent.yaml").write_text(
            f"domain: domain.pddl\nobjects:\n{listed}facts: {facts}\n"
            f"simulation:\n  goal: {self.goal}\n"
        )
        (folder / "problem.pddl").write_text(
            f"(define (problem p) (:domain depot) (:objects {typed})\n"
            f"(:init {facts}) (:goal {self.goal}))"
        )
        return folder


def _names(kind: str, count: int) -> list[str]:
    return [f"{kind}{number}" for number in range(count)]


def typical_wait(work: Callable[..., object], inputs: Iterable[object]) -> float:
    """On the wall clock, since other processes do some of the work. `work` says if it was right."""
    waits = []
    for given in inputs:
        began = time.perf_counter()
        assert work(given), given
        waits.append(time.perf_counter() - began)
    return median(waits)


def share(run: Callable[[int, int], dict[str, float]], name: str) -> Callable[[int, int], float]:
    """One of the times from a cached run that serves several cases."""
    return lambda size, seed: run(size, seed)[name]
