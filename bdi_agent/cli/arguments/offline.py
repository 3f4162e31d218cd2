"""The commands that need no ROS: check, plan, simulate, replay and report."""

from pathlib import Path

from bdi_agent.cli.arguments.options import (
    AGENT_HELP,
    Commands,
    add_chance,
    add_command,
    add_json,
    add_mission,
    add_trace,
    add_wish,
    new_folder,
    runs,
    seconds,
)


def add_commands(commands: Commands) -> None:
    _add_solving(commands)
    _add_traces(commands)


def _add_solving(commands: Commands) -> None:
    check = add_command(
        commands, "check:check", "check domains, problems and agent files", "d.pddl p.pddl"
    )
    check.add_argument("files", nargs="+", metavar="FILE", help="PDDL, HDDL, or an agent")
    add_json(check)
    plan = add_command(commands, "plan:plan", "print a plan for a problem", "d.pddl p.pddl")
    plan.add_argument("domain", help="a PDDL or HDDL file")
    plan.add_argument("problem", help="a problem of that domain")
    add_json(plan)
    plan.add_argument("--timeout", type=seconds, default=30.0, metavar="S", help="default: 30")
    simulate = add_command(
        commands,
        "simulate:simulate",
        "run the whole agent against the built-in world, without ROS",
        "blocks_world --disturb 0.2 --seed 7",
    )
    simulate.add_argument("agent", metavar="AGENT|DOMAIN", help=f"{AGENT_HELP}; or a domain")
    simulate.add_argument("problem", nargs="?", metavar="PROBLEM", help="after a domain")
    add_mission(simulate)
    add_wish(simulate)
    simulate.add_argument(
        "--for",
        dest="duration",
        type=seconds,
        default=0.0,
        metavar="S",
        help="go on until this time, as standing desires need; there may then be no goal",
    )
    add_chance(simulate)
    simulate.add_argument(
        "--repeat",
        type=runs,
        default=1,
        metavar="N",
        help="run N times from the same start, keeping case memory; the seed counts up",
    )
    simulate.add_argument("--no-memory", action="store_true", help="switch case memory off")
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


def _add_traces(commands: Commands) -> None:
    replay = add_command(
        commands, "replay:replay", "make a recorded run's decisions again", "latest"
    )
    add_trace(replay)
    replay.add_argument(
        "--agent", help="decide by this agent's domain, instead of the recorded one"
    )
    add_json(replay)
    report = add_command(
        commands, "explaining:report", "draw a trace as one HTML page", "latest -o run.html"
    )
    add_trace(report)
    report.add_argument(
        "--output",
        "-o",
        type=Path,
        default=Path("report.html"),
        metavar="FILE",
        help="default: report.html; - for standard output",
    )
