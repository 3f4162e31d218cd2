"""Fits a sentence to the templates."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bdi_agent.language.grammar.acts import ActParser
from bdi_agent.language.grammar.parser import Found
from bdi_agent.language.grammar.templates import RULES, TEMPLATE_WORDS, Item, Kind
from bdi_agent.language.grammar.trees import Mark
from bdi_agent.language.lexicon.inflection import Form
from bdi_agent.language.lexicon.words import BE, EASING, PREPOSITIONS, is_open

Parts = tuple[tuple[str, Any], ...]
"""Each role with its tree, in the order that they were said."""


class Parse(NamedTuple):
    kind: Kind
    parts: Parts


_FORMS = {"do": Form.PRESENT, "does": Form.PRESENT, "doing": Form.GERUND, "done": Form.PAST}


class SentenceParser(ActParser):
    def parses(self) -> Iterator[Parse]:
        for kind, items in RULES:
            for parts in self._filled(items, 0):
                self.spend()
                yield Parse(kind, parts)

    def _filled(self, items: tuple[Item, ...], at: int) -> Iterator[Parts]:
        if not items:
            if at == len(self.words):
                yield ()
            return
        item, at = items[0], self.past_comma(at)
        if isinstance(item, str):
            for tree, end in self._phrase(item, at):
                yield from (((item, tree), *rest) for rest in self._filled(items[1:], end))
        else:
            for end in self.after(at, item):
                yield from self._filled(items[1:], end)

    def _phrase(self, role: str, at: int) -> Found[Any]:
        match role:
            case "when" | "then" | "unless" | "not":
                return self.statement(at)
            case "steps" | "stepping":
                return self.steps(Form.BASE if role == "steps" else Form.GERUND, at)
            case "thing" | "names":
                return self.things(at)
            case "verbs":
                return self.steps(Form.GERUND, at)
            case "subject":
                return self.subjects(at)
            case "amount":
                return self.amounts(at)
            case "state":
                return self.states(at)
            case "question":
                return self.question(at)
            case "passive":
                return self.passive(at)
            case "possible":
                return self.possibility(at)
            case "which":
                return self._which(at)
            case "actor":
                return self._actor(at)
            case "does" if not self.word(at).endswith("s"):
                return ()
        return self.act(_FORMS[role], at)

    def _actor(self, at: int) -> Found[str]:
        start = at + (self.word(at) == "the")
        word = self.word(start)
        addressed = word == "robot" or self.word(start + 1) == ","
        if is_open(word) and not addressed and word not in EASING and word not in TEMPLATE_WORDS:
            yield word, start + 1

    def _which(self, at: int) -> Found[Any]:
        """ "What is A on" is read as "is A on what"."""
        start = at + (self.word(at) in PREPOSITIONS)
        asked = {end for thing, end in self.single_things(start) if thing.mark is Mark.WHICH}
        if asked and start == at:
            yield from self.clause(at)
        for middle in sorted(asked):
            rest = self.words[middle:]
            if rest and (rest[0] in BE or rest[0] in ("do", "does", "have", "has")):
                moved = (*rest, *self.words[at:middle])
                for tree, end in self.reworded(moved).question(0):
                    if end == len(moved):
                        yield tree, len(self.words)
