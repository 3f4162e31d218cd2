"""Writes an agent, with all that it has been taught, as a domain and an agent file."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from bdi_agent.events.beliefs import BeliefSnapshot, Origin
from bdi_agent.model.agent_file import declared_model, load_agent
from bdi_agent.model.amendments import membership
from bdi_agent.model.declared.places import CAME_FROM
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.facts import show, show_value
from bdi_agent.model.formulas import Atom, Formula, Parameter, conjunction
from bdi_agent.model.lessons import taken_on_trust, with_lesson
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Source, parse, read_source
from bdi_agent.model.pddl.writer import write_domain
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.yaml_syntax import compose

_HEADING = "# Saved by bdi, with what the agent was taught.\n"
_AGENT_FILE = "agent.yaml"
_IN_THE_DOMAIN = ("objects", "predicates", "rules", "tasks", "methods", "tables")
_REPORTED = (Origin.GIVEN, Origin.TOLD, Origin.ACTED)


def check_folder(folder: Path) -> None:
    """Only what was saved before may be written over."""
    file = folder / _AGENT_FILE
    ours = file.is_file() and read_source(file).text.startswith(_HEADING)
    if folder.exists() and not ours and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(Fault(str(folder), 0, 0, "is already in use; name a new or empty folder"))


def save(path: Path, snapshot: BeliefSnapshot, folder: Path) -> None:
    """`path` is the agent file that it started from. Raises InputError if it cannot be done."""
    check_folder(folder)
    text = AgentText(path)
    declared, places = declared_model(text)
    model = _taught(declared, snapshot.model)
    if places and not places.between:  # Loading adds it again.
        predicates = {name: p for name, p in model.predicates.items() if name != CAME_FROM}
        model = replace(model, predicates=predicates)
    keys = {k: v for k, v in _plain(path).items() if k not in (*_IN_THE_DOMAIN, "domain")}
    keys |= _knowledge(keys, declared, model)
    keys["facts"] = _facts(text, declared, snapshot)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied: set[str] = set()
        keys = _carried_over(keys, path.parent, folder, copied)
        domain = "taught.pddl" if "domain.pddl" in copied else "domain.pddl"
        keys = {"domain": domain, **{key: value for key, value in keys.items() if value}}
        (folder / domain).write_text(write_domain(model), encoding="utf-8")
        written = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, width=1000)
        (folder / _AGENT_FILE).write_text(_HEADING + written, encoding="utf-8")
    except OSError as error:
        raise InputError(Fault(str(folder), 0, 0, f"cannot be written: {error.strerror}")) from None
    load_agent(folder)


def _taught(declared: Model, running: Model) -> Model:
    model = replace(declared, objects=running.objects)
    for lesson in running.lessons:
        model = with_lesson(model, lesson)
    return replace(model, objects=running.objects)


def _plain(path: Path) -> dict[str, Any]:
    """With every value as the text that was written."""

    def plain(node: yaml.Node) -> Any:
        if isinstance(node, yaml.MappingNode):
            return {key.value: plain(value) for key, value in node.value}
        return [*map(plain, node.value)] if isinstance(node, yaml.SequenceNode) else node.value

    root = compose(read_source(path))
    content = plain(root) if root else {}
    return content if isinstance(content, dict) else {}


def _knowledge(keys: dict[str, Any], declared: Model, model: Model) -> dict[str, Any]:
    beliefs = dict(keys.get("beliefs") or {})
    for sensed in model.sensed[len(declared.sensed) :]:
        beliefs[show(sensed.pattern)] = {"kind": "open", "assume": False}
    constraints: dict[str, Any] = {}
    # One whose name has spaces comes from a belief's `one`.
    for each in (each for each in model.knowledge.constraints if " " not in each.name):
        *parties, denied = map(Atom, each.facts)
        when = _typed(conjunction((*parties, each.guard)), denied, each.variables, model)
        name = each.name if each.name not in constraints else f"{each.name}-{len(constraints)}"
        constraints[name] = {"when": when, "then": f"(not {denied})"}
    written = {name.lower(): entry for name, entry in (keys.get("demons") or {}).items()}
    demons = {}
    for demon in model.knowledge.demons:
        if demon in declared.knowledge.demons:
            demons[demon.name] = written[demon.name]
        else:
            believed = conjunction(Atom(fact) for fact, _ in demon.believes)
            when = _typed(demon.condition, believed, demon.variables, model)
            demons[demon.name] = {"when": when, "believe": [show_value(*b) for b in demon.believes]}
    phrasings: dict[str, list[str]] = {}
    for meaning, words in model.phrasings:
        phrasings.setdefault(meaning, []).append(words)
    return {
        "beliefs": beliefs,
        "constraints": constraints,
        "demons": demons,
        "phrasings": phrasings,
    }


def _typed(when: Formula, then: Formula, variables: tuple[Parameter, ...], model: Model) -> str:
    """An agent file takes a variable's type from its uses, so a narrower one needs a test."""
    inferred = infer_parameters(list(parse(Source("", f"{when} {then}"))), model)
    return str(conjunction((when, *(membership(v) for v in variables if v not in inferred))))


def _facts(text: AgentText, declared: Model, snapshot: BeliefSnapshot) -> list[str]:
    """The file's own; but of what it takes on trust, and of new objects, those that now hold."""
    model = snapshot.model
    trusted = {name for name in model.predicates if taken_on_trust(model, name)}
    given = text.facts(declared, "facts").items()
    facts = {f: value for f, value in given if f[0] not in trusted and model.has_objects_of(f)}
    for fact, value, source, _ in sorted(snapshot.beliefs, key=lambda belief: belief.fact):
        if source in _REPORTED and (fact[0] in trusted or not declared.has_objects_of(fact)):
            facts[fact] = value
    return [show_value(*each) for each in facts.items()]


def _carried_over(value: Any, source: Path, folder: Path, copied: set[str]) -> Any:
    """Copies the files and Python modules beside the agent file that a value names."""
    if isinstance(value, dict):
        return {key: _carried_over(each, source, folder, copied) for key, each in value.items()}
    if isinstance(value, list):
        return [_carried_over(each, source, folder, copied) for each in value]
    if not isinstance(value, str) or "." not in value or len(value) > 255 or "(" in value:
        return value
    if "/" in value and (source / value).is_file():
        return str((source / value).resolve())
    module = value.partition(".")[0]
    for name in (value, f"{module}.py", module) if module else ():
        here, there = source / name, folder / name
        is_wanted = here.is_file() or (name == module and any(here.glob("*.py")))
        if is_wanted and name not in copied:
            copied.add(name)
            if here.resolve() == there.resolve():
                continue
            if here.is_dir():
                shutil.copytree(here, there, dirs_exist_ok=True)
            else:
                shutil.copyfile(here, there)
            if here.suffix == ".yaml":
                written = _plain(here)
                if (moved := _carried_over(written, source, folder, copied)) != written:
                    there.write_text(yaml.safe_dump(moved, sort_keys=False), encoding="utf-8")
    return value
