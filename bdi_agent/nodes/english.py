"""The topics for a speech front end. The first sentence starts the process that understands it."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from threading import Thread
from typing import Any

from std_msgs.msg import String

from bdi_agent.model.bounds import MOST_SAID_CHARACTERS
from bdi_agent.nodes.startup.home import NAMESPACE_VARIABLE

HEARD = "english/heard"
SAID = "english/said"
MOST_BYTES = 4 * (MOST_SAID_CHARACTERS + 1)
_QUEUE = 100


class EnglishTopics:
    """It only passes text on, so nothing that is said can hold up the node that hosts it."""

    def __init__(self, node: Any) -> None:
        self._node = node
        self._listener: subprocess.Popen[bytes] | None = None
        self._line: socket.socket | None = None
        self._said = node.create_publisher(String, SAID, _QUEUE)
        node.create_subscription(String, HEARD, self._pass_on, _QUEUE)

    def _pass_on(self, message: Any) -> None:
        if not message.data.strip():
            return
        try:
            if self._line is None or self._listener is None or self._listener.poll() is not None:
                self._line = self._start()
            text = message.data[: MOST_SAID_CHARACTERS + 1].encode(errors="replace")
            self._line.send(text, socket.MSG_DONTWAIT)
        except OSError:
            self._said.publish(String(data="I missed that. Please say it again."))

    def _start(self) -> socket.socket:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._listener = subprocess.Popen(
                [sys.executable, "-m", "bdi_agent.nodes.english_listener"],
                stdin=theirs.fileno(),
                env={**os.environ, NAMESPACE_VARIABLE: self._node.get_namespace()},
            )
        Thread(target=self._relay, args=(ours,), daemon=True).start()
        return ours

    def _relay(self, line: socket.socket) -> None:
        with line, suppress(OSError):
            while reply := line.recv(MOST_BYTES):
                self._said.publish(String(data=reply.decode(errors="replace")))
