"""Follows a run of `bdi simulate`."""

from collections import Counter
from dataclasses import replace

from bdi_agent.cli.narration import conclude, narrate, say
from bdi_agent.events.actors import Account, Appraisal, Stance
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import Conclusion, Happening, Notice
from bdi_agent.model.facts import show
from bdi_agent.simulation.surroundings import OTHER, ROBOT
from bdi_agent.simulation.world import World

MISSION = "mission"
"""The id of the goal from the command line."""


class Narrator:
    """Counts what happens, and unless it is quiet, says it."""

    def __init__(self, world: World, quiet: bool) -> None:
        self.counts: Counter[Happening] = Counter()
        self.conclusions: list[tuple[float, Conclusion]] = []
        self.diagnoses: list[Diagnosis] = []
        self._world = world
        self.quiet = quiet
        self.actors: dict[str, dict[str, object]] = {}
        """The last word on each actor."""
        self._deeds_told = 0

    def __call__(self, now: float, event: object) -> None:
        if isinstance(event, Notice):
            self.counts[event.happening] += 1
        elif isinstance(event, Conclusion):
            self.conclusions.append((now, event))
        elif isinstance(event, Diagnosis):
            self.diagnoses.append(event)
        self._note_actor(now, event)
        if self.quiet:
            return
        for actor, call in self._world.history[self._deeds_told :]:
            if actor != ROBOT:
                say(
                    now, "meanwhile", f"{'somebody' if actor == OTHER else actor} does {show(call)}"
                )
        self._deeds_told = len(self._world.history)
        if isinstance(event, Notice | Conclusion):
            whose = "" if event.id == MISSION else f"[{event.id}] "
            if isinstance(event, Notice):
                narrate(now, replace(event, text=whose + event.text))
            else:
                conclude(now, replace(event, reason=whose + event.reason))

    def _note_actor(self, now: float, event: object) -> None:
        if isinstance(event, Appraisal):
            entry = self.actors.setdefault(event.actor, {})
            if not self.quiet and event.stance != entry.get("stance", Stance.BYSTANDER):
                say(now, "judges", f"{event.actor} is a {event.stance}: {event.reason}")
            entry |= {"stance": event.stance, "goal": event.goal}
        elif isinstance(event, Account) and event.actor:
            if not self.quiet:
                words = event.reason.replace("\n", "\n" + " " * 22)
                say(now, "concludes" if event.final else "wonders", words)
            self.actors.setdefault(event.actor, {})["findings"] = [
                {"step": show(step), "standing": standing, "reason": reason}
                for step, standing, reason, _ in event.findings
            ]
