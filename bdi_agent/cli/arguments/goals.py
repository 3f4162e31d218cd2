"""The commands that give an agent goals, and show and explain what it does."""

from pathlib import Path

from bdi_agent.cli.arguments.options import (
    AGENT_HELP,
    Commands,
    add_client_command,
    add_command,
    add_json,
    add_timeout,
    add_wish,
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


def add_commands(commands: Commands) -> None:
    _add_goals(commands)
    _add_english(commands)
    _add_views(commands)
    _add_cases(commands)


def _add_goals(commands: Commands) -> None:
    goal = add_client_command(
        commands, "goals:goal", "send a goal and follow it; Ctrl-C cancels", '"(on a b)"'
    )
    goal.add_argument("goal", nargs="+", help="a PDDL formula, or tasks")
    goal.add_argument("--detach", action="store_true", help="print its id, and leave it running")
    goal.add_argument(
        "--id", default="", help="send it under this id; if the agent knows that, follow it instead"
    )
    add_timeout(goal)
    add_wish(goal)
    add_json(goal)
    intentions = add_client_command(
        commands, "goals:intentions", "list the goals and what is left of their plans"
    )
    cancel = add_client_command(commands, "goals:cancel", "cancel a goal, or all of them", "3f9a2c")
    cancel.add_argument(
        "id", nargs="?", default="", help="as `bdi intentions` shows it, or its start"
    )
    disturb = add_client_command(
        commands,
        "goals:disturb",
        "have another actor change a simulated world",
        '"(put-aside b)"',
    )
    disturb.add_argument("action", help="one of the agent file's disturbances")
    intentions.add_argument("--all", action="store_true", help="also the last 100 that have ended")
    add_json(intentions)


def _add_english(commands: Commands) -> None:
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
        help=f"{AGENT_HELP}; default: empty",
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


def _add_views(commands: Commands) -> None:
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
        commands, "overview:status", "show what the agent does or waits for, and what ails it"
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
        commands, "watch:watch", "show goals, the tree and belief changes live; Ctrl-C ends it"
    )
    add_json(watch)


def _add_cases(commands: Commands) -> None:
    summary = "list the repairs and routines that it remembers; clear them, or switch memory"
    cases = add_client_command(commands, "cases:cases", summary, "clear 3")
    orders = ("list", "clear", "on", "off")
    cases.add_argument("order", nargs="?", default="list", choices=orders, help="default: list")
    cases.add_argument("id", nargs="?", default="", help="only list or clear this case")
    add_json(cases)
