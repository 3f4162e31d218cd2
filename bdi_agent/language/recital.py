"""Says pieces of the model, each in sentences that would teach it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bdi_agent.language.lexicon.inflection import Form, plural, with_article
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.meaning.logic import Case, as_case, cases, is_inequality, narrowed, used_in
from bdi_agent.language.meaning.meanings import Member, Piece, Possibility, Subtype
from bdi_agent.language.speech import Speaker, UnsayableError
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.amendments import stated_steps
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.formulas import (
    And,
    Atom,
    Compare,
    Equal,
    Formula,
    Not,
    Parameter,
    Quantified,
    conjuncts,
    free_variables,
    is_variable,
    literal,
    substitute,
)
from bdi_agent.model.methods import Method, Subtask
from bdi_agent.model.model import STATED, Model, Rule

Wording = Callable[[Speaker, Sequence[Formula]], str]
"""Takes the conditions that must be spelt out."""


def pieces_of(model: Model) -> Iterator[Piece]:
    """All that a model knows, with each word brought in before it is used."""
    for kind, parents in model.types.items():
        yield from (Subtype(kind, parent) for parent in parents if parent != "object")
    for name, kinds in model.objects.items():
        yield from (Member(name, kind) for kind in kinds if kind != "object")
    yield from model.actions.values()
    yield from (rule for rule in model.rules if not _only_repeats_what_is_stated(rule))
    yield from model.knowledge.constraints
    yield from model.knowledge.demons
    yield from model.methods


def _only_repeats_what_is_stated(rule: Rule) -> bool:
    return isinstance(rule.body, Atom) and rule.body.name == STATED + rule.predicate


def recite(piece: Piece, lexicon: Lexicon) -> Iterator[str]:
    """Without capitals or full stops. Raises UnsayableError where English gives out."""
    noun = lexicon.noun
    match piece:
        case Subtype(kind, "object"):
            yield f"there are {plural(noun(kind))}"
        case Subtype(kind, parent):
            yield f"{plural(noun(kind))} are {plural(noun(parent))}"
        case Member(name, kind) if name == kind:
            yield f"there is {with_article(noun(kind))}"
        case Member(name, kind):
            yield f"{lexicon.name(name)} is {with_article(noun(kind))}"
        case Possibility(fact, variables):
            yield Speaker(lexicon, variables).literal(fact, "can")
        case Action():
            yield from _action(piece, lexicon)
        case Method():
            yield _method(piece, lexicon)
        case Constraint():
            yield _law(as_case(piece), lexicon)
        case Rule():
            yield _law(_derivation(piece), lexicon)
        case Demon() if piece.believes and not (piece.raises_goal or piece.retracts):
            for believed, value in piece.believes:
                then = literal(believed, bool(value))
                yield _law(Case(piece.variables, conjuncts(piece.condition), then), lexicon)
        case _:
            raise UnsayableError


def _settled(
    lexicon: Lexicon,
    variables: Iterable[Parameter],
    conditions: Sequence[Formula],
    wording: Wording,
    optional: list[Formula] | None = None,
) -> str:
    """An inequality is said with "another" if it can be. Those of `optional` that are, leave it."""
    variables, spelt = tuple(variables), [c for c in conditions if not is_inequality(c)]
    while True:
        implied = [condition for condition in conditions if condition not in spelt]
        speaker = Speaker(lexicon, variables, (*implied, *(optional or ())))
        text = wording(speaker, spelt)
        if not (left := [each for each in implied if speaker.owes(each)]):
            if optional:
                optional[:] = filter(speaker.owes, optional)
            return text
        spelt += left


def _provided(speaker: Speaker, conditions: Sequence[Formula]) -> str:
    return f"if {speaker.statement(And(tuple(conditions)))} then " if conditions else ""


def _law(case: Case, lexicon: Lexicon) -> str:
    def wording(speaker: Speaker, conditions: Sequence[Formula]) -> str:
        modal = "" if conditions else "never" if isinstance(case.then, Not) else "always"
        return _provided(speaker, conditions) + speaker.literal(case.then, modal, universal=True)

    return _settled(lexicon, case.variables, case.conditions, wording)


def _derivation(rule: Rule) -> Case:
    variables, body = rule.parameters, rule.body
    if isinstance(body, Quantified) and not body.universal:
        variables, body = variables + body.variables, body.body
    fixed = {
        c.left: c.right for c in conjuncts(body) if isinstance(c, Equal) and is_variable(c.left)
    }
    rest = (c for c in conjuncts(body) if not (isinstance(c, Equal) and c.left in fixed))
    head = Atom((rule.predicate, *(parameter.name for parameter in rule.parameters)))
    return Case(variables, tuple(substitute(c, fixed) for c in rest), substitute(head, fixed))


def _action(action: Action, lexicon: Lexicon) -> Iterator[str]:
    if not conjuncts(action.precondition) and not action.all_effects:
        head = Speaker(lexicon, action.parameters).act(_call_of(action), Form.GERUND)
        yield f"{head} is a primitive action"
        return
    unequal = [need for need in conjuncts(action.precondition) if is_inequality(need)]
    needs = [c for c in cases(action.precondition) if c.conditions or c.then not in unequal]
    effects = [
        Case(e.variables, conjuncts(e.condition), _as_formula(e))
        for e in action.all_effects
        if e.target.name != "total-cost"
    ]
    owed = list(unequal)
    for time, found in (("before", needs), ("after", effects)):
        for text, unsaid in _timed(time, action, found, unequal, lexicon):
            owed = [need for need in owed if need in unsaid]
            yield text
    for text, _ in _timed("before", action, [Case((), (), need) for need in owed], [], lexicon):
        yield text
    if action.invariant != And(()) or action.end_condition != And(()):
        raise UnsayableError


def _call_of(action: Action) -> Subtask:
    return Subtask(Atom((action.name, *action.variables)))


def _as_formula(effect: Effect) -> Formula:
    if effect.amount is None:
        return literal(effect.target.terms, effect.operation is Operation.ADD)
    return Compare(effect.operation.replace("assign", "="), effect.target, effect.amount)


def _timed(
    time: str, action: Action, found: list[Case], unequal: list[Formula], lexicon: Lexicon
) -> Iterator[tuple[str, list[Formula]]]:
    """A sentence for all that holds under the same conditions, and the inequalities it leaves."""
    groups: dict[tuple[object, ...], list[Case]] = {}
    for at, (variables, conditions, then) in enumerate(found):
        case = narrowed(Case(action.parameters + variables, conditions, then), lexicon.model)
        spoken = [condition for condition in case.conditions if not is_inequality(condition)]
        shared = (*case.variables[: len(action.parameters)], *used_in(case.variables, *spoken))
        is_local = any(each not in shared for each in used_in(case.variables, *case.conditions))
        alone = is_local or not isinstance(then, Atom | Not | Compare)
        groups.setdefault((shared, case.conditions, alone and at + 1), []).append(case)
    for group in groups.values():

        def wording(
            speaker: Speaker, conditions: Sequence[Formula], group: list[Case] = group
        ) -> str:
            head = f"{time} {speaker.act(_call_of(action), Form.GERUND)}, "
            head += _provided(speaker, conditions)
            return head + " and ".join(_claim(speaker, case, time) for case in group)

        variables = tuple(variable for case in group for variable in case.variables)
        types = dict(variables)
        alike = [need for need in unequal if len({types[v] for v in free_variables(need)}) == 1]
        unsaid = [need for need in unequal if need not in alike]
        yield _settled(lexicon, variables, group[0].conditions, wording, alike), unsaid + alike


def _claim(speaker: Speaker, case: Case, time: str) -> str:
    modal = "must" if time == "before" else ""
    if isinstance(case.then, Atom | Not | Compare):
        return speaker.literal(case.then, modal, universal=True)
    if any(map(speaker.is_new, free_variables(case.then))):
        raise UnsayableError
    return speaker.statement(case.then, modal)


def _method(method: Method, lexicon: Lexicon) -> str:
    if method.row or not method.body.is_sequence:
        raise UnsayableError
    steps = stated_steps(method.body, lexicon.model)

    def plan(speaker: Speaker) -> str:
        if method.task:
            purpose = speaker.act(Subtask(method.task))
        else:
            purpose = f"achieve that {speaker.literal(method.achieves)}"
        return f"a plan to {purpose} is to {speaker.steps(steps)}"

    def condition_first(speaker: Speaker, conditions: Sequence[Formula]) -> str:
        return _provided(speaker, conditions) + plan(speaker)

    def condition_last(speaker: Speaker, conditions: Sequence[Formula]) -> str:
        return f"{plan(speaker)}, if {speaker.statement(And(tuple(conditions)))}"

    conditions = (*conjuncts(method.context), *conjuncts(method.body.constraints))
    try:
        return _settled(lexicon, method.body.parameters, conditions, condition_first)
    except UnsayableError:  # A denial cannot bring in what the plan is about.
        return _settled(lexicon, method.body.parameters, conditions, condition_last)
