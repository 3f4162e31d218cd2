"""The problems that the planning benchmarks run on: a folder of them, and generated ones."""

from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State

BLOCKS = """(define (domain blocks) (:requirements :strips)
  (:predicates (on ?x ?y) (ontable ?x) (clear ?x) (holding ?x) (handempty))
  (:action pick-up :parameters (?x)
    :precondition (and (clear ?x) (ontable ?x) (handempty))
    :effect (and (holding ?x) (not (clear ?x)) (not (ontable ?x)) (not (handempty))))
  (:action put-down :parameters (?x)
    :precondition (holding ?x)
    :effect (and (ontable ?x) (clear ?x) (handempty) (not (holding ?x))))
  (:action stack :parameters (?x ?y)
    :precondition (and (holding ?x) (clear ?y))
    :effect (and (on ?x ?y) (clear ?x) (handempty) (not (holding ?x)) (not (clear ?y))))
  (:action unstack :parameters (?x ?y)
    :precondition (and (on ?x ?y) (clear ?x) (handempty))
    :effect (and (holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (handempty)))))"""

COURIER = """(define (domain courier) (:requirements :strips :typing) (:types place parcel)
  (:predicates (at ?p - place) (door ?p ?q - place) (lies ?x - parcel ?p - place)
               (carried ?x - parcel))
  (:action go :parameters (?p ?q - place)
    :precondition (and (at ?p) (door ?p ?q)) :effect (and (at ?q) (not (at ?p))))
  (:action take :parameters (?x - parcel ?p - place)
    :precondition (and (at ?p) (lies ?x ?p)) :effect (and (carried ?x) (not (lies ?x ?p))))
  (:action leave :parameters (?x - parcel ?p - place)
    :precondition (and (at ?p) (carried ?x)) :effect (and (lies ?x ?p) (not (carried ?x)))))"""


class Case(NamedTuple):
    name: str
    domain: str
    problem: str

    def request(self, timeout: float) -> PlanRequest:
        read = read_problem(Source("domain", self.domain), Source(self.name, self.problem))
        state = State(read.model, read.facts.items()).assignments()
        return PlanRequest(1, read.model, state, read.goal, timeout=timeout)


def from_folder(folder: Path) -> list[Case]:
    """Every problem that lies beside a domain.pddl; under classical/, if there is such a folder."""
    root = folder / "classical" if (folder / "classical").is_dir() else folder
    return [
        Case(f"{path.parent.name}/{path.stem}", domain.read_text(), path.read_text())
        for domain in sorted(root.rglob("domain.pddl"))
        for path in sorted(domain.parent.glob("*.pddl"))
        if path != domain
    ]


def random_towers(size: int, seed: int) -> Case:
    """From random towers to others. As in the competitions, the goal leaves their feet open."""
    random = Random(seed)
    blocks = [f"b{number}" for number in range(size)]

    def towers() -> list[list[str]]:
        order = random.sample(blocks, size)
        cuts = sorted(random.sample(range(1, size), round(size**0.5) - 1))
        return [order[low:high] for low, high in pairwise([0, *cuts, size])]

    def stacked(piles: list[list[str]]) -> str:
        return " ".join(f"(on {upper} {lower})" for p in piles for lower, upper in pairwise(p))

    start = towers()
    ends = " ".join(f"(ontable {pile[0]}) (clear {pile[-1]})" for pile in start)
    facts = f"(handempty) {ends} {stacked(start)}"
    problem = _problem("blocks", " ".join(blocks), facts, stacked(towers()))
    return Case(f"towers-{size}/{seed}", BLOCKS, problem)


def random_deliveries(side: int, parcels: int, seed: int) -> Case:
    """Parcels to carry between the rooms of a square floor."""
    random = Random(seed)
    rows = [[f"r{x}-{y}" for x in range(side)] for y in range(side)]
    rooms = [room for row in rows for room in row]
    lines = (*rows, *zip(*rows, strict=True))
    doors = " ".join(f"(door {p} {q}) (door {q} {p})" for line in lines for p, q in pairwise(line))
    names = [f"p{number}" for number in range(parcels)]
    start, goal = (" ".join(f"(lies {n} {random.choice(rooms)})" for n in names) for _ in range(2))
    objects = f"{' '.join(rooms)} - place {' '.join(names)} - parcel"
    problem = _problem("courier", objects, f"(at {rooms[0]}) {doors} {start}", goal)
    return Case(f"deliveries-{side}x{parcels}/{seed}", COURIER, problem)


def _problem(domain: str, objects: str, facts: str, goals: str) -> str:
    return (
        f"(define (problem generated) (:domain {domain}) (:objects {objects})"
        f" (:init {facts}) (:goal (and {goals})))"
    )
