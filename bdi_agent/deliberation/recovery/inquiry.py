"""The diagnosis of one failure: weighing the evidence, and deciding whether to gather more."""

from collections.abc import Iterator

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.attempts import FailedAttempt
from bdi_agent.deliberation.recovery.changes import LostFact
from bdi_agent.deliberation.recovery.failure import (
    Clue,
    Failure,
    forewarnings,
    is_rival,
    node_of,
    partner_in,
    ranked,
)
from bdi_agent.deliberation.recovery.history import Trial
from bdi_agent.deliberation.recovery.sources import (
    is_current,
    last_seen,
    look_for,
    lost_from,
)
from bdi_agent.events.actors import Account
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, show_value
from bdi_agent.model.fitting import is_watched
from bdi_agent.model.formulas import Formula, atoms, conjunction, literal, substitute
from bdi_agent.model.plans import ANY, Node
from bdi_agent.model.support import support
from bdi_agent.model.transitions import updates

MOST_LOOKS = 3

_MOST_FACTS_WEIGHED = 8
# These need no other evidence than a failed try, so the agent file's word can put them forward.
_PLAUSIBLE = (Cause.MOTOR_SLIP, Cause.SYSTEM_FAILURE, Cause.BAD_LUCK, Cause.FAULTY_CAUSALITY)


class Inquiry:
    def __init__(self, failure: Failure, began: float, mind: Mind) -> None:
        """`began` is when the pursuit of the goal did."""
        self.failure = failure
        self.deadline = failure.time + mind.model.diagnosis.time_limit
        self.looked: list[Fact] = []
        self.asked = False
        self.account: Account | None = None
        """What has become of the plan of the actor who was relied on."""
        self.lost = failure.lost
        self.tries = 1
        """How often in a row the action has failed."""
        self.others_failing: list[Fact] = []
        """Other calls of the action that have failed since it last worked."""
        self._half_done: list[Fact] = []
        self._began = began
        self._mind = mind

    @property
    def nodes(self) -> tuple[Node, ...]:
        """Those of the failure, and then the actions whose work has been undone."""
        history = self._mind.history
        made = ((f, shift) for f in self.lost for shift in history.shifts_of(f)[-2:-1])
        makers = filter(None, (history.maker_of(*each) for each in made))
        return *self.failure.nodes, *map(node_of, makers)

    def ranking(self) -> list[Clue]:
        """Empty if nothing has gone wrong but what the agent knew of, or has caused itself."""
        clues = [*self._clues()]
        warnings = forewarnings(self.nodes, self._mind.model)
        likely = tuple(cause for warning, _ in warnings for cause in warning.likely)
        is_open = self.failure.trial and self.failure.symptom is not Symptom.REFUSED
        if clues and is_open and not self.lost:
            plausible = (cause for cause in likely if cause in _PLAUSIBLE)
            clues += [Clue(c, 4 / self.tries**0.5, "nothing speaks against it") for c in plausible]
        return ranked(clues, likely)

    def useful_look(self, ranking: list[Clue]) -> Fact | None:
        """An action that could tell a wrong belief from its rivals."""
        trial, state = self.failure.trial, self._mind.beliefs.state
        if not trial or self.lost or len(self.looked) >= MOST_LOOKS:
            return None
        doubts = (c for c in ranking if c.cause is Cause.WRONG_BELIEF and is_rival(c, ranking[0]))
        looks = (look_for(fact, state) for clue in doubts for fact, _ in clue.facts)
        return next((c for c in looks if c and c not in (trial.call, *self.looked)), None)

    def awaited_of_others(self) -> Formula:
        """What another actor may have failed to bring about; TRUE if that is not the question."""
        failure = self.failure
        if failure.symptom is Symptom.OVERDUE:
            return failure.step.formula
        missed = failure.trial.missed if failure.trial and self._partner else ()
        return conjunction(literal(fact, bool(value)) for fact, value in missed)

    def _clues(self) -> Iterator[Clue]:
        failure, trial = self.failure, self.failure.trial
        if trial and not is_current(trial.call, self._mind.model):
            return
        if trial and failure.symptom is Symptom.NO_EFFECT:
            trial.missed = trial.missed or tuple(self._missed(trial))
        if trial:
            self.lost = self._lost_in(trial)
            trial.excused = bool(self.lost) or failure.symptom is Symptom.CONDITION_BROKE
        for fact in self.lost[:_MOST_FACTS_WEIGHED]:
            yield from LostFact(fact, failure, self._began, self._mind).clues()
        if failure.symptom is Symptom.OVERDUE:
            yield from self._of_a_wait()
        elif failure.symptom is Symptom.DEAD_END:
            method = failure.nodes[1].method
            evidence = f"method {method} put off planning {failure.step.subject}"
            evidence += "" if self.lost else ", and nobody else has changed what that needs"
            yield Clue(Cause.SHALLOW_PLANNING, 1 if self.lost else 8, evidence, blamed=(method,))
        elif trial and not trial.excused:
            attempt = FailedAttempt(failure, trial, self._mind)
            self.tries, self.others_failing = len(attempt.streak), attempt.others_failing
            doubts = sorted(self._doubts(trial, attempt.streak[0].started), reverse=True)
            clues = attempt.clues(self._partner, doubts)
            yield from map(self._with_account, self._with_leavings(clues))

    def _lost_in(self, trial: Trial) -> tuple[Fact, ...]:
        failure, mind = self.failure, self._mind
        action = mind.model.actions[trial.call[0]]
        binding = action.bind(trial.call, failure.step.duration)
        needs = substitute(conjunction(action.conditions), binding)
        lost = lost_from(needs, trial.first_serial, mind.history, mind.beliefs.state)
        self._half_done = [
            f for f in lost if LostFact(f, failure, self._began, mind).is_half_done()
        ]
        return tuple(fact for fact in lost if fact not in self._half_done)

    def _with_leavings(self, clues: Iterator[Clue]) -> Iterator[Clue]:
        """What a failed skill left half done may also be another's work, and reveals nothing."""
        if not self._half_done or self.failure.symptom is Symptom.NO_EFFECT:
            yield from clues
            return
        fact = self._half_done[0]
        needed = Assignment(fact, self._mind.history.shifts_of(fact)[-1].before)
        evidence = f"{show_value(*needed)} stopped holding while it ran"
        yield Clue(Cause.FAILED_PRECONDITION, 4.5 / self.tries, evidence, (needed,))
        for clue in clues:
            if clue.cause is Cause.MOTOR_SLIP:
                yield clue._replace(evidence="its skill left the work half done")
            elif clue.cause is not Cause.NEGLECTED_PRECONDITION:
                yield clue

    def _doubts(self, trial: Trial, first_try: float) -> Iterator[tuple[float, Fact]]:
        """How likely each of its preconditions is to be believed wrongly."""
        mind, state = self._mind, self._mind.beliefs.state
        action = mind.model.actions[trial.call[0]]
        for fact in support(action.precondition, state, action.bind(trial.call, 0.0)):
            if ANY in fact or state.get(fact) is None or is_watched(mind.model, fact):
                continue
            seen = last_seen(fact, mind.history.shifts_of(fact), mind.history, mind.model)
            if not mind.model.sensing_calls(fact):
                yield 1.0, fact
            elif seen is None or seen < trial.started:
                weight = 6.0 if seen is None else 4.5 if seen < self._began else 1.5
                unchecked_twice = self.tries == 2 and not (seen and seen > first_try)
                weight = max(weight, 4.0) if unchecked_twice else weight
                yield (weight if look_for(fact, state) else min(weight, 4.5)), fact

    def _missed(self, trial: Trial) -> Iterator[Assignment]:
        model = self._mind.model
        action = model.actions[trial.call[0]]
        before = self._mind.beliefs.state.copy()
        before.restore(dict(trial.flux))
        binding = action.bind(trial.call, self.failure.step.duration)
        expected = {
            change.fact: change.value for change in updates(action.all_effects, before, binding)
        }
        for fact, value in expected.items():
            claimed = isinstance(value, bool) and model.is_sensed(fact)
            if claimed and self._mind.beliefs.state.get(fact) != value:
                yield Assignment(fact, value)

    def _of_a_wait(self) -> Iterator[Clue]:
        mind, step = self._mind, self.failure.step
        facts, elapsed = (
            [atom.terms for atom in atoms(step.formula)],
            mind.now - mind.beliefs.started,
        )
        coming = (t.time - elapsed for t in mind.model.timed if t.fact in facts)
        if due := min((seconds for seconds in coming if seconds > 0), default=0.0):
            yield Clue(Cause.BAD_TIMING, 12, f"{step.formula} is due in {due:.3g} s", seconds=due)
        yield Clue(Cause.BAD_TIMING, 4, f"it may still be too early for {step.formula}")
        yield Clue(Cause.FAULTY_CAUSALITY, 1.5, f"perhaps nothing brings about {step.formula}")
        if partner := (self.account and self.account.actor) or self._partner:
            evidence = f"{partner} was to bring about {step.formula}"
            yield self._with_account(Clue(Cause.NON_COMPLIANCE, 8, evidence, actor=partner))

    def _with_account(self, clue: Clue) -> Clue:
        if clue.cause is Cause.NON_COMPLIANCE and self.account and self.account.actor:
            gist = self.account.reason.partition("\n")[0].rstrip(":")
            return clue._replace(evidence=f"{clue.evidence}; {gist}")
        return clue

    @property
    def _partner(self) -> str:
        return partner_in(self.failure.nodes, self._mind)
