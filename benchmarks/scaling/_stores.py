"""A store of any size: crates in rooms round a hall, and as many treatments as are asked for."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec

_DOMAIN = """(define (domain store) (:types crate room)
  (:predicates (robot-at ?r - room) (in ?c - crate ?r - room) (holding ?c - crate) (handempty) {})
  (:action go :parameters (?from ?to - room) :precondition (robot-at ?from)
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action pick :parameters (?c - crate ?r - room)
    :precondition (and (robot-at ?r) (in ?c ?r) (handempty))
    :effect (and (holding ?c) (not (in ?c ?r)) (not (handempty))))
  (:action drop :parameters (?c - crate ?r - room) :precondition (and (robot-at ?r) (holding ?c))
    :effect (and (in ?c ?r) (not (holding ?c)) (handempty))) {})"""
_TREATMENT = "(:action {0} :parameters (?c - crate) :precondition (holding ?c) :effect ({0}ed ?c))"
_METHODS = """
tasks: (empty ?r - room)
methods:
  cart-off:
    task: (empty ?r)
    body: (while (in ?c ?r) (achieve (robot-at ?r)) (pick ?c ?r) (go ?r hall) (drop ?c hall))
"""


class Store:
    def __init__(self, seed: int, crates: int = 10, treatments: int = 2, rooms: int = 5) -> None:
        random = Random(seed)
        self.rooms = [f"room{number}" for number in range(rooms)]
        self.room_of = {f"crate{number}": random.choice(self.rooms) for number in range(crates)}
        self.crates = random.sample([*self.room_of], crates)
        words = map("".join, product("bdfgklmnprst", "aeiou", "lmnr", ("b", "ch", "d", "k", "p")))
        self.verbs = random.sample([*words], treatments)

    def agent(self, more: str = "", methods: bool = False) -> AgentSpec:
        predicates = " ".join(f"({verb}ed ?c - crate)" for verb in self.verbs)
        domain = _DOMAIN.format(predicates, " ".join(map(_TREATMENT.format, self.verbs)))
        facts = " ".join(f"(in {crate} {room})" for crate, room in self.room_of.items())
        with TemporaryDirectory() as folder:
            Path(folder, "domain.pddl").write_text(domain)
            Path(folder, "agent.yaml").write_text(
                f"domain: domain.pddl\nfacts: (robot-at hall) (handempty) {facts}\n"
                f"objects: {{room: [hall, {', '.join(self.rooms)}],"
                f" crate: [{', '.join(self.room_of)}]}}\n{_METHODS * methods}{more}"
            )
            spec = load_agent(folder)
        limits = replace(spec.model.limits, improving=0.0)
        return replace(spec, model=replace(spec.model, limits=limits))
