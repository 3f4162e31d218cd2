"""Reads what an agent file says about failures."""

from dataclasses import replace

from bdi_agent.model.declared.causes import (
    CULPRIT,
    Cause,
    Contingency,
    DiagnosisSettings,
    Forewarning,
)
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.formulas import free_variables, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import Group, Source, error_at, group_at, parse, word_at
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.bodies import BodyReader, with_subgoals

_ANY = "any"


def with_diagnosis(text: AgentText, model: Model) -> Model:
    """Each contingency plan becomes a task of the one library."""
    entry = text.content.diagnosis
    bodies = BodyReader(model, text.faults)
    forewarnings = []
    for key in entry.failures:
        with text.faults.collected():
            forewarnings.append(_forewarning(text, key, bodies))
    settings = entry.model_dump(exclude={"failures"})
    plans = (
        with_subgoals(method, bodies.model) if method.body.is_sequence else method
        for method in bodies.methods
    )
    return replace(
        model,
        tasks=bodies.model.tasks,
        methods=(*model.methods, *plans),
        diagnosis=DiagnosisSettings(**settings, forewarnings=tuple(forewarnings)),
    )


def _forewarning(text: AgentText, key: str, bodies: BodyReader) -> Forewarning:
    place, entry = ("diagnosis", "failures", key), text.content.diagnosis.failures[key]
    written = parse(text.file.key(*place))
    about, variables = _subject(text, written, bodies.model)
    if entry.within and about.call:
        message = "only a method waits; an action's limit is its `timeout`, under `actions`"
        raise InputError(text.file.key(*place, "within").fault(0, message))
    actor = (entry.relies_on or "").lower()
    if actor and is_variable(actor) and actor not in variables:
        message = unknown("variable", actor, variables)
        raise InputError(text.file.value(*place, "relies_on").fault(0, message))
    name = word_at(written, f"{about.method or about.call[0]}.contingency")
    contingencies = []
    for causes in entry.contingencies:
        label = text.file.key(*place, "contingencies", causes)
        steps = text.items(*place, "contingencies", causes)
        if not steps:
            raise InputError(label.fault(0, "there are no steps here; add some, or remove it"))
        task = bodies.as_task(name, steps, [group_at(written, "and", CULPRIT, *variables)])
        named = () if causes.lower() == _ANY else _causes(label)
        contingencies.append(Contingency(named, tuple(map(str, task))))
    sources = text.file.values(*place, "likely")
    return about._replace(
        likely=tuple(cause for source in sources for cause in _causes(source)),
        contingencies=tuple(contingencies),
        relies_on=actor,
        within=entry.within,
    )


def _subject(text: AgentText, written: Group, model: Model) -> tuple[Forewarning, list[str]]:
    """The action or method that a key names, and the variables that a failure will bind."""
    call = written[0] if len(written) == 1 and isinstance(written[0], Group) else written
    methods = {method.name: method for method in model.methods if not method.row}
    if call.head in model.actions:
        pattern = (call.head, *model.actions[call.head].variables)
        if len(call) > 1:
            pattern = text.pattern(call, "action", model.callables, model)
        return Forewarning(call=pattern), [*filter(is_variable, pattern[1:])]
    if call.head not in methods:
        raise error_at(call, unknown("action or method", call.head, [*model.actions, *methods]))
    if len(call) > 1:
        raise error_at(call, "name a method without arguments; its own variables may be used")
    method = methods[call.head]
    settled = free_variables(method.head)
    if method.supervised:
        settled |= free_variables(method.context)
    return Forewarning(method=method.name), sorted(settled)


def _causes(source: Source) -> tuple[Cause, ...]:
    known = {cause.replace("-", " "): cause for cause in Cause}
    causes = []
    for written in filter(str.strip, source.text.split(",")):
        name = " ".join(written.lower().replace("-", " ").replace("_", " ").split())
        if name not in known:
            message = unknown("cause", written.strip(), list(map(str, Cause)))
            raise InputError(source.fault(source.text.index(written.strip()), message))
        causes.append(known[name])
    return tuple(causes)
