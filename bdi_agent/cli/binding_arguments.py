"""The arguments of the commands that put an agent on a robot."""

from bdi_agent.cli.options import Commands, add_client_command, add_command, add_json, seconds


def add_binding_commands(commands: Commands) -> None:
    init = add_command(commands, "founding:init", "write a working agent to start from", "my_robot")
    init.add_argument("folder", help="becomes a ROS package of that name")
    init.add_argument(
        "--robot", default="nav2", help="a shipped profile's name, or a file (default: nav2)"
    )
    preflight = add_client_command(
        commands, "attending:preflight", "name what an agent lacks on this ROS graph", "my_robot"
    )
    preflight.add_argument("agent", nargs="?", help="by default, the one that is running")
    preflight.add_argument(
        "--wait", type=seconds, default=5.0, metavar="S", help="for what is missing (default: 5)"
    )
    add_json(preflight)
    answer = add_client_command(
        commands, "attending:answer", "answer the agent's question, or list the open ones", "yes"
    )
    answer.add_argument("words", nargs="*", help="the answer")
    answer.add_argument("--to", default="", metavar="N", help="which question, if several are open")
    add_json(answer)
