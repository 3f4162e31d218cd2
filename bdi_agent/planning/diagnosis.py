"""Says which goal has no plan, and which missing fact is to blame."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bdi_agent.events.planning import Verdict
from bdi_agent.model.actions import Operation
from bdi_agent.model.evaluator import Query, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    TRUE,
    And,
    Atom,
    Equal,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
)
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.engine import Strategy, first_plan
from bdi_agent.planning.literals import is_static, match
from bdi_agent.planning.steps import Task

_SECONDS_FOR_EACH_GOAL = 0.2


def diagnose(task: Task, budget: Budget) -> str | None:
    """For a task that has no plan: the goal that fails even alone, if one is found in time."""
    unmet = [part for part in conjuncts(task.goal) if not truth(part, task.state)]
    with suppress(OutOfTimeError):
        optimist = _Optimist(task, budget.share(fraction=0.5))
        for goal in unmet:
            if not truth(_hopeful(goal, task.state.model), optimist.state):
                return f"{goal} cannot be reached{optimist.blame(goal)}"
    for goal in unmet:
        alone = task._replace(goal=goal)
        if not budget.remaining:
            break
        if len(conjuncts(task.goal)) == 1 or (
            first_plan(alone, budget.share(_SECONDS_FOR_EACH_GOAL), Strategy.LANDMARKS).verdict
            is Verdict.UNSOLVABLE
        ):
            return f"{goal} cannot be reached by any sequence of actions"
    return None


def is_beyond_hope(task: Task, budget: Budget) -> bool:
    """Whether the goal would be out of reach even if nothing were ever undone."""
    return not truth(_hopeful(task.goal, task.state.model), _Optimist(task, budget).state)


def _hopeful(formula: Formula, model: Model) -> Formula:
    """The formula without what more true facts could not bring about, yet might come about."""
    match formula:
        case And(parts):
            return conjunction(_hopeful(part, model) for part in parts)
        case Or(parts):
            return Or(tuple(_hopeful(part, model) for part in parts))
        case Quantified(universal, variables, body):
            return Quantified(universal, variables, _hopeful(body, model))
        case Atom() | Equal() | Not(Equal()):
            return formula
    return formula if is_static(formula, model) and "?duration" not in str(formula) else TRUE


class _Optimist:
    """Every fact that could come true if nothing were ever undone."""

    def __init__(self, task: Task, budget: Budget) -> None:
        model = task.state.model
        self._budget = budget
        self._sources = list(_sources(model))
        self._model = model
        rules = tuple(rule._replace(body=_hopeful(rule.body, model)) for rule in model.rules)
        self.state = State(replace(model, rules=rules), task.state.values.items())
        self._grow([timed.fact for timed in task.coming if timed.value is True])

    def _grow(self, gifts: list[Fact]) -> None:
        state = self.state
        for fact in gifts:
            state.set(fact, True)
        queries = [
            (target, Query(variables, condition))
            for target, variables, condition in self._sources
            if target.name not in self._model.derived
        ]
        growing = True
        while growing:
            growing = False
            for target, query in queries:
                new = []
                for binding in query.solutions(state):
                    self._budget.check()
                    new.append(target.ground(binding))
                for fact in new:
                    growing |= state.set(fact, True) is not True

    def blame(self, goal: Formula) -> str:
        """Follows single missing facts back, as far as they go."""
        seen = {goal}
        lacking = goal
        while isinstance(lacking, Atom):
            options = [part for part in self._sole_lacks(lacking.terms) if part not in seen]
            if not options:
                break
            # A fact that could change is a likelier culprit than, say, a road that was never built.
            lacking = min(options, key=lambda part: is_static(part, self._model))
            seen.add(lacking)
        if lacking is goal:
            return ": nothing that can be done achieves it"
        return f": it needs {lacking}, which nothing that can be done achieves"

    def _sole_lacks(self, fact: Fact) -> Iterator[Formula]:
        """Conditions that alone keep some action or rule from making the fact true."""
        for target, variables, condition in self._sources:
            binding = match(target, fact, variables, self._model)
            if binding is None:
                continue
            free = [variable for variable in variables if variable.name not in binding]
            parts = conjuncts(condition)
            for part in parts:
                if free_variables(part) <= binding.keys() and not truth(part, self.state, binding):
                    yield substitute(part, binding)
            for part in parts:
                rest = conjunction(other for other in parts if other is not part)
                for solution in Query(free, rest).solutions(self.state, binding):
                    self._budget.check()
                    if not isinstance(part, Equal | Not):
                        yield substitute(part, solution)


def _sources(model: Model) -> Iterator[tuple[Atom, tuple[Parameter, ...], Formula]]:
    """Each atom that an action or rule makes true, with its variables and what it hopes for."""
    for name, parameters, body in model.rules:
        yield Atom((name, *(p.name for p in parameters))), parameters, _hopeful(body, model)
    for action in model.actions.values():
        for effect in action.all_effects:
            if effect.operation is Operation.ADD:
                later = () if effect in action.start_effects else action.conditions[1:]
                condition = conjunction((action.precondition, *later, effect.condition))
                variables = action.parameters + effect.variables
                yield effect.target, variables, _hopeful(condition, model)
