"""The words that one reading of a sentence would add to the model."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile

from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.frames import Frame, Sort, skeleton
from bdi_agent.language.lexicon.inflection import key_of, plural, third_person
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import PARTICLES, SELF, is_open, is_slip_for, is_slot
from bdi_agent.model.amendments import widened
from bdi_agent.model.formulas import Atom, Parameter, group
from bdi_agent.model.model import Model

_RESERVED = re.compile(
    "exists|forall|imply|unknown|number|object|define|preference|assign|increase|decrease|oneof"
    "|probabilistic|achieve|postpone|wait|believe|disbelieve|table|sortof|sometime|within|over"
)


@dataclass(frozen=True)
class Vocabulary:
    lexicon: Lexicon
    model: Model
    """With the types, objects, predicates and tasks so far."""
    frames: tuple[Frame, ...] = ()
    phrased_names: tuple[tuple[str, str], ...] = ()
    words: tuple[str, ...] = ()

    def with_type(self, kind: str, surely: bool = False) -> "Vocabulary":
        if kind in self.model.types:
            return self
        nouns = (noun for noun, (_, many) in self.lexicon.nouns.items() if not many)
        if not surely:
            refuse_slip(kind, map("-".join, nouns), f"there are {plural(kind)}")
        model = replace(self.model, types={**self.model.types, kind: ("object",)})
        return replace(self, model=model, words=(*self.words, kind.replace("-", " ")))

    def with_object(self, name: str, types: Iterable[str], said: str = "") -> "Vocabulary":
        known = self.model.objects.get(name)
        objects = {**self.model.objects, name: tuple(dict.fromkeys((*(known or ()), *types)))}
        phrased = ((name, said),) if said and known is None else ()
        model = replace(self.model, objects=objects)
        return replace(self, model=model, phrased_names=self.phrased_names + phrased)

    def with_wider(self, name: str, at: int, types: tuple[str, ...]) -> "Vocabulary":
        declared = list(self.model.predicates[name])
        declared[at] = widened(declared[at], types, self.model)
        predicates = {**self.model.predicates, name: tuple(declared)}
        return replace(self, model=replace(self.model, predicates=predicates))

    def coined(self, frame: Frame) -> Frame | None:
        return next((each for each in self.frames if each.shape == frame.shape), None)

    def with_frame(
        self, frame: Frame, types: Iterable[tuple[str, ...]], is_task: bool
    ) -> "Vocabulary":
        """Names a new predicate, action or task. Its frame comes last in `frames`."""
        model, types = self.model, list(types)
        parameters = tuple(map(Parameter, variable_names(types), types))
        renamed = dict(zip(frame.slots, (each.name for each in parameters), strict=True))
        extended = self._extended(frame) if frame.sort is Sort.CALL and not is_task else None
        name = extended or self._name_for(frame, types)
        if frame.sort is Sort.FACT:
            model = replace(model, predicates={**model.predicates, name: parameters})
        elif is_task:
            model = replace(model, tasks={**model.tasks, name: parameters})
        subject, rest = (tuple(renamed.get(w, w) for w in p) for p in (frame.subject, frame.rest))
        meaning = Atom((name, *renamed.values()))
        frame = Frame(frame.sort, meaning, parameters, subject, frame.verb, rest)
        said = [*takewhile(lambda word: not is_slot(word), (frame.verb, *rest))][
            frame.verb == "be" :
        ]
        words = self.words if extended else (*self.words, " ".join(said))
        return replace(self, model=model, frames=(*self.frames, frame), words=words)

    def _extended(self, frame: Frame) -> str | None:
        """The taught action that has so far been named with only the first of these words."""
        model, said = self.model, skeleton(frame.rest)
        called = {step.call.name for m in model.methods for step in m.body.subtasks if step.call}
        for known in self.lexicon.by_verb.get((False, key_of(frame.verb)), ()):
            name, begun = getattr(known.meaning, "name", ""), skeleton(known.rest)
            taught = any(f"(:phrasing ({name}" in lesson for lesson in model.lessons)
            is_open_ended = known.sort is Sort.CALL and name in model.actions and name not in called
            if taught and is_open_ended and not known.rank and said[: len(begun)] == begun:
                return name
        return None

    def _name_for(self, frame: Frame, types: list[tuple[str, ...]]) -> str:
        words = [word for word in frame.rest if not is_slot(word) and word != "and"]
        if frame.sort is Sort.CALL:
            lead = [w for w in frame.rest[:1] if w in PARTICLES or (is_open(w) and not is_slot(w))]
            stems = [[frame.verb, *lead], [frame.verb, *words]]
            stems += [[frame.verb, *words, *kinds[:1]] for kinds in types[:1]]
        else:
            verb = [] if frame.verb == "be" else [third_person(frame.verb)]
            stem = [*["robot"] * (frame.subject == SELF), *verb, *words]
            stems = [stem, ["is", *stem]]
        names = ["-".join(stem) for stem in stems]
        taken = {*self.model.predicates, *self.model.functions, *self.model.callables}
        return unused([name for name in names if not _RESERVED.fullmatch(name)] or names, taken)

    def declarations(self, derived: Collection[str] = ()) -> Iterator[str]:
        """As a lesson's sections. The rule of a new `derived` predicate declares it."""
        base, model = self.lexicon.model, self.model
        if types := [kind for kind in model.types if kind not in base.types]:
            yield group(":types", *types)
        for name, kinds in model.objects.items() if model.objects is not base.objects else ():
            for kind in kinds:
                if kind not in base.objects.get(name, ()):
                    yield group(":constants", name, "-", kind)
        for name, parameters in model.predicates.items():
            if base.predicates.get(name) != parameters and name not in derived:
                yield group(":predicates", group(name, *parameters))
        for name, parameters in model.tasks.items():
            if base.tasks.get(name) != parameters:
                yield group(":task", name, ":parameters", group(*parameters))

    def phrasings(self) -> Iterator[str]:
        for meaning, words in (*self.phrased_names, *((f.meaning, f.words) for f in self.frames)):
            yield group(":phrasing", meaning, words)


def unused(names: list[str], taken: Collection[str]) -> str:
    numbered = (f"{names[-1]}-{number}" for number in count(2))
    return next((name for name in names if name not in taken), "") or next(
        name for name in numbered if name not in taken
    )


def variable_names(types: Iterable[tuple[str, ...]], taken: Collection[str] = ()) -> list[str]:
    names: list[str] = []
    for kinds in types:
        names.append(
            unused(["?thing" if kinds[0] == "object" else f"?{kinds[0]}"], {*taken, *names})
        )
    return names


def refuse_slip(word: str, known: Iterable[str], teaching: str) -> None:
    for meant in known:
        if is_slip_for(word, meant):
            offer = f"Did you mean '{meant}'? If not, say '{teaching}' first."
            raise RefusalError(f"I do not know the word '{word}'. {offer}")
