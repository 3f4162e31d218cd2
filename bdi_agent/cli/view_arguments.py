"""The arguments of the commands that explain and show."""

from pathlib import Path

from bdi_agent.cli.options import (
    Commands,
    add_client_command,
    add_command,
    add_json,
    add_trace,
    seconds,
)

_QUESTIONS = """questions:
  bdi why                     why it is doing what it does now
  bdi why stack a b           why this action, back to the goal and who asked for it
  bdi why not GOAL            why a goal is not pursued, or an action not taken
  bdi why replanned [GOAL]    why the plan changed
  bdi why failed [GOAL]       why a goal or an action failed, and what was tried
  bdi why goal GOAL           who asked for it, and how it stands
  bdi why "(on a b)"          why a fact is believed, or why not
GOAL is an id, its start, or a part of the formula. Any question may end with a time:
at 14:32, at 14:32:05, or at 12.5 (seconds).

"""


def add_view_commands(commands: Commands) -> None:
    why = add_client_command(
        commands,
        "explaining:why",
        "explain an action, a goal, a change of plan, a failure or a belief",
        "failed at 14:32 --trace latest",
    )
    why.epilog = f"{_QUESTIONS}{why.epilog}"
    why.add_argument("words", nargs="*", help="the question")
    why.add_argument("--at", default="", metavar="TIME", help="as it stood at this time")
    why.add_argument("--trace", help="ask this trace, or `latest`, and no running agent")
    add_json(why)
    status = add_client_command(
        commands, "watching:status", "show what the agent does or waits for, and what ails it"
    )
    status.add_argument(
        "--wait",
        type=seconds,
        default=5.0,
        metavar="S",
        help="a node that has not reported after this long counts as dead (default: 5)",
    )
    add_json(status)
    watch = add_client_command(
        commands, "watching:watch", "show goals, the tree and belief changes live; Ctrl-C ends it"
    )
    add_json(watch)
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
