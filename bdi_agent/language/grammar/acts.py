"""The grammar of things to do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import Self

from bdi_agent.language.grammar.clauses import ClauseParser
from bdi_agent.language.grammar.complements import packed
from bdi_agent.language.grammar.parser import Found, remembered
from bdi_agent.language.grammar.trees import Act, Mark, Option, Thing
from bdi_agent.language.lexicon.frames import HOLDING, SLOT, Frame, Rank, Sort, skeleton
from bdi_agent.language.lexicon.guesses import MOVING
from bdi_agent.language.lexicon.inflection import Form, bases_of, key_of, participle
from bdi_agent.language.lexicon.lexicon import Verb
from bdi_agent.language.lexicon.words import (
    ARTICLES,
    BE,
    PARTICLES,
    SELF,
    SYNONYMS,
    Words,
    is_open,
    is_slot,
    listed,
    word_set,
)
from bdi_agent.model.formulas import TRUE, negation

_CAUSING = word_set(
    "put place set move bring take carry get deliver leave make stack drop lay turn switch return"
)
_REMOVING = word_set("take get remove move lift")
_GETTING = word_set("get fetch take grab obtain hold lift")
_ACQUIRING = _GETTING | word_set("buy order borrow collect pick")
_ENSURING = {"make": ("sure",), "ensure": (), "achieve": (), "see": ("to", "it")}
_NEUTRAL = word_set("at in on with for about")
_PLACING = word_set("at in on")
_IDLE_PARTICLES = {"pick": "up", "put": "down", "set": "down", "drop": "off"}
_RELEASING = word_set("drop release")
_THEN = listed("then, and then, after that, and after that, next, and finally, finally")
_SOURCE = "?whence"
_MOST_ASSIGNMENTS = 5000

EVERYDAY_VERBS = (
    _CAUSING | _REMOVING | _GETTING | _RELEASING | MOVING | {*_ENSURING, "wait", "pick"}
)

Arguments = tuple[tuple[str, Thing], ...]
"""Each with its preposition."""


class ActParser(ClauseParser):
    def reworded(self, words: Words) -> Self:
        return type(self)(words, self.lexicon)

    @remembered
    def steps(self, form: Form, at: int, verb: str = "") -> Found[tuple[Act, ...]]:
        """`verb` is that of the step before, which this one may leave out."""
        at += self.word(at) == "first" and not verb
        gapped = self._after_verb((verb,), at, False) if verb else ()
        single = [*self.act(form, at), *((act, end) for act, end in gapped if end > at)]
        found: list[tuple[tuple[Act, ...], int]] = [((act,), end) for act, end in single]
        for base in _CAUSING.intersection(bases_of(self.word(at), form)[:1]):
            found += [(acts, end) for acts, end in self._chains(base, at + 1, "") if acts[1:]]
        for acts, end in found:
            yield acts, end
            start = self.past_comma(end)
            for middle in self.after(start, _THEN):
                middle = self.past_comma(middle)
                for others, last in self.steps(
                    form, middle + (self.word(middle) == "to"), acts[0].verb
                ):
                    yield (*acts, *others), last
            if (joined := self.word(start) == "and") or start > end:
                for (second, *later), last in self.steps(form, start + joined, acts[0].verb):
                    yield (*acts, second._replace(together=True), *later), last

    @remembered
    def _chains(self, verb: str, at: int, link: str) -> Found[tuple[Act, ...]]:
        """ "A on B on C" is "A on B and B on C". After "the cup", "on B" might say which cup."""
        for choice, end in packed(self._placings(verb, at, link)):
            act = Act(verb, choice, together=bool(link))
            yield (act,), end
            frame, (_, *others) = choice.options[0]
            for _, place in others[:1]:
                for rest, last in self._chains(verb, end - len(place.words), frame.rest[0]):
                    yield (act, *rest), last

    def _placings(self, verb: str, at: int, link: str) -> Found[Option]:
        for option, end in self._implied(verb, at):
            frame, things = option
            if things and frame.is_about_place and link in ("", frame.rest[0]):
                moved, place = things[0][1], things[-1][1]
                bare = moved.mark is Mark.NAME and ARTICLES.isdisjoint(moved.words[:-1][:1])
                links = SYNONYMS.get(frame.rest[0], [frame.rest[:1]])
                definite = place.mark in (Mark.NAME, Mark.THE) and not place.modifiers
                if bare and definite and self.after(at + len(moved.words), links):
                    yield option, end

    @remembered
    def act(self, form: Form, at: int) -> Found[Act]:
        word = self.word(at)
        if is_open(word) or word in self.lexicon.words:
            fits = form is Form.GERUND or not bases_of(word, Form.GERUND)
            yield from self._after_verb(bases_of(word, form), at + 1, is_open(word) and fits)

    @remembered
    def passive(self, at: int) -> Found[Act]:
        """ "A block is picked up", read as "picked a block up"."""
        for middle in dict.fromkeys(end for _, end in self.things(at)):
            auxiliaries = (*((word,) for word in sorted(BE)), ("has", "been"), ("can", "be"))
            for verb in self.after(middle, auxiliaries):
                lead = verb + 1 + (self.word(verb + 1) in ("up", "down", "off", "out"))
                words = (*self.words[verb:lead], *self.words[at:middle], *self.words[lead:])
                for act, end in self.reworded(words).act(Form.PAST, 0):
                    if end >= lead - verb + middle - at:
                        yield act, at + end + verb - middle

    def _after_verb(self, bases: Words, at: int, may_be_new: bool) -> Found[Act]:
        if not bases:
            return
        verb, options = bases[0], []
        for key in dict.fromkeys(map(key_of, bases)):
            for frame in self.lexicon.by_verb.get((False, key), ()):
                options += [(Option(frame, got), end) for got, end in self.match(frame.rest, at)]
            for loose in self.lexicon.verbs.get(key, ()):
                options += self._loosely(loose, at)
                if loose.guessed and not loose.frame.rest and verb in _IDLE_PARTICLES:
                    longer = replace(
                        loose.frame, rest=(_IDLE_PARTICLES[verb],), rank=Rank.LOOSE + 2
                    )
                    options += self._loosely(loose._replace(frame=longer), at)
        options += self._implied(verb, at)
        options += self._as_putting_down(verb, at)
        options += self._new_calls(verb, at) if may_be_new else ()
        yield from ((Act(verb, choice), end) for choice, end in packed(options))
        waits = verb == "wait"
        links = listed("until, till") if waits else [_ENSURING[verb]] if verb in _ENSURING else []
        for start in self.after(at, links):
            for goal, end in self.statement(start + (self.words[start : start + 1] == ("that",))):
                yield Act(verb, goal, waits), end

    def _as_putting_down(self, verb: str, at: int) -> Found[Option]:
        """ "Drop it" is "put it down", unless the verb has a meaning of its own."""
        frames = self.lexicon.by_verb
        if verb in _RELEASING and (False, key_of(verb)) not in frames:
            for frame in frames.get((False, key_of("put")), ()):
                if skeleton(frame.rest) == ("down", *SLOT):
                    same = replace(frame, rank=Rank.IMPLIED, borrowed=True)
                    yield from (
                        (Option(same, got), end) for got, end in self.match(frame.slots, at)
                    )

    @remembered
    def _arguments(self, at: int, first: bool) -> Found[Arguments]:
        yield (), at
        marks = [("", at)] if first else []
        for mark in self.prepositions(at):
            ends = self.after(at, SYNONYMS.get(mark[0], (mark,)) if len(mark) == 1 else (mark,))
            marks += [(" ".join(mark), max(ends))] if ends else []
        for preposition, start in marks:
            for thing, end in self.things(start):
                for others, last in self._arguments(end, False):
                    if len(others) < 6:
                        yield ((preposition, thing), *others), last

    def _loosely(self, verb: Verb, at: int) -> Found[Option]:
        frame, lead = verb.frame, verb.frame.rest
        found = [each for _, start in self.match(lead, at) for each in self._arguments(start, True)]
        if len(lead) == 1 and lead[0] in PARTICLES:
            for thing, end in self.things(at):
                for others, last in (
                    self._arguments(end + 1, False) if self.word(end) == lead[0] else ()
                ):
                    found.append(((("", thing), *others), last))
        for arguments, end in found:
            # Left to itself, the agent would choose what to act on.
            if not arguments and verb.roles and verb.guessed and ("",) not in verb.roles.values():
                yield Option(replace(frame, rank=Rank.IMPLIED), ()), end
            elif not arguments and verb.roles:
                yield Option(replace(frame, rank=Rank.BARE), ()), end
            if not arguments or len(arguments) > len(verb.roles):
                continue
            for slots in islice(permutations(verb.roles, len(arguments)), _MOST_ASSIGNMENTS):
                pairs = list(zip(slots, arguments, strict=True))
                costs = [self._strain(verb, slot, *argument) for slot, argument in pairs]
                if all(cost >= 0 for cost in costs):
                    things = tuple((slot, thing) for slot, (_, thing) in pairs)
                    yield Option(replace(frame, rank=frame.rank + sum(costs)), things), end

    def _strain(self, verb: Verb, slot: str, preposition: str, thing: Thing) -> int:
        """How unusual it is for this argument to fill the slot; negative if it cannot."""
        roles, types = verb.roles[slot], verb.frame.types[slot]
        if thing.mark is Mark.NAME and self.lexicon.model.objects_of(*types).keys().isdisjoint(
            thing.names
        ):
            return -1
        said = tuple(preposition.split())
        if any(said in SYNONYMS.get(role, (tuple(role.split()),)) for role in roles):
            return 0
        if preposition == "from" and verb.frame.verb in _ACQUIRING and roles[0] in _PLACING:
            return 1
        directed = roles[0] in ("from", "to")
        if not preposition:
            return 1 if roles[0] != "from" and (verb.guessed or thing.words == ("home",)) else -1
        if not verb.guessed or directed or preposition not in _NEUTRAL:
            return -1
        return 1 if _PLACING.issuperset((preposition, roles[0])) else 2

    def _implied(self, verb: str, at: int) -> Found[Option]:
        """Goals that everyday verbs ask for: "put it on B", "go to the lab", "open the door"."""
        for frame in self.lexicon.statements_in((verb, participle(verb), *self.words[at:])):
            for pattern, rank, positive in self._orders(verb, frame):
                for filled, end in self.match(pattern, at):
                    # "A cup from the hall" is not just any cup, so a source goes only with names.
                    if _SOURCE in pattern and any(t.mark is not Mark.NAME for _, t in filled):
                        continue
                    meaning = frame.meaning if positive else negation(frame.meaning)
                    yield (
                        Option(replace(frame, sort=Sort.GOAL, meaning=meaning, rank=rank), filled),
                        end,
                    )

    def _orders(self, verb: str, frame: Frame) -> Iterator[tuple[Words, int, bool]]:
        rank, rest = Rank.IMPLIED + frame.rank, frame.rest
        if frame.subject == SELF:
            if verb in MOVING and frame.is_about_place:
                yield ("to", *rest[1:]), rank, True
                yield ("back", "to", *rest[1:]), rank, True
                yield rest, rank, True
            elif frame.verb in ("have", *HOLDING) and len(rest) == 1:
                if verb in _GETTING or verb == frame.verb:
                    yield rest, rank, True
                elif verb == "pick":
                    yield from ((words, rank, True) for words in (("up", *rest), (*rest, "up")))
            return
        if frame.verb != "be" or not rest:
            return
        if verb in _CAUSING and (verb == "make" or frame.subject_key == SLOT):
            yield (*frame.subject, *rest), rank, True
            if frame.is_about_place and rest[0] in ("on", "in", "at"):
                for link in (("to",), ("back", rest[0]), ("down", rest[0])):
                    yield (*frame.subject, *link, *rest[1:]), rank + 1, True
                yield (*frame.subject, "from", _SOURCE, "to", *rest[1:]), rank + 2, True
            elif len(rest) == 1 and rest[0] in PARTICLES:
                yield (*rest, *frame.subject), rank, True
        if verb in ("turn", "switch") and rest in (("on",), ("off",)):
            for way in ("on", "off"):
                yield (way, *frame.subject), rank + 1, rest == (way,)
                yield (*frame.subject, way), rank + 1, rest == (way,)
        if verb in _REMOVING and frame.is_about_place and rest[0] in ("on", "in"):
            yield (*frame.subject, "from", *rest[1:]), rank + 1, False
        if not is_slot(rest[0]) and is_open(rest[0]) and rest[0] in (verb, participle(verb)):
            yield (*frame.subject, *rest[1:]), rank, True

    def _new_calls(self, verb: str, at: int) -> Found[Option]:
        word = self.word(at)
        is_thing = (word,) in self.lexicon.names or (word,) in self.lexicon.nouns
        leads: list[Words] = [(), *[(word,)] * (word in PARTICLES)]
        # As in "make tea", a word that names no object is part of the verb.
        leads += [(word,)] * (is_open(word) and len(word) > 1 and not is_thing)
        for lead in leads:
            for arguments, end in self._arguments(
                at + len(lead), lead != (word,) or word in PARTICLES
            ):
                if not lead and arguments and arguments[0][0] in PARTICLES:
                    continue
                things = tuple((f"?{i}", thing) for i, (_, thing) in enumerate(arguments, 1))
                marked = zip(arguments, things, strict=True)
                rest = tuple(w for (mark, _), (slot, _) in marked for w in (*mark.split(), slot))
                frame = Frame(Sort.CALL, TRUE, (), (), verb, (*lead, *rest), Rank.NEW)
                endings = [(frame, end)]
                if not lead and rest == ("?1",) and self.word(end) in PARTICLES:
                    endings.append((replace(frame, rest=(self.words[end], "?1")), end + 1))
                for each, last in endings:
                    rivals = self.lexicon.by_shape.get(each.shape, ())
                    if not any(rival.sort is Sort.CALL for rival in rivals):
                        yield Option(each, things), last
