"""An agent file while it is being read: its values as PDDL, and the faults found so far."""

import os
from pathlib import Path

from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.problem_reader import read_assignments
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    parse,
    word_at,
)
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.agent import AgentFile


class AgentText:
    def __init__(self, path: Path, strict: bool = False) -> None:
        self.faults = Faults(strict)
        self.path = path
        self.file = YamlFile(path, AgentFile)
        self.content = self.file.content

    def beside(self, *location: str) -> Path:
        written = self.file.value(*location)
        path = self.path.parent / written.text
        if not os.path.isfile(path):  # Path's own test raises on a very long name.
            raise InputError(written.fault(0, f"there is no file {path}; check the name"))
        return path

    def items(self, *location: str | int) -> list[Item]:
        """The PDDL in a value that is one text, or a list of them."""
        items: list[Item] = []
        for source in self.file.values(*location):
            with self.faults.collected():
                items += parse(source)
        return items

    def facts(self, model: Model, *location: str) -> dict[Fact, Value]:
        return read_assignments(self.items(*location), FormulaReader(model, self.faults))

    def pattern(self, written: Group, kind: str, signatures: Signatures, model: Model) -> Fact:
        scope = scope_of(infer_parameters([written], model))
        return FormulaReader(model, self.faults).call(written, scope, kind, signatures).terms

    def objects(self, *location: str) -> list[list[Item]]:
        """Names under their types, as PDDL's typed lists."""
        lists: list[list[Item]] = []
        for kind in self.file.names(*location):
            key = parse(self.file.key(*location, kind))
            sources = self.file.values(*location, kind)
            names = [n for s in sources for n in parse(s._replace(text=s.text.replace(",", " ")))]
            lists.append([*names, word_at(key, "-"), *key])
        return lists
