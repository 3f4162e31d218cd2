"""Whether an actor's acts help our goals, or set them back."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bdi_agent.actors.acts import Act, Moment, changes_by, implied_by
from bdi_agent.events.actors import Stance
from bdi_agent.events.goals import GoalState, GoalSummary
from bdi_agent.model.aims import read_aim
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.errors import InputError
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Value, show
from bdi_agent.model.formulas import Atom, Formula, conjunction, conjuncts, negation
from bdi_agent.model.pddl.problem_reader import read_call
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State

_ACTS_WEIGHED = 12
_GOALS_WEIGHED = 16
_SETBACKS_OF_A_SABOTEUR = 2


def targets(goals: Sequence[GoalSummary], state: State) -> dict[str, Formula]:
    """What each goal is to bring about or keep. With none, what we achieved last."""
    held = sorted((g for g in goals if not g.state.is_final), key=lambda g: -g.priority)
    achieved = [goal for goal in goals if goal.state is GoalState.ACHIEVED]
    found = {}
    for goal in held[:_GOALS_WEIGHED] or achieved[-1:]:
        with suppress(InputError):  # The model has changed since.
            aim = read_aim(Wish(goal.goal, goal.kind), state.model)
            steps = (*goal.running, *goal.steps) if aim.tasks.subtasks else ()
            found[goal.id] = conjunction((aim.target, aim.keep, *_outcome(steps, state)))
    return found


def _outcome(steps: Sequence[str], start: State) -> Iterable[Formula]:
    """Tasks name no state, so what the rest of their plan would make true stands for them."""
    state = start.copy() if steps else start
    made: dict[Fact, Value] = {}
    for step in steps:
        with suppress(InputError):  # It is no action.
            call = read_call(Source("step", step), state.model)
            state.restore(implied_by(call, state))
            changes = changes_by(call, state)
            state.restore(changes)
            made |= changes
    return [Atom(fact) for fact, value in made.items() if value is True and not start.get(fact)]


class _Deed(NamedTuple):
    call: Fact
    helped: bool
    undone: Mapping[Fact, Value]
    """If it set us back: the values that it took away."""
    spoiled: bool
    """It undid a part of a goal."""
    motive: str


class Conduct:
    """One actor's recent acts, as they bore on us."""

    def __init__(self) -> None:
        self._deeds: deque[_Deed] = deque(maxlen=_ACTS_WEIGHED)

    @property
    def setbacks(self) -> int:
        return sum(bool(deed.undone) for deed in self._deeds)

    def weigh(self, moment: Moment, ours: Mapping[str, Formula], motive: str) -> list[str]:
        """Returns the goals that the act set back. `motive` is a goal of its own that fits it."""
        act = moment.act
        spoiled = [id for id, goal in ours.items() if _spoils(moment, goal)]
        hindered = [id for id, goal in ours.items() if id in spoiled or moment.sets_back(goal)]
        if not spoiled and self._made_good(act):
            return []
        helped = not hindered and any(map(moment.serves, ours.values()))
        undone = {fact: moment.before.get(fact) for fact in act.changes if hindered}
        opposites = {str(negation(part)) for goal in ours.values() for part in conjuncts(goal)}
        motive = "" if motive in opposites else motive
        self._deeds.append(_Deed(act.call, helped, undone, bool(spoiled), motive))
        return hindered

    def judge(self) -> tuple[Stance, str]:
        against = [deed for deed in self._deeds if deed.undone]
        helps = [deed for deed in self._deeds if deed.helped]
        if len(helps) > len(against):
            return Stance.HELPER, f"{_listed(helps)} brought our goal nearer"
        if not against:
            return Stance.BYSTANDER, "nothing that it did bears on our goals"
        harm = f"{_listed(against)} set us back"
        if motive := against[-1].motive:
            return Stance.RIVAL, f"{harm}, on its way to {motive}"
        if len(against) >= _SETBACKS_OF_A_SABOTEUR and len(against) > len(helps):
            return Stance.SABOTEUR, f"{harm}, and no goal of its own accounts for that"
        return Stance.BYSTANDER, f"{harm}, which may be an accident"

    def _made_good(self, act: Act) -> bool:
        """To give back what it had borrowed is no help, and ends the setback."""
        for deed in reversed(self._deeds):
            taken = [(fact, value) for fact, value in deed.undone.items() if value is True]
            if taken and not deed.spoiled and all(act.changes.get(f) is True for f, _ in taken):
                self._deeds.remove(deed)
                return True
        return False


def _spoils(moment: Moment, goal: Formula) -> bool:
    lost = (p for p in conjuncts(goal) if truth(p, moment.before) and not truth(p, moment.after))
    return any(True for _ in lost) and not moment.serves(goal)


def _listed(deeds: Sequence[_Deed]) -> str:
    calls = [deed.call for deed in deeds]
    times = {call: calls.count(call) for call in calls}
    return " and ".join(show(c) + f" {n} times" * (n > 1) for c, n in [*times.items()][-3:])
