"""What a sentence has mentioned so far. Hearing and speaking refer back by the same rules."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bdi_agent.model.amendments import falls_under
from bdi_agent.model.formulas import Formula, is_variable
from bdi_agent.model.model import Model

UNSAID = "?some-"
"""Begins the variable for an argument that was left out, as the origin is in "go to the lab"."""


class Mention(NamedTuple):
    term: str
    types: tuple[str, ...]
    traits: tuple[Formula, ...] = ()
    """What the phrase that introduced it said of it."""


def spoken(mentions: Sequence[Mention]) -> list[Mention]:
    return [each for each in mentions if not each.term.startswith(UNSAID)]


def called(mentions: Sequence[Mention], types: tuple[str, ...], model: Model) -> list[Mention]:
    """Those that "the block" may mean: what was brought in as a block, or else what is one."""
    mentions = spoken(mentions)
    exact = [each for each in mentions if is_variable(each.term) and each.types == types]
    return exact or [each for each in mentions if is_a(each, types, model)]


def rivals(
    mentions: Sequence[Mention], types: tuple[str, ...], beside: Collection[str], model: Model
) -> list[str]:
    """Those that "another block" is not. Those in its own clause count as a last resort."""
    named = (each for each in mentions if not is_variable(each.term) and is_a(each, types, model))
    terms = list(dict.fromkeys(each.term for each in (*called(mentions, types, model), *named)))
    return [term for term in terms if term not in beside] or terms


def is_a(mention: Mention, types: Collection[str], model: Model) -> bool:
    if is_variable(mention.term):
        return falls_under(mention.types, types, model)
    return not model.supertypes(*mention.types).isdisjoint(types)
