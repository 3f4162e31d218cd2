"""What a robot in the built-in world gets to know of it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bdi_agent.events.beliefs import Percept
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.model import Model
from bdi_agent.model.objects import TypedObject
from bdi_agent.model.patterns import facts_matching, facts_sensed_by
from bdi_agent.model.state import State
from bdi_agent.model.transitions import possible_calls


class Senses:
    """A fact with a sensing action is hidden until that has run, and wherever it could not.

    An object that the agent does not know is hidden until such an action shows a true fact of it.
    """

    def __init__(self, model: Model, world: State) -> None:
        """`model` is the agent's."""
        self._model = model
        self._undiscovered = world.model.objects.keys() - model.objects.keys()
        self.known: dict[Fact, None] = {}
        """The facts that it has shown, in the order of their first showing."""
        self.found: tuple[TypedObject, ...] = ()
        self._hidden_changes: dict[Fact, None] = {}
        self.watch(world)

    def watch(self, world: State) -> None:
        """Look at this state from now on, whose objects may differ."""
        self._world = world
        self._model = replace(self._model, objects=world.model.objects)
        lasting = filter(self._model.has_objects_of, self._hidden_changes)
        self._hidden_changes = dict.fromkeys(lasting)

    def always_in_view(self) -> list[Fact]:
        always = (s.pattern for s in self._model.sensed if s.observed and not s.sensed_by)
        return [fact for pattern in always for fact in facts_matching(pattern, self._model)]

    def after(self, call: Fact, effects: Iterable[Fact]) -> Percept | None:
        """What an action shows along with its effects, and the objects that it discovers."""
        shown = facts_sensed_by(call, self._model)
        return self._with_discoveries(shown, [*effects, *shown], ())

    def notice(self, changed: Collection[Fact]) -> Percept | None:
        """What an event shows, and the objects that it brings into sight."""
        watched = filter(self._is_watched, changed)
        return self._with_discoveries(filter(self._in_sight, watched), (), changed)

    def _with_discoveries(
        self, telling: Iterable[Fact], shown: Iterable[Fact], changed: Iterable[Fact]
    ) -> Percept | None:
        seen = (name for fact in telling if self._world.get(fact) is True for name in fact[1:])
        found = [name for name in dict.fromkeys(seen) if name in self._undiscovered]
        percept = self.read([*shown, *self.discover(found)], changed)
        objects = tuple(TypedObject(name, self._model.objects[name][0]) for name in found)
        self.found += objects
        return replace(percept, objects=objects) if percept and found else percept

    def again(self) -> Percept | None:
        """All that was shown before and is still in sight, for an agent that may have missed it."""
        model = self._model
        # The agent itself adds an action's effect to a number that no sensor reports.
        seen = (f for f in self.known if model.is_sensed(f) or f[0] not in model.functions)
        percept = self.read([f for f in seen if model.has_objects_of(f) and self._in_sight(f)])
        objects = tuple(each for each in self.found if each.name in model.objects)
        return percept and replace(percept, objects=objects)

    def remember(self, shown: Iterable[Fact], found: tuple[TypedObject, ...]) -> None:
        self.known |= dict.fromkeys(shown)
        self.found += found
        self._undiscovered.difference_update(name for name, _ in found)

    def discover(self, names: Collection[str]) -> list[Fact]:
        """Let these objects be known. Returns the facts of them that need no sensing action."""
        if not names:
            return []
        self._undiscovered.difference_update(names)
        plain = (fact for fact in self._world.values if not self._model.is_open(fact))
        return [f for f in (*plain, *self.always_in_view()) if any(n in names for n in f[1:])]

    def read(self, shown: Iterable[Fact], changed: Iterable[Fact] = ()) -> Percept | None:
        """The values of the facts shown, and of any changes that are in sight."""
        self._hidden_changes |= dict.fromkeys(filter(self._is_watched, changed))
        visible = (
            *filter(self._has_word_for, shown),
            *filter(self._in_sight, self._hidden_changes),
        )
        facts = dict.fromkeys(fact for fact in visible if self._undiscovered.isdisjoint(fact[1:]))
        for fact in facts:
            self._hidden_changes.pop(fact, None)
            self.known[fact] = None
        values = tuple(Assignment(fact, self._world.get(fact)) for fact in facts)
        return Percept(values, continuous=True) if values else None

    def _has_word_for(self, fact: Fact) -> bool:
        return fact[0] in self._model.predicates or fact[0] in self._model.functions

    def _is_watched(self, fact: Fact) -> bool:
        model = self._model
        return self._has_word_for(fact) and (model.is_sensed(fact) or not model.is_open(fact))

    def _in_sight(self, fact: Fact) -> bool:
        calls = self._model.sensing_calls(fact)
        return not calls or (fact in self.known and any(map(self._could_do, calls)))

    def _could_do(self, call: Fact) -> bool:
        return next(possible_calls(call, self._world), None) is not None
