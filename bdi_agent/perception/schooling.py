"""The model of the agent's files, with all that has been added to it since."""

from typing import NamedTuple

from bdi_agent.model.errors import InputError
from bdi_agent.model.lessons import with_lesson
from bdi_agent.model.model import Model
from bdi_agent.perception.memory import Memory
from bdi_agent.records.notebook import Notebook


class _Lesson(NamedTuple):
    text: str


class Schooling:
    def __init__(self, notebook: Notebook, memory: Memory) -> None:
        self._notebook = notebook
        self._memory = memory
        self._lessons: dict[str, _Lesson] = {}

    def recall(self) -> None:
        self._lessons = self._notebook.recall("lesson", _Lesson)

    def teach(self, model: Model, text: str) -> Model:
        """Raises InputError, and then keeps nothing."""
        taught = with_lesson(model, text)
        key = str(max(map(int, self._lessons), default=0) + 1)
        self._lessons[key] = _Lesson(text)
        self._notebook.write("lesson", key, self._lessons[key])
        self._memory.welcome(name for name in taught.objects if name not in model.objects)
        return taught

    def grown(self, model: Model, misfits: list[str]) -> Model:
        """A lesson may name an added object, and an added object may be of a taught type."""
        for (text,) in self._lessons.values():
            model = self._memory.with_objects(model, [], removing=False)
            try:
                model = with_lesson(model, text)
            except InputError as error:
                misfits.append(f"the lesson {' '.join(text.split())}: {error.faults[0].message}")
        return self._memory.with_objects(model, misfits)
