"""What a robot in the built-in world gets to know of it."""

from collections.abc import Iterable

from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import Atom, is_variable, substitute, unify
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import facts_matching
from bdi_agent.model.state import State


class Senses:
    """A fact with a sensing action is hidden until that has run, and wherever it could not."""

    def __init__(self, model: Model, world: State) -> None:
        self._model = model
        self._world = world
        self._known: set[Fact] = set()
        self._hidden_changes: dict[Fact, None] = {}

    def at_first(self) -> list[Fact]:
        always = (sensed.pattern for sensed in self._model.sensed if not sensed.sensed_by)
        return [fact for pattern in always for fact in facts_matching(pattern, self._model)]

    def shown_by(self, call: Fact) -> list[Fact]:
        return [
            fact
            for sensed in self._model.sensed
            if (binding := unify(Atom(sensed.sensed_by), call)) is not None
            for fact in facts_matching(sensed.pattern, self._model, binding)
        ]

    def read(self, shown: Iterable[Fact], changed: Iterable[Fact] = ()) -> tuple[Assignment, ...]:
        """The values of the facts shown, and of any changes that are in sight."""
        self._hidden_changes |= dict.fromkeys(changed)
        facts = dict.fromkeys((*shown, *filter(self._in_sight, self._hidden_changes)))
        for fact in facts:
            self._hidden_changes.pop(fact, None)
            self._known.add(fact)
        return tuple(Assignment(fact, self._world.get(fact)) for fact in facts)

    def _in_sight(self, fact: Fact) -> bool:
        calls = self._model.sensing_calls(fact)
        return not calls or (fact in self._known and any(map(self._could_do, calls)))

    def _could_do(self, call: Fact) -> bool:
        action = self._model.actions[call[0]]
        given = {name: term for name, term in action.bind(call).items() if not is_variable(term)}
        free = [parameter for parameter in action.parameters if parameter.name not in given]
        ways = Query(free, substitute(action.precondition, given)).solutions(self._world)
        return next(ways, None) is not None
