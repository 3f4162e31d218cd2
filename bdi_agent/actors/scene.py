"""What all reasoning about other actors shares."""

from collections.abc import Mapping

from bdi_agent.actors.acts import Moment, act_in, implied_by
from bdi_agent.actors.hindsight import Hindsight
from bdi_agent.actors.imagination import Expectation, Imagination
from bdi_agent.actors.postmortem import findings
from bdi_agent.actors.views import Views
from bdi_agent.actors.watch import Watch
from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.actors import Finding
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest
from bdi_agent.model.actor_text import read_wanted
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State
from bdi_agent.records.notebook import Notebook

_MOST_ACTS_NOTED = 1000


class Scene:
    def __init__(self, notebook: Notebook) -> None:
        self.beliefs = Replica()
        self.views = Views(notebook)
        self.our_goals: Mapping[str, Formula] = {}
        """As they were at the last observed act."""
        self.expectations: dict[str, Expectation] = {}
        """The plan that was last simulated for each actor."""
        self._watches: dict[str, Watch] = {}
        self._hindsight = Hindsight()

    @property
    def ours(self) -> State:
        return self.beliefs.state

    def revise(self, event: BeliefChanges | BeliefSnapshot | Latest) -> None:
        old, model = self.ours, self.ours.model
        news = event.beliefs if isinstance(event, BeliefChanges) else ()
        peeked = {belief.fact: old.get(belief.fact) for belief in news}
        changed, _ = self.beliefs.take(event)
        if self.ours.model is not model:
            self.views.take_model(self.ours.model)
            if self.ours.model != model:
                self.expectations.clear()
        replaced = self.ours is not old and bool(model.name)
        earlier: dict[Fact, Value] = {f: old.get(f) if replaced else peeked.get(f) for f in changed}
        earlier = {fact: value for fact, value in earlier.items() if value != self.ours.get(fact)}
        self.views.follow(earlier, self.ours)
        if model.name:
            self._hindsight.record(earlier, self.ours)

    def view(self, path: str) -> State:
        return self.views.state(path, self.ours.values)

    def watch(self, path: str) -> Watch:
        watch = self._watches.get(path) or Watch()
        watch.prepare(self.views.get(path), self.views.model_of(path))
        return watch

    def observe(self, path: str, call: Fact) -> tuple[Moment, str]:
        """Returns the act as we see it, and a goal of the actor's own that accounts for it."""
        view = self.views.open(path)
        watch = self._watches[path] = self.watch(path)
        before = State(self.views.model_of(path), self.ours.values.items())
        self._hindsight.rewind(call, before)
        theirs = self.views.state(path, before.values)
        shown = implied_by(call, theirs)
        act = act_in(theirs, call)
        before.restore(view.acted)
        moment = Moment(act_in(before, call), self.ours.model)
        self.views.learn_from_act(path, shown | dict(act.changes), self.ours)
        expected = self.expectations.get(path)
        if expected and len(expected.seen) < _MOST_ACTS_NOTED:
            expected.seen.add(call)
        return moment, watch.observe(act)

    def forget(self, path: str) -> None:
        for gone in self.views.forget(path):
            self._watches.pop(gone, None)
            self.expectations.pop(gone, None)

    def imagine(self, path: str, goal: str) -> Imagination:
        view = self.view(path)
        wanted = read_wanted(Source("goal", goal), view.model)
        return Imagination(goal, wanted, view, self.views.abilities(path).can)

    def expect(self, path: str, expected: Expectation) -> None:
        if not expected.obstacle and path in self.views.by_path:
            self.expectations[path] = expected

    def expectation(self, path: str, goal: str) -> Expectation | None:
        expected = self.expectations.get(path)
        return expected if expected and expected.goal.split() == goal.split() else None

    def findings(self, path: str, expected: Expectation) -> tuple[Finding, ...]:
        return findings(expected, self.ours, self.view(path))
