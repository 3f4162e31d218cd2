"""Agent files as people save them, and files past the limits."""

import re
from pathlib import Path

import pytest

from bdi_agent.model import bounds
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import Source

from missions import write_agent

DOMAIN = """(define (domain cafe) (:types cup)
  (:predicates (holding ?c - cup) (free) (beside ?a ?b - cup))
  (:action look :parameters (?c - cup))
  (:action take :parameters (?c - cup) :precondition (free) :effect (holding ?c)))"""
AGENT = """domain: domain.pddl
objects:
  cup: [café, "no", "on", "42", "9:30"]
facts: (free) (holding café) (beside no on) (beside 42 9:30)
beliefs:
  (holding ?c): {sensed_by: "(look ?c)"}
actions:
  take: {uses: ["?c"]}
desires:
  tea: {achieve: (holding on), every: "9:30"}
"""


def read(folder, data):
    path = write_agent(folder, DOMAIN, "")
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return load_agent(path)


def fault(folder, data):
    with pytest.raises(InputError) as error:
        read(folder, data)
    return str(error.value).replace(f"{folder}/agent.yaml:", "")


@pytest.mark.parametrize(
    "saved",
    [
        AGENT.replace("\n", "\r\n"),
        AGENT.replace("\n", "\r"),
        AGENT.encode("utf-8-sig"),
        AGENT.replace("é", "e\u0301", 1),
        AGENT.replace('"', ""),
        AGENT.replace("(free) ", "(free) ; not (holding on)\n  "),
        AGENT.replace("facts: (free)", "facts: >\n  (free) ; as ever\n "),
        AGENT.replace("facts: (free)", "facts: '(free) ; as ever\n ").replace("30)", "30)'"),
        AGENT.replace("domain.pddl", ">-\n  domain.pddl"),
        b"# caf\xe9\n" + AGENT.encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_written(tmp_path, saved):
    agent = read(tmp_path, saved)
    assert list(agent.model.objects) == ["café", "no", "on", "42", "9:30"]
    assert [" ".join(fact) for fact in agent.facts] == [
        *("free", "holding café", "beside no on", "beside 42 9:30")
    ]
    assert agent.model.sensing_calls(("holding", "no")) == [("look", "no")]
    assert agent.model.desires[0].times[0] == 9.5 * 3600
    assert agent.model.settings == read(tmp_path, AGENT).model.settings


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (AGENT.encode("cp1252"), "3:9: this is not UTF-8 text; save the file as UTF-8"),
        (AGENT.encode("utf-16"), " is not UTF-8 text; save the file as UTF-8"),
        (AGENT.replace("  take", "\ttake"), "8:1: .*indent with spaces"),
        (AGENT.replace("(free)", "(fr\u200bee)"), "4:9: .*cannot be seen"),
        (AGENT.replace("(free)", "(free)\n    (fre)"), "5:6: unknown predicate 'fre'"),
        (AGENT + "tasks: (wash ?c \N{EN DASH} cup)", "11:17: .*write '-'"),
        (AGENT.replace("every", "whle"), "10:32: unknown key 'whle'; did you mean 'while'"),
        (AGENT.replace("every", "achieve"), "10:32: 'achieve' is already given on line 10"),
        (AGENT.replace("every", "deadline"), "10:42: expected a time such as 500ms"),
        (AGENT.replace('uses: ["?c"]', "takes:3s"), "8:10: put a space after 'takes:'"),
        (AGENT.replace("sensed_by", "prior: 0,5, sensed_by"), "(?s).*6:27: .*with a point"),
        (AGENT.replace('"no"', "!no cup"), "3:15: .*put quotes round"),
        (AGENT.replace('"9:30"}', '"9:30}'), "10:39: this quote is never closed"),
        (AGENT.replace("facts: ", "facts:"), "4:1: .*a space after the colon"),
        (AGENT + "---\n" + AGENT, "11:1: .*remove this '---'"),
    ],
)
def test_a_slip_is_placed_and_says_how_to_write_it(tmp_path, saved, message):
    assert re.match(message, fault(tmp_path, saved))


LAUGHS = "".join(f"k{at + 1}: &k{at + 1} [{f'*k{at}, ' * 9}]\n" for at in range(20))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("#" * bounds.MOST_YAML_CHARACTERS, "over the limit of 2,000,000 characters"),
        ("tasks: " + "[" * 5000, "nested more than 100 deep"),
        ("tasks: " + "(" * 5000, "nested more than 100 deep"),
        ("tasks: &loop [*loop]", "nested more than 100 deep"),
        ("k0: &k0 x\n" + LAUGHS, "over the limit of 100,000 keys and values"),
        (f"k0: &k0 {'x' * 9000}\n" + LAUGHS, "over the limit of 2,000,000 characters"),
        (f"tasks: ({'x' * 1001})", "over the limit of 1,000 characters"),
        ("tasks: " + "(take) " * 50_000, "stopped reading after 100 faults"),
    ],
    ids=range(8),
)
def test_a_file_past_a_limit_is_refused_by_name(tmp_path, more, message):
    said = fault(tmp_path, AGENT + more)
    assert message in said
    assert len(said.splitlines()) <= bounds.MOST_FAULTS + 1


def test_a_goal_with_too_many_combinations_is_refused_unless_its_facts_join_them(tmp_path):
    model = read(tmp_path, AGENT).model
    names = [f"?v{at}" for at in range(12)]
    chain = " ".join(map("(beside {} {})".format, names, names[1:]))
    read_goal(Source("goal", f"(exists ({' '.join(names)}) (and {chain}))"), model)
    with pytest.raises(InputError, match="over the limit of 10,000,000 combinations"):
        read_goal(Source("goal", f"(exists ({' '.join(names)}) (or {chain}))"), model)


def test_the_page_of_limits_states_each_one():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    for name, most in vars(bounds).items():
        if name.startswith("MOST_"):
            (row,) = (line for line in page.splitlines() if f"`{name}`" in line)
            assert f"| {most:,.0f} " in row
