"""Says which task cannot be done, and why."""

from math import inf

from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import show
from bdi_agent.model.formulas import And, Binding, Formula, Quantified, literal, substitute
from bdi_agent.model.methods import Subtask
from bdi_agent.model.state import State
from bdi_agent.model.transitions import unmet
from bdi_agent.planning.hierarchy.agenda import Body, Check, Progress, Root, Sought
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.library import Subject
from bdi_agent.planning.hierarchy.recipes import Foresight, Stage
from bdi_agent.planning.steps import OUT_OF_TIME

_MOST_METHODS = 4


def plainly_impossible(job: Job) -> str | None:
    """A reason that needs no search, which might first try every way to do the earlier tasks."""
    summaries = job.library.summaries
    for subtask, variables in zip(job.root.subtasks, job.root.uses, strict=True):
        if summaries.fewest_actions(subtask) == inf:
            assert subtask.call is not None
            lack = (
                "none of its methods ever ends"
                if summaries.methods[subtask.call.name]
                else "it has no method"
            )
            return f"{subtask.call} cannot be done: {lack}"
        for need in () if variables else summaries.needs(subtask):
            if summaries.is_static(need) and (lack_now := unmet(need, job.state, {})):
                return f"{subtask.call} cannot be done: {lack_now}, and no action changes that"
    return None


def explain(job: Job, dead_end: Progress, state: State) -> str:
    """Why the search could not go on from a node, given the state there."""
    root = dead_end.frame.root
    if dead_end.frame.work is None:
        if lack := unmet(job.goal, state, {}):
            return f"the tasks do not reach the goal: after them, {lack}"
        return "no objects meet the constraints of the tasks"
    if lost := dead_end.situation.unmet & job.required & ~root.attainable:
        wanted = literal(*job.watched[lost.bit_length() - 1])
        return f"the tasks do not reach the goal: none that is left can bring about {wanted}"
    subject, work = dead_end.subject, dead_end.frame.work
    culprit = "" if root.current is None else _words(job.root.subtasks[root.current])
    if isinstance(subject, Sought):
        name = str(subject.goal)
        reason = job.searches[subject.target, dead_end.situation.fingerprint].reason
    elif subject is not None:
        name = show(subject) if isinstance(subject, tuple) else str(subject)
        reason = _why_no_method(job, subject, state)
    elif isinstance(work, Body):
        stage, recipe = work.stage, work.stage.recipe
        known = dict(zip(stage.kept, work.values, strict=True))
        index = next(recipe.ready(stage.started, work.finished))
        name = _words(recipe.subtasks[index], known)
        lacking = _lacking(recipe.stage(stage.started, index, Foresight.FULL), state, known)
        reason = f"it needs {lacking}" if lacking else "its conditions do not hold"
        culprit = name if recipe is job.root else culprit
    elif isinstance(work, Check):
        name, reason = str(work.goal), "its method ends without achieving it"
    else:
        name, reason = culprit, "no decomposition of it works"
    within = "" if culprit in ("", name) else f"{culprit} cannot be done, because "
    return f"{within}{name} cannot be done: {reason}"


def stuck_at(job: Job, furthest: Root) -> str:
    """What to say when the time is up."""
    if furthest.current is None:
        return OUT_OF_TIME.reason
    task = _words(job.root.subtasks[furthest.current])
    return f"{OUT_OF_TIME.reason}: the search got no further than {task}"


def _words(subtask: Subtask, binding: Binding | None = None) -> str:
    return str(substitute(subtask.call or subtask.goal, binding or {}))


def _why_no_method(job: Job, subject: Subject, state: State) -> str:
    reasons = []
    for recipe, binding in job.library.matching(subject)[:_MOST_METHODS]:
        lacking = _lacking(recipe.opening(Foresight.FULL), state, binding)
        outcome = f"needs {lacking}" if lacking else "leads nowhere"
        reasons.append(f"method {recipe.method.name} {outcome}")
    return "; ".join(reasons) or "no method is for these arguments"


def _lacking(stage: Stage, state: State, binding: Binding) -> Formula | None:
    """The first of the stage's conditions that cannot hold together with those before it."""
    for at, condition in enumerate(stage.conditions):
        query = Query(stage.variables, And(tuple(stage.conditions[: at + 1])))
        if next(query.solutions(state, binding), None) is None:
            if isinstance(condition, Quantified) and not condition.universal:
                return substitute(condition.body, binding)
            return substitute(condition, binding)
    return None
