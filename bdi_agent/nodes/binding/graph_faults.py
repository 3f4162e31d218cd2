"""What the ROS graph shows to be wrong with a connection."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from rclpy.duration import Infinite
from rclpy.qos import DurabilityPolicy as Durability
from rclpy.qos import ReliabilityPolicy as Reliability


def missing(what: str, name: str, others: Sequence[str]) -> str:
    """`others` do exist with this type. One may have been misspelt, or be in a namespace."""
    tail = name[name.rfind("/") :]
    alike = sorted(
        {*get_close_matches(name, others), *(o for o in others if o.endswith(tail))} - {name}
    )
    return f"no {what} at {name}" + (f"; there is one at {', '.join(alike[:3])}" if alike else "")


def topic_faults(node: Any, name: str, interface: str, qos: Any, reading: bool) -> Iterator[str]:
    """`name` is resolved, and `qos` is ours."""
    peers_of = (
        node.get_publishers_info_by_topic if reading else node.get_subscriptions_info_by_topic
    )
    role, peers = "publisher" if reading else "subscriber", peers_of(name)
    if not peers:
        topics = node.get_topic_names_and_types()
        yield missing(role, name, [t for t, types in topics if interface in types and peers_of(t)])
    for peer in peers:
        pair = (peer.qos_profile, qos) if reading else (qos, peer.qos_profile)
        if peer.topic_type != interface:
            yield f"the {role} of {name} has type {peer.topic_type}, not {interface}"
        elif cause := _qos_fault(*pair):
            yield f"the QoS of the {role} of {name} does not match: {cause}"


def _qos_fault(offered: Any, wanted: Any) -> str | None:
    """rclpy's own check takes the endless deadline that the graph reports for a real one."""
    if (offered.reliability, wanted.reliability) == (Reliability.BEST_EFFORT, Reliability.RELIABLE):
        return "best effort is offered, but reliable is wanted; change `qos`"
    if (offered.durability, wanted.durability) == (Durability.VOLATILE, Durability.TRANSIENT_LOCAL):
        return "volatile is offered, but latched is wanted; change `qos`"
    if 0 < wanted.deadline.nanoseconds < (offered.deadline.nanoseconds or Infinite.nanoseconds):
        return "a deadline is wanted, and bindings offer none"
    return None


def action_fault(node: Any, name: str, interface: str) -> str:
    """Why an action has no server that we can use."""
    suffix, ours = "/_action/feedback", f"{interface}_FeedbackMessage"
    for server in node.get_publishers_info_by_topic(node.resolve_topic_name(name + suffix)):
        if server.topic_type != ours:
            theirs = server.topic_type.removesuffix("_FeedbackMessage")
            return (
                f"the server of {node.resolve_topic_name(name)} has type {theirs}, not {interface}"
            )
    topics = node.get_topic_names_and_types()
    served = [t for t, types in topics if ours in types and node.count_publishers(t)]
    others = [topic.removesuffix(suffix) for topic in served]
    return missing("action server", node.resolve_topic_name(name), others)


def service_fault(node: Any, name: str, interface: str) -> str | None:
    name, services = node.resolve_service_name(name), dict(node.get_service_names_and_types())
    if not node.count_services(name):
        served = (s for s, types in services.items() if interface in types)
        return missing("service", name, [s for s in served if node.count_services(s)])
    if theirs := sorted(set(services.get(name, ())) - {interface}):
        return f"the service {name} has type {theirs[0]}, not {interface}"
    return None
