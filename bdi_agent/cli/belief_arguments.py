"""The arguments of the commands that concern beliefs."""

from bdi_agent.cli.options import Commands, add_client_command, add_json


def add_belief_commands(commands: Commands) -> None:
    beliefs = add_client_command(
        commands, "believing:beliefs", "list what the agent believes", "on"
    )
    beliefs.add_argument("names", nargs="*", help="only facts with these predicates and objects")
    add_json(beliefs)
    tell = add_client_command(
        commands, "believing:tell", "give the agent facts", '"(on a b) (not (clear b))"'
    )
    tell.add_argument("facts", nargs="+", help="also (not F), (unknown F) and (= F NUMBER)")
