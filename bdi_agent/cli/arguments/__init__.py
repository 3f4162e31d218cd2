"""Every command's arguments and help. It imports nothing heavy, so `bdi --help` is quick."""

from argparse import SUPPRESS, Action, ArgumentParser, RawDescriptionHelpFormatter

from bdi_agent.cli.arguments import beliefs, goals, offline, robot, running

_STATUSES = """exit status: 0 done, 1 not achieved or no plan found, 2 bad input,
3 proved unsolvable, 4 out of time, 5 no agent running"""


class _Version(Action):
    """Unlike argparse's own, it looks the version up only when asked."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(parser.prog, version("bdi_agent"))
        parser.exit()


def build_parser(wanted: str = "") -> ArgumentParser:
    """With every command, or only as many as it takes to have the one that is wanted."""
    parser = ArgumentParser(
        prog="bdi",
        description="The task-level mind of a mobile robot.",
        epilog=_STATUSES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="print the version and exit"
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for group in (offline, running, goals, beliefs, robot):
        group.add_commands(commands)
        if wanted in commands.choices:
            break
    return parser
