"""The arguments of the commands that take English."""

from pathlib import Path

from bdi_agent.cli.options import Commands, add_client_command, add_command, add_json


def add_english_commands(commands: Commands) -> None:
    say = add_client_command(
        commands, "english:say", "talk to the agent in English", '"Pile A on B on C."'
    )
    say.add_argument("words", nargs="*", help="by default, each line of standard input")
    say.add_argument("--detach", action="store_true", help="do not wait for the last request")
    chat = add_command(
        commands, "english:chat", "talk in English to an agent in a built-in world", "blocks_world"
    )
    chat.add_argument(
        "agent",
        nargs="?",
        default="empty",
        help="a shipped agent's name, or an agent file or its folder; default: empty",
    )
    chat.add_argument("--seed", type=int, default=0, help="seeds the world's secrets")
    for command in (say, chat):
        command.add_argument(
            "--save",
            type=Path,
            metavar="FOLDER",
            help="at the end, write the agent with all that it was taught as files",
        )
        add_json(command)
