"""Requests as wishes, and wishes and steps in English."""

import re
from contextlib import suppress
from dataclasses import replace

from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.inflection import Form
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.meaning.logic import for_some, is_inequality
from bdi_agent.language.meaning.meanings import Request
from bdi_agent.language.speech import Speaker, UnsayableError
from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.amendments import prepared, stated_steps
from bdi_agent.model.declared.wishes import GoalKind, Wish
from bdi_agent.model.errors import InputError
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Formula,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
    negation,
    substitute,
)
from bdi_agent.model.methods import NO_TASKS, Network, Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Source, parse
from bdi_agent.model.pddl.writer import write_goal, write_network
from bdi_agent.model.state import State
from bdi_agent.model.text import formula_from_text, network_from_text

_BRACKETS = re.compile(r"[()]")
_VERDICT = re.compile(r" is (true|false|unknown)\b")


def aim_of(steps: Network, model: Model) -> tuple[Formula, Network]:
    """A lone goal is left to the planner. An action comes after what it needs."""
    (first, *others) = steps.subtasks
    if first.call or others or first.postponed:
        return TRUE, prepared(steps, (), model)
    return for_some(steps.parameters, conjunction((steps.constraints, first.goal))), NO_TASKS


def wish_for(request: Request, model: Model) -> Wish:
    goal, tasks = aim_of(request.steps, model)
    if tasks.subtasks and request.kind is not GoalKind.ACHIEVE:
        advice = "Say when it is not allowed, as in 'you cannot ... if ...', or say 'keep ...'"
        raise RefusalError(f"I can rule out a situation, but not an action. {advice}.")
    names = {step.call.name for step in tasks.subtasks if step.call}
    if not names.isdisjoint(model.predicates):
        # Written bare, a call with a predicate's name would be read as that fact.
        return Wish(f"(:htn {write_network(tasks)})")
    return Wish(write_goal(goal, tasks), request.kind)


def needless(request: Request, state: State) -> Formula | None:
    """What a lone action brings about, if that is so already and must first be undone to do it."""
    (step, *others), model = request.steps.subtasks, state.model
    action = model.actions.get(step.call.name) if step.call else None
    if others or step.call is None or action is None or request.kind is not GoalKind.ACHIEVE:
        return None
    binding = action.bind(step.call.terms)
    added = (e.target for e in action.all_effects if e.operation is Operation.ADD and not e.scope)
    result = substitute(conjunction(added), binding)
    possible = for_some(request.steps.parameters, substitute(action.precondition, binding))
    known = result != TRUE and not free_variables(result)
    return result if known and truth(result, state) and truth(possible, state) is False else None


def obstacle(request: Request, state: State) -> Formula | None:
    """A precondition of a requested action that is false, and that nothing will change."""
    model = state.model
    fluid = model.changeable | {sensed.pattern[0] for sensed in model.sensed if sensed.observed}
    fluid |= {fact[0] for demon in model.knowledge.demons for fact, _ in demon.believes}
    for call in (step.call for step in request.steps.subtasks if step.call):
        action = model.actions.get(call.name, Action(call.name))
        binding = dict(zip(action.variables, call.terms[1:], strict=False))
        for need in conjuncts(substitute(action.precondition, binding)):
            read = [name for atom in atoms(need) for name in model.base_names(atom.name)]
            if fluid.isdisjoint(read) and not free_variables(need) and truth(need, state) is False:
                return need
    return None


def steps_in_english(steps: Network, lexicon: Lexicon, form: Form = Form.BASE) -> str:
    """In a request, different phrases are different things without saying so."""
    stated = stated_steps(steps, lexicon.model) if steps.subtasks[1:] else steps.subtasks
    try:
        unequal = filter(is_inequality, conjuncts(steps.constraints))
        return Speaker(lexicon, steps.parameters, unequal).steps(stated, form)
    except UnsayableError:
        return " and then ".join(str(step.call or step.goal) for step in stated)


def goal_in_english(text: str, lexicon: Lexicon, form: Form = Form.BASE) -> str:
    """The text of a wish, or of a goal with variables, as what to do."""
    try:
        return steps_in_english(_steps_in(text, lexicon.model), lexicon, form)
    except InputError:
        return text


def _steps_in(text: str, model: Model) -> Network:
    if text.startswith("(:htn "):
        return network_from_text(text[len("(:htn ") : -1])
    formula = formula_from_text(f"(and {text})")
    variables = infer_parameters(list(parse(Source("", text))), model)
    calls = [p for p in conjuncts(formula) if isinstance(p, Atom) and _is_call(p, model)]
    goal = conjunction(part for part in conjuncts(formula) if part not in calls)
    limits: Formula = TRUE
    if isinstance(goal, Quantified) and not goal.universal:
        variables += goal.variables
        limits = conjunction(filter(is_inequality, conjuncts(goal.body)))
        goal = conjunction(part for part in conjuncts(goal.body) if not is_inequality(part))
    steps = (*map(Subtask, calls), *[Subtask(goal=goal)] * (goal != TRUE))
    return replace(sequence(*steps, parameters=variables), constraints=limits)


def _is_call(atom: Atom, model: Model) -> bool:
    return model.is_call(atom.name)


def step_in_english(text: str, lexicon: Lexicon, form: Form = Form.BASE) -> str:
    """A step as a plan prints it."""
    if text.startswith("wait for "):
        verb = "waiting" if form is Form.GERUND else "wait"
        return f"{verb} until {in_english(text.removeprefix('wait for ') + ' is true', lexicon)}"
    if text.startswith("plan for "):
        verb = "working" if form is Form.GERUND else "work"
        return f"{verb} out how to {goal_in_english(text.removeprefix('plan for '), lexicon)}"
    text = text.removeprefix("follow ")
    if not text.startswith("("):
        return in_english(text, lexicon)
    call = Atom(tuple(text.strip("()").split()))
    return steps_in_english(sequence(Subtask(call)), lexicon, form)


def in_english(text: str, lexicon: Lexicon) -> str:
    """One of the agent's own reasons, with the PDDL in it put into words."""
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKETS.finditer(text):
        depth = max(depth + (1 if bracket[0] == "(" else -1), 0)
        if bracket[0] == "(" and depth == 1:
            pieces.append(text[start : bracket.start()])
            start = bracket.start()
        elif not depth:
            verdict = _VERDICT.match(text, bracket.end())
            written = text[start : bracket.end()]
            english = _translated(written, verdict[1] if verdict else "", lexicon)
            pieces.append(english or written)
            start = verdict.end() if verdict and english else bracket.end()
    return "".join((*pieces, text[start:]))


def _translated(text: str, verdict: str, lexicon: Lexicon) -> str:
    """With the verdict that follows it, such as "false". Empty if it cannot be done."""
    model, ending = lexicon.model, f" is {verdict}" * bool(verdict)
    try:
        formula = formula_from_text(text)
        variables = infer_parameters(list(parse(Source("", text))), model)
        terms = (term for atom in atoms(formula) for term in atom.terms[1:])
        if not all(is_variable(term) or term in model.objects for term in terms):
            return ""
        speaker = Speaker(lexicon, variables)
        if isinstance(formula, Atom) and formula.name in model.functions:
            return speaker.amount(formula) + ending
        if isinstance(formula, Atom) and _is_call(formula, model):
            return f"'{goal_in_english(text, lexicon)}'{ending}"
        if verdict == "false":
            with suppress(UnsayableError):
                return speaker.statement(negation(formula))
            return f"it is not so that {Speaker(lexicon, variables).statement(formula)}"
        english = speaker.statement(formula)
    except (InputError, UnsayableError):
        return ""
    return {"": f"'{english}'", "unknown": f"I don't know if {english}"}.get(verdict, english)
