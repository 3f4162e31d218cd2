"""The private ROS and Gazebo graph that simulations run on.

It stays on loopback, and its ports lie between those of ordinary ROS domains, so no other graph
can discover it. `./dev` imports this before anything is installed: standard library only.
"""

from __future__ import annotations

import os
import re
import socket
from collections.abc import Mapping
from pathlib import Path

NUMBER_VARIABLE = "BDI_SANDBOX"
DEFAULT_NUMBER = 87
# Higher domains would use ports that Linux hands out to other programs.
NUMBERS = range(1, 101)
PROFILE_VARIABLE = "FASTRTPS_DEFAULT_PROFILES_FILE"
FOR_IMAGES = {PROFILE_VARIABLE: str(Path(__file__).with_name("sandbox_images.xml"))}

_MIDDLEWARE_SETTINGS = re.compile(
    r"(FASTDDS|FASTRTPS|RMW|CYCLONEDDS|ZENOH|ROS_SECURITY|GZ_DISCOVERY|GZ_TRANSPORT)_.*|GZ_RELAY"
    r"|ROS_(DISCOVERY_SERVER|SUPER_CLIENT|STATIC_PEERS|LOCALHOST_ONLY)"
)


class SandboxError(Exception):
    pass


def sandbox_number(environment: Mapping[str, str]) -> int:
    written = environment.get(NUMBER_VARIABLE) or str(DEFAULT_NUMBER)
    if not written.isdecimal() or int(written) not in NUMBERS:
        raise SandboxError(f"{NUMBER_VARIABLE} is '{written}'; it must be a number from 1 to 100")
    return int(written)


def sandboxed(environment: Mapping[str, str]) -> dict[str, str]:
    """The same environment, with every middleware setting replaced by the sandbox's."""
    number = sandbox_number(environment)
    return {
        **{k: v for k, v in environment.items() if not _MIDDLEWARE_SETTINGS.fullmatch(k)},
        NUMBER_VARIABLE: str(number),
        "ROS_DOMAIN_ID": str(number),
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        # LOCALHOST would still listen on every interface; the profile is stricter.
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
        PROFILE_VARIABLE: str(Path(__file__).with_name("sandbox.xml")),
        "SKIP_DEFAULT_XML_FILE": "1",
        "GZ_IP": "127.0.0.1",
        "GZ_PARTITION": f"bdi_sandbox_{number}",
    }


def is_inside(environment: Mapping[str, str]) -> bool:
    return NUMBER_VARIABLE in environment and sandboxed(environment) == dict(environment)


def claim(number: int, namespace: str = "/") -> socket.socket:
    """Reserve a sandbox for one simulation, until the returned socket closes or we exit."""
    reservation = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    try:
        reservation.bind(_address(number, namespace))
    except OSError:
        reservation.close()
        raise SandboxError(
            f"a simulation is already running in sandbox {number}; "
            f"end it, choose another namespace, "
            f"or set {NUMBER_VARIABLE} to another number from 1 to 100"
        ) from None
    return reservation


def is_claimed(number: int, namespace: str = "/") -> bool:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as probe:
        return probe.connect_ex(_address(number, namespace)) == 0


def enter() -> None:
    """Move this process, and those that it starts, into the sandbox. Call it before ROS starts."""
    environment = sandboxed(os.environ)
    os.environ.clear()
    os.environ.update(environment)


def _address(number: int, namespace: str) -> str:
    return f"\0bdi_sandbox_{number}{namespace}"[:100]
