"""Pieces that the commands' arguments share."""

import math
import re
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    RawDescriptionHelpFormatter,
    _SubParsersAction,
)
from pathlib import Path
from typing import TypeAlias

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

_KINDS = [
    "achieve",
    "perform",
    "maintain",
    "protect",
    "avoid",
    "prevent",
    "escape",
    "await",
    "endure",
]
_COMMITMENTS = ["single-minded", "blind", "open-minded"]
AGENT_HELP = "a shipped agent's name, or an agent file or its folder"
_MOST_RUNS = 10_000


def add_command(commands: Commands, target: str, summary: str, example: str) -> ArgumentParser:
    """`target` is MODULE:FUNCTION in this package. The function's name is the command's."""
    name = target.partition(":")[2].removesuffix("_")
    command = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    command.epilog = f"example:\n  {command.prog} {example}".rstrip()
    command.set_defaults(target=f"bdi_agent.cli.{target}")
    return command


def add_client_command(
    commands: Commands, target: str, summary: str, example: str = ""
) -> ArgumentParser:
    """A command that talks to a running agent."""
    command = add_command(commands, target, summary, example)
    command.add_argument(
        "--real",
        action="store_true",
        help="use this shell's ROS graph, even while a simulation runs on this host",
    )
    add_namespace(command)
    return command


def add_namespace(command: ArgumentParser) -> None:
    command.add_argument(
        "--namespace", "-n", metavar="NS", help="the agent's (default: $BDI_NAMESPACE, or none)"
    )


def add_trace(command: ArgumentParser) -> None:
    command.add_argument(
        "trace", metavar="TRACE", help="a run's folder of logs, one file from it, or `latest`"
    )
    add_namespace(command)


def add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def add_mission(command: ArgumentParser) -> None:
    mission = command.add_mutually_exclusive_group()
    mission.add_argument("--goal", help="instead of the file's own")
    mission.add_argument("--mode", help="which of the file's modes reaches its goal")
    add_timeout(command)


def add_timeout(command: ArgumentParser) -> None:
    command.add_argument(
        "--timeout",
        "--deadline",
        type=seconds,
        default=0.0,
        metavar="S",
        help="give the goal up after this long on the agent's clock (default: no limit)",
    )


def add_wish(command: ArgumentParser) -> None:
    for option, choices in (("--kind", _KINDS), ("--commitment", _COMMITMENTS)):
        command.add_argument(
            option, choices=choices, default=choices[0], help=f"default: {choices[0]}"
        )
    command.add_argument(
        "--priority",
        type=_priority,
        default=0,
        metavar="N",
        help="a higher one suspends a lower one (default: 0)",
    )
    command.add_argument(
        "--patience",
        type=seconds,
        default=-1.0,
        metavar="S",
        help="how long to wait for a change when there is no plan",
    )
    for option, name, summary in (
        ("--while", "wanted_while", "drop the goal when this stops holding"),
        ("--trigger", "trigger", "to maintain or prevent: when to act"),
        ("--restore", "restore", "to maintain or prevent: what to bring about then"),
        ("--cleanup", "cleanup", "achieve this after a cancel, a failure or a suspension"),
    ):
        command.add_argument(option, dest=name, default="", metavar="FORMULA", help=summary)


def add_chance(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    command.add_argument(
        "--disturb",
        type=probability,
        default=0.0,
        metavar="P",
        help="each built-in action's chance of failing or being interfered with (default: 0)",
    )


def _number_between(text: str, least: float, most: float, expected: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise ArgumentTypeError(f"expected {expected}, not '{text}'")
    return number


def seconds(text: str) -> float:
    return _number_between(text, 0, 1e9, "seconds, such as 2.5")


def probability(text: str) -> float:
    return _number_between(text, 0, 1, "a probability from 0 to 1")


def coordinate(text: str) -> float:
    return _number_between(text, -1e7, 1e7, "a number such as -2.5")


def runs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= _MOST_RUNS):
        raise ArgumentTypeError(f"expected a whole number from 1 to {_MOST_RUNS}, not '{text}'")
    return int(text)


def _priority(text: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", text):
        raise ArgumentTypeError(f"expected a whole number of up to nine digits, not '{text}'")
    return int(text)


def new_folder(text: str) -> Path:
    folder = Path(text)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ArgumentTypeError(f"'{text}' is already in use; name a new or empty folder")
    return folder
