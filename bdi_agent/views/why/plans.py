"""Why a plan changed."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bdi_agent.events.goals import GoalState, Happening
from bdi_agent.model.facts import show
from bdi_agent.views.records import Entry, GoalRecord
from bdi_agent.views.story import Story
from bdi_agent.views.text import listed
from bdi_agent.views.why.reasons import Reason, named, retold

_CAUSES = (Happening.FAILED, Happening.DIAGNOSED, Happening.CLEANING_UP)
_MOST_CAUSES = 4


class Turn(NamedTuple):
    goal: GoalRecord
    old: Entry
    between: list[Entry]
    new: Entry
    """The next plan; or the call for one, if none has come."""

    @property
    def is_refinement(self) -> bool:
        """It only fills in what was left open."""
        troubles = (Happening.REPLANNING, Happening.CLEANING_UP)
        asked = any(entry.word == Happening.PLANNING for entry in self.between)
        return asked and not any(entry.word in troubles for entry in (*self.between, self.new))


def turns(goal: GoalRecord, time: float) -> Iterator[Turn]:
    old, between = None, list[Entry]()
    for entry in goal.until(time):
        if entry.word != Happening.PLANNED:
            between.append(entry)
            continue
        if old:
            yield Turn(goal, old, between, entry)
        old, between = entry, []
    asked = [at for at, entry in enumerate(between) if entry.word == Happening.REPLANNING]
    if old and asked:
        yield Turn(goal, old, between[: asked[-1]], between[asked[-1]])


def why_turned(story: Story, turn: Turn) -> Reason:
    entries = [*turn.between, turn.new]
    flaws = [entry for entry in entries if entry.word == Happening.REPLANNING]
    if flaws:
        because = flaws[-1].text
    elif turn.is_refinement:
        subject = next(e.text for e in reversed(turn.between) if e.word == Happening.PLANNING)
        because = f"it was time to plan for {subject}"
    else:
        because = turn.new.text or "the last one had run its course"
        because = "the planner found a better one" if because == "a better one" else because
    since = max((e.time for e in entries if e.word == Happening.DONE), default=turn.old.time)
    causes = [e for e in turn.between if e.word in _CAUSES and e.time >= since]
    below = [*_news(story, turn, because), *map(retold, causes[-_MOST_CAUSES:])]
    below.sort(key=lambda reason: reason.time or 0.0)
    if flaws and turn.new.word == Happening.PLANNED and turn.new.text:
        below.append(Reason(f"the new plan is {turn.new.text}"))
    head = f"the plan changed for {named(turn.goal)}: {because}"
    return Reason(head, turn.new.time, [*below, *_difference(turn)])


def _news(story: Story, turn: Turn, because: str) -> Iterator[Reason]:
    """The beliefs that the reason names; or else those that changed by themselves."""
    start, end = turn.old.time, turn.new.time
    changes = {change.fact: change for change in story.beliefs.between(start, end)}.values()
    cited = [change for change in changes if show(change.fact) in because]
    if turn.is_refinement:
        cited = [change for change in changes if change.value and change.source != "acted"]
    for change in (cited or [each for each in changes if each.surprising])[-_MOST_CAUSES:]:
        whose = ", which no running action was meant to change" * change.surprising
        yield Reason(f"{change.source or 'lost'}: {change}{whose}", change.time)
    deeds = [i for i in story.incidents if i.word == "meanwhile" and start <= i.time <= end]
    yield from (Reason(deed.text, deed.time) for deed in deeds[-_MOST_CAUSES:])


def _difference(turn: Turn) -> Iterator[Reason]:
    if turn.new.word != Happening.PLANNED:
        failed = turn.goal.entries[-1].state is GoalState.FAILED
        yield retold(turn.goal.entries[-1]) if failed else Reason("no new plan has come")
        return
    done = Counter(entry.text for entry in turn.between if entry.word == Happening.DONE)
    left, new = Counter(turn.old.steps) - done, Counter(turn.new.steps)
    for word, steps in (("dropped", left - new), ("added", new - left), ("kept", left & new)):
        if steps:
            yield Reason(f"{word} {listed(list(steps.elements()))}")
