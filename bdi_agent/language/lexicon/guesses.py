"""English for a domain that gives none, guessed from its names. The first guess is the one said."""

import re
from collections.abc import Iterator, Sequence

from bdi_agent.language.lexicon.frames import HOLDING
from bdi_agent.language.lexicon.inflection import Form, bases_of, third_person, with_article
from bdi_agent.language.lexicon.words import PARTICLES, PREPOSITIONS, Words, parts_of, word_set
from bdi_agent.model.actions import Operation
from bdi_agent.model.formulas import Atom, Parameter, conjuncts
from bdi_agent.model.model import Model

ROBOTS = word_set("robot robby agent bot self rover")
MOVING = word_set("go move drive walk navigate travel fly come return head goto")
BODY = word_set("hand arm gripper battery tray")
_PROPER = word_set(
    "person people human guest actor customer patient passenger user city town country agent robot"
)
_DONE_AT = MOVING | word_set("dig look wait stay stop search charge recharge dock park land knock")
_CONDITIONS = word_set("open closed shut locked empty full free low high")
_LOCATING = word_set("located location situated positioned position placed stored parked")
_RELATING = HOLDING | word_set("contain own like need want know see cover block support fit open")
_RUN_TOGETHER = re.compile(
    r"(on|in|at)(table|floor|ground|shelf|home|base|dock|hand|room|robot|robby)"
    r"|(hand|arm|gripper)(empty|free|full)|(pick|put)(up|down)|(go|move|next)(to)"
)
_NAMED_ROLES = {
    **dict.fromkeys(word_set("from src source origin start old cur curr current"), "from"),
    **dict.fromkeys(word_set("to dst dest destination target goal end new next"), "to"),
}


def words_in(name: str) -> Words:
    parts = ((_RUN_TOGETHER.fullmatch(part), part) for part in parts_of(name))
    return tuple(w for found, part in parts for w in (found.groups() if found else (part,)) if w)


def name_for(name: str, model: Model) -> str:
    if len(name) == 1 or re.fullmatch(r"[a-z]\d+", name):
        return name.upper()
    if not _PROPER.isdisjoint(model.supertypes(*model.objects[name])) and name not in model.types:
        return name.capitalize()
    labelled = name[:-1] in model.types or name[:-1] in model.predicates or name == "home"
    common = all(len(part) > 2 and part.isalpha() for part in parts_of(name)) and not labelled
    return f"the {' '.join(parts_of(name))}" if common else name


def amount_phrases(name: str, slots: Words) -> Iterator[str]:
    words = " ".join(words_in(name))
    if len(slots) == 2:
        yield f"the {words} from {slots[0]} to {slots[1]}"
        yield f"the {words} between {slots[0]} and {slots[1]}"
    yield f"the {words} of {' and '.join(slots)}" if slots else f"the {words}"
    if len(slots) == 1:
        yield f"{slots[0]} 's {words}"
    elif not slots and not words.endswith("level"):
        yield f"the {words} level"


def fact_phrases(name: str, parameters: Sequence[Parameter], model: Model) -> Iterator[str]:
    slots = [parameter.name for parameter in parameters]
    whole = words_in(name)
    whole = whole[1:] if whole[0] == "is" and whole[1:] else whole
    for words in dict.fromkeys((_without_types(whole, parameters, model), whole)):
        if not slots:
            yield from _of_nothing(words)
        elif len(slots) == 1:
            yield from _of_one(words, slots[0], is_kind(name, model))
        elif len(slots) == 2:
            yield from _of_two(words, slots[0], slots[1], len({p.types for p in parameters}) == 1)
        elif words[-1] == "between":
            yield f"{slots[0]} is {' '.join(words)} {' and '.join(slots[1:])}"


def is_kind(name: str, model: Model) -> bool:
    """A domain without types says what things are with predicates that never change."""
    lasting = name not in model.changeable and name not in model.sensed_names
    plain = len(model.predicates[name]) == 1 and not bases_of(words_in(name)[-1], Form.PAST)
    untyped = model.predicates[name][0].types == ("object",) if plain else False
    return lasting and untyped and PREPOSITIONS.isdisjoint(words_in(name))


def _without_types(words: Words, parameters: Sequence[Parameter], model: Model) -> Words:
    """In `door-open`, the argument is the door."""
    kinds = model.supertypes(*(kind for parameter in parameters for kind in parameter.types))
    if len(parameters) == 1 and words[0] in PREPOSITIONS and words[-1] not in kinds:
        return words
    return tuple(word for word in words if word not in kinds) or words


def _of_nothing(words: Words) -> Iterator[str]:
    first, text = words[0], " ".join(words)
    if first in ROBOTS and words[1:]:
        yield from _of_nothing(words[1:])
    elif first in ("has", "have") and words[1:]:
        yield f"i have the {' '.join(words[1:])}"
    elif len(words) == 1 or first in PREPOSITIONS or bases_of(first, Form.GERUND):
        yield f"i am {_placed(words)}"
        yield f"it is {text}"
    else:
        subject = " ".join(word for word in words[:-1] if word != "is")
        yield f"{'my' if first in BODY else 'the'} {subject} is {words[-1]}"
        yield f"i am {text}"


def _of_one(words: Words, slot: str, is_kind: bool) -> Iterator[str]:
    own = tuple(word for word in words if word not in ROBOTS) or words
    text, doing = " ".join(own), bases_of(own[0], Form.GERUND)
    if own[0] in ("has", "have"):
        if own[1:]:
            yield f"{slot} has {with_article(' '.join(own[1:]))}"
        yield f"i have {' '.join((*own[1:], slot))}"
    elif own[0] == "can" and own[1:]:
        yield f"{slot} is able to {' '.join(own[1:])}"
    elif text in ("on", "off", "up", "down", "out") and own == words:
        yield f"{slot} is {text}"
        yield f"i am {text} {slot}"
    elif text in PREPOSITIONS or (doing and (doing[0] in HOLDING or own != words)):
        yield f"i am {text} {slot}"
    elif len(own) == 2 and own[0] not in PREPOSITIONS and own[1] in _CONDITIONS:
        yield f"the {own[0]} of {slot} is {own[1]}"
        yield f"{slot} is {own[1]}"
        yield f"{slot} is {text}"
    elif len(own) == 2 and own[1] in ("on", "off") and not (doing or bases_of(own[0], Form.PAST)):
        yield from (f"the {own[0]} {link} {slot} is {own[1]}" for link in ("of", "in"))
        yield from (f"the {own[0]} is {own[1]} {link}{slot}" for link in ("in ", ""))
        yield f"{slot} is {text}"
    elif own == ("came", "from"):
        yield f"i have come from {slot}"
    elif not is_kind and len(own) == 1 and len(bases_of(text, Form.PRESENT)) > 1:
        yield f"{slot} {text}"
    elif own[-1] in PREPOSITIONS - PARTICLES and not bases_of(own[0], Form.PAST):
        yield f"the {' '.join(own[:-1])} is {own[-1]} {slot}"
    else:
        yield f"{slot} is {with_article(text) if is_kind else _placed(own)}"
        if doing or own[-1] in PREPOSITIONS:
            yield f"i am {text} {slot}"
        if len(own) == 2 and own[0] not in PREPOSITIONS:
            yield (
                f"the {own[0]} is {own[1]} {slot}"
                if own[1] in PREPOSITIONS
                else f"{slot} is {own[1]}"
            )
        if bases_of(own[0], Form.PAST):
            yield f"i have {text} {slot}"


def _of_two(words: Words, first: str, second: str, alike: bool) -> Iterator[str]:
    text = " ".join(words)
    if words[0] in ("has", "have"):
        yield f"{first} has {' '.join((*words[1:], second))}"
        yield f"{first} has {second}"
    elif words[0] == "can" and words[1:]:
        yield f"{first} is able to {' '.join(words[1:])} {second}"
    elif text in _LOCATING:
        if bases_of(text, Form.PAST):
            yield from (f"{first} is {text} {link} {second}" for link in ("at", "in", "on"))
        else:
            yield f"the {text} of {first} is {second}"
        yield f"{first} is at {second}"
    elif {words[0], words[-1]} & PREPOSITIONS or bases_of(words[0], Form.GERUND):
        yield f"{first} is {text} {second}"
        for preposition in PREPOSITIONS.intersection((words[0], words[-1])) - {"to", "of"}:
            yield f"{first} is {preposition} {second}"
    elif bases_of(words[-1], Form.PAST) or words[-1] in ("adjacent", "close", "next", "equal"):
        for link in ("to", "with", "for", "by"):
            yield f"{first} is {text} {link} {second}"
    elif len(bases_of(words[0], Form.PRESENT)) > 1:
        yield f"{first} {text} {second}"
    else:
        as_verb = " ".join((first, third_person(words[0]), *words[1:], second))
        as_link = f"there is {with_article(text)} from {first} to {second}"
        as_noun = f"the {text} of {first} is {second}"
        yield as_verb if words[0] in _RELATING else as_link if alike else as_noun
        yield from (as_verb, as_link, as_noun, f"{first} has {text} {second}")
        yield f"there is {with_article(text)} between {first} and {second}"


def _placed(words: Words) -> str:
    needs_article = len(words) == 2 and words[0] in PREPOSITIONS and words[1] != "home"
    return f"{words[0]} the {words[1]}" if needs_article else " ".join(words)


def plain_fact(name: str, slots: Sequence[str]) -> str:
    """Tells any predicate from every other."""
    return f"the relation {name} holds" + f" for {' and '.join(slots)}" * bool(slots)


def plain_call(name: str, slots: Sequence[str]) -> str:
    return f"perform {name}" + f" on {' and '.join(slots)}" * bool(slots)


def verbs_for(name: str, parameters: Sequence[Parameter], model: Model) -> list[Words]:
    """The words that name a call, without a last preposition, which goes with an argument."""
    whole = words_in(name)
    found = []
    for words in ((whole[0], *_without_types(whole, parameters, model)), (whole[0], *whole)):
        words = words[1:] if words[0] == words[1] else words
        linked = parameters and len(words) > 1 and words[-1] in PREPOSITIONS - PARTICLES
        found.append(words[:-1] if linked else words)
    return list(dict.fromkeys(found))


def roles_for(name: str, parameters: Sequence[Parameter], model: Model) -> dict[str, Words]:
    """The prepositions that introduce each argument, in spoken order. "" marks the object."""
    words = words_in(name)
    roles = {p.name: _NAMED_ROLES.get(parts_of(p.name[1:])[-1], "") for p in parameters}
    found: dict[str, Words] = {slot: (role,) for slot, role in roles.items() if role}
    robots = [p for p in parameters if not ROBOTS.isdisjoint(p.types)]
    arguments = [p for p in parameters if p not in robots[:1]]
    for slot, prepositions in _evidence(name, model):
        # One inspects a room, but digs at a site.
        is_object = len(arguments) == 1 and len(prepositions) == 1 and words[0] not in _DONE_AT
        found.setdefault(slot, ("", *prepositions) if is_object else prepositions)
    found |= {robot.name: ("with",) for robot in robots[:1]}
    others = [p for p in parameters if p.name not in found]
    named = [word for word in words[1:] if word in PREPOSITIONS - PARTICLES]
    if others and (named or words[0] == "look" or (words[0] in MOVING and len(arguments) == 1)):
        last = named[-1] if named else "at" if words[0] == "look" else "to"
        found[others.pop(-1 if named else 0).name] = (last,)
    verb = verbs_for(name, parameters, model)[0]
    has_object = len(verb) > 1 and verb[-1] not in PARTICLES and not named
    for at, parameter in enumerate(others):
        is_task = name in model.tasks and at == len(others) - 1
        later = ("to", "on") if is_task else ("with", "to")
        found[parameter.name] = later if at else ("for", "") if has_object else ("",)
    order = {"": 0, "for": 0, "from": 1, "with": 3}
    ranked = sorted(parameters, key=lambda parameter: order.get(found[parameter.name][0], 2))
    return {parameter.name: found[parameter.name] for parameter in ranked}


def _evidence(name: str, model: Model) -> Iterator[tuple[str, Words]]:
    """An action that puts something on its argument does it "on" that; one that undoes, "from"."""
    if (action := model.actions.get(name)) is None:
        return
    changes = [(effect.target, effect.operation) for effect in action.all_effects]
    needs = [(need, None) for c in action.conditions for need in conjuncts(c)]
    places = [
        (atom.terms[-1], word, operation, atom.terms[:-1])
        for atom, operation in (*changes, *needs)
        if isinstance(atom, Atom) and atom.terms[-1] in action.variables
        for word in words_in(atom.name)
        if word in ("on", "in", "at", "under", "inside")
        and (len(atom.terms) > 2 or not {*words_in(atom.name)} - ROBOTS - {word, "is"})
        and (len(atom.terms) > 2 or word != "on")
    ]
    left = {what for _, _, operation, what in places if operation is Operation.DELETE}
    reached = {what for _, _, operation, what in places if operation is Operation.ADD}
    for slot, word, operation, what in places:
        if operation is Operation.ADD:
            moves = what in left or len(what) == 1
            yield slot, ("to", word) if moves else (word, "to")
        elif operation is Operation.DELETE:
            yield slot, ("from",) if what in reached or word == "on" else ("from", word)
        else:
            yield slot, (word,)
