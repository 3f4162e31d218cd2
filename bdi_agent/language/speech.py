"""Formulas and steps in English, by the frames that the grammar reads."""

import re
from collections.abc import Iterable, Sequence

from bdi_agent.language.grammar.clauses import COMPARISONS
from bdi_agent.language.lexicon.frames import SLOT, Frame, Sort
from bdi_agent.language.lexicon.inflection import (
    Form,
    conjugated,
    gerund,
    with_article,
)
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import ORDINALS, PREPOSITIONS, SELF, Words, in_turn, is_slot
from bdi_agent.language.meaning.logic import apart, cases, denials_last, is_inequality, ordered
from bdi_agent.language.meaning.mentions import UNSAID, Mention, called, rivals
from bdi_agent.model.amendments import as_membership
from bdi_agent.model.facts import show_number
from bdi_agent.model.formulas import (
    And,
    Atom,
    Compare,
    Equal,
    Expression,
    Formula,
    Not,
    Number,
    Or,
    Parameter,
    Quantified,
    conjuncts,
    free_variables,
    is_variable,
    negation,
    unify,
)
from bdi_agent.model.methods import Subtask
from bdi_agent.model.model import STATED
from bdi_agent.model.plans import Kind


class UnsayableError(Exception):
    """The grammar has no words for it."""


class Speaker:
    """Says the parts of one sentence, in order."""

    def __init__(
        self, lexicon: Lexicon, variables: Iterable[Parameter] = (), unequal: Iterable[Formula] = ()
    ) -> None:
        self._lexicon = lexicon
        self._types = dict(variables)
        self._mentions: list[Mention] = []
        self._named: set[str] = set()
        self.unequal = [ordered(each) for each in unequal]
        """The inequalities that "another" has yet to say."""
        self._traits: list[Formula] = []

    def statement(self, formula: Formula, modal: str = "") -> str:
        match formula:
            case And(parts) if parts:
                return " and ".join(self.statement(part, modal) for part in denials_last(parts))
            case Or(parts) if parts and not any(isinstance(p, And | Or) for p in parts):
                return " or ".join(self.statement(part, modal) for part in parts)
            case _ if as_membership(formula) or as_membership(negation(formula)):
                return self.literal(formula, modal)
            case Quantified(False, variables, body):
                self._types |= variables
                parts = conjuncts(body)
                self.unequal += (local := [ordered(p) for p in parts if is_inequality(p)])
                said = [
                    self.statement(p, modal) for p in denials_last(parts) if not is_inequality(p)
                ]
                said += [self.literal(p, modal) for p in self._unsaid(local)]
                return " and ".join(said) or f"there is {self.term(variables[0].name)}"
            case Quantified(True, (variable,), Or(())):
                return f"there is no {self._noun(variable.types)}"
            case Quantified():
                return " and ".join(self._universal(*case, modal) for case in cases(formula))
        return self.literal(formula, modal)

    def owes(self, inequality: Formula) -> bool:
        return ordered(inequality) in self.unequal

    def _unsaid(self, inequalities: Sequence[Formula]) -> list[Formula]:
        left = [each for each in inequalities if each in self.unequal]
        self.unequal = [each for each in self.unequal if each not in left]
        return left

    def _universal(
        self,
        variables: Sequence[Parameter],
        conditions: Sequence[Formula],
        then: Formula,
        modal: str,
    ) -> str:
        if any(map(self.is_new, free_variables(then) - dict(variables).keys())):
            raise UnsayableError  # Its "some" would be said as "every".
        self._types |= variables
        self.unequal += (local := [ordered(c) for c in conditions if is_inequality(c)])
        self._traits = [condition for condition in conditions if not is_inequality(condition)]
        said = self.literal(then, modal, universal=True)
        if self._traits or self._unsaid(local):
            raise UnsayableError
        return said

    def literal(self, formula: Formula, modal: str = "", universal: bool = False) -> str:
        """A variable that is new here means "some"; or else "every", and only in this clause."""
        positive = not isinstance(formula, Not) and not as_membership(negation(formula))
        core = formula if positive else negation(formula)
        earlier = len(self._mentions)
        if isinstance(core, Atom):
            said = self._fact(core, positive, modal, universal)
        elif isinstance(core, Compare):
            said = self._comparison(core, positive, modal, "every" if universal else "a")
        elif isinstance(core, Equal):
            first, second = sorted((core.left, core.right), key=lambda term: not self.is_new(term))
            if not is_variable(first):
                first, second = second, first
            link = "" if positive else "different from "
            said = f"{self.term(first)} {conjugated('be', True, modal)} {link}{self.term(second)}"
        elif test := as_membership(core):
            kind = with_article(self._noun(test.types))
            said = f"{self.term(test.name)} {conjugated('be', positive, modal)} {kind}"
        else:
            raise UnsayableError
        if universal:
            self._mentions[earlier:] = [
                m for m in self._mentions[earlier:] if not is_variable(m.term)
            ]
        return said

    def _frame(self, sort: Sort, atom: Atom) -> tuple[Frame, dict[str, str]]:
        name = atom.name.removeprefix(STATED)
        for frame in self._lexicon.frames_for(sort, name):
            assert isinstance(frame.meaning, Atom)
            binding = unify(frame.meaning, (name, *atom.terms[1:]))
            if binding is not None and binding.keys() == set(frame.slots):
                return frame, binding
        raise UnsayableError

    def _fact(self, fact: Atom, positive: bool, modal: str, universal: bool) -> str:
        frame, binding = self._frame(Sort.FACT, fact)
        leads = frame.subject_key == SLOT and self.is_new(binding[frame.slots[0]])
        new = [term for term in binding.values() if self.is_new(term)]
        first = later = "every" if universal else "a"
        if not positive:
            if not universal and len(new) > leads:
                raise UnsayableError  # It would be heard as "not any".
            first, later = ("every" if universal else "a"), "any"
            if universal and leads:
                first = "a" if modal == "never" else "no"
                positive = first == "no"
                modal = "may" if positive and modal == "must" else modal
        beside: list[str] = []
        subject = self._words(frame.subject, binding, first, beside)
        verb = conjugated(frame.verb, positive, modal, frame.subject == SELF)
        reflexive = frame.subject_key == SLOT
        return " ".join(
            (subject, verb, self._words(frame.rest, binding, later, beside, reflexive))
        ).strip()

    def _words(
        self,
        pattern: Words,
        binding: dict[str, str],
        new: str,
        beside: list[str],
        reflexive: bool = False,
    ) -> str:
        said = []
        for word in pattern:
            if not is_slot(word):
                said.append("I" if word == "i" else word)
                continue
            term = binding[word]
            said.append(
                "itself" if reflexive and beside[:1] == [term] else self.term(term, new, beside)
            )
            beside.append(term)
        return re.sub(r"\bto (?=home\b)| (?='s)", "", " ".join(said))

    def _comparison(self, compared: Compare, positive: bool, modal: str, new: str) -> str:
        left, right = self.amount(compared.left, new), self.amount(compared.right, new)
        if compared.operator in ("increase", "decrease"):
            return f"{left} {compared.operator}s by {right}"
        if isinstance(compared.left, Number) or compared.operator not in COMPARISONS:
            raise UnsayableError
        link = COMPARISONS[compared.operator][-(compared.operator == "=")]
        return " ".join((left, conjugated("be", positive, modal), *link, right))

    def amount(self, expression: Expression, new: str = "a") -> str:
        if isinstance(expression, Number):
            return show_number(expression.value)
        if not isinstance(expression, Atom):
            raise UnsayableError
        frame, binding = self._frame(Sort.AMOUNT, expression)
        return self._words(frame.rest, binding, new, [])

    def is_new(self, term: str) -> bool:
        return is_variable(term) and all(each.term != term for each in self._mentions)

    def _noun(self, types: Sequence[str]) -> str:
        return " or ".join(map(self._lexicon.noun, types))

    def term(self, term: str, new: str = "a", beside: Sequence[str] = ()) -> str:
        model = self._lexicon.model
        if not is_variable(term):
            if term not in self._named:
                self._named.add(term)
                self._mentions.append(Mention(term, model.objects.get(term, ("object",))))
            # An object that is named after a type would be heard as "the" variable of that type.
            alike = called(self._mentions, (term,), model) if term in model.types else ()
            hidden = any(is_variable(each.term) for each in alike)
            return term if hidden else self._lexicon.name(term)
        types = self._types.get(term, ("object",))
        noun = self._noun(types)
        group = [each.term for each in called(self._mentions, types, model)]
        if term in group:
            if group.index(term) >= len(ORDINALS):
                raise UnsayableError
            return f"the {noun}" if len(group) == 1 else f"the {ORDINALS[group.index(term)]} {noun}"
        everyone = rivals(self._mentions, types, (), model)
        counted = new == "a" and 1 < len(group) < len(ORDINALS) and self._said_apart(term, everyone)
        other = counted or self._said_apart(term, rivals(self._mentions, types, beside, model))
        self._mentions.append(Mention(term, types))
        if counted:
            said = with_article(f"{ORDINALS[len(group)]} {noun}")
        elif other:
            said = f"another {noun}" if new in ("a", "any") else f"{new} other {noun}"
        elif noun == "thing" and new != "a":
            said = f"{new}thing"
        else:
            said = with_article(noun) if new == "a" else f"{new} {noun}"
        return said + self._relatives(term)

    def _said_apart(self, term: str, others: Sequence[str]) -> bool:
        needed = [apart(term, other) for other in others]
        return (
            bool(needed) and all(n in self.unequal for n in needed) and bool(self._unsaid(needed))
        )

    def _relatives(self, term: str) -> str:
        said = []
        for trait in [each for each in self._traits if term in free_variables(each)]:
            fact = trait.part if isinstance(trait, Not) else trait
            if isinstance(fact, Atom) and not any(map(self.is_new, fact.terms)):
                frame, binding = self._frame(Sort.FACT, fact)
                if frame.subject_key == SLOT and binding[frame.slots[0]] == term:
                    self._traits.remove(trait)
                    rest = self._words(frame.rest, binding, "a", [term])
                    said.append(
                        f" that {conjugated(frame.verb, fact is trait, '')} {rest}".rstrip()
                    )
        return " and".join(said)

    def act(self, step: Subtask, form: Form = Form.BASE) -> str:
        inflect = gerund if form is Form.GERUND else str
        if step.kind is Kind.WAIT:
            return f"{inflect('wait')} until {self.statement(step.goal)}"
        if step.kind is Kind.BELIEVE:
            raise UnsayableError
        found = self._frame(Sort.CALL, step.call) if step.call else self._order_for(step.goal)
        if found is None:
            return f"{inflect('make')} sure that {self.statement(step.goal)}"
        frame, binding = found
        rest: Words = ()
        for word in frame.rest:
            term, mark = binding.get(word, ""), rest[-1] if rest else ""
            itself = term == self._lexicon.robot and mark == "with"
            unsaid = itself or (term.startswith(UNSAID) and mark in PREPOSITIONS)
            rest = rest[:-1] if unsaid and frame.verb != "perform" else (*rest, word)
        return f"{inflect(frame.verb)} {self._words(rest, binding, 'a', [])}".strip()

    def _order_for(self, goal: Formula) -> tuple[Frame, dict[str, str]] | None:
        terms = _flat(goal)
        for frame in self._lexicon.orders:
            binding = unify(Atom(_flat(frame.meaning)), terms)
            if binding is not None and not isinstance(goal, Quantified):
                return frame, binding
        return None

    def steps(self, steps: Sequence[Subtask], form: Form = Form.BASE) -> str:
        if not steps:
            raise UnsayableError
        return in_turn([self.act(step, form) for step in steps])


def _flat(formula: Formula) -> Words:
    return tuple(str(formula).replace("(", " ( ").replace(")", " ) ").split())


def said(formula: Formula, lexicon: Lexicon, variables: Iterable[Parameter] = ()) -> str:
    """In English if that can be done, and otherwise as PDDL."""
    try:
        return Speaker(lexicon, variables).statement(formula)
    except UnsayableError:
        return str(formula)
