"""The exit statuses that scripts rely on."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    NOT_ACHIEVED = 1
    BAD_INPUT = 2
    UNSOLVABLE = 3
    OUT_OF_TIME = 4
    NO_AGENT = 5
    INTERRUPTED = 130


class CommandError(Exception):
    """Ends a command with a message for the user."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status
