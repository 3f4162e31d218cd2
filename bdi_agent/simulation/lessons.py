"""What the built-in world takes over from an agent that is taught."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bdi_agent.events.beliefs import Belief, Origin
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.lessons import taken_on_trust, with_lesson
from bdi_agent.model.model import Model

_WORDS = (Origin.TOLD, Origin.INFERRED)


def schooled(world: Model, lessons: Sequence[str]) -> Model:
    """A world with a domain of its own passes over a lesson that does not fit that."""
    for lesson in lessons:
        with suppress(InputError):
            world = with_lesson(world, lesson)
    return world.fully_known()


def hearsay(beliefs: Iterable[Belief], agent: Model, world: Model) -> dict[Fact, Value]:
    """The changes that are so only because the agent is told so, some of them ahead of a lesson."""
    return {
        fact: value
        for fact, value, source, _ in beliefs
        if ((source in _WORDS or source is Origin.ASSUMED) and taken_on_trust(agent, fact[0]))
        or (source is Origin.TOLD and (_is_ahead(fact, agent) or not world.has_objects_of(fact)))
    }


def news(beliefs: Iterable[Belief], agent: Model, earlier: Model) -> dict[Fact, Value]:
    """Of all that a newly taught agent believes, what a world with the earlier model lacks."""
    return {
        fact: value
        for fact, value, source, _ in beliefs
        if source is not Origin.ASSUMED
        and value is not None
        and (
            not earlier.has_objects_of(fact)
            or (taken_on_trust(agent, fact[0]) and (source in _WORDS or _is_ahead(fact, earlier)))
        )
    }


def _is_ahead(fact: Fact, model: Model) -> bool:
    return fact[0] not in model.predicates and fact[0] not in model.functions
