"""The arguments of the commands that concern other actors."""

from bdi_agent.cli.options import Commands, add_client_command, add_json

_ACTOR = "a name; or john/mary for what John thinks Mary thinks"


def add_actor_commands(commands: Commands) -> None:
    observe = add_client_command(
        commands, "actors:observe", "report what another actor did", 'mary "(pick-up a)"'
    )
    doing = add_client_command(
        commands, "actors:doing", "rank the goals that an actor may be after", "mary"
    )
    predict = add_client_command(
        commands, "actors:predict", "plan as an actor would, in its view", 'mary "(on a b)"'
    )
    for command in (observe, doing, predict):
        command.add_argument("actor", help=_ACTOR)
    observe.add_argument("acts", nargs="+", help="calls of actions, in the order done")
    predict.add_argument("goal", nargs="*", help="default: what it wants, or seems to be after")
    predict.add_argument(
        "--explain", action="store_true", help="find the step at which its expected plan stopped"
    )
    actor = add_client_command(
        commands,
        "actors:actor",
        "show, ask or change what other actors believe and want",
        'john/mary --believes "(on a b)"',
    )
    actor.add_argument("actor", nargs="?", default="", help=f"{_ACTOR}; default: list them all")
    order = actor.add_mutually_exclusive_group()
    for option, what, summary in (
        ("--ask", "FORMULA", "answer yes, no or unknown, as it would"),
        ("--believes", "FACTS", "it believes these, whatever the agent does"),
        ("--retract", "FACTS", "it agrees with the agent on these again"),
        ("--wants", "GOAL", "its goal from now on; '' for none"),
    ):
        order.add_argument(option, metavar=what, help=summary)
    order.add_argument("--forget", action="store_true", help="drop all that was told and seen")
    for command in (observe, doing, predict, actor):
        add_json(command)
