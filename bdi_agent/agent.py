"""The whole agent in one process: the same parts as on ROS, with a queue and a virtual clock."""

import math
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias, overload

from bdi_agent.actors.actors import Actors
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events import actors, beliefs, cases, execution, goals, planning, skills
from bdi_agent.events.part import Begin, Keep, Part, Row, Wake, earliest
from bdi_agent.events.world import Disturb
from bdi_agent.execution.executor import Executor
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import Assignment
from bdi_agent.perception.perception import Perception
from bdi_agent.planning.planner import solve
from bdi_agent.records.log import Founding, PartLog
from bdi_agent.records.maps import save_places
from bdi_agent.records.storage import Storage
from bdi_agent.simulation.world import World

AUDIENCES: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((beliefs.Percept, beliefs.Tell, beliefs.Effects), ("perception",)),
    **dict.fromkeys((beliefs.SnapshotWanted, beliefs.ChangeObjects), ("perception",)),
    **dict.fromkeys((beliefs.Reload, beliefs.Teach, goals.Adopted), ("perception",)),
    beliefs.BeliefChanges: ("deliberation", "executor", "world", "actors"),
    beliefs.BeliefSnapshot: ("deliberation", "executor", "world", "actors"),
    beliefs.Latest: ("deliberation", "executor", "actors"),
    **dict.fromkeys((goals.Submit, goals.Cancel, execution.Progress), ("deliberation",)),
    **dict.fromkeys((goals.Pause, goals.Resume, goals.Settle, skills.Halt), ("deliberation",)),
    planning.PlanRequest: ("planner",),
    planning.PlanAnswer: ("deliberation",),
    **dict.fromkeys((execution.Command, skills.SkillEnded), ("executor",)),
    **dict.fromkeys((skills.StartSkill, skills.StopSkill, Disturb, beliefs.LookAgain), ("world",)),
    **dict.fromkeys((actors.AboutActor, actors.LetDown, actors.Attend), ("actors",)),
    actors.Observed: ("deliberation", "actors"),
    **dict.fromkeys((actors.Imagined, actors.Intentions, goals.Conclusion), ("actors",)),
    **dict.fromkeys((actors.Appraisal, actors.Account), ("deliberation",)),
    actors.Imagine: ("planner",),
}
"""The parts that hear each kind of event."""

_Request: TypeAlias = (
    beliefs.Tell | beliefs.Why | beliefs.ChangeObjects | beliefs.Reload | beliefs.Teach
) | (goals.Pause | goals.Resume | goals.Settle | cases.ManageCases)


class _Planner:
    """Answers at once: no virtual time passes while it thinks."""

    wake_at = None

    def handle(self, event: object, now: float) -> list[object]:
        if isinstance(event, actors.Imagine):
            return [actors.Imagined(solve(event.request))]
        return [solve(event)] if isinstance(event, planning.PlanRequest) else []


class Agent:
    def __init__(
        self,
        spec: AgentSpec,
        world: World | None = None,
        observer: Callable[[float, object], None] = lambda now, event: None,
        storage: Path | None = None,
        trace: Path | None = None,
        memories: tuple[Row, ...] = (),
    ) -> None:
        """The observer is shown every event, with its time. Each agent is a new launch.

        Without storage, it may begin with `memories`: the `case_rows` of an earlier one.
        """
        self.now = 0.0
        self.world = world or World(spec)
        self.deliberation = deliberation = Deliberation()
        self.conclusions: dict[str, goals.Conclusion] = {}
        self._observer = observer
        self._goal_ids = count(1)
        perception, executor = Perception(spec.model, spec.facts), Executor()
        self.perception = perception
        self.actors = Actors()
        self._answer = actors.ActorAnswer(0, False)
        self._parts: tuple[Part, ...] = (
            perception,
            self.world,
            deliberation,
            executor,
            self.actors,
        )
        keepers: dict[str, Part] = {
            "perception": perception,
            "deliberation": deliberation,
            "executor": executor,
            "actors": self.actors,
        }
        parts: dict[str, Part] = {**keepers, "world": self.world, "planner": _Planner()}
        self._routes = {kind: tuple(parts[n] for n in names) for kind, names in AUDIENCES.items()}
        self._queue: deque[object] = deque()
        self._storages: dict[Part, Storage] = {}
        if storage:
            self._storages = {p: Storage(storage, spec.name, name) for name, p in keepers.items()}
        founding = Founding(spec.model, tuple(map(Assignment._make, spec.facts.items())))
        self._logs = {
            part: PartLog(trace, name, part, founding if part is perception else None)
            for name, part in keepers.items()
            if trace
        }
        if trace:
            save_places(trace, spec.places)
        launch = secrets.token_hex(8)
        self._observer(self.now, Begin(epoch=1))
        for part in self._parts:
            kept = self._storages.get(part)
            fresh = Begin(1, kept=memories if part is deliberation else ())
            self._hand(part, kept.begin(launch) if kept else fresh)
        self._queue += [actors.Attend()] * bool(spec.model.actors)
        self._drain()

    def close(self) -> None:
        for storage in self._storages.values():
            storage.close()
        for log in self._logs.values():
            log.close()

    def send(self, event: object) -> None:
        """Deliver an event, and all that follows from it without time passing."""
        self._queue.append(event)
        self._drain()

    @overload
    def consult(self, request: beliefs.Ask) -> beliefs.Answer: ...

    @overload
    def consult(self, request: _Request) -> beliefs.Reply: ...

    def consult(self, request: object) -> object:
        """Put a request to its part, and return the answer once all that follows is done."""
        self._observer(self.now, request)
        for_goals = isinstance(
            request, goals.Pause | goals.Resume | goals.Settle | cases.ManageCases
        )
        outputs = self._hand(self.deliberation if for_goals else self.perception, request)
        self._drain()
        return outputs[-1]

    def about(self, verb: actors.Verb, actor: str, text: str = "") -> actors.ActorAnswer:
        """Report or ask something about another actor."""
        self.send(actors.AboutActor(verb, actor, text))
        return self._answer

    def submit(self, goal: str, timeout: float = 0.0, **options: Any) -> str:
        """Returns the goal's id. The options are those of a `Wish`."""
        id = next(id for id in map(str, self._goal_ids) if not self.deliberation.knows(id))
        self.send(goals.Submit(id, Wish(goal, timeout=timeout, **options)))
        return id

    def achieve(self, goal: str, timeout: float = 0.0, **options: Any) -> goals.Conclusion:
        return self.await_conclusion(self.submit(goal, timeout, **options))

    def await_conclusion(self, id: str) -> goals.Conclusion:
        if not self.run(until=lambda: id in self.conclusions):
            (goal,) = (goal for goal in self.deliberation.summaries() if goal.id == id)
            why = goal.reason or next(iter(goal.running + goal.steps), "")
            return goals.Conclusion(id, goals.Outcome.FAILED, f"it would wait for ever: {why}")
        return self.conclusions[id]

    def run(self, until: Callable[[], object], latest: float = math.inf) -> bool:
        """Let time pass until the test holds. False if all comes to rest, or `latest` is past."""
        while not until():
            wake_at = earliest(part.wake_at for part in self._parts)
            if wake_at is None or wake_at > latest:
                self.now = self.now if latest == math.inf else latest
                return False
            self.now = max(self.now, wake_at)
            for part in self._parts:
                if part.wake_at is not None and part.wake_at <= self.now:
                    self._hand(part, Wake())
            self._drain()
        return True

    def _drain(self) -> None:
        while self._queue:
            event = self._queue.popleft()
            self._observer(self.now, event)
            if isinstance(event, goals.Conclusion):
                self.conclusions[event.id] = event
            elif isinstance(event, actors.ActorAnswer):
                self._answer = event
            elif isinstance(event, actors.IntentionsWanted):
                held = self.deliberation
                self._queue.append(actors.Intentions((*held.ended, *held.summaries())))
            elif isinstance(event, skills.AskSkill):
                # It is of an earlier launch, of whose world nothing is kept.
                self._queue.append(skills.SkillEnded(event.attempt, skills.SkillOutcome.UNKNOWN))
            elif isinstance(event, beliefs.Reload):
                self._queue.append(actors.Attend())
            for part in self._routes.get(type(event), ()):
                self._hand(part, event)

    def _hand(self, part: Part, event: object) -> Sequence[object]:
        outputs = part.handle(event, self.now)
        if outputs and isinstance(outputs[0], Keep):
            self._storages[part].write(outputs[0])
        if part in self._logs:
            self._logs[part].write(self.now, event, outputs)
        self._queue += outputs
        return outputs
