"""Restates a task so that a search may suppose what a sensing action will find.

A sensing action marks the facts that it shows. A made-up action then gives such a fact a value that
is on offer, once, and only if no other action has changed the fact.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.declared.knowledge import Sensed
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Equal, Formula, Parameter, conjunction, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import covers, variables_of
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.sequences import is_temporal
from bdi_agent.planning.steps import SEPARATION, Step, Task
from bdi_agent.planning.unknowns.closed_world import closed


class Suppositions:
    def __init__(self, task: Task, possible: Iterable[Literal]) -> None:
        self._model = model = task.state.model
        kinds = tuple(sorted({(fact[0], value) for fact, value in possible}))
        self._meanings = {_offer((name,), value)[0]: (name, value) for name, value in kinds}
        self._task = closed(task.within(_with_suppositions(model, kinds)))

    def task(self, offered: Iterable[Literal]) -> Task:
        state = self._task.state.copy()
        state.restore({_offer(*each): True for each in offered})
        return self._task._replace(state=state)

    def real(self, steps: Sequence[Step]) -> list[Step]:
        """Without the made-up steps: what each supposes, the first step to show it expects."""
        real: list[Step] = []
        for step in steps:
            if step.call[0] not in self._meanings:
                real.append(step)
                continue
            name, value = self._meanings[step.call[0]]
            fact = (name, *step.call[1:])
            showing = (at for at, other in enumerate(real) if shows(other.call, fact, self._model))
            first = min(showing, key=lambda at: real[at].start + real[at].duration)
            real[first] = real[first]._replace(expected=(*real[first].expected, (fact, value)))
        return real

    def spelt_out(self, steps: Sequence[Step]) -> list[Step]:
        """The reverse of `real`."""
        gap = SEPARATION / 2 if is_temporal(self._model) else 0.0
        spelt: list[Step] = []
        for call, start, duration, expected in steps:
            spelt.append(Step(call, start, duration))
            spelt += [Step(_offer(*each), start + duration + gap) for each in expected]
        return sorted(spelt, key=lambda step: step.start)


def shows(call: Fact, fact: Fact, model: Model) -> bool:
    return any(covers(way, call) for way in model.sensing_calls(fact))


def _offer(fact: Fact, value: bool) -> Fact:
    """Both the fact which allows a supposition, and the call which makes it."""
    return (f"suppose {'' if value else 'not '}{fact[0]}", *fact[1:])


def _shown(fact: Fact) -> Fact:
    return (f"shown {fact[0]}", *fact[1:])


@lru_cache(maxsize=8)
def _with_suppositions(model: Model, kinds: tuple[tuple[str, bool], ...]) -> Model:
    predicates = dict(model.predicates)
    actions = {name: _marking(action, model, kinds) for name, action in model.actions.items()}
    for name, value in kinds:
        signature = tuple(Parameter(f"?{at}", p.types) for at, p in enumerate(predicates[name]))
        fact = (name, *(parameter.name for parameter in signature))
        offer, shown = Atom(_offer(fact, value)), Atom(_shown(fact))
        change = Effect(Operation.ADD if value else Operation.DELETE, Atom(fact))
        effects = (change, *_withdrawals([change], kinds))
        predicates |= {offer.name: signature, shown.name: signature}
        actions[offer.name] = Action(offer.name, signature, conjunction((offer, shown)), effects)
    return replace(model, predicates=predicates, actions=actions)


def _marking(action: Action, model: Model, kinds: Collection[tuple[str, bool]]) -> Action:
    names = {name for name, _ in kinds}
    senses = [
        s for s in model.sensed if s.sensed_by[:1] == (action.name,) and s.pattern[0] in names
    ]
    own = {sensed.pattern[0] for sensed in senses}

    def extended(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        # What an action only may change, and then shows, is still open to a guess.
        settling = (e for e in effects if e.scope is None or e.target.name not in own)
        return (*effects, *_withdrawals(settling, kinds))

    marks = tuple(_mark(sensed, action, model) for sensed in senses)
    return replace(
        action,
        effects=extended(action.effects) + (() if action.durative else marks),
        start_effects=extended(action.start_effects),
        end_effects=extended(action.end_effects) + (marks if action.durative else ()),
    )


def _withdrawals(
    effects: Iterable[Effect], kinds: Collection[tuple[str, bool]]
) -> Iterator[Effect]:
    for effect in effects:
        for name, value in kinds:
            if name == effect.target.name:
                offer = Atom(_offer(effect.target.terms, value))
                yield replace(effect, operation=Operation.DELETE, target=offer)


def _mark(sensed: Sensed, action: Action, model: Model) -> Effect:
    names: dict[str, str] = {}
    fits: list[Formula] = []
    for term, parameter in zip(sensed.sensed_by[1:], action.variables, strict=True):
        if is_variable(term) and term not in names:
            names[term] = parameter
        else:
            fits.append(Equal(parameter, names.get(term, term)))
    rest = [v for name, v in variables_of(sensed.pattern, model).items() if name not in names]
    # New names, which no parameter of the action has.
    names |= {variable.name: f"? {variable.name}" for variable in rest}
    variables = tuple(variable._replace(name=names[variable.name]) for variable in rest)
    target = Atom(_shown(Atom(sensed.pattern).ground(names)))
    return Effect(Operation.ADD, target, variables=variables, condition=conjunction(fits))
