"""Goals, and how far each has come, to and from storage."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.deliberation.course import Running
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.intention import Intention
from bdi_agent.deliberation.means import Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.execution import Change
from bdi_agent.events.goals import Conclusion, Outcome, Submit
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import NO_PLAN, Node, Plan, Point


class Entry(NamedTuple):
    """What seldom changes. A tuple stands for a value that may be missing."""

    request: Submit
    idle: bool
    dormant: bool
    deadline: tuple[float, ...]
    ending: tuple[Conclusion, ...]


class _Design(NamedTuple):
    goal: Formula
    tasks: Network
    plan: Plan


class _Doubt(NamedTuple):
    node: int
    question: str


class _Pursuit(NamedTuple):
    id: str
    is_cleanup: bool
    sent: int
    heard: int
    next_id: int
    has_acted: bool
    had_work: bool
    reached: int
    beyond: tuple[Point, ...]
    running: tuple[Running, ...]
    begun: tuple[Node, ...]
    interlude: tuple[Network, ...]
    doubts: tuple[_Doubt, ...]


class _Standing(NamedTuple):
    claims: bool
    suspending: bool
    restoring: bool
    pursuits: tuple[_Pursuit, ...]


class Diary:
    """Writes only the rows that have changed: for most steps, one small one."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._notebook = mind.notebook
        self._entries: dict[str, Entry] = {}
        self._standings: dict[str, _Standing] = {}
        self._designs: dict[str, _Design] = {}

    def recall(self) -> list[Entry]:
        """In order of arrival."""
        self._entries = self._notebook.recall("goal", Entry)
        self._standings = self._notebook.recall("standing", _Standing)
        self._designs = self._notebook.recall("plan", _Design)
        return list(self._entries.values())

    def note(self, goal: Goal, claims: bool) -> None:
        deadline = () if goal.deadline is None else (goal.deadline,)
        ending = (Conclusion(goal.id, *goal.ending[:2]),) if goal.ending else ()
        entry = Entry(goal.request, goal.idle, goal.dormant, deadline, ending)
        if self._entries.get(goal.id) != entry:
            self._entries[goal.id] = entry
            self._notebook.write("goal", goal.id, entry)
        standing = _Standing(claims, goal.suspending, goal.restoring, (*self._pursuits(goal),))
        earlier = self._standings.get(goal.id)
        if earlier != standing:
            self._standings[goal.id] = standing
            self._notebook.write("standing", goal.id, standing)
            self._strike_plans(earlier, {pursuit.id for pursuit in standing.pursuits})

    def restore(self, goal: Goal, entry: Entry) -> bool:
        """Returns whether it held a claim."""
        if entry.deadline:
            # The clock may have been set back.
            goal.deadline = min(entry.deadline[0], self._mind.now + goal.wish.timeout)
        for ending in entry.ending:
            goal.ending = Result(ending.outcome, ending.reason)
        standing = self._standings.get(goal.id, _Standing(False, False, False, ()))
        goal.suspending, goal.restoring = standing.suspending, standing.restoring
        for pursuit in standing.pursuits:
            if pursuit.id not in self._designs:
                goal.end(Outcome.FAILED, "the record of its progress cannot be read")
                continue
            intention = self._intention(pursuit, goal)
            goal.cleanup = intention if pursuit.is_cleanup else None
            goal.intention = goal.intention if pursuit.is_cleanup else intention
        return standing.claims

    def _pursuits(self, goal: Goal) -> Iterator[_Pursuit]:
        for intention in filter(None, (goal.intention, goal.cleanup)):
            course, means, line = intention.course, intention.means, intention.line
            earlier = self._designs.get(intention.id)
            if earlier is None or earlier.plan.nodes is not course.plan.nodes:
                plan = replace(course.plan, orderings=(), links=())
                self._designs[intention.id] = design = _Design(means.goal, means.tasks, plan)
                self._notebook.write("plan", intention.id, design)
            yield _Pursuit(
                intention.id,
                intention is goal.cleanup,
                line.sent,
                line.heard,
                means.next_id,
                intention.has_acted,
                intention.had_work,
                course.reached,
                tuple(sorted(course.beyond)),
                tuple(course.running.values()),
                tuple(node for node, _ in means.supervisor.begun.values()),
                (intention.interlude,) if intention.interlude else (),
                tuple(map(_Doubt._make, line.doubts.items())),
            )

    def _intention(self, pursuit: _Pursuit, goal: Goal) -> Intention:
        design, mind = self._designs[pursuit.id], self._mind
        intention = Intention(pursuit.id, design.goal, design.tasks, goal, mind)
        intention.has_acted, intention.had_work = pursuit.has_acted, pursuit.had_work
        intention.interlude = next(iter(pursuit.interlude), None)
        intention.means.next_id = pursuit.next_id
        for node in pursuit.begun:
            intention.means.supervisor.record(Change.STARTED, node, mind.model)
        course = intention.course
        course.restore(
            design.plan if design.plan.nodes else NO_PLAN, pursuit.reached, pursuit.beyond
        )
        course.running.update((action.node.id, action) for action in pursuit.running)
        course.used_ids.update(course.running)
        if course.running:
            mind.acting[intention.id] = course
        intention.line.reconnect(pursuit.sent, pursuit.heard, dict(pursuit.doubts))
        intention.pause()
        return intention

    def strike(self, id: str) -> None:
        self._entries.pop(id, None)
        self._strike_plans(self._standings.pop(id, None), set())
        self._notebook.erase("goal", id)
        self._notebook.erase("standing", id)

    def _strike_plans(self, standing: _Standing | None, still_needed: set[str]) -> None:
        for pursuit in standing.pursuits if standing else ():
            if pursuit.id not in still_needed:
                self._designs.pop(pursuit.id, None)
                self._notebook.erase("plan", pursuit.id)
