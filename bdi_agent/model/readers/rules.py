"""Reads an agent file's backward rules, and the `when` and `then` that all its rules share."""

from dataclasses import replace

from bdi_agent.model.facts import Assignment
from bdi_agent.model.formulas import (
    Atom,
    Formula,
    conjunction,
)
from bdi_agent.model.implications import rule_for
from bdi_agent.model.model import STATED, Model, Rule
from bdi_agent.model.pddl.domain_reader import negation_cycles
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Group, Item, and_parts, error_at, operands, parse, parse_one
from bdi_agent.model.readers.agent_text import AgentText


class RuleText:
    """One rule of any kind. Its variables get their types from the places where they stand."""

    def __init__(
        self, text: AgentText, model: Model, location: tuple[str | int, ...], *keys: str
    ) -> None:
        """`keys` are those, besides `when`, that hold PDDL."""
        self.reader = FormulaReader(model, text.faults)
        self.parts = {
            key: [
                part
                for source in text.file.values(*location, key)
                for item in parse(source)
                for part in and_parts(item, "a formula")
            ]
            for key in ("when", *keys)
        }
        written: list[Item] = [part for parts in self.parts.values() for part in parts]
        self.variables = infer_parameters(written, model)
        self.scope = scope_of(self.variables)
        self.condition = conjunction(map(self.formula, self.parts["when"]))

    def formula(self, written: Group) -> Formula:
        return self.reader.formula(written, self.scope)

    def stored_atom(self, written: Item) -> Atom:
        atom = self.reader.atom(written, self.scope)
        if atom.name in self.reader.model.derived:
            raise error_at(written, f"'{atom.name}' is derived, so only its rules decide it")
        return atom

    def assignment(self, written: Group) -> Assignment:
        """A stored fact, or (not FACT)."""
        holds = written.head != "not"
        atom = self.stored_atom(written if holds else operands(written, "FACT")[0])
        return Assignment(atom.terms, holds)


def with_rules(text: AgentText, model: Model) -> Model:
    heads: dict[str, Group] = {}
    rules = list(model.rules)
    for at in range(len(text.content.rules)):
        with text.faults.collected():
            written = parse_one(text.file.value("rules", at, "then"), "a fact")
            rule = RuleText(text, model, ("rules", at), "then")
            head = rule.reader.atom(written, rule.scope)
            if head.name in model.changeable and head.name not in model.derived:
                message = f"an action changes '{head.name}', so it cannot be derived"
                raise error_at(written, f"{message}; believe it with a demon instead")
            rules.append(rule_for(head, rule.variables, rule.condition, model))
            heads.setdefault(head.name, written)
    stated = {STATED + name: model.predicates[name] for name in heads}
    for name, declared in stated.items():
        # A declaration may repeat a parameter's name.
        parameters = tuple(p._replace(name=f"?{at}") for at, p in enumerate(declared, 1))
        fact = Atom((name, *(parameter.name for parameter in parameters)))
        rules.append(Rule(name.removeprefix(STATED), parameters, fact))
    model = replace(model, predicates={**model.predicates, **stated}, rules=tuple(rules))
    for name, message in negation_cycles(model) if heads else ():
        ours = (head for other, head in heads.items() if other in model.derived[name])
        if place := heads.get(name) or next(ours, None):
            text.faults.add(place, message)
    return model
