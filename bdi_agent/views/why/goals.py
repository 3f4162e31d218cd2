"""Why a goal stands as it does, why it failed, and why something was not done."""

from collections.abc import Iterator

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import GoalState, Happening
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.transitions import unmet
from bdi_agent.views.records import Entry, GoalRecord
from bdi_agent.views.story import Story
from bdi_agent.views.text import counted, listed, with_reason
from bdi_agent.views.why.reasons import Reason, abridged, asker, named, retold

_MOST_TRIES = 24
_BLOCKED = "for a change"
_TRIES = (
    *(Happening.FAILED, Happening.DIAGNOSING, Happening.DIAGNOSED, Happening.REPLANNING),
    *(Happening.PLANNED, Happening.WAITING, Happening.SUSPENDED, Happening.CLEANING_UP),
)


def why_goal(story: Story, goal: GoalRecord, time: float) -> Reason:
    state, reason = goal.standing(time)
    entries = goal.until(time)
    if state.is_final:
        head = f"{named(goal)}, ended: {entries[-1].word}: {reason}"
        return Reason(head, goal.ended, [asker(goal)])
    since = next((e.time for e in reversed(entries) if e.text == reason), None) if reason else None
    below = [asker(goal), *_standing_order(goal, state), *_rival(story, goal, reason, time)]
    return Reason(with_reason(f"{named(goal)}, is {state}", reason), since, below)


def _standing_order(goal: GoalRecord, state: GoalState) -> Iterator[Reason]:
    if state is GoalState.WAITING and goal.wish.get("trigger"):
        yield Reason(f"it acts when {goal.wish['trigger']}")


def _rival(story: Story, goal: GoalRecord, reason: str, time: float) -> Iterator[Reason]:
    rivals = [g for g in story.goals if reason == f"for goal {g.id}" and g.arrived <= time]
    for rival in rivals[-1:]:
        ours, theirs = goal.wish["priority"], rival.wish["priority"]
        if story.desires.get(goal.id, {}).get("when_idle"):
            rank = "comes first, since this one is for idle time"
        elif theirs > ours:
            rank = f"has priority {theirs} against {ours}"
        else:
            rank = f"with priority {theirs} against {ours}, already has its turn"
        yield Reason(f"they cannot act together, and {named(rival)}, {rank}", below=[asker(rival)])


def setbacks(goal: GoalRecord, time: float) -> list[Entry]:
    """Its own failure, those of its steps, and the times that it found no way."""
    return [
        entry
        for entry in goal.until(time)
        if Happening.FAILED in (entry.state, entry.word) or entry.text.startswith(_BLOCKED)
    ]


def why_failed(story: Story, goal: GoalRecord, time: float, call: str = "") -> Reason:
    """With a call, only what concerns that action."""
    entries = [e for e in goal.until(time) if e.word in _TRIES and not e.state.is_final]
    runs = [run for run in goal.runs if run.start <= time and call in ("", run.call)]
    if call:
        entries = [e for e in entries if e.word != Happening.PLANNED and call in e.text]
    failed = sum(run.outcome is Change.FAILED and run.end <= time for run in runs)
    tally = f"{counted(len(runs), 'attempt')} at {call or 'actions'}, of which {failed} failed"
    tally = tally if runs else "no action"
    tried = Reason(f"what was tried: {tally}", below=abridged([*map(retold, entries)], _MOST_TRIES))
    head = why_goal(story, goal, time)
    return head._replace(below=[*head.below, tried] if entries or runs else head.below)


def why_not_goal(story: Story, goal: GoalRecord, time: float) -> Reason:
    state, reason = goal.standing(time)
    if state is GoalState.FAILED or reason.startswith(_BLOCKED):
        return why_failed(story, goal, time)
    head = why_goal(story, goal, time)
    calls = [run.call for run in goal.runs if run.start <= time < run.end]
    news = [Reason(f"it is being pursued, by {listed(calls)}")] * bool(calls)
    delays = (e for e in goal.until(time) if e.word in (Happening.WAITING, Happening.SUSPENDED))
    for entry in [*delays][-1:] if state is not GoalState.WAITING else ():
        if state is not GoalState.SUSPENDED:
            rival = [*_rival(story, goal, entry.text, entry.time)]
            news.append(Reason(with_reason(f"it was {entry.word}", entry.text), entry.time, rival))
    return head._replace(below=[*head.below, *news])


def why_not_action(story: Story, call: Fact, time: float) -> Reason:
    """Of one that has not been run, and is in no plan that is still followed."""
    text, below = show(call), []
    plans = [(g, e) for g in story.goals for e in g.until(time) if text in e.steps]
    for goal, entry in sorted(plans, key=lambda pair: pair[1].time)[-1:]:
        later = goal.until(time)[goal.entries.index(entry) + 1 :]
        ends = (e for e in later if e.word in (Happening.REPLANNING, Happening.PLANNED))
        end = next(ends, None)
        outcome = retold(end) if end else why_goal(story, goal, time)
        below.append(Reason(f"it was planned for {named(goal)}; then", entry.time, [outcome]))
    if not plans:
        below.append(Reason("no goal's plan has called for it"))
    state = story.beliefs.state_at(time)
    action = state.model.actions.get(call[0]) if state else None
    if state and action and len(call) == len(action.parameters) + 1:
        lacking = unmet(action.precondition, state, action.bind(call))
        below.append(Reason(f"it could not start: {lacking}" if lacking else "it could start"))
    return Reason(f"{text} has not been run", below=below)
