"""The commands for what an agent believes, of the world and of other actors."""

from bdi_agent.cli.arguments.options import Commands, add_client_command, add_json, probability

_ACTOR = "a name; or john/mary for what John thinks Mary thinks"


def add_commands(commands: Commands) -> None:
    _add_beliefs(commands)
    _add_actors(commands)


def _add_beliefs(commands: Commands) -> None:
    beliefs = add_client_command(commands, "beliefs:beliefs", "list what the agent believes", "on")
    beliefs.add_argument(
        "names", nargs="*", help="only facts of any of these predicates, about all of these objects"
    )
    add_json(beliefs)
    tell = add_client_command(
        commands, "beliefs:tell", "give the agent facts", '"(on a b) (not (clear b))"'
    )
    tell.add_argument("facts", nargs="+", help="also (not F), (unknown F) and (= F NUMBER)")
    manner = tell.add_mutually_exclusive_group()
    manner.add_argument("--retract", action="store_true", help="take back what was reported")
    manner.add_argument(
        "--probability",
        type=probability,
        default=1.0,
        metavar="P",
        help="give the facts as doubtful evidence",
    )
    tell.add_argument(
        "--from",
        dest="witness",
        default="",
        metavar="WITNESS",
        help="whose doubtful word it is; each witness counts once",
    )
    ask = add_client_command(
        commands, "beliefs:ask", "answer yes, no, unknown or a probability", '"(on ?x b)"'
    )
    ask.add_argument("question", nargs="+", help="a PDDL formula, which may have variables")
    ask.add_argument("--next", action="store_true", help="say what is most worth finding out")
    add_json(ask)
    add = add_client_command(commands, "beliefs:add", "add objects", "e f - block")
    add.add_argument("objects", nargs="+", help="names, then - and their type")
    remove = add_client_command(
        commands, "beliefs:remove", "remove objects, with their facts", "e f"
    )
    remove.add_argument("objects", nargs="+", help="their names")


def _add_actors(commands: Commands) -> None:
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
