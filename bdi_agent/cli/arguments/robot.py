"""The commands that put an agent on a robot."""

from pathlib import Path

from bdi_agent.cli.arguments.options import (
    AGENT_HELP,
    Commands,
    add_client_command,
    add_command,
    add_json,
    coordinate,
    seconds,
)

_AGENT_HERE = f"{AGENT_HELP} (default: this folder)"


def add_commands(commands: Commands) -> None:
    _add_bindings(commands)
    _add_surroundings(commands)


def _add_bindings(commands: Commands) -> None:
    init = add_command(commands, "init:init", "write a working agent to start from", "my_robot")
    init.add_argument("folder", help="becomes a ROS package of that name")
    init.add_argument(
        "--robot", default="nav2", help="a shipped profile's name, or a file (default: nav2)"
    )
    preflight = add_client_command(
        commands, "preflight:preflight", "name what an agent lacks on this ROS graph", "my_robot"
    )
    preflight.add_argument("agent", nargs="?", help="by default, the one that is running")
    preflight.add_argument(
        "--wait", type=seconds, default=5.0, metavar="S", help="for what is missing (default: 5)"
    )
    add_json(preflight)
    answer = add_client_command(
        commands, "upkeep:answer", "answer the agent's question, or list the open ones", "yes"
    )
    answer.add_argument("words", nargs="*", help="the answer")
    answer.add_argument("--to", default="", metavar="N", help="which question, if several are open")
    add_json(answer)


def _add_surroundings(commands: Commands) -> None:
    summary = "record, list and remove named places"
    place = add_command(commands, "place:place", summary, "add kitchen --here")
    verbs = place.add_subparsers(metavar="COMMAND", required=True)
    add = add_client_command(verbs, "place:add", "record a place", "kitchen --here")
    where = add.add_mutually_exclusive_group(required=True)
    where.add_argument("--here", action="store_true", help="where the robot stands, as it faces")
    where.add_argument("--at", nargs=2, type=coordinate, metavar=("X", "Y"), help="in metres")
    add.add_argument("--facing", type=coordinate, metavar="RADIANS", help="from the map's x axis")
    add.add_argument("--room", help="places of one room are (same-room ?a ?b)")
    add.add_argument("--replace", action="store_true", help="move a place that is already there")
    add.add_argument(
        "--timeout", type=seconds, default=10.0, metavar="S", help="for the pose (default: 10)"
    )
    remove = add_command(verbs, "place:remove", "remove a place", "kitchen")
    listing = add_command(verbs, "place:list_", "list the places", "")
    add_json(listing)
    for command in (add, remove):
        command.add_argument("name", help="the place's")
    for command in (add, remove, listing):
        command.add_argument("--agent", default=".", help=_AGENT_HERE)
    markers = add_command(
        commands, "markers:markers", "write an agent's markers at true size", "blocks_world"
    )
    markers.add_argument("agent", nargs="?", default=".", help=_AGENT_HERE)
    markers.add_argument(
        "--output", "-o", type=Path, default=Path("markers.pdf"), help="default: markers.pdf"
    )
    markers.add_argument(
        "--paper", choices=("a4", "letter", "a3"), default="a4", help="default: a4"
    )
