"""Answers questions about the beliefs, and finds the question most worth asking next."""

import math
from collections.abc import Sequence
from itertools import islice

from bdi_agent.beliefs.evidence import Chances
from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import NO_PROBABILITY, Answer, Case, Question
from bdi_agent.model.evaluator import cases, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Binding, Formula, Parameter, Quantified

_MOST_CASES = 10_000
_MOST_QUESTIONS = 5
_NEGLIGIBLE = 1e-9


def answer(
    formula: Formula, variables: tuple[Parameter, ...], store: BeliefStore, advise: bool = False
) -> Answer:
    """With variables, the answer as a whole says whether any binding makes it true."""
    state, names = store.state, tuple(variable.name for variable in variables)
    whole = Quantified(False, variables, formula)
    value = truth(whole, state)
    bindings = list(islice(cases(whole, state), _MOST_CASES)) if variables else [({}, False)]
    found = [
        Case(
            tuple(binding[name] for name in names),
            truth(formula, state, binding),
            _probability(formula, binding, store),
        )
        for binding, _ in bindings
    ]
    found.sort(key=lambda case: (not case.holds, -_certainty(case), case.objects))
    probability = found[0].probability if found else NO_PROBABILITY
    questions = _questions(formula, [b for b, _ in bindings], store) if advise else ()
    return Answer(True, "", value, probability, names, tuple(found) if names else (), questions)


def _certainty(case: Case) -> float:
    return 1.0 if case.holds and case.probability == NO_PROBABILITY else case.probability


def _probability(formula: Formula, binding: Binding, store: BeliefStore) -> float:
    net = store.net
    degree = net.degree(formula, binding, net.chance) if net.probabilities else None
    return degree.probability if degree and 0 < degree.probability < 1 else NO_PROBABILITY


def _questions(
    formula: Formula, bindings: Sequence[Binding], store: BeliefStore
) -> tuple[Question, ...]:
    """The open facts behind a formula, by how far their answers would move it on average."""
    net, settings_of = store.net, store.state.model.knowledge.settings_of
    worths: dict[Fact, list[float]] = {}
    for binding in bindings:
        read: dict[Fact, float | None] = {}
        now = net.degree(formula, binding, _supposing({}, store, read))
        if isinstance(formula, Atom):
            read.pop(formula.ground(binding), None)  # To ask just that again is no advice.
        for fact, chance in read.items():
            is_open = chance is None or net.is_in_doubt(fact)
            if now and is_open and settings_of(fact).askable and fact not in net.testimony:
                yes = 0.5 if chance is None else chance
                for supposed, weight in ((1.0, yes), (0.0, 1 - yes)):
                    then = net.degree(formula, binding, _supposing({fact: supposed}, store, {}))
                    shift = abs(then.probability - now.probability) if then else 0.0
                    worths.setdefault(fact, []).append(weight * shift)
    ranked = sorted((-math.fsum(parts), fact) for fact, parts in worths.items())
    return tuple(
        Question(f, -worth) for worth, f in ranked[:_MOST_QUESTIONS] if -worth > _NEGLIGIBLE
    )


def _supposing(
    supposed: dict[Fact, float], store: BeliefStore, read: dict[Fact, float | None]
) -> Chances:
    """The chances that would follow from a supposition. Each fact consulted goes into `read`."""
    net = store.net

    def chance(fact: Fact) -> float | None:
        if fact in supposed:
            return supposed[fact]
        if fact not in read:
            read[fact] = net.weigh(fact, chance) if net.is_in_doubt(fact) else net.chance(fact)
        return read[fact]

    return chance
