"""Every command's arguments and help. It imports nothing heavy, so `bdi --help` is quick."""

import math
from argparse import (
    REMAINDER,
    ArgumentParser,
    ArgumentTypeError,
    RawDescriptionHelpFormatter,
    _SubParsersAction,
)

_STATUSES = """exit status: 0 done, 1 not achieved or no plan found, 2 bad input,
3 proved unsolvable, 4 out of time, 5 no agent running"""
_AGENT = "a shipped agent's name, or an agent file or its folder"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="bdi",
        description="The task-level mind of a mobile robot.",
        epilog=_STATUSES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for add in (_add_starting, _add_talking, _add_offline):
        add(commands)
    return parser


def _command(
    commands: "_SubParsersAction[ArgumentParser]", target: str, summary: str, example: str
) -> ArgumentParser:
    """`target` is MODULE:FUNCTION in this package. The function's name is the command's."""
    name = target.partition(":")[2]
    command = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"example:\n  bdi {name} {example}".rstrip(),
        formatter_class=RawDescriptionHelpFormatter,
    )
    command.set_defaults(target=f"bdi_agent.cli.{target}")
    return command


def _add_starting(commands: "_SubParsersAction[ArgumentParser]") -> None:
    up = _command(commands, "starting:up", "start an agent and its world", "blocks_world")
    demo = _command(
        commands, "starting:demo", "run one mission, and judge it by the world", "blocks_world"
    )
    _add_goal(demo)
    for command, world in ((up, "builtin"), (demo, "gazebo")):
        command.add_argument("agent", help=_AGENT)
        command.add_argument(
            "--world", choices=("builtin", "gazebo"), default=world, help=f"default: {world}"
        )
        command.add_argument("--headless", action="store_true", help="open no Gazebo window")
        _add_chance(command)
        command.add_argument(
            "--action-time",
            type=_seconds,
            default=1.0,
            metavar="S",
            help="how long a built-in action without a duration takes (default: 1)",
        )
    sandbox = _command(
        commands,
        "starting:sandbox",
        "run a command on the simulations' ROS graph",
        "ros2 node list",
    )
    sandbox.add_argument("program")
    sandbox.add_argument("arguments", nargs=REMAINDER)


def _add_talking(commands: "_SubParsersAction[ArgumentParser]") -> None:
    def talking(name: str, summary: str, example: str = "") -> ArgumentParser:
        command = _command(commands, f"talking:{name}", summary, example)
        command.add_argument(
            "--real",
            action="store_true",
            help="use this shell's ROS graph, even while a simulation runs on this host",
        )
        return command

    goal = talking("goal", "send a goal and follow it; Ctrl-C cancels", '"(on a b)"')
    goal.add_argument("goal", nargs="+", help="a PDDL formula, or tasks")
    _add_timeout(goal)
    beliefs = talking("beliefs", "list what the agent believes", "on")
    beliefs.add_argument("names", nargs="*", help="only these predicates, functions or objects")
    tell = talking("tell", "give the agent facts", '"(on a b) (not (clear b))"')
    tell.add_argument("facts", nargs="+", help="also (not F), (unknown F) and (= F NUMBER)")
    intentions = talking("intentions", "list the goals and what is left of their plans")
    cancel = talking("cancel", "cancel a goal, or all of them", "3f9a2c")
    cancel.add_argument("id", nargs="?", default="", help="as `bdi intentions` shows it")
    disturb = talking("disturb", "have another actor change a simulated world", '"(put-aside b)"')
    disturb.add_argument("action", help="one of the agent file's disturbances")
    for command in (beliefs, intentions):
        _add_json(command)


def _add_offline(commands: "_SubParsersAction[ArgumentParser]") -> None:
    check = _command(
        commands, "checking:check", "check domains, problems and agent files", "d.pddl p.pddl"
    )
    check.add_argument("files", nargs="+", metavar="FILE")
    plan = _command(commands, "planning:plan", "print a plan for a problem", "d.pddl p.pddl")
    plan.add_argument("domain")
    plan.add_argument("problem")
    plan.add_argument("--timeout", type=_seconds, default=30.0, metavar="S", help="default: 30")
    simulate = _command(
        commands,
        "simulating:simulate",
        "run the whole agent against the built-in world, without ROS",
        "blocks_world --disturb 0.2 --seed 7",
    )
    simulate.add_argument("agent", metavar="AGENT|DOMAIN", help=f"{_AGENT}; or a domain")
    simulate.add_argument("problem", nargs="?", metavar="PROBLEM")
    _add_goal(simulate)
    _add_chance(simulate)
    _add_json(simulate)
    for command in (plan, simulate):
        command.add_argument(
            "--improve",
            type=_seconds,
            default=0.0,
            metavar="S",
            help="spend up to this long on making a plan cheaper (default: 0)",
        )


def _add_goal(command: ArgumentParser) -> None:
    command.add_argument("--goal", help="instead of the file's own")
    _add_timeout(command)


def _add_timeout(command: ArgumentParser) -> None:
    command.add_argument(
        "--timeout",
        type=_seconds,
        default=0.0,
        metavar="S",
        help="give the goal up after this long on the agent's clock (default: no limit)",
    )


def _add_chance(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    command.add_argument(
        "--disturb",
        type=_probability,
        default=0.0,
        metavar="P",
        help="each built-in action's chance of failing or being interfered with (default: 0)",
    )


def _add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _number_up_to(text: str, limit: float, expected: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number <= limit:
        raise ArgumentTypeError(f"expected {expected}, not '{text}'")
    return number


def _seconds(text: str) -> float:
    return _number_up_to(text, 1e9, "seconds, such as 2.5")


def _probability(text: str) -> float:
    return _number_up_to(text, 1, "a probability from 0 to 1")
