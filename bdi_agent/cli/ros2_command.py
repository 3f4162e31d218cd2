"""`ros2 bdi`, which ros2cli finds through the entry point that CMakeLists.txt installs."""

from argparse import REMAINDER, ArgumentParser, Namespace

from ros2cli.command import CommandExtension

from bdi_agent.cli.main import main


class BdiCommand(CommandExtension):  # type: ignore[misc]
    """Start, command and question a BDI agent."""

    def add_arguments(self, parser: ArgumentParser, cli_name: str) -> None:
        # No word can start with this, so even --help is left for `bdi` to read.
        parser.prefix_chars = "\0"
        parser.add_argument("words", nargs=REMAINDER)

    def main(self, *, parser: ArgumentParser, args: Namespace) -> int:
        return main(args.words)
