"""Proves without search that goals exclude each other, or that nothing achieves one."""

from collections.abc import Sequence

from bdi_agent.model.facts import show_value
from bdi_agent.model.formulas import Formula, conjuncts, negation
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.conflicts import Conflicts, Members
from bdi_agent.planning.analysis.literals import Literal, literals
from bdi_agent.planning.unknowns.closed_world import doubtful_names

_MOST_NAMED = 8


def contradiction(goal: Formula, state: State) -> str | None:
    """Why the goal holds in no state at all, if that is plain."""
    parts = dict.fromkeys(conjuncts(goal))
    for part in parts:
        if negation(part) in parts:
            return f"{part} and {negation(part)} exclude each other"
    wanted = dict.fromkeys(literals(goal, state.model))
    for fact, value in wanted:
        if (fact, not value) in wanted:
            return _exclusion([(fact, value), (fact, not value)])
    return None


def illegality(goal: Formula, state: State) -> str | None:
    """Why the goal holds in no legal state, whatever the unknown facts are, if that is plain."""
    conflicts = Conflicts(state, doubtful_names(state))
    # A goal that no action achieves may hold already, or come about by itself.
    ours = [each for each in dict.fromkeys(literals(goal, state.model)) if conflicts.ways(each)]
    return refusal(ours, state, conflicts)


def refusal(goals: Sequence[Literal], state: State, conflicts: Conflicts) -> str | None:
    """Why no state that can be reached has all these literals, if that is plain."""
    members = conflicts.index(fact for fact, value in goals if value)
    for fact, value in goals:
        for rival in conflicts.rivals(fact, members) if value else ():
            return _exclusion([(fact, True), (rival, True)])
    stuck = _never_last(goals, conflicts, members)
    for goal in stuck:
        if bool(state.get(goal[0])) is not goal[1]:
            if not stuck[goal]:
                return f"{show_value(*goal)} cannot be reached: no action achieves it"
            return _exclusion(_entangled(goal, stuck))
    return None


def _never_last(
    goals: Sequence[Literal], conflicts: Conflicts, members: Members
) -> dict[Literal, list[dict[Literal, None]]]:
    """The largest set in which each way to achieve a goal leaves a goal of the set false.

    No action can complete such a set, so it holds already or never will. Each goal comes with the
    goals that each of its ways spoils.
    """
    stuck: dict[Literal, list[dict[Literal, None]]] = {goal: [] for goal in goals}
    spoilers: dict[Literal, list[tuple[Literal, dict[Literal, None]]]] = {g: [] for g in goals}
    free = []
    for goal in stuck:
        for way in conflicts.ways(goal):
            victims = {other: None for other in conflicts.spoiled(way, members) if other in stuck}
            if not victims:
                free.append(goal)
                break
            stuck[goal].append(victims)
            for victim in victims:
                spoilers[victim].append((goal, victims))
    while free:
        goal = free.pop()
        if stuck.pop(goal, None) is not None:
            for spoiler, victims in spoilers[goal]:
                del victims[goal]
                if not victims:
                    free.append(spoiler)
    return stuck


def _entangled(goal: Literal, stuck: dict[Literal, list[dict[Literal, None]]]) -> list[Literal]:
    found = {goal: None}
    frontier = [goal]
    while frontier:
        for victims in stuck[frontier.pop()]:
            if found.keys().isdisjoint(victims):
                frontier.append(next(iter(victims)))
                found[frontier[-1]] = None
    return list(found)


def _exclusion(goals: Sequence[Literal]) -> str:
    *others, last = (show_value(*goal) for goal in goals)
    if not others:
        return f"{last} cannot be reached: no action can leave it true"
    if len(others) >= _MOST_NAMED:
        others, last = others[:_MOST_NAMED], f"{len(goals) - _MOST_NAMED} more"
    return f"{', '.join(others)} and {last} exclude each other"
