"""The forms of nouns and verbs."""

import re
from enum import Enum, auto
from functools import lru_cache

from bdi_agent.language.lexicon.words import listed

_PLURALS = {
    pair[0]: pair[1]
    for pair in listed(
        "person people, child children, man men, woman women, foot feet, mouse mice, shelf shelves,"
        " knife knives, leaf leaves, loaf loaves, half halves, tomato tomatoes, potato potatoes,"
        " bus buses, cookie cookies, pie pies, movie movies"
    )
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
_PASTS = {
    forms[0]: (forms[1], forms[-1])
    for forms in listed(
        "hold held, put put, set set, cut cut, shut shut, read read, take took taken,"
        " give gave given, go went gone, get got, make made, buy bought, bring brought, sell sold,"
        " dig dug, find found, leave left, drive drove driven, fly flew flown, eat ate eaten,"
        " drink drank drunk, feed fed, light lit, build built, send sent, throw threw thrown,"
        " see saw seen, sweep swept, hang hung, wear wore worn, write wrote written,"
        " come came come, break broke broken, have had, pay paid, lay laid, run ran run,"
        " ring rang rung, tell told, catch caught, hide hid hidden, grind ground,"
        " freeze froze frozen, sit sat, stand stood"
    )
}
_SHORT_SYLLABLE = re.compile(r"(un|re(?=set|fit|run|wrap))?([^aeiou]|qu)*[aeiou][^aeiouwxy]")
_LOST_E = re.compile(
    r"(.*([cvu]|[^z]z|[^s]s|[dr]g|[ae]ng|[^aeiou]ag|[^aeiourlw]l"
    r"|[^aeiou](at|ut|ur|ir|ar|id|ud|od|in|ap|ak|ok|um|ib|ul|il|ad))"
    r"|.*(invit|ignit|delet|complet|stor|explor|ignor|wast|past|tast))"
)


class Form(Enum):
    BASE = auto()
    PRESENT = auto()
    """As after "you" or "the robot"."""
    GERUND = auto()
    PAST = auto()
    """The past tense or its participle."""


def plural(noun: str) -> str:
    return _PLURALS.get(noun) or _with_s(noun)


def singular(word: str) -> str | None:
    """None if it does not look like a plural."""
    return _SINGULARS.get(word) or _without_s(word)


def third_person(verb: str) -> str:
    return {"be": "is", "have": "has", "go": "goes", "do": "does"}.get(verb) or _with_s(verb)


def gerund(verb: str) -> str:
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if verb.endswith("e") and not verb.endswith("ee") and len(verb) > 2:
        return verb[:-1] + "ing"
    return _doubled(verb) + "ing"


def participle(verb: str) -> str:
    if verb in _PASTS:
        return _PASTS[verb][1]
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    return verb + "d" if verb.endswith("e") else _doubled(verb) + "ed"


def key_of(verb: str) -> str:
    """The same for a verb and for a wrong guess at its silent e."""
    return gerund(verb)


@lru_cache(maxsize=4096)
def bases_of(word: str, form: Form) -> tuple[str, ...]:
    """The verbs of which the word may be that form, the likeliest first."""
    if form is Form.BASE:
        return (word,)
    if form is Form.PRESENT:
        base = {"has": "have", "goes": "go", "does": "do"}.get(word) or _without_s(word)
        return (base, word) if base else (word,)
    if form is Form.GERUND:
        if re.fullmatch(r".ying", word):
            return (word[0] + "ie",)
        return _restored(word[:-3]) if re.fullmatch(r".*[aeiouy].*ing", word) else ()
    if irregular := tuple(verb for verb, forms in _PASTS.items() if word in forms):
        return irregular
    if word.endswith("ied"):
        return word[:-3] + "y", word[:-1]
    return _restored(word[:-2]) if word.endswith("ed") and len(word) > 3 else ()


def _restored(stem: str) -> tuple[str, ...]:
    if len(stem) > 3 and stem[-1] == stem[-2]:
        return (stem, stem[:-1]) if stem[-1] in "lsfzeo" else (stem[:-1], stem)
    lost = _SHORT_SYLLABLE.fullmatch(stem) or _LOST_E.fullmatch(stem)
    return (stem + "e", stem) if lost else (stem,)


def _doubled(verb: str) -> str:
    return verb + verb[-1] if _SHORT_SYLLABLE.fullmatch(verb) else verb


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else word + "s"


def _without_s(word: str) -> str | None:
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return None
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "zzes", "ches", "shes")) else word[:-1]


def with_article(noun: str) -> str:
    vowel = re.match(r"(?!uni|use|uten|eu|one)([aeiou]|hour)", noun)
    return f"{'an' if vowel else 'a'} {noun}"


def conjugated(verb: str, positive: bool, modal: str, first_person: bool = False) -> str:
    if modal in ("must", "may", "can"):
        return f"{modal} {verb}" if positive else f"{modal} not {verb}"
    finite = ("am" if verb == "be" else verb) if first_person else third_person(verb)
    adverb = modal if modal in ("never", "always") else "" if positive else "not"
    if verb == "be":
        return f"{finite} {adverb}".strip()
    if adverb == "not":
        return f"{'do' if first_person else 'does'} not {verb}"
    return f"{adverb} {finite}".strip()
