"""Says why no finding could give a plan, so that the robot does not look in vain."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bdi_agent.events.planning import Verdict
from bdi_agent.model.facts import Fact, show, show_value
from bdi_agent.model.model import Model, Timed
from bdi_agent.model.patterns import overlap
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.diagnosis import diagnose, is_beyond_hope
from bdi_agent.planning.steps import NO_SEQUENCE, Found, Task
from bdi_agent.planning.unknowns.closed_world import unknown_facts
from bdi_agent.planning.unknowns.relevance import relevant_unknowns

# With more unknown facts than this, the check would hold up every look.
_MOST_FINDINGS = 1000


def futility(task: Task, budget: Budget) -> Found | None:
    """Why the goal is out of reach even if all that can be found out turns out well."""
    state, model = task.state, task.state.model
    unknown = (fact for name in sorted(model.sensed_names) for fact in unknown_facts(state, name))
    findings = list(islice((f for f in unknown if _may_be_learnt(f, model)), _MOST_FINDINGS + 1))
    if len(findings) > _MOST_FINDINGS:
        return None
    # As timed facts they count both as attainable and as changeable, so either value will do.
    luck = (Timed(math.inf, fact, 0.0 if fact[0] in model.functions else True) for fact in findings)
    lucky = replace(model, timed=(*model.timed, *luck))
    hopeful = task.within(lucky)
    with suppress(OutOfTimeError):
        # Where no unknown fact matters, nothing is looked for and the search's own proof stands.
        if is_beyond_hope(hopeful, budget) and (
            relevant := list(relevant_unknowns(state, task.goal, budget))
        ):
            for fact in relevant:
                if not _may_be_learnt(fact, model):
                    return Found(Verdict.NOT_FOUND, reason=unknowable(fact, model))
            return whatever_is_found(diagnose(hopeful, budget, searching=False))
    return None


def whatever_is_found(diagnosis: str | None) -> Found:
    reason = f"{diagnosis or NO_SEQUENCE.reason}, whatever is still to be found out"
    return Found(Verdict.NOT_FOUND, reason=reason)


def unknowable(fact: Fact, model: Model) -> str:
    reason = f"{show(fact)} is unknown, and nothing can find it out"
    if fact[0] in model.functions and not model.is_open(fact):
        return f"{reason}; give it a value, such as {show_value(fact, 0.0)}"
    return reason


def _may_be_learnt(fact: Fact, model: Model) -> bool:
    """Whether a sensor may settle it, or a conclusion from what a sensor reports."""
    if model.is_sensed(fact) or model.sensing_calls(fact):
        return True
    concluded = [evidence.conclusion for evidence in model.knowledge.evidence]
    concluded += [pattern for demon in model.knowledge.demons for pattern, _ in demon.believes]
    return any(overlap(fact, pattern) for pattern in concluded)
