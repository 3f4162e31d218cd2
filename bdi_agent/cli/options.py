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


def add_command(commands: Commands, target: str, summary: str, example: str) -> ArgumentParser:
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


def _number_up_to(text: str, limit: float, expected: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number <= limit:
        raise ArgumentTypeError(f"expected {expected}, not '{text}'")
    return number


def seconds(text: str) -> float:
    return _number_up_to(text, 1e9, "seconds, such as 2.5")


def probability(text: str) -> float:
    return _number_up_to(text, 1, "a probability from 0 to 1")


def priority(text: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", text):
        raise ArgumentTypeError(f"expected a whole number of up to nine digits, not '{text}'")
    return int(text)


def new_folder(text: str) -> Path:
    folder = Path(text)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ArgumentTypeError(f"'{text}' is already in use; name a new or empty folder")
    return folder
