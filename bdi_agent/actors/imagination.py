"""Plans as another actor would: from its view, with its actions, by our own planner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from bdi_agent.actors.acts import changes_by
from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.evaluator import instances
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Equal,
    Formula,
    Or,
    Quantified,
    conjunction,
    is_variable,
)
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import variables_of
from bdi_agent.model.plans import Kind, Node, start_of
from bdi_agent.model.plans.projection import assumptions
from bdi_agent.model.state import State

_SECONDS_TO_PLAN = 2.0
_TRIES_WHEN_OUT_OF_TIME = 2
_MOST_REFINEMENTS = 40
_MOST_ASSUMPTIONS = 2000


@dataclass
class Expectation:
    """An actor's simulated plan, or the reason why it has none."""

    goal: str
    start: Mapping[Fact, Value] = field(default_factory=dict)
    steps: list[Node] = field(default_factory=list)
    assumed: tuple[Fact, ...] = ()
    """Facts that we do not know and it cannot bring about, which were taken to be true."""
    obstacle: str = ""
    seen: set[Fact] = field(default_factory=set)
    """The acts that were observed since."""


def formula_of(wanted: Network) -> Formula:
    """What must hold in the end."""
    goal = conjunction(step.goal for step in wanted.subtasks)
    return Quantified(False, wanted.parameters, goal) if wanted.parameters else goal


class Imagination:
    """Asks the planner until every postponed step, such as a loop's next round, is worked out."""

    def __init__(self, goal: str, wanted: Network, view: State, can: Sequence[Fact]) -> None:
        self._view = view
        self._can = {pattern[0] for pattern in can} or set(view.model.actions)
        model = _limited(view.model, can)
        known = {fact: value for fact, value in view.values.items() if value is not None}
        self.result = Expectation(goal, known)
        by_tasks = any(step.call for step in wanted.subtasks)
        self._first = self.request = PlanRequest(
            id=0,
            model=model,
            state=State(model, known.items()).assignments(),
            goal=TRUE if by_tasks else formula_of(wanted),
            tasks=wanted if by_tasks else NO_TASKS,
            timeout=min(_SECONDS_TO_PLAN, model.limits.planning),
        )
        self._timeouts = 0
        self._refinements = 0

    def take(self, answer: PlanAnswer) -> bool:
        """Returns whether the result is complete. If not, `request` is what to ask next."""
        if answer.verdict is Verdict.SOLVED:
            return self._unfold(answer)
        if answer.verdict is Verdict.TIMEOUT:
            self._timeouts += 1  # Our own planning may have cut it short.
            if self._timeouts < _TRIES_WHEN_OUT_OF_TIME:
                return False
        elif self.request is self._first and (assumed := self._beyond_its_power()):
            start = {**self.result.start, **dict.fromkeys(assumed, True)}
            self.result = Expectation(self.result.goal, start, assumed=assumed)
            state = State(self.request.model, start.items())
            self.request = replace(self.request, state=state.assignments())
            return False
        blind = answer.verdict is not Verdict.TIMEOUT and any(self._unknown())
        caveat = "; but what the agent does not know was taken to be false" * blind
        self.result.obstacle = (answer.reason or str(answer.verdict)) + caveat
        return True

    def _unfold(self, answer: PlanAnswer) -> bool:
        plan, request = answer.plan, self.request
        state = State(request.model, request.state)
        for step in plan.steps:
            if step.kind is Kind.SUBGOAL and self._refinements < _MOST_REFINEMENTS:
                self._refinements += 1
                passed = plan.timeline[: plan.timeline.index(start_of(step.id))]
                self.request = replace(
                    request,
                    state=state.assignments(),
                    purpose=Purpose.REFINE,
                    old_plan=plan.remainder(set(passed)),
                    subgoal=step.id,
                    first_id=max(request.first_id, max(plan.by_id) + 1),
                )
                return False
            self.result.steps.append(step)
            if step.kind is Kind.ACTION:
                state.restore(changes_by(step.call, state))
            elif step.kind in (Kind.WAIT, Kind.BELIEVE):
                state.apply(assumptions(step.formula, state.model) or ())
        return True

    def _beyond_its_power(self) -> tuple[Fact, ...]:
        actions = self._view.model.actions
        effects = (effect for name in self._can for effect in actions[name].all_effects)
        made = {effect.target.name for effect in effects if effect.operation is Operation.ADD}
        return tuple(dict.fromkeys(fact for fact in self._unknown() if fact[0] not in made))

    def _unknown(self) -> Iterator[Fact]:
        view, model = self._view, self._view.model
        facts = [fact for fact, value in view.values.items() if value is None]
        for pattern in (sensed.pattern for sensed in model.sensed):
            cases = instances([*variables_of(pattern, model).values()], model)
            facts += [Atom(pattern).ground(case) for case in islice(cases, _MOST_ASSUMPTIONS)]
        return (fact for fact in facts if fact[0] in model.predicates and view.get(fact) is None)


def _limited(model: Model, can: Sequence[Fact]) -> Model:
    """A model to which nothing is unknown, and whose actions are the actor's alone."""
    model = replace(model.fully_known(), timed=(), desires=(), actors=(), settings=())
    if not can:
        return model
    return replace(model, actions={n: _only(a, can) for n, a in model.actions.items()})


def _only(action: Action, can: Sequence[Fact]) -> Action:
    ways = [
        conjunction(
            Equal(name, term)
            for name, term in zip(action.variables, pattern[1:], strict=True)
            if not is_variable(term)
        )
        for pattern in can
        if pattern[0] == action.name
    ]
    if TRUE in ways:
        return action
    allowed = ways[0] if len(ways) == 1 else Or(tuple(ways))
    return replace(action, precondition=conjunction((action.precondition, allowed)))
