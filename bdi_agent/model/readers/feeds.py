"""Reads which topics report which beliefs."""

from dataclasses import replace
from typing import Any

from bdi_agent.model.declared.bindings import Feed, Reading
from bdi_agent.model.declared.knowledge import BeliefSettings, Sensed
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import covers, variables_of
from bdi_agent.model.pddl.syntax import parse_one
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.binding_text import BindingText, checked
from bdi_agent.model.readers.knowledge import assumed_value
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.bindings import FeedKeys

_SOURCE_KEYS = frozenset(FeedKeys.model_fields)


def with_feeds(
    text: AgentText, files: list[YamlFile[Any]], model: Model
) -> tuple[Model, tuple[Feed, ...]]:
    """The model must have the agent file's own beliefs. It gains those that a profile senses."""
    stacks: dict[Fact, list[BindingText]] = {}
    for file in files:
        for key in file.content.beliefs:
            with text.faults.collected():
                _stack(text, file, key, model, stacks)
    feeds = []
    for pattern, layers in stacks.items():
        with text.faults.collected():
            if feed := _feed(pattern, layers, model):
                feeds.append(feed)
                if layers[0].file is not text.file:
                    model = _sensing(model, pattern, layers)
    return model, tuple(feeds)


def _stack(
    text: AgentText,
    file: YamlFile[Any],
    key: str,
    model: Model,
    stacks: dict[Fact, list[BindingText]],
) -> None:
    """Put an entry over those of the same pattern, whatever they call their variables."""
    written = parse_one(file.key("beliefs", key), "a fact")
    signatures = model.fact_signatures
    declared = written.head in signatures and len(signatures[written.head]) == len(written) - 1
    if not declared or written.head in model.derived:
        return  # A profile offers more than a domain needs, and the agent file's is reported.
    own = text.pattern(written, "predicate", signatures, model)
    pattern = next((p for p in stacks if p[0] == own[0] and covers(p, own) and covers(own, p)), own)
    entry, terms = file.content.beliefs[key], dict(zip(own, pattern, strict=True))
    scope = variables_of(own, model)
    layer = BindingText(file, ("beliefs", key), entry, model, text.faults, scope, terms)
    if entry.kind in ("open", "closed") and not entry.topic:
        stacks.pop(pattern, None)
    stacks.setdefault(pattern, []).append(layer)


def _feed(pattern: Fact, layers: list[BindingText], model: Model) -> Feed | None:
    holders: dict[str, BindingText] = {}
    for layer in layers:
        if "type" in layer.given:
            holders = {key: holders[key] for key in holders.keys() & {"topic"}}
        holders |= dict.fromkeys(layer.given & _SOURCE_KEYS, layer)
    if "topic" not in holders:
        for key in sorted(holders):
            raise holders[key].error(f"`{key}` needs a `topic`; add one", key)
        return None
    top = holders["topic"]
    if "type" not in holders:
        raise top.error("add the topic's `type`, such as std_msgs/Bool", "topic")
    keys = FeedKeys.model_construct(**{k: getattr(h.entry, k) for k, h in holders.items()})
    numeric = pattern[0] in model.functions
    if (key := "hold" if numeric else "step") in holders:
        wanted = "facts" if numeric else "numbers"
        raise holders[key].error(f"`{key}` is only for {wanted}; remove it", key)
    field = holders.get("field")
    reading = Reading(
        field.field_path(field.source("field")) if field else (),
        field.where("field") if field else top.where("topic"),
        numeric,
        keys.above,
        keys.below,
        holders["equals"].choices() if "equals" in holders else (),
        keys.scale,
        keys.hysteresis,
    )
    topic = top.ros_name("topic")
    used = {term for each in (topic, *reading.equals) for term in each.terms}
    for variable in filter(is_variable, pattern):
        if variable not in used:
            message = f"nothing tells one {variable} from another; use it in `topic` or `equals`"
            raise top.error(message, "topic")
    interface, where = holders["type"].interface("topic"), top.where("topic")
    return Feed(pattern, topic, interface, checked(reading), where, keys.qos, keys.hold, keys.step)


def _sensing(model: Model, pattern: Fact, layers: list[BindingText]) -> Model:
    sensed = model.sensed
    if not any(covers(each.pattern, pattern) for each in sensed):
        sensed = (*sensed, Sensed(pattern))
    settings = model.knowledge.settings_of(pattern)._replace(pattern=pattern)
    for layer in layers:
        if "stale" in layer.given:
            settings = settings._replace(stale=layer.entry.stale)
        if "assume" in layer.given:
            value = assumed_value(layer.source("assume"), pattern[0] in model.functions)
            settings = settings._replace(assume=value)
    knowledge = model.knowledge
    if settings != BeliefSettings(pattern):
        narrower = [s for s in knowledge.settings if not covers(s.pattern, pattern)]
        wider = [s for s in knowledge.settings if not covers(pattern, s.pattern)]
        ordered = (*narrower, settings, *(s for s in wider if s not in narrower))
        knowledge = replace(knowledge, settings=ordered)
    return replace(model, sensed=sensed, knowledge=knowledge)
