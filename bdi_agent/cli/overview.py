"""`bdi status`."""

import json
import shutil
import sys
from argparse import Namespace
from contextlib import suppress

from bdi_agent.cli.connecting import connection
from bdi_agent.cli.status import Status
from bdi_agent.records.codec import to_plain
from bdi_agent.views.status import condition_of, status_lines


def status(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        from bdi_agent.nodes.clients.agent import NoAgentError
        from bdi_agent.nodes.clients.health import hear_checks

        checks, silent = hear_checks(agent, arguments.wait)
        if not checks:
            raise NoAgentError("no node reports on /diagnostics")
        goals, learnt = None, None
        if "deliberation" not in silent:
            with suppress(NoAgentError):
                goals, learnt = agent.intentions(), agent.cases()
    condition = condition_of(checks, silent, goals, learnt)
    if not arguments.json:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        print(*status_lines(condition, width), sep="\n")
        return Status.DONE
    records = {
        "goals": None if condition.goals is None else [*map(to_plain, condition.goals)],
        "last_ended": condition.last_ended and to_plain(condition.last_ended),
        "avoided": [*map(to_plain, condition.avoided)],
        "cases": [*map(to_plain, condition.cases)],
    }
    print(json.dumps(vars(condition) | records))
    return Status.DONE
