"""`bdi replay`: a recorded run's decisions, made again without ROS."""

import json
from argparse import Namespace
from typing import Any

from bdi_agent import replay as replays
from bdi_agent.cli.files import find_trace
from bdi_agent.cli.status import Status
from bdi_agent.replay import Divergence

_LONGEST_VALUE = 300


def replay(arguments: Namespace) -> Status:
    model = None
    if arguments.agent:
        from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

        model = load_agent(arguments.agent).model
    inputs, divergence = replays.replay(find_trace(arguments.trace), model)
    if arguments.json:
        first = divergence and _plain(divergence)
        print(json.dumps({"same": divergence is None, "inputs": inputs, "difference": first}))
    elif divergence is None:
        counts = ", ".join(f"{part} {count}" for part, count in inputs.items())
        print(f"the same decisions, on {sum(inputs.values())} inputs ({counts})")
    else:
        print(*_words(divergence), sep="\n")
    return Status.NOT_ACHIEVED if divergence else Status.DONE


def _plain(divergence: Divergence) -> dict[str, Any]:
    line, recorded, replayed, error = divergence
    place = {"part": line.part, "file": str(line.path), "line": line.number, "time": line.time}
    return {**place, "input": line.event, "recorded": recorded, "now": replayed, "error": error}


def _words(divergence: Divergence) -> list[str]:
    line, recorded, replayed, error = divergence
    lines = [
        f"{line.path}:{line.number}: {line.part} decides otherwise, at time {line.time:.3f}",
        f"  given     {_shown(line.event)}",
    ]
    if error:
        return [*lines, f"  now       it raises {error}"]
    return [
        *lines,
        f"  recorded  {_shown(recorded, beside=replayed)}",
        f"  now       {_shown(replayed, beside=recorded)}",
    ]


def _shown(tagged: list[Any] | None, beside: list[Any] | None = None) -> str:
    """Beside an event of the same kind, only the fields that differ."""
    if tagged is None:
        return "nothing more"
    tag, fields = tagged
    other = beside[1] if beside and beside[0] == tag else {}
    values = {
        name: json.dumps(value, ensure_ascii=False)
        for name, value in fields.items()
        if (other.get(name) != value if other else value) and name != "model"
    }
    short = (
        f"{k}={v[:_LONGEST_VALUE]}{'...' * (len(v) > _LONGEST_VALUE)}" for k, v in values.items()
    )
    return " ".join((tag.partition(":")[2], *short))
