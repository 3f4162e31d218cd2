"""What the agent is doing, and why, from its goals and their notices; and what others are after."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bdi_agent.events.actors import ActorAnswer
from bdi_agent.events.beliefs import Origin
from bdi_agent.events.goals import Conclusion, GoalState, GoalSummary, Happening, Notice, Outcome
from bdi_agent.language.lexicon.inflection import Form
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import as_sentence, in_turn
from bdi_agent.language.requests import (
    goal_in_english,
    in_english,
    step_in_english,
    steps_in_english,
)
from bdi_agent.language.speech import said
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.formulas import TRUE, Formula, literal, unify
from bdi_agent.model.methods import NO_TASKS, Network, Subtask
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ROOT, Kind, Node, in_order, node_at, root_for
from bdi_agent.model.plans.purposes import plain_effects, plainly_linked, purposes

IN_ENGLISH = "in English"
"""Ends the origin of every goal that was asked for in a conversation."""

_MOST_STEPS = 6
_MOST_ALTERNATIVES = 2
_NEGLIGIBLE = 0.1
_STANDING = {
    GoalKind.MAINTAIN: "keep it so that",
    GoalKind.PROTECT: "keep it so that",
    GoalKind.AVOID: "never let it be that",
    GoalKind.PREVENT: "never let it be that",
    GoalKind.ESCAPE: "make it untrue that",
    GoalKind.AWAIT: "wait until",
    GoalKind.ENDURE: "wait as long as",
}
_SOURCES = {
    Origin.GIVEN: "I started out with that",
    Origin.TOLD: "I was told so",
    Origin.SENSED: "I saw that",
    Origin.ACTED: "I brought that about",
    Origin.INFERRED: "I inferred that",
    Origin.ASSUMED: "I assumed that",
}
_SOURCE = re.compile(f": ({'|'.join(_SOURCES)}) ")
_ENDINGS = {
    Outcome.ACHIEVED: "Done.",
    Outcome.ALREADY_TRUE: "That is so already.",
    Outcome.CANCELLED: "I have stopped.",
}


def purpose_of(goal: str, kind: GoalKind, lexicon: Lexicon) -> str:
    """What follows "to"."""
    if kind not in _STANDING:
        return goal_in_english(goal, lexicon)
    return f"{_STANDING[kind]} {in_english(f'{goal} is true', lexicon)}"


def doing(goals: Sequence[GoalSummary], lexicon: Lexicon) -> str:
    held = sorted((g for g in goals if not g.state.is_final), key=lambda goal: not goal.running)
    return " ".join(s for goal in held for s in _progress(goal, lexicon)) or "I am doing nothing."


def _progress(goal: GoalSummary, lexicon: Lexicon) -> Iterator[str]:
    purpose = purpose_of(goal.goal, goal.kind, lexicon)
    if goal.running:
        now = " and ".join(step_in_english(step, lexicon, Form.GERUND) for step in goal.running)
        yield f"I am {now}, in order to {purpose}."
    elif goal.state is GoalState.ACTIVE and goal.steps and goal.steps[0].startswith("wait for "):
        yield f"I am {step_in_english(goal.steps[0], lexicon, Form.GERUND)}, in order to {purpose}."
        return
    elif goal.state in (GoalState.PLANNING, GoalState.ACTIVE):
        yield f"I am working out how to {purpose}."
    else:
        idle = goal.kind in _STANDING and goal.state is GoalState.WAITING
        yield f"I mean to {purpose}" + ("." if idle else f", and {_state(goal, lexicon)}.")
    if goal.steps:
        later = [step_in_english(step, lexicon) for step in goal.steps[:_MOST_STEPS]]
        more = len(goal.steps) - len(later)
        yield f"Next I will {in_turn(later)}" + f", and {more} steps more" * bool(more) + "."


def _state(goal: GoalSummary | Notice, lexicon: Lexicon) -> str:
    reason = in_english(goal.text if isinstance(goal, Notice) else goal.reason, lexicon)
    link = "" if not reason else " " if reason.startswith(("for ", "by ", "until ")) else ": "
    return f"I am {goal.state}{link}{reason}"


def why(
    goals: Sequence[GoalSummary],
    notices: Mapping[str, Sequence[Notice]],
    lexicon: Lexicon,
    act: Network = NO_TASKS,
) -> str:
    """The answer to "Why?": of this act if one is named, or else of what it does or last did."""
    for goal in reversed(goals) if act.subtasks else ():
        steps = _steps_of(goal, notices.get(goal.id, ()))
        for at, step in enumerate(steps):
            if _is_meant(step, act.subtasks[0], lexicon.model):
                chain = _served(step, steps[at + 1 :], lexicon)
                return as_sentence(f"{chain}because {_who_wants(goal, lexicon)}")
        if goal_in_english(goal.goal, lexicon) == steps_in_english(act, lexicon):
            return as_sentence(f"because {_who_wants(goal, lexicon)}")
    if act.subtasks:
        return "I do not recall that from this conversation. `bdi why` knows the whole run."
    held = [goal for goal in goals if not goal.state.is_final and goal.kind not in _STANDING]
    if not goals:
        return "Nobody has asked me to do anything."
    goal = next((goal for goal in goals if goal.running), (held or goals)[-1])
    if goal.running:
        now = step_in_english(goal.running[0], lexicon, Form.GERUND)
        chain = _served(goal.running[0], goal.steps, lexicon)
        return f"I am {now} {chain}because {_who_wants(goal, lexicon)}."
    lines = [as_sentence(f"because {_who_wants(goal, lexicon)}")]
    troubles = (Happening.FAILED, Happening.REPLANNING, Happening.DIAGNOSED)
    setbacks = [n.text for n in notices.get(goal.id, ()) if n.happening in troubles and n.text]
    lines += [f"On the way, {in_english(text, lexicon)}." for text in setbacks[-1:]]
    reason = in_english(goal.reason, lexicon)
    if goal.state is GoalState.FAILED:
        lines.append(f"I could not: {reason}.")
    elif not goal.state.is_final and goal.kind not in _STANDING:
        lines.append(f"{_state(goal, lexicon)}.")
    return " ".join(lines)


def deeds(notices: Mapping[str, Sequence[Notice]], lexicon: Lexicon) -> str:
    """The steps of the last request that took any."""
    for each in reversed([*notices.values()]):
        if done := [n.text for n in each if n.happening is Happening.DONE]:
            steps = [step_in_english(step, lexicon) for step in done[-_MOST_STEPS:]]
            return f"The last that I did for you was to {in_turn(steps)}."
    return "I have done nothing in this conversation. `bdi why` knows the whole run."


def _is_meant(step: str, act: Subtask, model: Model) -> bool:
    return (
        unify(act.call, _call_in(step)) is not None
        if act.call
        else act.goal in effects_of(step, model)
    )


def proof_in_english(proof: str, lexicon: Lexicon) -> str:
    """What `bdi why` prints of a fact, as sentences."""
    lines = (in_english(line.strip(), lexicon) for line in proof.splitlines())
    worded = (_SOURCE.sub(lambda found: f": {_SOURCES[Origin(found[1])]} ", line) for line in lines)
    return " ".join(as_sentence(line.rstrip(":.")) for line in worded)


def _steps_of(goal: GoalSummary, notices: Sequence[Notice]) -> list[str]:
    done = (notice.text for notice in notices if notice.happening is Happening.DONE)
    return [*done, *goal.running, *goal.steps]


def _who_wants(goal: GoalSummary, lexicon: Lexicon) -> str:
    who = "you" if goal.origin.endswith(IN_ENGLISH) else goal.origin
    return f"{who} asked me to {purpose_of(goal.goal, goal.kind, lexicon)}"


def _served(step: str, later: Sequence[str], lexicon: Lexicon) -> str:
    """What a step brings about for the first later one that needs it."""
    model = lexicon.model
    if any(sensed.sensed_by[:1] == _call_in(step)[:1] for sensed in model.sensed):
        return "to find out what I need to know, "
    calls = [call for call in map(_call_in, (step, *later)) if call[0] in model.actions]
    nodes = [Node(id, ROOT, Kind.ACTION, call) for id, call in enumerate(calls, 1)]
    plan = plainly_linked(in_order([root_for(TRUE), *nodes]), model)
    for link in purposes(plan, 1)[:1] if calls[:1] == [_call_in(step)] else ():
        if link.value is not None:
            need = said(literal(link.fact, link.value), lexicon)
            purpose = step_in_english(str(plan.by_id[node_at(link.consumer)]), lexicon)
            return f"so that {need}, which I need to {purpose}, "
    return ""


def _call_in(step: str) -> tuple[str, ...]:
    return tuple(step.strip("()").split()) or ("",)


def effects_of(step: str, model: Model) -> set[Formula]:
    effects = plain_effects(_call_in(step), model).items()
    return {literal(fact, value) for fact, value in effects if value is not None}


def report(event: Notice | Conclusion, lexicon: Lexicon) -> str:
    """What is worth saying aloud of a goal's progress; often nothing."""
    if isinstance(event, Conclusion):
        reason = in_english(event.reason, lexicon)
        return _ENDINGS.get(event.outcome) or f"I could not do that: {reason or event.outcome}."
    if event.happening is Happening.STARTED:
        return f"I am {step_in_english(event.text, lexicon, Form.GERUND)}."
    if event.happening in (Happening.WAITING, Happening.SUSPENDED):
        return f"{_state(event, lexicon)}."
    openings = {Happening.FAILED: "That went wrong:", Happening.REPLANNING: "I must think again:"}
    opening = openings.get(event.happening)
    return f"{opening} {in_english(event.text, lexicon)}." if opening and event.text else ""


def intent(actor: str, answer: ActorAnswer, lexicon: Lexicon) -> str:
    who = lexicon.name(actor) if actor in lexicon.model.objects else actor.capitalize()
    if not answer.candidates:
        reason = f": {in_english(answer.reason, lexicon)}" if answer.reason else ""
        return f"I don't know what {who} is trying to do{reason}."
    best, *others = answer.candidates
    sure = "is" if best.probability > 0.9 else "is probably" if best.probability > 0.5 else "may be"
    text = f"{who[0].upper()}{who[1:]} {sure} trying to {goal_in_english(best.goal, lexicon)}"
    for other in others[:_MOST_ALTERNATIVES]:
        if other.probability >= _NEGLIGIBLE:
            text += f", or else to {goal_in_english(other.goal, lexicon)}"
    if best.next and not best.done and "?" not in best.next[0]:
        text += f". The next step would be to {goal_in_english(best.next[0], lexicon)}"
    return f"{text}."
