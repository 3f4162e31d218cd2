"""A few hundred seeds of the chaos benchmark, and proof that each of its rules can be broken."""

import pytest

from bdi_agent.deliberation.answers import Answers
from bdi_agent.deliberation.diary import Diary
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.pauses import Pauses
from bdi_agent.deliberation.roll import Roll
from bdi_agent.events.goals import Outcome
from bdi_agent.execution.inquiry import Inquiry
from bdi_agent.execution.tree import PlanTree
from bdi_agent.perception.receipts import Receipts
from benchmarks.chaos import mission_for
from benchmarks.chaos_missions import MISSIONS
from benchmarks.chaos_trial import Trial, Violation

ADVANCE, TICK = Goal.advance, PlanTree.tick_once


def walk_away(goal):
    if goal.current and goal.current.course.running:
        goal.end(Outcome.CANCELLED, "")
        goal.conclude()
    else:
        ADVANCE(goal)


def press_on(tree):
    tree._run.ready |= tree._run.workshop.beliefs.has_a_gap
    TICK(tree)


FAULTS = {
    "goals are not stored": ("lost", Diary, "recall", lambda self: []),
    "answers are forgotten": ("answers", Answers, "given_to", lambda self, request: None),
    "a doubtful action is redone": ("twice", Inquiry, "finding", lambda self: False),
    "a goal leaves its skill running": ("running", Goal, "advance", walk_away),
    "a gap is ignored": ("behind", PlanTree, "tick_once", press_on),
    "old goals act at boot": ("unasked", Roll, "_acts_at_boot", lambda self, goal: True),
    "a pause is forgotten": ("unasked", Pauses, "recall", lambda self: None),
    "effects count twice": ("beliefs", Receipts, "__contains__", lambda self, key: False),
}


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_no_rule_is_broken_whatever_dies(first):
    for seed in range(first, first + 50):
        try:
            Trial(MISSIONS[mission_for(seed)], seed).run()
        except Violation as violation:
            pytest.fail(f"seed {seed}: {violation}")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_agent_is_caught(monkeypatch, fault):
    rule, *patch = FAULTS[fault]
    monkeypatch.setattr(*patch)
    for seed in range(400):
        try:
            Trial(MISSIONS["errands"], seed).run()
        except Violation as violation:
            if str(violation).startswith(rule):
                return
    pytest.fail(f"no trial broke the rule '{rule}'")
