"""Cases in words."""

from bdi_agent.deliberation.cases.case import Case
from bdi_agent.events.cases import CaseKind, CaseSummary
from bdi_agent.model.facts import show


def learned(case: Case, guarded: bool) -> str:
    if case.kind is CaseKind.ROUTINE:
        return f"case {case.id}: this plan has worked {case.worked} times, and is now a routine"
    occasion = case.occasion
    if case.kind is CaseKind.OPPORTUNITY:
        return f"case {case.id}: {occasion} opened a cheaper way to {case.goal}"
    step = show(occasion.step)
    trouble = f"{occasion} got in the way of {step}" if occasion.facts else f"{step} failed"
    cost = f", which cost {seconds} s" if (seconds := round(case.cost)) else ""
    repair = "The repair is remembered" if case.branch.plan.nodes else "No repair is known yet"
    future = f"Next time the agent {_anticipation(case)}" if guarded else "No precaution is taken"
    return f"case {case.id}: {trouble}{cost}. {repair}. {future}"


def summary(case: Case, guarded: bool) -> CaseSummary:
    is_routine, left = case.kind is CaseKind.ROUTINE, case.guard.left
    term = f"for {left} more mission{'s' * (left != 1)}"
    return CaseSummary(
        id=case.id,
        kind=case.kind,
        goal=case.goal,
        occasion="" if is_routine else str(case.occasion),
        indexed_under=(case.goal,) if is_routine else case.index,
        steps=tuple(map(str, case.branch.plan.steps)),
        worked=case.worked,
        recalled=case.recalled,
        cost=round(case.cost, 3),
        anticipation=f"{_anticipation(case)}, {term}" if guarded else "",
    )


def _anticipation(case: Case) -> str:
    guard = case.guard
    if guard.checks or guard.prevents:
        ways = {"checks early": guard.checks, "prevents it": guard.prevents}
        return " and ".join(way for way, applies in ways.items() if applies)
    step = show(case.occasion.step)
    return f"meets what {step} needs" if case.lesson.restraint.needs else f"plans without {step}"
