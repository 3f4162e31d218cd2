"""Why an action: what it serves, back to the goal and who asked for it."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import Happening
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, show, show_value
from bdi_agent.model.formulas import TRUE, Quantified, free_variables, substitute, unify
from bdi_agent.model.plans import ROOT, Kind, Link, Node, Plan, is_end, node_at
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.purposes import plainly_linked, purposes
from bdi_agent.views.records import Entry, GoalRecord, Run, Version
from bdi_agent.views.story import Story
from bdi_agent.views.text import listed
from bdi_agent.views.why.reasons import Reason, abridged, asker, fate, named, retold

_MOST_LINKS = 6


def why_run(story: Story, run: Run) -> Reason:
    below = list(_grounds(story, run.goal, run.version, run.node, run.start, run.call))
    earlier = takewhile(lambda other: other is not run, run.goal.runs)
    tries = [other for other in earlier if other.call == run.call]
    if tries and tries[-1].outcome is Change.FAILED:
        last = tries[-1]
        again = Reason(f"it is tried again, having failed: {last.reason}", last.end)
        diagnoses = [e for e in run.goal.until(run.start) if e.diagnosis and e.time >= last.end]
        below.append(again._replace(below=[*map(retold, diagnoses[:1])]))
    return Reason(fate(run, story.clock), run.start, below)


def why_node(story: Story, goal: GoalRecord, version: Version, node: int, time: float) -> Reason:
    """Of a task, a wait, or an action that has not started."""
    step, change = version.plan.by_id[node], version.progress(time).get(node)
    stage = "is planned" if change is None else "is done" if change is Change.ENDED else "has begun"
    how = f", by the method {step.method}" * bool(step.method)
    below = list(_grounds(story, goal, version, node, version.time, str(step)))
    return Reason(f"{step} {stage}{how}", version.time, below)


def _grounds(
    story: Story, goal: GoalRecord, version: Version, id: int, time: float, call: str
) -> Iterator[Reason]:
    plan, entries = version.plan, goal.until(time)
    node = plan.by_id.get(id)
    if node is None:
        progress = version.progress(time)
        tables = [s for s in plan.steps if s.kind is Kind.TABLE and s.id in progress]
        node = tables[-1] if tables else plan.by_id[ROOT]
        yield from _row_for(story, tuple(call[1:-1].split()), time)
        yield Reason(f"in following the table {node.subject}")
    elif look := next((e for e in entries[-2:] if _calls_for(e, call)), None):
        yield Reason(f"to diagnose {look.text}", look.time)
    elif node.senses:
        yield Reason(f"to find out {listed([*map(show, node.senses)])}")
    else:
        links = _links(story, version, node)
        yield from abridged([Reason(_served(each, plan)) for each in links], _MOST_LINKS, "step")
    while node.parent > ROOT:
        node = plan.by_id[node.parent]
        if node.method:
            context = f", which applies when {node.context}" * (node.context != TRUE)
            yield Reason(f"as part of {node.subject}, by the method {node.method}{context}")
    first = next(each for each in goal.versions if each.intention == version.intention)
    if first is not goal.versions[0] and (tidying := _tidying(goal, first)):
        yield Reason(f"to clean up: {tidying.text}", tidying.time)
    if change := _last_replanning(goal.until(version.time)):
        yield Reason(f"in a plan that was changed because {change.text}", change.time)
    trigger = goal.wish.get("trigger")
    occasion = [Reason(f"it acts when {trigger}, or a plan would bring that about")] * bool(trigger)
    yield Reason(f"for {named(goal)}", below=[asker(goal), *occasion])


def _row_for(story: Story, call: Fact, time: float) -> Iterator[Reason]:
    """The trace does not name the row, so this is the first that has the call and applied."""
    state, positions = story.beliefs.state_at(time), Counter[str]()
    for row in (each for each in state.model.methods if each.row) if state else ():
        positions[row.head.name] += 1
        for step in row.body.subtasks:
            if state and step.call and (binding := unify(step.call, call)) is not None:
                condition = substitute(row.context, binding)
                free = tuple(p for p in row.body.parameters if p.name in free_variables(condition))
                if truth(Quantified(False, free, condition), state):
                    when = "no row above applied" if condition == TRUE else f"{condition} held"
                    place = f"row {positions[row.head.name]} of {row.head.name}"
                    yield Reason(f"{place} calls for it, and {when}")
                    return


def _calls_for(entry: Entry, call: str) -> bool:
    return entry.word == Happening.DIAGNOSING and f": {call} " in entry.text


def _tidying(goal: GoalRecord, first: Version) -> Entry | None:
    """The notice that began this version's intention, if that is a clean-up."""
    planning = (Happening.PLANNING, Happening.PLANNED, Happening.WAITING)
    before = (e for e in reversed(goal.entries[: first.told]) if e.word not in planning)
    entry = next(before, None)
    return entry if entry and entry.word == Happening.CLEANING_UP else None


def _last_replanning(entries: list[Entry]) -> Entry | None:
    """If the plan in force came of one."""
    askings = (e for e in reversed(entries) if e.word in (Happening.PLANNING, Happening.REPLANNING))
    entry = next(askings, None)
    return entry if entry and entry.word == Happening.REPLANNING else None


def _links(story: Story, version: Version, node: Node) -> list[Link]:
    """Commands carry no links, so they are derived again from the beliefs of that moment."""
    if (state := story.beliefs.state_after(version.heard)) is None:
        return []
    for run in reversed(version.under_way):
        state.restore({tuple(pair["fact"]): pair["value"] for pair in run.flux})
    linked = link(version.plan, state, [run.node for run in version.under_way])
    exact = purposes(linked, node.id) if isinstance(linked, Plan) else []
    return exact or purposes(plainly_linked(version.plan, state.model), node.id)


def _served(link: Link, plan: Plan) -> str:
    consumer = plan.by_id[node_at(link.consumer)]
    if consumer.id == ROOT:
        who = "the goal"
    elif consumer.method and not is_end(link.consumer):
        who = f"the method {consumer.method}"
    elif consumer.kind is Kind.SEQUENCE and not consumer.call:
        who = f"the subgoal {consumer}"
    else:
        who = str(consumer)
    if link.value is None:
        return f"to change {show(link.fact)}, which {who} depends on"
    return f"so that {show_value(link.fact, link.value)}, which {who} needs"
