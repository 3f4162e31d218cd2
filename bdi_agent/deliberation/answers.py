"""How recent goals ended, so that each id gets one answer however often it is sent."""

from typing import NamedTuple

from bdi_agent.events.beliefs import Revision
from bdi_agent.events.goals import Conclusion, GoalSummary, Outcome, Submit
from bdi_agent.records.notebook import Notebook

_REMEMBERED = 1000
_LISTED = 100


class _Answer(NamedTuple):
    conclusion: Conclusion
    revision: Revision
    """A demon raises the same id again, but on later beliefs."""
    summary: tuple[GoalSummary, ...]
    """Empty for a goal that was never held."""


class Answers:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._answers: dict[str, _Answer] = {}

    def __contains__(self, id: str) -> bool:
        return id in self._answers

    def recall(self) -> None:
        self._answers = self._notebook.recall("answer", _Answer)

    def summaries(self) -> tuple[GoalSummary, ...]:
        return tuple(each for answer in self._answers.values() for each in answer.summary)[
            -_LISTED:
        ]

    def given_to(self, request: Submit) -> Conclusion | None:
        answer = self._answers.get(request.id)
        return answer.conclusion if answer and request.revision <= answer.revision else None

    def forestall(self, id: str) -> None:
        """A cancel has overtaken its goal."""
        if id not in self._answers:
            self.give(Conclusion(id, Outcome.CANCELLED, "at a client's request"), Revision())

    def give(self, conclusion: Conclusion, revision: Revision, *summary: GoalSummary) -> None:
        self._answers.pop(conclusion.id, None)
        self._answers[conclusion.id] = answer = _Answer(conclusion, revision, summary)
        self._notebook.write("answer", conclusion.id, answer)
        if len(self._answers) > _REMEMBERED:
            oldest = next(iter(self._answers))
            del self._answers[oldest]
            self._notebook.erase("answer", oldest)
