"""The arguments that concern case memory."""

from argparse import ArgumentParser, ArgumentTypeError

from bdi_agent.cli.options import Commands, add_client_command, add_json

_MOST_RUNS = 10_000


def add_case_commands(commands: Commands) -> None:
    summary = "list the repairs and routines that it remembers; clear them, or switch memory"
    cases = add_client_command(commands, "cases:cases", summary, "clear 3")
    orders = ("list", "clear", "on", "off")
    cases.add_argument("order", nargs="?", default="list", choices=orders, help="default: list")
    cases.add_argument("id", nargs="?", default="", help="only list or clear this case")
    add_json(cases)


def add_repetition(simulate: ArgumentParser) -> None:
    simulate.add_argument(
        "--repeat",
        type=_runs,
        default=1,
        metavar="N",
        help="run N times from the same start, keeping case memory; the seed counts up",
    )
    simulate.add_argument("--no-memory", action="store_true", help="switch case memory off")


def _runs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= _MOST_RUNS):
        raise ArgumentTypeError(f"expected a whole number from 1 to {_MOST_RUNS}, not '{text}'")
    return int(text)
