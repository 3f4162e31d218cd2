"""The commands that start, stop, resume and reload an agent."""

from argparse import REMAINDER

from bdi_agent.cli.arguments.options import (
    AGENT_HELP,
    Commands,
    add_chance,
    add_client_command,
    add_command,
    add_mission,
    add_namespace,
    seconds,
)


def add_commands(commands: Commands) -> None:
    _add_starting(commands)
    _add_upkeep(commands)


def _add_starting(commands: Commands) -> None:
    up = add_command(commands, "starting:up", "start an agent and its world", "blocks_world")
    demo = add_command(
        commands, "starting:demo", "run one mission, and judge it by the world", "blocks_world"
    )
    add_mission(demo)
    demo.add_argument(
        "--attach", action="store_true", help="use a simulation that something else is starting"
    )
    up.add_argument("--mode", help="once ready, pursue the file's own goal in this mode")
    add_namespace(up)
    for option, summary in (
        ("--clean", "set aside the goals and beliefs that earlier launches kept"),
        ("--use-sim-time", "on a robot: follow /clock"),
        ("--one-process", "host the four nodes in one process, to save memory"),
        ("--no-planner", "leave the planner to another computer"),
    ):
        up.add_argument(option, action="store_true", help=summary)
    demo.set_defaults(
        namespace=None, clean=False, use_sim_time=False, no_planner=False, one_process=False
    )
    for command, worlds in ((up, ("builtin", "gazebo", "robot")), (demo, ("gazebo", "builtin"))):
        command.add_argument("agent", help=AGENT_HELP)
        command.add_argument(
            "--world", choices=worlds, default=worlds[0], help=f"default: {worlds[0]}"
        )
        command.add_argument(
            "--rviz", action="store_true", help="serve RViz, and open it if there is a display"
        )
        command.add_argument("--headless", action="store_true", help="open no Gazebo window")
        add_chance(command)
        command.add_argument(
            "--action-time",
            type=seconds,
            default=1.0,
            metavar="S",
            help="how long a built-in action without a duration takes (default: 1)",
        )
    sandbox = add_command(
        commands,
        "starting:sandbox",
        "run a command on the simulations' ROS graph",
        "ros2 node list",
    )
    sandbox.add_argument("program", help="such as ros2")
    sandbox.add_argument("arguments", nargs=REMAINDER, help="the program's own")


def _add_upkeep(commands: Commands) -> None:
    stop = add_client_command(commands, "upkeep:stop", "halt every skill, until `bdi resume`")
    stop.add_argument(
        "--wait", type=seconds, default=15.0, metavar="S", help="for an answer (default: 15)"
    )
    pause = add_client_command(
        commands, "upkeep:pause", "suspend every goal, so that a person can have the robot"
    )
    pause.add_argument("reason", nargs="*", help="shown to whoever asks why")
    resume = add_client_command(
        commands, "upkeep:resume", "end a stop or a pause, and wake an earlier launch's goals"
    )
    resume.add_argument("id", nargs="?", default="", help="only wake this goal")
    word = resume.add_mutually_exclusive_group()
    for option, order in (("--done", "done"), ("--not-done", "not done")):
        word.add_argument(
            option,
            dest="order",
            action="store_const",
            const=order,
            help=f"the action that this goal is in doubt about was {order}",
        )
    add_client_command(
        commands, "upkeep:reload", "take up the edited files, keeping goals and beliefs"
    )
