"""Offers the readings of a sentence that has more than one."""

from collections.abc import Sequence

from bdi_agent.language.lexicon.inflection import Form
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.meaning.meanings import Inquiry, Meaning, Request, Sighting, Teaching
from bdi_agent.language.requests import step_in_english, steps_in_english
from bdi_agent.language.speech import said
from bdi_agent.language.teaching import lesson_for
from bdi_agent.model.facts import show
from bdi_agent.model.formulas import TRUE

_MOST_OFFERED = 6


def doubt(meanings: Sequence[Meaning], lexicon: Lexicon) -> str:
    offered = [f'"{_paraphrase(meaning, lexicon)}"' for meaning in meanings[:_MOST_OFFERED]]
    more = ["something else"] * (len(meanings) > _MOST_OFFERED)
    return f"That has more than one reading. Do you mean {', or '.join((*offered, *more))}?"


def _paraphrase(meaning: Meaning, lexicon: Lexicon) -> str:
    match meaning:
        case Teaching():
            return "; ".join(lesson_for(meaning, lexicon).clauses)
        case Sighting(actor, call):
            return f"{actor.capitalize()} is {step_in_english(show(call), lexicon, Form.GERUND)}"
        case Request(steps) | Inquiry(steps=steps) if steps.subtasks:
            return steps_in_english(steps, lexicon)
    assert isinstance(meaning, Inquiry)
    if meaning.formula == TRUE:
        return lexicon.name(meaning.subject) or meaning.kind.name.lower().replace("_", " ")
    return f"whether {said(meaning.formula, lexicon, meaning.variables)}"
