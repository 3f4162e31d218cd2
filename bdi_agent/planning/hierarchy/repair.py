"""Mends a plan from the smallest enclosing task outwards, and keeps what still works."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Formula, conjunction, literal, substitute
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.plans import (
    NO_PLAN,
    ROOT,
    Kind,
    Node,
    Plan,
    in_order,
    is_end,
    node_at,
    root_for,
    start_of,
)
from bdi_agent.model.plans.projection import Flaw
from bdi_agent.model.plans.splicing import inserted, replaced, subtrees
from bdi_agent.model.transitions import updates
from bdi_agent.planning.budget import OutOfTimeError
from bdi_agent.planning.hierarchy.afresh import answer, followed_by
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.library import library_of
from bdi_agent.planning.hierarchy.portfolio import PATIENCE
from bdi_agent.planning.hierarchy.remains import (
    BRIDGE,
    asked_for,
    begun,
    network_of,
    rest_of_method,
)
from bdi_agent.planning.hierarchy.replanning import Draft, Replanner
from bdi_agent.planning.hierarchy.situations import literals_of
from bdi_agent.planning.hierarchy.surgery import enclosing, needs_of, state_before

_MOST_MENDS = 25
_MOST_CHOICES = 12 * PATIENCE
"""Past this much search among methods, planning afresh is the better bet."""
_TOLERATED_GROWTH = 1.1
_FEW_STEPS = 3
_NOTHING = in_order([root_for(TRUE)])

Mend = Callable[[Replanner, Plan, Flaw], Iterator[Draft | None]]


def repair(planner: Replanner, plan: Plan, flaw: Flaw | None = None) -> PlanAnswer:
    """Give a flaw only if projecting the plan would not show it."""
    request = planner.request
    draft = Draft(plan, flaw) if flaw else planner.judge(_without_met_goals(planner, plan))
    if draft.flaw and not flaw:
        draft = planner.judge(_without_bridges(draft.plan))
    if draft.flaw is None:
        return PlanAnswer(request.id, Verdict.SOLVED, draft.plan)
    tasks = _tasks_left(planner, plan)

    def attempt(remedy: Callable[[Replanner], Plan]) -> Plan:
        with suppress(OutOfTimeError):
            return remedy(replace(planner, budget=planner.budget.share(fraction=0.4)))
        return NO_PLAN

    # In a supervised method a false precondition is a subgoal, and no finished step is redone.
    step = draft.plan.by_id[node_at(draft.flaw.point)]
    if step.kind is Kind.ACTION and _is_supervised(draft.plan.by_id[step.parent], planner):
        bridged = attempt(lambda p: _mended(p, draft, _by_any_means))
        if bridged.nodes:
            return PlanAnswer(request.id, Verdict.SOLVED, bridged)
    mended = attempt(lambda p: mended_by_methods(p, draft))
    if not mended.nodes or len(mended.steps) > _TOLERATED_GROWTH * len(plan.steps) + _FEW_STEPS:
        fresh = attempt(lambda p: _afresh(p, plan, tasks, 2 * PATIENCE).plan)
        if fresh.nodes and (not mended.nodes or len(fresh.steps) < len(mended.steps)):
            mended = fresh
    if not mended.nodes and flaw is None:
        mended = attempt(lambda p: _mended(p, draft, _by_any_means))
    if mended.nodes:
        return PlanAnswer(request.id, Verdict.SOLVED, mended)
    last = _afresh(planner, plan, followed_by(tasks, request.goal))
    if last.verdict is Verdict.UNSOLVABLE and begun(plan, library_of(request.model), ()):
        # That a half-done task cannot be done from its start does not show that it cannot be ended.
        return replace(last, verdict=Verdict.NOT_FOUND)
    return last


def mended_by_methods(planner: Replanner, draft: Draft) -> Plan:
    return _mended(planner, draft, _by_methods)


def _is_supervised(node: Node, planner: Replanner) -> bool:
    recipe = library_of(planner.state.model).recipes.get(node.method)
    return recipe is not None and recipe.method.supervised


def _mended(planner: Replanner, draft: Draft, mend: Mend) -> Plan:
    """For each flaw in turn, the first mend that leaves none, or else that gets furthest."""
    for _ in range(_MOST_MENDS):
        assert draft.flaw is not None
        best = draft
        for candidate in filter(None, mend(planner, draft.plan, draft.flaw)):
            if candidate.flaw is None:
                return candidate.plan
            best = min(best, candidate, key=lambda option: option.unsound)
        if best is draft:
            break
        draft = best
    return NO_PLAN


def _by_methods(planner: Replanner, plan: Plan, flaw: Flaw) -> Iterator[Draft | None]:
    library = library_of(planner.state.model)
    # What is wrong at a node's end may be put right by the last thing that starts before it.
    earlier = plan.timeline[: plan.timeline.index(flaw.point) + 1]
    culprit = plan.by_id[node_at(flaw.point)]
    if not culprit.is_step:
        culprit = plan.by_id[node_at(next(p for p in reversed(earlier) if not is_end(p)))]
    if culprit.kind is Kind.ACTION and _is_done(planner, plan, culprit):
        yield planner.judge(replaced(plan, [culprit], _NOTHING))
    next_level = 0
    for level, node in enumerate(enclosing(plan, culprit)):
        if planner.choices > _MOST_CHOICES:
            return
        # Recursion nests tasks by the thousand, so the steps outwards grow.
        if level < next_level and node.parent != ROOT:
            continue
        next_level = level + 1 + level // 2
        if not node.is_step:
            yield planner.redo(plan, [node], network_of(plan, [node]))
        if rest := rest_of_method(plan, node, library):
            yield planner.redo(plan, *rest)


def _by_any_means(planner: Replanner, plan: Plan, flaw: Flaw) -> Iterator[Draft | None]:
    """With steps that no method asked for, to restore what the rest or the next step needs."""
    model, node = planner.state.model, plan.by_id[node_at(flaw.point)]
    point = start_of(node.id) if node.is_step else flaw.point
    condition = node.formula if is_end(point) else node.context
    if node.kind is Kind.ACTION:
        action = model.actions[node.call[0]]
        condition = substitute(action.precondition, action.bind(node.call, node.duration))

    def bridged(goal: Formula) -> Draft | None:
        hurried = replace(planner, budget=planner.budget.share(fraction=0.5))
        with suppress(OutOfTimeError):
            job = hurried.job(plan, point, followed_by(NO_TASKS, goal))
            part = answer(job, planner.request.id, planner.next_id(plan), PATIENCE).plan
            if part.nodes[1:]:
                bridge = part.nodes[1]
                marked = bridge._replace(method=BRIDGE)
                part = replace(part, nodes=(part.nodes[0], marked, *part.nodes[2:]))
                return planner.judge(inserted(plan, point, part))
        return None

    later = plan.timeline[plan.timeline.index(point) :]
    is_static = library_of(model).summaries.is_static
    yield bridged(conjunction(n for n in needs_of(plan, later, model) if not is_static(n)))
    yield from _by_methods(planner, plan, flaw)
    yield bridged(condition)
    # Where the goal says what a task is for, reaching that in another way is as good as the task.
    for task in list(enclosing(plan, node))[-1:]:
        if purpose := _purpose(planner, plan, task):
            yield planner.redo(plan, [task], followed_by(NO_TASKS, conjunction(purpose)))


def _purpose(planner: Replanner, plan: Plan, task: Node) -> list[Formula]:
    """What holds already is no purpose: the goal also names what other goals keep."""
    if task.call and _is_supervised(task, planner):
        # An agent file's task is asked for in its own right, whatever goal follows it.
        return []
    before = state_before(plan, start_of(task.id), planner.state, planner.request.running)
    parts = _contribution(planner, plan, task, planner.request.goal)
    return [part for part in parts if not truth(part, planner.state) and not truth(part, before)]


def _is_done(planner: Replanner, plan: Plan, step: Node) -> bool:
    """Whether the world already shows all that an action would do."""
    state = state_before(plan, start_of(step.id), planner.state, planner.request.running)
    action = state.model.actions[step.call[0]]
    binding = action.bind(step.call, step.duration)
    phases = action.start_effects, action.effects + action.end_effects
    made = {
        u.fact: u.value for part in phases for u in updates(part, state, binding) if not u.relative
    }
    return bool(made) and all(state.get(fact) == value for fact, value in made.items())


def _without_bridges(plan: Plan) -> Plan:
    """They served a world that has changed again, and are rebuilt if they are still needed."""
    for node in plan.nodes:
        if node.method == BRIDGE and node.id in plan.by_id:
            plan = replaced(plan, [plan.by_id[node.id]], _NOTHING)
    return plan


def _without_met_goals(planner: Replanner, plan: Plan) -> Plan:
    """Drop the work on a goal at hand that holds, unless all that is left is to tidy up."""
    if not plan.steps:
        return plan
    for node in reversed(list(enclosing(plan, plan.steps[0]))):
        if node.call or node.is_step or not truth(node.formula, planner.state):
            continue
        if not node.method or _contribution(planner, plan, node, node.formula):
            passed = Node(planner.next_id(plan), ROOT, Kind.PARALLEL, formula=node.formula)
            passed = passed._replace(method=BRIDGE) if node.method == BRIDGE else passed
            shorter = replaced(plan, [node], in_order([root_for(TRUE), passed]))
            if planner.judge(shorter).unsound <= planner.judge(plan).unsound:
                return shorter
    return plan


def _contribution(planner: Replanner, plan: Plan, top: Node, goal: Formula) -> list[Formula]:
    """The literals of the goal whose facts some step under this node is meant to change."""
    model = planner.state.model
    touched: set[Fact] = set()
    for node in subtrees(plan, [top]):
        if node.kind is Kind.ACTION:
            action = model.actions[node.call[0]]
            touched |= {e.target.ground(action.bind(node.call)) for e in action.all_effects}
        elif node.is_step:
            touched |= {fact for fact, _ in literals_of(node.formula, model)}
    return [literal(fact, value) for fact, value in literals_of(goal, model) if fact in touched]


def _tasks_left(planner: Replanner, plan: Plan) -> Network:
    request, left = planner.request, asked_for(plan.children[ROOT])
    if not request.tasks.subtasks and all(n.is_step or not n.call for n in left):
        return followed_by(NO_TASKS, request.goal)
    # Steps up to one that finds something out were only the way to it.
    left = left[max((at + 1 for at, node in enumerate(left) if node.senses), default=0) :]
    untouched = not begun(plan, library_of(request.model), request.running)
    if (
        untouched
        and request.tasks.parameters
        and sum(bool(n.call) for n in left) == len(request.tasks.subtasks)
    ):
        return request.tasks
    return network_of(plan, left)


def _afresh(
    planner: Replanner, plan: Plan, tasks: Network, patience: float = float("inf")
) -> PlanAnswer:
    request = planner.request
    job = Job(
        tasks, request.goal, planner.state, planner.budget, request.elapsed, planner.may_postpone
    )
    return answer(job, request.id, planner.next_id(plan), patience)
