"""Spends time on a cheaper plan: searches the whole task anew, and replans stretches of it."""

import math
from collections.abc import Sequence
from itertools import count
from random import Random

from bdi_agent.events.planning import Verdict
from bdi_agent.model.actions import Operation
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    Arithmetic,
    Atom,
    Compare,
    Expression,
    Number,
    atoms,
    conjunction,
)
from bdi_agent.model.model import TOTAL_TIME, Model
from bdi_agent.planning.analysis.happenings import writers
from bdi_agent.planning.analysis.outline import Outline
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, first_plan
from bdi_agent.planning.sequences import (
    achieves,
    after_running,
    cost,
    is_cheaper,
    is_editable,
    scheduled,
    slack,
    without,
)
from bdi_agent.planning.shortening.detours import tidied
from bdi_agent.planning.shortening.optimum import cheaper_plans
from bdi_agent.planning.shortening.windows import variations
from bdi_agent.planning.steps import Step, Task

_SECONDS_FOR_THE_FIRST_ROUND = 1.0
_SHARE_OF_WHOLE_SEARCH = 0.35
_WINDOW_SIZES = (6, 10, 16, 24)


def improve(
    steps: Sequence[Step], running: Sequence[Fact], task: Task, budget: Budget
) -> Sequence[Step] | None:
    """Strictly cheaper steps, if any are found. Where it can, it leaves the running calls be."""
    rest = without((step.call for step in steps), running)
    if (
        running
        and not task.coming
        and (later := after_running(running, task))
        and achieves(rest, later)
    ):
        onward = _Improver(scheduled(rest, later), later, budget).run()
        calls = [*running, *(step.call for step in onward)]
        best = scheduled(calls, task) if achieves(calls, task) else steps
    else:
        best = _Improver(steps, task, budget).run()
    return best if is_cheaper(best, steps, task) else None


def _may_fall(metric: Expression, model: Model) -> bool:
    """Whether an action could lower it, as with a reward that is maximised."""
    match metric:
        case Arithmetic(operator, operands):
            return operator == "-" or any(_may_fall(operand, model) for operand in operands)
        case Atom():
            changes = writers(model).get(metric.name, ())
            return any(effect.operation is not Operation.INCREASE for _, effect in changes)
    return isinstance(metric, Number) and metric.value < 0


class _Improver:
    def __init__(self, steps: Sequence[Step], task: Task, budget: Budget) -> None:
        self._best = steps
        self._cost = cost(steps, task)
        self._task = task
        self._budget = budget
        self._random = Random(0)

    def run(self) -> Sequence[Step]:
        """Rounds of doubling length, until one gains nothing or the best is proved optimal."""
        self._offer(self._best)
        for doublings in count():
            before = self._cost
            round_ = self._budget.share(_SECONDS_FOR_THE_FIRST_ROUND * 2**doublings)
            editable = is_editable((step.call for step in self._best), self._task)
            if self._search_whole(round_.share(fraction=_SHARE_OF_WHOLE_SEARCH if editable else 1)):
                break
            self._replan_stretches(round_)
            if self._cost > before - slack(self._best, self._task) or not self._budget.remaining:
                break
        return self._best

    def _search_whole(self, budget: Budget) -> bool:
        """Returns whether the engine proved that it has nothing cheaper."""
        model = self._task.state.model
        metric = model.metric
        timeless = metric is not None and Atom(TOTAL_TIME) not in atoms(metric)
        falling = metric if metric and timeless and _may_fall(metric, model) else None
        for found in cheaper_plans(self._task, budget.share(fraction=0.5 if falling else 1)):
            if found.solved:
                self._offer(found.steps)
        if falling:
            return self._underbid(falling, budget)
        return found.verdict is Verdict.UNSOLVABLE

    def _underbid(self, metric: Expression, budget: Budget) -> bool:
        """Kairos optimises only costs that add up, so a lower metric is made part of the goal."""
        task = self._task
        while math.isfinite(before := self._cost):
            lower = Compare("<", metric, Number(before))
            harder = task._replace(goal=conjunction((task.goal, lower)))
            found = first_plan(harder, budget, Strategy.PORTFOLIO)
            if found.solved:
                self._offer(found.steps)
            if self._cost >= before:
                return found.verdict is Verdict.UNSOLVABLE
        return False

    def _replan_stretches(self, budget: Budget) -> None:
        task = self._task
        if not is_editable((step.call for step in self._best), task):
            return
        idle, outlined = 0, None
        while budget.remaining and idle < len(_WINDOW_SIZES) * len(self._best):
            calls, before = [step.call for step in self._best], self._cost
            if calls != outlined:
                outlined, outline = calls, Outline(calls, task.goal, task.state.model)
            size = self._random.choice(_WINDOW_SIZES)
            for changed in variations(calls, outline, size, task, budget, self._random):
                self._offer(scheduled(changed, task))
            idle = 0 if self._cost < before else idle + 1

    def _offer(self, steps: Sequence[Step]) -> None:
        """An equal plan is taken too, since it may open new gains."""
        steps = tidied(steps, self._task, self._budget)
        if (price := cost(steps, self._task)) <= self._cost:
            self._best, self._cost = steps, price
