"""The built-in world apart from the robot: its state, what changes it, and what it shows."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.events.actors import Observed
from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    Origin,
    Reply,
)
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.objects import with_changed_objects
from bdi_agent.model.pddl.problem_reader import read_call
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.transitions import unmet
from bdi_agent.simulation.lessons import news, schooled
from bdi_agent.simulation.others import Others, Upset
from bdi_agent.simulation.secrets import starting_facts
from bdi_agent.simulation.senses import Senses
from bdi_agent.simulation.watched import WatchedState

ROBOT = "robot"
OTHER = "other"
"""In the history, an actor without a name."""


class Deed(NamedTuple):
    actor: str
    call: Fact


class Surroundings:
    def __init__(self, agent: AgentSpec, seed: int) -> None:
        self.state = WatchedState(agent.world_model, starting_facts(agent, seed).items())
        self.history: list[Deed] = []
        """Each action that changed the world."""
        self._model = agent.model
        others = agent.simulation.others or self.state.model
        self._others = Others(others, agent.simulation.rigging, seed)
        self.senses = Senses(agent.model, self.state)
        self._borrowed: set[str] = set()
        """Objects that exist only on the agent's word, as do the facts about them."""
        self._outbox: list[object] = []

    def _learn(self, snapshot: BeliefSnapshot) -> None:
        """Take over what the agent has been taught, and what it is told of those things."""
        earlier, agent = self.state.model, snapshot.model
        model = schooled(earlier, agent.lessons[len(self._model.lessons) :])
        facts = news(snapshot.beliefs, agent, earlier)
        self.state = WatchedState(model, (self.state.values | facts).items())
        others = replace(self._others.model, types=model.types, objects=model.objects)
        self._others.model = model if others.actions is earlier.actions else others
        self._model = agent
        new = [name for name in model.objects if name not in earlier.objects]
        self._borrowed.update(new)
        self.senses.watch(self.state)
        self._show(self.senses.discover(new))

    def _follow(self, changes: BeliefChanges) -> None:
        """Take over the objects that a user adds or removes, and what is told of the added ones."""
        new = [each for each in changes.added if each.name not in self.state.model.objects]
        if new or changes.removed:
            model = with_changed_objects(self.state.model, new, changes.removed)
            lasting = (item for item in self.state.values.items() if model.has_objects_of(item[0]))
            self.state = WatchedState(model, lasting)
            self._others.model = replace(self._others.model, objects=model.objects)
            self._borrowed.update(name for name, _ in new)
            self.senses.watch(self.state)
        if not (self._borrowed or changes.added):
            return
        trusted = {Origin.TOLD, Origin.WITHDRAWN, *[Origin.SENSED] * bool(new)}
        if any(belief.source is Origin.TOLD for belief in changes.beliefs):
            trusted.add(Origin.INFERRED)  # To be told one place is to be told not the last one.
        told = {
            fact: value
            for fact, value, source, _ in changes.beliefs
            if source in trusted and value is not None and not self._borrowed.isdisjoint(fact[1:])
        }
        fresh = [
            fact for fact, earlier in self.state.restore(told).items() if earlier != told[fact]
        ]
        in_view = self.senses.discover([name for name, _ in changes.added])
        self._show(in_view, (fact for fact in fresh if self._model.is_sensed(fact)))

    def _show(self, shown: Iterable[Fact], changed: Iterable[Fact] = ()) -> None:
        if percept := self.senses.read(shown, changed):
            self._outbox.append(percept)

    def _disturbed_by(self, call: Fact) -> Reply:
        others = self._others
        try:
            call = read_call(Source("disturbance", show(call)), others.model)
        except InputError as error:
            return Reply(False, str(error))
        action = others.model.actions[call[0]]
        if reason := unmet(action.precondition, others.view(self.state), action.bind(call)):
            return Reply(False, f"{show(call)} cannot be done: {reason}")
        self._record(others.do(call, self.state))
        return Reply(True)

    def _record(self, upset: Upset, discovering: bool = False) -> None:
        if upset.call and upset.changed:
            self.history.append(Deed(upset.actor or OTHER, upset.call))
        if not upset.seen:
            return
        if upset.actor:
            self._outbox.append(Observed(upset.actor, upset.call))
        if discovering:
            self._outbox += filter(None, [self.senses.notice(upset.changed)])
        elif upset.changed:
            self._show((), upset.changed)
