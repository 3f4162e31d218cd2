"""A symbolic world that carries out skills by its own copy of the domain, and can be disturbed."""

import math
from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from random import Random

from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    LookAgain,
    Revision,
)
from bdi_agent.events.part import Begin, earliest
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.events.world import Disturb
from bdi_agent.model.actions import Action
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.rigging import Mishap
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Update, Value, show
from bdi_agent.model.formulas import Binding, Formula, conjunction
from bdi_agent.model.objects import TypedObject
from bdi_agent.model.pddl.problem_reader import read_call
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import ANY
from bdi_agent.model.state import State
from bdi_agent.model.support import support
from bdi_agent.model.transitions import undoing, unmet, updates
from bdi_agent.simulation.lessons import hearsay
from bdi_agent.simulation.surroundings import ROBOT, Deed, Surroundings
from bdi_agent.simulation.timetable import Outage

_WENT_WRONG = "it went wrong"
# Subtracting the start from a time that was made by adding it may lose the last digit.
_ROUNDING = 1e-6


@dataclass
class _Activity:
    call: Fact
    action: Action
    binding: Binding
    ends_at: float
    decided: list[Update] = field(default_factory=list)
    undoing: list[Update] = field(default_factory=list)
    doomed: bool = False
    pretending: bool = False
    meddling_at: float | None = None


class World(Surroundings):
    def __init__(
        self, agent: AgentSpec, seed: int = 0, disturb: float = 0.0, action_time: float = 1.0
    ) -> None:
        """`disturb` is each action's chance of failing, or of another actor's interfering."""
        super().__init__(agent, seed)
        self.breach: tuple[float, str] | None = None
        """When and how `simulation.always` first failed to hold."""
        self._rigging = rigging = agent.simulation.rigging
        self._outages = [Outage(f, f"fault {at} {seed}") for at, f in enumerate(rigging.faults)]
        self._random = Random(seed)
        self._disturb = disturb
        self._action_time = action_time
        self._activities: dict[str, _Activity] = {}
        self._timed = deque(agent.model.timed)
        self._started = 0.0

    @property
    def is_restless(self) -> bool:
        """It may go on changing by itself for ever."""
        return bool(self._rigging.events or self._rigging.drifts)

    @property
    def wake_at(self) -> float | None:
        times = [t for a in self._activities.values() for t in (a.ends_at, a.meddling_at)]
        due = self._others.due_at, self._timed[0].time if self._timed else None
        times += [self._started + time for time in due if time is not None]
        return earliest(time for time in times if time != math.inf)

    def handle(self, event: object, now: float) -> list[object]:
        self._outbox = []
        match event:
            case Begin():
                self._started = now
                self._show(self.senses.always_in_view())
            case StartSkill():
                self._start(event, now)
            case StopSkill(attempt) if attempt in self._activities:
                self._abort(attempt, SkillOutcome.STOPPED, "")
            case BeliefChanges():
                self._follow(event)
                self.state.restore(hearsay(event.beliefs, self._model, self.state.model))
            case BeliefSnapshot() if len(event.model.lessons) > len(self._model.lessons):
                self._learn(event)
            case LookAgain():
                self._outbox += filter(None, [self.senses.again()])
            case Disturb(call):
                self._outbox.append(self._disturbed_by(call))
        self._pass_time(now)
        return self._outbox

    def settled(self, facts: Collection[Fact]) -> dict[Fact, Value]:
        """Their values, leaving out what the actions that are under way have done."""
        state = State(self.state.model, ((fact, self.state.get(fact)) for fact in facts))
        for activity in self._activities.values():
            state.apply(activity.undoing)
        return {fact: state.get(fact) for fact in facts}

    def resume(self, added: tuple[TypedObject, ...], changes: Mapping[Fact, Value]) -> None:
        """Before `Begin`. The agent's files may have been edited since."""
        self._follow(BeliefChanges(Revision(), (), added=added))
        self.state.restore({f: v for f, v in changes.items() if self.state.model.has_objects_of(f)})

    def _pass_time(self, now: float) -> None:
        elapsed = now - self._started + _ROUNDING
        self._record(self._others.drift(self.state, elapsed))
        for attempt, activity in sorted(self._activities.items(), key=lambda a: a[1].ends_at):
            if activity.meddling_at is not None and activity.meddling_at <= now:
                activity.meddling_at = None
                self._record(self._others.meddle(self.state, self._random))
            if activity.ends_at <= now:
                self._finish(attempt, activity)
        while self._timed and self._started + self._timed[0].time <= now:
            self.state.set(*self._timed.popleft()[1:])
        self._judge(now)
        for upset in self._others.events(self.state, elapsed):
            self._record(upset, discovering=True)
            self._judge(now)
        for attempt, activity in list(self._activities.items()):
            if reason := self._obstacle(activity.action.invariant, activity.binding):
                self._abort(attempt, SkillOutcome.FAILED, reason)

    def _judge(self, now: float) -> None:
        if not self.breach and (reason := unmet(self._rigging.always, self.state, {})):
            self.breach = now, reason

    def _start(self, start: StartSkill, now: float) -> None:
        try:
            call = read_call(Source("action", show(start.call)), self.state.model)
        except InputError as error:
            self._outbox.append(SkillEnded(start.attempt, SkillOutcome.FAILED, str(error)))
            return
        action = self.state.model.actions[call[0]]
        binding = action.bind(call, start.duration)
        elapsed = now - self._started
        faults = (each.fault for each in self._outages if each.strikes(call, self.state, elapsed))
        mishap = next((fault.mishap for fault in faults), None)
        refused = mishap is Mishap.REFUSES
        reason = _WENT_WRONG if refused else self._obstacle(action.precondition, binding)
        if reason and (refused or not self._rigging.silent):
            self._outbox.append(SkillEnded(start.attempt, SkillOutcome.FAILED, reason))
            return
        takes = self._model.settings_of(action.name).takes if self._rigging.paced else 0.0
        seconds = start.duration if action.durative else takes or self._action_time
        if reason or mishap:
            ends_at = math.inf if mishap is Mishap.HANGS else now + seconds
            pretending = mishap is Mishap.PRETENDS
            self._activities[start.attempt] = _Activity(
                call, action, binding, ends_at, doomed=not pretending, pretending=pretending
            )
            return
        starting = updates(action.start_effects, self.state, binding)
        decided = updates(action.effects, self.state, binding)
        undo = undoing(starting, self.state)
        activity = _Activity(call, action, binding, now + seconds, decided, undo)
        self._activities[start.attempt] = activity
        self._change(starting)
        if self._random.random() < self._disturb:
            if self._random.random() < 0.5:
                activity.doomed = True
            else:
                activity.meddling_at = now + seconds * self._random.random()

    def _finish(self, attempt: str, activity: _Activity) -> None:
        action, binding = activity.action, activity.binding
        needed = action.precondition
        if action.durative:
            needed = conjunction((action.invariant, action.end_condition))
        if reason := _WENT_WRONG if activity.doomed else self._obstacle(needed, binding):
            self._abort(attempt, SkillOutcome.FAILED, reason)
            return
        del self._activities[attempt]
        if not action.durative:
            activity.decided = updates(action.effects, self.state, binding)
        ending = activity.decided + updates(action.end_effects, self.state, binding)
        if activity.pretending:
            ending = []
        if self._change(ending, ending_of=activity.call) or activity.undoing:
            self.history.append(Deed(ROBOT, activity.call))
        self._outbox.append(SkillEnded(attempt, SkillOutcome.SUCCEEDED))

    def _abort(self, attempt: str, outcome: SkillOutcome, reason: str) -> None:
        self._change(self._activities.pop(attempt).undoing)
        self._outbox.append(SkillEnded(attempt, outcome, reason))

    def _obstacle(self, condition: Formula, binding: Binding) -> str | None:
        """A robot that tries what cannot be done sees what is in its way."""
        reason = unmet(condition, self.state, binding)
        if reason and self._rigging.silent:
            return _WENT_WRONG
        if reason:
            self._show(fact for fact in support(condition, self.state, binding) if ANY not in fact)
        return reason

    def _change(self, changes: list[Update], ending_of: Fact = ()) -> bool:
        """Make the robot's own changes. It is shown the sensed ones, and asserts the others."""
        earlier = self.state.apply(changes)
        effects = list(filter(self._model.is_sensed, earlier))
        # One percept, or the agent would know that it has looked before it knows what it saw.
        percept = self.senses.after(ending_of, effects) if ending_of else self.senses.read(effects)
        if percept:
            self._outbox.append(percept)
        return any(self.state.get(fact) != value for fact, value in earlier.items())
