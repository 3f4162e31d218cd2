"""Answers "How would you ...?" by planning, and does nothing."""

from collections.abc import Iterator
from dataclasses import replace

from bdi_agent.events.beliefs import BeliefSnapshot
from bdi_agent.events.planning import PlanRequest, Verdict
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import as_sentence, in_turn
from bdi_agent.language.requests import aim_of, in_english, step_in_english, steps_in_english
from bdi_agent.model.amendments import stated_steps
from bdi_agent.model.evaluator import Query
from bdi_agent.model.formulas import (
    Atom,
    Not,
    as_assignment,
    conjuncts,
    free_variables,
    substitute,
    unify,
)
from bdi_agent.model.methods import Network, Subtask, sequence
from bdi_agent.model.plans import Plan
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve

_SECONDS_TO_PLAN = 5.0


def preview(steps: Network, snapshot: BeliefSnapshot, state: State, lexicon: Lexicon) -> str:
    goal, tasks = aim_of(steps, lexicon.model)
    request = PlanRequest(0, lexicon.model, state.assignments(), goal, tasks, _SECONDS_TO_PLAN)
    elapsed = snapshot.time - snapshot.started
    answer = solve(replace(request, elapsed=elapsed, likelihoods=snapshot.likelihoods))
    purpose = f"To {steps_in_english(steps, lexicon)}, I would"
    outline = next(_outlines(steps, answer.plan, state, lexicon), "")
    if answer.verdict is not Verdict.SOLVED:
        reason = in_english(answer.reason, lexicon)
        if outline:
            return f"{purpose} {outline}. But I see no way to do that from here: {reason}."
        return f"I see no way to {steps_in_english(steps, lexicon)}: {reason}."
    actions = in_turn([step_in_english(str(step), lexicon) for step in answer.plan.steps])
    if not outline:
        return f"{purpose} {actions or 'do nothing: that is so already'}."
    detail = f"from here, I would {actions}" if actions else "that is so already"
    return f"{purpose} {outline}." + f" {as_sentence(detail)}" * (actions != outline)


def _outlines(steps: Network, plan: Plan, state: State, lexicon: Lexicon) -> Iterator[str]:
    """The steps of each method for it, first of the one that the plan takes; or a goal's parts."""
    (step, *others), model = steps.subtasks, lexicon.model
    if others:
        return
    if len(conjuncts(step.goal)) > 1:
        parts = (Subtask(goal=part) for part in conjuncts(step.goal))
        yield steps_in_english(sequence(*parts, parameters=steps.parameters), lexicon)
    taken = next((node.method for node in plan.nodes if node.method), "")
    fact, value = (step.call.terms, None) if step.call else as_assignment(step.goal) or ((), None)
    for method in sorted(model.methods, key=lambda method: method.name != taken):
        gives = None if method.task else not isinstance(method.achieves, Not)
        binding = unify(method.head, fact) if gives == value and not method.row else None
        if binding is None or (plan.nodes and method.name != taken):
            continue
        own = [p for p in method.body.parameters if p.name not in binding]
        if not free_variables(step.call or step.goal):
            chosen = [p for p in own if p.name in free_variables(method.context)]
            found = next(Query(chosen, substitute(method.context, binding)).solutions(state), None)
            if found is None:
                continue
            binding |= found
        body = [
            replace(
                s, call=s.call and Atom(s.call.ground(binding)), goal=substitute(s.goal, binding)
            )
            for s in stated_steps(method.body, model)
        ]
        if body and not any(s.call and "." in s.call.name for s in body):
            yield steps_in_english(sequence(*body, parameters=(*own, *steps.parameters)), lexicon)
