"""Prefers a plan that leaves the agent's other goals possible."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.formulas import Formula, conjunction, literal
from bdi_agent.model.plans import NOW, Plan
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.projection import project
from bdi_agent.model.state import State
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.milestones import search_ahead
from bdi_agent.planning.search import search_known
from bdi_agent.planning.sequences import achieves, scheduled
from bdi_agent.planning.steps import Step, Task

_SECONDS_FOR_EACH_SEARCH = 1.0


def sparing(
    answer: PlanAnswer,
    request: PlanRequest,
    budget: Budget,
    ask: Callable[[PlanRequest], PlanAnswer],
) -> PlanAnswer:
    """`ask` plans for a request with nothing to spare."""
    state = State(request.model, request.state)

    def share() -> Budget:
        return budget.share(_SECONDS_FOR_EACH_SEARCH, 0.3)

    def steps_to(goal: Formula, start: State) -> tuple[Step, ...] | None:
        found = search_known(Task(start, goal, request.elapsed, needs_proof=False), share())
        return found.steps if found.solved else None

    def lost_after(plan: Plan, goals: list[Formula]) -> list[Formula]:
        after = state.copy()
        flaw = project(plan, after, request.running)
        return [goal for goal in goals if flaw or steps_to(goal, after) is None]

    def assembled(steps: Sequence[Step]) -> Plan:
        return assemble(steps, request.goal, state, request.elapsed, request)

    def without_their_steps(steps: Sequence[Step], goal: Formula) -> Plan:
        """A joint search may do the other goal's work first, which that goal can do for itself."""
        task = Task(state, request.goal, request.elapsed)
        for at in reversed(range(len(steps))):
            fewer = [step.call for step in (*steps[:at], *steps[at + 1 :])]
            if not task.coming and achieves(fewer, task):
                shorter = scheduled(fewer, task)
                steps = steps if lost_after(assembled(shorter), [goal]) else shorter
        return assembled(steps)

    def alternatives(goal: Formula, steps: tuple[Step, ...]) -> Iterator[Plan]:
        if not request.tasks.subtasks and not any(node.method for node in answer.plan.nodes):
            ours = search_ahead(state, request.goal, (goal,), share(), request.elapsed)
            if ours.solved:
                yield without_their_steps(ours.steps, goal)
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
