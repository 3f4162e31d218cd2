"""Says why a fact is believed, down to sources and times; or why it is not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bdi_agent.beliefs.ledger import REPORTED, Held
from bdi_agent.beliefs.premises import Derivations, Premise, premises
from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.declared.knowledge import Demon
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Value, show, show_number
from bdi_agent.model.formulas import (
    Atom,
    Binding,
    Equal,
    Formula,
    Quantified,
    conjuncts,
    free_variables,
    substitute,
    unify,
)
from bdi_agent.model.plans import ANY
from bdi_agent.model.state import State

_MOST_LINES = 200


class _Step(NamedTuple):
    text: str
    reasons: Sequence["_Step | Premise"] = ()


def explain(formula: Formula, store: BeliefStore, now: float) -> str:
    """One line for each step, with its reasons indented below it."""
    state, prover = store.state, _Prover(store, now)
    root: _Step | Premise
    if isinstance(formula, Atom):
        root = formula.terms
    else:
        verdict = show_state(truth(formula, state))
        root = _Step(f"{formula} is {verdict}", premises(formula, state, {}) or ())
    lines: list[str] = []
    stack: list[tuple[int, _Step | Premise]] = [(0, root)]
    while stack and len(lines) < _MOST_LINES:
        depth, item = stack.pop()
        step = prover.step(item)
        lines.append("  " * depth + step.text)
        stack += [(depth + 1, reason) for reason in reversed(step.reasons)]
    return "\n".join(lines + ["... and more; ask why of one of these"] * bool(stack))


def show_state(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "unknown" if value is None else show_number(value)


def show_age(seconds: float) -> str:
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit} ago"
    return f"{max(seconds, 0):.1f} s ago"


def show_probability(probability: float) -> str:
    """Never rounded to a certainty."""
    return f"{min(max(probability, 0.001), 0.999):.3f}"


class _Prover:
    def __init__(self, store: BeliefStore, now: float) -> None:
        self._store = store
        self._state = store.state
        self._now = now
        self._derivations = Derivations(store.state)
        self._explained: set[Fact] = set()

    def step(self, item: "_Step | Premise") -> _Step:
        if isinstance(item, _Step):
            return item
        if isinstance(item, str):
            return _Step(item)
        how, reasons = (
            self._derived(item) if item[0] in self._state.model.derived else self._stored(item)
        )
        if reasons and item in self._explained:
            how, reasons = "see above", ()
        self._explained.add(item)
        return _Step(f"{show(item)} is {show_state(self._state.get(item))}: {how}", reasons)

    def _ago(self, time: float) -> str:
        return show_age(self._now - time)

    def _derived(self, fact: Fact) -> _Step:
        state = self._state
        if state.get(fact):
            body, found = self._derivations.of(fact)
            return _Step(f"derived from {body}", found)
        ways = [
            _Step(f"a rule needs {substitute(body, binding)}", premises(body, state, binding) or ())
            for body, binding in state.model.ways_to_derive(fact)
            if not _is_for_another(body, binding, state)
        ]
        return _Step("no rule proves it", ways)

    def _stored(self, fact: Fact) -> _Step:
        ledger = self._store.ledger
        held = ledger.held.get(fact) or ledger.blanks.get(fact)
        if held is None:
            how = "nothing settles it" if self._state.get(fact) is None else "nothing supports it"
            return _Step(how, [*self._loss(fact), *self._evidence(fact), *self._untried(fact)])
        past = [*self._loss(fact)] if held.value is not True else []
        when = f"{held.source} {self._ago(held.time)}"
        if held.source in REPORTED:
            return _Step(when, past)
        if held.source is Origin.INFERRED:
            assert held.rule is not None
            kind = "demon" if isinstance(held.rule, Demon) else "constraint"
            return _Step(f"{when} by the {kind} '{held.rule.name}'", [*self._grounds(held), *past])
        return _Step(when, [*self._evidence(fact), *past])

    def _grounds(self, held: Held) -> Sequence[Premise]:
        def usable(fact: Fact) -> bool:
            watched = fact in held.grounds or (fact[0], ANY) in held.grounds
            return watched or fact[0] in self._state.model.derived

        if isinstance(held.rule, Demon):
            return premises(held.rule.condition, self._state, held.binding, usable) or ()
        return [ground for ground in held.grounds if ANY not in ground]

    def _loss(self, fact: Fact) -> Iterator[_Step]:
        loss = self._store.ledger.losses.get(fact)
        if loss and loss.held.value != self._state.get(fact):
            was = f"{show_state(loss.held.value)} ({loss.held.source} {self._ago(loss.held.time)})"
            text = f"it was {was} until {self._ago(loss.time)}, when {loss.reason}"
            yield _Step(text, [loss.cause] if loss.cause else ())

    def _evidence(self, fact: Fact) -> Iterator[_Step]:
        net = self._store.net
        if not net.is_in_doubt(fact):
            return
        reasons = [
            _Step(f"{witness or 'somebody'} put it at {word.probability:g}, {self._ago(word.time)}")
            for witness, word in net.testimony.get(fact, {}).items()
        ]
        for rule, binding, _, factor in net.influences(fact, net.chance):
            if factor != 1:
                text = f"the evidence '{rule.name}' multiplies its odds by {factor:.3g}"
                reasons.append(_Step(text, premises(rule.condition, self._state, binding) or ()))
        prior = self._state.model.knowledge.settings_of(fact).prior
        probability = show_probability(net.probabilities[fact])
        yield _Step(f"its probability is {probability}, from a prior of {prior:g}", reasons)

    def _untried(self, fact: Fact) -> Iterator[_Step]:
        """What could have settled a fact that nothing does."""
        state, inference = self._state, self._store.inference
        for clash in inference.constraints.against(fact, state):
            rivals = [other for other in clash.facts if other != fact]
            yield _Step(f"the constraint '{clash.constraint.name}' rules it out", rivals)
        for head, _ in inference.demons.by_conclusion.get(fact[0], ()):
            if head.value and (binding := unify(head.pattern, fact)) is not None:
                free = tuple(v for v in head.demon.variables if v.name not in binding)
                needed = substitute(head.demon.condition, binding)
                whole = Quantified(False, free, needed) if free else needed
                text = f"the demon '{head.demon.name}' needs {needed}"
                yield _Step(text, premises(whole, state, {}) or ())
        if state.get(fact) is None:
            for call in state.model.sensing_calls(fact):
                yield _Step(f"{show(call)} would sense it")


def _is_for_another(body: Formula, binding: Binding, state: State) -> bool:
    """Whether the rule's head names other objects than the fact does."""
    while isinstance(body, Quantified) and not body.universal:
        body = body.body
    tests = (part for part in conjuncts(body) if isinstance(part, Equal))
    return any(free_variables(t) <= binding.keys() and not truth(t, state, binding) for t in tests)
