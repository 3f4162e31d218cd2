"""Writes what a sentence teaches as a lesson, and says it back from the model that results."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.frames import Sort
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import series
from bdi_agent.language.meaning.meanings import Member, Piece, Possibility, Subtype, Teaching
from bdi_agent.language.recital import recite
from bdi_agent.language.speech import UnsayableError, said
from bdi_agent.model.actions import Action
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import show, show_value
from bdi_agent.model.formulas import group, literal
from bdi_agent.model.lessons import with_lesson
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Rule
from bdi_agent.model.pddl.writer import write_action, write_method


class Lesson(NamedTuple):
    text: str
    """Empty if the model would stay as it is."""
    lexicon: Lexicon
    """Of the model once it has the lesson."""
    clauses: list[str]


def lesson_for(teaching: Teaching, lexicon: Lexicon) -> Lesson:
    """Raises RefusalError if the model cannot take it."""
    sections = [section for piece in teaching.pieces for section in _sections(piece)]
    if teaching.forget:
        lasting = any(isinstance(p, Subtype | Member | Possibility) for p in teaching.pieces)
        if lasting or teaching.declarations or teaching.phrasings:
            reason = "I cannot forget a word." if lasting else "I never knew that."
            raise RefusalError(reason)
        sections = [group(":forget", section) for section in sections]
    text, model = "\n".join((*teaching.declarations, *sections, *teaching.phrasings)), lexicon.model
    try:
        taught = with_lesson(model, text) if text else model
    except InputError as error:
        raise RefusalError(f"I cannot learn that: {error.faults[0].message}.") from None
    if replace(taught, version=model.version, lessons=model.lessons) == model:
        if teaching.forget and sections:
            raise RefusalError("I never knew that.")
        text, taught = "", model
    earlier, lexicon = lexicon, lexicon if taught is model else Lexicon(taught)
    if pins := [p for piece in teaching.pieces for p in _pinned(piece, earlier, lexicon)]:
        text = "\n".join((text, *pins))
        lexicon = Lexicon(with_lesson(model, text))
    clauses = [clause for piece in teaching.pieces for clause in _recited(piece, lexicon)]
    for fact, value in teaching.facts:
        assert value is not None
        clauses.append(said(literal(fact, value), lexicon))
    return Lesson(text, lexicon, clauses)


def acknowledgement(teaching: Teaching, lesson: Lesson, remarks: list[str]) -> str:
    """The remarks say what the agent gave up for it, or did not take."""
    opening = "I have forgotten" if teaching.forget else "I understand"
    long = any(len(clause.split()) > 8 for clause in lesson.clauses)
    told = ". I understand that ".join(lesson.clauses) if long else series(lesson.clauses)
    words = [f"'{word}'" for word in dict.fromkeys(teaching.new_words)]
    notes = [
        f"I {remark.partition(':')[0]}." if remark[:4] == "gave" else f"But {remark}."
        for remark in remarks
    ]
    notes += [f"({series(words)} {'are' if words[1:] else 'is'} new to me.)"] * bool(words)
    return " ".join((f"{opening} that {told}.", *notes))


def _pinned(piece: Piece, earlier: Lexicon, later: Lexicon) -> Iterator[str]:
    """An action's prepositions are guessed from its effects, and must not change with them."""
    if isinstance(piece, Action):
        old, new = (next(each.frames_for(Sort.CALL, piece.name), None) for each in (earlier, later))
        if old and new and new.rank and old.words != new.words:
            yield group(":phrasing", old.meaning, old.words)


def _recited(piece: Piece, lexicon: Lexicon) -> list[str]:
    try:
        return list(recite(piece, lexicon))
    except UnsayableError:
        reason = "I could not say that back, so I will not learn it. Please put it more simply."
        raise RefusalError(reason) from None


def _sections(piece: Piece) -> Iterator[str]:
    """Objects and predicates are declared with the other new words."""
    match piece:
        case Subtype(kind, parent):
            yield group(":types", kind, "-", parent)
        case Action():
            yield write_action(piece)
        case Method():
            yield write_method(piece)
        case Rule(predicate, parameters, body):
            yield group(":derived", group(predicate, *parameters), body)
        case Constraint(name, variables, facts, guard):
            yield group(":constraint", name, group(*variables), group(*map(show, facts)), guard)
        case Demon(name, variables, condition, believes):
            believed = group(*(show_value(*each) for each in believes))
            yield group(":demon", name, group(*variables), condition, believed)
