"""Turns the trees of clauses into formulas, checking their types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, TypeVar

from bdi_agent.language.grammar.trees import (
    Choice,
    Clause,
    Comparison,
    Existence,
    Joined,
    Mark,
    Negated,
    Option,
    Predicate,
    RefusalError,
    Thing,
)
from bdi_agent.language.lexicon.frames import SLOT, Frame, Rank, Sort
from bdi_agent.language.lexicon.inflection import with_article
from bdi_agent.language.lexicon.words import ARTICLES, as_sentence, is_open, is_slot, series
from bdi_agent.language.meaning.discourse import ANY_TYPE, Mode, Types
from bdi_agent.language.meaning.logic import apart, disjunction, for_some
from bdi_agent.language.meaning.meanings import Member
from bdi_agent.language.meaning.mentions import Mention, is_a
from bdi_agent.language.meaning.reference import Referrer
from bdi_agent.language.meaning.vocabulary import refuse_slip
from bdi_agent.model.amendments import falls_under, membership
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Compare,
    Equal,
    Expression,
    Formula,
    Number,
    Parameter,
    atoms,
    conjunction,
    is_variable,
    negation,
    substitute,
)
from bdi_agent.model.model import STATED

Binding = dict[str, str]
Result = TypeVar("Result")
_NOT_ONE_THING = (Mark.WHICH, Mark.EVERY, Mark.NO, Mark.TWO, Mark.ONLY_ONE)


class Use(Enum):
    """What an act stands for in its sentence."""

    STEP = auto()
    ACTION = auto()
    """The action that is being defined, or asked about."""
    PURPOSE = auto()
    """What a plan is for."""


class Interpreter(Referrer):
    members: tuple[Member, ...] = ()
    changing = False
    """It reads an action's effects, where a number may go up or down."""

    def formula(self, predicate: Predicate) -> Formula:
        return self.said_of(predicate, ())

    def said_of(self, predicate: Predicate, subjects: tuple[str, ...]) -> Formula:
        match predicate:
            case Joined(either, parts):
                formulas = [self.said_of(part, subjects) for part in parts]
                return disjunction(formulas) if either else conjunction(formulas)
            case Negated(part):
                since, members = len(self.mentions), self.members
                inner = self.said_of(part, subjects)
                if self.members != members:
                    self.refuse("I cannot take a kind away from something.")
                return negation(for_some(self.closed(since), inner))
            case Clause(things, inner):
                self.beside = ()
                return self._clause(things, inner, ())
            case Existence(thing):
                self.beside = ()
                return self.bound(replace(thing, attached=False), ANY_TYPE, self._topic)
            case Comparison(operator, left, right):
                if operator.isalpha() and not self.changing:
                    self.refuse(f"Only an action can {operator} a number.")
                return Compare(operator, self.amount(left), self.amount(right))
        options = [
            o for o in predicate.options if self.mode is Mode.QUESTION or not o.frame.borrowed
        ]
        if not options:
            self.refuse(f"I know '{predicate.options[0].frame.rest[0]}' only in questions.")
        return self.chosen(options, lambda option: self._applied(option, subjects))

    def _topic(self, term: str) -> Formula:
        self.topics += (term,)
        return TRUE

    def _clause(self, things: Sequence[Thing], inner: Predicate, terms: tuple[str, ...]) -> Formula:
        if len(terms) == len(things):
            formula = self.said_of(inner, terms)
            self.topics += terms[:1]
            return formula
        thing = _as_subject(things[len(terms)])
        wanted = _subject_types(inner) if len(things) == 1 else ANY_TYPE
        return self.bound(thing, wanted, lambda term: self._clause(things, inner, (*terms, term)))

    def amount(self, tree: Choice | float) -> Expression:
        if isinstance(tree, float):
            return Number(tree)
        fluent = self.chosen(tree.options, lambda option: self._applied(option, ()))
        if not isinstance(fluent, Atom):
            self.refuse("I can only speak of one number at a time.")
        return fluent

    def chosen(self, options: Iterable[Option], read: Callable[[Option], Result]) -> Result:
        """What the cheapest option that makes sense comes to."""
        before, least = self.saved(), None
        results: dict[Result, dict[str, Any]] = {}
        refusals: list[tuple[int, int, RefusalError]] = []
        for option in sorted(options, key=lambda option: option.frame.rank):
            if least is not None and before["cost"] + option.frame.rank > least:
                break
            self.decisions.spend()
            self.cost += option.frame.rank
            try:
                result = read(option)
            except RefusalError as refusal:
                refusals.append((self.cost, len(refusals), refusal))
            else:
                if least is None or self.cost < least:
                    least, results = self.cost, {}
                if self.cost == least:
                    results.setdefault(result, self.saved())
            self.restore(before)
        if not results:
            self.cost, _, first = min(refusals)
            raise first
        result = self.decisions.choose(list(results))
        self.restore(results[result])
        return result

    def _applied(self, option: Option, subjects: tuple[str, ...]) -> Formula:
        frame = option.frame
        self.beside = subjects
        if frame.sort in (Sort.SAME, Sort.DIFFERENT):
            return self._identity(frame, subjects[0], option.things[0][1])
        binding = dict(zip(filter(is_slot, frame.subject), subjects, strict=True))
        return self._filled(option, binding, lambda whole: self._meaning(frame, whole))

    def _filled(
        self, option: Option, binding: Binding, end: Callable[[Binding], Formula]
    ) -> Formula:
        left = [(slot, thing) for slot, thing in option.things if slot not in binding]
        if not left:
            return end(binding)
        slot, thing = left[0]
        named = (later.names[0] for _, later in left[1:] if later.mark is Mark.NAME)
        self.beside = (*binding.values(), *named)
        wanted = option.frame.types.get(slot, ANY_TYPE)
        return self.bound(thing, wanted, lambda t: self._filled(option, {**binding, slot: t}, end))

    def _identity(self, frame: Frame, subject: str, thing: Thing) -> Formula:
        if frame.sort is Sort.DIFFERENT:
            return self.bound(thing, ANY_TYPE, lambda term: apart(subject, term))
        if thing.mark not in (Mark.SOME, Mark.GENERIC, Mark.ANOTHER) or thing.noun is None:
            if self.mode is Mode.FACT or thing.mark in _NOT_ONE_THING:
                self.cost += Rank.NEW * 2
                self.refuse(f"I cannot make sense of '{' '.join(thing.words)}' here.")
            return self.bound(thing, ANY_TYPE, lambda term: Equal(*sorted((subject, term))))
        return self.classified(subject, thing)

    def classified(self, subject: str, thing: Thing) -> Formula:
        """That the subject is "a red block". As a fact, this makes it one."""
        types = self.noun_types(thing)
        if self.mode is Mode.FACT and not is_variable(subject) and len(types) == 1:
            self.members += (Member(subject, types[0]),)
            if not self.types_of(subject) or subject not in self.model.objects_of(*types):
                self.vocabulary = self.vocabulary.with_object(subject, types)
            return conjunction(self.traits(thing, subject))
        test = membership(Parameter(subject if is_variable(subject) else "?it", types))
        return conjunction((substitute(test, {"?it": subject}), *self.traits(thing, subject)))

    def _meaning(self, frame: Frame, binding: Binding, use: Use = Use.STEP) -> Formula:
        for term in binding.values():
            if not self.types_of(term):
                self.refuse_word(term)
        if frame.rank >= Rank.NEW:
            terms = [binding[slot] for slot in frame.slots]
            frame = self.vocabulary.coined(frame) or self._coined(frame, terms, use)
            binding = dict(zip(frame.slots, terms, strict=True))
        for slot, types in frame.variables:
            if slot not in binding:
                robot = self.lexicon.robot
                itself = use is Use.STEP and [robot] == [*self.model.objects_of(*types)]
                term = robot if robot and itself else self.variable(types, unsaid=True)
                binding = {**binding, slot: term}
            self._check(frame, slot, binding[slot], use)
        return substitute(frame.meaning, binding)

    def _coined(self, frame: Frame, terms: list[str], use: Use) -> Frame:
        said = [
            w for w in (frame.verb, *frame.rest) if not is_slot(w) and w not in ("be", *ARTICLES)
        ]
        if frame.sort is Sort.CALL:
            known = self.lexicon.by_verb.get((False, frame.shape[1]), ())
            bare = any(each.sort is Sort.CALL and not each.variables for each in known)
            if use is Use.STEP and not (bare and self.mode is Mode.RULE):
                self.refuse(
                    f"I do not know how to '{' '.join(said)}' like that."
                    if known
                    else f"I do not know how to '{frame.verb}'."
                )
        if self.mode in (Mode.QUESTION, Mode.ORDER):
            self.refuse(f"I do not know what '{' '.join(said)}' means here.")
        if self.mode is Mode.FACT:
            self._refuse_casual_word(frame, terms, said)
        types = [self.types_of(term)[: None if is_variable(term) else 1] for term in terms]
        self.vocabulary = self.vocabulary.with_frame(frame, types, use is Use.PURPOSE)
        return self.vocabulary.frames[-1]

    def _refuse_casual_word(self, frame: Frame, terms: list[str], said: list[str]) -> None:
        """A mere fact teaches a word only of things that are being taught, and never a slip."""
        lexicon = self.lexicon
        nouns = [with_article(lexicon.noun(self.types_of(term)[0])) for term in terms]
        phrases = dict(zip(frame.slots, nouns, strict=True))
        example = " ".join(
            phrases.get(w, w) for w in (*frame.subject, "can", frame.verb, *frame.rest)
        )
        known = {word for each in lexicon.statements for word in (each.verb, *each.rest)}
        for word in said:
            if word not in known:
                refuse_slip(word, sorted(filter(is_open, known)), example)
        given = [
            parameter.types
            for name, parameters in lexicon.model.predicates.items()
            if lexicon.trusted.isdisjoint((name, STATED + name))
            for parameter in parameters
        ]
        fixed = any(self._fits(terms[0], types) for types in given) if terms else bool(given)
        unfinished = len(terms) == 1 and all(w in known or (w,) in lexicon.nouns for w in said)
        if fixed or (unfinished and frame.subject_key == SLOT):
            advice = f"To teach it, say '{example}'"
            self.refuse(f"I do not know what '{' '.join(said)}' means here. {advice}.")

    def _check(self, frame: Frame, slot: str, term: str, use: Use) -> None:
        meaning, types, model = frame.meaning, self.types_of(term), self.model
        wanted = frame.types[slot]
        is_fact = frame.sort is Sort.FACT and isinstance(meaning, Atom)
        if is_fact and isinstance(meaning, Atom):
            wanted = model.predicates[meaning.name][meaning.terms.index(slot) - 1].types
        if is_a(Mention(term, types), wanted, model):
            return
        if isinstance(meaning, Atom) and self._stretches(meaning.name, is_fact, use):
            self.cost += 2
            if is_fact:
                kinds = types if is_variable(term) else types[:1]
                at = meaning.terms.index(slot) - 1
                self.vocabulary = self.vocabulary.with_wider(meaning.name, at, kinds)
            return
        if is_variable(term) and falls_under(wanted, types, model):
            self.types = {**self.types, term: wanted}
            return
        noun = self.lexicon.noun
        subject = with_article(noun(types[0])) if is_variable(term) else self.lexicon.name(term)
        said = " ".join("..." if is_slot(word) else word for word in frame.words.split())
        expected = with_article(series([noun(kind) for kind in wanted], "or"))
        self.refuse(as_sentence(f"{subject} is not {expected}, as it must be for '{said}'"))

    def _stretches(self, name: str, is_fact: bool, use: Use) -> bool:
        """Only what was taught can be taught of further types."""
        trusted, base = self.lexicon.trusted, self.lexicon.model
        if is_fact:
            taught = name not in base.predicates or not trusted.isdisjoint((name, STATED + name))
            return taught and self.mode in (Mode.RULE, Mode.FACT)
        if use is not Use.ACTION or self.mode is not Mode.RULE or name not in base.actions:
            return False
        action = base.actions[name]
        read = (*atoms(action.precondition), *(effect.target for effect in action.all_effects))
        return not action.durative and all(self._stretches(a.name, True, use) for a in read)


def _as_subject(thing: Thing) -> Thing:
    """ "Blocks are" speaks of all of them."""
    if thing.mark is Mark.GENERIC:
        return replace(thing, mark=Mark.EVERY, words=("all", *thing.words))
    return (
        replace(thing, members=tuple(map(_as_subject, thing.members))) if thing.members else thing
    )


def _subject_types(predicate: Predicate) -> Types:
    while isinstance(predicate, Negated | Joined):
        predicate = predicate.part if isinstance(predicate, Negated) else predicate.parts[0]
    frames = [option.frame for option in predicate.options] if isinstance(predicate, Choice) else []
    known = (f.types.get(f.slots[0], ()) for f in frames if f.subject_key == SLOT)
    return tuple(dict.fromkeys(kind for types in known for kind in types)) or ANY_TYPE
