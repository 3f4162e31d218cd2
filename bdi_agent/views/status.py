"""`bdi status`: what the nodes say of themselves, sorted into what a person wants to know."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple

from bdi_agent.events.cases import CaseList, CaseSummary
from bdi_agent.events.diagnosis import Avoided
from bdi_agent.events.goals import GoalState, GoalSummary
from bdi_agent.views.text import goal_in_brief, harmless, listed, with_reason

_MOST_OF_A_KIND = 4
_INDENT = " " * 12
_HEADINGS = {
    "sensors": "sensors",
    **dict.fromkeys(("servers", "planner", "skill server"), "servers"),
    **dict.fromkeys(("goals", "stop latch"), "halted"),
}


class Check(NamedTuple):
    """One status from /diagnostics."""

    node: str
    name: str
    ok: bool
    message: str
    values: Mapping[str, str] = {}


@dataclass
class Condition:
    halted: str = ""
    """Why no goal may act, if the agent is stopped or paused."""
    goals: list[GoalSummary] | None = None
    """Those that are held. None if deliberation does not answer."""
    last_ended: GoalSummary | None = None
    feedback: dict[str, str] = field(default_factory=dict)
    """What each running skill last said."""
    sensors: list[str] = field(default_factory=list)
    servers: list[str] = field(default_factory=list)
    other: list[str] = field(default_factory=list)
    avoided: Sequence[Avoided] = ()
    cases: Sequence[CaseSummary] = ()


def condition_of(
    checks: Sequence[Check],
    silent: Sequence[str],
    goals: Sequence[GoalSummary] | None,
    learnt: CaseList | None,
) -> Condition:
    found = Condition(servers=[f"{node}: the node does not report" for node in silent])
    if not set(silent).isdisjoint(("skills", "detector")):
        found.sensors.append("unknown: a node that reads them does not report")
    faults = {"sensors": found.sensors, "servers": found.servers}
    for check in sorted(checks, key=lambda check: (check.name, check.node)):
        heading = _HEADINGS.get(check.name, "")
        if check.name == "actions":
            found.feedback.update(check.values)
        if check.ok:
            continue
        if heading == "halted":
            found.halted = found.halted or check.message
        elif check.name == heading:
            faults[heading] += check.message.split("; ")
        else:
            whose = check.name if heading else f"{check.node} {check.name}"
            faults.get(heading, found.other).append(f"{whose}: {check.message}")
    if goals is not None:
        found.goals = [goal for goal in goals if not goal.state.is_final]
        found.last_ended = next((goal for goal in reversed(goals) if goal.state.is_final), None)
    if learnt:
        found.avoided, found.cases = learnt.avoided, learnt.cases
    return found


def status_lines(condition: Condition, width: int | None = None) -> Iterator[str]:
    """With a width, each item gets at most two lines."""
    held, ended = condition.goals or [], condition.last_ended
    acting = [goal for goal in held if goal.state in (GoalState.ACTIVE, GoalState.PLANNING)]
    avoids = [
        *(f"{a.subject}, for {a.seconds_left:.0f} s more: {a.reason}" for a in condition.avoided),
        *(
            f"{c.occasion}: {c.anticipation} (case {c.id})"
            for c in condition.cases
            if c.anticipation
        ),
    ]
    cases = [_case(case) for case in reversed(condition.cases) if not case.anticipation]
    unheard = "unknown: deliberation does not answer" * (condition.goals is None)
    sections = (
        ("halted", [condition.halted] * bool(condition.halted), "", ""),
        ("doing", [_doing(goal, condition) for goal in acting], unheard or "nothing", "intentions"),
        ("waiting", [_standing(goal) for goal in held if goal not in acting], "", "intentions"),
        ("last", [_standing(ended)] if ended else [], "", ""),
        ("sensors", condition.sensors, "none is stale", "status --json"),
        ("servers", condition.servers, "all answer", "status --json"),
        ("faults", condition.other, "", "status --json"),
        ("avoids", avoids, unheard or "nothing", "cases"),
        ("remembers", cases, "", "cases"),
    )
    for heading, items, otherwise, command in sections:
        if (more := len(items) - _MOST_OF_A_KIND + 1) > 1:
            items = [*items[: _MOST_OF_A_KIND - 1], f"and {more} more; see `bdi {command}`"]
        for number, line in enumerate(items or [otherwise] * bool(otherwise)):
            text = f"{'' if number else heading:<10}{harmless(line)}"
            if width and width > 4 * len(_INDENT):
                yield from wrap(text, width, subsequent_indent=_INDENT, max_lines=2)
            else:
                yield text


def _named(goal: GoalSummary) -> str:
    return f"goal {goal.id}, to {goal.kind} {goal_in_brief(goal.goal)}, from {goal.origin}"


def _standing(goal: GoalSummary) -> str:
    return with_reason(f"{_named(goal)}: {goal.state}", goal.reason)


def _doing(goal: GoalSummary, condition: Condition) -> str:
    said = {call: text for call, text in condition.feedback.items() if text != "running"}
    now = [f"{call} [{said[call]}]" if call in said else call for call in goal.running]
    if not now and (goal.state is GoalState.PLANNING or not goal.steps):
        return _standing(goal)
    now, later = (now, goal.steps) if now else (list(goal.steps[:1]), goal.steps[1:])
    then = f", then {listed(list(later), 2)}" * bool(later)
    return f"{listed(now, 3)}{then}; for {_named(goal)}"


def _case(case: CaseSummary) -> str:
    steps = listed(list(case.steps), 3) or "no way out yet"
    return f"{case.kind} {case.id}, {case.occasion or case.goal}: {steps}"
