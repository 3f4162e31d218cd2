"""Forward rules, indexed by what they read and by what they conclude."""

from collections.abc import Iterator
from typing import NamedTuple

from bdi_agent.beliefs.triggers import Triggers
from bdi_agent.model.declared.knowledge import Demon
from bdi_agent.model.evaluator import Probe, Query
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Atom, Binding
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.model.strata import Forward


class Head(NamedTuple):
    demon: Demon
    level: int
    pattern: Atom
    value: Value


class Firing(NamedTuple):
    demon: Demon
    binding: Binding


class Demons:
    """One that retracts or raises a goal concludes a private fact, and fires as that comes true."""

    def __init__(self, model: Model, levels: dict[Forward, int]) -> None:
        self.private: dict[str, Demon] = {}
        self.triggers: Triggers[list[Head]] = Triggers(model)
        self.by_conclusion: dict[str, list[tuple[Head, Probe]]] = {}
        self._heads: list[tuple[Demon, list[Head]]] = []
        for demon in model.knowledge.demons:
            heads = [Head(demon, levels[demon], Atom(f), value) for f, value in demon.believes]
            if demon.retracts or demon.raises_goal:
                # No predicate has a space in its name.
                flag = Atom((f"demon {demon.name}", *(v.name for v in demon.variables)))
                self.private[flag.name] = demon
                heads.append(Head(demon, levels[demon], flag, True))
            self._heads.append((demon, heads))
            self.triggers.add(heads, demon.variables, demon.condition)
            for head in heads:
                probe = Probe(head.pattern.terms, demon.variables, demon.condition)
                self.by_conclusion.setdefault(head.pattern.name, []).append((head, probe))

    def holding(self, state: State) -> Iterator[tuple[list[Head], Binding]]:
        for demon, heads in self._heads:
            for binding in Query(demon.variables, demon.condition).solutions(state):
                yield heads, binding

    def concluding(self, fact: Fact, state: State) -> Iterator[tuple[Head, Binding]]:
        for head, probe in self.by_conclusion.get(fact[0], ()):
            for binding in probe.bindings(fact, state):
                yield head, binding

    def firing(self, flag: Fact) -> Firing:
        demon = self.private[flag[0]]
        names = (variable.name for variable in demon.variables)
        return Firing(demon, dict(zip(names, flag[1:], strict=True)))
