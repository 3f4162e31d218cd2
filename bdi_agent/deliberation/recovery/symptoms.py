"""Turns each way in which a pursuit can go wrong into a Failure."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.hierarchy import lineage
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.failure import Failure
from bdi_agent.deliberation.recovery.history import Trial
from bdi_agent.deliberation.recovery.precautions import contest
from bdi_agent.deliberation.recovery.sources import is_current, lost_from
from bdi_agent.deliberation.recovery.vigil import Vigil
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.events.execution import Change, Report
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Atom, Formula, conjunction, substitute
from bdi_agent.model.methods import NO_TASKS, Subtask, sequence
from bdi_agent.model.plans import ROOT, Kind, Node, Plan, node_at, root_for
from bdi_agent.model.plans.projection import Flaw
from bdi_agent.model.relevance import relevant_names


class Symptoms:
    def __init__(self, course: Course, standing: bool, mind: Mind) -> None:
        self.failures: deque[Failure] = deque()
        self.vigil = Vigil()
        self._course, self._standing, self._mind = course, standing, mind
        self._trials: dict[int, Trial] = {}
        self._since = self._first = mind.history.serial
        self._dead_end = 0
        self._fresh = True

    def account_for_changes(self) -> None:
        """Those so far have been diagnosed, or the plan has been found to work with them."""
        self._since = self._mind.history.serial

    def has_broken_links(self) -> bool:
        plain, _ = self._suspects()
        return bool(plain)

    def review_waits(self) -> None:
        self.vigil.review(self._course, self._mind.model, self._mind.now)

    def check_waits(self) -> None:
        for step in self.vigil.take_overdue(self._mind.now):
            self._note(Symptom.OVERDUE, step)

    def take_report(self, report: Report, node: Node, handler: Node | None, counts: bool) -> None:
        """`handler` is the method that fails with the node, if it has an answer to that."""
        mind, change = self._mind, report.change
        if change is Change.STARTED and node.kind is Kind.ACTION:
            self._trials[node.id] = mind.history.begin(node.call, report.flux, mind.now)
            return
        if trial := self._trials.pop(node.id, None):
            mind.history.end(trial, change is Change.ENDED, report.symptom, mind.now)
            if trial.succeeded:
                mind.precautions.absolve(trial.call)
        if change is not Change.FAILED or not counts:
            return
        if trial:
            self._note(report.symptom, node, trial, handler=handler)
        elif node.kind is Kind.ACTION and is_current(node.call, mind.model):
            action = mind.model.actions[node.call[0]]
            binding = action.bind(node.call, node.duration)
            self.take_broken(node, substitute(action.precondition, binding), handler)
        elif not node.is_step:
            self.take_broken(node, conjunction((node.context, node.formula)), handler)

    def take_broken(self, node: Node, condition: Formula, handler: Node | None) -> None:
        mind = self._mind
        if lost := lost_from(condition, self._since, mind.history, mind.beliefs.state):
            self._note(Symptom.CONDITION_BROKE, node, lost=lost, handler=handler)

    def take_flaw(self, flaw: Flaw, flaw_if: Callable[[Mapping[Fact, Value]], Flaw | None]) -> None:
        """It is a failure only if something other than the agent has broken the plan."""
        history, state = self._mind.history, self._mind.beliefs.state
        plain, possible = self._suspects()
        lost = history.outside(plain)
        if not lost and (possible := history.outside(possible)):
            # A number may drift all the time, and have nothing to do with this flaw.
            other = flaw_if({f: history.value_at(f, self._since, state.get(f)) for f in possible})
            lost = [] if other and other.point == flaw.point else possible
        if lost and (node := self._course.plan.by_id.get(node_at(flaw.point))):
            self._note(Symptom.CONDITION_BROKE, node, lost=lost)

    def take_refinement(self, subgoal: int, plan: Plan | None) -> None:
        """A postponed subgoal is a dead end if it has no plan, or only one by another method."""
        mind, old = self._mind, self._course.plan
        node = old.by_id.get(subgoal)
        parent = old.by_id.get(node.parent) if node else None
        if not (node and parent) or subgoal == self._dead_end:
            return
        steps = (s for m in mind.model.methods if m.name == parent.method for s in m.body.subtasks)
        postpones = any(step.postponed and step.kind is Kind.SUBGOAL for step in steps)
        successor = plan.by_id.get(parent.id) if plan else None
        if postpones and not (successor and successor.method == parent.method):
            self._dead_end = subgoal
            tasks = sequence(Subtask(Atom(node.call))) if node.call else NO_TASKS
            names = relevant_names(mind.model, node.formula, tasks)
            changed = (f for f in mind.history.changed_since(self._first) if f[0] in names)
            self._note(Symptom.DEAD_END, node, lost=mind.history.outside(changed))

    def take_relapse(self, goal: Formula) -> None:
        """A standing goal has to act again. That is a failure if its work keeps being undone."""
        mind, settings = self._mind, self._mind.model.diagnosis
        since = mind.now - settings.distrust

        def is_fought_over(fact: Fact) -> bool:
            times = mind.history.undoings(fact, settings.wait, since)
            known = mind.precautions.strikes(contest(fact), mind.now, settings.distrust)
            return fact[0] in mind.model.predicates and times > (0 if known else settings.retries)

        lost = lost_from(goal, 0, mind.history, mind.beliefs.state) if self._fresh else []
        self._fresh = False
        if fought_over := [*filter(is_fought_over, lost)]:
            self._note(Symptom.CONDITION_BROKE, root_for(goal), lost=fought_over)

    def _suspects(self) -> tuple[list[Fact], list[Fact]]:
        changed = self._mind.history.changed_since(self._since)
        return self._course.suspects_among(changed, self._mind.beliefs.state)

    def _note(
        self,
        symptom: Symptom,
        node: Node,
        trial: Trial | None = None,
        lost: Iterable[Fact] = (),
        handler: Node | None = None,
    ) -> None:
        mind, nodes = self._mind, lineage(self._course.plan, node)
        method = handler.method if handler else ""
        if mind.model.diagnosis.enabled:
            is_relapse = self._standing and node.id == ROOT
            self.failures.append(
                Failure(symptom, nodes, mind.now, trial, (*lost,), method, is_relapse)
            )
