"""Text to nested lists that remember their place. Case and comments are handled here, once."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bdi_agent.model.bounds import (
    MOST_FAULTS,
    MOST_FILE_CHARACTERS,
    MOST_NESTING,
    MOST_WORD_CHARACTERS,
    too_many,
)
from bdi_agent.model.errors import Fault, InputError, unknown

UNDECODED = "\ufffd"
"""Stands for bytes that are not UTF-8, which do no harm in a comment."""
NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8"

_WRAPPING = 20
_DASHES = ("\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}")
_TOKEN = re.compile(r";[^\n]*|[()]|\?[^\s();?]*|[^\s();?]+")


class Source(NamedTuple):
    """A text, and where it begins: in a file of its own, or as a value in an agent file."""

    name: str
    text: str
    line: int = 1
    indent: int = 0
    """Of its first line."""
    ours: bool = False
    """We wrote it, so it may wrap what a user did in more parentheses and longer names."""

    def fault(self, offset: int, message: str) -> Fault:
        line = self.line + self.text.count("\n", 0, offset)
        column = self.indent * (line == self.line) + offset - self.text.rfind("\n", 0, offset)
        return Fault(self.name, line, column, message)


def read_source(path: Path | str, most_characters: int = MOST_FILE_CHARACTERS) -> Source:
    try:
        with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(most_characters + 1)
    except OSError as error:
        raise InputError(Fault(str(path), 0, 0, f"cannot be read: {error.strerror}")) from None
    if "\0" in text:
        raise InputError(Fault(str(path), 0, 0, NOT_UTF8))
    if len(text) > most_characters:
        raise InputError(Fault(str(path), 0, 0, f"is {too_many('characters', most_characters)}"))
    return Source(str(path), text)


class Word(str):
    __slots__ = ("offset", "source")
    source: Source
    offset: int


class Group(list["Word | Group"]):
    __slots__ = ("offset", "source")
    source: Source
    offset: int

    @property
    def head(self) -> str:
        """The first word; empty if there is none."""
        return str(self[0]) if self and isinstance(self[0], Word) else ""


Item: TypeAlias = Word | Group


def word_at(place: Item, text: str) -> Word:
    word = Word(text)
    word.source, word.offset = place.source, place.offset
    return word


def group_at(place: Item, *items: str | Group) -> Group:
    """A group that nobody wrote, whose faults are reported at this place."""
    made = Group(item if isinstance(item, Word | Group) else word_at(place, item) for item in items)
    made.source, made.offset = place.source, place.offset
    return made


def error_at(item: Item, message: str) -> InputError:
    return InputError(item.source.fault(item.offset, message))


def parse(source: Source) -> Group:
    """Everything in the text, as one group."""
    current = whole = Group()
    whole.source, whole.offset = source, 0
    enclosing: list[Group] = []
    spellings: dict[str, str] = {}
    item: Item
    for match in _TOKEN.finditer(source.text):
        token = match[0]
        if token[0] == ";":
            continue
        if token == ")":
            if not enclosing:
                raise InputError(source.fault(match.start(), "this ')' closes nothing; remove it"))
            current = enclosing.pop()
            continue
        if token not in spellings:
            spellings[token] = _spelling(token, source, match.start())
        item = Group() if token == "(" else Word(spellings[token])
        item.source, item.offset = source, match.start()
        current.append(item)
        if isinstance(item, Group):
            enclosing.append(current)
            current = item
            if len(enclosing) > MOST_NESTING + _WRAPPING * source.ours:
                raise error_at(item, f"nested more than {MOST_NESTING} deep; flatten it")
    if enclosing:
        raise error_at(_likely_unclosed(current), "this '(' is never closed; add a ')'")
    return whole


def _spelling(token: str, source: Source, offset: int) -> str:
    """One spelling, whatever the case, and whether or not an accent is a character of its own."""
    if len(token) > MOST_WORD_CHARACTERS and not source.ours:
        message = f"this word is {too_many('characters', MOST_WORD_CHARACTERS)}"
    elif UNDECODED in token:
        message = f"'{token}' {NOT_UTF8}"
    elif token in _DASHES:
        message = f"'{token}' is a word processor's dash; write '-'"
    elif not token.isprintable():
        message = f"{str(token)!r} holds a character that cannot be seen; type it again"
    else:
        return unicodedata.normalize("NFC", token.lower())
    raise InputError(source.fault(offset, message))


def _likely_unclosed(group: Group) -> Group:
    """A section that swallowed the next one lacks the ')', though its parent is left open."""
    for section in group:
        if isinstance(section, Group) and section.head.startswith(":"):
            inner = (item.head for item in section if isinstance(item, Group))
            if any(head.startswith(":") for head in inner):
                return section
    return group


def parse_one(source: Source, what: str) -> Group:
    whole = parse(source)
    if not whole:
        raise error_at(whole, f"expected {what}, but found nothing")
    first = as_group(whole[0], what)
    if len(whole) > 1:
        raise error_at(whole[1], f"expected only {what}, but more follows; check the parentheses")
    return first


def as_group(item: Item, what: str) -> Group:
    if not isinstance(item, Group):
        raise error_at(item, f"expected {what} in parentheses, but found '{item}'")
    return item


def as_word(item: Item, what: str) -> Word:
    if not isinstance(item, Word):
        raise error_at(item, f"expected {what}, but found a '('")
    return item


def as_name(item: Item, what: str) -> Word:
    word = as_word(item, what)
    if word[0] in "?:*" or word == "-":
        raise error_at(word, f"expected {what}, but found '{word}'")
    return word


def head_name(group: Group, what: str = "a name") -> Word:
    return as_name(group[0] if group else group, what)


def parse_name(source: Source) -> Word:
    written = parse(source)
    return as_name(written[0] if len(written) == 1 else written, "one word as a name")


def declared_twice(place: Item, name: str) -> InputError:
    return error_at(place, f"'{name}' is declared twice; rename or remove one")


def operands(group: Group, *names: str) -> list[Item]:
    """The items after the first, which must be as many as the names."""
    if len(group) != len(names) + 1:
        raise error_at(group, f"expected ({' '.join((group.head, *names))})")
    return group[1:]


def keywords(items: list[Item], allowed: Iterable[str]) -> dict[str, Item]:
    """Pairs such as `:parameters (...)`."""
    found: dict[str, Item] = {}
    for at in range(0, len(items), 2):
        key = as_word(items[at], "a keyword such as :parameters")
        if key not in allowed:
            raise error_at(key, unknown("keyword", key, allowed))
        if key in found:
            raise error_at(key, f"{key} stands twice; merge the two")
        if at + 1 == len(items):
            raise error_at(key, f"{key} has no value")
        found[key] = items[at + 1]
    return found


def and_parts(item: Item | None, what: str) -> list[Group]:
    """The groups in `(and ...)`, however nested; a lone group; or none for `()`."""
    if item is None or not (group := as_group(item, what)):
        return []
    if group.head == "and":
        return [part for inner in group[1:] for part in and_parts(inner, what)]
    return [group]


class _EnoughFaultsError(InputError):
    """Ends a reading, since each fault takes time to place and to explain."""


class Faults:
    """Collects faults, so that one reading reports them all."""

    def __init__(self, strict: bool = False) -> None:
        self.found: list[Fault] = []
        self.strict = strict
        """Whether a variable of the wrong type is a fault, though such a file can be run."""

    def add(self, item: Item, message: str) -> None:
        self._note(item.source.fault(item.offset, message))

    @contextmanager
    def collected(self) -> Iterator[None]:
        """Note an InputError raised inside, and go on after the block."""
        try:
            yield
        except _EnoughFaultsError as error:
            raise _EnoughFaultsError(*self.found, *error.faults) from None
        except InputError as error:
            self._note(*error.faults)

    def _note(self, *faults: Fault) -> None:
        self.found += faults
        if len(self.found) >= MOST_FAULTS:
            more = f"stopped reading after {MOST_FAULTS} faults; mend these first"
            raise _EnoughFaultsError(*self.found, max(self.found)._replace(message=more))

    def raise_any(self) -> None:
        if self.found:
            raise InputError(*self.found)
