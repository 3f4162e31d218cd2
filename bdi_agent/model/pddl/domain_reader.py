"""Reads a domain, whose sections may come in any order."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from bdi_agent.model.actions import Action
from bdi_agent.model.errors import unknown
from bdi_agent.model.formulas import Atom, Parameter, leaves
from bdi_agent.model.methods import Method
from bdi_agent.model.model import TOTAL_COST, Model, Rule
from bdi_agent.model.pddl.action_reader import action_fields, read_action
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of, typed_list
from bdi_agent.model.pddl.method_reader import method_fields, read_method
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Source,
    Word,
    as_group,
    as_name,
    declared_twice,
    error_at,
    keywords,
    operands,
    parse_one,
)

Sections: TypeAlias = dict[str, list[Group]]

_SECTIONS = (
    *(":requirements", ":types", ":constants", ":predicates", ":functions", ":derived"),
    *(":action", ":durative-action", ":task", ":method"),
)
_UNSUPPORTED = {
    ":process": "PDDL+ processes",
    ":event": "PDDL+ events",
    ":constraints": "trajectory constraints",
    ":axiom": "PDDL 1.2 axioms (write :derived instead)",
    ":durative-method": "durative methods",
}


def read_definition(
    source: Source, kind: str, allowed: Sequence[str], faults: Faults
) -> tuple[str, Sections]:
    """The name and the sections of `(define (KIND NAME) ...)`."""
    whole = parse_one(source, f"(define ({kind} NAME) ...)")
    title = whole[1] if len(whole) > 1 else whole
    if whole.head != "define" or not isinstance(title, Group) or title.head != kind:
        raise error_at(title, f"expected (define ({kind} NAME) ...); is this the {kind} file?")
    name = as_name(operands(title, "NAME")[0], f"the {kind}'s name")
    sections: Sections = {key: [] for key in allowed}
    for item in whole[2:]:
        with faults.collected():
            section = as_group(item, "a section")
            if section.head in sections:
                sections[section.head].append(section)
            elif section.head not in _UNSUPPORTED:
                raise error_at(section, unknown("section", section.head, allowed))
            elif section[1:] not in ([], [[]], [["and"]]):
                raise error_at(section, f"{_UNSUPPORTED[section.head]} are not supported")
    return str(name), sections


def read_domain(source: Source, faults: Faults, objects: Iterable[Sequence[Item]] = ()) -> Model:
    """The model, with faults noted rather than raised. `objects` are typed lists from elsewhere."""
    name, sections = read_definition(source, "domain", _SECTIONS, faults)
    model = Model(name, _number_type(sections) | _types(sections[":types"], faults))
    constants = [section[1:] for section in sections[":constants"]]
    model = _declarations(sections, with_objects(model, [*constants, *objects], faults), faults)
    model = replace(model, rules=_rules(sections[":derived"], model, faults))
    _check_strata(sections[":derived"], model, faults)
    reader = FormulaReader(model, faults)
    actions: dict[str, Action] = {}
    for section in sections[":action"] + sections[":durative-action"]:
        with faults.collected():
            action = str(_name_of(section, actions, model.tasks))
            # Should the body be faulty, its callers are still checked against the parameters.
            parameters = reader.variables(action_fields(section).get(":parameters"))
            actions[action] = Action(action, parameters)
            actions[action] = read_action(action, section, reader)
    model = replace(model, actions=actions)
    reader = FormulaReader(model, faults)
    methods: dict[str, Method] = {}
    for section in sections[":method"]:
        with faults.collected():
            method = _name_of(section, methods)
            methods[method] = read_method(method, method_fields(section), reader)
    return replace(model, methods=tuple(methods.values()))


def with_objects(model: Model, lists: Iterable[Sequence[Item]], faults: Faults) -> Model:
    reader = FormulaReader(model, faults)
    objects = dict(model.objects)
    for items in lists:
        with faults.collected():
            for word, types in typed_list(items):
                name = str(as_name(word, "an object's name"))
                objects[name] = _merged(objects.get(name, ()), reader.types(types))
    return replace(model, objects=objects)


def _merged(known: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    return tuple(kind for kind in dict.fromkeys((*known, *more)) if kind != "object") or ("object",)


def _name_of(section: Group, *taken: Container[str], at: int = 1) -> Word:
    if len(section) <= at:
        raise error_at(section, "expected a name")
    name = as_name(section[at], "a name")
    if any(name in names for names in taken):
        raise declared_twice(name, name)
    return name


def _types(sections: list[Group], faults: Faults) -> dict[str, tuple[str, ...]]:
    types: dict[str, tuple[str, ...]] = {}
    for section in sections:
        with faults.collected():
            for word, parents in typed_list(section[1:]):
                name = str(as_name(word, "a type"))
                above = [str(as_name(parent, "a type")) for parent in parents if parent != name]
                types[name] = _merged(types.get(name, ()), above)
                for parent in above:
                    types.setdefault(parent, ("object",))
    types.pop("object", None)
    return types


def _number_type(sections: Sections) -> dict[str, tuple[str, ...]]:
    """Some competition domains count with objects of a type `number` that they never declare."""
    declared = (item for s in sections[":predicates"] for item in s if isinstance(item, Group))
    used = any(word in ("number", "-number") for item in declared for word in item[1:])
    return {"number": ("object",)} if used else {}


def _declarations(sections: Sections, model: Model, faults: Faults) -> Model:
    reader = FormulaReader(model, faults)
    predicates: dict[str, tuple[Parameter, ...]] = {}
    functions: dict[str, tuple[Parameter, ...]] = {}
    tasks: dict[str, tuple[Parameter, ...]] = {}

    def declare(item: Item, into: dict[str, tuple[Parameter, ...]]) -> None:
        with faults.collected():
            declared = as_group(item, "a declaration")
            parameters = reader.parameters(declared[1:], distinct=False)
            same = declared.head in into and len(into[declared.head]) == len(parameters)
            taken = () if same else (predicates, functions)
            into[str(_name_of(declared, *taken, at=0))] = parameters

    for section in sections[":predicates"]:
        for item in section[1:]:
            declare(item, predicates)
    for section in sections[":functions"]:
        for item in section[1:]:
            if isinstance(item, Group):
                declare(item, functions)
            elif item.lstrip("-") not in ("", "number", "int", "integer", "float", "real"):
                faults.add(item, "object fluents are not supported; use a predicate or '- number'")
    if TOTAL_COST[0] not in predicates and _mentions_cost(sections):
        functions.setdefault(TOTAL_COST[0], ())
    for section in sections[":derived"]:
        if len(section) > 1 and isinstance(section[1], Group) and section[1].head not in predicates:
            declare(section[1], predicates)
    for section in sections[":task"]:
        with faults.collected():
            name = _name_of(section, tasks)
            fields = keywords(section[2:], (":parameters",))
            tasks[str(name)] = reader.variables(fields.get(":parameters"))
    return replace(model, predicates=predicates, functions=functions, tasks=tasks)


def _mentions_cost(sections: Sections) -> bool:
    def mentions(item: Item) -> bool:
        return any(map(mentions, item)) if isinstance(item, Group) else item == TOTAL_COST[0]

    return any(map(mentions, sections[":action"] + sections[":durative-action"]))


def _rules(sections: list[Group], model: Model, faults: Faults) -> tuple[Rule, ...]:
    reader = FormulaReader(model, faults)
    rules = []
    for section in sections:
        with faults.collected():
            written, body = operands(section, "(PREDICATE ?VARIABLE...)", "FORMULA")
            head = as_group(written, "a predicate")
            parameters = reader.parameters(head[1:])
            declared = model.predicates.get(head.head)
            if declared is None or len(declared) != len(parameters):
                raise error_at(head, f"write '{head.head}' here as it is declared in :predicates")
            parameters = tuple(
                own._replace(types=other.types) if own.types == ("object",) else own
                for own, other in zip(parameters, declared, strict=True)
            )
            rules.append(Rule(head.head, parameters, reader.formula(body, scope_of(parameters))))
    return tuple(rules)


def negation_cycles(model: Model) -> Iterator[tuple[str, str]]:
    """Each derived predicate that is not stratified, with what to tell its author."""
    for rule in model.rules:
        for leaf, positive in leaves(rule.body):
            if positive or not isinstance(leaf, Atom):
                continue
            if rule.predicate in model.derived.get(leaf.name, ()):
                message = f"'{rule.predicate}' depends on its own negation through '{leaf.name}'"
                yield rule.predicate, f"{message}; break that cycle"


def _check_strata(sections: list[Group], model: Model, faults: Faults) -> None:
    for name, message in negation_cycles(model):
        heads = (s[1] for s in sections if len(s) > 1 and isinstance(s[1], Group))
        faults.add(next(head for head in heads if head.head == name), message)
