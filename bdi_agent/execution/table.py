"""Condition-action tables as reactive trees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from bdi_agent.events.execution import Change
from bdi_agent.execution.behaviours import Guarded, Run, Step, subtree_for
from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Atom, Binding, substitute, unify
from bdi_agent.model.methods import Method, Row, Subtask
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node
from bdi_agent.model.transitions import shortest_duration

_DEEPEST = 100


class _Choice(NamedTuple):
    position: int
    row: Method
    binding: Binding


class Table(Step):
    """Does the first row whose condition holds, then looks again from the top.

    A higher row that comes to hold interrupts the row in hand, with all its subroutines. Choosing
    the same row again, when nothing that any table tests has changed, is a loop, and fails.
    """

    def __init__(self, node: Node, run: Run, caller: Table | None = None) -> None:
        super().__init__(node, run)
        self._caller = caller
        self._root: Table = caller._root if caller else self
        self._depth: int = caller._depth + 1 if caller else 0
        self._choice: _Choice | None = None
        self._to_do: list[Subtask] = []
        self._interrupted = False
        self._mishap = ""
        self._visits: Counter[object] = Counter()

    def tick(self) -> Iterator[Behaviour]:
        self.status = Status.RUNNING
        while self.status is Status.RUNNING:
            if self.children:
                if not self._interrupted and (higher := self._higher()):
                    self._interrupt(f"{substitute(higher.row.context, higher.binding)} holds")
                    continue
                yield from self.children[0].tick()
                if not self._child_is_over():
                    break
            elif self._interrupted and self._caller and self._caller._interrupted:
                self.status = Status.SUCCESS
            elif self.run.may_start:
                self._go_on()
            else:
                break
        yield self

    def update(self) -> Status:
        return self.status

    def _interrupt(self, reason: str) -> None:
        self._interrupted = True
        for child in self.children:
            if isinstance(child, Table):
                child._interrupt(reason)
            elif isinstance(child, Guarded) and child.act.attempt:
                if child.act.attempt.skill_running:
                    self._root._mishap = f"{child.act.name} was interrupted"
                child.act.attempt.stop(Change.STOPPED, reason)
            else:
                self.children = []

    def _child_is_over(self) -> bool:
        child = self.children[0]
        if child.status is Status.RUNNING:
            return False
        self.children = []
        if child.status is Status.FAILURE and isinstance(child, Table):
            self._end(Status.FAILURE, child.feedback_message)
        elif child.status is Status.FAILURE and not self._interrupted:
            leaf = child.children[0]
            self._choice = None
            self._root._mishap = f"{leaf.name} failed: {leaf.feedback_message}"
        return True

    def _go_on(self) -> None:
        if not self.started:
            self.started = True
            self.run.report(Change.STARTED, self.node)
        choice = None if self._interrupted or self._higher() else self._choice
        self._interrupted = False
        if choice is None:
            self._start_a_row()
        elif self._to_do:
            self._start(self._to_do.pop(0), choice.binding)
        elif choice.row.row is Row.RETURN:
            self._end(Status.SUCCESS)
        elif choice.row.row is Row.STOP:
            condition = substitute(choice.row.context, choice.binding)
            why = "no row above applies" if condition == TRUE else f"{condition} holds"
            where = f"{self.node.subject} stopped at row {choice.position + 1}"
            self._end(Status.FAILURE, f"{where}, since {why}")
        else:
            self._choice = None

    def _start_a_row(self) -> None:
        choice = self._choice = self._choose()
        if choice is None:
            self._end(Status.FAILURE, f"no row of {self.node.subject} applies")
            return
        state = self.run.workshop.beliefs.state
        situation = self.run.workshop.situation.fingerprint(state)
        self._visits[choice.position, situation] += 1
        # After a mishap, it is fair to come back to the same place, within the usual budget.
        mishap = self._root._mishap
        allowed = state.model.limits.failures if mishap else 1
        if self._visits[choice.position, situation] > allowed or self._depth > _DEEPEST:
            where = f"{self.node.subject} makes no progress at row {choice.position + 1}"
            self._end(Status.FAILURE, f"{where}: {mishap or 'it changes nothing that matters'}")
        self._to_do = list(choice.row.body.subtasks)

    def _start(self, step: Subtask, binding: Binding) -> None:
        state = self.run.workshop.beliefs.state
        call: Fact = step.call.ground(binding) if step.call else ()
        node = Node(-self.run.workshop.new_number(), self._root.node.id, step.kind, call)
        if step.kind is Kind.TABLE:
            self.children = [Table(node, self.run, self)]
            return
        if call:
            action = state.model.actions[call[0]]
            duration = shortest_duration(action, state, action.bind(call))
            node = node._replace(kind=Kind.ACTION, duration=duration)
        self.children = [
            subtree_for(node._replace(formula=substitute(step.goal, binding)), self.run)[0]
        ]

    def _end(self, status: Status, reason: str = "") -> None:
        self.status, self.feedback_message = status, reason
        self.run.report(
            Change.ENDED if status is Status.SUCCESS else Change.FAILED, self.node, reason
        )

    def _higher(self) -> _Choice | None:
        return self._choose(self._choice.position) if self._choice else None

    def _choose(self, above: int | None = None) -> _Choice | None:
        """The first row that applies, judged as if the running action had not begun."""
        beliefs = self.run.workshop.beliefs
        rows = _rows(beliefs.state.model, self.node.call[0])
        attempts = self.run.attempts.values()
        flux = dict(pair for attempt in attempts for pair in (*attempt.sought, *attempt.flux))
        present = beliefs.state.restore(flux)
        try:
            for position, (row, query) in enumerate(rows[:above]):
                given = unify(row.head, self.node.call) or {}
                if bindings := list(query.solutions(beliefs.state, given)):
                    bindings.sort(key=lambda binding: sorted(binding.items()))
                    return _Choice(position, row, max(bindings, key=partial(self._likelihood, row)))
        finally:
            beliefs.state.restore(present)
        return None

    def _likelihood(self, row: Method, binding: Binding) -> float:
        if not isinstance(row.likeliest, Atom):
            return 1.0
        beliefs, fact = self.run.workshop.beliefs, row.likeliest.ground(binding)
        value = beliefs.state.get(fact)
        return beliefs.likelihoods.get(fact, 0.5) if value is None else float(value)


@lru_cache(maxsize=256)
def _rows(model: Model, table: str) -> list[tuple[Method, Query]]:
    rows = (method for method in model.methods if method.row and method.head.name == table)
    return [
        (row, Query([p for p in row.body.parameters if p.name not in row.head.terms], row.context))
        for row in rows
    ]
