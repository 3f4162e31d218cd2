"""Prefers a plan that leaves the agent's other goals possible."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.causality import link
from bdi_agent.model.formulas import Atom, Formula, conjunction, literal
from bdi_agent.model.plans import NOW, Plan
from bdi_agent.model.projection import project
from bdi_agent.model.state import State
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.search import search
from bdi_agent.planning.steps import Step

_SECONDS_FOR_EACH_SEARCH = 1.0


def sparing(
    answer: PlanAnswer,
    request: PlanRequest,
    budget: Budget,
    ask: Callable[[PlanRequest], PlanAnswer],
) -> PlanAnswer:
    """`ask` plans for a request with nothing to spare."""
    state = State(request.model, request.state)

    def steps_to(goal: Formula, start: State) -> tuple[Step, ...] | None:
        found = search(start, goal, budget.share(_SECONDS_FOR_EACH_SEARCH, 0.3), request.elapsed)
        return found.steps if found.solved else None

    def lost_after(plan: Plan, goals: list[Formula]) -> list[Formula]:
        after = state.copy()
        flaw = project(plan, after, request.running)
        return [goal for goal in goals if flaw or steps_to(goal, after) is None]

    def alternatives(goal: Formula, steps: tuple[Step, ...]) -> Iterator[Plan]:
        if not request.tasks.subtasks and not any(node.method for node in answer.plan.nodes):
            marked, done = _with_milestone(state, request.goal)
            both = steps_to(conjunction((done, goal)), marked) or ()
            if ends := [step.start for step in both if step.call == done.terms]:
                first = both[: [step.call for step in both].index(done.terms)]
                ours = [step for step in first if step.start + step.duration <= ends[0]]
                yield assemble(ours, request.goal, state, request.elapsed, request)
        # Methods cannot be planned jointly with another goal, but can leave what that relies on.
        theirs = link(assemble(steps, goal, state, request.elapsed), state)
        links = theirs.links if isinstance(theirs, Plan) else ()
        given = (
            literal(f, v) for source, _, f, v in links if source == NOW and isinstance(v, bool)
        )
        needs = lost_after(answer.plan, list(dict.fromkeys(given)))
        if needs:
            yield ask(replace(request, goal=conjunction((request.goal, *needs)), spare=())).plan

    if answer.plan.is_open:
        return answer
    lost = lost_after(answer.plan, list(request.spare))
    ways = {goal: steps for goal in lost if (steps := steps_to(goal, state)) is not None}
    safe = [goal for goal in request.spare if goal not in lost]
    if ways and request.purpose is Purpose.IMPROVE:
        return PlanAnswer(request.id, Verdict.NOT_FOUND, reason="a cheaper plan would cost a goal")
    for goal, steps in ways.items():
        for plan in alternatives(goal, steps) if lost_after(answer.plan, [goal]) else ():
            if plan.nodes and not plan.is_open and not lost_after(plan, [goal, *safe]):
                answer = replace(answer, plan=plan)
                safe.append(goal)
                break
    return answer


def _with_milestone(state: State, goal: Formula) -> tuple[State, Atom]:
    """The state in a model with one more action, which records that the goal has held."""
    model, name = state.model, "milestone"
    while name in model.actions or name in model.predicates:
        name += "-"
    done = Atom((name,))
    action = Action(name, precondition=goal, effects=(Effect(Operation.ADD, done),))
    marked = replace(
        model, predicates={**model.predicates, name: ()}, actions={**model.actions, name: action}
    )
    return State(marked, state.values.items()), done
