"""The vocabulary of a model: its phrasings, and guesses from its names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bdi_agent.language.lexicon import guesses
from bdi_agent.language.lexicon.frames import (
    SLOT,
    Frame,
    Rank,
    Sort,
    frame_of,
    pattern_of,
    variants,
)
from bdi_agent.language.lexicon.inflection import key_of, plural
from bdi_agent.language.lexicon.words import (
    ARTICLES,
    NUMBERS,
    PARTICLES,
    PREPOSITIONS,
    SELF,
    Words,
    is_open,
    is_slot,
    parts_of,
    words_of,
)
from bdi_agent.model.amendments import falls_under
from bdi_agent.model.formulas import Atom, Parameter
from bdi_agent.model.lessons import taken_on_trust
from bdi_agent.model.model import STATED, TOTAL_COST, Model
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Source, parse
from bdi_agent.model.text import formula_from_text


class Verb(NamedTuple):
    """A call whose arguments may come in any order, or be left out."""

    frame: Frame
    """Its `rest` is what must follow the verb itself."""
    roles: dict[str, Words]
    guessed: bool


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.trusted = {name for name in model.predicates if taken_on_trust(model, name)}
        """The predicates that were taught, and may be stretched to further types."""
        self.names: dict[Words, list[str]] = {}
        self.nouns: dict[Words, tuple[str, bool]] = {}
        """The type, and whether this is its plural."""
        self.frames: list[Frame] = []
        self.verbs: dict[str, list[Verb]] = {}
        self._said_names: dict[str, str] = {}
        self._said_nouns: dict[str, str] = {}
        self._callables = model.callables
        for meaning, text in model.phrasings:
            self._add_phrasing(meaning, text)
        self._add_defaults()
        self.by_verb: dict[tuple[bool, str], list[Frame]] = {}
        """By whether it is a statement, and the verb's key."""
        self.by_shape: dict[object, list[Frame]] = {}
        self._by_head: dict[tuple[Sort, str], list[Frame]] = {}
        for frame in self.frames:
            if isinstance(frame.meaning, Atom):
                self._by_head.setdefault((frame.sort, frame.meaning.name), []).append(frame)
            for each in (frame, *variants(frame)):
                self.by_verb.setdefault((bool(each.subject), key_of(each.verb)), []).append(each)
                self.by_shape.setdefault(each.shape, []).append(each)
        self.orders = [frame for frame in self.frames if frame.sort is Sort.GOAL]
        self._statements: dict[str, list[Frame]] = {}
        self._subjects: dict[str, dict[Words, Words]] = {}
        for frame in self.statements:
            self._statements.setdefault(_cue(frame.rest), []).append(frame)
            if frame.subject_key not in (SLOT, SELF):
                subjects = self._subjects.setdefault(_cue(frame.subject), {})
                subjects[frame.subject_key] = frame.subject
        self.kinds: dict[str, Frame] = {}
        """The predicates that serve as nouns, by each form of the noun."""
        for name in model.predicates:
            if name.isalpha() and (name,) not in self.nouns and guesses.is_kind(name, model):
                self.kinds[name] = self.kinds[plural(name)] = self._by_head[Sort.FACT, name][0]
        self.longest = max(map(len, (*self.names, *self.nouns)), default=1)
        self.words = {word for phrase in (*self.names, *self.nouns) for word in phrase}
        for frames in self.by_verb.values():
            self.words.update(w for f in frames for w in (*f.subject, f.verb, *f.rest) if w)
        robots = model.objects_of(*sorted(guesses.ROBOTS))
        self.robot = next(iter(robots)) if len(robots) == 1 else None
        """The object that "you" means, in a domain that has one."""

    @property
    def statements(self) -> Iterator[Frame]:
        return (f for (states, _), frames in self.by_verb.items() if states for f in frames)

    def statements_in(self, words: Words) -> list[Frame]:
        """Those whose complements could be made of these words."""
        return [f for cue in dict.fromkeys(("", *words)) for f in self._statements.get(cue, ())]

    def subjects_in(self, words: Words) -> dict[Words, Words]:
        """The fixed subjects, such as "my hand", that could be made of these words, by key."""
        return {k: s for cue in ("", *words) for k, s in self._subjects.get(cue, {}).items()}

    def name(self, name: str) -> str:
        if name in self._said_names or name not in self.model.objects:
            return self._said_names.get(name, name)
        guess = guesses.name_for(name, self.model)
        words = tuple(word for word in words_of(guess) if word != "the")
        taken = self.names.get(words) != [name] or self.nouns.get(words, (name,))[0] != name
        return name if taken else guess

    def noun(self, kind: str) -> str:
        return "thing" if kind == "object" else self._said_nouns.get(kind, kind)

    def overlap(self, first: Sequence[str], second: Sequence[str]) -> bool:
        return any(falls_under([kind], second, self.model) for kind in first) or any(
            falls_under([kind], first, self.model) for kind in second
        )

    def frames_for(self, sort: Sort, name: str) -> Iterator[Frame]:
        """The ways to say it that would not be taken for something else, the best first."""
        for frame in self._by_head.get((sort, name), ()):
            if not any(self._hides(rival, frame) for rival in self.by_shape[frame.shape]):
                yield frame

    def _hides(self, rival: Frame, frame: Frame) -> bool:
        pairs = zip(rival.slots, frame.slots, strict=True)
        same = isinstance(rival.meaning, Atom) and isinstance(frame.meaning, Atom)
        return (
            rival.rank <= frame.rank
            and not (same and rival.sort is frame.sort and _head(rival) == _head(frame))
            and all(self.overlap(rival.types[a], frame.types[b]) for a, b in pairs)
        )

    def _add_phrasing(self, meaning: str, text: str) -> None:
        model = self.model
        if meaning in model.types and (
            meaning not in model.objects or text.split()[0] not in ("the", "my")
        ):
            self._add_noun(meaning, " ".join(w for w in words_of(text) if w not in ARTICLES))
        elif meaning in model.objects:
            guess = guesses.name_for(meaning, model)
            self._said_names.setdefault(meaning, guess if guess.lower() == text else text)
            words = words_of(text)
            self._add_name(meaning, words[1:] if words[0] in ARTICLES and words[1:] else words)
        elif meaning.startswith("("):
            variables = infer_parameters(list(parse(Source("", meaning))), model)
            formula, sort = formula_from_text(meaning), Sort.FACT
            if isinstance(formula, Atom) and formula.name not in model.predicates:
                sort = Sort.AMOUNT if formula.name in model.functions else Sort.CALL
            frame = frame_of(text, sort, formula, variables, Rank.PHRASED)
            if sort is Sort.CALL:
                # A plan that is taught for an order takes over its words.
                self.frames = [
                    f for f in self.frames if f.sort is not Sort.GOAL or f.shape != frame.shape
                ]
                self._add_phrased_verb(frame)
            self.frames.append(frame)

    def _add_phrased_verb(self, frame: Frame) -> None:
        lead = _lead(frame)
        roles: dict[str, Words] = {}
        between: list[str] = []
        for word in frame.rest[len(lead) :]:
            if is_slot(word):
                roles[word], between = (" ".join(between),), []
            else:
                between.append(word)
        if not between:
            self._add_verb(Verb(replace(frame, rest=lead, rank=Rank.LOOSE), roles, False))

    def _add_verb(self, verb: Verb) -> None:
        self.verbs.setdefault(key_of(verb.frame.verb), []).append(verb)

    def _add_name(self, name: str, words: Words) -> None:
        if name not in self.names.setdefault(words, []):
            self.names[words].append(name)

    def _add_noun(self, kind: str, text: str) -> None:
        if words := pattern_of(text):
            if self.nouns.setdefault(words, (kind, False))[0] == kind:
                self._said_nouns.setdefault(kind, " ".join(words))
            self.nouns.setdefault((*words[:-1], plural(words[-1])), (kind, True))

    def _add_defaults(self) -> None:
        model = self.model
        for kind in model.types:
            self._add_noun(kind, " ".join(parts_of(kind)))
            self.nouns.setdefault((kind,), (kind, False))
        for name in model.objects:
            self._add_name(name, (name,))
        for name in model.objects:
            for words in _aliases(name):
                if words[0] not in model.objects or words[1:]:
                    self._add_name(name, words)
        phrased = {
            _head(frame): frame for frame in reversed(self.frames) if frame.sort is not Sort.GOAL
        }
        for name, declared in model.predicates.items():
            if not name.startswith(STATED):
                parameters = _numbered(declared)
                texts = guesses.fact_phrases(name, parameters, model)
                taught = name in phrased and not self.trusted.isdisjoint((name, STATED + name))
                plain = guesses.plain_fact(name, [parameter.name for parameter in parameters])
                self._add_guesses(Sort.FACT, name, parameters, [*([] if taught else texts), plain])
        for name, declared in model.functions.items():
            if (name,) != TOTAL_COST:
                parameters = _numbered(declared)
                texts = guesses.amount_phrases(name, tuple(p.name for p in parameters))
                self._add_guesses(Sort.AMOUNT, name, parameters, list(texts))
        for name, parameters in self._callables.items():
            if "." not in name:  # Such a task stands for a construct in some method's body.
                self._add_call(name, parameters, phrased.get(name))

    def _add_call(self, name: str, parameters: tuple[Parameter, ...], said: Frame | None) -> None:
        call = Atom((name, *(parameter.name for parameter in parameters)))
        roles = guesses.roles_for(name, parameters, self.model)
        arguments = [word for slot, marks in roles.items() for word in (marks[0], slot) if word]
        texts = []
        for words in guesses.verbs_for(name, parameters, self.model):
            # Phrased as "turn off", the action `turn` is not also plain "turn".
            if (
                said is None
                or said.verb != words[0]
                or said.rest[: len(words) - 1] == words[1:] != ()
            ):
                loose = Frame(Sort.CALL, call, parameters, (), words[0], words[1:], Rank.LOOSE)
                self._add_verb(Verb(loose, roles, said is None))
                named = len(words) == 2 and not parameters and words[1] in self.model.objects
                texts.append(" ".join((words[0], *["the"] * named, *words[1:], *arguments)))
        texts.append(guesses.plain_call(name, call.terms[1:]))
        self._add_guesses(Sort.CALL, name, parameters, texts)

    def _add_guesses(
        self, sort: Sort, name: str, parameters: tuple[Parameter, ...], texts: list[str]
    ) -> None:
        atom = Atom((name, *(parameter.name for parameter in parameters)))
        for at, text in enumerate(dict.fromkeys(texts)):
            rank = Rank.VARIANT if at else Rank.USUAL
            self.frames.append(frame_of(text, sort, atom, parameters, rank))


def _cue(pattern: Words) -> str:
    """A word that every use of the pattern has; empty if it is all grammar."""
    return next(filter(is_open, reversed(pattern)), "")


def _head(frame: Frame) -> str:
    return frame.meaning.name if isinstance(frame.meaning, Atom) else ""


def _lead(frame: Frame) -> Words:
    """The words between a verb and its first argument, but for that one's preposition."""
    lead = tuple(takewhile(lambda word: not is_slot(word), frame.rest))
    marks = lead != frame.rest and lead and lead[-1] in PREPOSITIONS - PARTICLES
    return lead[:-1] if marks else lead


def _numbered(declared: Sequence[Parameter]) -> tuple[Parameter, ...]:
    return tuple(each._replace(name=f"?{at}") for at, each in enumerate(declared, 1))


def _aliases(name: str) -> Iterator[Words]:
    """As it may be typed or transcribed: "room 1" and "room one" for `room1`."""
    if name.isalpha():
        if name.endswith("s") and len(name) > 3:
            yield name[:-1], "'s"
        return
    yield parts_of(name)
    pieces = tuple(re.findall(r"\d+|[^\W\d_]+", name)) or (name,)
    yield pieces
    if pieces[1:] and pieces[-1] in map(str, range(len(NUMBERS))):
        yield *pieces[:-1], NUMBERS[int(pieces[-1])]
