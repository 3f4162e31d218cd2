import json
import subprocess
import sys

import pytest

from bdi_agent.cli.main import main
from bdi_agent.shipped import CONFIG

DOMAIN = str(CONFIG / "blocks_world" / "domain.pddl")


@pytest.fixture
def problem(tmp_path):
    def write(goal):
        path = tmp_path / "problem.pddl"
        path.write_text(f"""(define (problem p) (:domain blocks-world) (:objects a b - block)
          (:init (ontable a) (ontable b) (clear a) (clear b) (handempty)) (:goal {goal}))""")
        return str(path)

    return write


def test_plan_prints_only_the_plan(problem, capsys):
    assert main(["plan", DOMAIN, problem("(ON A B)")]) == 0
    assert capsys.readouterr().out == "(pick-up a)\n(stack a b)\n"


@pytest.mark.parametrize(
    ("goal", "options", "status"),
    [
        ("(ontable a)", [], 0),
        ("(on a c)", [], 2),
        ("(and (on a b) (on b a))", [], 3),
        ("(on a b)", ["--timeout", "0"], 4),
    ],
)
def test_plan_tells_outcomes_apart_by_status(problem, capsys, goal, options, status):
    assert main(["plan", DOMAIN, problem(goal), *options]) == status
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err


def test_simulate_reports_what_the_world_saw(problem, capsys):
    assert main(["simulate", DOMAIN, problem("(on a b)"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["achieved"], report["actions"], report["replans"]) == (True, 2, 0)
    assert report["history"] == [
        {"actor": "robot", "action": "(pick-up a)"},
        {"actor": "robot", "action": "(stack a b)"},
    ]


def test_simulate_fails_when_only_the_agent_believes_in_the_goal(tmp_path, capsys):
    (tmp_path / "d.pddl").write_text("(define (domain d) (:predicates (done)))")
    (tmp_path / "a.yaml").write_text(
        "domain: d.pddl\nfacts: (done)\nsimulation: {facts: (not (done)), goal: (done)}"
    )
    assert main(["simulate", str(tmp_path / "a.yaml"), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["achieved"] is False


def test_check_finds_a_problems_domain_and_reports_each_file(problem, capsys):
    assert main(["check", "blocks_world", problem("(on a b)"), DOMAIN]) == 0
    assert main(["check", DOMAIN, problem("(onn a b)"), "missing.pddl"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 2


def test_offline_commands_import_no_ros():
    script = (
        "import sys; from bdi_agent.cli.main import main; "
        "assert main(['simulate', 'blocks_world']) == 0; "
        "assert not {'rclpy', 'bdi_agent.msg', 'cv2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_simulate_without_a_goal_fails_if_a_desire_does(tmp_path):
    (tmp_path / "d.pddl").write_text(
        "(define (domain d) (:predicates (p) (q)) (:action a :effect (p)))"
    )
    for wanted, status in (("(p)", 0), ("(q)", 3)):
        (tmp_path / "a.yaml").write_text(f"domain: d.pddl\ndesires: {{w: {{achieve: {wanted}}}}}")
        assert main(["simulate", str(tmp_path / "a.yaml"), "--for", "10"]) == status
