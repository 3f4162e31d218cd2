"""All that the agent knows of its world apart from the state, as one immutable value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bdi_agent.model.actions import Action
from bdi_agent.model.declared.actors import Actor
from bdi_agent.model.declared.causes import DiagnosisSettings
from bdi_agent.model.declared.knowledge import Knowledge, Sensed
from bdi_agent.model.declared.phrasings import Phrasing
from bdi_agent.model.declared.settings import ActionSettings, Limits, MemorySettings
from bdi_agent.model.declared.wishes import Desire
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Binding,
    Expression,
    Formula,
    Or,
    Parameter,
    atoms,
    unify,
)
from bdi_agent.model.methods import NO_TASKS, Method, Network

NEVER = Or(())
TOTAL_COST = ("total-cost",)
TOTAL_TIME = ("total-time",)
STATED = "stated:"
"""Before a derived predicate, it names the stored facts that make that true outright."""

Signatures = Mapping[str, tuple[Parameter, ...]]


class Rule(NamedTuple):
    """One way for a derived predicate to hold."""

    predicate: str
    parameters: tuple[Parameter, ...]
    body: Formula


class Timed(NamedTuple):
    """A change that comes by itself, this many seconds from the start."""

    time: float
    fact: Fact
    value: Value


@dataclass(frozen=True)
class Model:
    name: str
    types: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each type but `object`, with its parents."""
    objects: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Constants and objects, each with the types that it was declared to have."""
    predicates: Signatures = field(default_factory=dict)
    functions: Signatures = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    actions: Mapping[str, Action] = field(default_factory=dict)
    tasks: Signatures = field(default_factory=dict)
    methods: tuple[Method, ...] = ()
    timed: tuple[Timed, ...] = ()
    metric: Expression | None = None
    """To be minimised."""
    sensed: tuple[Sensed, ...] = ()
    knowledge: Knowledge = field(default_factory=Knowledge)
    settings: tuple[ActionSettings, ...] = ()
    limits: Limits = field(default_factory=Limits)
    diagnosis: DiagnosisSettings = field(default_factory=DiagnosisSettings)
    memory: MemorySettings = field(default_factory=MemorySettings)
    desires: tuple[Desire, ...] = ()
    pause_while: Formula = NEVER
    actors: tuple[Actor, ...] = ()
    phrasings: tuple[Phrasing, ...] = ()
    lessons: tuple[str, ...] = ()
    """What it has been taught since it was loaded, which the other fields include."""
    version: int = 1

    def __hash__(self) -> int:
        return hash((self.name, self.version, len(self.objects), len(self.actions)))

    def supertypes(self, *types: str) -> set[str]:
        """These types, and all above them."""
        return _reachable({"object", *types}, self.types)

    def has_objects_of(self, fact: Fact) -> bool:
        return all(map(self.objects.__contains__, fact[1:]))

    def objects_of(self, *types: str) -> Mapping[str, None]:
        """The objects of any of these types, as an ordered set."""
        if types not in self._members:
            fits = {
                declared: not self.supertypes(*declared).isdisjoint(types)
                for declared in set(self.objects.values())
            }
            self._members[types] = {o: None for o, kinds in self.objects.items() if fits[kinds]}
        return self._members[types]

    @cached_property
    def _members(self) -> dict[tuple[str, ...], dict[str, None]]:
        return {}

    @cached_property
    def derived(self) -> Mapping[str, frozenset[str]]:
        """Each derived predicate, with every name that its rules read, directly or not."""
        reads: dict[str, tuple[str, ...]] = {}
        for rule in self.rules:
            names = tuple(atom.name for atom in atoms(rule.body))
            reads[rule.predicate] = reads.get(rule.predicate, ()) + names
        return {name: frozenset(_reachable(set(reads[name]), reads)) for name in reads}

    def ways_to_derive(self, fact: Fact) -> Iterator[tuple[Formula, Binding]]:
        """The body of each rule for a derived fact, with the binding that the fact gives it."""
        for name, parameters, body in self.rules:
            if name == fact[0]:
                pairs = list(zip(parameters, fact[1:], strict=True))
                if all(term in self.objects_of(*parameter.types) for parameter, term in pairs):
                    yield body, {parameter.name: term for parameter, term in pairs}

    def base_names(self, name: str) -> list[str]:
        """The stored predicates and functions that decide the facts of this name."""
        return sorted(self.derived[name] - self.derived.keys()) if name in self.derived else [name]

    @cached_property
    def changeable(self) -> frozenset[str]:
        """The predicates and functions that an action or the clock can change."""
        direct = {e.target.name for action in self.actions.values() for e in action.all_effects}
        direct |= {timed.fact[0] for timed in self.timed}
        return frozenset(direct | {name for name, reads in self.derived.items() if reads & direct})

    @cached_property
    def sensed_names(self) -> frozenset[str]:
        """The names of which some fact is unknown by default."""
        return frozenset(sensed.pattern[0] for sensed in self.sensed)

    def fully_known(self) -> "Model":
        """The model of the world itself, to which nothing is unknown."""
        return replace(self, sensed=(), knowledge=Knowledge())

    def is_open(self, fact: Fact) -> bool:
        """Whether it is unknown, rather than false, until something settles it."""
        return fact[0] in self.sensed_names and any(
            unify(Atom(sensed.pattern), fact) is not None for sensed in self.sensed
        )

    def is_sensed(self, fact: Fact) -> bool:
        """Whether it is open, and a sensor must confirm what an action does to it."""
        return fact[0] in self.sensed_names and any(
            sensed.observed and unify(Atom(sensed.pattern), fact) is not None
            for sensed in self.sensed
        )

    def sensing_calls(self, fact: Fact) -> list[Fact]:
        """The calls that find a fact out. A variable that the fact does not settle stays."""
        return [
            Atom(sensed.sensed_by).ground(binding)
            for sensed in self.sensed
            if sensed.sensed_by and (binding := unify(Atom(sensed.pattern), fact)) is not None
        ]

    def settings_of(self, action: str) -> ActionSettings:
        return next((s for s in self.settings if s.action == action), ActionSettings(action))

    def resources(self, call: Fact) -> tuple[str, ...]:
        binding = self.actions[call[0]].bind(call)
        return tuple(binding.get(name, name) for name in self.settings_of(call[0]).uses)


@dataclass(frozen=True)
class Problem:
    """A model, a state to start from, and what is wanted."""

    model: Model
    facts: Mapping[Fact, Value] = field(default_factory=dict)
    goal: Formula = TRUE
    tasks: Network = NO_TASKS


def _reachable(start: set[str], edges: Mapping[str, tuple[str, ...]]) -> set[str]:
    frontier = list(start)
    while frontier:
        for name in edges.get(frontier.pop(), ()):
            if name not in start:
                start.add(name)
                frontier.append(name)
    return start
