"""Searches memory upward from a step, and checks what it finds against today's beliefs."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bdi_agent.deliberation.cases.analogy import analogies, features_of
from bdi_agent.deliberation.cases.branches import grafted, idle_steps, labels_of, renamed
from bdi_agent.deliberation.cases.case import Branch, Case, Occasion
from bdi_agent.deliberation.cases.circumstances import are_within
from bdi_agent.deliberation.cases.dead_ends import is_blocked, may_be_outdone
from bdi_agent.deliberation.cases.memory import has_words_for
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.hierarchy import lineage
from bdi_agent.events.cases import CaseKind
from bdi_agent.model.formulas import Atom, Formula
from bdi_agent.model.plans import NO_PARENT, ROOT, Kind, Node, Plan
from bdi_agent.model.plans.cost import is_better
from bdi_agent.model.state import State

# Each check plays a plan forward, and the planner is kept waiting meanwhile.
_MOST_CHECKED = 8


class Recollection(NamedTuple):
    case: Case
    plan: Plan
    """All that is left to do, linked from the present beliefs."""
    words: str
    borrowed: bool = False
    """The case is of another failure or another goal."""


class _Lead(NamedTuple):
    case: Case
    branch: Branch
    node: Node
    names: dict[str, str]
    is_same: bool
    words: str


class _Today(NamedTuple):
    state: State
    goal: Formula
    rest: Plan


class Search:
    def __init__(self, pursuit: Pursuit, tried: Collection[int]) -> None:
        self._pursuit, self._memory, self._tried = pursuit, pursuit.mind.cases, tried

    def repair(
        self, nodes: Sequence[Node], occasion: Occasion, rest: Plan, planned: int, only_same: bool
    ) -> Recollection | None:
        """For the first of these nodes. The plan had `planned` actions left when it failed."""
        pursuit, today = self._pursuit, None
        leads = self._leads([*map(pursuit.own, nodes)], occasion, only_same)
        for lead in islice(leads, _MOST_CHECKED):
            today = today or _Today(*pursuit.means.situation(), rest)
            plan = self._checked(lead, today)
            if plan and _is_called_for(lead, nodes[0], len(plan.actions) - planned, today.state):
                words = f"recalled from case {lead.case.id}: {lead.words}"
                return Recollection(lead.case, plan, words, bool(lead.names) or not lead.is_same)
        return None

    def opportunity(self, rest: Plan) -> Recollection | None:
        """A cheaper way to go on, which a change has opened before."""
        pursuit, today = self._pursuit, None
        beliefs = pursuit.mind.beliefs
        for lead in islice(self._openings(rest), _MOST_CHECKED):
            today = today or _Today(*pursuit.means.situation(), rest)
            plan = self._checked(lead, today)
            if plan and is_better(plan, rest, today.state, beliefs.likelihoods):
                return Recollection(
                    lead.case, plan, f"recalled from case {lead.case.id}: {lead.words}"
                )
        return None

    def _leads(self, nodes: list[Node], occasion: Occasion, only_same: bool) -> Iterator[_Lead]:
        pursuit, seen = self._pursuit, {*self._tried}
        course = pursuit.course
        # The news may come while the robot is at another step, which is where the search begins.
        at_hand = next((n for n in (*course.under_way(), *course.pending())), nodes[0])
        starts = [nodes] if at_hand.id == nodes[0].id else [lineage(course.plan, at_hand), nodes]
        for is_same in (True, False)[: 2 - only_same]:
            for start in starts if is_same else [nodes]:
                for label, case in self._upward(CaseKind.REPAIR, start):
                    fresh = case.id not in seen and case.occasion.is_like(occasion) == is_same
                    for branch, node in _sites(case, nodes, {}) if fresh else ():
                        seen.add(case.id)
                        what = "the same failure" if is_same else f"the repair of {case.occasion}"
                        words = f"{what}, found from {start[0].subject} under {label}"
                        yield _Lead(case, branch, node, {}, is_same, words)
        if not only_same:
            yield from self._like_goals(nodes, occasion)

    def _like_goals(self, nodes: list[Node], occasion: Occasion) -> Iterator[_Lead]:
        model = self._pursuit.mind.model
        for node in nodes:
            for case in self._memory.under("features", features_of(node, model)):
                words = f"the repair of a like goal, {case.branch.anchor.subject}"
                for names in (
                    () if case.id in self._tried else analogies(case, node, occasion, model)
                ):
                    is_same = _renamed(case.occasion, names).is_like(occasion)
                    for branch, site in _sites(case, nodes, names):
                        yield _Lead(case, branch, site, names, is_same, words)

    def _openings(self, rest: Plan) -> Iterator[_Lead]:
        pursuit, seen = self._pursuit, {*self._tried}
        state = pursuit.mind.beliefs.state
        for start in _upward_from_each_step(rest):
            for label, case in self._upward(CaseKind.OPPORTUNITY, [pursuit.own(start)]):
                if case.id in seen or any(state.get(f) != v for f, v in case.occasion.facts):
                    continue
                for branch, node in _sites(case, [*map(pursuit.own, lineage(rest, start))], {}):
                    seen.add(case.id)
                    words = f"the opportunity of {case.occasion}, under {label}"
                    yield _Lead(case, branch, node, {}, True, words)

    def _upward(self, kind: CaseKind, nodes: Sequence[Node]) -> Iterator[tuple[str, Case]]:
        for node in nodes:
            for label in labels_of(node, self._pursuit.goal):
                cases = self._memory.under(kind, label)
                yield from ((label, case) for case in cases if case.branch.plan.nodes)

    def _checked(self, lead: _Lead, today: _Today) -> Plan | None:
        """The plan with the case in it, if the planner could have offered that today."""
        pursuit, case, (state, goal, rest) = self._pursuit, lead.case, today
        means, node = pursuit.means, rest.by_id.get(lead.node.id)
        if not node or not {*map(str, pursuit.owner.spare())} <= {
            *(() if lead.names else case.spared)
        }:
            return None
        if node.id == ROOT and means.tasks.subtasks and not lead.branch.replaces:
            return None
        first_id = max(means.next_id, max(rest.by_id) + 1)
        whole = grafted(rest, node, lead.branch, lead.names, first_id)
        added = [each for each in whole.nodes if each.id >= first_id] if whole else []
        if not whole or not _is_allowed(added, pursuit):
            return None
        if lead.names and not all(has_words_for(each, state.model) for each in whole.nodes[1:]):
            return None
        plan = means.fitted(whole, state, goal, link=self._memory.rehearsals.link)
        if not isinstance(plan, Plan) or _is_redundant(lead, plan, first_id):
            return None
        if may_be_outdone(plan, first_id, state, pursuit.course.kept):
            # Only the planner can tell, unless it has been asked just this before.
            now = pursuit.setting(state, goal).circumstances()
            return plan if not lead.names and are_within(now, case.circumstances) else None
        return plan


def _upward_from_each_step(plan: Plan) -> Iterator[Node]:
    """Each node only once."""
    visited = {NO_PARENT}
    for step in plan.steps:
        id = step.id
        while id not in visited:
            visited.add(id)
            yield plan.by_id[id]
            id = plan.by_id[id].parent


def _is_allowed(nodes: Sequence[Node], pursuit: Pursuit) -> bool:
    """Playing a plan forward does not show which methods have failed, or may not postpone."""
    bans = pursuit.means.supervisor.bans
    deepened = {precaution.restraint.deepened for precaution in pursuit.means.precautions()}
    postpones = any(node.kind is Kind.SUBGOAL for node in nodes)
    return not any(
        (postpones and node.method in deepened)
        or any(ban.method == node.method and node.call in ((), ban.subject) for ban in bans)
        for node in nodes
        if node.method
    )


def _is_redundant(lead: _Lead, plan: Plan, first_id: int) -> bool:
    """Whether it would do what is done already, other than because a new method says so."""
    restarts = bool(lead.branch.replaces) or any(
        node.method == lead.node.method for node in lead.branch.plan.children[ROOT]
    )
    return any(
        step.call[0] not in lead.case.idle and (restarts or not plan.by_id[step.parent].call)
        for step in idle_steps(plan)
        if step.id >= first_id
    )


def _is_called_for(lead: _Lead, step: Node, growth: int, state: State) -> bool:
    """A repair that works may still be far more than today's failure needs."""
    if lead.branch.plan.is_open and not lead.is_same:
        return False  # Its length is not known.
    as_short = growth <= lead.case.growth
    if growth <= 0 or (lead.is_same and as_short):
        return True
    return (as_short or bool(lead.case.branch.anchor.method)) and is_blocked(step, lead.node, state)


def _sites(
    case: Case, nodes: Sequence[Node], names: dict[str, str]
) -> Iterator[tuple[Branch, Node]]:
    for branch in case.branches:
        anchor = renamed(branch.anchor, names)
        yield from islice(((branch, node) for node in nodes if _is_for(anchor, node)), 1)


def _is_for(anchor: Node, node: Node) -> bool:
    same = (anchor.call, anchor.formula) == (node.call, node.formula)
    return same and (anchor.id == ROOT) == (node.id == ROOT) and node.kind is not Kind.ACTION


def _renamed(occasion: Occasion, names: dict[str, str]) -> Occasion:
    facts = (each._replace(fact=Atom(each.fact).ground(names)) for each in occasion.facts)
    return Occasion(Atom(occasion.step).ground(names), tuple(facts))
