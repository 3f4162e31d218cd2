"""A plan as the rows of an outline."""

from typing import NamedTuple

from bdi_agent.model.facts import show
from bdi_agent.model.plans import Kind, Node
from bdi_agent.records.codec import from_plain
from bdi_agent.views.records import Plain, Version


class Row(NamedTuple):
    node: int
    depth: int
    label: str
    kind: Kind


def rows_of(version: Version) -> list[Row]:
    """Without the root, which is the goal. Siblings come in the order that they start."""
    nodes, children = version.nodes, dict[int, list[int]]()
    for point in version.plain["timeline"]:
        if not point & 1:
            children.setdefault(nodes[point >> 1]["parent"], []).append(point >> 1)
    rows, stack = [], [(id, 0) for id in reversed(children.get(0, []))]
    while stack:
        id, depth = stack.pop()
        rows.append(Row(id, depth, label_of(nodes[id]), Kind(nodes[id]["kind"])))
        stack += [(child, depth + 1) for child in reversed(children.pop(id, []))]
    return rows


def label_of(node: Plain) -> str:
    kind, subject = Kind(node["kind"]), show(node["call"]) if node["call"] else node["formula"]
    if kind is Kind.ACTION:
        return subject
    if kind in (Kind.SEQUENCE, Kind.PARALLEL):
        return (subject or kind) + f" by {node['method']}" * bool(node["method"])
    return str(from_plain(node, Node))
