"""The arguments of the commands that prepare a robot and its surroundings."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from bdi_agent.cli.options import (
    Commands,
    add_client_command,
    add_command,
    add_json,
    seconds,
)

_AGENT = "a shipped agent's name, or an agent file or its folder (default: this folder)"


def add_robot_commands(commands: Commands) -> None:
    summary = "record, list and remove named places"
    place = add_command(commands, "placing:place", summary, "add kitchen --here")
    verbs = place.add_subparsers(metavar="COMMAND", required=True)
    add = add_client_command(verbs, "placing:add", "record a place", "kitchen --here")
    where = add.add_mutually_exclusive_group(required=True)
    where.add_argument("--here", action="store_true", help="where the robot stands, as it faces")
    where.add_argument("--at", nargs=2, type=_number, metavar=("X", "Y"), help="in metres")
    add.add_argument("--facing", type=_number, metavar="RADIANS", help="from the map's x axis")
    add.add_argument("--room", help="places of one room are (same-room ?a ?b)")
    add.add_argument("--replace", action="store_true", help="move a place that is already there")
    add.add_argument(
        "--timeout", type=seconds, default=10.0, metavar="S", help="for the pose (default: 10)"
    )
    remove = add_command(verbs, "placing:remove", "remove a place", "kitchen")
    listing = add_command(verbs, "placing:list", "list the places", "")
    listing.set_defaults(target="bdi_agent.cli.placing:show")
    add_json(listing)
    for command in (add, remove):
        command.add_argument("name", help="the place's")
    for command in (add, remove, listing):
        _add_agent(command)
    markers = add_command(
        commands, "printing:markers", "write an agent's markers at true size", "blocks_world"
    )
    markers.add_argument("agent", nargs="?", default=".", help=_AGENT)
    markers.add_argument(
        "--output", "-o", type=Path, default=Path("markers.pdf"), help="default: markers.pdf"
    )
    markers.add_argument(
        "--paper", choices=("a4", "letter", "a3"), default="a4", help="default: a4"
    )


def _add_agent(command: ArgumentParser) -> None:
    command.add_argument("--agent", default=".", help=_AGENT)
    command.epilog = (command.epilog or "").replace("bdi ", "bdi place ")


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= 1e7:
        raise ArgumentTypeError(f"expected a number such as -2.5, not '{text}'")
    return number
