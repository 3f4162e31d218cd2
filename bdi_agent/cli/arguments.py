"""Every command's arguments and help. It imports nothing heavy, so `bdi --help` is quick."""

from argparse import (
    REMAINDER,
    ArgumentParser,
    RawDescriptionHelpFormatter,
)

from bdi_agent.cli.actor_arguments import add_actor_commands
from bdi_agent.cli.belief_arguments import add_belief_commands
from bdi_agent.cli.binding_arguments import add_binding_commands
from bdi_agent.cli.case_arguments import add_case_commands, add_repetition
from bdi_agent.cli.english_arguments import add_english_commands
from bdi_agent.cli.options import (
    Commands,
    add_client_command,
    add_command,
    add_json,
    add_namespace,
    new_folder,
    priority,
    probability,
    seconds,
)
from bdi_agent.cli.robot_arguments import add_robot_commands
from bdi_agent.cli.upkeep_arguments import add_upkeep_commands

_STATUSES = """exit status: 0 done, 1 not achieved or no plan found, 2 bad input,
3 proved unsolvable, 4 out of time, 5 no agent running"""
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
_AGENT = "a shipped agent's name, or an agent file or its folder"


def build_parser(wanted: str = "") -> ArgumentParser:
    """With every command, or only as many as it takes to have the one that is wanted."""
    parser = ArgumentParser(
        prog="bdi",
        description="The task-level mind of a mobile robot.",
        epilog=_STATUSES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for add in (
        _add_offline,
        _add_starting,
        _add_talking,
        add_upkeep_commands,
        add_binding_commands,
        add_belief_commands,
        add_english_commands,
        add_actor_commands,
        add_case_commands,
        add_robot_commands,
    ):
        add(commands)
        if wanted in commands.choices:
            break
    return parser


def _add_starting(commands: Commands) -> None:
    up = add_command(commands, "starting:up", "start an agent and its world", "blocks_world")
    demo = add_command(
        commands, "starting:demo", "run one mission, and judge it by the world", "blocks_world"
    )
    _add_goal(demo)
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
    demo.set_defaults(clean=False, use_sim_time=False, no_planner=False, one_process=False)
    for command, worlds in ((up, ("builtin", "gazebo", "robot")), (demo, ("gazebo", "builtin"))):
        command.add_argument("agent", help=_AGENT)
        command.add_argument(
            "--world", choices=worlds, default=worlds[0], help=f"default: {worlds[0]}"
        )
        command.add_argument(
            "--rviz", action="store_true", help="serve RViz, and open it if there is a display"
        )
        command.add_argument("--headless", action="store_true", help="open no Gazebo window")
        _add_chance(command)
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


def _add_talking(commands: Commands) -> None:
    goal = add_client_command(
        commands, "talking:goal", "send a goal and follow it; Ctrl-C cancels", '"(on a b)"'
    )
    goal.add_argument("goal", nargs="+", help="a PDDL formula, or tasks")
    goal.add_argument("--detach", action="store_true", help="print its id, and leave it running")
    goal.add_argument(
        "--id", default="", help="send it under this id; if the agent knows that, follow it instead"
    )
    _add_timeout(goal)
    _add_wish(goal)
    add_json(goal)
    intentions = add_client_command(
        commands, "talking:intentions", "list the goals and what is left of their plans"
    )
    cancel = add_client_command(
        commands, "talking:cancel", "cancel a goal, or all of them", "3f9a2c"
    )
    cancel.add_argument(
        "id", nargs="?", default="", help="as `bdi intentions` shows it, or its start"
    )
    disturb = add_client_command(
        commands,
        "talking:disturb",
        "have another actor change a simulated world",
        '"(put-aside b)"',
    )
    disturb.add_argument("action", help="one of the agent file's disturbances")
    intentions.add_argument("--all", action="store_true", help="also the last 100 that have ended")
    add_json(intentions)


def _add_offline(commands: Commands) -> None:
    check = add_command(
        commands, "checking:check", "check domains, problems and agent files", "d.pddl p.pddl"
    )
    check.add_argument("files", nargs="+", metavar="FILE", help="PDDL, HDDL, or an agent")
    add_json(check)
    plan = add_command(commands, "planning:plan", "print a plan for a problem", "d.pddl p.pddl")
    plan.add_argument("domain", help="a PDDL or HDDL file")
    plan.add_argument("problem", help="a problem of that domain")
    add_json(plan)
    plan.add_argument("--timeout", type=seconds, default=30.0, metavar="S", help="default: 30")
    simulate = add_command(
        commands,
        "simulating:simulate",
        "run the whole agent against the built-in world, without ROS",
        "blocks_world --disturb 0.2 --seed 7",
    )
    simulate.add_argument("agent", metavar="AGENT|DOMAIN", help=f"{_AGENT}; or a domain")
    simulate.add_argument("problem", nargs="?", metavar="PROBLEM", help="after a domain")
    _add_goal(simulate)
    _add_wish(simulate)
    simulate.add_argument(
        "--for",
        dest="duration",
        type=seconds,
        default=0.0,
        metavar="S",
        help="go on until this time, as standing desires need; there may then be no goal",
    )
    _add_chance(simulate)
    add_repetition(simulate)
    add_json(simulate)
    simulate.add_argument(
        "--trace", type=new_folder, metavar="FOLDER", help="record the run in this new folder"
    )
    for command in (plan, simulate):
        command.add_argument(
            "--improve",
            type=seconds,
            default=0.0,
            metavar="S",
            help="spend up to this long on making a plan cheaper (default: 0)",
        )


def _add_goal(command: ArgumentParser) -> None:
    mission = command.add_mutually_exclusive_group()
    mission.add_argument("--goal", help="instead of the file's own")
    mission.add_argument("--mode", help="which of the file's modes reaches its goal")
    _add_timeout(command)


def _add_timeout(command: ArgumentParser) -> None:
    command.add_argument(
        "--timeout",
        "--deadline",
        type=seconds,
        default=0.0,
        metavar="S",
        help="give the goal up after this long on the agent's clock (default: no limit)",
    )


def _add_wish(command: ArgumentParser) -> None:
    for option, choices in (("--kind", _KINDS), ("--commitment", _COMMITMENTS)):
        command.add_argument(
            option, choices=choices, default=choices[0], help=f"default: {choices[0]}"
        )
    command.add_argument(
        "--priority",
        type=priority,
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


def _add_chance(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    command.add_argument(
        "--disturb",
        type=probability,
        default=0.0,
        metavar="P",
        help="each built-in action's chance of failing or being interfered with (default: 0)",
    )
