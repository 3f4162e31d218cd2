"""Reads HDDL methods and task networks, with our additions: goals, postponement and utility."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from bdi_agent.model.errors import unknown
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Equal,
    Formula,
    Not,
    Parameter,
    Quantified,
    conjunction,
    negation,
)
from bdi_agent.model.methods import NO_UTILITY, Method, Network, Row, Subtask
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.pddl.formula_reader import FormulaReader, Scope, scope_of
from bdi_agent.model.pddl.syntax import (
    Group,
    Item,
    Word,
    and_parts,
    as_group,
    as_word,
    error_at,
    keywords,
    operands,
)
from bdi_agent.model.plans import Kind
from bdi_agent.model.plans.projection import assumptions

_ORDERED = (":ordered-subtasks", ":ordered-tasks")
_LISTS = (":subtasks", ":tasks", *_ORDERED)
NETWORK_KEYS = (":parameters", *_LISTS, ":ordering", ":order", ":constraints")
_ADDITIONS = (
    ":achieves",
    ":utility",
    ":supervised",
    ":cleanup",
    ":on-failure",
    ":row",
    ":likeliest",
)
_METHOD_KEYS = (*NETWORK_KEYS, ":task", ":precondition", *_ADDITIONS)
_STEPS = ("achieve", "postpone", "wait", "believe", "disbelieve", "table")


def method_fields(section: Group) -> dict[str, Item]:
    return keywords(section[2:], _METHOD_KEYS)


def read_method(name: Word, fields: Mapping[str, Item], reader: FormulaReader) -> Method:
    body = read_network(fields, reader)
    scope = scope_of(body.parameters)
    if (":task" in fields) == (":achieves" in fields):
        raise error_at(name, f"say what '{name}' is for: give it either a task or what it achieves")
    task = None
    achieves: Formula = TRUE
    if ":task" in fields:
        task = reader.call(fields[":task"], scope, "task", reader.model.tasks)
    else:
        goal = as_group(fields[":achieves"], "a fact")
        negated = goal.head == "not"
        atom = reader.atom(operands(goal, "(FACT)")[0] if negated else goal, scope)
        achieves = Not(atom) if negated else atom
    context = reader.formula(fields.get(":precondition"), scope)
    utility = reader.expression(fields[":utility"], scope) if ":utility" in fields else NO_UTILITY
    handler, row = fields.get(":on-failure"), fields.get(":row")
    if row is not None and str(row) not in list(Row):
        raise error_at(row, f"expected one of: {', '.join(Row)}")
    return Method(
        *(str(name), body, task, achieves, context, utility),
        supervised=fields.get(":supervised") == "true",
        cleanup=reader.formula(fields.get(":cleanup"), scope),
        handler=None
        if handler is None
        else reader.call(handler, scope, "task", reader.model.tasks),
        row=None if row is None else Row(str(row)),
        likeliest=reader.formula(fields.get(":likeliest"), scope),
    )


def read_network(fields: Mapping[str, Item], reader: FormulaReader) -> Network:
    parameters = reader.variables(fields.get(":parameters"))
    scope = scope_of(parameters)
    lists = [key for key in _LISTS if key in fields]
    if len(lists) > 1:
        raise error_at(fields[lists[1]], f"{lists[0]} is already given; keep one list of subtasks")
    labels: dict[str, int] = {}
    subtasks: list[Subtask] = []
    signatures = reader.model.callables
    for item in and_parts(fields[lists[0]] if lists else None, "a subtask"):
        if len(item) == 2 and isinstance(item[1], Group) and not step_keyword(item, signatures):
            if item.head in labels:
                reader.faults.add(item, f"the label '{item.head}' stands twice; rename one")
            labels[item.head] = len(subtasks)
            item = item[1]
        subtasks.append(Subtask())
        with reader.faults.collected():
            subtasks[-1] = _subtask(item, scope, reader, signatures)
    ordered = bool(lists) and lists[0] in _ORDERED
    pairs = [(at - 1, at) for at in range(1, len(subtasks)) if ordered]
    orderings = and_parts(fields.get(":ordering", fields.get(":order")), "an ordering")
    pairs += [_ordering(item, labels) for item in orderings]
    constraints = and_parts(fields.get(":constraints"), "a constraint")
    order = _stable_order(len(subtasks), pairs)
    if len(order) < len(subtasks):
        raise error_at(orderings[0], "these orderings form a cycle; remove one")
    position = {old: new for new, old in enumerate(order)}
    return Network(
        tuple(subtasks[old] for old in order),
        tuple(sorted({(position[first], position[second]) for first, second in pairs})),
        parameters,
        conjunction(_constraint(item, scope, reader) for item in constraints),
    )


def step_keyword(item: Group, signatures: Signatures, keywords: Sequence[str] = _STEPS) -> str:
    """Our own kinds of step need no colon, unless a task or action has taken the name."""
    keyword = item.head.removeprefix(":")
    return keyword if keyword in keywords and item.head not in signatures else ""


def call_step(call: Atom, model: Model) -> Subtask:
    if call.name in model.tables:
        return Subtask(call, TRUE, True, Kind.TABLE)
    return Subtask(call)


def _subtask(item: Group, scope: Scope, reader: FormulaReader, signatures: Signatures) -> Subtask:
    keyword = step_keyword(item, signatures)
    if not keyword:
        return call_step(reader.call(item, scope, "task or action", signatures), reader.model)
    inner = as_group(operands(item, "GOAL")[0], "a goal")
    if keyword == "achieve":
        return Subtask(goal=reader.formula(inner, scope))
    if keyword == "table":
        return Subtask(
            reader.call(inner, scope, "table", reader.model.tasks), TRUE, True, Kind.TABLE
        )
    if keyword == "wait":
        return Subtask(None, reader.formula(inner, scope), True, Kind.WAIT)
    if keyword != "postpone":
        facts = reader.formula(inner, scope)
        facts = negation(facts) if keyword == "disbelieve" else facts
        if assumptions(facts, reader.model) is None:
            raise error_at(inner, f"expected a stored fact to {keyword}, such as (on a b)")
        return Subtask(None, facts, True, Kind.BELIEVE)
    # Text from the wire is read without a model, and marks every goal with :achieve.
    if step_keyword(inner, signatures) or inner.head in reader.model.tasks or not signatures:
        return replace(_subtask(inner, scope, reader, signatures), postponed=True)
    return Subtask(goal=reader.formula(inner, scope), postponed=True)


def _ordering(item: Group, labels: Mapping[str, int]) -> tuple[int, int]:
    if len(item) != 3 or "<" not in item[:2]:
        raise error_at(item, "expected (< FIRST SECOND)")
    names = [as_word(name, "a label") for name in (item[1 if item[0] == "<" else 0], item[2])]
    for name in names:
        if name not in labels:
            raise error_at(name, unknown("label", name, labels))
    return labels[names[0]], labels[names[1]]


def _stable_order(count: int, pairs: list[tuple[int, int]]) -> list[int]:
    """The order as written, as far as the pairs allow. It is short if they form a cycle."""
    later: list[list[int]] = [[] for _ in range(count)]
    waiting = [0] * count
    for first, second in pairs:
        later[first].append(second)
        waiting[second] += 1
    ready = [at for at in range(count) if not waiting[at]]
    order = []
    while ready:
        order.append(heappop(ready))
        for at in later[order[-1]]:
            waiting[at] -= 1
            if not waiting[at]:
                heappush(ready, at)
    return order


def _constraint(item: Group, scope: Scope, reader: FormulaReader) -> Formula:
    if item.head == "not":
        inner = as_group(operands(item, "CONSTRAINT")[0], "a constraint")
        return negation(_constraint(inner, scope, reader))
    if item.head != "sortof":
        return reader.formula(item, scope)
    tests = []
    for variable in reader.parameters(item[1:]):
        member = Parameter(f"{variable.name}-member", variable.types)
        name = reader.term(item[1], scope)
        tests.append(Quantified(False, (member,), Equal(member.name, name)))
    return conjunction(tests)


def infer_parameters(items: list[Item], model: Model) -> tuple[Parameter, ...]:
    """The free variables in these items, each with the narrowest type that a use asks for."""
    types: dict[str, tuple[str, ...]] = {}

    def visit(item: Item, hidden: frozenset[str]) -> None:
        if not isinstance(item, Group):
            return
        if item.head in ("forall", "exists") and len(item) == 3:
            visit(item[2], hidden | {word for word in item[1] if isinstance(word, Word)})
            return
        signature = model.callables.get(item.head, model.fact_signatures.get(item.head, ()))
        wanted = [parameter.types for parameter in signature]
        for at, part in enumerate(item[1:]):
            if isinstance(part, Word) and part[0] == "?" and part not in hidden:
                known = types.setdefault(str(part), ("object",))
                if at < len(wanted) and model.supertypes(*wanted[at]).issuperset(known):
                    types[part] = wanted[at]
            visit(part, hidden)

    for item in items:
        visit(item, frozenset())
    return tuple(Parameter(*entry) for entry in types.items())
