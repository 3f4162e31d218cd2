"""The arguments of the commands that stop, resume, reload and replay an agent."""

from bdi_agent.cli.options import (
    Commands,
    add_client_command,
    add_command,
    add_json,
    add_trace,
    seconds,
)


def add_upkeep_commands(commands: Commands) -> None:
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
    replay = add_command(
        commands, "replaying:replay", "make a recorded run's decisions again", "latest"
    )
    add_trace(replay)
    replay.add_argument(
        "--agent", help="decide by this agent's domain, instead of the recorded one"
    )
    add_json(replay)
