"""Finds what a repair has replaced in a plan, and grafts the same onto another."""

from collections.abc import Iterator, Mapping, Sequence

from bdi_agent.deliberation.adoption import renumbered
from bdi_agent.deliberation.cases.case import Branch
from bdi_agent.deliberation.cases.circumstances import digest
from bdi_agent.model.formulas import TRUE, Atom, Binding, substitute
from bdi_agent.model.plans import ROOT, Node, Plan, end_of, node_at, root_for, start_of
from bdi_agent.model.plans.splicing import replaced, subtrees

# Recursion nests tasks by the thousand.
_MOST_LEVELS = 32


def labels_of(node: Node, goal: str) -> Iterator[str]:
    """What cases are indexed under at this node: its method's way, and then its subject."""
    if node.method:
        yield f"{node.subject} by {node.method}"
    yield node.subject if node.id != ROOT else goal


def find_branches(
    lineage: Sequence[Node], old: Plan, new: Plan, has_tasks: bool
) -> tuple[int, Branch, Branch]:
    """The level of the lowest node round the step that the new plan still serves, and how it does.

    Last comes the branch that holds every change, if that is another.
    """
    level = len(lineage) - 1
    pairs = [(lineage[level], new.nodes[0])]
    while level > 1 and pairs[-1][1].method == lineage[level].method:
        below, children = lineage[level - 1], new.children[pairs[-1][1].id]
        heirs = [n for n in children if n.subject == below.subject and not n.is_step]
        heirs = [n for n in heirs if n.id == below.id] or [
            n for n in heirs if n.id not in old.by_id
        ]
        if not heirs:
            break
        level -= 1
        pairs.append((below, heirs[0]))
    whole = (
        (anchor, heir)
        for anchor, heir in reversed(pairs[1:][-_MOST_LEVELS:])
        if anchor.id in old.by_id and _steps_around(old, anchor) == _steps_around(new, heir)
    )
    widest = next(whole, pairs[0])
    wider = Branch() if widest == pairs[-1] else _branch(*widest, old, new, has_tasks)
    return level, _branch(*pairs[-1], old, new, has_tasks), wider


def _steps_around(plan: Plan, node: Node) -> list[str]:
    inside = {each.id for each in subtrees(plan, [node])}
    return [str(step) for step in plan.steps if step.id not in inside]


def _branch(anchor: Node, heir: Node, old: Plan, new: Plan, has_tasks: bool) -> Branch:
    children = new.children[heir.id]
    # Any steps may reach a goal, but a task that has begun must get just what it still lacks.
    is_free = not (anchor.call or anchor.method or (anchor.id == ROOT and has_tasks))
    is_free = is_free and all(n.is_step or n.id not in old.by_id for n in subtrees(new, children))
    if heir.id not in old.by_id or (is_free and anchor.id != ROOT):
        return Branch(anchor, _cut(new, [heir], root_for(TRUE)))
    part = _cut(new, children, root_for(TRUE)._replace(kind=heir.kind))
    if is_free:
        return Branch(anchor, part)
    former = tuple(node.id for node in subtrees(old, old.children[heir.id]))
    return Branch(anchor, part, left_of(old, heir, {}), former)


def index_for(lineage: Sequence[Node], level: int, branch: Branch, goal: str) -> tuple[str, ...]:
    """From the step up to the goal that was replaced."""
    anchor, subjects = lineage[level], [node.subject for node in lineage[:level]]
    successor = branch.plan.nodes[1].method if branch.plan.nodes[1:] else ""
    if anchor.id == ROOT or branch.replaces or successor == anchor.method:
        subjects.append([*labels_of(anchor, goal)][-1])
    elif level == 1:
        subjects.append(next(labels_of(anchor, goal)))  # The method was all that stood above it.
    return tuple(dict.fromkeys((*subjects[:-1][: _MOST_LEVELS - 1], subjects[-1])))


def left_of(plan: Plan, node: Node, names: Binding) -> str:
    """A digest of what the node has left to do, with its objects renamed."""
    nodes = [renamed(each, names) for each in subtrees(plan, plan.children[node.id])]
    shape = [(n.kind.value, n.subject, n.method, len(plan.children[n.id])) for n in nodes]
    return digest((node.method, shape))


def idle_steps(linked: Plan) -> list[Node]:
    """The actions that give no later step anything that it would not have without them."""
    producers = {node_at(link.producer) for link in linked.links}
    return [node for node in linked.actions if node.id not in producers]


def renamed(node: Node, names: Binding) -> Node:
    if not names:
        return node
    return node._replace(
        call=Atom(node.call).ground(names),
        formula=substitute(node.formula, names),
        context=substitute(node.context, names),
        senses=tuple(Atom(fact).ground(names) for fact in node.senses),
        arguments=Atom(node.arguments).ground(names),
    )


def grafted(
    rest: Plan, node: Node, branch: Branch, names: Mapping[str, str], first_id: int
) -> Plan | None:
    """The plan with the branch at this node, numbered from `first_id`; None if it does not fit."""
    back = {new: old for old, new in names.items()}
    if branch.replaces and branch.replaces != left_of(rest, node, back):
        return None
    left = subtrees(rest, rest.children[node.id]) if branch.replaces else []
    kept = dict(zip(branch.former, left, strict=True))
    nodes = (
        each._replace(context=kept[each.id].context, arguments=kept[each.id].arguments)
        if each.id in kept
        else each
        for each in (renamed(each, names) for each in branch.plan.nodes)
    )
    part = Plan(tuple(nodes), branch.plan.timeline)
    ids = {
        each.id: kept[each.id].id if each.id in kept else fresh
        for fresh, each in enumerate(part.nodes[1:], first_id)
    }
    part = renumbered(part, ids)
    if node.id == ROOT:
        return part
    gone = rest.children[node.id] if branch.replaces else [node]
    return replaced(rest, gone, part) if gone else None


def _cut(plan: Plan, tops: Sequence[Node], root: Node) -> Plan:
    """These siblings as a plan of their own, which starts at once."""
    inside, top_ids = {node.id for node in subtrees(plan, tops)}, {node.id for node in tops}
    began = min((step.start for step in plan.steps if step.id in inside), default=0.0)
    nodes = (
        node._replace(
            parent=ROOT if node.id in top_ids else node.parent,
            after=tuple(other for other in node.after if other in inside),
            start=max(node.start - began, 0.0),
        )
        for node in plan.nodes
        if node.id in inside
    )
    points = (point for point in plan.timeline if node_at(point) in inside)
    return Plan((root, *nodes), (start_of(ROOT), *points, end_of(ROOT)))
