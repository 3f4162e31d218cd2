"""Finds the unknown facts that could matter to a goal or task, by working backward from it."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple, TypeAlias

from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.evaluator import Query, instances, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    DURATION,
    And,
    Atom,
    Binding,
    Compare,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    as_assignment,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
    negation,
)
from bdi_agent.model.methods import NO_TASKS, Method, Network
from bdi_agent.model.plans.cost import chance_of
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.happenings import writers
from bdi_agent.planning.analysis.literals import is_static, match
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.unknowns.closed_world import doubtful_names


class _Lead(NamedTuple):
    """A fact that is wanted true or false, or a call (perhaps with variables) to be made."""

    subject: Fact
    wanted: bool | None = None
    """None for a call."""
    needless: bool = False
    """What asks for it holds already, so it matters only if a plan must undo that."""


_Leads: TypeAlias = Iterator[_Lead]


def relevant_unknowns(
    state: State, goal: Formula, budget: Budget, tasks: Network = NO_TASKS
) -> Iterator[Fact]:
    """Nearest to the goal first. Facts behind conditions that already hold come last."""
    return (lead.subject for lead in _unknown_leads(state, goal, budget, tasks))


def likeliest_unknowns(
    state: State, goal: Formula, budget: Budget, tasks: Network, likelihoods: Mapping[Fact, float]
) -> Iterable[Fact]:
    """As `relevant_unknowns`, but first those that most probably have the value wanted."""
    if not likelihoods:
        return relevant_unknowns(state, goal, budget, tasks)

    def rank(lead: _Lead) -> tuple[bool, float]:
        return lead.needless, -chance_of([(lead.subject, bool(lead.wanted))], likelihoods)

    return [lead.subject for lead in sorted(_unknown_leads(state, goal, budget, tasks), key=rank)]


def _unknown_leads(state: State, goal: Formula, budget: Budget, tasks: Network) -> _Leads:
    doubtful = doubtful_names(state)
    if not doubtful:
        return
    tracer = _Tracer(state, doubtful)
    queue: list[tuple[bool, int, int, _Lead]] = []
    order = count()
    queued: set[_Lead] = set()
    followed: set[tuple[Fact, bool | None]] = set()
    given: set[Fact] = set()

    def follow_later(leads: Iterable[_Lead], needless: bool, distance: int) -> None:
        for found in leads:
            budget.check()
            lead = found._replace(needless=True) if needless else found
            if lead not in queued:
                queued.add(lead)
                heapq.heappush(queue, (lead.needless, distance, next(order), lead))

    follow_later([*tracer.formula(goal, {}), *tracer.network(tasks, {})], False, 0)
    while queue:
        needless, distance, _, (subject, wanted, _) = heapq.heappop(queue)
        if (subject, wanted) in followed:
            continue
        followed.add((subject, wanted))
        if wanted is None:
            follow_later(tracer.call(subject), needless, distance + 1)
            continue
        if subject[0] in doubtful and subject not in given and state.get(subject) is None:
            given.add(subject)
            yield _Lead(subject, wanted, needless)
            follow_later(map(_Lead, state.model.sensing_calls(subject)), needless, distance + 1)
        follow_later(tracer.fact(subject, wanted), needless, distance + 1)


class _Join(NamedTuple):
    """A condition with open variables, prepared for tracing."""

    query: Query
    """Gives values to the variables that static parts constrain."""
    static: list[Formula]
    parts: list[tuple[Formula, list[str], list[Parameter], set[tuple[str | None, ...]]]]
    """Each with its settled variables, its open ones, and the values that it was traced for."""


class _Tracer:
    """Takes one step backward. It may leave out a lead that it has given before."""

    def __init__(self, state: State, doubtful: frozenset[str]) -> None:
        self._state = state
        self._model = state.model
        self._doubtful = doubtful
        self._writers = writers(state.model)
        self._joins: dict[tuple[tuple[Parameter, ...], Formula], _Join] = {}
        self._demands = {name: _demands(action) for name, action in state.model.actions.items()}

    def formula(self, formula: Formula, binding: Binding, needless: bool = False) -> _Leads:
        if self._is_settled(formula, binding):
            return
        needless = needless or truth(formula, self._state, binding) is True
        match formula:
            case Atom():
                yield _Lead(formula.ground(binding), True, needless)
            case Not(Atom() as atom):
                yield _Lead(atom.ground(binding), False, needless)
            case And(parts) | Or(parts):
                for part in parts:
                    yield from self.formula(part, binding, needless)
            case Quantified(_, variables, body):
                for instance in instances(variables, self._model, binding):
                    yield from self.formula(body, instance, needless)
            case _:
                yield from (_Lead(a.ground(binding), True, needless) for a in atoms(formula))

    def fact(self, fact: Fact, wanted: bool) -> _Leads:
        model = self._model
        for name, parameters, body in model.rules:
            head = Atom((name, *(parameter.name for parameter in parameters)))
            if (binding := match(head, fact, parameters, model)) is not None:
                yield from self.formula(body if wanted else negation(body), binding)
        for (action, _, _), effect in self._writers[fact[0]]:
            variables = action.parameters + effect.variables
            if (binding := match(effect.target, fact, variables, model)) is None:
                continue
            if effect.operation is (Operation.DELETE if wanted else Operation.ADD):
                yield from self._some(variables, negation(effect.condition), binding)
            else:
                condition = conjunction((effect.condition, self._demands[action.name]))
                yield from self._some(variables, condition, binding)
        for method in model.methods:
            achieved = as_assignment(method.achieves)
            if achieved and achieved[1] is wanted:
                yield from self._method(method, Atom(achieved[0]), fact)

    def call(self, call: Fact) -> _Leads:
        if action := self._model.actions.get(call[0]):
            given = zip(action.variables, call[1:], strict=True)
            known = {name: term for name, term in given if not is_variable(term)}
            yield from self._some(action.parameters, self._demands[action.name], known)
        for method in self._model.methods:
            if method.task is not None:
                yield from self._method(method, method.task, call)

    def network(self, network: Network, binding: Binding) -> _Leads:
        goals = conjunction((network.constraints, *(subtask.goal for subtask in network.subtasks)))
        yield from self._some(network.parameters, goals, binding)
        for subtask in network.subtasks:
            if subtask.call is not None:
                # Numbered, so that no two open arguments look like one variable.
                terms = enumerate(subtask.call.ground(binding))
                yield _Lead(tuple(f"?{at}" if is_variable(term) else term for at, term in terms))

    def _method(self, method: Method, head: Atom, subject: Fact) -> _Leads:
        if head.name != subject[0]:
            return
        given = [at for at, term in enumerate(subject) if not is_variable(term)]
        pattern = Atom(tuple(head.terms[at] for at in given))
        variables = method.body.parameters
        binding = match(pattern, tuple(subject[at] for at in given), variables, self._model)
        if binding is not None:
            yield from self._some(variables, method.context, binding)
            yield from self.network(method.body, binding)

    def _some(self, variables: Iterable[Parameter], condition: Formula, binding: Binding) -> _Leads:
        """The leads of a condition, for each value of its open variables that could meet it."""
        # A condition may read the action's duration, whose value makes no difference here.
        binding = {DURATION: "0", **binding}
        key = tuple(v for v in variables if v.name not in binding), condition
        if key not in self._joins:
            self._joins[key] = self._join(*key)
        query, static, parts = self._joins[key]
        for solution in query.solutions(self._state, binding):
            if any(truth(part, self._state, solution) is False for part in static):
                continue
            for part, settled, rest, traced in parts:
                if (values := tuple(map(solution.get, settled))) not in traced:
                    traced.add(values)
                    for instance in instances(rest, self._model, solution):
                        yield from self.formula(part, instance)

    def _join(self, variables: Iterable[Parameter], condition: Formula) -> _Join:
        free, parts = {v.name: v for v in variables}, conjuncts(condition)
        static = [p for p in parts if is_static(p, self._model) and DURATION not in str(p)]
        joined = free_variables(And(tuple(static)))
        known = conjunction(part for part in static if not self._is_doubtful(part))
        join = _Join(Query([v for v in free.values() if v.name in joined], known), static, [])
        for part in parts:
            used = free_variables(part)
            rest = [v for v in free.values() if v.name in used - joined]
            join.parts.append((part, sorted(used - {v.name for v in rest}), rest, set()))
        return join

    def _is_doubtful(self, formula: Formula) -> bool:
        names = (name for atom in atoms(formula) for name in self._model.base_names(atom.name))
        return not self._doubtful.isdisjoint(names)

    def _is_settled(self, formula: Formula, binding: Binding) -> bool:
        """Whether its truth is known, and nothing can change it."""
        if not isinstance(formula, And | Or):
            return (
                is_static(formula, self._model) and truth(formula, self._state, binding) is not None
            )
        return any(
            is_static(part, self._model)
            and truth(part, self._state, binding) is isinstance(formula, Or)
            for part in formula.parts
        )


def _demands(action: Action) -> Formula:
    """The action's conditions, and that each number which it reads has a value."""
    amounts = [bound.right for bound in action.duration or ()]
    for effect in action.all_effects:
        if effect.amount is not None and not effect.variables:
            changed = [] if effect.operation is Operation.ASSIGN else [effect.target]
            amounts += effect.amount, *changed
    valued = (Compare("=", atom, atom) for amount in amounts for atom in atoms(amount))
    return conjunction((*action.conditions, *valued))
