"""The quality of service that a binding's `qos` names."""

from collections.abc import Sequence
from typing import Any

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

_DEPTH = 10
PROFILES = {
    "sensor": QoSProfile(depth=_DEPTH, reliability=ReliabilityPolicy.BEST_EFFORT),
    "reliable": QoSProfile(depth=_DEPTH),
    "latched": QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL),
}


def outgoing(name: str) -> Any:
    return PROFILES["reliable" if name == "auto" else name]


def best_offered(publishers: Sequence[Any]) -> str:
    """The most that every one of them can give."""
    offers = [publisher.qos_profile for publisher in publishers]
    if not offers or any(offer.reliability != ReliabilityPolicy.RELIABLE for offer in offers):
        return "sensor"
    latched = all(offer.durability == DurabilityPolicy.TRANSIENT_LOCAL for offer in offers)
    return "latched" if latched else "reliable"
