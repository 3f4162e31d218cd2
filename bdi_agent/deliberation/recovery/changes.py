"""Why a fact that a plan relied on does not hold."""

import math
from collections.abc import Iterator
from itertools import pairwise

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.failure import Clue, Failure, node_of, partner_in
from bdi_agent.deliberation.recovery.history import SAME_MOMENT, Shift, Trial
from bdi_agent.deliberation.recovery.precautions import against, contest
from bdi_agent.deliberation.recovery.sources import changes, last_seen, senses
from bdi_agent.events.actors import Appraisal, Observed, Stance
from bdi_agent.events.beliefs import Origin
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, show, show_value
from bdi_agent.model.fitting import is_watched
from bdi_agent.model.formulas import atoms

# Seconds by which the report of an act and the sight of its result may be apart.
_SAME_DEED = 3.0
_STANCES = {Stance.HELPER: 2.0, Stance.BYSTANDER: 8.0, Stance.RIVAL: 9.0, Stance.SABOTEUR: 14.0}
_RARE = 0.05
_DEFAULTS = (Origin.ASSUMED, Origin.LIKELY)


class LostFact:
    def __init__(self, fact: Fact, failure: Failure, began: float, mind: Mind) -> None:
        """`began` is when the pursuit of the goal did."""
        self._fact, self._failure, self._began, self._mind = fact, failure, began, mind
        self._history = mind.history
        *self._earlier, self._shift = mind.history.shifts_of(fact)
        self._needed = (Assignment(fact, self._shift.before),)
        self._belief = show_value(fact, self._shift.before)

    def clues(self) -> Iterator[Clue]:
        yield from self._of_the_clock()
        yield from self._of_others()
        if occasion := self._discovery():
            yield from self._of_a_mistake(occasion)
            return
        yield self._clue(Cause.FAILED_PRECONDITION, 4, f"{self._belief} held, and has stopped")
        yield from self._of_our_own_doing()

    def is_half_done(self) -> bool:
        """Whether the change is a part of what the failed action was to do."""
        tried, shift, symptom = self._failure.trial, self._shift, self._failure.symptom
        if not tried or not changes(tried, self._fact) or symptom is Symptom.CONDITION_BROKE:
            return False
        if symptom is Symptom.NO_EFFECT or self._culprit(shift):
            return not self._culprit(shift)
        seen = last_seen(self._fact, self._earlier, self._history, self._mind.model, shift.time)
        sure = is_watched(self._mind.model, self._fact) or (
            seen is not None and seen >= self._began
        )
        during = tried.started + SAME_MOMENT < shift.time <= tried.ended + SAME_MOMENT
        together = self._history.changed_since(shift.serial - 1)
        return sure and during and all(set(f[1:]) <= set(tried.call[1:]) for f in together)

    def _clue(self, cause: Cause, weight: float, evidence: str) -> Clue:
        return Clue(cause, weight, evidence, self._needed)

    def _of_the_clock(self) -> Iterator[Clue]:
        mind, fact = self._mind, self._fact
        if self._shift.source is Origin.TIMED:
            yield self._clue(Cause.BAD_TIMING, 12, f"the time for {self._belief} is over")
            return
        if fact[0] in mind.model.functions:
            return
        lapses = [
            back.time - gone.time
            for gone, back in pairwise(self._earlier)
            if back.value == self._shift.before and self._comes_by_itself(back)
        ]
        if lapses and not self._culprit(self._shift):
            evidence = f"{self._belief} has come by itself before, after {lapses[-1]:.3g} s"
            # What the agent can bring about itself is hardly a matter of time.
            weight = 2 if self._is_ours_to_restore() else 8
            yield self._clue(Cause.BAD_TIMING, weight, evidence)._replace(seconds=max(lapses))
        elif not (self._is_ours_to_restore() or self._culprit(self._shift) or self._discovery()):
            evidence = f"no action brings {self._belief} about, so it may come and go by itself"
            yield self._clue(Cause.BAD_TIMING, 3.5, evidence)

    def _is_ours_to_restore(self) -> bool:
        return bool(against(self._fact, self._shift.before, self._mind.model).barred)

    def _comes_by_itself(self, shift: Shift) -> bool:
        unattended = self._history.is_outside(self._fact, shift) and not self._culprit(shift)
        return unattended and shift.source is not Origin.TOLD

    def _of_others(self) -> Iterator[Clue]:
        settings, now = self._mind.model.diagnosis, self._mind.now
        # A relapse is one fight over many pursuits. Otherwise, only this pursuit's losses count.
        is_relapse = self._failure.is_relapse
        since = now - settings.distrust
        since = since if is_relapse else max(since, self._began)
        times = self._history.undoings(self._fact, settings.wait, since)
        known = is_relapse and self._mind.precautions.strikes(
            contest(self._fact), now, settings.distrust
        )
        again = f"; that is {times} times since we brought it about" * (times > 1)
        if act := self._culprit(self._shift):
            stance = self._stance_of(act.actor)
            evidence = f"{act.actor} undid {self._belief} by {show(act.call)}{again}"
            if stance is not Stance.BYSTANDER:
                evidence += f", and seems to be a {stance}"
            weight = _STANCES[stance] + 2 * max(times - 1, 0)
            yield self._clue(Cause.INTERFERENCE, weight, evidence)._replace(actor=act.actor)
        elif times and self._fact[0] not in self._mind.model.functions:
            evidence = f"somebody unseen may have undone {self._belief}{again}"
            yield self._clue(Cause.INTERFERENCE, max(1.25 * times**1.5, 7 * bool(known)), evidence)

    def _culprit(self, shift: Shift) -> Observed | Appraisal | None:
        for time, act in reversed(self._history.sightings):
            apart = abs(time - shift.time)
            if isinstance(act, Appraisal) and self._fact in act.contested:
                if apart <= max(_SAME_DEED, self._mind.model.diagnosis.time_limit):
                    return act
            elif apart <= _SAME_DEED and self._could_change_it(act.call, apart):
                return act
        return None

    def _could_change_it(self, call: Fact, apart: float) -> bool:
        name, objects = self._fact[0], set(self._fact[1:])
        action = self._mind.model.actions.get(call[0]) if call else None
        if action and all(effect.target.name != name for effect in action.all_effects):
            return False
        return apart <= SAME_MOMENT or not objects.isdisjoint(call[1:])

    def _stance_of(self, actor: str) -> Stance:
        acts = (act for _, act in reversed(self._history.sightings) if act.actor == actor)
        return next((act.stance for act in acts if isinstance(act, Appraisal)), Stance.BYSTANDER)

    def _discovery(self) -> str:
        """How the value came to light, unless it was seen to change."""
        fact, shift, model = self._fact, self._shift, self._mind.model
        if shift.source is Origin.TOLD:
            return "as somebody has told us"
        if self._earlier and self._earlier[-1].source in _DEFAULTS:
            return "as the first report of it shows"
        if is_watched(model, fact):
            return ""
        tried = self._failure.trial
        for trial in reversed(self._history.trials):
            if not trial.started - SAME_MOMENT <= shift.time <= trial.ended + SAME_MOMENT:
                continue
            at_an_end = (
                min(abs(shift.time - t) for t in (trial.started, trial.ended)) <= SAME_MOMENT
            )
            refused = trial is tried and at_an_end and self._is_a_refusal(trial)
            if refused or senses(trial.call, fact, model) or self._brings_into_sight(trial):
                return f"as {show(trial.call)} showed"
        return ""

    def _is_a_refusal(self, trial: Trial) -> bool:
        """A guard that stops an action late has seen a change. The skill has found nothing."""
        at_once = self._shift.time - trial.started <= SAME_MOMENT
        return at_once or self._failure.symptom is not Symptom.CONDITION_BROKE

    def _brings_into_sight(self, trial: Trial) -> bool:
        model = self._mind.model
        looks = (model.actions[call[0]] for call in model.sensing_calls(self._fact))
        needs = {atom.name for look in looks for atom in atoms(look.precondition)}
        return self._comes_with(trial) and any(fact[0] in needs for fact, _ in trial.flux)

    def _comes_with(self, trial: Trial) -> bool:
        """Whether it changed just as this action had its effects."""
        if trial.ended < math.inf:
            return trial.succeeded and abs(trial.ended - self._shift.time) <= SAME_MOMENT
        # Its effects are seen before its end is reported.
        latest = (shift for fact, _ in trial.flux for shift in self._history.shifts_of(fact)[-1:])
        own = (shift for shift in latest if shift.serial > trial.first_serial)
        together = sum(abs(shift.time - self._shift.time) <= SAME_MOMENT for shift in own)
        return 2 * together > len(trial.flux)

    def _of_a_mistake(self, occasion: str) -> Iterator[Clue]:
        fact, last, mind = self._fact, self._earlier[-1:], self._mind
        mistaken = f"{self._belief} is not so, {occasion}"
        maker = self._history.maker_of(fact, last[0]) if last else None
        if maker and last[0].source is Origin.ACTED:
            evidence = f"{mistaken}, though {show(maker.call)} was to see to it"
            yield self._clue(Cause.FAILED_PRECONDITION, 6, evidence)
            yield from (c._replace(blamed=maker.call) for c in self._of_an_unchecked_step(maker))
            return
        seen = last_seen(fact, last, self._history, mind.model, self._shift.time - SAME_MOMENT)
        if is_watched(mind.model, fact) and self._shift.source is Origin.TOLD:
            seen = mind.now
        if seen is None:
            source = last[0].source if last else Origin.GIVEN
            yield self._clue(Cause.WRONG_BELIEF, 8, f"{mistaken}; it was {source}, and never seen")
            yield self._clue(Cause.FAILED_PRECONDITION, 2, f"{self._belief} may have held earlier")
            return
        age = f"it was last seen {mind.now - seen:.3g} s ago"
        outdated = seen < self._began
        yield self._clue(Cause.WRONG_BELIEF, 6 if outdated else 3, f"{mistaken}; {age}")
        evidence = f"{self._belief} has stopped holding; {age}"
        yield self._clue(Cause.FAILED_PRECONDITION, 3 if outdated else 6, evidence)

    def _of_an_unchecked_step(self, maker: Trial) -> Iterator[Clue]:
        """Nothing saw its effect, which may never have come."""
        mind, distrust = self._mind, self._mind.model.diagnosis.distrust
        times = self._history.undoings(self._fact, distrust, mind.now - distrust)
        evidence = f"{show(maker.call)} may not bring about {self._belief}"
        weight = max(4.5, 3 * times**2)
        yield self._clue(Cause.FAULTY_CAUSALITY, weight, evidence)
        if partner := partner_in((node_of(maker),), mind):
            evidence = f"{show(maker.call)} relies on {partner}, who may not have done their part"
            clue = self._clue(Cause.NON_COMPLIANCE, 2 * weight, evidence)
            yield clue._replace(actor=partner, times=times)
        prior = mind.model.knowledge.settings_of(self._fact).prior
        if prior and self._shift.before is True:
            # Luck explains a run of misses only while such a run is likely enough.
            weight *= 2.5 if times == 1 or (1 - prior) ** times > _RARE else 0.5
            evidence = f"{self._belief} only has a chance of {prior:g}"
            yield self._clue(Cause.BAD_LUCK, weight, evidence)

    def _of_our_own_doing(self) -> Iterator[Clue]:
        fact, tried = self._fact, self._failure.trial
        for trial in reversed(self._history.trials):
            during = trial.started <= self._shift.time <= trial.ended + SAME_MOMENT
            if (
                during
                and trial is not tried
                and not changes(trial, fact)
                and self._comes_with(trial)
            ):
                evidence = f"{self._belief} ended with {show(trial.call)}, unlike in the domain"
                clue = self._clue(Cause.FAULTY_CAUSALITY, self._suspicion_of(trial), evidence)
                yield clue._replace(blamed=trial.call)
                return

    def _suspicion_of(self, trial: Trial) -> float:
        """Once may be a coincidence. Twice with the same action hardly is."""
        fact = self._fact
        alike = (t for t in self._history.trials if t.call[0] == trial.call[0] and t is not trial)
        ends = [t.ended for t in alike if t.succeeded]
        losses = (shift.time for shift in self._earlier if shift.before == self._shift.before)
        if any(abs(loss - end) <= SAME_MOMENT for loss in losses for end in ends):
            return 12
        if len(fact) == 1:
            return 6 if self._is_ours_to_restore() else 3
        return 3 if set(fact[1:]).isdisjoint(trial.call[1:]) else 6
