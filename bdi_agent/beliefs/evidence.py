"""The inference net: the probability of each fact that has a prior."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from bdi_agent.beliefs import odds
from bdi_agent.beliefs.ledger import DOUBTFUL, Ledger
from bdi_agent.beliefs.odds import Degree
from bdi_agent.beliefs.triggers import stored_patterns
from bdi_agent.model.declared.knowledge import Evidence
from bdi_agent.model.evaluator import Probe, instances, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, And, Atom, Binding, Formula, Not, Or, Quantified

Chances: TypeAlias = Callable[[Fact], float | None]
"""The probability of a stored fact: 0 or 1 if it is certain, None if there is none."""


class Testimony(NamedTuple):
    probability: float
    time: float


class Influence(NamedTuple):
    rule: Evidence
    binding: Binding
    condition: Degree
    factor: float


class Net:
    def __init__(self, ledger: Ledger) -> None:
        self.probabilities: dict[Fact, float] = {}
        """What the evidence says, even of a fact that is settled otherwise."""
        self.testimony: dict[Fact, dict[str, Testimony]] = {}
        """What each witness last said."""
        self._ledger = ledger
        self.prepare()

    def prepare(self) -> None:
        """For the ledger's model as it is now."""
        model = self._ledger.state.model
        self._settings_of = model.knowledge.settings_of
        self._rules: dict[str, list[tuple[Evidence, Probe]]] = {}
        self.readers: dict[str, list[tuple[Evidence, Probe]]] = {}
        for rule in model.knowledge.evidence:
            probe = Probe(rule.conclusion, rule.variables, TRUE)
            self._rules.setdefault(rule.conclusion[0], []).append((rule, probe))
            concluded = [v for v in rule.variables if v.name in rule.conclusion]
            for pattern in dict.fromkeys(p for p, _ in stored_patterns(rule.condition, model)):
                probe = Probe(pattern, concluded, TRUE)
                self.readers.setdefault(pattern[0], []).append((rule, probe))

    def borne_on_by(self, fact: Fact) -> Iterator[tuple[Evidence, Fact]]:
        for rule, probe in self.readers.get(fact[0], ()):
            for binding in probe.bindings(fact, self._ledger.state):
                yield rule, Atom(rule.conclusion).ground(binding)

    def is_in_doubt(self, fact: Fact) -> bool:
        """Whether it has a probability, and nothing certain is known of it."""
        held = self._ledger.held.get(fact)
        return fact in self.probabilities and (held is None or held.source in DOUBTFUL)

    def chance(self, fact: Fact) -> float | None:
        if self.is_in_doubt(fact):
            return self.probabilities[fact]
        value = self._ledger.state.get(fact)
        return None if value is None else float(value)

    def weigh(self, fact: Fact, chances: Chances) -> float:
        """The probability that its prior, its witnesses and its rules give a fact."""
        prior = self._settings_of(fact).prior
        heard = self.testimony.get(fact, {}).values()
        factors = [odds.odds(word.probability) / odds.odds(prior) for word in heard]
        factors += [influence.factor for influence in self.influences(fact, chances)]
        return odds.updated(prior, factors)

    def influences(self, fact: Fact, chances: Chances) -> Iterator[Influence]:
        prior = self._settings_of(fact).prior
        for rule, probe in self._rules.get(fact[0], ()):
            for binding in probe.bindings(fact, self._ledger.state):
                if degree := self.degree(rule.condition, binding, chances):
                    yield Influence(rule, binding, degree, odds.factor(rule, degree, prior))

    def degree(self, formula: Formula, binding: Binding, chances: Chances) -> Degree | None:
        state = self._ledger.state
        match formula:
            case Atom(terms) if terms[0] not in state.model.derived:
                fact = formula.ground(binding)
                chance = chances(fact)
                if chance is None:
                    return None
                return Degree(chance, self._settings_of(fact).prior or chance)
            case Not(part):
                inner = self.degree(part, binding, chances)
                return inner and inner.opposite()
            case And(parts) | Or(parts):
                join = odds.all_of if isinstance(formula, And) else odds.any_of
                return join(self.degree(part, binding, chances) for part in parts)
            case Quantified(universal, variables, body):
                join = odds.all_of if universal else odds.any_of
                cases = instances(variables, state.model, binding)
                return join(self.degree(body, case, chances) for case in cases)
        value = truth(formula, state, binding)
        if value is not None:
            return Degree(float(value), float(value))
        if isinstance(formula, Atom) and not state.model.is_recursive(formula.name):
            ways = state.model.ways_to_derive(formula.ground(binding))
            return odds.any_of(self.degree(body, case, chances) for body, case in ways)
        return None
