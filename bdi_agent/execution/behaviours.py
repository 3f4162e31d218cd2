"""The leaves of a plan's tree. They never block: a tick only looks at what has happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import Decorator

from bdi_agent.events.diagnosis import Symptom
from bdi_agent.events.execution import Change, Report
from bdi_agent.events.part import earliest
from bdi_agent.execution.attempt import Attempt
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.fitting import has_call, is_watched
from bdi_agent.model.formulas import TRUE, Formula, conjuncts
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node
from bdi_agent.model.plans.projection import assumptions
from bdi_agent.model.support import mentions
from bdi_agent.model.transitions import perform, unmet


@dataclass
class Run:
    """What the behaviours of one intention share, across the versions of its plan."""

    intention: str
    workshop: Workshop
    holders: dict[str, Attempt]
    """Every attempt, of any intention, that holds its resources."""
    held: bool = True
    ready: bool = False
    """The beliefs are current, and no dropped action is still stopping."""
    keep: Formula = TRUE
    attempts: dict[int, Attempt] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)
    wake_at: float | None = None
    """As asked for by the steps, during the last tick."""

    @property
    def may_start(self) -> bool:
        return self.ready and not self.held

    def stop(self, attempt: Attempt, reason: str) -> None:
        """Not while an action that may not be interrupted relies on it."""
        if not any(other.leans_on(attempt) for other in self.attempts.values()):
            attempt.stop(Change.STOPPED, reason)

    def report(self, change: Change, node: Node, reason: str = "") -> None:
        """A table deals with the failures of its own steps, whose ids are negative."""
        self.held |= change in (Change.HALTED, Change.DOUBTED)
        if node.id >= 0:
            self.held |= change in (Change.FAILED, Change.REACHED)
            # What was found may refute the plan or favour another, which deliberation must judge.
            self.held |= change is Change.ENDED and bool(node.senses) and node.formula != TRUE
        elif node.kind is not Kind.ACTION:
            return
        attempt = self.attempts.get(node.id)
        flux = attempt.flux if attempt and change is Change.STARTED else ()
        symptom = attempt.symptom if attempt and change is Change.FAILED else Symptom.NONE
        call = node.call if node.id < 0 else ()
        self.reports.append(Report(change, node.id, reason, flux, call, symptom))


class Step(Behaviour):
    def __init__(self, node: Node, run: Run) -> None:
        super().__init__(str(node))
        self.node = node
        self.run = run
        self.started = False
        """Steps that only need this one to have started may go."""


class Act(Step):
    """Starts its action when the resources are free, and follows the attempt to its end."""

    attempt: Attempt | None = None
    _patient_until: float | None = None

    def update(self) -> Status:
        run = self.run
        if self.attempt is None:
            if not run.may_start:
                return Status.RUNNING
            model, call = run.workshop.beliefs.state.model, self.node.call
            if not has_action(model, call):
                return self._fail("the model has no such action")
            needed = set(model.resources(call))
            holder = next(
                (a for a in run.holders.values() if needed.intersection(a.resources)), None
            )
            if holder and not holder.stuck:
                return Status.RUNNING
            if obstacle := self._obstacle(holder):
                return Status.RUNNING if self._awaits_a_sensor() else self._fail(obstacle)
            self.attempt = Attempt.start(run.intention, self.node, run.workshop)
            run.attempts[self.node.id] = run.holders[self.attempt.key] = self.attempt
            run.report(Change.STARTED, self.node)
        self.started, self.feedback_message = self.attempt.under_way, self.attempt.reason
        if self.attempt.result is None:
            return Status.RUNNING
        return Status.SUCCESS if self.attempt.result is Change.ENDED else Status.FAILURE

    def _awaits_a_sensor(self) -> bool:
        """A table tries a failed step again at once, so a late reading would use up its tries."""
        workshop = self.run.workshop
        state = workshop.beliefs.state
        action = state.model.actions[self.node.call[0]]
        needed = mentions(action.precondition, state, action.bind(self.node.call))
        late = (f for f in needed if is_watched(state.model, f) and state.get(f) is None)
        if self.node.id >= 0 or not any(late):
            return False
        if self._patient_until is None:
            self._patient_until = workshop.now + state.model.limits.confirming
        if workshop.now >= self._patient_until:
            return False
        self.run.wake_at = earliest((self.run.wake_at, self._patient_until))
        return True

    def _fail(self, reason: str) -> Status:
        self.feedback_message = reason
        self.run.report(Change.FAILED, self.node, reason)
        return Status.FAILURE

    def _obstacle(self, stuck: Attempt | None) -> str | None:
        if stuck:
            return f"{stuck.node} never confirmed its stop, and still holds what this needs"
        state = self.run.workshop.beliefs.state
        action = state.model.actions[self.node.call[0]]
        binding = action.bind(self.node.call, self.node.duration)
        if reason := unmet(action.precondition, state, binding):
            return reason
        kept = [part for part in conjuncts(self.run.keep) if truth(part, state)]
        earlier = perform(self.node.call, state) if kept else None
        if earlier is None:
            return None
        broken = next((part for part in kept if not truth(part, state)), None)
        state.restore(earlier)
        return None if broken is None else f"it would break {broken}, which must be kept"


class Guarded(Decorator):
    """Stops a running action as soon as a condition that it relies on breaks."""

    def __init__(self, act: Act) -> None:
        super().__init__(f"guard {act.name}", act)
        self.act = act

    def tick(self) -> Iterator[Behaviour]:
        attempt = self.act.attempt
        if attempt and (broken := attempt.broken_guard()):
            attempt.stop(Change.FAILED, broken)
        yield from super().tick()

    def update(self) -> Status:
        return self.act.status


class Await(Step):
    """Succeeds when the world makes its formula true."""

    def update(self) -> Status:
        if not self.run.may_start or not truth(self.node.formula, self.run.workshop.beliefs.state):
            return Status.RUNNING
        self.run.report(Change.ENDED, self.node)
        return Status.SUCCESS


class Believe(Step):
    """Has perception believe its formula, and succeeds once that shows."""

    _key = ""

    def update(self) -> Status:
        workshop = self.run.workshop
        if not self._key:
            if not self.run.may_start:
                return Status.RUNNING
            self._key, self.started = workshop.new_key(), True
            facts = assumptions(self.node.formula, workshop.beliefs.state.model)
            workshop.believe(self._key, facts or ())
        if self._key in workshop.unconfirmed:
            return Status.RUNNING
        self.run.report(Change.ENDED, self.node)
        return Status.SUCCESS


class Refer(Step):
    """Hands an open subgoal back to deliberation, which answers with a new version of the plan."""

    def update(self) -> Status:
        if self.run.may_start:
            self.run.report(Change.REACHED, self.node)
        return Status.RUNNING


_LEAVES: dict[Kind, type[Step]] = {Kind.WAIT: Await, Kind.BELIEVE: Believe, Kind.SUBGOAL: Refer}


def has_action(model: Model, call: Fact) -> bool:
    return bool(call) and call[0] in model.actions and has_call(model, call)


def subtree_for(node: Node, run: Run) -> tuple[Behaviour, Step]:
    """The subtree that runs a step other than a table, and its leaf."""
    if node.kind is Kind.ACTION:
        act = Act(node, run)
        return Guarded(act), act
    leaf = _LEAVES[node.kind](node, run)
    return leaf, leaf
