"""A goal's progress, as lines for a terminal or a pipe."""

import sys

from bdi_agent.cli.status import Status
from bdi_agent.events.goals import Conclusion, Happening, Notice, Outcome

_STATUSES = {
    Outcome.ACHIEVED: Status.DONE,
    Outcome.ALREADY_TRUE: Status.DONE,
    Outcome.INVALID: Status.BAD_INPUT,
    Outcome.UNSOLVABLE: Status.UNSOLVABLE,
    Outcome.TIMEOUT: Status.OUT_OF_TIME,
}


def status_of(conclusion: Conclusion) -> Status:
    return _STATUSES.get(conclusion.outcome, Status.NOT_ACHIEVED)


def say(seconds: float, word: str, text: str) -> None:
    print(f"{seconds:7.1f} s  {word:<12} {text}".rstrip(), flush=True)


def narrate(seconds: float, notice: Notice) -> None:
    if notice.happening is not Happening.PLANNED:
        say(seconds, notice.happening, notice.text)
        return
    count = f"{len(notice.steps)} step{'s' * (len(notice.steps) != 1)}"
    lines = (f"\n{number:25}. {step}" for number, step in enumerate(notice.steps, 1))
    say(seconds, "plan", ", ".join(filter(None, (count, notice.text))) + "".join(lines))


def conclude(seconds: float, conclusion: Conclusion) -> Status:
    if conclusion.outcome is Outcome.INVALID:
        print(conclusion.reason, file=sys.stderr)
    else:
        say(seconds, conclusion.outcome, conclusion.reason)
    return status_of(conclusion)
