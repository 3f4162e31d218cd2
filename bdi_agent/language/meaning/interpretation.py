"""Gives one parse of a sentence its meaning."""

from dataclasses import replace
from typing import Any

from bdi_agent.language.grammar.sentences import Parse
from bdi_agent.language.grammar.templates import Kind
from bdi_agent.language.grammar.trees import (
    Act,
    Choice,
    Clause,
    Joined,
    Mark,
    Negated,
    Predicate,
    Thing,
)
from bdi_agent.language.lexicon.frames import SLOT, Rank, Sort
from bdi_agent.language.lexicon.words import ARTICLES, PREPOSITIONS, SELF, Words, word_set
from bdi_agent.language.meaning.definitions import Definer
from bdi_agent.language.meaning.discourse import ANY_TYPE, Mode
from bdi_agent.language.meaning.logic import for_some
from bdi_agent.language.meaning.meanings import Inquiry, Meaning, Request, Sighting, Teaching
from bdi_agent.language.meaning.semantics import Use
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.formulas import TRUE, Atom, Formula, conjunction, is_variable
from bdi_agent.model.methods import Network, Subtask, sequence

_RULES = (Kind.RULE, Kind.PRIMITIVE, Kind.NEEDS, Kind.EFFECTS, Kind.PLAN, Kind.POSSIBILITY)
ORDERS = (Kind.REQUEST, Kind.KEEP, Kind.FORBID)
STATEMENTS = (*_RULES, Kind.FACTS, Kind.INTRODUCTION, Kind.SIGHTING, Kind.ALLOW)
_GENERAL = (Mark.SOME, Mark.EVERY, Mark.NO, Mark.GENERIC)
_TIMES = word_set("after once")
_LASTING = word_set("never always can may must itself two only")
_WISHFUL = word_set("must should will shall needs need can may")
_AFTER_A_NOUN = PREPOSITIONS | word_set("is has and or that ,")


class Reader(Definer):
    def meaning(self, parse: Parse) -> Meaning:
        kind, parts = parse
        said: dict[str, Any] = dict(parts)
        self.mode = Mode.RULE if kind in _RULES else Mode.ORDER if kind in ORDERS else Mode.QUESTION
        match kind:
            case Kind.FACTS:
                return self._statement(said["then"])
            case Kind.INTRODUCTION:
                self.mode, self.cost = Mode.FACT, self.cost + 1
                return self.introduction(said["thing"], said.get("names"))
            case Kind.POSSIBILITY:
                return self.possibility(said["possible"])
            case Kind.RULE:
                return self.rule(parts)
            case Kind.PRIMITIVE:
                return self.primitives(said.get("verbs") or [parts[0][1]])
            case Kind.NEEDS | Kind.EFFECTS:
                # "If you have asked" speaks of a fact, if there is one like that.
                self.cost += Rank.IMPLIED * _TIMES.isdisjoint(self.words) * (kind is Kind.EFFECTS)
                return self.action(parts, kind)
            case Kind.PLAN:
                return self.plan(parts)
            case Kind.SIGHTING:
                return self._sighting(said["actor"], parts[1][1])
            case Kind.REQUEST | Kind.KEEP | Kind.FORBID:
                return self._request(parse)
        return self._inquiry(kind, said)

    def _statement(self, tree: Predicate) -> Teaching:
        subjects = tree.subjects if isinstance(tree, Clause) else ()
        subject = (subjects[0].members or subjects)[0] if subjects else None
        general = subject is not None and subject.mark in _GENERAL
        # "Can" is a noun unless a verb follows.
        pairs = zip(self.words, (*self.words[1:], "is"), strict=True)
        words = [word for word, after in pairs if word != "can" or after not in _AFTER_A_NOUN]
        lasting = not _LASTING.isdisjoint(words)
        denies = "never" in words or {"can", "not"} <= {*words}
        denies |= "one" in words and not {"only", "most"}.isdisjoint(words)
        is_rule = subject and general and (lasting or subject.modifiers or _classifies(tree))
        if isinstance(tree, Clause) and (is_rule or denies):
            if "can" in words and not denies and {"only", "no"}.isdisjoint(words):
                self.cost += Rank.NEW * 3
                self.refuse("I cannot make sense of 'can' here.")
            self.mode = Mode.RULE
            every = (replace(t, mark=Mark.EVERY) if t.mark is Mark.SOME else t for t in subjects)
            return self.rule((("then", tree._replace(subjects=tuple(every))),), generic=True)
        self.mode = Mode.FACT
        formula = self.formula(tree)
        for word in words:
            if word in _WISHFUL:
                self.cost += Rank.NEW
                self.refuse(f"With '{word}', I cannot tell if that is so, or if you want it to be.")
        return self.facts(formula)

    def _sighting(self, actor: str, act: Act) -> Sighting:
        self.cost += Rank.NEW
        if isinstance(act.what, Choice):
            calls = tuple(o for o in act.what.options if o.frame.sort is Sort.CALL)
            act = act._replace(what=Choice(calls)) if calls else act
        steps, _ = self.steps([act])
        call = steps[0].call
        if steps[1:] or call is None or any(map(is_variable, call.terms)):
            self.refuse(
                f"Please tell me one action of {actor.capitalize()}'s, with all its objects."
            )
        return Sighting(actor, call.terms)

    def _request(self, parse: Parse) -> Request:
        steps = Network()
        condition: Formula = TRUE
        for role, tree in parse.parts:
            since = len(self.mentions)
            if role == "when":
                self.mode = Mode.QUESTION
                test = self.formula(tree)
                condition, self.mode = conjunction([for_some(self.closed(since), test)]), Mode.ORDER
            elif role == "state":
                goal = self.formula(tree)
                steps = sequence(Subtask(goal=for_some(self.closed(since), goal)))
            else:
                steps = self._network([tree] if isinstance(tree, Act) else tree)
        kinds = {Kind.KEEP: GoalKind.MAINTAIN, Kind.FORBID: GoalKind.AVOID}
        return Request(steps, kinds.get(parse.kind, GoalKind.ACHIEVE), condition)

    def _network(self, acts: list[Act], use: Use = Use.STEP) -> Network:
        steps, conditions = self.steps(acts, use)
        steps = _cumulative(steps)
        network = sequence(*steps, parameters=self.variables())
        return replace(network, constraints=conjunction(dict.fromkeys(conditions)))

    def _inquiry(self, kind: Kind, said: dict[str, Any]) -> Inquiry:
        if kind is Kind.INTENT:
            return Inquiry(kind, subject=said["actor"])
        if kind is Kind.WHERE:
            return Inquiry(kind, subject=self._whereabouts(*said["subject"]))
        if kind is Kind.AMOUNT:
            fluent = self.amount(said["amount"])
            if not isinstance(fluent, Atom) or self.variables():
                self.refuse("Please name what you are asking about.")
            return Inquiry(kind, fluent)
        if kind is Kind.ABOUT:
            self.cost += 1
            return Inquiry(kind, subject=self._subject(said["thing"], kinds=True))
        if kind is Kind.ALLOW:
            # "You may hold a block" teaches a word, if it can.
            self.mode, self.cost = Mode.ORDER, self.cost + Rank.NEW * 2
            return Inquiry(kind, steps=self._network([said["do"]]))
        if acts := said.get("steps") or said.get("stepping"):
            self.mode = Mode.ORDER
            return Inquiry(kind, steps=self._network(acts))
        if act := said.get("do") or said.get("doing"):
            use = Use.STEP if kind is Kind.WHY_ACT else Use.ACTION
            return Inquiry(kind, steps=self._network([act], use))
        if not said:
            return Inquiry(kind)
        (tree,) = said.values()
        formula, variables = self.formula(tree), self.variables()
        asked = tuple(variable for variable in variables if variable.name in self.asked)
        if bool(asked) != (kind is Kind.WHICH):
            self.cost += Rank.NEW
            self.refuse("I cannot make sense of that question.")
        formula = for_some([variable for variable in variables if variable not in asked], formula)
        return Inquiry(kind, formula, asked, counts="many" in self.words)

    def _whereabouts(self, key: Words, things: tuple[Thing, ...]) -> str:
        """An object, or the fixed subject of some frames."""
        if key == SLOT:
            return self._subject(things[0], kinds=False)
        self.cost += 1
        return " ".join(word for word in key if word not in ARTICLES) if key != SELF else "I"

    def _subject(self, thing: Thing, kinds: bool) -> str:
        if kinds and thing.mark in (Mark.SOME, Mark.GENERIC) and not thing.modifiers:
            return self.noun_types(thing)[0]
        found: list[str] = []

        def note(term: str) -> Formula:
            found.append(term)
            return TRUE

        self.bound(thing, ANY_TYPE, note)
        if len(found) != 1 or is_variable(found[0]):
            self.cost += Rank.NEW
            self.refuse("Please ask about one thing, by its name.")
        self.topics += (found[0],)
        return found[0]


def _cumulative(steps: list[Subtask]) -> list[Subtask]:
    """Who asks for B on C and then for A on B wants B to stay on C."""
    standing: list[Atom] = []
    found = []
    for step in steps:
        goal = step.goal
        if isinstance(goal, Atom) and len(goal.terms) == 3 and not step.postponed:
            standing = [*(each for each in standing if _can_stay(each, goal)), goal]
            step = Subtask(goal=conjunction(standing))
        else:
            standing = []
        found.append(step)
    return found


def _can_stay(earlier: Atom, later: Atom) -> bool:
    (name, first, second), (other, third, fourth) = earlier.terms, later.terms
    is_reversal = (first, second) == (fourth, third)
    return name == other and first != third and second != fourth and not is_reversal


def _classifies(tree: Predicate) -> bool:
    """Whether it may say that its subject is of a kind."""
    if isinstance(tree, Clause):
        return _classifies(tree.predicate)
    if isinstance(tree, Joined):
        return any(map(_classifies, tree.parts))
    return (
        not isinstance(tree, Negated)
        and isinstance(tree, Choice)
        and any(
            option.frame.sort is Sort.SAME and option.things[0][1].mark in (Mark.SOME, Mark.GENERIC)
            for option in tree.options
        )
    )
