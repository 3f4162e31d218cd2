"""Graphs as mappings from each node to those that it leads to."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node")
Other = TypeVar("Other")


def grouped(pairs: Iterable[tuple[Node, Other]]) -> dict[Node, list[Other]]:
    groups: dict[Node, list[Other]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def reachable(start: Iterable[Node], edges: Mapping[Node, Iterable[Node]]) -> dict[Node, None]:
    """These nodes and all that they lead to, as an ordered set."""
    found = dict.fromkeys(start)
    frontier = list(found)
    while frontier:
        for node in edges.get(frontier.pop(), ()):
            if node not in found:
                found[node] = None
                frontier.append(node)
    return found
