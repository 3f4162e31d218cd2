"""How the things of a model are said in English."""

from typing import NamedTuple


class Phrasing(NamedTuple):
    meaning: str
    """As PDDL: a fact, a goal, a call or a function; or the name of an object or a type."""
    words: str
    """With the meaning's variables in their places, such as "?x is on ?y"."""
