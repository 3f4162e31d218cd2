"""The shape of an answer, and the lines that many answers share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import Happening
from bdi_agent.views.clock import Clock
from bdi_agent.views.records import Entry, GoalRecord, Plain, Run
from bdi_agent.views.text import counted, harmless, listed, with_reason

_RAISERS = {"demon": "raised by the demon", "desire": "raised by the standing desire"}
_ENDINGS = {Change.ENDED: "was done", Change.FAILED: "failed"}


class Reason(NamedTuple):
    text: str
    time: float | None = None
    below: Sequence["Reason"] = ()


class Unanswerable(Exception):
    """The question names something that the trace does not know."""


def lines_of(reasons: Sequence[Reason], clock: Clock) -> list[str]:
    flat = [
        ("" if reason.time is None else clock.show(reason.time), "  " * depth + reason.text)
        for depth, reason in _flattened(reasons, 0)
    ]
    width = max((len(time) for time, _ in flat), default=0)
    return [harmless(f"{time:>{width}}  {text}" if width else text) for time, text in flat]


def plain_of(reason: Reason, clock: Clock) -> Plain:
    when = None if reason.time is None else clock.show(reason.time)
    below = [plain_of(each, clock) for each in reason.below]
    return {"text": reason.text, "time": reason.time, "clock": when, "because": below}


def _flattened(reasons: Iterable[Reason], depth: int) -> Iterator[tuple[int, Reason]]:
    for reason in reasons:
        yield depth, reason
        yield from _flattened(reason.below, depth + 1)


def outlined(text: str) -> list[Reason]:
    """From lines that are indented by two spaces a level."""
    levels: list[list[Reason]] = [[]]
    for line in text.splitlines():
        depth = min((len(line) - len(line.lstrip(" "))) // 2, len(levels) - 1)
        levels[depth + 1 :] = [[]]
        levels[depth].append(Reason(line.strip(), below=levels[-1]))
    return levels[0]


def abridged(reasons: list[Reason], most: int, noun: str = "more line") -> list[Reason]:
    """The middle goes, since how it began and how it ended say most."""
    if len(reasons) <= most + 1:
        return reasons
    head = most // 3
    gap = Reason(f"... {counted(len(reasons) - most, noun)} ...")
    return [*reasons[:head], gap, *reasons[head - most :]]


def named(goal: GoalRecord) -> str:
    return f"goal {goal.id}, to {goal.title}"


def asker(goal: GoalRecord) -> Reason:
    kind, _, name = goal.origin.partition(" ")
    who = f"{_RAISERS[kind]} {name}" if kind in _RAISERS else f"asked for by {goal.origin}"
    text = who + f", with priority {goal.wish['priority']}" * bool(goal.wish["priority"])
    if goal.inherited:
        return Reason(f"{text}, before the trace begins")
    return Reason(text, goal.arrived)


def fate(run: Run, clock: Clock) -> str:
    if run.outcome is Change.STARTED:
        return f"{run.call} is running"
    ending = _ENDINGS.get(run.outcome, "was stopped")
    reason = f": {run.reason}" * bool(run.reason)
    return f"{run.call} started, and {ending} at {clock.show(run.end)}{reason}"


def retold(entry: Entry) -> Reason:
    if entry.word == Happening.PLANNED:
        how = f" ({entry.text})" * bool(entry.text)
        return Reason(f"planned{how}: {listed(list(entry.steps)) or 'nothing'}", entry.time)
    if not (diagnosis := entry.diagnosis):
        return Reason(with_reason(entry.word, entry.text), entry.time)
    causes = [
        Reason(f"{each['share']:.0%} {each['cause']}: {each['evidence']}")
        for each in diagnosis["explanations"][: 1 if diagnosis["clear"] else 3]
    ]
    looked = [Reason(f"to find out, it did {look}") for look in diagnosis["looked"]]
    below = [*looked, *causes, Reason(f"so it {diagnosis['response']}")]
    doubt = "" if diagnosis["clear"] else ", without telling the causes apart"
    head = f"diagnosed {diagnosis['step']} ({diagnosis['symptom']}){doubt}"
    return Reason(head, entry.time, below)
