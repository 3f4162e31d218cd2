"""Notices when another actor is overdue, and keeps the inquiries that follow."""

from collections.abc import Iterator

from bdi_agent.actors.inquiry import Inquiry, answerable_for, outcome_of
from bdi_agent.actors.scene import Scene
from bdi_agent.events.actors import Account, LetDown
from bdi_agent.events.goals import Conclusion
from bdi_agent.events.part import earliest
from bdi_agent.model.errors import InputError
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import atoms

_MOST_INQUIRIES = 16


class Expectations:
    def __init__(self, scene: Scene) -> None:
        self.inquiries: dict[str, Inquiry] = {}
        self._scene = scene
        self._due: dict[str, float | None] = {}
        """When each actor's time runs out; None once it has."""

    @property
    def wake_at(self) -> float | None:
        return earliest((*self._due.values(), *(i.look_ends_at for i in self.inquiries.values())))

    def let_down(self, event: LetDown) -> list[object]:
        if event.id in self.inquiries:
            return []
        try:
            path = answerable_for(event.awaited, self._scene)
        except InputError as error:
            return [Account(event.id, "", str(error))]
        if not path or len(self.inquiries) >= _MOST_INQUIRIES:
            return [Account(event.id, "", f"nobody was expected to bring about {event.awaited}")]
        self.inquiries[event.id] = Inquiry(event.id, path, event.awaited)
        return []

    def look_ended(self, conclusion: Conclusion, now: float) -> None:
        for inquiry in self.inquiries.values():
            if inquiry.looking == conclusion.id:
                inquiry.look_ended(conclusion.outcome, now)

    def newly_awaited(self, now: float) -> Iterator[tuple[str, str]]:
        """Start and stop the clocks. Yields each actor whose time starts now, with its goal."""
        scene = self._scene
        awaited = [path for path in scene.views.by_path if self._is_awaited(path)]
        self._due = {path: time for path, time in self._due.items() if path in awaited}
        for path in awaited:
            view = scene.views.get(path)
            if path not in self._due:
                self._due[path] = now + view.declared.due_within
                yield path, view.wants
            elif (time := self._due[path]) is not None and now >= time:
                self._due[path] = None
                self.inquiries.setdefault(path, Inquiry(path, path, view.wants))

    def advance(self, now: float) -> list[object]:
        outputs: list[object] = []
        for id, inquiry in list(self.inquiries.items()):
            try:
                lapsed = id == inquiry.path and not self._is_expected(id, inquiry.goal)
                outputs += [] if lapsed else inquiry.advance(self._scene, now)
            except InputError:  # Its goal no longer fits the model.
                lapsed = True
            if lapsed or inquiry.over:
                outputs += inquiry.stop_looking()
                del self.inquiries[id]
        return outputs

    def abandon(self) -> list[object]:
        """The actions that the plans were made of may have changed."""
        inquiries, self.inquiries = self.inquiries, {}
        return [output for inquiry in inquiries.values() for output in inquiry.stop_looking()]

    def _is_awaited(self, path: str) -> bool:
        scene, view = self._scene, self._scene.views.get(path)
        if not (view.declared.due_within and view.wants):
            return False
        outcome = outcome_of(path, view.wants, scene)
        achieved = bool(atoms(outcome)) and truth(outcome, scene.ours)
        return self._is_expected(path, view.wants) and not achieved

    def _is_expected(self, path: str, goal: str) -> bool:
        view = self._scene.views.get(path)
        return view.wants == goal and bool(truth(view.declared.due_after, self._scene.ours))
