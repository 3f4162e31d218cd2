"""Holds the conversation of the English topics. It ends when the node that started it does."""

import select
import socket
import sys
from contextlib import suppress

from bdi_agent.nodes.clients.agent import AgentClient, NoAgentError
from bdi_agent.nodes.clients.english import RemoteTalk
from bdi_agent.nodes.english import MOST_BYTES

_SECONDS_FOR_THE_AGENT = 20.0


def main() -> int:
    line = socket.socket(fileno=sys.stdin.fileno())

    def reply(text: str) -> None:
        line.send(text.encode(errors="replace")[:MOST_BYTES])

    with (
        suppress(KeyboardInterrupt, ConnectionError),
        AgentClient(_SECONDS_FOR_THE_AGENT) as client,
    ):
        talk = RemoteTalk(client, lambda response: reply(response.text), "a voice")
        while True:
            try:
                if talk.conversation.awaited:
                    talk.attend(
                        lambda: select.select([line], [], [], 0)[0] or not talk.conversation.awaited
                    )
                if not (heard := line.recv(MOST_BYTES)):
                    break
                talk.conversation.hear(heard.decode(errors="replace"))
            except NoAgentError as error:
                reply(f"I cannot do that now: {error}.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
