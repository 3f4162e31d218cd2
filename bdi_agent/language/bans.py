"""What the agent was told not to do, and the requests that go straight against it."""

from collections.abc import Iterable

from bdi_agent.events.goals import GoalSummary
from bdi_agent.language.explanations import IN_ENGLISH, effects_of
from bdi_agent.language.requests import aim_of
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.formulas import conjuncts
from bdi_agent.model.methods import Network
from bdi_agent.model.model import Model
from bdi_agent.model.text import formula_from_text


def bans_on(steps: Network, goals: Iterable[GoalSummary], model: Model) -> list[GoalSummary]:
    results = [set(conjuncts(aim_of(steps, model)[0]))]
    for step in steps.subtasks:
        if not step.postponed:
            results.append(
                effects_of(str(step.call), model) if step.call else {*conjuncts(step.goal)}
            )
    return [
        goal
        for goal in goals
        if goal.kind is GoalKind.AVOID
        and goal.origin.endswith(IN_ENGLISH)
        and not goal.state.is_final
        and any(each.issuperset(conjuncts(formula_from_text(goal.goal))) for each in results)
    ]
