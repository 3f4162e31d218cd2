"""Holds an actor's expected plan against what we believe, to find the step where it stopped."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bdi_agent.actors.acts import changes_by, precondition_of
from bdi_agent.actors.imagination import Expectation
from bdi_agent.events.actors import Finding, Standing
from bdi_agent.model.evaluator import instances, truth
from bdi_agent.model.facts import Fact, Value, show, show_value
from bdi_agent.model.formulas import (
    And,
    Atom,
    Formula,
    Not,
    Or,
    Quantified,
    atoms,
    conjuncts,
    substitute,
)
from bdi_agent.model.plans import ANY, Kind
from bdi_agent.model.state import State
from bdi_agent.model.support import support

_MOST_DOUBTS = 8
_CASES_TRIED = 500
_DEEPEST_RULE = 6


@dataclass
class _Step:
    call: Fact
    changes: Mapping[Fact, Value]
    needs: dict[Formula, list["_Step"]]
    """Each part of its precondition, with the earlier steps that were to see to it."""
    happened: bool | None = None
    evidence: str = ""
    standing: Standing = Standing.SUSPECT


def findings(expected: Expectation, ours: State, theirs: State) -> tuple[Finding, ...]:
    """One for each action, in the plan's order. `theirs` is the actor's view as it is now."""
    steps = _projected(expected, theirs)
    _gather_evidence(steps, expected, ours)
    found = []
    for step in steps:
        step.standing, reason = _judged(step, ours, theirs)
        for need, makers in step.needs.items() if step.standing is Standing.RULED_OUT else ():
            if not makers and truth(need, ours) is False and truth(need, theirs):
                reason += f"; and it is wrong to believe {need}"
        doubts = [fact for need in step.needs for fact in unknowns(need, ours)]
        doubts += [fact for fact in step.changes if ours.get(fact) is None]
        doubts = [*dict.fromkeys(doubts)] if step.standing is Standing.SUSPECT else []
        found.append(Finding(step.call, step.standing, reason, tuple(doubts[:_MOST_DOUBTS])))
    return tuple(found)


def _projected(expected: Expectation, view: State) -> list[_Step]:
    state = State(view.model.fully_known(), expected.start.items())
    makers: dict[Fact, _Step] = {}
    steps = []
    for call in (node.call for node in expected.steps if node.kind is Kind.ACTION):
        needs = {
            part: [*_makers_of(support(part, state, {}), makers)]
            for part in conjuncts(precondition_of(call, state.model))
        }
        steps.append(step := _Step(call, changes_by(call, state), needs))
        state.restore(step.changes)
        makers |= dict.fromkeys(step.changes, step)
    return steps


def _makers_of(facts: Sequence[Fact], makers: Mapping[Fact, _Step]) -> Iterator[_Step]:
    return (step for fact, step in makers.items() if fact in facts or (fact[0], ANY) in facts)


def _gather_evidence(steps: Sequence[_Step], expected: Expectation, ours: State) -> None:
    """From the end: a step that happened vouches for those that it needed."""
    hidden: set[Fact] = set()
    """What a later step may have changed again."""
    for step in reversed(steps):
        known = {f: value for f, value in step.changes.items() if ours.get(f) is not None}
        against = [f for f, value in known.items() if ours.get(f) != value and f not in hidden]
        # That something is false again, as it is most of the time, shows little.
        telling = [f for f, v in known.items() if ours.get(f) == v and (v or len(known) == 1)]
        if step.call in expected.seen:
            step.happened, step.evidence = True, "it was seen"
        elif step.happened is None and against:
            step.happened, step.evidence = False, show_value(against[0], ours.get(against[0]))
        elif step.happened is None and telling and _was_barred(step, ours, hidden):
            step.happened, step.evidence = False, "what it does has come about otherwise"
        elif step.happened is None and telling:
            step.happened, step.evidence = True, show_value(telling[0], known[telling[0]])
        if step.happened is not False:
            hidden.update(step.changes)
        for earlier in (each for makers in step.needs.values() for each in makers):
            if step.happened and not earlier.happened:
                earlier.happened, earlier.evidence = True, f"{show(step.call)} needed it"


def _was_barred(step: _Step, ours: State, hidden: set[Fact]) -> bool:
    """Whether it needs something that is false, and that the plan would have left true."""
    changing = {*hidden, *step.changes}
    false = (need for need in step.needs if truth(need, ours) is False)
    return any(changing.isdisjoint(support(need, ours, {})) for need in false)


def _judged(step: _Step, ours: State, theirs: State) -> tuple[Standing, str]:
    if step.happened:
        return Standing.DONE, step.evidence
    unsure = []
    for need, makers in step.needs.items():
        holds = truth(need, ours)
        used_up = step.happened is None and any(a.terms in step.changes for a in atoms(need))
        if holds is False and not used_up:
            if not all(maker.happened for maker in makers):
                return Standing.RULED_OUT, f"it never came to that: {need} is false"
            mistaken = "; it believes otherwise" * bool(truth(need, theirs))
            return Standing.FAILED, f"it needs {need}, which is false{mistaken}"
        if not holds:
            unsure.append(need)
            for maker in makers:
                if maker.standing in (Standing.FAILED, Standing.RULED_OUT):
                    return Standing.RULED_OUT, f"it never came to that, without {show(maker.call)}"
    for need in step.needs:
        if truth(need, ours) and not truth(need, theirs):
            standing = Standing.SUSPECT if step.happened is None else Standing.FAILED
            return standing, f"it does not know that {need}"
    if step.happened is None:
        effect = next((show_value(*change) for change in step.changes.items()), "it was done")
        return Standing.SUSPECT, f"it may never have happened: we do not know whether {effect}"
    if unsure:
        return Standing.SUSPECT, f"it has not happened, though perhaps {unsure[0]}"
    return Standing.FAILED, f"nothing known stands in its way, and yet {step.evidence}"


def unknowns(formula: Formula, state: State, depth: int = 0) -> Iterator[Fact]:
    """The stored facts that leave it unknown."""
    if depth > _DEEPEST_RULE or truth(formula, state) is not None:
        return
    parts: Sequence[Formula] = ()
    match formula:
        case Atom(fact) if fact[0] in state.model.derived:
            parts, depth = [substitute(*way) for way in state.model.ways_to_derive(fact)], depth + 1
        case Not(part):
            parts = [part]
        case And() | Or():
            parts = formula.parts
        case Quantified(_, variables, body):
            cases = islice(instances(variables, state.model), _CASES_TRIED)
            parts = [substitute(body, case) for case in cases]
        case _:
            yield from (atom.terms for atom in atoms(formula) if state.get(atom.terms) is None)
    for part in parts:
        yield from islice(unknowns(part, state, depth), _MOST_DOUBTS)
