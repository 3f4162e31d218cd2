"""Reads the other actors of an agent file."""

from dataclasses import replace

from bdi_agent.model.actor_text import read_path, read_wanted, with_own_actions
from bdi_agent.model.bounds import MOST_VIEWS
from bdi_agent.model.declared.actors import Actor
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.syntax import Group, Source, error_at, parse_one, read_source
from bdi_agent.model.pddl.writer import write_domain
from bdi_agent.model.readers.agent_text import AgentText


def with_actors(text: AgentText, model: Model) -> Model:
    actors: dict[str, Actor] = {}
    for key in text.content.actors:
        with text.faults.collected():
            written = text.file.key("actors", key)
            name = read_path(written)
            if name in actors:
                raise InputError(written.fault(0, f"'{name}' is declared twice; merge the two"))
            if len(actors) == MOST_VIEWS:
                raise InputError(written.fault(0, f"there may be at most {MOST_VIEWS} actors"))
            actors[name] = _actor(text, key, name, model)
    return replace(model, actors=tuple(actors.values()))


def _actor(text: AgentText, key: str, name: str, model: Model) -> Actor:
    entry = text.content.actors[key]
    domain, own = _own_actions(text, key, model) if entry.domain else ("", ())
    theirs = with_own_actions(model, domain)

    def goal(source: Source) -> str:
        read_wanted(source, theirs)
        return source.text

    def formula(written: str | None, *location: str) -> Formula:
        if not written:
            return TRUE
        item = parse_one(text.file.value("actors", key, *location), "a formula")
        return FormulaReader(model, text.faults).formula(item, {})

    actor = Actor(
        name,
        tuple(map(Assignment._make, text.facts(model, "actors", key, "believes").items())),
        goal(text.file.value("actors", key, "wants")) if entry.wants else "",
        tuple(map(goal, text.file.values("actors", key, "may_want") if entry.may_want else ())),
        _abilities(text, key, theirs) or own,
        domain,
        formula(entry.notices, "notices"),
    )
    if due := entry.due:
        after = formula(due.after, "due", "after")
        actor = actor._replace(due_after=after, due_within=due.within)
        return actor._replace(investigate=due.investigate, priority=due.priority)
    return actor


def _abilities(text: AgentText, key: str, model: Model) -> tuple[Fact, ...]:
    signatures = model.action_signatures
    patterns: list[Fact] = []
    for item in text.items("actors", key, "can"):
        if isinstance(item, Group):
            patterns.append(text.pattern(item, "action", signatures, model))
        elif item in signatures:
            patterns.append((str(item), *model.actions[item].variables))
        else:
            raise error_at(item, unknown("action", item, signatures))
    return tuple(patterns)


def _own_actions(text: AgentText, key: str, model: Model) -> tuple[str, tuple[Fact, ...]]:
    path = text.beside("actors", key, "domain")
    theirs = read_domain(read_source(path), text.faults)
    for kind in ("predicates", "functions", "types", "objects"):
        ours = getattr(model, kind)
        for name, signature in getattr(theirs, kind).items():
            takes_objects = kind in ("predicates", "functions")
            if name not in ours or (takes_objects and len(ours[name]) != len(signature)):
                message = f"'{name}' in {path.name} must be declared as in the domain"
                raise InputError(text.file.value("actors", key, "domain").fault(0, message))
    return write_domain(theirs), tuple((n, *a.variables) for n, a in theirs.actions.items())
