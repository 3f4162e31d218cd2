"""`bdi cases`: what the agent remembers."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from bdi_agent.cli.connecting import connection, show_reply
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.cases import CaseKind, CaseList, CaseOrder, CaseSummary
from bdi_agent.records.codec import to_plain

_MOST_STEPS_SHOWN = 12


def cases(arguments: Namespace) -> Status:
    id = arguments.id
    with connection(arguments.real) as client:
        if arguments.order != "list":
            reply = client.manage_cases(CaseOrder(arguments.order), id)
            if not (reply.done and arguments.json):
                return show_reply(reply)
            id = ""
        memory = client.cases()
    if id:
        memory = replace(
            memory, cases=tuple(c for c in memory.cases if str(c.id) == id), avoided=()
        )
        if not memory.cases:
            raise CommandError(Status.BAD_INPUT, f"there is no case '{id}'; `bdi cases` lists them")
    print(json.dumps(to_plain(memory)) if arguments.json else in_words(memory, in_full=bool(id)))
    return Status.DONE


def in_words(memory: CaseList, in_full: bool = False) -> str:
    lines = ["case memory is off"] * (not memory.enabled)
    lines += [line for case in memory.cases for line in _lines(case, in_full)] or ["no cases"]
    lines += (
        f"avoids {each.subject} for {each.seconds_left:.0f} s: {each.cause} ({each.reason})"
        for each in memory.avoided
    )
    return "\n".join(lines)


def _lines(case: CaseSummary, in_full: bool) -> Iterator[str]:
    yield f"case {case.id}: {case.kind} of {case.occasion or case.goal}"
    steps = case.steps if in_full else case.steps[:_MOST_STEPS_SHOWN]
    more = f" and {len(case.steps) - len(steps)} more" if steps != case.steps else ""
    rows = {
        "under": ", ".join(case.indexed_under) if case.kind is not CaseKind.ROUTINE else "",
        "steps": " ".join(steps) + more if steps else "none that has worked",
        "record": f"worked {case.worked}, recalled {case.recalled}",
        "cost": f"{case.cost:.0f} s" if case.kind is CaseKind.REPAIR else "",
        "next time": case.anticipation,
    }
    yield from (f"  {name:<10} {text}" for name, text in rows.items() if text)
