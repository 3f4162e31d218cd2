"""Shows without search that a step or a method leads nowhere. What it cannot show, it denies."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from bdi_agent.deliberation.hierarchy import binding_of, methods_of
from bdi_agent.model.actions import Operation
from bdi_agent.model.evaluator import Query, number, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    Atom,
    Binding,
    Expression,
    Formula,
    Not,
    Number,
    as_assignment,
    atoms,
    conjuncts,
    free_variables,
    is_variable,
    substitute,
    unify,
)
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import overlap
from bdi_agent.model.plans import Kind, Node, Plan, start_of
from bdi_agent.model.plans.projection import project
from bdi_agent.model.state import State

_DEEPEST = 24


def is_blocked(step: Node, within: Node, state: State) -> bool:
    """Whether nothing that the method of `within` can do, or any action, will let it be taken."""
    verdicts = DeadEnds(state, methods_of(state.model).get(within.method))
    return verdicts.is_one(step.call) if step.kind is Kind.ACTION else verdicts.lacks(step.context)


def may_be_outdone(plan: Plan, first_id: int, state: State, running: Collection[int]) -> bool:
    """Whether a method of higher utility may be open for a node from this id on."""
    for node in plan.nodes if state.model.methods else ():
        own = methods_of(state.model).get(node.method)
        if node.id < first_id or not own:
            continue
        subject = (
            node.call or atoms(node.formula)[0].terms if _rivals(state.model, own.name) else ()
        )
        bound = ((rival, unify(rival.head, subject)) for rival in _rivals(state.model, own.name))
        # A method that has failed is ruled out by its context, whatever the state.
        rivals = [(r, b) for r, b in bound if b is not None and not _is_banned(r, b, state)]
        if not rivals:
            continue
        then = state.copy()
        project(
            Plan(plan.nodes, plan.timeline[: plan.timeline.index(start_of(node.id))]), then, running
        )
        utility = _utility(own, then, binding_of(node._replace(call=subject), own))
        for rival, binding in rivals:
            other = _utility(rival, then, binding)
            if (utility is None or other is None or other > utility) and _is_open(
                rival, binding, then
            ):
                return True
    return False


def _is_banned(method: Method, binding: Binding, state: State) -> bool:
    fixed = (
        p for p in conjuncts(method.context) if not atoms(p) and free_variables(p) <= {*binding}
    )
    return not all(truth(part, state, binding) for part in fixed)


def _utility(method: Method, state: State, binding: Binding) -> float | None:
    unbound = free_variables(method.utility) - binding.keys()
    return None if unbound else number(method.utility, state, binding)


def _is_open(method: Method, binding: Binding, state: State) -> bool:
    context = substitute(method.context, binding)
    free = [p for p in method.body.parameters if p.name in free_variables(context)]
    fits = next(iter(Query(free, context).solutions(state)), None) is not None
    return fits and not DeadEnds(state, method).ends_in_one(method, binding)


@lru_cache(maxsize=1024)
def _rivals(model: Model, name: str) -> list[Method]:
    """Those whose utility may be higher. With other objects, a method may be its own rival."""
    own = methods_of(model)[name]
    return [
        method
        for method in model.methods
        if (method.head.name, type(method.achieves)) == (own.head.name, type(own.achieves))
        and _may_exceed(method.utility, own.utility)
        and (method is not own or free_variables(own.utility) - free_variables(own.head))
    ]


def _may_exceed(one: Expression, other: Expression) -> bool:
    return not (isinstance(one, Number) and isinstance(other, Number)) or one.value > other.value


def _repertoire(model: Model, method: Method) -> Iterator[str]:
    """The actions that the method may come to take."""
    methods, tasks = [method], {""}
    for each in methods:
        for step in each.body.subtasks:
            if step.call is None or each.supervised:
                yield from model.actions
                return
            if step.call.name in model.actions:
                yield step.call.name
            elif step.call.name not in tasks:
                tasks.add(step.call.name)
                methods += [m for m in model.methods if m.task and m.task.name == step.call.name]


class DeadEnds:
    """Under one method, or with every action at hand. Calls may have variables."""

    def __init__(self, state: State, method: Method | None) -> None:
        model = state.model
        self._state = state
        names = dict.fromkeys(_repertoire(model, method)) if method else model.actions
        self._effects = [effect for name in names for effect in model.actions[name].all_effects]
        passive = (s for m in model.methods for s in m.body.subtasks if s.kind is not Kind.SUBGOAL)
        self._awaited = {atom.name for step in passive for atom in atoms(step.goal)}
        self._verdicts: dict[Fact, bool] = {}

    def is_one(self, call: Fact, depth: int = 0) -> bool:
        if call not in self._verdicts and depth < _DEEPEST:
            self._verdicts[call] = False
            self._verdicts[call] = self._judge(call, depth)
        return self._verdicts.get(call, False)

    def ends_in_one(self, method: Method, binding: Binding, depth: int = 0) -> bool:
        return self.lacks(substitute(method.context, binding)) or any(
            self.is_one(step.call.ground(binding), depth + 1)
            if step.call
            else self.lacks(substitute(step.goal, binding))
            for step in method.body.subtasks
            if step.kind is Kind.SUBGOAL and not step.postponed
        )

    def lacks(self, condition: Formula) -> bool:
        """Whether some part of it is false for good."""
        return any(self._is_false(p) and not self._may_change(p) for p in conjuncts(condition))

    def _judge(self, call: Fact, depth: int) -> bool:
        model = self._state.model
        if action := model.actions.get(call[0]):
            return self.lacks(substitute(action.precondition, _given(action.variables, call)))
        ways = (m for m in model.methods if m.task and overlap(m.task.terms, call))
        return all(self.ends_in_one(m, _given(m.head.terms[1:], call), depth) for m in ways)

    def _is_false(self, part: Formula) -> bool:
        state = self._state
        if not free_variables(part):
            return truth(part, state) is False
        if not isinstance(part, Atom) or {part.name} & {*state.uncertain, *state.model.derived}:
            return False
        return not any(overlap(part.terms, fact) for fact in state.true_facts(part.name))

    def _may_change(self, part: Formula) -> bool:
        model = self._state.model
        names = {name for atom in atoms(part) for name in model.base_names(atom.name)}
        effects = [effect for effect in self._effects if effect.target.name in names]
        plain = as_assignment(part) if isinstance(part, Atom | Not) else None
        if plain and plain[0][0] in names:
            needed = Operation.ADD if plain[1] else Operation.DELETE
            effects = [
                e for e in effects if e.operation is needed and overlap(e.target.terms, plain[0])
            ]
        return bool(effects or names & self._awaited)


def _given(variables: tuple[str, ...], call: Fact) -> dict[str, str]:
    pairs = zip(variables, call[1:], strict=True)
    return {name: term for name, term in pairs if is_variable(name) and not is_variable(term)}
