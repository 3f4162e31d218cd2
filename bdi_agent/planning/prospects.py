"""For a goal without a plan: whether a change in the world could give it one."""

from contextlib import suppress
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, PlanRequest
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Number, Parameter, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ANY
from bdi_agent.model.relevance import relevant_names
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.refusal import contradiction, illegality
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.diagnosis import is_beyond_hope
from bdi_agent.planning.steps import Task


def with_prospects(answer: PlanAnswer, request: PlanRequest, budget: Budget) -> PlanAnswer:
    model = request.model
    state = State(model, request.state)
    if contradiction(request.goal, state) or illegality(request.goal, state):
        return replace(answer, contradictory=True)
    names = relevant_names(model, request.goal, request.tasks)
    sensed = [sensed.pattern for sensed in model.sensed if sensed.pattern[0] in names]
    # An action that may set any sensed fact stands for the world.
    effects = (_any_change(pattern, model) for pattern in sensed)
    lucky = replace(model, actions={**model.actions, "": Action("", effects=tuple(effects))})
    task = Task(State(lucky, request.state), request.goal, request.elapsed)
    with suppress(OutOfTimeError):
        if sensed and is_beyond_hope(task, budget):
            return answer
    return replace(answer, blockers=tuple(dict.fromkeys((pattern[0], ANY) for pattern in sensed)))


def _any_change(pattern: Fact, model: Model) -> Effect:
    variables = tuple(map(Parameter, dict.fromkeys(filter(is_variable, pattern))))
    if pattern[0] in model.functions:
        return Effect(Operation.ASSIGN, Atom(pattern), Number(0.0), variables)
    return Effect(Operation.ADD, Atom(pattern), None, variables)
