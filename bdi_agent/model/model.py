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
from bdi_agent.model.graphs import grouped, reachable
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
        return set(reachable(("object", *types), self.types))

    def could_share_objects(self, first: tuple[str, ...], second: tuple[str, ...]) -> bool:
        """Whether some type, or some object with several, falls under one type of each."""
        kinds = (*zip((*first, *second, *self.types), strict=True), *set(self.objects.values()))
        lineages = (self.supertypes(*kind) for kind in kinds)
        return any(not (each.isdisjoint(first) or each.isdisjoint(second)) for each in lineages)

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
    def fact_signatures(self) -> Signatures:
        return {**self.predicates, **self.functions}

    @cached_property
    def action_signatures(self) -> Signatures:
        return {name: action.parameters for name, action in self.actions.items()}

    @cached_property
    def callables(self) -> Signatures:
        return {**self.tasks, **self.action_signatures}

    def is_call(self, name: str) -> bool:
        """Whether a goal means a task or an action by this name. A predicate goes first."""
        return name in self.callables and name not in self.predicates

    @cached_property
    def tables(self) -> frozenset[str]:
        """The tasks that are condition-action tables."""
        return frozenset(method.head.name for method in self.methods if method.row)

    @cached_property
    def derived(self) -> Mapping[str, frozenset[str]]:
        """Each derived predicate, with every name that its rules read, directly or not."""
        reads: dict[str, tuple[str, ...]] = {}
        for rule in self.rules:
            names = tuple(atom.name for atom in atoms(rule.body))
            reads[rule.predicate] = reads.get(rule.predicate, ()) + names
        return {name: frozenset(reachable(reads[name], reads)) for name in reads}

    @cached_property
    def rules_for(self) -> Mapping[str, list[Rule]]:
        return grouped((rule.predicate, rule) for rule in self.rules)

    @cached_property
    def derived_from(self) -> Mapping[str, list[str]]:
        """For each stored name, the derived predicates that it bears on."""
        return grouped((base, name) for name in self.derived for base in self.base_names(name))

    def circle_of(self, name: str) -> list[str]:
        """The derived predicates that both read this one and are read by it."""
        return sorted(other for other in self.derived[name] if name in self.derived.get(other, ()))

    def is_recursive(self, name: str) -> bool:
        return name in self.derived[name]

    def ways_to_derive(self, fact: Fact) -> Iterator[tuple[Formula, Binding]]:
        """The body of each rule for a derived fact, with the binding that the fact gives it."""
        for _, parameters, body in self.rules_for.get(fact[0], ()):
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
        return fact[0] in self.sensed_names and any(self._sensing(fact))

    def is_sensed(self, fact: Fact) -> bool:
        """Whether it is open, and a sensor must confirm what an action does to it."""
        return fact[0] in self.sensed_names and any(s.observed for s, _ in self._sensing(fact))

    def sensing_calls(self, fact: Fact) -> list[Fact]:
        """The calls that find a fact out. A variable that the fact does not settle stays."""
        return [Atom(s.sensed_by).ground(b) for s, b in self._sensing(fact) if s.sensed_by]

    def _sensing(self, fact: Fact) -> list[tuple[Sensed, Binding]]:
        return [
            (sensed, binding)
            for pattern, sensed in self._sensed_by_name.get(fact[0], ())
            if (binding := unify(pattern, fact)) is not None
        ]

    @cached_property
    def _sensed_by_name(self) -> Mapping[str, list[tuple[Atom, Sensed]]]:
        return grouped((each.pattern[0], (Atom(each.pattern), each)) for each in self.sensed)

    def settings_of(self, action: str) -> ActionSettings:
        return self._settings.get(action) or ActionSettings(action)

    @cached_property
    def _settings(self) -> Mapping[str, ActionSettings]:
        return {settings.action: settings for settings in reversed(self.settings)}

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
