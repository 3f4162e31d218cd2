"""What a teaching sentence adds to the model: facts, rules, parts of actions, and plans."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bdi_agent.language.grammar.sentences import Parts
from bdi_agent.language.grammar.templates import Kind
from bdi_agent.language.grammar.trees import Act, Clause, Mark, RefusalError, Thing
from bdi_agent.language.lexicon.frames import Rank
from bdi_agent.language.lexicon.inflection import with_article
from bdi_agent.language.meaning.logic import (
    Case,
    cases,
    for_some,
    is_inequality,
    narrowed,
    used_in,
    with_rivals_apart,
)
from bdi_agent.language.meaning.meanings import Member, Piece, Possibility, Subtype, Teaching
from bdi_agent.language.meaning.semantics import Use
from bdi_agent.language.meaning.steps import StepInterpreter
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.amendments import as_membership
from bdi_agent.model.declared.knowledge import Demon
from bdi_agent.model.evaluator import instances, truth
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Compare,
    Equal,
    Formula,
    Not,
    Parameter,
    as_assignment,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
    negation,
    substitute,
)
from bdi_agent.model.implications import constraint_against, rule_for
from bdi_agent.model.methods import Method, Subtask, sequence
from bdi_agent.model.model import STATED, Rule

HEADS = ("do", "doing", "done", "passive")
_MOST_FACTS = 1000


class Definer(StepInterpreter):
    def teaching(self, pieces: Iterable[Piece], facts: Iterable[Assignment] = ()) -> Teaching:
        pieces, base = tuple(dict.fromkeys((*self.members, *pieces))), self.lexicon.model
        for name, types in self.model.objects.items() if self.model is not base else ():
            if not types:
                self.refuse_word(name)
        derived = {p.predicate for p in pieces if isinstance(p, Rule)} - base.predicates.keys()
        vocabulary = self.vocabulary
        named = {piece.name for piece in pieces if isinstance(piece, Action)}
        calls = [f for f in vocabulary.frames if isinstance(f.meaning, Atom) and not f.subject]
        shaped = [
            f"(:action {f.meaning.name} :parameters ({' '.join(map(str, f.variables))}))"
            for f in calls
            if isinstance(f.meaning, Atom) and f.meaning.name not in {*named, *self.model.tasks}
        ]
        declarations = (*vocabulary.declarations(derived), *shaped)
        phrasings = tuple(vocabulary.phrasings())
        return Teaching(pieces, tuple(facts), declarations, phrasings, vocabulary.words)

    def facts(self, formula: Formula) -> Teaching:
        found: dict[Fact, Value] = {}
        if self.variables():
            noun = self.lexicon.noun(self.variables()[0].types[0])
            self.refuse(f"Which {noun}? A fact needs a name where you said '{with_article(noun)}'.")
        for variables, conditions, then in cases(formula):
            if as_assignment(then) is None:
                self.refuse("I can only be told definite facts: not 'or', 'some' or a comparison.")
            for binding in instances(variables, self.model, {}):
                if truth(conjunction(conditions), self.context.state, binding):
                    fact, value = as_assignment(substitute(then, binding)) or ((), None)
                    if found.setdefault(fact, value) != value:
                        self.refuse("That contradicts itself.")
                    if len(found) > _MOST_FACTS:
                        self.refuse("That is too many facts at once.")
        if not found and not self.members:
            self.refuse("I know of nothing that this is about.")
        for kind in self.model.types.keys() - self.lexicon.model.types.keys():
            if not any(kind in types for types in self.model.objects.values()):
                self.refuse_word(kind)
        return self.teaching((), map(Assignment._make, found.items()))

    def introduction(self, thing: Thing, names: Thing | None) -> Teaching:
        if thing.noun is None or thing.mark not in (Mark.SOME, Mark.GENERIC, Mark.ANOTHER):
            self.cost += Rank.NEW * 3
            self.refuse(f"I cannot make sense of '{' '.join(thing.words)}' here.")
        kind, *others = self.noun_types(thing)
        if names is None and thing.mark is Mark.GENERIC and not thing.modifiers:
            return self.teaching([Subtype(kind, "object")])
        taken = self.model.objects_of(kind).keys() - {kind} or thing.mark is Mark.ANOTHER
        if others or kind == "object" or (names is None and taken):
            noun = self.lexicon.noun(kind)
            self.refuse(f"Which {noun}? Give it a name, as in 'X is {with_article(noun)}'.")
        if names is None:
            said = f"the {self.lexicon.noun(kind)}"
            self.vocabulary = self.vocabulary.with_object(kind, [kind], said)
            self.members += (Member(kind, kind),)
            self.note(kind)
            return self.facts(conjunction(self.traits(thing, kind)))
        return self.facts(self.bound(names, (kind,), lambda name: self.classified(name, thing)))

    def possibility(self, clause: Clause) -> Teaching:
        subjects = tuple(
            replace(thing, mark=Mark.SOME, words=("all",)) if thing.mark is Mark.GENERIC else thing
            for thing in clause.subjects
        )
        formula = self.formula(clause._replace(subjects=subjects))
        parts = getattr(formula, "parts", (formula,))
        facts = [part for part in parts if isinstance(part, Atom)]
        if not facts or not all(isinstance(p, Atom) or is_inequality(p) for p in parts):
            self.cost += Rank.NEW * 3
            self.refuse("I cannot make sense of 'can' here.")
        return self.teaching(Possibility(f, used_in(self.variables(), f)) for f in facts)

    def _read(
        self, parts: Parts, use: Use
    ) -> tuple[list[Subtask], list[Formula], Formula, list[Subtask]]:
        """A sentence's head, conditions, claim and steps."""
        head: list[Subtask] = []
        steps: list[Subtask] = []
        conditions: list[Formula] = []
        then: Formula = TRUE
        changing = self.changing
        for role, tree in parts:
            self.changing = changing and role != "when"
            since = len(self.mentions)
            if role in HEADS:
                head, aside = self.steps([tree], use)
                conditions += aside
            elif role in ("steps", "stepping"):
                steps, aside = self.steps(tree)
                conditions += aside
            elif role == "when":
                conditions += conjuncts(self.formula(tree))
            elif role in ("then", "state"):
                then = self.formula(tree)
            else:
                denied = self.formula(tree)
                denied = negation(for_some(self.closed(since), denied))
                then = denied if role == "not" else then
                conditions += conjuncts(denied) if role == "unless" else ()
        if len(head) > 1:
            self.refuse("Please define one thing at a time.")
        return head, list(dict.fromkeys(conditions)), then, steps

    def rule(self, parts: Parts, generic: bool = False) -> Teaching:
        _, conditions, then, _ = self._read(parts, Use.STEP)
        variables = self.variables()
        self._refuse_open(variables, then, conditions)
        found = [narrowed(case, self.model) for case in cases(then, variables, tuple(conditions))]
        pieces = [self._law(case) for case in found]
        coined = self.model.types.keys() - self.lexicon.model.types.keys()
        if generic and coined and not all(isinstance(piece, Subtype) for piece in pieces):
            self.refuse_word(min(coined))
        return self.teaching(pieces)

    def _refuse_open(
        self, variables: Sequence[Parameter], then: Formula, around: Iterable[Formula]
    ) -> None:
        for variable in used_in(variables, then):
            if variable.name not in free_variables(conjunction(around)):
                noun = self.lexicon.noun(variable.types[0])
                self.refuse(
                    f"Which {noun}? Say 'the {noun}' of one already mentioned, or 'every {noun}'."
                )

    def _law(self, case: Case) -> Piece:
        variables, conditions, then = case
        model, condition = self.model, conjunction(conditions)
        if (
            (test := as_membership(then))
            and not conditions
            and len(variables) == len(test.types) == 1
        ):
            if variables[0].types[1:] or variables[0].types[0] in model.supertypes(*test.types):
                self.refuse("That would make a kind a kind of itself.")
            return Subtype(variables[0].types[0], test.types[0])
        if isinstance(then, Not) and isinstance(then.part, Atom):
            denied = self._stored(then.part)
            constraint = constraint_against(
                f"not-{then.part.name}", variables, condition, denied, model
            )
            if len(set(constraint.facts)) < len(constraint.facts):
                self.refuse("That contradicts itself.")
            return with_rivals_apart(constraint)
        if not isinstance(then, Atom):
            self.refuse("A rule must end in facts, or in facts that are not so.")
        base = self.lexicon.model
        is_new = then.name not in base.predicates and then.name not in (
            a.name for a in atoms(condition)
        )
        if is_new or then.name in base.derived:
            return rule_for(then, variables, condition, model)
        return Demon(f"so-{then.name}", variables, condition, (Assignment(then.terms, True),))

    def _stored(self, fact: Atom) -> Atom:
        if STATED + fact.name in self.model.predicates:
            return Atom((STATED + fact.name, *fact.terms[1:]))
        if fact.name in self.model.derived:
            self.refuse(f"Only its rules decide '{fact.name}'.")
        return fact

    def primitives(self, acts: Sequence[Act]) -> Teaching:
        pieces = []
        for act in acts:
            (step, *_), _ = self.steps([act], Use.ACTION)
            pieces.append(Action(*self._signature(step, [])[:2]))
        return self.teaching(pieces)

    def _signature(
        self, head: Subtask, conditions: list[Formula]
    ) -> tuple[str, tuple[Parameter, ...], dict[str, str]]:
        """An action's name and parameters. One that stands for an object adds to the conditions."""
        if head.call is None:
            self.refuse("Only a primitive action has preconditions and effects, and that is none.")
        names: list[str] = []
        general = {}
        for term in head.call.terms[1:]:
            if is_variable(term) and term not in names:
                names.append(term)
                continue
            types = self.types_of(term)[: None if is_variable(term) else 1]
            names.append(self.variable(types))
            if types == (term,):
                general[term] = names[-1]  # What is said of "the kettle" goes for a kettle.
            else:
                conditions.append(Equal(*sorted((names[-1], term))))
        return head.call.name, tuple(Parameter(name, self.types[name]) for name in names), general

    def action(self, parts: Parts, kind: Kind) -> Teaching:
        self.changing = kind is Kind.EFFECTS
        (head,), conditions, then, _ = self._read(parts, Use.ACTION)
        name, parameters, general = self._signature(head, conditions)
        then, conditions = substitute(then, general), [substitute(c, general) for c in conditions]
        own = {parameter.name for parameter in parameters}
        needs = [c for c in conditions if is_inequality(c) and free_variables(c) <= own]
        conditions = [condition for condition in conditions if condition not in needs]
        others = [variable for variable in self.variables() if variable.name not in own]
        scope = used_in(others, *conditions)
        if kind is Kind.EFFECTS:
            self._refuse_open(others, then, conditions)
            effects = tuple(map(self._effect, cases(then, scope, tuple(conditions))))
            return self.teaching([Action(name, parameters, conjunction(needs), effects)])
        some = [variable for variable in used_in(others, then) if variable not in scope]
        apart = [part for part in conjuncts(then) if not used_in(some, part)]
        joint = conjunction(part for part in conjuncts(then) if part not in apart)
        claim = conjunction((*apart, for_some(some, joint)))
        needs += [case.formula for case in cases(claim, scope, tuple(conditions))]
        return self.teaching([Action(name, parameters, conjunction(needs))])

    def _effect(self, case: Case) -> Effect:
        scope = case.variables, conjunction(case.conditions)
        match case.then:
            case Atom() as fact:
                return Effect(Operation.ADD, self._stored(fact), None, *scope)
            case Not(Atom() as fact):
                return Effect(Operation.DELETE, self._stored(fact), None, *scope)
            case Compare("=" | "increase" | "decrease" as operator, Atom() as fluent, amount):
                return Effect(Operation(operator.replace("=", "assign")), fluent, amount, *scope)
        raise RefusalError("An effect must be definite: not 'or', 'some' or a comparison.")

    def plan(self, parts: Parts) -> Teaching:
        (head,), conditions, _, steps = self._read(parts, Use.PURPOSE)
        if head.call is None and (
            head.postponed or as_assignment(head.goal) is None or isinstance(head.goal, Compare)
        ):
            self.refuse("A plan achieves one fact. Give each fact a plan of its own.")
        if head in steps:
            self.refuse("That plan would go round for ever.")
        name = f"to-{head.call.name}" if head.call else f"for-{atoms(head.goal)[0].name}"
        body = sequence(*steps, parameters=self.variables())
        return self.teaching([Method(name, body, head.call, head.goal, conjunction(conditions))])
