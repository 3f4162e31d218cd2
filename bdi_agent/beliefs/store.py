"""The beliefs themselves. Reports are staged, and `settle` draws all their consequences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bdi_agent.beliefs.constraints import Clash
from bdi_agent.beliefs.demons import Firing
from bdi_agent.beliefs.evidence import Net, Testimony
from bdi_agent.beliefs.inference import Inference
from bdi_agent.beliefs.ledger import FIRST_HAND, REPORTED, Held, Ledger
from bdi_agent.beliefs.staleness import Deadlines
from bdi_agent.events.beliefs import Belief, GivenUp, Origin
from bdi_agent.model.declared.knowledge import Constraint
from bdi_agent.model.facts import Fact, Likelihood, Update, show, show_value
from bdi_agent.model.formulas import Atom
from bdi_agent.model.model import Model
from bdi_agent.model.objects import TypedObject, with_changed_objects
from bdi_agent.model.state import State

_REFUTABLE = (Origin.INFERRED, Origin.LIKELY, Origin.ASSUMED)


class Revised(NamedTuple):
    beliefs: tuple[Belief, ...]
    likelihoods: tuple[Likelihood, ...]
    added: tuple[TypedObject, ...]
    removed: tuple[str, ...]
    given_up: list[GivenUp]
    fired: list[Firing]


class BeliefStore:
    def __init__(self, model: Model) -> None:
        self.ledger = Ledger(model)
        self.net = Net(self.ledger)
        self.inference = Inference(self.ledger, self.net)
        self.touched: dict[Fact, None] = {}
        """Facts reported or retracted, and demons' flags that moved, until the owner clears it."""
        self.spent: set[Fact] = set()
        """The flags of demons that fired in an earlier store."""
        self._deadlines = Deadlines()
        self._serial = 0
        self._given_up: list[GivenUp] = []
        self._redundant: list[Fact] = []
        """Reported false, which may be their default anyway."""
        self._added: tuple[TypedObject, ...] = ()
        self._removed: tuple[str, ...] = ()

    @property
    def state(self) -> State:
        return self.ledger.state

    @property
    def stale_at(self) -> float | None:
        return self._deadlines.next

    def keep_fresh(self, fact: Fact) -> None:
        """Its present report never goes stale."""
        self._deadlines.cancel(fact)

    def goes_stale(self, fact: Fact) -> bool:
        return fact in self._deadlines

    def beliefs(self) -> tuple[Belief, ...]:
        """All that are reported or concluded."""
        ledger, private = self.ledger, self.inference.demons.private
        held = ledger.blanks | ledger.held
        return tuple(each.belief(fact) for fact, each in held.items() if fact[0] not in private)

    def likelihoods(self) -> tuple[Likelihood, ...]:
        """Of every unknown fact that has one."""
        known = self.net.probabilities.items()
        return tuple(Likelihood(f, p) for f, p in known if self.state.get(f) is None)

    def report(
        self, updates: Iterable[Update], source: Origin, now: float, continuous: bool = False
    ) -> None:
        """What comes first hand is one picture. Of anything else, the later update is the newer."""
        ledger, state, inference = self.ledger, self.state, self.inference
        knowledge = state.model.knowledge
        ledger.now = now
        self._serial += 1
        for fact, value, relative in updates:
            if relative:
                amount = state.get(fact)
                value = None if amount is None or value is None else amount + value
            self._serial += source not in FIRST_HAND
            self.touched[fact] = None
            self._take(fact, Held(value, source, now, self._serial))
            if value is True and fact[0] in inference.constraints.names:
                inference.suspects[fact] = None
            if knowledge.settings and (lifetime := knowledge.settings_of(fact).stale):
                watched = continuous and not state.model.sensing_calls(fact)
                if watched or not ledger.is_reported(fact):
                    self._deadlines.cancel(fact)
                else:
                    self._deadlines.renew(fact, lifetime, now)

    def retract(self, fact: Fact, now: float, reason: str = "it was retracted") -> bool:
        """Forget the fact's report. Returns whether it had one."""
        ledger = self.ledger
        ledger.now = now
        blank = ledger.blanks.pop(fact, None)
        if not blank and not ledger.is_reported(fact):
            return False
        self.touched[fact] = None
        self._deadlines.cancel(fact)
        ledger.release(fact, reason)
        self.inference.reconsider(fact)
        return True

    def testify(self, fact: Fact, witness: str, probability: float, now: float) -> None:
        """The fact must have a prior."""
        self.net.testimony.setdefault(fact, {})[witness] = Testimony(probability, now)
        self.touched[fact] = None
        self.inference.reconsider(fact)

    def recant(self, fact: Fact, witness: str | None = None) -> bool:
        """Forget what a witness, or every one, said. Returns whether there was anything."""
        heard = self.net.testimony.pop(fact, {})
        self.touched[fact] = None
        kept = {name: word for name, word in heard.items() if witness not in (None, name)}
        if kept:
            self.net.testimony[fact] = kept
        self.inference.reconsider(fact)
        return len(kept) < len(heard)

    def expire(self, now: float) -> None:
        for fact, lifetime in self._deadlines.due(now):
            self.retract(fact, now, f"it went stale after {lifetime:g} s")

    def change_objects(
        self, added: Sequence[TypedObject], removed: Sequence[str], now: float
    ) -> None:
        """Once in a revision at most, before its reports."""
        self._added, self._removed, gone = tuple(added), tuple(removed), set(removed)
        ledger, net = self.ledger, self.net
        ledger.now = now
        ledger.remodel(with_changed_objects(self.state.model, added, gone), gone)
        net.probabilities = {f: p for f, p in net.probabilities.items() if gone.isdisjoint(f[1:])}
        net.testimony = {f: words for f, words in net.testimony.items() if gone.isdisjoint(f[1:])}
        net.prepare()
        self.inference = Inference(ledger, net)

    def settle(self, now: float) -> Revised:
        """Draw the consequences of what is staged, and say what has changed."""
        self.ledger.now = now
        fired: dict[Fact, Firing] = {}
        self.inference.settle()
        while self._resolve_contradictions() or self._fire(fired):
            self.inference.settle()
        return self._close_revision(list(fired.values()))

    def _take(self, fact: Fact, report: Held) -> None:
        ledger, value = self.ledger, report.value
        earlier = ledger.held.get(fact)
        if value is None:
            if earlier and earlier.source in REPORTED:
                self.retract(fact, report.time, f"it was {report.source} to be unknown")
            if self.state.default(fact) is not None:
                ledger.blanks[fact] = report
                if fact not in ledger.held:
                    ledger.release(fact, "")
                    self.inference.reconsider(fact)
            return
        if ledger.blanks:
            ledger.blanks.pop(fact, None)
        if earlier and earlier.value != value and _is_refuted(earlier, report):
            reason = f"it was {earlier.source}, but {show_value(fact, value)} is {report.source}"
            self._given_up.append(GivenUp(earlier.belief(fact), (report.belief(fact),), reason))
        ledger.hold(fact, report)
        if value is False and fact[0] not in self.inference.concludable:
            self._redundant.append(fact)

    def _resolve_contradictions(self) -> bool:
        """Give up the weakest belief of one broken constraint. Returns whether there was one."""
        suspects, held = self.inference.suspects, self.ledger.held
        while suspects:
            suspect, _ = suspects.popitem()
            for clash in self.inference.constraints.broken_by(suspect, self.state):
                loser = min(clash.facts, key=lambda fact: (held[fact].standing, fact))
                one_picture = held[loser].source in FIRST_HAND and all(
                    held[fact].strength == held[loser].strength for fact in clash.facts
                )
                if not one_picture:
                    suspects[suspect] = None
                    self._give_up(loser, clash)
                    return True
        return False

    def _give_up(self, loser: Fact, clash: Clash) -> None:
        ledger = self.ledger
        kept = tuple(ledger.belief(fact) for fact in clash.facts if fact != loser)
        rivals = " and ".join(f"{show(belief.fact)}, {belief.source}," for belief in kept)
        reason = f"it broke the constraint '{clash.constraint.name}'"
        reason += f", and {rivals} stood" if kept else ""
        self._given_up.append(GivenUp(ledger.belief(loser), kept, reason))
        if not self.retract(loser, ledger.now, reason):
            ledger.release(loser, reason)
            self.inference.reconsider(loser)

    def _fire(self, fired: dict[Fact, Firing]) -> bool:
        """Note the demons whose conditions have come true. Returns whether they retracted any."""
        ledger, demons = self.ledger, self.inference.demons
        if not demons.private:
            return False
        new = {
            flag: demons.firing(flag)
            for flag, (held_before, _) in ledger.before.items()
            if flag[0] in demons.private and flag in ledger.held
            if not held_before and flag not in fired and flag not in self.spent
        }
        fired |= new
        retracted = False
        for demon, binding in new.values():
            for pattern in demon.retracts:
                reason = f"the demon '{demon.name}' retracted it"
                retracted |= self.retract(Atom(pattern).ground(binding), ledger.now, reason)
        return retracted

    def _close_revision(self, fired: list[Firing]) -> Revised:
        ledger, state, inference = self.ledger, self.state, self.inference
        # A conclusion that came and went within the revision was never believed.
        given_up = [
            each
            for each in self._given_up
            if each.belief.source in REPORTED
            or ledger.before[each.belief.fact][0]
            == each.belief.value
            != state.get(each.belief.fact)
        ]
        changed = ledger.close_revision()
        if private := inference.demons.private:
            self.touched.update((flag, None) for flag in changed if flag[0] in private)
            changed = [fact for fact in changed if fact[0] not in private]
        if self._removed:
            changed = [fact for fact in changed if set(self._removed).isdisjoint(fact[1:])]
        likelihoods: tuple[Likelihood, ...] = ()
        if probabilities := self.net.probabilities:
            moved = [f for f, earlier in inference.reweighed.items() if probabilities[f] != earlier]
            likelihoods = tuple(
                Likelihood(fact, probabilities[fact])
                for fact in dict.fromkeys(changed + moved)
                if fact in probabilities and state.get(fact) is None
            )
        beliefs = tuple(map(ledger.belief, changed))
        revised = Revised(beliefs, likelihoods, self._added, self._removed, given_up, fired)
        for fact in self._redundant:
            ledger.forget_if_default(fact)
        inference.close_revision()
        self._given_up, self._added, self._removed, self._redundant = [], (), (), []
        return revised


def _is_refuted(earlier: Held, report: Held) -> bool:
    """Whether a new value shows that the last was wrong, rather than that the world has moved."""
    if earlier.source is Origin.TOLD:
        return report.source is Origin.SENSED
    # A constraint's "no" is only ever the echo of another belief.
    return (
        earlier.source in _REFUTABLE
        and report.source is not Origin.ACTED
        and not isinstance(earlier.rule, Constraint)
    )
