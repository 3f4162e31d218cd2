"""The running actions as a person sees them, and those that will not stop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bdi_agent.binding.events import Alert, SkillFeedback
from bdi_agent.events.skills import SkillEnded, StartSkill, StopSkill
from bdi_agent.model.facts import show
from bdi_agent.nodes.base.diagnostics import Health, Level


@dataclass
class _Running:
    call: str
    said: str = "running"
    stop_by: float | None = None
    reported: bool = False


class Watchlist:
    def __init__(self, seconds_to_stop: float) -> None:
        self._seconds_to_stop = seconds_to_stop
        self._running: dict[str, _Running] = {}

    def note(self, now: float, event: object, outputs: Sequence[object]) -> None:
        for each in (event, *outputs):
            match each:
                case StartSkill(attempt, call):
                    self._running[attempt] = _Running(show(call))
                case SkillFeedback(attempt, text) if attempt in self._running:
                    self._running[attempt].said = text
                case StopSkill(attempt) if running := self._running.get(attempt):
                    running.stop_by = running.stop_by or now + self._seconds_to_stop
                case SkillEnded(attempt):
                    self._running.pop(attempt, None)

    def overdue(self, now: float) -> Iterator[Alert]:
        """Each once."""
        for running in self._running.values():
            if not running.reported and running.stop_by and now >= running.stop_by:
                running.reported = True
                yield Alert("stuck", "", _refusal(running))

    def health(self) -> Health:
        values = {running.call: running.said for running in self._running.values()}
        stuck = [_refusal(running) for running in self._running.values() if running.reported]
        if stuck:
            return Health(Level.ERROR, "; ".join(stuck), values)
        return Health(Level.OK, f"{len(values)} running", values)


def _refusal(running: _Running) -> str:
    return f"{running.call} was told to stop and has not, so its resources stay blocked"
