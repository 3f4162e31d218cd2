from itertools import pairwise

import pytest
from restarts import Lab

from bdi_agent.events.goals import Outcome
from bdi_agent.model.declared.wishes import Commitment, GoalKind

from missions import write_agent

HALLS = """(define (domain halls) (:predicates (at ?r))
  (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b))))"""


def with_an_outage(folder, seconds):
    settings = f"""objects: {{object: [hall, lab]}}
facts: (at hall)
simulation: {{faults: [{{action: go, how: fails, at: 0s, for: {seconds}s}}]}}
"""
    return Lab(write_agent(folder, HALLS, settings), folder)


@pytest.mark.parametrize("wish", [{"commitment": Commitment.BLIND}, {"kind": GoalKind.MAINTAIN}])
def test_a_goal_that_waits_without_limit_outlasts_an_outage_that_no_belief_shows(tmp_path, wish):
    lab = with_an_outage(tmp_path, 200)
    lab.submit("g", "(at lab)", **wish)
    lab.run_for(199)
    assert not lab.deeds()
    lab.run_for(300)
    assert lab.deeds() == ["go hall lab"]


def test_its_pauses_grow(tmp_path):
    lab = with_an_outage(tmp_path, 10_000)
    lab.submit("g", "(at lab)", commitment=Commitment.BLIND)
    counts = [0]
    for _ in range(2):
        lab.run_for(500)
        counts.append(len(lab.started()))
    early, late = (after - before for before, after in pairwise(counts))
    assert 0 < late < early / 2


def test_a_single_minded_goal_still_gives_up(tmp_path):
    lab = with_an_outage(tmp_path, 10_000)
    lab.submit("g", "(at lab)", patience=60)
    lab.run_for(2000)
    assert lab.answer("g").outcome is Outcome.FAILED
