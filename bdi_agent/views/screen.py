"""One frame of `bdi watch`. Everything is a rich Text, so no user's word is read as markup."""

import math
from collections.abc import Iterator

from rich.console import Group
from rich.layout import Layout
from rich.panel import Panel
from rich.text import Text

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import GoalState
from bdi_agent.model.plans import Kind
from bdi_agent.views.news import words_of
from bdi_agent.views.records import GoalRecord
from bdi_agent.views.story import Story
from bdi_agent.views.text import counted, harmless
from bdi_agent.views.tree import rows_of

_SIDE_BY_SIDE = 100
_STYLES = {
    **dict.fromkeys(("active", "started"), "bold cyan"),
    **dict.fromkeys(("achieved", "already true", "done"), "green"),
    **dict.fromkeys(("failed", "unsolvable", "timeout", "invalid"), "bold red"),
    **dict.fromkeys(("waiting", "suspended", "replanning", "stopped", "paused"), "yellow"),
    **dict.fromkeys(("diagnosing", "diagnosed", "meanwhile"), "magenta"),
}
# ASCII, which every terminal has.
_SIGNS = {
    None: ("[ ]", ""),
    Change.STARTED: ("[>]", "bold cyan"),
    Change.REACHED: ("[>]", "yellow"),
    Change.ENDED: ("[x]", "green"),
    Change.FAILED: ("[!]", "bold red"),
    Change.DOUBTED: ("[?]", "bold yellow"),
}
_STOPPED = ("[-]", "yellow")


def frame(story: Story, width: int, height: int, trouble: str = "") -> Layout:
    goals = _goals(story, most=max(1, (height - 12) // 3))
    room = max(height - 1 - (len(goals) + 2), 9)
    wide = width >= _SIDE_BY_SIDE
    below = max(room // 3, 3)
    above = room - below if wide else room - 2 * below
    tree = Layout(_panel("Tree", _trees(story, above - 2)))
    beliefs = Layout(_panel("Belief changes", _changes(story, (above if wide else below) - 2)))
    events = Layout(_panel("Events", _events(story, below - 2)), size=below)
    middle = Layout(size=above if wide else above + below)
    if wide:
        middle.split_row(tree, beliefs)
    else:
        tree.size = above
        middle.split_column(tree, beliefs)
    head = _line(("bdi watch  ", "bold"), (story.clock.show(story.clock.last), ""))
    head.append(f"  {harmless(trouble)}", "bold red")
    whole = Layout()
    top = Layout(_panel("Goals", goals), size=len(goals) + 2)
    whole.split_column(Layout(head, size=1), top, middle, events)
    return whole


def _line(*parts: tuple[str, str]) -> Text:
    pieces = ((harmless(text), style) for text, style in parts)
    return Text.assemble(*pieces, no_wrap=True, overflow="ellipsis")


def _panel(title: str, lines: list[Text]) -> Panel:
    return Panel(Group(*lines), title=title, title_align="left", border_style="bright_black")


def _goals(story: Story, most: int) -> list[Text]:
    held = sorted(story.held.values(), key=lambda goal: goal.standing()[0] is not GoalState.ACTIVE)
    ended = sorted((g for g in story.goals if g.ended < math.inf), key=lambda goal: -goal.ended)
    more = len(held) - most + 1 if len(held) > most > 1 else 0
    shown = [*held, *ended[:3]][: most - bool(more)]
    width = min(max((len(goal.id) for goal in shown), default=0), 32)
    lines = []
    for goal in shown:
        state, reason = goal.standing()
        lines.append(
            _line(
                (f"{goal.id:<{width}} ", "dim"),
                (f"{state:<10}", _STYLES.get(state, "")),
                (goal.title, ""),
                (
                    f"  {reason}" * bool(reason and state is not GoalState.PLANNING),
                    "yellow" * (goal in held),
                ),
                (f"  from {goal.origin}, priority {goal.wish['priority']}", "dim"),
            )
        )
    lines += [_line((f"and {more} more", "dim"))] * bool(more)
    return lines or [_line(("no goals", "dim"))]


def _trees(story: Story, room: int) -> list[Text]:
    goals = [g for g in story.held.values() if g.versions and g.standing()[0] != GoalState.WAITING]
    goals = [g for g in goals if g.standing()[0] in (GoalState.ACTIVE, GoalState.PLANNING)] or goals
    goals = goals[: max(room // 3, 1)]
    lines = [line for goal in goals for line in _tree(story, goal, room // len(goals))]
    return lines or [_line(("no plan is running", "dim"))]


def _tree(story: Story, goal: GoalRecord, room: int) -> Iterator[Text]:
    """As much as fits, round what is running."""
    version = goal.versions[-1]
    progress, rows = version.progress(story.clock.last), rows_of(version)
    yield _line((f"{goal.id}: {goal.text}", "bold"))
    busy = [at for at, row in enumerate(rows) if progress.get(row.node) is not Change.ENDED]
    steps = [at for at in busy if rows[at].kind not in (Kind.SEQUENCE, Kind.PARALLEL)]
    room = max(room - 1, 1)
    start = min(max((steps or [len(rows)])[0] - room // 3, 0), max(len(rows) - room, 0))
    shown = rows[start : start + room]
    if cut := room > 2 and start + room < len(rows):
        shown.pop()
    runs = {run.node: run for run in story.running if run.goal is goal}
    for row in shown:
        change = progress.get(row.node)
        sign, style = _SIGNS.get(change, _STOPPED)
        note = ""
        if row.node in runs:
            note = f"  {story.clock.last - runs[row.node].start:.0f} s"
        elif row.kind is Kind.TABLE and change is Change.STARTED:
            note = "".join(f"  -> {run.call}" for node, run in runs.items() if node < 0)
        yield _line((f"{'  ' * row.depth}{sign} {row.label}", style), (note, "dim"))
    if cut:
        yield _line((f"... {counted(len(rows) - start - len(shown), 'more row')}", "dim"))


def _changes(story: Story, room: int) -> list[Text]:
    return [
        _line(
            (f"{story.clock.show(change.time):>7} ", "dim"),
            (str(change), "yellow" if change.surprising else "" if change.value else "dim"),
            (f"  {change.source}", "dim"),
        )
        for change in story.beliefs.recent(room)
    ]


def _events(story: Story, room: int) -> list[Text]:
    told = [(e.time, e.word, words_of(e)) for _, e in story.told[-room:]]
    latest = sorted([*story.incidents[-room:], *told], key=lambda item: item[0])[-room:]
    return [
        _line(
            (f"{story.clock.show(time):>7} ", "dim"),
            (f"{word:<12}", _STYLES.get(word, "")),
            (text, ""),
        )
        for time, word, text in latest
    ]
