"""Questions to a person, and what their answers mean."""

from dataclasses import dataclass
from typing import NamedTuple

from bdi_agent.binding.events import Alert
from bdi_agent.model.declared.bindings import ActionBinding
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Assignment
from bdi_agent.model.formulas import Atom, Binding, is_variable
from bdi_agent.model.model import Model

_YES, _NO = "yes", "no"
_SYNONYMS = {"y": _YES, "ok": _YES, "done": _YES, "n": _NO}
_LONGEST_ECHO = 80


class Meaning(NamedTuple):
    helps: bool
    values: tuple[Assignment, ...] = ()


@dataclass(frozen=True)
class Question:
    id: str
    bound: ActionBinding
    binding: Binding

    def alert(self, model: Model) -> Alert:
        assert self.bound.ask
        text = self.bound.ask.filled(self.binding)
        return Alert("needs-help", self.id, text, tuple(self._meanings(model)))

    def meaning(self, answer: str, model: Model) -> Meaning:
        """Raises ValueError for an answer that it does not take."""
        meanings, said = self._meanings(model), " ".join(answer.lower().split())
        for word in (said, _SYNONYMS.get(said)):
            if word in meanings:
                return meanings[word]
        raise ValueError(unknown("answer", said[:_LONGEST_ECHO], meanings))

    def _meanings(self, model: Model) -> dict[str, Meaning]:
        meanings = {} if self.bound.choices else {_YES: Meaning(True)}
        for answer, types, values in self.bound.choices:
            for word in model.objects_of(*types) if is_variable(answer) else [answer]:
                meanings[word] = Meaning(True, ground(values, {**self.binding, answer: word}))
        meanings.setdefault(_NO, Meaning(False))
        return meanings


def ground(values: tuple[Assignment, ...], binding: Binding) -> tuple[Assignment, ...]:
    return tuple(Assignment(Atom(fact).ground(binding), value) for fact, value in values)
