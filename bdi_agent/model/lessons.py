"""What an agent is taught while it runs. A lesson is a few PDDL sections, added to the model.

Besides a domain's own sections there are:

    (:constraint NAME (VARIABLE...) (FACT...) GUARD)
    (:demon NAME (VARIABLE...) CONDITION (LITERAL...))
    (:phrasing MEANING WORD...)
    (:forget SECTION)

The model keeps the text of its lessons, so they can be given again after a reload or a restart.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from bdi_agent.model.actions import Action
from bdi_agent.model.amendments import amended, prepared_method, reduced, stated_steps
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.declared.phrasings import Phrasing
from bdi_agent.model.declared.settings import ActionSettings
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Assignment
from bdi_agent.model.formulas import as_assignment, group, is_variable
from bdi_agent.model.lesson_vocabulary import (
    knowing,
    section_name,
    widened_signature,
    with_constants,
    with_predicates,
    with_stated,
    with_task,
    with_types,
)
from bdi_agent.model.methods import Method, sequence
from bdi_agent.model.model import Model, Rule
from bdi_agent.model.pddl.action_reader import action_fields, read_action
from bdi_agent.model.pddl.domain_reader import negation_cycles
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import method_fields, read_method
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Source,
    as_group,
    error_at,
    group_at,
    head_name,
    operands,
    parse,
    word_at,
)
from bdi_agent.model.strata import stratify


def with_lesson(model: Model, text: str) -> Model:
    """The next version of the model. Raises InputError for a lesson that does not fit it."""
    faults, sections = Faults(), parse(Source("lesson", text))
    for item in sections:
        section = as_group(item, "a section")
        if section.head not in _SECTIONS:
            raise error_at(section, unknown("section", section.head, _SECTIONS))
        model = _SECTIONS[section.head](section, FormulaReader(model, faults))
        faults.raise_any()
    for _, message in negation_cycles(model):
        raise error_at(sections, message)
    for _, name in stratify(model).vicious if model.knowledge.demons else ():
        raise error_at(sections, f"'{name}' would depend on its own negation")
    return replace(model, lessons=(*model.lessons, text), version=model.version + 1)


def taken_on_trust(model: Model, name: str) -> bool:
    """Whether no sensor reports the predicate, and it is assumed false: as a taught one is."""
    return any(s.pattern[0] == name and not s.observed for s in model.sensed) and any(
        s.pattern[0] == name and s.assume is False for s in model.knowledge.settings
    )


def _derived(section: Group, reader: FormulaReader) -> Model:
    model = reader.model
    head = as_group(operands(section, "(PREDICATE ?VARIABLE...)", "FORMULA")[0], "a predicate")
    name = head_name(head)
    if name not in model.predicates:
        model = with_stated(model, name, reader.parameters(head[1:]))
    elif name not in model.derived:
        raise error_at(name, f"'{name}' is stored, so it cannot be derived")
    rule = _rule(section, FormulaReader(model, reader.faults))
    widened_signature(model.predicates[name], rule.parameters, name, model)
    return replace(model, rules=_with(model.rules, rule))


def _rule(section: Group, reader: FormulaReader) -> Rule:
    written, body = operands(section, "(PREDICATE ?VARIABLE...)", "FORMULA")
    head = as_group(written, "a predicate")
    parameters = reader.parameters(head[1:])
    return Rule(head.head, parameters, reader.formula(body, scope_of(parameters)))


def _action(section: Group, reader: FormulaReader) -> Model:
    model, name = reader.model, str(section_name(section))
    if name in model.tasks:
        raise error_at(section, f"'{name}' is already a task")
    addition = _read_action(section, reader)
    if name not in model.actions:
        settings = (*model.settings, ActionSettings(name, uses=("robot",)))
        return replace(model, actions={**model.actions, name: addition}, settings=settings)
    known = model.actions[name]
    called = any(_calls(method, name) for method in model.methods)
    more = len(addition.parameters) - len(known.parameters)
    if more < 0 or (more and called):
        raise error_at(section, f"'{name}' takes {len(known.parameters)} arguments")
    if more:
        outgrown = (f"({name} ", f"({name})")
        fitting = tuple(each for each in model.phrasings if not each.meaning.startswith(outgrown))
        model = replace(model, phrasings=fitting)
    return _with_action(model, amended(known, addition, model))


def _read_action(section: Group, reader: FormulaReader) -> Action:
    """With the names that the model gives its parameters."""
    name = str(section_name(section))
    known = reader.model.actions.get(name, Action(name)).variables
    own = [
        variable.name for variable in reader.variables(action_fields(section).get(":parameters"))
    ]
    names = {taken: f"{taken}-own" for taken in known} | dict(zip(own, known, strict=False))
    return read_action(name, as_group(_renamed(section, names), "an action"), reader)


def _renamed(item: Item, names: Mapping[str, str]) -> Item:
    if isinstance(item, Group):
        return group_at(item, *(_renamed(part, names) for part in item))
    return word_at(item, names.get(item, item)) if is_variable(item) else item


def _calls(method: Method, name: str) -> bool:
    return any(step.call and step.call.name == name for step in method.body.subtasks)


def _with_action(model: Model, action: Action) -> Model:
    """Supervised methods see to their actions' preconditions, so they are prepared again."""
    changed = replace(model, actions={**model.actions, action.name: action})
    methods = []
    for method in model.methods:
        if _calls(method, action.name) and method.supervised and method.body.is_sequence:
            plain = sequence(*stated_steps(method.body, model), parameters=method.body.parameters)
            body = replace(plain, constraints=method.body.constraints)
            method = prepared_method(replace(method, body=body), changed)
        methods.append(method)
    return replace(changed, methods=tuple(methods))


def _read_method(section: Group, reader: FormulaReader) -> Method:
    method = read_method(section_name(section), method_fields(section), reader)
    reader.faults.raise_any()
    return prepared_method(replace(method, supervised=True), reader.model)


def _method(section: Group, reader: FormulaReader) -> Model:
    return replace(reader.model, methods=_with(reader.model.methods, _read_method(section, reader)))


def _read_constraint(section: Group, reader: FormulaReader) -> Constraint:
    _, declared, facts, guard = operands(section, "NAME", "(VARIABLE...)", "(FACT...)", "GUARD")
    scope = scope_of(variables := reader.variables(declared))
    parties = tuple(reader.atom(fact, scope).terms for fact in as_group(facts, "facts"))
    if not parties or any(fact[0] in reader.model.derived for fact in parties):
        raise error_at(facts, "expected stored facts, which no rule derives")
    return Constraint(str(section_name(section)), variables, parties, reader.formula(guard, scope))


def _constraint(section: Group, reader: FormulaReader) -> Model:
    known = reader.model.knowledge.constraints
    return knowing(reader.model, constraints=_with(known, _read_constraint(section, reader)))


def _read_demon(section: Group, reader: FormulaReader) -> Demon:
    parts = operands(section, "NAME", "(VARIABLE...)", "CONDITION", "(LITERAL...)")
    scope = scope_of(variables := reader.variables(parts[1]))
    believes = []
    for written in as_group(parts[3], "facts"):
        believed = as_assignment(reader.formula(written, scope))
        if believed is None or believed[0][0] in reader.model.derived:
            raise error_at(written, "expected a stored fact, or (not FACT)")
        believes.append(Assignment(*believed))
    condition = reader.formula(parts[2], scope)
    return Demon(str(section_name(section)), variables, condition, tuple(believes))


def _demon(section: Group, reader: FormulaReader) -> Model:
    known = reader.model.knowledge.demons
    return knowing(reader.model, demons=_with(known, _read_demon(section, reader)))


def _phrasing(section: Group, reader: FormulaReader) -> Model:
    if len(section) < 3:
        raise error_at(section, "expected (:phrasing MEANING WORD...)")
    phrasing = Phrasing(_text(section[1]), " ".join(map(_text, section[2:])))
    return replace(reader.model, phrasings=_with(reader.model.phrasings, phrasing))


def _text(item: Item) -> str:
    return group(*map(_text, item)) if isinstance(item, Group) else str(item)


def _forget(section: Group, reader: FormulaReader) -> Model:
    model, inner = reader.model, as_group(operands(section, "SECTION")[0], "a section")
    knowledge = model.knowledge
    match inner.head:
        case ":action" if (name := str(section_name(inner))) in model.actions:
            action = reduced(model.actions[name], _read_action(inner, reader), model)
            return _with_action(model, action)
        case ":method":
            return replace(model, methods=_without(model.methods, _read_method(inner, reader)))
        case ":derived":
            return replace(model, rules=_without(model.rules, _rule(inner, reader)))
        case ":constraint":
            left = _without(knowledge.constraints, _read_constraint(inner, reader))
            return knowing(model, constraints=left)
        case ":demon":
            return knowing(model, demons=_without(knowledge.demons, _read_demon(inner, reader)))
    raise error_at(inner, "expected what to forget: an action's part, a method or a rule")


def _without(known: Iterable[Any], item: Any) -> tuple[Any, ...]:
    """What differs only in its name is the same."""
    named = isinstance(item, Method | Constraint | Demon)
    return tuple(
        each for each in known if (replace(each, name=item.name) if named else each) != item
    )


def _with(known: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    if len(_without(known, item)) < len(known):
        return known
    if isinstance(item, Method | Constraint | Demon):
        name, taken = item.name, {each.name for each in known}
        names = (name, *(f"{name}-{number}" for number in range(2, len(known) + 3)))
        item = replace(item, name=next(each for each in names if each not in taken))
    return (*known, item)


_SECTIONS: dict[str, Callable[[Group, FormulaReader], Model]] = {
    ":types": with_types,
    ":constants": with_constants,
    ":predicates": with_predicates,
    ":derived": _derived,
    ":action": _action,
    ":task": with_task,
    ":method": _method,
    ":constraint": _constraint,
    ":demon": _demon,
    ":phrasing": _phrasing,
    ":forget": _forget,
}
