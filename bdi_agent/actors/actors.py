"""The part that reasons about other actors. Nothing between a change and a command waits for it."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.actors import requests
from bdi_agent.actors.acts import Moment
from bdi_agent.actors.expectations import Expectations
from bdi_agent.actors.imagination import Expectation, Imagination
from bdi_agent.actors.scene import Scene
from bdi_agent.actors.stance import targets
from bdi_agent.events.actors import (
    AboutActor,
    ActorAnswer,
    Appraisal,
    Attend,
    Imagine,
    Imagined,
    Intentions,
    IntentionsWanted,
    LetDown,
    Observed,
    Verb,
)
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest, SnapshotWanted
from bdi_agent.events.goals import Conclusion, GoalSummary
from bdi_agent.events.part import Begin, Misfit, Resync
from bdi_agent.model.actor_text import read_path
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.pddl.problem_reader import read_call
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.records.notebook import Notebook

_MOST_WAITING = 256
_MOST_SIMULATIONS = 16

_Request = AboutActor | Observed | LetDown


class _Simulation(NamedTuple):
    path: str
    imagination: Imagination
    asker: AboutActor | None


class Actors:
    def __init__(self) -> None:
        self._notebook = Notebook()
        self._scene = Scene(self._notebook)
        self._expectations = Expectations(self._scene)
        self._attending = False
        self._inbox: deque[_Request] = deque()
        self._goals: tuple[GoalSummary, ...] | None = None
        """Our own, if they were fetched for the acts in the inbox."""
        self._goals_wanted = False
        self._simulations: dict[int, _Simulation] = {}
        self._number = 0
        self._outbox: list[object] = []

    @property
    def wake_at(self) -> float | None:
        return None if self._scene.beliefs.behind else self._expectations.wake_at

    def handle(self, event: object, now: float) -> list[object]:
        idle = not (self._attending or isinstance(event, Begin | Attend | _Request))
        if idle or isinstance(event, Resync):
            return []
        self._outbox = []
        match event:
            case Begin():
                self._notebook.open(event)
                self._scene = Scene(self._notebook)
                self._expectations = Expectations(self._scene)
            case Attend():
                self._attend()
            case BeliefChanges() | BeliefSnapshot() | Latest():
                self._revise(event)
            case AboutActor() | Observed() | LetDown():
                self._attend()
                if len(self._inbox) < _MOST_WAITING:
                    self._inbox.append(event)
                else:
                    self._refuse(event, "too many requests are waiting; try again")
            case Intentions(goals):
                self._goals, self._goals_wanted = goals, False
            case Imagined(answer) if answer.id in self._simulations:
                self._take_plan(self._simulations.pop(answer.id), event)
            case Conclusion():
                self._expectations.look_ended(event, now)
        if not self._scene.beliefs.behind:
            self._read_inbox()
            self._wonder(now)
        return self._notebook.before(self._outbox)

    def _attend(self) -> None:
        if not self._attending:
            self._attending = True
            self._outbox.append(SnapshotWanted())

    def _revise(self, event: BeliefChanges | BeliefSnapshot | Latest) -> None:
        scene, earlier = self._scene, self._scene.ours.model
        scene.revise(event)
        if scene.beliefs.has_a_gap:
            self._outbox.append(SnapshotWanted())
        model = scene.ours.model
        if model is not earlier and (
            model.actions != earlier.actions or model.actors != earlier.actors
        ):
            self._outbox += self._expectations.abandon()
            for simulation in self._simulations.values():
                if simulation.asker:
                    self._refuse(simulation.asker, "the model has just changed; ask again")
            self._simulations.clear()

    def _read_inbox(self) -> None:
        while self._inbox:
            request = self._inbox[0]
            is_an_act = isinstance(request, Observed) or (
                isinstance(request, AboutActor) and request.verb is Verb.OBSERVE
            )
            if is_an_act and self._goals is None:
                self._outbox += [IntentionsWanted()] * (not self._goals_wanted)
                self._goals_wanted = True
                return
            try:
                self._take(self._inbox.popleft())
            except InputError as error:
                self._refuse(request, str(error))
        self._goals = None

    def _take(self, request: _Request) -> None:
        if isinstance(request, LetDown):
            self._outbox += self._expectations.let_down(request)
        elif isinstance(request, Observed):
            self._observe(read_path(Source("actor", request.actor)), show(request.call))
        elif request.verb is Verb.VIEW and not request.actor:
            self._outbox.append(requests.roster(request.id, self._scene))
        elif answer := self._answer(request, read_path(Source("actor", request.actor))):
            self._outbox.append(answer)

    def _answer(self, request: AboutActor, path: str) -> ActorAnswer | None:
        scene, verb = self._scene, request.verb
        if verb is Verb.OBSERVE:
            self._observe(path, request.text)
        elif verb not in (Verb.TELL, Verb.WANT):
            scene.views.require(path)
        if verb in (Verb.OBSERVE, Verb.DOING):
            return requests.doing(request.id, path, scene)
        if verb is Verb.VIEW:
            return requests.view(request, path, scene)
        if verb not in (Verb.PREDICT, Verb.EXPLAIN):
            return requests.change(request, path, scene)
        goal = requests.goal_to_simulate(request, path, scene)
        if verb is Verb.EXPLAIN and (expected := scene.expectation(path, goal)):
            return requests.simulated(request, path, expected, scene)
        if len(self._simulations) >= _MOST_SIMULATIONS:
            raise InputError(Fault("actor", 0, 0, "too many plans are being simulated; try again"))
        self._ask_planner(_Simulation(path, scene.imagine(path, goal), request))
        return None

    def _observe(self, path: str, act: str) -> None:
        scene = self._scene
        call = read_call(Source("act", act), scene.views.model_of(path))
        moment, motive = scene.observe(path, call)
        if "/" not in path:  # What somebody takes another to have done is no reason to react.
            self._outbox.append(self._appraisal(path, call, moment, motive))

    def _appraisal(self, path: str, call: Fact, moment: Moment, motive: str) -> Appraisal:
        scene, conduct = self._scene, self._scene.watch(path).conduct
        scene.our_goals = targets(self._goals or (), scene.ours)
        hindered = tuple(conduct.weigh(moment, scene.our_goals, motive))
        contested = tuple(moment.act.changes) if hindered else ()
        stance, why = conduct.judge()
        return Appraisal(path, call, stance, why, motive, hindered, contested, conduct.setbacks)

    def _wonder(self, now: float) -> None:
        """An actor's plan is simulated when we begin to wait, and questioned when time is up."""
        scene = self._scene
        for path, goal in self._expectations.newly_awaited(now):
            scene.expectations.pop(path, None)
            self._simulate_once(path, goal)
        for inquiry in self._expectations.inquiries.values():
            inquiry.expected = inquiry.expected or scene.expectation(inquiry.path, inquiry.goal)
            if inquiry.expected is None:
                self._simulate_once(inquiry.path, inquiry.goal)
        self._outbox += self._expectations.advance(now)

    def _simulate_once(self, path: str, goal: str) -> None:
        under_way = ((s.path, s.imagination.result.goal) for s in self._simulations.values())
        if (path, goal) not in under_way:
            try:
                self._ask_planner(_Simulation(path, self._scene.imagine(path, goal), None))
            except InputError as error:  # An object that it names has been removed.
                self._expect(path, Expectation(goal, obstacle=str(error)))

    def _ask_planner(self, simulation: _Simulation) -> None:
        self._number += 1
        self._simulations[self._number] = simulation
        self._outbox.append(Imagine(replace(simulation.imagination.request, id=self._number)))

    def _take_plan(self, simulation: _Simulation, event: Imagined) -> None:
        path, imagination, asker = simulation
        if not imagination.take(event.answer):
            self._ask_planner(simulation)
            return
        self._expect(path, imagination.result)
        if asker:
            self._outbox.append(requests.simulated(asker, path, imagination.result, self._scene))

    def _expect(self, path: str, expected: Expectation) -> None:
        self._scene.expect(path, expected)
        for inquiry in self._expectations.inquiries.values():
            if (inquiry.path, inquiry.goal) == (path, expected.goal):
                inquiry.expected = inquiry.expected or expected

    def _refuse(self, request: _Request, reason: str) -> None:
        if isinstance(request, AboutActor):
            self._outbox.append(ActorAnswer(request.id, False, reason))
        elif isinstance(request, Observed):
            self._outbox.append(Misfit(f"ignored an act of {request.actor}: {reason}"))
