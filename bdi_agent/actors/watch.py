"""All that has been seen of one actor, and the goals that would account for it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from bdi_agent.actors.acts import Act, Moment, changes_by
from bdi_agent.actors.recipes import Recipe, Recipes, wanted
from bdi_agent.actors.recognition import GUESSED, MAY_BE_WANTED, WANTED, Recogniser
from bdi_agent.actors.stance import Conduct
from bdi_agent.actors.views import View
from bdi_agent.events.actors import Candidate
from bdi_agent.model.actor_text import read_wanted
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State
from bdi_agent.model.transitions import startable

_ACTS_KEPT = 16
_ACTS_FOR_A_GUESS = 6
_MOST_GUESSES = 40
_CALLS_TRIED = 500
_MOST_CANDIDATES = 8
_UNLIKELY = 0.01
_CONVINCING = 0.5


class Watch:
    def __init__(self) -> None:
        self.acts: deque[Act] = deque(maxlen=_ACTS_KEPT)
        self.conduct = Conduct()
        self._recipes = Recipes(Model(""))
        self._goals: list[tuple[str, float]] = []
        self._wanted: list[tuple[Recipe, float]] = []
        self._recogniser = Recogniser(self._recipes, ())

    def prepare(self, view: View, model: Model) -> None:
        """Read the recent acts again, if the plan library or the goals to look for have changed."""
        goals = [(view.wants, WANTED)] * bool(view.wants)
        goals += [(goal, MAY_BE_WANTED) for goal in view.declared.may_want]
        if model is self._recipes.model and goals == self._goals:
            return
        self._recipes, self._goals, self._wanted = Recipes(model), goals, []
        for goal, odds in goals:
            with suppress(InputError):  # It names an object that has been removed.
                self._wanted.append((wanted(read_wanted(Source("goal", goal), model), model), odds))
        self.acts = deque((act for act in self.acts if _fits(act, model)), _ACTS_KEPT)
        self._recogniser = self._replayed(self._wanted, self.acts)

    def observe(self, act: Act) -> str:
        """Returns a goal of the actor's own that accounts for the act, if there is one."""
        self.acts.append(act)
        self._recogniser.observe(Moment(act, self._recipes.model))
        return self._recogniser.motive()

    def candidates(self, ours: Iterable[Formula]) -> tuple[Candidate, ...]:
        """If no known goal is convincing, ours and those within a step are tried as well."""
        found, model = self._recogniser.candidates(), self._recipes.model
        if self.acts and sum(each.probability for each in found) < _CONVINCING:
            recent = [*self.acts][-_ACTS_FOR_A_GUESS:]
            near = islice(dict.fromkeys(_within_reach(recent, model)), _MOST_GUESSES)
            guesses = {**dict.fromkeys(near, GUESSED), **dict.fromkeys(ours, 2 * GUESSED)}
            more = [(wanted(sequence(Subtask(goal=g)), model), o) for g, o in guesses.items()]
            found = self._replayed([*self._wanted, *more], recent).candidates()
        return tuple(each for each in found[:_MOST_CANDIDATES] if each.probability >= _UNLIKELY)

    def _replayed(self, goals: Sequence[tuple[Recipe, float]], acts: Iterable[Act]) -> Recogniser:
        recogniser = Recogniser(self._recipes, goals)
        for act in acts:
            recogniser.observe(Moment(act, self._recipes.model))
        return recogniser


def _fits(act: Act, model: Model) -> bool:
    action = model.actions.get(act.call[0])
    same = action is not None and len(action.parameters) == len(act.call) - 1
    return same and model.has_objects_of(act.call)


def _within_reach(acts: Sequence[Act], model: Model) -> Iterator[Formula]:
    """What the last act made true, and what an action that it made possible would."""
    last = Moment(acts[-1], model)
    possible = _possible(last.before)
    outcomes = [changes_by(c, last.after) for c in _possible(last.after) if c not in possible]
    for changes in (last.act.changes, *outcomes):
        for fact, value in changes.items():
            # What it had and gave up is not what it is after.
            if value is True and not any(act.before.get(fact) for act in acts):
                yield Atom(fact)


def _possible(state: State) -> dict[Fact, None]:
    actions = state.model.actions.values()
    return {call: None for a in actions for call in islice(startable(a, state), _CALLS_TRIED)}
