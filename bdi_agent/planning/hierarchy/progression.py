"""The ways in which a plan so far can go on by one step."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import TypeVar

from bdi_agent.model.evaluator import number, truth
from bdi_agent.model.facts import Fact, Update
from bdi_agent.model.formulas import Binding, Formula, conjunction, conjuncts, literal, substitute
from bdi_agent.model.plans import NO_PLAN, Kind
from bdi_agent.model.plans.projection import assumptions
from bdi_agent.model.transitions import perform, shortest_duration
from bdi_agent.planning.hierarchy.agenda import (
    Body,
    Check,
    Frame,
    Frames,
    Progress,
    Sought,
    Table,
    steps_ahead,
)
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.library import Subject
from bdi_agent.planning.hierarchy.recipes import Foresight, Stage
from bdi_agent.planning.hierarchy.situations import Situations
from bdi_agent.planning.hierarchy.trail import (
    Acted,
    Closed,
    Nested,
    Opened,
    Picked,
    Postponed,
    Searched,
    Suspended,
    Trail,
)
from bdi_agent.planning.steps import end_time

_Option = TypeVar("_Option")
_MOST_STEPS_AHEAD = 12


class Progression:
    """Successors come lazily. Put the state in the node's situation before asking for the first."""

    def __init__(self, job: Job, foresight: Foresight, shortest_first: bool) -> None:
        self.situations = Situations(job.state.copy(), job.goal, job.watched)
        self.frames = Frames(len(job.root.subtasks), job.root_of)
        self._job = job
        self._state = self.situations.state
        self._model = job.state.model
        self._foresight = foresight
        self._shortest_first = shortest_first
        self._tables: dict[tuple[Subject, int, Body | None], Table] = {}

    def start(self) -> tuple[Progress, Iterator[Progress]]:
        node = Progress(self.situations.first, None, self.frames.bottom, None, 0.0, 0.0, 0, 0)
        opening = self._job.root.stage(-1, None, Foresight.INTERLEAVED)
        steps = (
            self._step(node, opening, binding, node.frame, None)
            for binding in self._each(node, opening.solutions(self._state, {}))
        )
        return node, filter(None, steps)

    def successors(self, node: Progress) -> Iterator[Progress]:
        work = node.frame.work
        if isinstance(node.subject, Sought):
            return self._search(node, node.subject)
        if node.subject is not None:
            return self._call(node, node.subject)
        if isinstance(work, Body):
            return self._continue(node, work)
        if isinstance(work, Table):
            return self._return(node, work)
        return iter(()) if work is None else self._check(node, work)

    def is_solution(self, node: Progress) -> bool:
        return node.frame.work is None and self._holds(self._job.goal, node)

    def _each(self, node: Progress, options: Iterator[_Option]) -> Iterator[_Option]:
        """Each option with the state back at the node. Looking ahead saves going back for none."""
        upcoming = next(options, None)
        while (option := upcoming) is not None:
            self.situations.go_to(node.situation)
            upcoming = next(options, None)
            yield option

    def _holds(self, goal: Formula, node: Progress) -> bool:
        """What cannot be foreseen is given the benefit of the doubt."""
        return not node.situation.is_foreseen or bool(truth(goal, self._state))

    def _call(self, node: Progress, subject: Subject) -> Iterator[Progress]:
        may_recur = (
            not isinstance(subject, tuple) or subject[0] in self._job.library.summaries.recursive
        )
        # A last subtask needs no table, since it does not make the stack grow.
        if may_recur and self._foresight is Foresight.FULL and type(node.frame.work) is not Table:
            key = subject, node.situation.fingerprint, node.frame.root.body
            if table := self._tables.get(key):
                table.callers.append(node)
                return iter([_resumed(node, table, end) for end in table.results.values()])
            table = self._tables[key] = Table(node, [node])
            node = node._replace(frame=self.frames.push(table, node.frame), trail=None)
        if isinstance(subject, tuple):
            return self._decompose(node, subject, node.frame)
        return self._achieve(node, subject)

    def _return(self, node: Progress, table: Table) -> Iterator[Progress]:
        table.results[node.situation.fingerprint] = node
        return (_resumed(caller, table, node) for caller in tuple(table.callers))

    def _decompose(self, node: Progress, subject: Subject, below: Frame) -> Iterator[Progress]:
        options = self._job.library.options(
            subject, self._state, self._foresight, self._shortest_first
        )
        best = None
        for utility, opening, binding in self._each(node, options):
            if best is not None and utility < best:
                node = node._replace(regret=node.regret + 1)
            best = utility
            trail = Opened(subject, opening.recipe, binding), node.trail
            if successor := self._step(node, opening, binding, below, trail):
                yield successor

    def _achieve(self, node: Progress, goal: Formula) -> Iterator[Progress]:
        """Pursue a goal that does not hold: by its methods, and by search should they fail."""
        parts = conjuncts(goal)
        if len(parts) > 1 and any(map(self._job.library.matching, parts)):
            frame = self.frames.push(Check(goal, persists=True), node.frame)
            yield node._replace(
                subject=None, frame=frame, trail=(Opened(goal, None, {}), node.trail)
            )
            return
        frame = self.frames.push(Check(goal, persists=False), node.frame)
        yield from self._or_search(self._decompose(node, conjunction(parts), frame), node, goal)

    def _check(self, node: Progress, check: Check) -> Iterator[Progress]:
        assert node.frame.below is not None
        if self._holds(check.goal, node):
            trail = (Closed(), node.trail) if check.persists else node.trail
            yield node._replace(frame=node.frame.below, trail=trail)
        elif check.persists:
            by_methods = [
                node._replace(subject=part)
                for part in conjuncts(check.goal)
                if not truth(part, self._state) and self._job.library.matching(part)
            ]
            yield from self._or_search(iter(by_methods), node, check.goal)

    def _or_search(
        self, by_methods: Iterator[Progress], node: Progress, goal: Formula
    ) -> Iterator[Progress]:
        """Search is dear, so it is only queued here, behind all that the methods lead to."""
        regret = node.regret
        for successor in by_methods:
            regret = successor.regret + 1
            yield successor
        unmet = node.situation.unmet | ~self._job.required
        met = [literal(*e) for at, e in enumerate(self._job.watched) if not unmet >> at & 1]
        yield node._replace(subject=Sought(goal, goal), regret=regret)
        if met:
            careful = Sought(goal, conjunction((goal, *met)))
            yield node._replace(subject=careful, regret=regret + 1)
        ahead = steps_ahead(node.frame, self._job.goal, self._model.actions)
        later = tuple(islice(ahead, _MOST_STEPS_AHEAD))
        if later not in ((), (goal,)):
            yield node._replace(subject=Sought(goal, goal, later), regret=regret + 1)

    def _search(self, node: Progress, sought: Sought) -> Iterator[Progress]:
        if found := self._job.search_for(sought, self._state, node.situation):
            plan, changes = found
            duration = end_time(plan.steps)
            yield node._replace(
                situation=self.situations.record(self._state.restore(changes), duration),
                subject=None,
                trail=(Searched(sought.goal, plan), node.trail),
                cost=node.cost + len(plan.actions) + duration,
            )

    def _continue(self, node: Progress, body: Body) -> Iterator[Progress]:
        recipe, started, below = body.stage.recipe, body.stage.started, node.frame.below
        assert below is not None
        if started == recipe.everything and not body.suspended:
            yield node._replace(frame=below)
            return
        foresight = self._foresight if node.situation.is_foreseen else Foresight.NONE
        known = dict(zip(body.stage.kept, body.values, strict=True))
        ready = recipe.ready(started, body.finished if body.suspended else started)
        stages = ((index, recipe.stage(started, index, foresight)) for index in ready)
        options = ((i, s, found) for i, s in stages for found in s.solutions(self._state, known))
        for index, stage, binding in self._each(node, options):
            trail = node.trail if recipe.is_sequence else (Picked(index), node.trail)
            if successor := self._step(node, stage, binding, below, trail, body):
                yield successor
        if foresight is not Foresight.FULL:
            yield from self._switch(node, body, below)

    def _switch(self, node: Progress, body: Body, below: Frame) -> Iterator[Progress]:
        for index, stack in body.suspended:
            others = tuple(entry for entry in body.suspended if entry[0] != index)
            frame = self.frames.push(body._replace(current=index, suspended=others), below)
            for work in stack:
                frame = self.frames.push(work, frame)
            yield node._replace(frame=frame, trail=(Picked(index), node.trail))
        for passed, frame in (
            self.frames.suspensions(node.frame) if node.situation.is_foreseen else ()
        ):
            trail = Suspended(passed), node.trail
            yield node._replace(frame=frame, trail=trail, switches=node.switches + 1)

    def _step(
        self,
        node: Progress,
        stage: Stage,
        binding: Binding,
        frame: Frame,
        trail: Trail,
        body: Body | None = None,
    ) -> Progress | None:
        """Start the stage's subtask, with the rest of its method put on the stack."""
        recipe, subtask = stage.recipe, stage.subtask
        if stage.started != recipe.everything or not recipe.is_sequence or recipe is self._job.root:
            values = tuple(map(binding.__getitem__, stage.kept))
            rest = Body(stage, values, stage.index, body.suspended if body else ())
            frame = self.frames.push(rest, frame)
        situation, cost, estimate = node.situation, node.cost, 0.0
        subject: Subject | None = None
        if subtask is not None and stage.index is not None:
            call = subtask.call
            subject = call.ground(binding) if call else substitute(subtask.goal, binding)
            if isinstance(subject, tuple) and subject[0] in self._model.actions:
                return self._act(node, subject, frame, trail)
            if subtask.postponed or not situation.is_foreseen:
                if subtask.kind is not Kind.SUBGOAL or self._job.may_postpone(subject, cost > 0):
                    return self._postpone(node, Postponed(subject, subtask.kind), frame, trail)
                if not situation.is_foreseen:
                    return None
            if not isinstance(subject, tuple) and truth(subject, self._state):
                trail = Searched(subject, NO_PLAN), trail
                subject = None
            estimate = recipe.costs[stage.index]
        return Progress(
            situation, subject, frame, trail, cost, estimate, node.regret, node.switches
        )

    def _act(self, node: Progress, call: Fact, frame: Frame, trail: Trail) -> Progress | None:
        state, action, metric = self._state, self._model.actions[call[0]], self._model.metric
        duration = shortest_duration(action, state, action.bind(call)) if action.durative else 0.0
        situation, expense = node.situation, duration
        if situation.is_foreseen:
            before = number(metric, state) if metric else None
            if (earlier := perform(call, state)) is None:
                return None
            situation = self.situations.record(earlier, duration)
            if metric and before is not None:
                after = number(metric, state)
                expense = inf if after is None else max(0.0, after - before)
        trail = Acted(call, duration), trail
        cost = node.cost + 1 + expense
        return Progress(situation, None, frame, trail, cost, 0.0, node.regret, node.switches)

    def _postpone(self, node: Progress, step: Postponed, frame: Frame, trail: Trail) -> Progress:
        subject = step.subject
        self._job.has_assumed = True
        assumed: list[Update] | None = None
        if node.situation.is_foreseen and not isinstance(subject, tuple):
            assumed = assumptions(subject, self._model)
        if assumed is None:
            situation = self.situations.lose_sight()
        else:
            situation = self.situations.record(self._state.apply(assumed))
        trail = step, trail
        cost = node.cost + (step.kind is not Kind.SUBGOAL)
        return Progress(situation, None, frame, trail, cost, 0.0, node.regret, node.switches)


def _resumed(caller: Progress, table: Table, end: Progress) -> Progress:
    first = table.first_caller
    return Progress(
        end.situation,
        None,
        caller.frame,
        (Nested(end.trail), caller.trail),
        caller.cost + end.cost - first.cost,
        0.0,
        caller.regret + end.regret - first.regret,
        caller.switches,
    )
