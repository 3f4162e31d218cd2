"""Commands about other actors."""

import json
from argparse import Namespace
from collections.abc import Sequence

from bdi_agent.cli.connecting import connection
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.actors import ActorAnswer, Verb
from bdi_agent.model.facts import show
from bdi_agent.model.pddl.syntax import Group, Source, parse

_ORDERS = {"believes": Verb.TELL, "retract": Verb.RETRACT, "wants": Verb.WANT, "ask": Verb.VIEW}


def observe(arguments: Namespace) -> Status:
    written = " ".join(arguments.acts)
    items = parse(Source("acts", written))
    calls = [i for i in items if isinstance(i, Group) and not any(isinstance(t, Group) for t in i)]
    # Anything else goes as it is, for the agent to say what is wrong with it.
    acts = [show(tuple(map(str, c))) for c in calls] if calls == items != [] else [written]
    return _doing(arguments, _ask(arguments, Verb.OBSERVE, acts))


def doing(arguments: Namespace) -> Status:
    return _doing(arguments, _ask(arguments, Verb.DOING, [""]))


def predict(arguments: Namespace) -> Status:
    verb = Verb.EXPLAIN if arguments.explain else Verb.PREDICT
    answer = _ask(arguments, verb, [" ".join(arguments.goal)])
    findings = [
        {"step": show(step), "standing": standing, "reason": why, "unknown": [*map(show, doubts)]}
        for step, standing, why, doubts in answer.findings
    ]
    report = {"goal": answer.goal, "found": answer.value, "plan": answer.steps}
    _print(arguments, answer, {**report, "findings": findings, "reason": answer.reason})
    return Status.DONE if answer.value else Status.NOT_ACHIEVED


def actor(arguments: Namespace) -> Status:
    given = ((verb, getattr(arguments, option)) for option, verb in _ORDERS.items())
    default = Verb.FORGET if arguments.forget else Verb.VIEW, ""
    verb, text = next(((verb, text) for verb, text in given if text is not None), default)
    if not arguments.actor and (verb, text) != (Verb.VIEW, ""):
        raise CommandError(Status.BAD_INPUT, "name the actor first, as in `bdi actor mary ...`")
    answer = _ask(arguments, verb, [text])
    report: dict[str, object] = {"wants": answer.goal, "believes": answer.facts}
    if arguments.ask:
        report = {"answer": answer.reason.split()[0], "value": answer.value, "cases": answer.facts}
    elif not arguments.actor:
        report = {"actors": answer.facts}
    _print(arguments, answer, report)
    return Status.DONE


def _doing(arguments: Namespace, answer: ActorAnswer) -> Status:
    goals = [candidate._asdict() for candidate in answer.candidates]
    _print(arguments, answer, {"goals": goals, "stance": answer.stance, "acts": answer.steps})
    return Status.DONE


def _print(arguments: Namespace, answer: ActorAnswer, report: dict[str, object]) -> None:
    named = {"actor": arguments.actor.lower()} if arguments.actor else {}
    print(json.dumps({**named, **report}) if arguments.json else answer.reason)


def _ask(arguments: Namespace, verb: Verb, texts: Sequence[str]) -> ActorAnswer:
    """One request for each text, up to the first that is refused. Returns the last answer."""
    with connection(arguments.real) as agent:
        from bdi_agent.nodes.clients.actors import about

        for at, text in enumerate(texts):
            answer = about(agent, verb, arguments.actor, text)
            if not answer.done:
                taken = f"\nthe acts before {text} were taken" * bool(at)
                raise CommandError(Status.BAD_INPUT, answer.reason + taken)
    return answer
