"""Reads an agent file's phrasings."""

import re
from dataclasses import replace

from bdi_agent.model.declared.phrasings import Phrasing
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.formulas import free_variables
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Group, Source, as_word, error_at, parse
from bdi_agent.model.readers.agent_text import AgentText

_VARIABLE = re.compile(r"\?[\w-]+")


def with_phrasings(text: AgentText, model: Model) -> Model:
    phrasings = []
    for key in text.content.phrasings:
        with text.faults.collected():
            written = parse(text.file.key("phrasings", key))
            meaning, variables, needed = _meaning(written, FormulaReader(model, text.faults))
            for source in text.file.values("phrasings", key):
                phrasings.append(Phrasing(meaning, _words(source, variables, needed)))
    return replace(model, phrasings=tuple(phrasings))


def _meaning(written: Group, reader: FormulaReader) -> tuple[str, set[str], set[str]]:
    """Its text, its variables, and those that the words cannot leave out."""
    model = reader.model
    if len(written) != 1:
        raise error_at(written, "expected one fact, goal, call, function, object or type")
    (item,) = written
    if not isinstance(item, Group):
        if (name := str(as_word(item, "a name"))) not in (names := {*model.objects, *model.types}):
            raise error_at(item, unknown("object or type", name, names))
        return name, set(), set()
    scope = scope_of(infer_parameters([item], model))
    if item.head in model.functions:
        return str(reader.fluent(item, scope)), set(scope), set(scope)
    if model.is_call(item.head):
        return str(reader.call(item, scope, "task", model.callables)), set(scope), set()
    formula = reader.formula(item, scope)
    return str(formula), set(scope), free_variables(formula)


def _words(source: Source, variables: set[str], needed: set[str]) -> str:
    words = " ".join(source.text.split())
    used = _VARIABLE.findall(words.lower())
    for name in used:
        if name not in variables:
            raise InputError(source.fault(0, unknown("variable", name, variables)))
        if used.count(name) > 1:
            raise InputError(source.fault(0, f"'{name}' stands twice; say it once"))
    if missing := sorted(needed - set(used)):
        raise InputError(source.fault(0, f"'{missing[0]}' is missing from these words; add it"))
    if not re.search(r"[^\W\d_]", _VARIABLE.sub("", words)) or re.search(r"[();]", words):
        raise InputError(source.fault(0, "expected English words, such as: ?x is on ?y"))
    return words
