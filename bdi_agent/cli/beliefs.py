"""Commands for a running agent's beliefs."""

import json
from argparse import Namespace

from bdi_agent.beliefs.proofs import show_age, show_probability, show_state
from bdi_agent.cli.connecting import connection, show_reply
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.beliefs import NO_PROBABILITY, BeliefSnapshot, Origin
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Fact, Value, show, show_value
from bdi_agent.model.patterns import facts_matching
from bdi_agent.model.state import State

_MOST_UNKNOWNS_LISTED = 12


def tell(arguments: Namespace) -> Status:
    manner = arguments.retract, arguments.probability, arguments.witness.lower()
    with connection(arguments.real) as agent:
        return show_reply(agent.tell(" ".join(arguments.facts), *manner))


def add(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return show_reply(agent.change_objects(add=" ".join(arguments.objects)))


def remove(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return show_reply(agent.change_objects(remove=" ".join(arguments.objects)))


def ask(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        reply = agent.ask(" ".join(arguments.question), arguments.next)
    if not reply.done:
        raise CommandError(Status.BAD_INPUT, reply.reason)
    cases = [
        (dict(zip(reply.variables, objects, strict=True)), holds, probability)
        for objects, holds, probability in reply.cases
    ]
    if arguments.json:
        bindings = [{"binding": each, **_verdict(holds, p)} for each, holds, p in cases]
        questions = [{"fact": show(fact), "worth": worth} for fact, worth in reply.questions]
        whole = _verdict(reply.value, reply.probability)
        print(json.dumps({**whole, "bindings": bindings, "next": questions}))
        return Status.DONE
    print(_in_words(reply.value, reply.probability))
    for binding, holds, probability in cases:
        bound = ", ".join(f"{variable} = {name}" for variable, name in binding.items())
        print(f"  {bound}: {_in_words(holds, probability)}")
    for fact, worth in reply.questions:
        print(f"next: {show(fact)}, which should move it by {worth:.3f}")
    if arguments.next and not reply.questions:
        print("next: no open question bears on its probability")
    return Status.DONE


def _word(value: Value) -> str:
    return "unknown" if value is None else "no" if value is False else "yes"


def _verdict(value: Value, probability: float) -> dict[str, object]:
    chance = None if probability == NO_PROBABILITY else probability
    return {"answer": _word(value), "value": value, "probability": chance}


def _in_words(value: Value, probability: float) -> str:
    if isinstance(value, float):
        return f"yes, it is {show_state(value)}"
    if probability == NO_PROBABILITY:
        return _word(value)
    chance = show_probability(probability)
    return chance if value is None else f"{_word(value)} (probability {chance})"


def beliefs(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        snapshot = agent.beliefs()
    model = snapshot.model
    names = {name.lower() for name in arguments.names}
    vocabulary = {*model.predicates, *model.functions, *model.objects}
    for name in sorted(names - vocabulary):
        raise CommandError(Status.BAD_INPUT, unknown("name", name, vocabulary))
    rows, unsettled = _belief_rows(snapshot)
    kinds = names - model.objects.keys()

    def is_wanted(fact: Fact) -> bool:
        return (not kinds or fact[0] in kinds) and (names - kinds).issubset(fact)

    rows = [row for row in rows if is_wanted(row[0])]
    unsettled = [fact for fact in unsettled if is_wanted(fact)]
    chances = {fact: p for fact, p in sorted(snapshot.likelihoods) if is_wanted(fact)}
    if arguments.json:
        listed = [
            {"fact": show(fact), "value": value, "source": source, "age": age}
            for fact, value, source, age in rows
        ]
        report = {"beliefs": listed, "unknown": [*map(show, unsettled)]}
        print(json.dumps({**report, "probabilities": {show(f): p for f, p in chances.items()}}))
        return Status.DONE
    for fact, value, source, age in rows:
        print(
            f"{show_value(fact, value):<30} ; {source}", *([] if age is None else [show_age(age)])
        )
    for fact, probability in chances.items():
        print(f"{show_value(fact, None):<30} ; probability {show_probability(probability)}")
    if unknowns := [show(fact) for fact in unsettled if fact not in chances]:
        more = len(unknowns) - _MOST_UNKNOWNS_LISTED
        print("; unknown:", *unknowns[:_MOST_UNKNOWNS_LISTED], *[f"and {more} more"] * (more > 0))
    return Status.DONE


def _belief_rows(
    snapshot: BeliefSnapshot,
) -> tuple[list[tuple[Fact, bool | float, str, float | None]], list[Fact]]:
    """What is true, a number, or false only on trust, with its source and age; and the unknown."""
    model = snapshot.model
    state = State(model, ((belief.fact, belief.value) for belief in snapshot.beliefs))
    on_trust = (Origin.TOLD, Origin.LIKELY, Origin.ASSUMED)
    rows: list[tuple[Fact, bool | float, str, float | None]] = [
        (fact, value, str(source), snapshot.time - time)
        for fact, value, source, time in snapshot.beliefs
        if value is not None and (value is not False or source in on_trust)
    ]
    derived = (fact for name in model.derived for fact in state.true_facts(name))
    rows += [(fact, True, "derived", None) for fact in derived]
    doubtful = {fact for sensed in model.sensed for fact in facts_matching(sensed.pattern, model)}
    doubtful.update(state.values)
    return sorted(rows), sorted(fact for fact in doubtful if state.get(fact) is None)
