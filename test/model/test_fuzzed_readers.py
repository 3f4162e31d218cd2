import pytest

from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform
from benchmarks.fuzz_readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_a_mutated_file_is_cleanly_refused_or_survives_being_written_back(tmp_path, name):
    reader = READERS[name](tmp_path)
    outcomes = [read for seed in range(10) for read in reader.walk(seed)]
    assert outcomes.count(True) > 10
    assert outcomes.count(False) > 10


def test_a_variable_that_hides_another_in_an_effect_is_kept_apart_from_it():
    domain = """(define (domain lamps) (:predicates (main ?x) (lit ?x))
      (:action flip :parameters (?x) :effect (when (main ?x) (forall (?x) (lit ?x)))))"""
    problem = "(define (problem p) (:objects a b) (:init (main a)) (:goal (lit b)))"
    read = read_problem(Source("domain", domain), Source("problem", problem))
    state = State(read.model, read.facts.items())
    perform(("flip", "b"), state)
    assert not state.get(("lit", "a"))
    perform(("flip", "a"), state)
    assert state.get(("lit", "b"))
