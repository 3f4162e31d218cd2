"""Answers to questions about the beliefs and the model."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bdi_agent.events.beliefs import BeliefSnapshot, Origin
from bdi_agent.language.grammar.templates import Kind
from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.frames import SLOT, Frame
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import SELF, as_sentence, parts_of, series
from bdi_agent.language.meaning.logic import for_some, is_inequality
from bdi_agent.language.meaning.meanings import Inquiry, Member, Piece, Subtype
from bdi_agent.language.recital import pieces_of, recite
from bdi_agent.language.requests import steps_in_english
from bdi_agent.language.speech import Speaker, UnsayableError
from bdi_agent.model.actions import Action
from bdi_agent.model.amendments import as_membership, membership
from bdi_agent.model.evaluator import Query, cases, truth
from bdi_agent.model.facts import Fact, Value, show_number
from bdi_agent.model.formulas import (
    Atom,
    Formula,
    Parameter,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    literal,
    negation,
    substitute,
)
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.model import TOTAL_COST
from bdi_agent.model.state import State

_MOST_LISTED = 40
_MOST_CASES = 5000
_MORE = "There is more that I cannot put into English."


class Answers:
    def __init__(self, snapshot: BeliefSnapshot, state: State, lexicon: Lexicon) -> None:
        self._lexicon, self._model = lexicon, lexicon.model
        self._assumed = {b.fact for b in snapshot.beliefs if b.source is Origin.ASSUMED}
        # The agent acts as if what nobody has told it were false, but does not claim to know.
        untold = {f: state.default(f) for f in self._assumed if f[0] in lexicon.trusted}
        self._known = state.copy() if untold else state
        self._known.restore(untold)
        self._likelihoods = dict(snapshot.likelihoods)

    def to(self, inquiry: Inquiry) -> str:
        match inquiry.kind:
            case Kind.WHETHER:
                return self.whether(inquiry.formula)
            case Kind.WHICH:
                return self.which(inquiry)
            case Kind.WHERE:
                return self.where(inquiry.subject)
            case Kind.AMOUNT if isinstance(inquiry.formula, Atom):
                return self.amount(inquiry.formula)
            case Kind.ABOUT:
                return self.about(inquiry.subject)
            case Kind.WHAT_IT_NEEDS | Kind.WHAT_IT_DOES if call := inquiry.steps.subtasks[0].call:
                return self.action(call.name, effects=inquiry.kind is Kind.WHAT_IT_DOES)
            case Kind.ABILITIES:
                return self.abilities()
            case Kind.KNOWLEDGE:
                return self.knowledge()
            case Kind.BELIEFS:
                return self.beliefs()
            case Kind.GREETING:
                return "Hello."
            case Kind.THANKS:
                return "Good."
        raise RefusalError("I cannot answer that.")

    def whether(self, formula: Formula) -> str:
        value = truth(formula, self._known)
        try:
            return self._with_grounds(formula, value)
        except RefusalError:  # The answer stands, though English cannot repeat the question.
            return {True: "Yes.", False: "No.", None: "I don't know."}[value]

    def _with_grounds(self, formula: Formula, value: bool | None) -> str:
        if value is None:
            chance = self._likelihoods.get(formula.terms) if isinstance(formula, Atom) else None
            odds = f" I put the chance at {100 * chance:.2g}%." if chance else ""
            return f"I don't know if {self._said(formula)}.{odds}"
        if (
            value
            and isinstance(formula, Quantified)
            and not formula.universal
            and not as_membership(formula)
        ):
            return f"Yes, {self._instances(formula.body, formula.variables)}."
        assumed = self._assumed.issuperset(atom.terms for atom in atoms(formula)) and atoms(formula)
        grounds = formula if value else negation(formula)
        if not value and len(conjuncts(formula)) > 1:
            grounds = next(
                negation(p) for p in conjuncts(formula) if truth(p, self._known) is False
            )
        return (
            f"{'Yes' if value else 'No'}, {'I assume that ' * bool(assumed)}{self._said(grounds)}."
        )

    def _said(self, formula: Formula) -> str:
        try:
            return Speaker(self._lexicon).statement(formula)
        except UnsayableError:
            raise RefusalError(
                "I cannot put the answer into English. Please ask more simply."
            ) from None

    def _instances(self, formula: Formula, variables: tuple[Parameter, ...]) -> str:
        found = Query(variables, formula).solutions(self._known)
        parts = [part for part in conjuncts(formula) if not is_inequality(part)]
        news = [p for p in parts if not (isinstance(p, Atom) and p.name in self._lexicon.kinds)]
        claim = conjunction(news or parts or map(membership, variables))
        claims = sorted({substitute(claim, each) for each in islice(found, _MOST_CASES)}, key=str)
        told = [*dict.fromkeys(map(self._said, claims[:_MOST_LISTED]))]
        more = "many" if next(found, None) else len(claims[_MOST_LISTED:])
        return series([*told, f"{more} more"] if more else told)

    def which(self, inquiry: Inquiry) -> str:
        formula, asked = inquiry.formula, inquiry.variables
        inner = (
            formula.variables if isinstance(formula, Quantified) and not formula.universal else ()
        )
        body = formula.body if isinstance(formula, Quantified) and inner else formula
        found = self._instances(body, asked + inner)
        some = for_some(asked + inner, body)
        if not found and truth(some, self._known) is None:
            if self._is_on_trust(some):
                return f"As far as I know, {self._said(negation(some))}."
            return f"I don't know if {self._said(some)}."
        text = as_sentence(found or self._said(negation(some)))
        open_cases = cases(Quantified(False, asked + inner, body), self._known)
        if not self._is_on_trust(some) and not all(certain for _, certain in open_cases):
            text += " There may be more that I don't know of."
        return f"{len(self.named_by(inquiry))}: {text}" if inquiry.counts else text

    def _is_on_trust(self, formula: Formula) -> bool:
        read = (name for atom in atoms(formula) for name in self._model.base_names(atom.name))
        return self._lexicon.trusted.issuperset(read)

    def named_by(self, inquiry: Inquiry) -> list[str]:
        """The objects that answer a question for which."""
        first, *others = inquiry.variables
        found = Query([first], for_some(others, inquiry.formula)).solutions(self._known)
        return sorted({each[first.name] for each in found})

    def where(self, subject: str) -> str:
        is_robot = subject in ("I", self._lexicon.robot)
        key = SELF if is_robot else parts_of(subject.replace(" ", "-"))

        def places(frame: Frame) -> Iterator[Fact]:
            held = frame.subject == SELF and frame.verb == "have" and frame.rest == frame.slots
            placed = frame.is_about_place and frame.subject_key in (key, SLOT)
            if isinstance(frame.meaning, Atom) and (held or placed):
                own = frame.slots[0] if held or frame.subject_key == SLOT else None
                at = frame.meaning.terms.index(own) if own else 0
                named = self._lexicon.robot if is_robot else subject
                facts = self._known.true_facts(frame.meaning.name)
                yield from (fact for fact in facts if not own or fact[at] == named)

        facts = dict.fromkeys(fact for frame in self._lexicon.statements for fact in places(frame))
        if facts:
            return as_sentence(_listing([self._said(Atom(fact)) for fact in facts]))
        name = self._lexicon.name(subject) if subject in self._model.objects else f"the {subject}"
        return f"I don't know where {'I am' if is_robot else f'{name} is'}."

    def amount(self, fluent: Atom) -> str:
        name, value = Speaker(self._lexicon).amount(fluent), self._known.get(fluent.terms)
        return (
            f"I don't know {name}."
            if value is None
            else as_sentence(f"{name} is {show_number(value)}")
        )

    def about(self, subject: str) -> str:
        """An object, or else a type."""
        model = self._model
        if subject in model.objects:
            pieces: list[Piece] = [
                Member(subject, k) for k in model.objects[subject] if k != "object"
            ]
            facts = [(f, value) for f, value in self._known.values.items() if subject in f[1:]]
            rest = self._facts(facts)
        else:
            members = [Member(name, subject) for name in model.objects_of(subject)]
            pieces = [Subtype(subject, parent) for parent in model.types.get(subject, ())]
            pieces += members[:_MOST_LISTED]
            rest = f"And {len(members) - _MOST_LISTED} more." if members[_MOST_LISTED:] else ""
        return " ".join(filter(None, (self._recited(pieces), rest))) or "Nothing yet."

    def beliefs(self) -> str:
        return self._facts(self._known.values.items()) or "I know of nothing that is so."

    def _facts(self, values: Iterable[tuple[Fact, Value]]) -> str:
        shown = [(f, v) for f, v in values if v is not None and v is not False and f != TOTAL_COST]
        shown.sort(key=lambda each: (each[1] is not True, each[0][1:], each[0]))
        found = [self._said(literal(fact, value)) for fact, value in shown[:_MOST_LISTED]]
        more = [f"And {len(shown) - len(found)} more."] * (len(shown) > len(found))
        return " ".join((*map(as_sentence, found), *more))

    def knowledge(self) -> str:
        return self._recited(pieces_of(self._model), "\n") or "I know nothing yet."

    def action(self, name: str, effects: bool) -> str:
        action = self._model.actions[name]
        if effects:
            part = Action(name, action.parameters, effects=action.all_effects)
        else:
            part = Action(name, action.parameters, conjunction(action.conditions))
        if part == Action(name, action.parameters):
            return "It changes nothing that I know of." if effects else "It needs nothing."
        return self._recited([part])

    def abilities(self) -> str:
        calls = [
            sequence(Subtask(Atom((name, *(p.name for p in parameters)))), parameters=parameters)
            for name, parameters in self._model.callables.items()
            if "." not in name
        ]
        known = _listing([steps_in_english(call, self._lexicon) for call in calls])
        offer = "You can tell me facts, teach me rules, actions and plans, and ask me questions."
        return f"I can {known}. {offer}" if calls else f"I know no actions yet. {offer}"

    def _recited(self, pieces: Iterable[Piece], gap: str = " ") -> str:
        lines, complete = [], True
        for piece in pieces:
            try:
                for clause in recite(piece, self._lexicon):
                    lines.append(as_sentence(clause))
            except UnsayableError:
                complete = False
        return gap.join(lines if complete else [*lines, _MORE])


def untold_in(reason: str, snapshot: BeliefSnapshot, lexicon: Lexicon) -> Fact | None:
    """The last obstacle that a reason names, if it is false only because nobody has said."""
    named = [tuple(fact.split()) for fact in re.findall(r"\(([^()]+)\)", reason)]
    assumed = {b.fact for b in snapshot.beliefs if b.source is Origin.ASSUMED}
    untold = (fact for fact in reversed(named[1:]) if fact in assumed and fact != named[0])
    return next((fact for fact in untold if fact[0] in lexicon.trusted), None)


def _listing(items: list[str]) -> str:
    more = [f"{len(items) - _MOST_LISTED} more"] * (len(items) > _MOST_LISTED)
    return series([*items[:_MOST_LISTED], *more])
