"""Carries a plan in progress over to a model that has changed under it."""

from collections.abc import Collection

from bdi_agent.deliberation.hierarchy import methods_of, reopened
from bdi_agent.deliberation.intention import Intention
from bdi_agent.model.fitting import has_call
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.model import Model
from bdi_agent.model.plans import NO_PLAN, ROOT, Node, Plan, start_of


def refit(intention: Intention, model: Model, redefined: Collection[str]) -> None:
    """A method that has begun ends as planned, if it still can. The intention must be at rest."""
    course, supervisor = intention.course, intention.means.supervisor
    methods = methods_of(model)
    plan = course.rest()

    def fits(node: Node) -> bool:
        if node.call and not has_call(model, node.call):
            return False
        if node.id in supervisor.begun:
            return node.method in methods and methods[node.method].supervised
        begun = start_of(node.id) in course.passed
        return node.method not in redefined or (begun and node.method in methods)

    to_choose_again = {_choice_behind(node, plan, model) for node in plan.nodes if not fits(node)}
    supervisor.bans = tuple(ban for ban in supervisor.bans if ban.method in methods)
    if to_choose_again:
        plan = NO_PLAN if ROOT in to_choose_again else reopened(plan, to_choose_again)
        course.follow(plan)
        left = plan.by_id.keys() - to_choose_again
        supervisor.begun = {id: entry for id, entry in supervisor.begun.items() if id in left}


def _choice_behind(node: Node, plan: Plan, model: Model) -> int:
    """The innermost task or goal round a node that the model can still be asked for."""
    while node.id != ROOT:
        askable = has_call(model, node.call) if node.call else node.formula != TRUE
        if askable and not node.is_step:
            break
        node = plan.by_id[node.parent]
    return node.id
