"""`bdi preflight`: what an agent lacks on this ROS graph."""

from __future__ import annotations

import json
import sys
import time
from argparse import Namespace
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import connection, require_ros
from bdi_agent.cli.status import Status
from bdi_agent.nodes.binding import names
from bdi_agent.nodes.startup.home import chosen_namespace

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient

_CHECK_PERIOD = 0.3


def preflight(arguments: Namespace) -> Status:
    if arguments.agent is None:
        with connection(arguments.real) as client:
            return report_preflight(client, arguments.wait, arguments.json)
    from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

    agent = load_agent(arguments.agent)
    require_ros()
    from bdi_agent.nodes.binding.checker import check_graph

    return _report(check_graph(agent, chosen_namespace(), arguments.wait), arguments.json)


def report_preflight(client: AgentClient, seconds: float = 3.0, as_json: bool = False) -> Status:
    """Of a running agent. What is missing gets these seconds to be discovered."""
    from std_srvs.srv import Trigger

    give_up_at = time.monotonic() + seconds
    while not (verdict := client.query(Trigger, names.PREFLIGHT)).success:
        if time.monotonic() >= give_up_at:
            break
        client.wait(lambda: False, _CHECK_PERIOD)
    return _report(verdict.message.splitlines(), as_json)


def _report(faults: list[str], as_json: bool) -> Status:
    if as_json:
        print(json.dumps({"ok": not faults, "faults": faults}))
    else:
        print(*(f"preflight: {fault}" for fault in faults or ["all is there"]), sep="\n")
    sys.stdout.flush()
    return Status.NOT_ACHIEVED if faults else Status.DONE
