"""Which missing fact is named when there is no plan."""

import pytest

from bdi_agent.cli.main import main

DOMAIN = """(define (domain pottery) (:types pot kiln)
  (:predicates (shaped ?p - pot) (vacant ?k - kiln) (in ?p - pot ?k - kiln) (shut ?k - kiln)
               (fired ?p - pot) (glazed ?p - pot))
  (:action load :parameters (?p - pot ?k - kiln) :precondition (and (shaped ?p) (vacant ?k))
    :effect (and (in ?p ?k) (shut ?k) (not (vacant ?k))))
  (:action fire :parameters (?p - pot ?k - kiln) :precondition {firing} :effect (fired ?p))
  (:action glaze :parameters (?p - pot) :precondition (fired ?p) :effect (glazed ?p))
  {unloading})"""
UNLOAD = """(:action unload :parameters (?p - pot ?k - kiln) :precondition {}
    :effect (and (vacant ?k) (not (in ?p ?k))))"""
PROBLEM = """(define (problem p) (:domain pottery) (:objects bowl mug - pot kiln1 - kiln)
  (:init (shaped mug)) (:goal {}))"""


@pytest.mark.parametrize("goal", ["(glazed mug)", "(fired mug)"])
@pytest.mark.parametrize("firing", ["(in ?p ?k)", "(and (in ?p ?k) (shut ?k))"])
@pytest.mark.parametrize("unloading", ["", "(in ?p ?k)", "(and (in ?p ?k) (fired ?p))"])
def test_the_chain_is_followed_to_the_fact_left_out(tmp_path, capsys, goal, firing, unloading):
    domain, problem = tmp_path / "domain.pddl", tmp_path / "problem.pddl"
    domain.write_text(
        DOMAIN.format(firing=firing, unloading=unloading and UNLOAD.format(unloading))
    )
    problem.write_text(PROBLEM.format(goal))
    assert main(["plan", str(domain), str(problem)]) == 3
    assert f"{goal} cannot be reached: it needs (vacant kiln1)," in capsys.readouterr().err
