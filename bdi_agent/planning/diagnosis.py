"""Says which goal has no plan, and which missing fact is to blame."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bdi_agent.events.planning import Verdict
from bdi_agent.model.actions import Operation
from bdi_agent.model.evaluator import Query, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    DURATION,
    TRUE,
    And,
    Atom,
    Binding,
    Equal,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
)
from bdi_agent.model.graphs import grouped
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.literals import is_static, match
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.engine import Strategy, first_plan
from bdi_agent.planning.steps import Task

_SECONDS_FOR_EACH_GOAL = 0.2
_MOST_DEEPER_SUSPECTS = 100


def unmet_goals(task: Task) -> list[Formula]:
    return [part for part in conjuncts(task.goal) if not truth(part, task.state)]


def diagnose(task: Task, budget: Budget, searching: bool = True) -> str | None:
    """For a task that has no plan: the goal that fails even alone, if one is found in time."""
    unmet = unmet_goals(task)
    with suppress(OutOfTimeError):
        optimist = _Optimist(task, budget.share(fraction=0.5))
        for goal in unmet:
            if not truth(_hopeful(goal, task.state.model), optimist.state):
                return f"{goal} cannot be reached{optimist.blame(goal)}"
    for goal in unmet if searching else ():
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
    return not _Optimist(task, budget).reaches_the_goal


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
    return formula if is_static(formula, model) and DURATION not in str(formula) else TRUE


class _Optimist:
    """Every fact that could come true if nothing were ever undone, until the goal holds."""

    def __init__(self, task: Task, budget: Budget) -> None:
        model = task.state.model
        self._budget = budget
        self._sources = list(_sources(model))
        self._model = model
        stored = [source for source in self._sources if source[0].name not in model.derived]
        self._queries = [(target, Query(variables, need)) for target, variables, need in stored]
        self._triggers = grouped(
            (part.name, (part, variables, target, Query(_apart_from(part, variables), need)))
            for target, variables, need in stored
            for part in conjuncts(need)
            if isinstance(part, Atom) and part.name in model.changeable
        )
        rules = tuple(rule._replace(body=_hopeful(rule.body, model)) for rule in model.rules)
        self.state = State(replace(model, rules=rules), task.state.values.items())
        gifts = [timed.fact for timed in task.coming if timed.value is True]
        self.reaches_the_goal = self._grow(self.state, gifts, _hopeful(task.goal, model))

    def _grow(self, state: State, gifts: list[Fact], goal: Formula) -> bool:
        """Each new fact is followed up at once, or a long route would take a round a step."""
        state.restore(dict.fromkeys(gifts, True))

        def add(target: Atom, query: Query, binding: Binding) -> list[Fact]:
            found = {}
            for solution in query.solutions(state, binding):
                self._budget.check()
                found[target.ground(solution)] = True
            return [fact for fact, was in state.restore(found).items() if was is not True]

        while not truth(goal, state):
            new = [fact for target, query in self._queries for fact in add(target, query, {})]
            if not new:
                return False
            for fact in new:
                for atom, variables, target, query in self._triggers.get(fact[0], ()):
                    if (binding := match(atom, fact, variables, self._model)) is not None:
                        new += add(target, query, binding)
        return True

    def blame(self, goal: Formula) -> str:
        """Names the likeliest culprit of those that alone keep the goal out of reach."""
        suspects = sorted(self._lacks_behind(goal, self._sole_lacks), key=self._innocence)
        culprit = suspects[0] if suspects else goal
        with suppress(OutOfTimeError):
            culprit = next((each for each in suspects if self._suffices(each, goal)), culprit)
            for deeper in self._deeper_causes(culprit):
                culprit = deeper
        if culprit == goal:
            return ": nothing that can be done achieves it"
        return f": it needs {culprit}, which nothing that can be done achieves"

    def _deeper_causes(self, lack: Formula) -> Iterator[Atom]:
        """Stored facts, each of which would bring the one before about, and not the reverse."""
        behind = islice(self._lacks_behind(lack, self._joint_lacks), _MOST_DEEPER_SUSPECTS)
        for other in sorted(behind, key=self._innocence):
            if (
                isinstance(other, Atom)
                and other.name not in self._model.derived
                and self._suffices(other, lack)
                and not self._leads_to(lack, other)
            ):
                yield (lack := other)
                if not any(self._ways(other.terms)):
                    return

    def _leads_to(self, lack: Formula, other: Atom) -> bool:
        if not isinstance(lack, Atom) or lack.name in self._model.derived:
            return False
        return lack in self._sole_lacks(other.terms) or self._suffices(lack, other)

    def _lacks_behind(
        self, goal: Formula, lacks: Callable[[Fact], Iterator[Formula]]
    ) -> Iterator[Formula]:
        """Follows missing facts back, as far as they go. The nearest come first."""
        found, seen = [goal], {goal}
        with suppress(OutOfTimeError):
            for lacking in found:
                for part in lacks(lacking.terms) if isinstance(lacking, Atom) else ():
                    if part not in seen and atoms(part):
                        seen.add(part)
                        found.append(part)
                        yield part

    def _innocence(self, lack: Formula) -> tuple[bool, bool, int]:
        """The end of a chain is to blame; and a shut door, say, before a road never built."""
        model, read = self._model, atoms(lack)
        has_a_cause = isinstance(lack, Atom) and any(self._ways(lack.terms))
        sensed = any(model.is_open(atom.terms) for atom in read)
        return has_a_cause, not sensed, max(len(atom.terms) for atom in read)

    def _suffices(self, lack: Formula, goal: Formula) -> bool:
        """Only a stored fact can be granted to try it; any other condition is taken on trust."""
        if not isinstance(lack, Atom) or lack.name in self._model.derived:
            return True
        return self._grow(self.state.copy(), [lack.terms], goal)

    def _ways(self, fact: Fact) -> Iterator[tuple[Binding, list[Parameter], list[Formula]]]:
        """For each action or rule that makes it true: what it binds, leaves free and needs."""
        for target, variables, condition in self._sources:
            if (binding := match(target, fact, variables, self._model)) is not None:
                free = [variable for variable in variables if variable.name not in binding]
                yield binding, free, list(conjuncts(condition))

    def _joint_lacks(self, fact: Fact) -> Iterator[Formula]:
        """What each action or rule lacks once it is given all that it can have, fixtures first."""
        for binding, free, parts in self._ways(fact):
            met: list[Formula] = []
            unmet: list[Formula] = []
            for part in sorted(parts, key=lambda part: not is_static(part, self._model)):
                self._budget.check()
                found = Query(free, conjunction((*met, part))).solutions(self.state, binding)
                (met if any(True for _ in found) else unmet).append(part)
            for solution in Query(free, conjunction(met)).solutions(self.state, binding):
                self._budget.check()
                yield from (substitute(part, solution) for part in unmet)

    def _sole_lacks(self, fact: Fact) -> Iterator[Formula]:
        """Conditions that alone keep some action or rule from making the fact true."""
        for binding, free, parts in self._ways(fact):
            for part in parts:
                if free_variables(part) <= binding.keys() and not truth(part, self.state, binding):
                    yield substitute(part, binding)
            for part in parts:
                rest = conjunction(other for other in parts if other is not part)
                for solution in Query(free, rest).solutions(self.state, binding):
                    self._budget.check()
                    if not isinstance(part, Equal | Not):
                        yield substitute(part, solution)


def _apart_from(atom: Atom, variables: Iterable[Parameter]) -> list[Parameter]:
    return [variable for variable in variables if variable.name not in atom.terms]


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
