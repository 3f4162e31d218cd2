"""Writes a model as PDDL, or as HDDL if it has tasks or methods. Our reader reads it back whole."""

from collections.abc import Iterable, Mapping

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.facts import Fact, Value, show_number, show_value
from bdi_agent.model.formulas import TRUE, Formula, conjuncts, group
from bdi_agent.model.methods import NO_UTILITY, Method, Network, Subtask
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.plans import Kind


def write_domain(model: Model) -> str:
    """The domain, with every object as a constant."""
    requirements = [":adl"]
    requirements += [":numeric-fluents"] * bool(model.functions)
    requirements += [":derived-predicates"] * bool(model.rules)
    requirements += [":timed-initial-literals"] * bool(model.timed)
    requirements += [":hierarchy", ":method-preconditions"] * bool(model.tasks or model.methods)
    if any(action.durative for action in model.actions.values()):
        requirements += [":durative-actions", ":duration-inequalities"]
    declarations = {
        ":requirements": requirements,
        ":types": _typed(model.types),
        ":constants": _typed(model.objects),
        ":predicates": _signatures(model.predicates),
        ":functions": _signatures(model.functions),
    }
    return _definition(
        group("domain", model.name),
        *(group(key, *items) for key, items in declarations.items() if items),
        *(group(":derived", group(r.predicate, *r.parameters), r.body) for r in model.rules),
        *(group(":task", name, ":parameters", group(*p)) for name, p in model.tasks.items()),
        *map(write_method, model.methods),
        *map(write_action, model.actions.values()),
    )


def write_problem(
    model: Model,
    values: Iterable[tuple[Fact, Value]],
    goal: Formula,
    objects: Mapping[str, tuple[str, ...]] | None = None,
) -> str:
    """A problem for `write_domain`'s text, perhaps with more objects. What is not true is false."""
    facts = [
        show_value(f, value) for f, value in values if value is not None and value is not False
    ]
    facts += [group("at", show_number(t.time), show_value(t.fact, t.value)) for t in model.timed]
    metric = [] if model.metric is None else [group(":metric minimize", model.metric)]
    return _definition(
        group("problem", model.name),
        group(":domain", model.name),
        *([group(":objects", *_typed(objects))] if objects else []),
        group(":init", *facts),
        group(":goal", goal),
        *metric,
    )


def write_goal(goal: Formula, tasks: Network) -> str:
    """What `read_goal` reads."""
    calls = [str(subtask.call) for subtask in tasks.subtasks if subtask.call]
    plain = not tasks.parameters and tasks.is_sequence and len(calls) == len(tasks.subtasks)
    if tasks.subtasks and not (plain and goal == TRUE):
        calls = [group(":htn", write_network(tasks))]
    return " ".join(calls if calls and goal == TRUE else [*calls, str(goal)])


def write_network(network: Network) -> str:
    """The keywords of a method's body, or of a problem's :htn."""
    subtasks = (group(f"t{at}", _subtask(subtask)) for at, subtask in enumerate(network.subtasks))
    orderings = (f"(< t{first} t{second})" for first, second in network.orderings)
    return (
        f":parameters {group(*network.parameters)} :subtasks {group('and', *subtasks)} "
        f":ordering {group('and', *orderings)} :constraints {network.constraints}"
    )


def _definition(*sections: str) -> str:
    return "(define " + "\n  ".join(sections) + ")\n"


def _typed(entries: Mapping[str, tuple[str, ...]]) -> list[str]:
    return [f"{name} - {kind}" for name, kinds in entries.items() for kind in kinds]


def _signatures(signatures: Signatures) -> list[str]:
    return [group(name, *parameters) for name, parameters in signatures.items()]


def _subtask(subtask: Subtask) -> str:
    step = str(subtask.call) if subtask.call else group(":achieve", subtask.goal)
    if subtask.kind is not Kind.SUBGOAL:
        return group(f":{subtask.kind}", subtask.call or subtask.goal)
    return group(":postpone", step) if subtask.postponed else step


def write_method(method: Method) -> str:
    purpose = f":task {method.task}" if method.task else f":achieves {method.achieves}"
    additions = {
        ":utility": method.utility != NO_UTILITY and method.utility,
        ":supervised": method.supervised and "true",
        ":cleanup": method.cleanup != TRUE and method.cleanup,
        ":on-failure": method.handler,
        ":row": method.row,
        ":likeliest": method.likeliest != TRUE and method.likeliest,
    }
    extra = [f"{key} {value}" for key, value in additions.items() if value]
    context = f":precondition {method.context}"
    return group(":method", method.name, purpose, context, *extra, write_network(method.body))


def write_action(action: Action) -> str:
    heading = f"{action.name} :parameters {group(*action.parameters)}"
    if action.duration is None:
        effects = group("and", *map(_effect, action.effects))
        return f"(:action {heading} :precondition {action.precondition} :effect {effects})"
    times = ("at start", "over all", "at end")
    conditions = (
        group(time, part)
        for time, condition in zip(times, action.conditions, strict=True)
        for part in conjuncts(condition)
    )
    timed = [group("at start", _effect(effect)) for effect in action.start_effects]
    timed += [_effect(effect, spanning=True) for effect in action.effects]
    timed += [group("at end", _effect(effect)) for effect in action.end_effects]
    bounds = action.duration[0] if len(action.duration) == 1 else group("and", *action.duration)
    return (
        f"(:durative-action {heading} :duration {bounds} "
        f":condition {group('and', *conditions)} :effect {group('and', *timed)})"
    )


def _effect(effect: Effect, spanning: bool = False) -> str:
    if effect.amount is not None:
        text = group(effect.operation, effect.target, effect.amount)
    else:
        text = show_value(effect.target.terms, effect.operation is Operation.ADD)
    if spanning:
        text = group("when", group("at start", effect.condition), group("at end", text))
    elif effect.condition != TRUE:
        text = group("when", effect.condition, text)
    return group("forall", group(*effect.variables), text) if effect.variables else text
