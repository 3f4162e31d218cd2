"""What `bdi watch` prints into a pipe: one line for each thing that happens."""

from typing import NamedTuple

from bdi_agent.views.records import Entry, GoalRecord
from bdi_agent.views.story import Story
from bdi_agent.views.text import harmless


class Item(NamedTuple):
    time: float
    goal: str
    """Its id; empty for a belief, or for what concerns the whole agent."""
    event: str
    text: str

    def line(self, story: Story) -> str:
        words = story.clock.show(self.time), self.goal or "-", self.event, self.text
        return harmless("{}  {:<12} {:<12} {}".format(*words).rstrip())


class Counts(NamedTuple):
    told: int = 0
    incidents: int = 0
    changes: int = 0

    @classmethod
    def of(cls, story: Story) -> "Counts":
        return cls(len(story.told), len(story.incidents), len(story.beliefs.changes))


def standing_news(story: Story) -> list[Item]:
    """How things stand, for a reader who has just come."""
    now, items = story.clock.last, []
    for goal in story.held.values():
        items += [_arrival(goal)._replace(time=now), Item(now, goal.id, *goal.standing())]
        items += [Item(now, goal.id, "running", r.call) for r in story.running if r.goal is goal]
    return items or [Item(now, "", "idle", "no goals")]


def news_since(story: Story, counts: Counts) -> list[Item]:
    items = [
        Item(change.time, "", "believes", f"{change} ; {change.source}".removesuffix(" ; "))
        for change in story.beliefs.changes[counts.changes :]
        if change.is_news
    ]
    items += [
        Item(time, "", word, text) for time, word, text in story.incidents[counts.incidents :]
    ]
    for goal, entry in story.told[counts.told :]:
        items += [_arrival(goal)] * (entry is goal.entries[0])
        items.append(Item(entry.time, goal.id, entry.word, words_of(entry)))
    return sorted(items, key=lambda item: item.time)


def words_of(entry: Entry) -> str:
    return ": ".join(filter(None, (entry.text, ", ".join(entry.steps))))


def _arrival(goal: GoalRecord) -> Item:
    return Item(goal.arrived, goal.id, "goal", f"{goal.title}, from {goal.origin}")
