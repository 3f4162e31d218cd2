"""Turns steps into the one plan shape."""

from collections.abc import Sequence
from itertools import count

from bdi_agent.model.formulas import Formula, literal
from bdi_agent.model.model import Timed
from bdi_agent.model.plans import ROOT, Kind, Node, Plan, end_of, root_for, start_of
from bdi_agent.model.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.planning.steps import Step


def assemble(
    steps: Sequence[Step], goal: Formula, state: State, elapsed: float = 0.0, first_id: int = 1
) -> Plan:
    """The steps under one root, with a wait for each timed fact that falls within the plan."""
    coming = [t._replace(time=t.time - elapsed) for t in state.model.timed if t.time > elapsed]
    end = max((step.start + step.duration for step in steps), default=0.0)
    within = sum(timed.time <= end for timed in coming)
    # The goal itself may have to wait for the clock.
    for waits in range(within, len(coming)):
        if waits and coming[waits - 1].time == coming[waits].time:
            continue
        plan = _interleaved(steps, coming[:waits], goal, first_id)
        if find_flaw(plan, state) is None:
            return plan
    return _interleaved(steps, coming, goal, first_id)


def _interleaved(
    steps: Sequence[Step], waits: Sequence[Timed], goal: Formula, first_id: int
) -> Plan:
    ids = count(first_id)
    nodes = [
        Node(
            next(ids),
            ROOT,
            Kind.WAIT,
            formula=literal(fact, False if value is None else value),
            start=time,
        )
        for time, fact, value in waits
    ]
    nodes += [
        Node(next(ids), ROOT, Kind.ACTION, call, start=start, duration=duration)
        for call, start, duration in steps
    ]
    # At one instant, what was under way ends first; the rest keep the order listed.
    happenings = []
    for node in nodes:
        happenings.append((round(node.start, 6), True, start_of(node.id)))
        happenings.append(
            (round(node.start + node.duration, 6), not node.duration, end_of(node.id))
        )
    timeline = (point for _, _, point in sorted(happenings))
    return Plan((root_for(goal), *nodes), (start_of(ROOT), *timeline, end_of(ROOT)))
