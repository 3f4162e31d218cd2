"""Reads what an agent file and its robot's profile say about each action."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bdi_agent.model.declared.bindings import ActionBinding, Bindings
from bdi_agent.model.declared.settings import ActionSettings
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Parameter, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.syntax import Faults, Group, Word, error_at, parse, parse_one
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.binding_text import BindingText, ros_name_fault
from bdi_agent.model.readers.calls import Keys, read_binding
from bdi_agent.model.readers.feeds import with_feeds
from bdi_agent.model.readers.profiles import binding_files
from bdi_agent.model.readers.yaml_file import YamlFile


class _Entry(NamedTuple):
    file: YamlFile[Any]
    key: str
    variables: tuple[str, ...] | None
    """None where a profile gives only the name, which fits any arguments."""


_Entries = Mapping[str, list[_Entry]]


def with_bindings(text: AgentText, model: Model) -> tuple[Model, Bindings]:
    """The model gains each action's settings, and the beliefs that a profile senses."""
    files = binding_files(text)
    model, feeds = with_feeds(text, files, model)
    entries = _entries(text, files, model)
    settings: list[ActionSettings] = []
    bound: dict[str, ActionBinding] = {}
    for name, action in model.actions.items():
        settings.append(ActionSettings(name, ("robot",)))
        with text.faults.collected():
            layers = _Layers(entries, model, text.faults, action.parameters)
            keys = Keys(layers.of((name, *action.variables), ()))
            settings[-1] = _settings(name, keys)
            if binding := read_binding(keys, action.variables):
                bound[name] = binding
    notify = text.content.notify
    if fault := ros_name_fault(notify.topic):
        text.faults.found.append(text.file.value("notify", "topic").fault(0, fault))
    bindings = Bindings(bound, feeds, notify.topic, tuple(notify.events))
    return replace(model, settings=tuple(settings)), bindings


def _entries(text: AgentText, files: list[YamlFile[Any]], model: Model) -> _Entries:
    entries: dict[str, list[_Entry]] = {}
    for file in files:
        for key in file.content.actions:
            with text.faults.collected():
                written = parse(file.key("actions", key))
                call = written[0] if written and isinstance(written[0], Group) else written
                if call is not written and len(written) > 1:
                    raise error_at(written[1], "expected only one action; check the parentheses")
                variables = None if call is written and len(call) < 2 else _variables(call)
                if file is text.file:
                    variables = _own_variables(text, call, variables, model)
                same = entries.setdefault(call.head, [])
                if any(entry.file is file for entry in same):
                    raise error_at(written, f"'{call.head}' is already given; merge the two")
                same.append(_Entry(file, key, variables))
    return entries


def _variables(call: Group) -> tuple[str, ...]:
    variables = [str(item) for item in call[1:] if isinstance(item, Word) and is_variable(item)]
    if len(set(variables)) < len(call) - 1:
        raise error_at(call, "write a variable such as ?x for each argument, and each only once")
    return tuple(variables)


def _own_variables(
    text: AgentText, call: Group, variables: tuple[str, ...] | None, model: Model
) -> tuple[str, ...]:
    if call.head not in model.actions:
        raise error_at(call, unknown("action", call.head, model.actions))
    if not variables:
        return model.actions[call.head].variables
    return text.pattern(call, "action", model.callables, model)[1:]


class _Layers(NamedTuple):
    """Finds the entries that have a say in one action of the domain."""

    entries: _Entries
    model: Model
    faults: Faults
    parameters: tuple[Parameter, ...]

    def of(self, call: Fact, above: tuple[_Entry, ...]) -> list[BindingText]:
        """The weakest first. What an entry is `like` takes the place of all that lies below it."""
        layers: list[BindingText] = []
        for entry in reversed(self._fitting(call, above)):
            layers.insert(0, layer := self._layer(entry, call))
            above = (*above, entry)
            if layer.entry.like:
                return [*self.of(self._like(layer, above), above), *layers]
        return layers

    def _fitting(self, call: Fact, above: tuple[_Entry, ...]) -> list[_Entry]:
        unused = (entry for entry in self.entries.get(call[0], ()) if entry not in above)
        return [e for e in unused if e.variables is None or len(e.variables) == len(call) - 1]

    def _layer(self, entry: _Entry, call: Fact) -> BindingText:
        own = entry.variables or [f"?{at}" for at in range(1, len(call))]
        terms = dict(zip(own, call[1:], strict=True))
        types = {term: self.model.objects.get(term, ("object",)) for term in call[1:]}
        types |= dict(self.parameters)
        scope = {name: Parameter(name, types[term]) for name, term in terms.items()}
        content, location = entry.file.content.actions[entry.key], ("actions", entry.key)
        return BindingText(entry.file, location, content, self.model, self.faults, scope, terms)

    def _like(self, layer: BindingText, above: tuple[_Entry, ...]) -> Fact:
        written = parse_one(layer.source("like"), "an action")
        reader = FormulaReader(self.model, self.faults)
        terms = [reader.term(item, layer.scope) for item in written[1:]]
        call = (written.head, *(layer.terms.get(term, term) for term in terms))
        if self._fitting(call, above):
            return call
        if written.head not in self.entries:
            raise error_at(written, unknown("bound action", written.head, self.entries))
        if self._fitting(call, ()):
            raise error_at(written, "these actions are only like each other; bind one of them")
        expected = " ".join((written.head, *(self.entries[written.head][-1].variables or ())))
        raise error_at(written, f"expected the arguments of ({expected})")


def _settings(name: str, keys: Keys) -> ActionSettings:
    uses = [resource.lower() for resource in keys.value("uses")]
    terms = keys["uses"].terms if "uses" in keys else {}
    for resource in uses:
        if resource.startswith("?") and resource not in terms:
            message = unknown("variable", resource, terms)
            raise InputError(keys["uses"].key("uses").fault(0, message))
    return ActionSettings(
        name,
        tuple(terms.get(resource, resource) for resource in uses),
        keys.value("timeout"),
        keys.value("takes"),
        keys.value("interrupt") != "never",
    )
