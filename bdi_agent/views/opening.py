"""Retells a checkpoint as the events that would lead to it, for a trace without its beginning."""

import logging
import pickle
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.deliberation.goal import Goal
from bdi_agent.events.beliefs import Belief, BeliefSnapshot, Origin
from bdi_agent.events.execution import Change, Command, Order, Progress, Report
from bdi_agent.events.goals import Happening, Notice
from bdi_agent.model.plans import is_end, node_at
from bdi_agent.records import checkpoint
from bdi_agent.records.log import tagged
from bdi_agent.views.records import DAMAGE, Plain

_Line = tuple[list[Any], list[Any]]
_UNREADABLE = (pickle.UnpicklingError, zlib.error, EOFError, ImportError, AssertionError, *DAMAGE)


def retold(saved: Plain, heard: dict[str, int]) -> Iterator[_Line]:
    """It leaves `heard` with the number of reports that each intention has really had."""
    try:
        part = checkpoint.restore(saved, lambda model: model)
        assert isinstance(part, Deliberation)
        lines = [(_snapshot(part), []), *(line for goal in part.goals for line in _lines(goal))]
        counts = {goal.current.id: goal.current.line.heard for goal in part.goals if goal.current}
    except _UNREADABLE as error:
        words = "what the agent held when the trace began cannot be read by this version"
        logging.getLogger(__name__).warning(f"{words}: {error!r}")
        return
    for intention in counts:
        heard.pop(intention, None)
    yield from lines
    heard.update(counts)


def _snapshot(part: Deliberation) -> list[Any]:
    replica, state = part.beliefs, part.beliefs.state
    beliefs = tuple(Belief(fact, value, Origin.GIVEN, 0.0) for fact, value in state.values.items())
    return tagged(BeliefSnapshot(replica.revision, state.model, beliefs, replica.started))


def _lines(goal: Goal) -> Iterator[_Line]:
    summary, happening = goal.summary(), Happening.PLANNED
    with suppress(ValueError):
        happening = Happening(summary.state)
    steps = summary.running + summary.steps
    outputs: list[object] = [Notice(goal.id, summary.state, happening, summary.reason, steps)]
    if not (goal.current and goal.current.course.plan.nodes):
        yield tagged(goal.request), [*map(tagged, outputs)]
        return
    id, course, revision = goal.current.id, goal.current.course, goal.request.revision
    outputs.append(Command(id, 0, Order.RUN, revision, course.plan))
    yield tagged(goal.request), [*map(tagged, outputs)]
    past = [node_at(point) for point in course.plan.timeline if point in course.passed]
    ended = {node_at(point) for point in course.passed if is_end(point)}
    reports = [
        Report(Change.ENDED if node in ended else Change.STARTED, node)
        for node in dict.fromkeys(past)
        if node not in course.running
    ]
    reports += [
        Report(Change.STARTED, node.id, flux=flux, call=node.call)
        for node, flux in course.running.values()
    ]
    yield tagged(Progress(id, 0, False, revision, tuple(reports))), []
