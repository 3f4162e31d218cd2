"""Commands for a running agent's beliefs."""

import json
from argparse import Namespace

from bdi_agent.cli.connecting import answer, connection
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.beliefs import BeliefSnapshot
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Fact, show, show_value
from bdi_agent.model.patterns import facts_matching
from bdi_agent.model.state import State

_MOST_UNKNOWNS_LISTED = 12


def tell(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return answer(agent.tell(" ".join(arguments.facts)))


def beliefs(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        snapshot = agent.beliefs()
    model = snapshot.model
    names = {name.lower() for name in arguments.names}
    vocabulary = {*model.predicates, *model.functions, *model.objects}
    for name in sorted(names - vocabulary):
        raise CommandError(Status.BAD_INPUT, unknown("name", name, vocabulary))
    rows, unsettled = _belief_rows(snapshot)
    rows = [row for row in rows if names.issubset(row[0])]
    unknowns = [show(fact) for fact in unsettled if names.issubset(fact)]
    if arguments.json:
        listed = [{"fact": show(f), "value": value, "source": source} for f, value, source in rows]
        print(json.dumps({"beliefs": listed, "unknown": unknowns}))
        return Status.DONE
    for fact, value, source in rows:
        print(f"{show_value(fact, value):<30} ; {source}")
    if unknowns:
        more = len(unknowns) - _MOST_UNKNOWNS_LISTED
        print("; unknown:", *unknowns[:_MOST_UNKNOWNS_LISTED], *[f"and {more} more"] * (more > 0))
    return Status.DONE


def _belief_rows(
    snapshot: BeliefSnapshot,
) -> tuple[list[tuple[Fact, bool | float, str]], list[Fact]]:
    """What is true or has a number, with its source; and what is unknown."""
    model = snapshot.model
    state = State(model, ((belief.fact, belief.value) for belief in snapshot.beliefs))
    rows = [
        (fact, value, str(source))
        for fact, value, source, _ in snapshot.beliefs
        if value is not None and value is not False
    ]
    rows += [(fact, True, "derived") for name in model.derived for fact in state.true_facts(name)]
    doubtful = {fact for sensed in model.sensed for fact in facts_matching(sensed.pattern, model)}
    doubtful.update(state.values)
    return sorted(rows), sorted(fact for fact in doubtful if state.get(fact) is None)
