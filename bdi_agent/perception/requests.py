"""What users tell and ask the beliefs, as text. Bad text raises InputError and changes nothing."""

from bdi_agent.beliefs.answers import answer
from bdi_agent.beliefs.proofs import explain
from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import Answer, Ask, ChangeObjects, Origin, Tell, Why
from bdi_agent.model.effort import check_effort
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.facts import Fact, Update, Value, show
from bdi_agent.model.formulas import Atom, Formula, Parameter, Quantified, conjunction
from bdi_agent.model.model import Model
from bdi_agent.model.objects import read_new_objects, read_removable
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.problem_reader import read_assignments
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Source,
    and_parts,
    group_at,
    parse,
    word_at,
)


def tell(request: Tell, store: BeliefStore, now: float) -> list[str]:
    """Stage what is told. Returns remarks for the teller."""
    told = _read_told(request, store.state.model)
    if request.retract:
        return [remark for fact in told for remark in _retract(fact, request.witness, store, now)]
    if not 0 < request.probability <= 1:
        raise _refusal("probability", "expected one above 0 and up to 1; to deny, write (not FACT)")
    if request.probability == 1:
        store.report([Update(*each) for each in told.items()], Origin.TOLD, now)
        return []
    for fact, value in told.items():
        if not store.state.model.knowledge.settings_of(fact).prior:
            advice = "give it a `prior` under `beliefs` in the agent file"
            raise _refusal("facts", f"{show(fact)} cannot be in doubt; {advice}")
        if value is None or not 0 < _chance(value, request) < 1:
            raise _refusal("facts", f"{show(fact)} needs a probability between 0 and 1")
    for fact, value in told.items():
        store.testify(fact, request.witness, _chance(value, request), now)
    settled = (fact for fact in told if not store.net.is_in_doubt(fact))
    return [f"{show(fact)} is certain for now, so this changes nothing yet" for fact in settled]


def change_objects(request: ChangeObjects, store: BeliefStore, now: float) -> None:
    model = store.state.model
    adding, removing = Source("objects", request.add), Source("objects", request.remove)
    if not parse(adding) and not parse(removing):
        raise _refusal("objects", "there is nothing here; name some objects")
    added, removed = read_new_objects(adding, model), read_removable(removing, model)
    if added or removed:
        store.change_objects(added, removed, now)


def ask(request: Ask, store: BeliefStore) -> Answer:
    model = store.state.model
    formula, variables = _read_question(Source("question", request.question), model, True)
    if isinstance(formula, Atom) and formula.name in model.functions:
        return Answer(True, value=store.state.get(formula.terms))
    return answer(formula, variables, store, request.advise)


def why(request: Why, store: BeliefStore, now: float) -> str:
    formula, _ = _read_question(Source("fact", request.fact), store.state.model, False)
    return explain(formula, store, now)


def _refusal(source: str, message: str) -> InputError:
    return InputError(Fault(source, 0, 0, message))


def _chance(value: Value, request: Tell) -> float:
    return request.probability if value else 1 - request.probability


def _read_told(request: Tell, model: Model) -> dict[Fact, Value]:
    faults = Faults()
    items = [
        part for item in parse(Source("facts", request.facts)) for part in and_parts(item, "a fact")
    ]
    for item in items:
        # A number is retracted by its name alone.
        if request.retract and item.head in model.functions:
            item[:] = word_at(item, "unknown"), group_at(item, *item)
    told = read_assignments(items, FormulaReader(model, faults))
    faults.raise_any()
    if not told:
        raise _refusal("facts", "there is nothing here; write facts such as (on a b)")
    return told


def _retract(fact: Fact, witness: str, store: BeliefStore, now: float) -> list[str]:
    if witness:
        return [] if store.recant(fact, witness) else [f"{witness} gave no odds on {show(fact)}"]
    if store.recant(fact) | store.retract(fact, now):
        return []
    held = store.ledger.held.get(fact)
    how = f"; it is {held.source}, as `bdi why` shows" if held else ""
    return [f"{show(fact)} has no report to retract{how}"]


def _read_question(
    source: Source, model: Model, with_variables: bool
) -> tuple[Formula, tuple[Parameter, ...]]:
    """A formula, or a lone function, and its free variables."""
    faults = Faults()
    reader = FormulaReader(model, faults)
    items: list[Item] = list(parse(source))
    if not any(items):
        raise _refusal(source.name, "there is nothing here; write a fact such as (on a b)")
    formula: Formula
    variables = infer_parameters(items, model) if with_variables else ()
    if len(items) == 1 and isinstance(items[0], Group) and items[0].head in model.functions:
        formula = reader.fluent(items[0], {})
    else:
        formula = conjunction(reader.formula(item, scope_of(variables)) for item in items)
    faults.raise_any()
    check_effort(Quantified(False, variables, formula), model, source)
    return formula, variables
