"""The open questions on a latched topic, a line each, so that whoever comes late sees them too."""

from collections.abc import Callable, Sequence
from typing import Any

from std_msgs.msg import String

from bdi_agent.binding.events import Alert
from bdi_agent.nodes.binding import names
from bdi_agent.nodes.topics import LATCHED


class QuestionBoard:
    def __init__(self, node: Any) -> None:
        self._publisher = node.create_publisher(String, names.QUESTIONS, LATCHED)
        self._shown: Sequence[Alert] | None = None
        self.show(())

    def show(self, questions: Sequence[Alert]) -> None:
        if questions != self._shown:
            self._shown = questions
            self._publisher.publish(String(data="\n".join(each.line for each in questions)))


def follow_questions(node: Any, on_question: Callable[[str], object]) -> Any:
    """Passes on each question's line once. Returns the subscription."""
    shown: list[str] = []

    def hear(message: Any) -> None:
        lines = message.data.splitlines()
        for line in lines:
            if line not in shown:
                on_question(line)
        shown[:] = lines

    return node.create_subscription(String, names.QUESTIONS, hear, LATCHED)
