"""A stand-in for the skills node: the built-in world, a journal of attempts and the stop latch."""

from dataclasses import replace

from bdi_agent.events.skills import AskSkill, Halt, SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.facts import Fact
from bdi_agent.simulation.world import World


class Robot:
    def __init__(self, world: World) -> None:
        self.world = world
        self.latch = Halt(False)
        self.running: dict[str, None] = {}
        self.calls: dict[str, Fact] = {}
        """Of every attempt that began, in order."""
        self.succeeded: set[str] = set()
        """The truth, which the journal may have missed."""
        self.journal: dict[str, SkillEnded] = {}

    @property
    def wake_at(self) -> float | None:
        return self.world.wake_at

    def handle(self, event: object, now: float) -> list[object]:
        match event:
            case StartSkill(key) | AskSkill(key) if key in self.running:
                return []
            case StartSkill(key) | AskSkill(key) if key in self.journal or key in self.calls:
                return [self.journal.get(key) or SkillEnded(key, SkillOutcome.UNKNOWN)]
            case AskSkill(key):
                return [SkillEnded(key, SkillOutcome.STOPPED, "it never began")]
            case StartSkill(key) if self.latch.stopped:
                return [SkillEnded(key, SkillOutcome.HALTED)]
            case StartSkill(key, call):
                self.running[key], self.calls[key] = None, call
            case Halt(stopped):
                self.latch = event
                return [*(self.stop_all(now, SkillOutcome.HALTED) if stopped else ()), event]
        return self._act(event, now)

    def stop_all(self, now: float, outcome: SkillOutcome = SkillOutcome.STOPPED) -> list[object]:
        outputs = [out for key in [*self.running] for out in self._act(StopSkill(key), now)]
        return [
            replace(output, outcome=outcome)
            if isinstance(output, SkillEnded) and output.outcome is SkillOutcome.STOPPED
            else output
            for output in outputs
        ]

    def record(self, outputs: list[object]) -> None:
        for output in outputs:
            if isinstance(output, SkillEnded):
                self.journal.setdefault(output.attempt, output)

    def _act(self, event: object, now: float) -> list[object]:
        outputs = self.world.handle(event, now)
        for output in outputs:
            if isinstance(output, SkillEnded):
                del self.running[output.attempt]
                if output.outcome is SkillOutcome.SUCCEEDED:
                    self.succeeded.add(output.attempt)
        return outputs
