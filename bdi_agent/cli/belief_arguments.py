"""The arguments of the commands that concern beliefs."""

from bdi_agent.cli.options import Commands, add_client_command, add_json, probability
from bdi_agent.cli.view_arguments import add_view_commands


def add_belief_commands(commands: Commands) -> None:
    beliefs = add_client_command(
        commands, "believing:beliefs", "list what the agent believes", "on"
    )
    beliefs.add_argument(
        "names", nargs="*", help="only facts of any of these predicates, about all of these objects"
    )
    add_json(beliefs)
    tell = add_client_command(
        commands, "believing:tell", "give the agent facts", '"(on a b) (not (clear b))"'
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
        commands, "believing:ask", "answer yes, no, unknown or a probability", '"(on ?x b)"'
    )
    ask.add_argument("question", nargs="+", help="a PDDL formula, which may have variables")
    ask.add_argument("--next", action="store_true", help="say what is most worth finding out")
    add_json(ask)
    add = add_client_command(commands, "believing:add", "add objects", "e f - block")
    add.add_argument("objects", nargs="+", help="names, then - and their type")
    remove = add_client_command(
        commands, "believing:remove", "remove objects, with their facts", "e f"
    )
    remove.add_argument("objects", nargs="+", help="their names")
    add_view_commands(commands)
