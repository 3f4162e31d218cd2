"""What one reading of a sentence has brought in so far."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, NoReturn

from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.frames import Rank
from bdi_agent.language.lexicon.inflection import with_article
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.meaning.decisions import Decisions
from bdi_agent.language.meaning.mentions import UNSAID, Mention
from bdi_agent.language.meaning.vocabulary import Vocabulary, variable_names
from bdi_agent.model.formulas import (
    Formula,
    Parameter,
    is_variable,
)
from bdi_agent.model.model import Model
from bdi_agent.model.state import State

Types = tuple[str, ...]
ANY_TYPE = ("object",)


class Mode(Enum):
    RULE = auto()
    """About whatever fits. It may bring in new words."""
    FACT = auto()
    QUESTION = auto()
    ORDER = auto()


class Context(NamedTuple):
    lexicon: Lexicon
    state: State
    recent: tuple[str, ...] = ()
    """The objects of the sentence before, the one that it was about first."""
    several: frozenset[str] = frozenset()
    """Those that it spoke of together, so that "it" is none of them."""


class Discourse:
    """Its attributes are replaced and never changed, so that a reading can be tried and undone."""

    def __init__(
        self, context: Context, mode: Mode, words: Sequence[str], decisions: Decisions
    ) -> None:
        self.context, self.mode, self.words, self.decisions = context, mode, words, decisions
        self.lexicon = context.lexicon
        self.vocabulary = Vocabulary(self.lexicon, self.lexicon.model)
        self.cost = 0
        self.types: dict[str, Types] = {}
        """Of every variable so far."""
        self.mentions: tuple[Mention, ...] = ()
        self.topics: tuple[str, ...] = ()
        """What each clause was about, for "it"."""
        self.several: frozenset[str] = frozenset()
        self.beside: tuple[str, ...] = ()
        """The other arguments of the verb at hand."""
        self.asked: tuple[str, ...] = ()
        self.aside: tuple[Formula, ...] | None = None
        """While an act is read: what its phrases say of the objects that it is done to."""

    @property
    def model(self) -> Model:
        return self.vocabulary.model

    def saved(self) -> dict[str, Any]:
        return dict(vars(self))

    def restore(self, saved: dict[str, Any]) -> None:
        self.__dict__ = dict(saved)

    def refuse(self, reason: str) -> NoReturn:
        raise RefusalError(reason)

    def variables(self, since: int = 0) -> tuple[Parameter, ...]:
        """Those that can still be referred to."""
        terms = (each.term for each in self.mentions[since:] if is_variable(each.term))
        return tuple(Parameter(term, self.types[term]) for term in terms)

    def closed(self, since: int) -> tuple[Parameter, ...]:
        """The variables since a point, which nothing can refer to from now on."""
        variables = self.variables(since)
        named = (each for each in self.mentions[since:] if not is_variable(each.term))
        self.mentions = (*self.mentions[:since], *named)
        return variables

    def types_of(self, term: str) -> Types:
        return self.types[term] if is_variable(term) else self.model.objects[term]

    def variable(self, types: Types, unsaid: bool = False) -> str:
        (name,) = variable_names([(UNSAID[1:] + types[0],) if unsaid else types], self.types)
        self.types = {**self.types, name: types}
        self.mentions += (Mention(name, types),)
        return name

    def note(self, *terms: str) -> None:
        known = {each.term for each in self.mentions}
        self.mentions += tuple(Mention(t, self.types_of(t)) for t in terms if t not in known)

    def refuse_word(self, name: str) -> NoReturn:
        self.cost += Rank.NEW
        words = name.replace("-", " ")
        advice = f"To bring it in, say '{words} is a ...'"
        advice += f" or 'there is {with_article(words)}'" * (len(words) > 2)
        self.refuse(f"I do not know what '{words}' is. {advice}.")
