"""Whatever is said of a fact, a rule or a plan parses back to the same thing."""

from itertools import permutations
from random import Random

import pytest
from talks import BLOCKS, DISHES, PLANS, SITUATION, Talk

from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import sentences
from bdi_agent.language.meaning.discourse import Context
from bdi_agent.language.meaning.logic import apart, cases, for_some, used_in, with_rivals_apart
from bdi_agent.language.meaning.meanings import Teaching
from bdi_agent.language.meaning.reading import readings
from bdi_agent.language.paraphrases import doubt
from bdi_agent.language.recital import recite
from bdi_agent.language.teaching import lesson_for
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.amendments import falls_under, stated_steps
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.facts import Assignment
from bdi_agent.model.formulas import (
    Atom,
    Equal,
    Not,
    Parameter,
    Quantified,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
)
from bdi_agent.model.implications import constraint_against
from bdi_agent.model.methods import Method, Subtask, sequence
from bdi_agent.model.state import State

from minds import write_agent

WORKSHOP = """
(define (domain workshop)
  (:types tool part - item  item room)
  (:predicates (robot-at ?r - room) (in ?i - item ?r - room) (holding ?i - item) (hand-empty)
               (door_open ?r - room) (connected ?a ?b - room) (fits ?t - tool ?p - part)
               (road ?a ?b - room) (between ?a ?b ?c - room) (joins ?t - tool ?a ?b - part)
               (is-sharp ?t - tool) (at ?i - item ?r - room) (docked))
  (:functions (charge) (weight ?i - item))
  (:task repair :parameters (?p - part ?r - room))
  (:action move :parameters (?from ?to - room))
  (:action pick-up :parameters (?i - item))
  (:action fasten :parameters (?p - part ?t - tool))
  (:action rest))
"""
OBJECTS = "objects: {tool: [saw, t2], part: [a, bolt-1], room: [lab, room_b, r3]}"


@pytest.fixture(
    scope="module", params=["workshop", "treasure_hunt", "blocks_world", "1990", "dishes"]
)
def model(request, tmp_path_factory):
    if request.param == "workshop":
        return load_agent(write_agent(tmp_path_factory.mktemp("agent"), OBJECTS, WORKSHOP)).model
    texts = {"1990": (BLOCKS, PLANS, SITUATION), "dishes": (DISHES,)}
    taught = texts.get(request.param)
    return (Talk("empty", *taught) if taught else Talk(request.param)).beliefs().model


class Inventor:
    """Draws pieces of knowledge in a model's terms, without regard to how they are said."""

    def __init__(self, model, seed):
        self.model, self.random, self.variables = model, Random(seed), []
        self.stored = [n for n in model.predicates if n not in model.derived and ":" not in n]

    def term(self, types, fresh, ground):
        model, random = self.model, self.random
        old = [v.name for v in self.variables if falls_under(v.types, types, model)]
        names = list(model.objects_of(*types))
        if names and (ground or random.random() < 0.15 or not (old or fresh)):
            return random.choice(names)
        if old and (not fresh or random.random() < 0.5):
            return random.choice(old)
        self.variables.append(Parameter(f"?v{len(self.variables)}", types[:1]))
        return self.variables[-1].name

    def atom(self, signatures=None, fresh=False, ground=False):
        name = self.random.choice(list(signatures or self.stored))
        declared = (signatures or self.model.predicates)[name]
        return Atom((name, *(self.term(p.types, fresh, ground) for p in declared)))

    def literal(self):
        return self.atom() if self.random.random() < 0.6 else Not(self.atom())

    def condition(self):
        parts = [self.atom(fresh=True) for _ in range(self.random.randint(1, 2))]
        parts += [self.literal() for _ in range(self.random.randint(0, 1))]
        for first, second in permutations(self.variables, 2):
            if (
                first.name < second.name
                and first.types == second.types
                and self.random.random() < 0.5
            ):
                parts.append(apart(first.name, second.name))
        return conjunction(dict.fromkeys(parts))

    def fact(self):
        if self.model.functions and self.random.random() < 0.3:
            number = self.random.choice([0.0, 3.0, -2.0, 0.25, 1234.5])
            return Assignment(self.atom(self.model.functions, ground=True).terms, number)
        return Assignment(self.atom(ground=True).terms, self.random.random() < 0.5)

    def constraint(self):
        condition, denied = self.condition(), self.atom(fresh=True)
        if denied in conjuncts(condition):
            return None
        variables = tuple(self.variables)
        return with_rivals_apart(constraint_against("c", variables, condition, denied, self.model))

    def demon(self):
        condition, then = self.condition(), self.atom()
        return Demon("d", tuple(self.variables), condition, (Assignment(then.terms, True),))

    def head(self):
        action = self.random.choice(list(self.model.actions.values()))
        self.variables = [p._replace(name=f"?p{at}") for at, p in enumerate(action.parameters)]
        return action.name, tuple(self.variables)

    def precondition(self):
        name, parameters = self.head()
        if self.random.random() < 0.6:
            needs = (self.literal() for _ in range(self.random.randint(1, 3)))
            return Action(name, parameters, conjunction(dict.fromkeys(needs)))
        need = self.atom(fresh=True)
        own = self.variables[len(parameters) :]
        if own and self.random.random() < 0.5:
            return Action(name, parameters, Quantified(True, tuple(own), Not(need)))
        return Action(name, parameters, for_some(own, need))

    def effect(self):
        name, parameters = self.head()
        condition = self.atom(fresh=True) if self.random.random() < 0.4 else conjunction(())
        effects = []
        for _ in range(self.random.randint(1, 3)):
            operation = self.random.choice([Operation.ADD, Operation.DELETE])
            target = self.atom()
            own = used_in(self.variables[len(parameters) :], condition, target)
            effects.append(Effect(operation, target, None, own, condition))
        return Action(name, parameters, effects=tuple(dict.fromkeys(effects)))

    def plan(self):
        tasks = {
            n: p for n, p in self.model.tasks.items() if all(not m.row for m in self.model.methods)
        }
        head = self.atom(tasks or None, fresh=True)
        context = self.condition() if self.random.random() < 0.5 else conjunction(())
        actions = {name: action.parameters for name, action in self.model.actions.items()}
        steps = [Subtask(self.atom(actions, fresh=True)) for _ in range(self.random.randint(1, 3))]
        steps += [Subtask(goal=self.literal())] * self.random.randint(0, 1)
        if Subtask(goal=head) in steps:
            return None
        body = sequence(*steps, parameters=tuple(self.variables))
        return (
            Method("m", body, head, context=context)
            if tasks
            else Method("m", body, None, head, context)
        )


def claims(piece, model):
    """Each as its variables and a set of labelled formulas."""
    match piece:
        case Constraint(_, variables, facts, guard):
            return [(variables, [("not all", f) for f in (*map(Atom, facts), *conjuncts(guard))])]
        case Demon(_, variables, condition, believes):
            then = [(value, Atom(fact)) for fact, value in believes]
            return [(variables, [*(("if", c) for c in conjuncts(condition)), *then])]
        case Method():
            steps = enumerate(s.call or s.goal for s in stated_steps(piece.body, model))
            parts = [("for", piece.head), *(("if", c) for c in conjuncts(piece.context)), *steps]
            return [(piece.body.parameters, parts)]
    head = ("of", Atom((piece.name, *piece.variables)))
    found = []
    for variables, conditions, then in cases(piece.precondition):
        label = "needs"
        if isinstance(then, Quantified):
            label, variables, then = "needs some", variables + then.variables, then.body
        parts = [head, *(("if", c) for c in conditions), (label, then)]
        found.append((piece.parameters + variables, parts))
    for e in piece.effects:
        parts = [head, *(("if", c) for c in conjuncts(e.condition)), (e.operation, e.target)]
        found.append((piece.parameters + e.variables, parts))
    return found


def canonical(variables, parts):
    """The same for claims that differ only in order and in the names of their variables."""
    used = [v for v in variables if any(v.name in free_variables(part) for _, part in parts)]

    def shown(formula):
        unequal = isinstance(formula, Not) and isinstance(formula.part, Equal)
        return str(apart(formula.part.left, formula.part.right) if unequal else formula)

    def uses(variable):
        names = {v.name: "?other" for v in used} | {variable.name: "?this"}
        return sorted(f"{label} {shown(substitute(part, names))}" for label, part in parts)

    names = {v.name: f"?{v.types}{uses(v)}" for v in used}
    return frozenset(f"{label} {shown(substitute(part, names))}" for label, part in parts)


def heard(text, lexicon):
    (sentence,) = sentences(text)
    found = readings(sentence, Context(lexicon, State(lexicon.model)))
    assert len(found) == 1, doubt([each.meaning for each in found], lexicon)
    assert not found[0].meaning.new_words, text
    return found[0].meaning


def test_facts_parse_back(model):
    lexicon = Lexicon(model)
    for seed in range(60):
        teaching = Teaching(facts=(Inventor(model, seed).fact(),))
        (clause,) = lesson_for(teaching, lexicon).clauses
        assert heard(clause, lexicon) == teaching, clause


@pytest.mark.parametrize("kind", ["constraint", "demon", "precondition", "effect", "plan"])
def test_rules_and_plans_parse_back(model, kind):
    lexicon, seeds = Lexicon(model), range(20)
    pieces = list(filter(None, (getattr(Inventor(model, seed), kind)() for seed in seeds)))
    assert len(pieces) > len(seeds) / 2
    for piece in pieces:
        clauses = list(recite(piece, lexicon))
        back = [each for clause in clauses for each in heard(clause, lexicon).pieces]
        expected = {canonical(*claim) for claim in claims(piece, model)}
        assert {canonical(*c) for each in back for c in claims(each, model)} == expected, clauses


@pytest.mark.parametrize("texts", [(BLOCKS, PLANS, SITUATION), (DISHES,)])
def test_all_that_one_agent_recites_teaches_another(texts):
    first = Talk("empty", *texts)
    second = Talk("empty", first.say("What do you know?"), first.say("What do you believe?"))
    order = "Tidy the mug." if texts == (DISHES,) else "Pile A on B on C."
    assert second.say(order) == first.say(order)
    assert second.deeds == first.deeds != []
