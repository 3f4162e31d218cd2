"""The goals that are held: how they arrive, come back after a restart, and leave."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bdi_agent.deliberation.answers import Answers
from bdi_agent.deliberation.demands import Footprint
from bdi_agent.deliberation.desires import Desires
from bdi_agent.deliberation.diary import Diary, Entry
from bdi_agent.deliberation.filter import Filter
from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.goals import Conclusion, Outcome, Submit
from bdi_agent.events.part import Misfit
from bdi_agent.model.aims import Aim, read_aim
from bdi_agent.model.declared.wishes import Desire, Wish
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import TRUE

_DESIRE = "desire "


class Roll:
    def __init__(self, mind: Mind) -> None:
        self.goals: dict[str, Goal] = {}
        self.stirred: dict[str, Goal] = {}
        """Those that have something to decide."""
        self.filter = Filter(mind, self.stir)
        self.answers = Answers(mind.notebook)
        self.desires = Desires(mind.notebook)
        self.unrestored: dict[str, Entry] = {}
        """Goals from storage, until there is a model to read them with."""
        self.booting = False
        """This is a new launch, and no person has yet said to go on."""
        self._mind = mind
        self._diary = Diary(mind)
        self._touched: dict[str, Goal] = {}

    def stir(self, goal: Goal) -> None:
        self.stirred[goal.id] = self._touched[goal.id] = goal

    def recall(self) -> None:
        self.answers.recall()
        self.desires.recall(self._mind.now)
        self.unrestored = {entry.request.id: entry for entry in self._diary.recall()}
        self.booting = self._mind.notebook.relaunched

    def restore(self) -> None:
        for entry in self.unrestored.values():
            goal = self._enrol(entry.request, self._aim_or_empty(entry.request.wish), entry.idle)
            goal.dormant |= entry.dormant and not self._acts_at_boot(goal)
            if self._diary.restore(goal, entry):
                assert goal.current
                self.filter.confine(goal, Footprint(writes=frozenset(goal.current.course.flux())))
            goal.standby.outdate(frozenset())
            self._check_fit(goal)
        self.unrestored = {}

    def review(self, redefined: frozenset[str]) -> None:
        """The model has changed, which bears on every goal."""
        self.desires.hold(self._mind.model.desires, self._mind.now)
        for goal in self.goals.values():
            self._check_fit(goal)
            if redefined:
                goal.standby.outdate(redefined)
            if goal.current:
                goal.current.doubt()
            goal.stir(by_others=True)
            self.stir(goal)

    def adopt(self, request: Submit) -> None:
        """An id that is known is answered, and not run again."""
        outbox = self._mind.outbox
        if goal := self.goals.get(request.id):
            if request.revision > goal.request.revision:
                goal.request = replace(goal.request, revision=request.revision)
                self._touched[goal.id] = goal
            elif not request.revision.epoch:
                goal.herald.restate()
        elif conclusion := self.answers.given_to(request):
            outbox.append(conclusion)
        else:
            try:
                self._enrol(request, read_aim(request.wish, self._mind.model))
            except InputError as error:
                outbox.append(conclusion := Conclusion(request.id, Outcome.INVALID, str(error)))
                self.answers.give(conclusion, request.revision)

    def raise_desires(self) -> None:
        """One whose last goal is still held is passed over, unless that is of an older wording."""
        for desire in self.desires.due(self._mind.now):
            held = self.goals.get(desire.name)
            if held is None:
                request = Submit(desire.name, desire.wish, origin=_DESIRE + desire.name)
                goal = self._enrol(request, self._aim_or_empty(desire.wish), desire.when_idle)
                self._check_fit(goal)
            if held is None or not self._is_disowned(held):
                self.desires.raised(desire, self._mind.now)

    @property
    def desires_wake_at(self) -> float | None:
        """A desire that is overdue waits for its old goal to end, and not for the clock."""
        return self.desires.next_after(self._mind.now)

    def strike(self, goal: Goal) -> None:
        assert goal.ending
        del self.goals[goal.id]
        self.filter.remove(goal)
        conclusion = Conclusion(goal.id, *goal.ending[:2])
        self.answers.give(conclusion, goal.request.revision, goal.summary())
        self._touched.pop(goal.id, None)
        self._diary.strike(goal.id)

    def note(self) -> None:
        """Have all that has changed stored."""
        if self._mind.notebook.is_kept:
            for goal in self._touched.values():
                if not goal.concluded:
                    self._diary.note(goal, goal.id in self.filter.claims and bool(goal.current))
        self._touched = dict(self.stirred)

    def named(self, id: str) -> Iterator[Goal]:
        """Every goal, for an empty id."""
        return filter(None, [self.goals.get(id)] if id else list(self.goals.values()))

    def _enrol(self, request: Submit, aim: Aim, idle: bool = False) -> Goal:
        goal = self.goals[request.id] = Goal(request, aim, idle, self.filter, self._mind)
        goal.dormant = self.booting and not self._acts_at_boot(goal)
        self.filter.add(goal)
        self.stir(goal)
        return goal

    def _acts_at_boot(self, goal: Goal) -> bool:
        never_moves = goal.aim.passive or (
            goal.standing and goal.aim.target == TRUE and not goal.idle
        )
        desire = self._desire_behind(goal)
        return never_moves or bool(desire and desire.at_boot)

    def _desire_behind(self, goal: Goal) -> Desire | None:
        own = goal.request.origin == _DESIRE + goal.id
        return next((d for d in self._mind.model.desires if own and d.name == goal.id), None)

    def _is_disowned(self, goal: Goal) -> bool:
        if goal.request.origin != _DESIRE + goal.id:
            return False
        desire = self._desire_behind(goal)
        return desire is None or (desire.wish, desire.when_idle) != (goal.wish, goal.idle)

    def _aim_or_empty(self, wish: Wish) -> Aim:
        with suppress(InputError):
            return read_aim(wish, self._mind.model)
        return Aim()

    def _check_fit(self, goal: Goal) -> None:
        if self._is_disowned(goal):
            goal.end(Outcome.UNWANTED, "its desire has been changed or removed")
        try:
            read_aim(goal.wish, self._mind.model)
        except InputError as error:
            reason = f"it no longer fits the model: {error.faults[0].message}"
            goal.end(Outcome.FAILED, reason)
            goal.aim = Aim(cleanup=self._aim_or_empty(Wish(goal.wish.cleanup)).target)
            self._mind.outbox.append(Misfit(f"goal {goal.id} ends, since {reason}"))
