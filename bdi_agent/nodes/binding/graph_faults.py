"""What the ROS graph shows to be wrong with a connection."""

from collections.abc import Iterator, Sequence
from typing import Any

from rclpy.qos import QoSCompatibility, qos_check_compatible


def missing(what: str, name: str, others: Sequence[str]) -> str:
    """`others` are the names of the same type that do exist, as one under a namespace may."""
    alike = sorted(set(others) - {name})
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
        verdict, why = qos_check_compatible(*pair)
        if peer.topic_type != interface:
            yield f"the {role} of {name} has type {peer.topic_type}, not {interface}"
        elif verdict == QoSCompatibility.ERROR:
            cause = why.removeprefix("ERROR: ").split(";")[0]
            yield f"the QoS of the {role} of {name} does not match: {cause}; change `qos`"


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
        alike = [s for s, types in services.items() if interface in types]
        tail = name.rpartition("/")[2]
        return missing("service", name, [s for s in alike if s.endswith(f"/{tail}")])
    if theirs := sorted(set(services.get(name, ())) - {interface}):
        return f"the service {name} has type {theirs[0]}, not {interface}"
    return None
