from random import Random

import pytest

from bdi_agent.model.errors import InputError
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source, read_source
from bdi_agent.model.state import State
from bdi_agent.model.text import model_from_text, model_to_text
from bdi_agent.model.transitions import perform

HEAD = "(define (domain trip)\n"
SECTIONS = [
    "(:requirements :typing :action-costs)\n",
    "(:types place - site site)\n",
    "(:predicates (at ?p - place) (road ?a ?b - place))\n",
    "(:functions (total-cost) - number)\n",
    """(:action go :parameters (?from ?to - place)
  :precondition (and (at ?from) (road ?from ?to))
  :effect (and (at ?to) (not (at ?from)) (increase (total-cost) 1)))\n""",
]
DOMAIN = HEAD + "".join(SECTIONS) + ")"
PROBLEM = """(define (problem p) (:domain trip)
(:objects home shop - place)
(:init (at home) (road home shop) (road home home))
(:goal (at shop)))"""


def read(domain=DOMAIN, problem=PROBLEM):
    return read_problem(Source("d.pddl", domain), Source("p.pddl", problem))


def faults(domain=DOMAIN, problem=PROBLEM):
    with pytest.raises(InputError) as error:
        read(domain, problem)
    return str(error.value).splitlines()


@pytest.mark.parametrize(
    "domain",
    [
        DOMAIN.upper(),
        DOMAIN.replace("\n", " ; a (comment, señor :-)\n"),
        HEAD + "".join(reversed(SECTIONS)) + ")",
        DOMAIN.replace(SECTIONS[0], ""),
        DOMAIN.replace(SECTIONS[3], "(:functions) (:constants) (:constraints (and))"),
        DOMAIN.replace(" site site", " site"),
        DOMAIN.replace("?from ?to", "?from?to"),
        DOMAIN.replace("- place", "-place"),
        DOMAIN.replace(" - place", "- place"),
        DOMAIN.replace(" ", "\t\u00a0"),
    ],
)
def test_a_domain_as_people_type_it_reads_like_a_clean_one(domain):
    assert read(domain) == read()


def test_a_file_from_windows_reads_like_a_clean_one(tmp_path):
    path = tmp_path / "d.pddl"
    path.write_bytes(b"\xef\xbb\xbf; caf\xe9\r\n" + DOMAIN.replace("\n", "\r\n").encode())
    assert read_problem(read_source(path), Source("p", PROBLEM)) == read()


def test_repeated_names_in_a_declaration_and_negative_facts_change_nothing():
    problem = read(
        DOMAIN.replace("?a ?b", "?a ?a"), PROBLEM.replace("(:init", "(:init (not (at shop))")
    )
    assert problem.model.actions == read().model.actions
    assert State(problem.model, problem.facts.items()).values == read().facts


def test_an_atom_both_added_and_deleted_ends_up_true():
    problem = read()
    state = State(problem.model, problem.facts.items())
    assert perform(("go", "home", "home"), state) is not None
    assert state.get(("at", "home")) is True


def test_every_fault_is_reported_with_its_place_and_a_suggestion():
    domain = DOMAIN.replace("(road ?from ?to)", "(raod ?from ?to)").replace("(at ?to)", "(at ?too)")
    assert faults(domain, PROBLEM.replace("(at shop)", "(at shop home)")) == [
        "d.pddl:7:34: unknown predicate 'raod'; did you mean 'road'?",
        "d.pddl:8:20: unknown variable '?too'; did you mean '?to'?",
        "p.pddl:4:8: 'at' takes 1 argument, not 2: (at ?p - place)",
    ]


def test_a_missing_parenthesis_is_blamed_on_the_section_that_lacks_it():
    (fault,) = faults(DOMAIN.replace("?b - place))", "?b - place)"))
    assert fault.startswith("d.pddl:4:1: this '(' is never closed")


@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("(:process burn :parameters ())", "PDDL+ processes"),
        ("(:event pop :parameters ())", "PDDL+ events"),
        ("(:constraints (always (at home)))", "trajectory constraints"),
        ("(:functions (owner) - place)", "object fluents"),
        ("(:action a :precondition (preference p (at home)))", "preferences"),
        ("(:action a :effect (oneof (at home) (at shop)))", "'oneof' effects"),
        (
            "(:durative-action a :duration (= ?duration 1) :effect (increase (total-cost) #t))",
            "continuous effects",
        ),
    ],
)
def test_what_is_not_supported_is_refused_by_name(section, name):
    (fault,) = faults(DOMAIN[:-1] + section + ")")
    assert name in fault
    assert "not supported" in fault


def test_negation_through_recursion_is_refused():
    (fault,) = faults(DOMAIN[:-1] + "(:derived (odd ?p - place) (not (odd ?p))))")
    assert "depends on its own negation" in fault


RICH = (
    DOMAIN[:-1]
    + """(:types van - vehicle) (:constants v - van) (:functions (fuel ?v - (either van place)))
(:derived (near ?p - place) (exists (?q - place) (and (at ?q) (or (= ?p ?q) (road ?q ?p)))))
(:durative-action fill :parameters (?v - van) :duration (and (>= ?duration 1) (<= ?duration 9))
  :condition (and (at start (< (fuel ?v) 0.00001)) (forall (?p - place) (over all (not (near ?p)))))
  :effect (and (at end (increase (fuel ?v) (* 2 ?duration)))
               (when (at start (at home)) (at end (at shop)))))
(:task visit :parameters (?p - place))
(:method drive :parameters (?p ?q - place) :task (visit ?p) :precondition (at ?q)
  :subtasks (and (b (go ?q ?p)) (a (fill v))) :ordering (< a b) :constraints (not (= ?p ?q))))"""
)
RICH_PROBLEM = PROBLEM.replace("(:init", "(:init (at 5 (not (at home)))")


def test_a_model_survives_being_written_and_read_again():
    model = read(RICH, RICH_PROBLEM).model
    assert model.timed
    assert model_from_text(model_to_text(model)) == model


def test_damaged_files_give_only_clean_errors():
    refused = 0
    for seed in range(1500):
        random = Random(seed)
        texts = [t.replace("(", " ( ").replace(")", " ) ").split() for t in (RICH, RICH_PROBLEM)]
        tokens = random.choice(texts)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(tokens))
            if tokens[at] not in "()":
                tokens[at] = random.choice(["", "()", "(())", random.choice(tokens).strip("()")])
        try:
            read(*map(" ".join, texts))
        except InputError:
            refused += 1
    assert refused > 500


def test_an_object_without_a_type_gets_the_one_that_its_facts_call_for():
    assert read(problem=PROBLEM.replace(" - place", "")) == read()
