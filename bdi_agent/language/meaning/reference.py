"""Works out what noun phrases refer to, in the order that they were said."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from bdi_agent.language.grammar.trees import Mark, Predicate, Thing
from bdi_agent.language.lexicon.frames import Rank
from bdi_agent.language.lexicon.guesses import BODY
from bdi_agent.language.lexicon.inflection import singular
from bdi_agent.language.meaning.discourse import ANY_TYPE, Discourse, Mode, Types
from bdi_agent.language.meaning.logic import apart, disjunction, for_all, for_some
from bdi_agent.language.meaning.mentions import Mention, called, is_a, rivals, spoken
from bdi_agent.model.amendments import falls_under
from bdi_agent.model.evaluator import Query
from bdi_agent.model.formulas import (
    Formula,
    conjunction,
    conjuncts,
    is_variable,
    negation,
    substitute,
)

Body = Callable[[str], Formula]
_INDEFINITE = (Mark.SOME, Mark.ANOTHER, Mark.WHICH, Mark.GENERIC)


class Referrer(Discourse, ABC):
    @abstractmethod
    def said_of(self, predicate: Predicate, subjects: tuple[str, ...]) -> Formula: ...

    def bound(self, thing: Thing, wanted: Types, body: Body) -> Formula:
        """What `body` says of the thing. A variable that it brings in stays open."""
        self.cost += thing.attached
        if thing.mark in (Mark.ALL_OF, Mark.ONE_OF):
            self.cost += 1
            terms: list[str] = []

            def member(term: str) -> Formula:
                terms.append(term)
                return body(term)

            parts = [self.bound(each, wanted, member) for each in thing.members]
            self.several |= set(terms)
            return conjunction(parts) if thing.mark is Mark.ALL_OF else disjunction(parts)
        if thing.mark is Mark.THEM:
            return self._of_each(self._them(wanted), body)
        if thing.mark in (Mark.NO, Mark.ONLY_ONE):
            since, some = len(self.mentions), Mark.SOME if thing.mark is Mark.NO else Mark.TWO
            inner = self.bound(replace(thing, mark=some), wanted, body)
            return negation(for_some(self.closed(since), inner))
        if thing.mark is Mark.TWO:
            (one, first), (other, second) = (self._introduced(thing, wanted) for _ in range(2))
            return conjunction((*first, *second, body(one), body(other), apart(one, other)))
        if thing.mark is Mark.EVERY:
            return self._every(thing, wanted, body)
        if thing.mark in _INDEFINITE and not (self.mode is Mode.ORDER and thing.modifiers):
            term, traits = self._introduced(thing, wanted)
        elif thing.mark in _INDEFINITE:
            term, traits = self._fitting(thing, wanted)[0], ()
        else:
            term, traits = self._definite(thing, wanted)
        self.note(term)
        self.several -= {term}
        if self.aside is not None:
            self.aside, traits = self.aside + traits, ()
        return conjunction((*traits, body(term)))

    def _of_each(self, terms: list[str], body: Body) -> Formula:
        formula = conjunction(map(body, terms))
        self.note(*terms)
        self.several |= set(terms if terms[1:] else ())
        return formula

    def _every(self, thing: Thing, wanted: Types, body: Body) -> Formula:
        if self.mode is Mode.ORDER:
            return self._of_each(self._fitting(thing, wanted), body)
        since = len(self.mentions)
        term, traits = self._introduced(thing, wanted)
        inner = len(self.mentions)
        claim = body(term)
        claim = for_some(self.closed(inner), claim)
        return for_all(self.closed(since), disjunction((*map(negation, traits), claim)))

    def noun_types(self, thing: Thing, wanted: Types = ANY_TYPE) -> Types:
        if thing.noun is None:
            return (self.mentions[-1].types[:1] if self.mentions else ()) or wanted
        if not thing.noun.new:
            return thing.noun.types
        (kind,) = thing.noun.types
        if thing.mark in (Mark.GENERIC, Mark.TWO) or thing.words[0] in ("all", "no"):
            kind = singular(kind) or kind
        if kind not in self.model.types:
            if self.mode in (Mode.QUESTION, Mode.ORDER) or (kind,) in self.lexicon.names:
                self.refuse_word(kind)
            self.cost += Rank.NEW + 2 * kind.count("-") + Rank.NEW * self._ends_in_noun(kind)
            self.vocabulary = self.vocabulary.with_type(kind, self.words[:2] == ("there", "are"))
        return (kind,)

    def _ends_in_noun(self, kind: str) -> bool:
        return "-" in kind and (kind.split("-")[-1],) in self.lexicon.nouns

    def _introduced(self, thing: Thing, wanted: Types) -> tuple[str, tuple[Formula, ...]]:
        types = self.noun_types(thing, wanted)
        if self.mode is not Mode.RULE and falls_under(wanted, types, self.model):
            types = wanted
        neighbours = () if thing.ordinal else self.beside
        others = rivals(self.mentions, types, neighbours, self.model) if thing.other else []
        if self.mode is Mode.ORDER:
            others += [t for t in self.beside if self.lexicon.overlap(self.types_of(t), types)]
        at, term = len(self.mentions), self.variable(types)
        if thing.mark is Mark.WHICH:
            if self.mode is not Mode.QUESTION:
                self.refuse(f"I cannot make sense of '{thing.words[0]}' here.")
            self.asked += (term,)
        traits = self.traits(thing, term)
        self.mentions = (
            *self.mentions[:at],
            Mention(term, types, traits),
            *self.mentions[at + 1 :],
        )
        return term, (*(apart(term, other) for other in dict.fromkeys(others)), *traits)

    def traits(self, thing: Thing, term: str) -> tuple[Formula, ...]:
        outer = self.aside, self.beside, self.topics
        self.aside, self.beside = None, ()
        said = conjunction([self.said_of(modifier, (term,)) for modifier in thing.modifiers])
        self.aside, self.beside, self.topics = outer
        return conjuncts(said)

    def _fitting(self, thing: Thing, wanted: Types) -> list[str]:
        """The objects that are now believed to fit a description."""
        since, mode = len(self.mentions), self.mode
        self.mode = Mode.QUESTION
        term, traits = self._introduced(thing, wanted)
        self.mode = mode
        found = Query(self.closed(since), conjunction(traits)).solutions(self.context.state)
        names = {binding[term] for binding in found} - set(self.beside)
        if not names:
            self.refuse(f"I know of nothing that fits '{' '.join(thing.words)}'.")
        return [name for name in self.model.objects if name in names]

    def _fits(self, term: str, wanted: Types) -> bool:
        mention = Mention(term, self.types_of(term))
        return is_a(mention, wanted, self.model) or (
            is_variable(term) and self.lexicon.overlap(mention.types, wanted)
        )

    def _recent(self) -> list[Mention]:
        objects = self.model.objects if self.mode is not Mode.RULE else {}
        return [Mention(name, objects[name]) for name in self.context.recent if name in objects]

    def _them(self, wanted: Types) -> list[str]:
        terms = [
            each.term
            for each in spoken(self.mentions) or self._recent()
            if each.term not in self.beside
        ]
        if len(fitting := [term for term in terms if self._fits(term, wanted)]) < 2:
            self.refuse("I do not know what 'them' refers to.")
        return fitting

    def _definite(self, thing: Thing, wanted: Types) -> tuple[str, tuple[Formula, ...]]:
        said = " ".join(thing.words)
        if thing.mark in (Mark.THE, Mark.OWN) and thing.modifiers and not thing.ordinal:
            return self._described(thing, wanted)
        if thing.modifiers:
            self.refuse(f"I cannot make sense of '{said}'.")
        candidates = self._candidates(thing, wanted)
        if not candidates:
            advice = "Bring it in with 'a' first" if self.mode is Mode.RULE else "Please name it"
            self.refuse(f"I do not know what '{said}' refers to. {advice}.")
        return self.decisions.choose(candidates), ()

    def _described(self, thing: Thing, wanted: Types) -> tuple[str, tuple[Formula, ...]]:
        if self.mode is not Mode.RULE:
            return self.decisions.choose(self._fitting(thing, wanted)), ()
        earlier = self.mentions
        term, traits = self._introduced(thing, wanted)
        for each in called(earlier, self.types[term], self.model):
            if all(substitute(trait, {term: each.term}) in each.traits for trait in traits):
                self.mentions = earlier
                return each.term, ()
        return term, traits

    def _candidates(self, thing: Thing, wanted: Types) -> list[str]:
        if thing.mark is Mark.NAME:
            kinds = thing.noun.types if thing.noun else ANY_TYPE
            named = [name for name in thing.names if self._fits(name, kinds)]
            self.cost += bool(thing.noun)
            return [name for name in named if self._fits(name, wanted)] or named
        if thing.mark is Mark.NEW_NAME:
            name = thing.names[0]
            return [self._newly_named(name, name.replace("-", " ") if name.isalpha() else "")]
        if thing.mark is Mark.ROBOT:
            return [self.lexicon.robot] if self.lexicon.robot else []
        if thing.mark is Mark.ITSELF:
            return [*self.beside[:1]]
        if thing.mark is Mark.IT:
            return self._it(wanted)
        return self._by_noun(thing, wanted)

    def _it(self, wanted: Types) -> list[str]:
        own = [each.term for each in spoken(self.mentions)]
        reachable = [*own[::-1], *(each.term for each in self._recent())]
        terms = [*(topic for topic in reversed(self.topics) if topic in reachable), *reachable]
        others = [term for term in terms if term not in self.beside]
        meant = ([term for term in others if self._fits(term, wanted)] or others)[:1]
        return [t for t in meant if t not in (self.several if t in own else self.context.several)]

    def _newly_named(self, name: str, said: str) -> str:
        """It has no type until the sentence gives it one."""
        if name not in self.model.objects:
            if self.mode is not Mode.FACT:
                self.refuse_word(name)
            self.cost += Rank.NEW
            self.vocabulary = self.vocabulary.with_object(name, (), said if len(name) > 1 else "")
        return name

    def _by_noun(self, thing: Thing, wanted: Types) -> list[str]:
        kind = thing.noun.types[0] if thing.noun else ""
        said = f"{'my' if thing.mark is Mark.OWN else 'the'} {kind.replace('-', ' ')}"
        if thing.noun and kind != "object" and kind not in self.model.types:
            if thing.ordinal or thing.mark not in (Mark.THE, Mark.OWN):
                self.refuse_word(kind)
            if (thing.mark is Mark.OWN or kind in BODY) and self.mode is not Mode.QUESTION:
                self.cost += Rank.NEW
                self.vocabulary = self.vocabulary.with_type(kind).with_object(kind, [kind], said)
            return [self._newly_named(kind, said)]
        types = thing.noun.types if thing.noun else None
        group = self._group(self.mentions, types, thing.ordinal)
        if thing.mark is Mark.THE_OTHER and self.mode is not Mode.RULE and len(group) < 2:
            known = {*group, *self.beside, *(each.term for each in self._recent())}
            return [name for name in self.model.objects_of(*types or wanted) if name not in known]
        if thing.mark not in (Mark.THE, Mark.OWN) or thing.ordinal:
            group = group or self._group(self._recent(), types, thing.ordinal)
            if thing.ordinal:
                return group[thing.ordinal - 1 : thing.ordinal]
            return [group[-2 if thing.mark is Mark.FORMER else -1]] if len(group) > 1 else []
        if kind in self.model.objects and not any(map(is_variable, group)):
            return [kind]
        if not group and self.mode is not Mode.RULE:
            group = self._group(self._recent(), types, 0) or [
                *self.model.objects_of(*types or wanted)
            ]
            if not group and self.mode is Mode.FACT and thing.noun:
                self.vocabulary = self.vocabulary.with_object(kind, [kind], said)
                return [kind]
        if len(group) == 2 and is_variable(group[0]) and "other" in self.words:
            return group[:1]
        return [term for term in group if term not in self.beside] or group

    def _group(self, mentions: Sequence[Mention], types: Types | None, least: int) -> list[str]:
        """Without a noun: those like the last one, if they are enough; or else all."""
        if types is None:
            mentions = spoken(mentions)
            variables = [each for each in mentions if is_variable(each.term)] or mentions
            alike = [each for each in variables if each.types == variables[-1].types]
            return [each.term for each in (alike if len(alike) >= max(least, 2) else variables)]
        return [each.term for each in called(mentions, types, self.model)]
