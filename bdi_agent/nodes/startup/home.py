"""Where an agent keeps things: a folder under ROS_HOME for each graph and namespace."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bdi_agent.nodes.startup import sandbox

NAMESPACE_VARIABLE = "BDI_NAMESPACE"
LATEST = "latest"


def clean_namespace(written: str) -> str:
    """As ROS wants it: with one leading slash. Raises ValueError for a name that ROS refuses."""
    parts = [part for part in written.split("/") if part]
    if not all(re.fullmatch(r"[A-Za-z_]\w{0,60}", part, re.ASCII) for part in parts):
        advice = "use letters, digits and _, and start with a letter"
        raise ValueError(f"'{written}' is no ROS namespace; {advice}")
    return "/" + "/".join(parts)


def chosen_namespace() -> str:
    return os.environ.get(NAMESPACE_VARIABLE) or "/"


def home_of(namespace: str, environment: Mapping[str, str] = os.environ) -> Path:
    ros = Path(environment.get("ROS_HOME") or "~/.ros").expanduser()
    kind = "sandbox" if sandbox.is_inside(environment) else "domain"
    graph = f"{kind}_{environment.get('ROS_DOMAIN_ID') or 0}"
    # Dots, so that no namespace's folder lies inside another's.
    return ros / "bdi" / (graph + namespace.replace("/", ".").rstrip("."))


def traces_of(namespace: str, environment: Mapping[str, str] = os.environ) -> Path:
    """Holds a folder for each launch, and a link to the latest."""
    return home_of(namespace, environment) / "traces"
