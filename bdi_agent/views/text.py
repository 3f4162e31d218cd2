"""Words that every view needs."""

import re
from functools import lru_cache
from itertools import accumulate

from bdi_agent.model.errors import InputError
from bdi_agent.model.text import network_from_text

# Control characters, those that reorder text, and halves of characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NETWORK = "(:htn "


def harmless(text: str) -> str:
    """One line that a terminal shows, and does not obey."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


@lru_cache(maxsize=256)
def goal_in_brief(goal: str) -> str:
    """On one line, and with only the tasks of a task network."""
    goal = " ".join(goal.split())
    if not goal.startswith(_NETWORK):
        return goal
    depths = accumulate((letter == "(") - (letter == ")") for letter in goal)
    end = next((at for at, depth in enumerate(depths) if not depth), len(goal))
    try:
        steps = network_from_text(goal[len(_NETWORK) : end]).subtasks
    except InputError:
        return goal
    return " ".join(str(step.call or step.goal) for step in steps) + goal[end + 1 :]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(items: list[str], most: int = 6) -> str:
    more = len(items) - most
    return ", ".join(items[:most]) + f" and {more} more" * (more > 0)


def with_reason(head: str, reason: str) -> str:
    """A goal's reasons are worded to follow its state, as in `waiting for goal 3`."""
    if not reason:
        return head
    return f"{head} {reason}" if reason.startswith(("for ", "to ", "at ")) else f"{head}: {reason}"
