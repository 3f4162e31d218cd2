"""Writes a plan with its decomposition, in the format of the 2020 planning competition."""

import re
from collections.abc import Iterable

from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import ROOT, Kind, Node, Plan

_DECLARATION = re.compile(r"\(\s*:(?:durative-action|action|task|method)\s+([^\s();]+)", re.I)
_OBJECTS = re.compile(r"\(\s*:(?:objects|constants)\s((?:[^()]|\([^()]*\))*)\)", re.I)
_TYPE = re.compile(r"(?<!\S)-\s*(?:\([^()]*\)|\S+)")
_COMMENT = re.compile(r";[^\n]*")


def write_hierarchical_plan(plan: Plan, model: Model, sources: Iterable[Source] = ()) -> str:
    """Given the domain and problem as `sources`, names get the letter case that they declare.

    The competition's verifier insists on that. The format has no goals, so one is written as the
    task `achieve GOAL`; a goal solved without methods, or left open, says so in place of a method.
    """
    names, objects = _spellings(sources)

    def subject(node: Node) -> str:
        if not node.call:
            return f"achieve {node.formula}"
        name, *arguments = node.call
        return " ".join((names.get(name, name), *map(objects.get, arguments, arguments)))

    def children(node: int) -> str:
        return "".join(
            f" {child.id}" for child in plan.children[node] if child.kind is not Kind.WAIT
        )

    lines = [
        "==>",
        *(f"{node.id} {subject(node)}" for node in plan.actions),
        f"root{children(ROOT)}",
    ]
    for node in plan.nodes[1:]:
        if node.kind not in (Kind.ACTION, Kind.WAIT):
            method = node.method or ("postponed" if node.kind is Kind.SUBGOAL else "search")
            lines.append(
                f"{node.id} {subject(node)} -> {names.get(method, method)}{children(node.id)}"
            )
    return "\n".join((*lines, "<==\n"))


def _spellings(sources: Iterable[Source]) -> tuple[dict[str, str], dict[str, str]]:
    """How the actions, tasks and methods are declared, and how the objects are."""
    text = _COMMENT.sub("", "\n".join(source.text for source in sources))
    objects = _TYPE.sub(" ", " ".join(_OBJECTS.findall(text))).split()
    names = _DECLARATION.findall(text)
    return {name.lower(): name for name in names}, {name.lower(): name for name in objects}
