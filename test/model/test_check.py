"""What `bdi check` says of argument types."""

import pytest

from bdi_agent.cli.main import main

DOMAIN = """(define (domain waiter)
  (:types room drink food - object tea - drink soup - drink soup - food)
  (:predicates (in ?d - drink ?r - room) (seen ?x) (served))
  (:action take :parameters (?d - {kind} ?r - room)
    :precondition {condition}
    :effect (and (served) {effect})))"""
PROBLEM = "(define (problem p) (:domain waiter) (:objects a - tea b - room) (:goal (served)))"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "agent.yaml").write_text("domain: domain.pddl\n")
    (tmp_path / "problem.pddl").write_text(PROBLEM)

    def write(kind="drink", condition="(in ?d ?r)", effect=""):
        text = DOMAIN.format(kind=kind, condition=condition, effect=effect)
        (tmp_path / "domain.pddl").write_text(text)

    return write


@pytest.mark.parametrize("name", [".", "domain.pddl", "problem.pddl"])
def test_swapped_variables_are_named_with_their_place(write, capsys, name):
    write(condition="(in ?r ?d)")
    assert main(["check", name]) == 2
    said = capsys.readouterr().err
    assert "domain.pddl:5:23: '?r' has type room, but 'in' needs type drink" in said
    assert "domain.pddl:5:26: '?d' has type drink, but 'in' needs type room" in said


@pytest.mark.parametrize("kind", ["tea", "object", "food", "(either room tea)"])
def test_a_type_that_may_fit_is_no_fault(write, kind):
    write(kind, effect="(seen ?d)")
    assert main(["check", "."]) == 0


def test_an_unknown_type_is_one_fault(write, capsys):
    write("drnk")
    assert main(["check", "."]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_mistyped_effect_fails_the_check_but_is_still_planned_with(write, capsys):
    write(condition="()", effect="(forall (?x - room) (not (in ?x ?r)))")
    assert main(["check", "problem.pddl"]) == 2
    assert "'?x' has type room" in capsys.readouterr().err
    assert main(["plan", "domain.pddl", "problem.pddl"]) == 0
    assert capsys.readouterr().out == "(take a b)\n"
