import json
import shlex
from argparse import _SubParsersAction
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bdi_agent.cli.arguments import build_parser
from bdi_agent.cli.main import main
from bdi_agent.model.declared.wishes import Commitment, GoalKind

# These start something, write a file, or only give an order whose exit status says all.
WITHOUT_JSON = {
    *("up", "demo", "sandbox", "init", "markers", "report", "place", "place add", "place remove"),
    *("cancel", "disturb", "stop", "pause", "resume", "reload", "tell", "add", "remove"),
}


def commands(parser, prefix=""):
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for name, command in action.choices.items():
                yield prefix + name, command
                yield from commands(command, f"{prefix}{name} ")


COMMANDS = dict(commands(build_parser()))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help_with_an_example_that_parses(name):
    command = COMMANDS[name]
    example = command.format_help().partition("example:\n")[2].splitlines()[0].strip()
    assert example.startswith(f"bdi {name}")
    build_parser().parse_args(shlex.split(example)[1:])
    arguments = [each for each in command._actions if not isinstance(each, _SubParsersAction)]
    assert not [each.dest for each in arguments if not each.help]
    assert any(each.dest == "json" for each in arguments) != (name in WITHOUT_JSON)


def test_the_choices_are_those_of_the_model_which_help_does_not_import():
    choices = {each.dest: each.choices for each in COMMANDS["goal"]._actions}
    assert (set(choices["kind"]), set(choices["commitment"])) == (set(GoalKind), set(Commitment))


def test_check_and_plan_print_json(tmp_path, capsys):
    domain, problem = tmp_path / "d.pddl", tmp_path / "p.pddl"
    domain.write_text("(define (domain d) (:predicates (lit)) (:action light :effect (lit)))")
    problem.write_text("(define (problem p) (:domain d) (:init) (:goal (lit)))")
    assert main(["plan", str(domain), str(problem), "--json"]) == 0
    assert [step["action"] for step in json.loads(capsys.readouterr().out)["steps"]] == ["(light)"]
    problem.write_text("(define (problem p) (:domain d) (:init)\n(:goal (lot)))")
    assert main(["check", str(domain), str(problem), "--json"]) == 2
    (fault,) = json.loads(capsys.readouterr().out)["faults"]
    assert (fault["source"], fault["line"]) == (str(problem), 2)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_complete_when_the_later_ones_are_left_out(name):
    alone = dict(commands(build_parser(name.split()[0])))[name]
    assert alone.format_help() == COMMANDS[name].format_help()


def test_the_version_is_the_packages(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    package = ElementTree.parse(Path(__file__).parents[2] / "package.xml")
    assert capsys.readouterr().out == f"bdi {package.findtext('version')}\n"
