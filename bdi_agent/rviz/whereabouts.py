"""What the beliefs say about where each object is, and how sure they are of it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.model.declared.places import CAME_FROM, Places
from bdi_agent.model.declared.rviz import THIS, WHERE, Support
from bdi_agent.model.evaluator import instances, truth
from bdi_agent.model.formulas import (
    Atom,
    Binding,
    Equal,
    Formula,
    Or,
    Parameter,
    conjunction,
    conjuncts,
    is_variable,
)
from bdi_agent.model.model import Model
from bdi_agent.rviz.picture import ROBOT


class Footing(NamedTuple):
    on: str = ""
    """Empty if it lies on nothing, or if nothing stands out as the likeliest."""
    certain: bool = True


def is_named(places: Places, variable: str) -> Formula:
    return Or(tuple(Equal(variable, name) for name in places.named))


def domain_supports(model: Model, places: Places) -> list[Support]:
    """Each changing relation between an object and a named place is taken to put it there."""
    return [
        Support(
            (Parameter(THIS, declared[0].types), Parameter(WHERE, declared[1].types)),
            conjunction((Atom((name, THIS, WHERE)), is_named(places, WHERE))),
        )
        for name, declared in model.predicates.items()
        if len(declared) == 2 and name != CAME_FROM
        if name in model.changeable or name in model.sensed_names
    ]


def footing(name: str, supports: Iterable[Support], beliefs: Replica) -> Footing:
    model = beliefs.state.model
    chances: dict[str, float] = {}
    for support in supports:
        this, *where = sorted(support.variables, key=lambda variable: variable.name != THIS)
        if name in model.objects_of(*this.types):
            for binding in instances(where, model, {THIS: name}):
                if chance := probability(support.condition, binding, beliefs):
                    on = binding.get(WHERE, ROBOT)
                    chances[on] = max(chance, chances.get(on, 0.0))
    if not chances:
        return Footing()
    best = max(chances.values())
    likeliest = [on for on, chance in chances.items() if math.isclose(chance, best)]
    return Footing(likeliest[0] if len(likeliest) == 1 or best == 1 else "", best == 1)


def probability(formula: Formula, binding: Binding, beliefs: Replica) -> float:
    """A conjunction's parts count as independent, and as false if they have no probability."""
    chance = 1.0
    for part in conjuncts(formula):
        holds = truth(part, beliefs.state, binding)
        if holds is None and isinstance(part, Atom):
            chance *= beliefs.likelihoods.get(part.ground(binding), 0.0)
        elif not holds:
            return 0.0
    return chance


def is_in_doubt(name: str, beliefs: Replica) -> bool:
    """Whether some fact that begins with this object is unknown."""
    model = beliefs.state.model
    for sensed in model.sensed:
        terms, declared = sensed.pattern[1:], model.predicates.get(sensed.pattern[0])
        if not declared or name not in model.objects_of(*declared[0].types):
            continue
        if is_variable(terms[0]) or terms[0] == name:
            pairs = zip(terms, declared, strict=True)
            free = [Parameter(t, p.types) for t, p in pairs if is_variable(t) and t != terms[0]]
            facts = map(Atom(sensed.pattern).ground, instances(free, model, {terms[0]: name}))
            if any(beliefs.state.get(fact) is None for fact in facts):
                return True
    return False


def remarks(name: str, labels: Iterable[Atom], beliefs: Replica) -> list[str]:
    """The name of each of these facts that holds of the object, or may."""
    chances = ((fact.name, probability(fact, {THIS: name}, beliefs)) for fact in labels)
    return [word if chance == 1 else f"{word} {chance:.0%}" for word, chance in chances if chance]
