"""Why an action failed although, as far as the agent knows, it could be done."""

from collections.abc import Iterator
from statistics import median

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.contrast import neglected
from bdi_agent.deliberation.recovery.failure import Clue, Failure
from bdi_agent.deliberation.recovery.history import SAME_MOMENT, Trial
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, show, show_value


class FailedAttempt:
    """The weights are judgements: about 8 is telling, 4 is a fair guess, and 1 is only possible."""

    def __init__(self, failure: Failure, trial: Trial, mind: Mind) -> None:
        self._failure, self._trial, self._mind = failure, trial, mind
        call, since = trial.call, mind.now - mind.model.diagnosis.distrust
        alike = [t for t in mind.history.trials if t.call[0] == call[0] and t is not trial]
        alike = [t for t in alike if len(t.call) == len(call)]
        self._worked = [t for t in alike if t.succeeded]
        self._has_worked = any(t.call == call for t in self._worked)
        self._failed = [t for t in alike if t.symptom and not t.excused and t.ended >= since]
        own = max((t.ended for t in self._worked if t.call == call), default=-1.0)
        self.streak = [*(t for t in self._failed if t.call == call and t.started >= own), trial]
        """This call's failures since it last worked."""
        latest = max((t.ended for t in self._worked), default=-1.0)
        self._others_work = latest > self.streak[0].started
        self.others_failing = [*dict.fromkeys(t.call for t in self._failed if t.started >= latest)]
        self.others_failing = [other for other in self.others_failing if other != call]

    def clues(self, partner: str, doubted: list[tuple[float, Fact]]) -> Iterator[Clue]:
        """`partner` has a part in the action. `doubted` are its preconditions that may be false."""
        symptom, trial = self._failure.symptom, self._trial
        if symptom is Symptom.REFUSED:
            yield Clue(Cause.NON_COMPLIANCE, 20, "the answer was no", actor=partner)
            return
        if symptom is Symptom.NO_EFFECT:
            yield from self._of_an_empty_claim()
        elif symptom is not Symptom.SKILL_FAILED:
            yield Clue(Cause.SYSTEM_FAILURE, 7, "its skill did not end by itself")
            yield Clue(Cause.MOTOR_SLIP, 2 / len(self.streak), "it may have got stuck just once")
        elif self._was_at_once():
            yield from self._of_a_refusal()
        else:
            yield from self._of_a_miss()
        if partner:
            weight = 10 if symptom is Symptom.NO_EFFECT else 0.5 if self._was_at_once() else 8
            evidence = f"it relies on {partner}, who has not done their part"
            yield Clue(Cause.NON_COMPLIANCE, weight, evidence, trial.missed, actor=partner)
        if doubted:
            state = self._mind.beliefs.state
            beliefs = tuple(Assignment(fact, state.get(fact)) for _, fact in doubted)
            evidence = f"{show_value(*beliefs[0])} has not been checked"
            yield Clue(Cause.WRONG_BELIEF, doubted[0][0], evidence, beliefs)

    def _was_at_once(self) -> bool:
        step, trial = self._failure.step, self._trial
        usual = step.duration or self._mind.model.settings_of(trial.call[0]).takes
        if self._worked:
            usual = median(t.ended - t.started for t in self._worked)
        return trial.ended - trial.started < min(SAME_MOMENT, usual / 2 or SAME_MOMENT)

    def _of_a_refusal(self) -> Iterator[Clue]:
        weight = 1 if self._others_work else 5 + 3 * len(self.others_failing)
        yield Clue(Cause.SYSTEM_FAILURE, weight, f"its skill gave up at once{self._spread()}")
        yield Clue(Cause.MOTOR_SLIP, 1 / len(self.streak), "it may not happen again")
        yield from self._of_the_model(1 + 3 * self._others_work)
        yield from neglected(self.streak, self._worked, self._mind)

    def _of_a_miss(self) -> Iterator[Clue]:
        times, retries = len(self.streak), self._mind.model.diagnosis.retries
        lasted = self._trial.ended - self._trial.started
        evidence = f"its skill tried for {lasted:.3g} s, and nothing is known to be in its way"
        yield Clue(Cause.MOTOR_SLIP, 4 + 3 / times if times <= retries else 1, evidence)
        weight = 1 + 3.5 * len(self.others_failing) + 1.5 * (times - 1) * (1 + self._has_worked)
        evidence = f"its skill has failed {_times(times)}{self._spread()}"
        yield Clue(Cause.SYSTEM_FAILURE, 0.5 if self._others_work else weight, evidence)
        yield from self._of_the_model(0.5 + 2 * (times - 1))
        yield from self._of_chance(1)
        yield from neglected(self.streak, self._worked, self._mind)

    def _of_an_empty_claim(self) -> Iterator[Clue]:
        times, missed = len(self.streak), self._trial.missed
        yield Clue(Cause.MOTOR_SLIP, 2 / times, "its skill may not have noticed a slip")
        if len(self.others_failing) > 1:
            evidence = f"its skill claims what does not happen{self._spread()}"
            weight = 3 * len(self.others_failing) if self._worked else 1
            yield Clue(Cause.SYSTEM_FAILURE, weight, evidence)
        yield from self._of_the_model(2 + 2 * times)
        yield from self._of_chance(2 / times)
        for clue in neglected(self.streak, self._worked, self._mind):
            yield clue._replace(weight=clue.weight / 2)
        if delay := self._earlier_delay():
            evidence = f"its effects have come {delay:.3g} s late before"
            yield Clue(Cause.BAD_TIMING, 12, evidence, missed, seconds=delay)

    def _of_the_model(self, weight: float) -> Iterator[Clue]:
        call, times = show(self._trial.call), len(self.streak)
        lacking = " ".join(show_value(*each) for each in self._trial.missed)
        outcome = f"did not bring about {lacking}" if lacking else f"has failed {_times(times)}"
        if self._has_worked:
            yield Clue(Cause.FAULTY_CAUSALITY, weight / 3, f"{call} {outcome}")
        else:
            evidence = f"{call} {outcome}, and has never been seen to work"
            yield Clue(Cause.FAULTY_CAUSALITY, weight, evidence)

    def _of_chance(self, weight: float) -> Iterator[Clue]:
        knowledge, trial = self._mind.model.knowledge, self._trial
        yield Clue(Cause.BAD_LUCK, weight, "its outcome may be a matter of chance")
        for fact, _ in trial.missed:
            if prior := knowledge.settings_of(fact).prior:
                yield Clue(Cause.BAD_LUCK, 12, f"{show(fact)} only has a chance of {prior:g}")
        if self._failure.symptom is Symptom.NO_EFFECT and self._worked:
            like = "it" if self._has_worked else trial.call[0]
            evidence = f"its skill did as always, and {like} has worked {_times(len(self._worked))}"
            weight = 7 if self._has_worked else 4.5
            yield Clue(Cause.BAD_LUCK, weight, evidence)

    def _earlier_delay(self) -> float:
        history = self._mind.history
        delays = (
            shift.time - trial.ended
            for trial in self._failed
            for fact, value in trial.missed
            for shift in [s for s in history.shifts_of(fact) if s.serial > trial.last_serial][:1]
            if shift.value == value and history.is_outside(fact, shift)
        )
        return max(delays, default=0.0)

    def _spread(self) -> str:
        return "".join(f", as it did for {show(other)}" for other in self.others_failing[-1:])


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
