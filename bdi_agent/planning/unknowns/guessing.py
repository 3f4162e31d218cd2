"""Plans on the likeliest assumption, where there is no plan on what is known."""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from bdi_agent.events.planning import Verdict
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import atoms
from bdi_agent.model.plans.cost import ABOUT_EQUAL, chance_of
from bdi_agent.planning.analysis.happenings import effects_of
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.diagnosis import diagnose
from bdi_agent.planning.repair import repair
from bdi_agent.planning.search import search_closed
from bdi_agent.planning.sequences import achieves, cost, is_temporal, slack
from bdi_agent.planning.shortening.improvement import improve
from bdi_agent.planning.steps import Found, Step, Task, solved
from bdi_agent.planning.unknowns.closed_world import doubtful_names, read_negatively
from bdi_agent.planning.unknowns.futility import whatever_is_found
from bdi_agent.planning.unknowns.relevance import relevant_unknowns
from bdi_agent.planning.unknowns.supposing import Suppositions

_MOST_SEARCHES = 60
_SECONDS_FOR_AN_ALTERNATIVE = 1.0


def guess(
    task: Task, likelihoods: Mapping[Fact, float], running: Sequence[Fact], budget: Budget
) -> Found | None:
    """Steps to the goal, or why no finding could help. None leaves the matter to an inquiry."""
    model = task.state.model
    unknown = list(relevant_unknowns(task.state, task.goal, budget))
    sensable = [f for f in unknown if f[0] in model.predicates and model.sensing_calls(f)]
    if not any(fact in likelihoods for fact in sensable):
        return None
    negated = {
        base for name in read_negatively(model, task.goal) for base in model.base_names(name)
    }
    possible = [(fact, True) for fact in sensable]
    possible += [(fact, False) for fact in sensable if fact[0] in negated]
    found = _Guesser(task, possible, likelihoods, budget).likeliest(running)
    if found.solved:
        return found
    if found.verdict is not Verdict.UNSOLVABLE or sensable != unknown or _acts_blindly(task):
        return None
    hopeful = task._replace(state=task.state.copy())
    hopeful.state.restore({fact: True for fact in sensable if fact[0] not in negated})
    return whatever_is_found(diagnose(hopeful, budget.share(_SECONDS_FOR_AN_ALTERNATIVE)))


def improve_on_guess(
    steps: Sequence[Step], running: Sequence[Fact], task: Task, budget: Budget
) -> Sequence[Step] | None:
    """As `improve`, for steps that may assume something. It assumes nothing more."""
    assumed = [each for step in steps for each in step.expected]
    suppositions = Suppositions(task, assumed)
    better = improve(suppositions.spelt_out(steps), running, suppositions.task(assumed), budget)
    if better is None:
        return None
    return _sensing_early(suppositions.real(better), running, task, suppositions)


def _sensing_early(
    steps: list[Step], running: Sequence[Fact], task: Task, suppositions: Suppositions
) -> list[Step]:
    """Each test of an assumption as soon as it can be made, so that a wrong one wastes least."""
    if is_temporal(task.state.model):
        return steps  # A schedule starts every step as soon as it can.
    supposed = suppositions.task(each for step in steps for each in step.expected)
    price = cost(steps, task) + slack(steps, task)
    first = len(list(takewhile(lambda step: step.call in running, steps)))
    for at in [at for at, step in enumerate(steps) if step.expected]:
        for to in range(first, at):
            moved = [*steps[:to], steps[at], *steps[to:at], *steps[at + 1 :]]
            calls = [step.call for step in suppositions.spelt_out(moved)]
            if achieves(calls, supposed) and cost(moved, task) <= price:
                steps = moved
                break
    return steps


def _acts_blindly(task: Task) -> bool:
    """Whether an effect hangs on an unknown fact, so that just trying the action may work."""
    model, doubtful = task.state.model, doubtful_names(task.state)
    conditions = (effect.condition for effect in effects_of(model))
    return any(
        doubtful.intersection(model.base_names(a.name)) for c in conditions for a in atoms(c)
    )


class _Guess(NamedTuple):
    steps: list[Step]
    assumed: list[Literal]
    """The least likely first."""
    chance: float
    price: float


class _Guesser:
    """Searches with different assumptions on offer, trading each for a likelier or cheaper one."""

    def __init__(
        self, task: Task, possible: list[Literal], likelihoods: Mapping[Fact, float], budget: Budget
    ) -> None:
        self._task = task
        self._likelihoods = likelihoods
        self._chances = {each: chance_of([each], likelihoods) for each in possible}
        self._suppositions = Suppositions(task, possible)
        self._budget = budget
        self._guesses: list[_Guess] = []
        self._results: dict[frozenset[Literal], _Guess | None] = {}
        self._outdone: set[Literal] = set()

    def likeliest(self, running: Sequence[Fact]) -> Found:
        found = search_closed(self._suppositions.task(self._chances), self._budget)
        if not found.solved:
            return found
        first = self._likelier(self._record(found), ())
        for assumption in first.assumed:
            self._try_without(assumption, first)
        best = self._best()
        if running:
            onward = repair(running, running, self._suppositions.task(best.assumed), self._time())
            if onward.solved:
                self._guesses.insert(0, self._record(onward))
        return solved(_sensing_early(self._best().steps, running, self._task, self._suppositions))

    def _best(self) -> _Guess:
        least = max(each.chance for each in self._guesses) / ABOUT_EQUAL
        likely = (each for each in self._guesses if each.chance >= least)
        return min(likely, key=lambda each: (each.price, -each.chance))

    def _likelier(self, start: _Guess, banned: Collection[Literal]) -> _Guess:
        """Trades one assumption at a time for clearly likelier ones, while that gains."""
        for weak in start.assumed:
            bar = self._chances[weak] * ABOUT_EQUAL
            offered = [
                each
                for each in self._worth_offering(banned)
                if self._chances[each] > bar or (each in start.assumed and each != weak)
            ]
            if (other := self._search(offered)) and other.chance > start.chance:
                if set(start.assumed) - set(other.assumed) == {weak}:
                    self._outdone.add(weak)
                return self._likelier(other, banned)
        return start

    def _try_without(self, assumption: Literal, first: _Guess) -> None:
        """Goes through the other ways: one may be cheaper, or need fewer assumptions."""
        banned = [assumption]
        while other := self._search(self._worth_offering(banned)):
            new = [e for e in self._likelier(other, banned).assumed if e not in first.assumed]
            if not new or self._chances[new[0]] * ABOUT_EQUAL < self._chances[assumption]:
                return
            banned.append(new[0])

    def _worth_offering(self, banned: Collection[Literal]) -> list[Literal]:
        # A plan is no likelier than any one of its assumptions.
        least = max(each.chance for each in self._guesses) / ABOUT_EQUAL
        return [
            each
            for each, chance in self._chances.items()
            if chance >= least and each not in banned and each not in self._outdone
        ]

    def _search(self, offered: list[Literal]) -> _Guess | None:
        key = frozenset(offered)
        if key not in self._results:
            hopeless = any(key <= tried and not result for tried, result in self._results.items())
            if hopeless or not offered or len(self._results) >= _MOST_SEARCHES:
                return None
            task = self._suppositions.task(offered)._replace(needs_proof=False)
            found = search_closed(task, self._time())
            self._results[key] = self._record(found) if found.solved else None
        return self._results[key]

    def _record(self, found: Found) -> _Guess:
        steps = self._suppositions.real(found.steps)
        assumed = sorted(
            (e for step in steps for e in step.expected), key=self._chances.__getitem__
        )
        chance, price = chance_of(assumed, self._likelihoods), round(cost(steps, self._task), 6)
        self._guesses.append(_Guess(steps, assumed, chance, price))
        return self._guesses[-1]

    def _time(self) -> Budget:
        return self._budget.share(_SECONDS_FOR_AN_ALTERNATIVE, 0.5)
