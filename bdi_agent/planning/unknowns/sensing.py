"""Plans to find out, where there is no plan on what is known."""

from collections.abc import Iterator
from typing import NamedTuple

from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.actions import Action
from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Formula,
    Parameter,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    is_variable,
    substitute,
)
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.plans import (
    ROOT,
    Kind,
    Node,
    Plan,
    end_of,
    is_end,
    node_at,
    root_for,
    start_of,
)
from bdi_agent.model.plans.projection import project
from bdi_agent.model.plans.splicing import left_open, subjects_of
from bdi_agent.model.state import State
from bdi_agent.model.transitions import shortest_duration
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.search import search_known
from bdi_agent.planning.sequences import is_temporal
from bdi_agent.planning.steps import SEPARATION, Step, Task
from bdi_agent.planning.unknowns.closed_world import unknown_facts
from bdi_agent.planning.unknowns.relevance import likeliest_unknowns
from bdi_agent.planning.unknowns.supposing import shows

_SECONDS_TO_REACH_A_VIEWPOINT = 3.0
_LONGEST_CHAIN_OF_VIEWPOINTS = 20


class Inquiry(NamedTuple):
    nearest: Fact | None = None
    """The unknown fact that matters most; none if all that matters is known."""
    plan: Plan | None = None
    """Finds out that fact, or else the nearest one that can be, and then plans again."""


def can_sense(state: State) -> bool:
    """Whether some action would settle some unknown fact, relevant or not."""
    model = state.model
    names = dict.fromkeys(sensed.pattern[0] for sensed in model.sensed if sensed.sensed_by)
    return any(model.sensing_calls(f) for name in names for f in unknown_facts(state, name))


def only_inquires(request: PlanRequest) -> bool:
    """Whether the old plan was to find something out, and leaves all of the request to do."""
    nodes = request.old_plan.nodes[1:]
    if not nodes or (request.tasks.subtasks and not request.tasks.parameters):
        return False
    opens_the_goal = nodes[-1].kind is Kind.SUBGOAL and nodes[-1].formula == request.goal
    return opens_the_goal and not nodes[-1].call and all(node.is_step for node in nodes)


def inquire(request: PlanRequest, state: State, budget: Budget) -> Inquiry:
    likelihoods = dict(request.likelihoods)
    task = Task(state, request.goal, request.elapsed)
    tried: set[Fact] = set()

    def steps_to_settle(fact: Fact, depth: int) -> list[Step] | None:
        for call in state.model.sensing_calls(fact):
            if call in tried:
                continue
            tried.add(call)
            if steps := _steps_to_sense(call, task, budget):
                return steps
            # The way to the viewpoint may itself be unknown.
            looking = sequence(Subtask(Atom(call)))
            hindrances = likeliest_unknowns(state, TRUE, budget, looking, likelihoods)
            for hindrance in hindrances if depth < _LONGEST_CHAIN_OF_VIEWPOINTS else ():
                if steps := steps_to_settle(hindrance, depth + 1):
                    return steps
        return None

    nearest = None
    for fact in likeliest_unknowns(state, request.goal, budget, request.tasks, likelihoods):
        nearest = nearest or fact
        if steps := steps_to_settle(fact, 0):
            return Inquiry(nearest, _plan(steps, request, state))
    return Inquiry(nearest)


def _steps_to_sense(call: Fact, task: Task, budget: Budget) -> list[Step] | None:
    """Steps that end with the call, whose variables they fill in."""
    action = task.state.model.actions[call[0]]
    given = list(zip(action.parameters, call[1:], strict=True))
    if any(not is_variable(t) and t not in task.state.model.objects_of(*p.types) for p, t in given):
        return None
    # New names, which no quantifier in the action can capture.
    names = {term: f"? {term}" for term in call if is_variable(term)}
    free = tuple(Parameter(names[term], p.types) for p, term in given if term in names)
    pattern = Atom(Atom(call).ground(names))
    needs = substitute(_needs_beforehand(action), action.bind(pattern.terms))
    approach = task._replace(
        goal=Quantified(False, free, needs) if free else needs, needs_proof=False
    )
    found = search_known(approach, budget.share(_SECONDS_TO_REACH_A_VIEWPOINT, 0.5))
    if not found.solved:
        return None
    there, way = task.state.copy(), assemble(found.steps, approach.goal, task.state, task.elapsed)
    if project(way, there):
        return None
    sensing = pattern.ground(next(Query(free, needs).solutions(there)))
    arrival = max((step.start + step.duration + SEPARATION for step in way.steps), default=0.0)
    start = arrival if is_temporal(there.model) else 0.0
    duration = shortest_duration(action, there, action.bind(sensing))
    return [*found.steps, Step(sensing, start, duration)]


def _needs_beforehand(action: Action) -> Formula:
    """The action's conditions, but for those that its own start sees to."""
    own = {effect.target.name for effect in action.start_effects}
    later = conjuncts(conjunction((action.invariant, action.end_condition)))
    others = (part for part in later if own.isdisjoint(atom.name for atom in atoms(part)))
    return conjunction((action.precondition, *others))


def _plan(steps: list[Step], request: PlanRequest, state: State) -> Plan:
    # The goal is out of reach for now, so the steps are put together without it.
    plan = assemble(steps, TRUE, state, request.elapsed, request)
    sensing = plan.actions[-1]
    nodes = [
        node._replace(senses=tuple(_settled_by(node.call, state))) if node is sensing else node
        for node in plan.nodes[1:]
    ]
    first_id = max(request.first_id, 1 + max(node.id for node in nodes))
    postponed = [
        node._replace(start=sensing.start + sensing.duration) for node in _left(request, first_id)
    ]
    opened = (point for node in postponed for point in (start_of(node.id), end_of(node.id)))
    timeline = (*plan.timeline[:-1], *opened, end_of(ROOT))
    return Plan((root_for(request.goal), *nodes, *postponed), timeline)


def _settled_by(call: Fact, state: State) -> Iterator[Fact]:
    model = state.model
    for name in dict.fromkeys(sensed.pattern[0] for sensed in model.sensed):
        for fact in unknown_facts(state, name):
            if shows(call, fact, model):
                yield fact


def _left(request: PlanRequest, first_id: int) -> list[Node]:
    """Open subgoals for what is left to do: the tasks, if any, or else the goal."""
    old, tasks = request.old_plan, request.tasks
    wanted: list[tuple[Fact, Formula]] = []
    if tasks.subtasks and old.nodes:
        for node in (old.by_id[node_at(point)] for point in old.timeline if not is_end(point)):
            if node.senses:
                wanted.clear()  # All so far was only the way to an earlier inquiry.
            elif node.parent == ROOT and node.kind is not Kind.WAIT:
                wanted.append((node.call, node.formula))
    else:
        wanted = subjects_of(tasks)
    return left_open(wanted or [((), request.goal)], first_id)
