"""Listens to what an agent's nodes say of themselves."""

from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from bdi_agent.nodes.base.diagnostics import TOPIC, Level
from bdi_agent.nodes.clients.agent import AgentClient
from bdi_agent.views.status import Check

_MIND = ("perception", "deliberation", "executor")
_SKILL_HOSTS = ("skills", "builtin_world")
_REPORTING = (*_MIND, *_SKILL_HOSTS, "planner", "actors", "detector")


def hear_checks(client: AgentClient, seconds: float) -> tuple[list[Check], list[str]]:
    """Also returns the nodes that should have reported within this time, and have not."""
    node, checks = client.node, dict[tuple[str, str], Check]()
    namespace = node.get_namespace()

    def hear(report: Any) -> None:
        for status in report.status:
            path, _, name = status.name.partition(": ")
            sender = path.rpartition("/")[2]
            if status.hardware_id == namespace and sender in _REPORTING:
                values = {pair.key: pair.value for pair in status.values}
                ok = status.level == bytes([Level.OK])
                checks[sender, name] = Check(sender, name, ok, status.message, values)

    def silent() -> list[str]:
        there = {name for name, space in node.get_node_names_and_namespaces() if space == namespace}
        heard = {sender for sender, _ in checks}
        hosts = ["skills"] * (there | heard).isdisjoint(_SKILL_HOSTS)
        return sorted({*_MIND, *hosts, *there.intersection(_REPORTING)} - heard)

    node.create_subscription(DiagnosticArray, TOPIC, hear, 100)
    # The time that discovery takes must not make a node pass for dead.
    if client.wait(lambda: checks, seconds):
        client.wait(lambda: not silent(), seconds)
    return list(checks.values()), silent()
