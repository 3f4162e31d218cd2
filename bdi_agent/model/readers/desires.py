"""Reads an agent file's standing desires."""

import re

from bdi_agent.model.aims import read_aim
from bdi_agent.model.declared.wishes import Desire, GoalKind, Wish
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import Formula
from bdi_agent.model.model import NEVER, Model
from bdi_agent.model.pddl.problem_reader import read_condition
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.schema.desires import DesireEntry
from bdi_agent.model.schema.values import read_seconds

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = f"({'|'.join(_DAYS)})[a-z]*"
_EVERY_HINT = "expected a period such as 10min, or times such as 9:00 or mon-fri 9:00, 14:30"


def read_desires(text: AgentText, model: Model) -> tuple[Desire, ...]:
    desires = []
    for name, entry in text.content.desires.items():
        with text.faults.collected():
            desires.append(_desire(text, name, entry, model))
    return tuple(desires)


def read_pause_condition(text: AgentText, model: Model) -> Formula:
    if text.content.pause_while is None:
        return NEVER
    with text.faults.collected():
        return read_condition(text.file.value("pause_while"), model)
    return NEVER


def _desire(text: AgentText, name: str, entry: DesireEntry, model: Model) -> Desire:
    given = entry.model_dump(by_alias=True)
    kinds = [kind for kind in GoalKind if given[kind]]
    if len(kinds) != 1:
        message = f"give '{name}' exactly one of: {', '.join(GoalKind)}"
        raise InputError(text.file.key("desires", name).fault(0, message))
    wish = Wish(
        goal=given[kinds[0]],
        kind=kinds[0],
        priority=entry.priority,
        timeout=entry.deadline,
        wanted_while=entry.while_ or "",
        trigger=entry.trigger or "",
        restore=entry.restore or "",
        cleanup=entry.cleanup or "",
        commitment=entry.commitment,
        patience=-1.0 if entry.patience is None else entry.patience,
    )

    def source(key: str, _: str) -> Source:
        return text.file.value("desires", name, kinds[0].value if key == "goal" else key)

    read_aim(wish, model, source)
    period, times = _schedule(source("every", "")) if entry.every else (0.0, ())
    return Desire(name, wish, period, times, entry.when == "idle", entry.at_boot)


def _schedule(written: Source) -> tuple[float, tuple[float, ...]]:
    if ":" not in written.text:
        try:
            period = read_seconds(written.text)
        except ValueError:
            period = 0.0
        if not period:
            raise InputError(written.fault(0, _EVERY_HINT))
        return period, ()
    days: set[int] = set()
    times = []
    for word in written.text.lower().replace(",", " ").split():
        if clock := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", word):
            times.append(3600.0 * int(clock[1]) + 60 * int(clock[2]))
        elif span := re.fullmatch(f"{_DAY}(?:-{_DAY})?", word):
            first, last = _DAYS.index(span[1]), _DAYS.index(span[2] or span[1])
            days.update((first + offset) % 7 for offset in range((last - first) % 7 + 1))
        else:
            raise InputError(written.fault(0, f"{_EVERY_HINT}; not '{word}'"))
    return 0.0, tuple(sorted(86_400 * day + time for day in days or range(7) for time in times))
