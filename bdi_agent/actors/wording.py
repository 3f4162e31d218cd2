"""What the agent makes of other actors, in words."""

from collections.abc import Iterable, Sequence

from bdi_agent.actors.imagination import Expectation
from bdi_agent.events.actors import Candidate, Finding, Stance, Standing
from bdi_agent.model.facts import show

_ASSUMPTIONS_LISTED = 6


def name_of(path: str) -> str:
    *holders, name = path.split("/")
    return name + "".join(f", as {holder} sees it" for holder in reversed(holders))


def doing(path: str, candidates: Sequence[Candidate], acts: int, stance: Stance, why: str) -> str:
    if candidates:
        lines = [f"{name_of(path)} may be after:", *map(_candidate, candidates)]
    elif acts:
        lines = [f"no known goal accounts for what {name_of(path)} has done"]
    else:
        lines = []
    return "\n".join([*lines, f"{stance}: {why}" if acts else f"no act of {path} has been seen"])


def _candidate(candidate: Candidate) -> str:
    notes = [f"by {', '.join(candidate.methods)}"] * bool(candidate.methods)
    notes += ["done"] * candidate.done
    notes += [f"next {' or '.join(candidate.next)}"] * bool(candidate.next)
    return f"  {candidate.probability:.2f}  {candidate.goal}" + "".join(f"; {n}" for n in notes)


def view(path: str, wants: str, differences: Sequence[str]) -> str:
    lines = [f"{name_of(path)}: " + (f"wants {wants}" if wants else "its goal is not known")]
    lines += [f"  believes {each}" for each in differences] or ["  believes what the agent does"]
    return "\n".join(lines)


def prediction(path: str, expected: Expectation) -> str:
    if expected.obstacle:
        return f"{name_of(path)} has no plan for {expected.goal}: {expected.obstacle}"
    if not expected.steps:
        return f"{name_of(path)} believes that {expected.goal} needs nothing more"
    lines = [f"for {expected.goal}, {name_of(path)} would:"]
    lines += [f"{number:3}. {step}" for number, step in enumerate(expected.steps, 1)]
    if assumed := [*map(show, expected.assumed)]:
        more = len(assumed) - _ASSUMPTIONS_LISTED
        listed = " ".join(assumed[:_ASSUMPTIONS_LISTED]) + f" and {more} more" * (more > 0)
        lines.append(f"if what is unknown holds: {listed}")
    return "\n".join(lines)


def explanation(path: str, expected: Expectation, findings: Sequence[Finding]) -> str:
    if not findings:
        return prediction(path, expected)
    return "\n".join([verdict(path, expected, findings), *steps(findings)])


def verdict(path: str, expected: Expectation, findings: Sequence[Finding]) -> str:
    whose = f"the plan of {name_of(path)} for {expected.goal}"
    failed = [each for each in findings if each.standing is Standing.FAILED]
    suspects = [show(each.step) for each in findings if each.standing is Standing.SUSPECT]
    if failed:
        return f"{whose} stopped at {show(failed[0].step)}"
    if len(suspects) > 1:
        return f"{whose} stopped at one of {len(suspects)} steps, and we cannot tell which"
    return f"{whose} stopped at {suspects[0]}" if suspects else f"{whose} was carried out"


def steps(findings: Iterable[Finding]) -> list[str]:
    """The last step first, since that is where the failure shows."""
    return [f"  {f.standing:<9}  {show(f.step)}: {f.reason}" for f in findings][::-1]
