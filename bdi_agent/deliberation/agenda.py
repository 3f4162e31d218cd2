"""Which goals have something to decide, and the round in which they do."""

from collections.abc import Sequence

from bdi_agent.deliberation.attention import Attention
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.means import Prospect
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.roll import Roll
from bdi_agent.events.part import earliest
from bdi_agent.events.planning import PlanAnswer
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, conjuncts


class Agenda:
    def __init__(self, roll: Roll, mind: Mind) -> None:
        self._roll = roll
        self._mind = mind
        self._goals, self._filter, self._stir = roll.goals, roll.filter, roll.stir
        self._attention = Attention()
        self._askers: dict[int, str] = {}
        self._asked: dict[str, int] = {}
        """Each goal's open request to the planner, and above, the other way round."""
        self._kept: list[tuple[Formula, bool]] = []
        """What goals keep, and whether each part is broken."""

    @property
    def wake_at(self) -> float | None:
        return earliest((self._attention.wake_at, self._roll.desires_wake_at))

    def tell_plans(self, changed: Sequence[Fact], by_others: bool) -> None:
        if facts := self._steady(changed):
            for goal in self._filter.claims.values():
                if goal.standby.since is not None:
                    goal.standby.miss(facts if by_others else ())
                elif goal.current and goal.current.notice(facts, by_others):
                    self._stir(goal)

    def tell_goals(self, changed: Sequence[Fact], by_others: bool) -> None:
        """Only the goals that a change concerns hear of it."""
        for id in self._attention.concerned(self._steady(changed)):
            self._goals[id].stir(by_others)
            self._stir(self._goals[id])

    def _steady(self, facts: Sequence[Fact]) -> list[Fact]:
        flux = self._mind.flux()
        return [fact for fact in facts if fact not in flux]

    def take_answer(self, answer: PlanAnswer) -> None:
        goal = self._goals.get(self._askers.pop(answer.id, ""))
        if goal and goal.current:
            goal.current.take_answer(answer)
            self._stir(goal)

    def deliberate(self) -> None:
        """The control loop, on revised beliefs, until no goal has anything left to decide.

        Options are planned for before they are filtered, since only plans show which goals clash.
        """
        self._roll.raise_desires()
        for id in self._attention.due(self._mind.now):
            self._stir(self._goals[id])
        while options := self._options():
            for goal in options:
                self._check_plan_and_act(goal)
            self._filter_options(options)
            self._roll.raise_desires()

    def _options(self) -> list[Goal]:
        """The most urgent is first, and so asks the planner first."""
        stirred, self._roll.stirred = self._roll.stirred, {}
        return sorted(stirred.values(), key=lambda goal: (goal.idle, -goal.wish.priority))

    def _filter_options(self, options: list[Goal]) -> None:
        if any(goal.aim.trigger is not None for goal in options):
            self._review_what_is_kept()
        if not self._mind.pauses.reason:
            self._filter.choose()

    def _check_plan_and_act(self, goal: Goal) -> None:
        if goal.concluded:
            return
        goal.advance()
        self._askers.pop(self._asked.pop(goal.id, 0), None)
        if goal.concluded:
            self._roll.strike(goal)
            self._attention.watch(goal.id, [], None)
            return
        self._attention.watch(goal.id, goal.concerns(), goal.wake_at)
        question = goal.current.means.question if goal.current else None
        if question and question.answer is None:
            self._askers[question.request.id], self._asked[goal.id] = goal.id, question.request.id
        self._filter.note_planning(goal, goal.id in self._asked)

    def _review_what_is_kept(self) -> None:
        """Running plans must respect what is newly kept, and blocked goals may now be free."""
        parts = (
            part for goal in self._filter.keepers.values() for part in conjuncts(goal.aim.keep)
        )
        kept = [(part, self._mind.settled(part) is False) for part in parts]
        if kept == self._kept:
            return
        self._kept = kept
        for goal in self._goals.values():
            if goal.blocked and goal.blocked.prospect is Prospect.OTHER_GOALS:
                goal.stir(by_others=False)
                self._stir(goal)
            elif goal.id in self._filter.claims and goal.current:
                goal.current.doubt()
                self._stir(goal)
