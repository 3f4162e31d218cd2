"""Keeps the conclusions in step with the reports.

A change first withdraws all that rests on it, so that no cycle can hold itself up. Each fact that
was withdrawn, or that the change may support, is then judged again, the lowest stratum first.
"""

from collections.abc import Iterator

from bdi_agent.beliefs.constraints import Clash, Constraints
from bdi_agent.beliefs.demons import Demons, Head
from bdi_agent.beliefs.evidence import Net
from bdi_agent.beliefs.ledger import DOUBTFUL, REPORTED, Change, Held, Ledger
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Binding
from bdi_agent.model.patterns import facts_matching
from bdi_agent.model.plans import ANY
from bdi_agent.model.strata import stratify
from bdi_agent.model.support import support

# Strata rule out every endless cycle but one that runs through a constraint.
_MOST_CONCLUSIONS_OF_A_FACT = 100


class Inference:
    """For one version of the model."""

    def __init__(self, ledger: Ledger, net: Net) -> None:
        self._ledger = ledger
        self._net = net
        self._state = state = ledger.state
        self._knowledge = knowledge = state.model.knowledge
        levels = stratify(state.model).levels
        self._evidence_levels = {rule.name: levels[rule] for rule in knowledge.evidence}
        self.demons = Demons(state.model, levels)
        self.constraints = Constraints(state.model)
        defaults = [s.pattern for s in knowledge.settings if s.prior or s.assume is not None]
        self._defaulted = {pattern[0] for pattern in defaults}
        self.concludable = {*self._defaulted, *self.demons.by_conclusion}
        """The names of which a report is worth keeping even if it says only the default."""
        self.suspects: dict[Fact, None] = {}
        """Facts that may have broken a constraint."""
        self.reweighed: dict[Fact, float | None] = {}
        """Each fact whose probability moved in this revision, with the one that it had."""
        self._agenda: dict[int, dict[Fact, None]] = {}
        self._blocked: dict[Fact, dict[Fact, None]] = {}
        self._concluded: dict[Fact, int] = {}
        self._renewed: set[Fact] = set()
        for pattern in defaults:
            for fact in facts_matching(pattern, state.model):
                self.reconsider(fact)
        for fact in self.constraints.ruled_out(state):
            self.reconsider(fact)
        for heads, binding in self.demons.holding(state):
            self._propose(heads, binding)
        for clash in self.constraints.broken(state):
            self.suspects[clash.facts[0]] = None

    def reconsider(self, fact: Fact, level: int = 0) -> None:
        if fact[0] in self.concludable or fact[0] in self.constraints.names:
            self._agenda.setdefault(level, {})[fact] = None

    def settle(self) -> None:
        self._spread()
        while self._agenda:
            for fact in self._agenda.pop(min(self._agenda)):
                self._judge(fact)
                if self._ledger.unspread:
                    self._spread()

    def close_revision(self) -> None:
        self.reweighed, self._concluded, self._renewed = {}, {}, set()

    def _spread(self) -> None:
        ledger, state = self._ledger, self._state
        changed: dict[Fact, None] = {}
        while ledger.unspread:
            change = ledger.unspread.pop()
            changed[change.fact] = None
            if ledger.dependents:
                self._withdraw_dependents(change)
        for fact in changed:
            name = fact[0]
            if name in self.demons.triggers.by_name:
                for heads, binding in self.demons.triggers.fired_by(fact, state):
                    self._propose(heads, binding)
            if name in self.constraints.names:
                self.suspects[fact] = None
                for blocked in (*self._blocked.pop(fact, ()), *self._blocked.pop((name, ANY), ())):
                    self.reconsider(blocked)
                for denied in self.constraints.ruled_out_by(fact, state):
                    if state.get(denied) is None or denied[0] in self._defaulted:
                        self.reconsider(denied)
            if name in self._net.readers:
                self._pass_on(fact)

    def _withdraw_dependents(self, change: Change) -> None:
        ledger, (cause, level, gained) = self._ledger, change
        dependents = [*ledger.dependents.get(cause, ())]
        # Of those that watch a whole predicate, a lower stratum does not read this fact, and its
        # own stratum loses nothing by a gain.
        lowest = level + gained if level else 0
        watching = ledger.dependents.get((cause[0], ANY), ())
        dependents += [fact for fact in watching if ledger.held[fact].level >= lowest]
        for fact in dependents:
            if held := ledger.held.get(fact):
                ledger.release(fact, "it lost its support", cause)
                self.reconsider(fact, held.level)

    def _propose(self, heads: list[Head], binding: Binding) -> None:
        for head in heads:
            fact = head.pattern.ground(binding)
            held = self._ledger.held.get(fact)
            if held is None or held.value != head.value or held.source in DOUBTFUL:
                self._agenda.setdefault(head.level, {})[fact] = None

    def _pass_on(self, fact: Fact) -> None:
        for rule, conclusion in self._net.borne_on_by(fact):
            self.reconsider(conclusion, self._evidence_levels[rule.name])

    def _judge(self, fact: Fact) -> None:
        ledger = self._ledger
        if fact[0] in self._defaulted and self._knowledge.settings_of(fact).prior:
            self._reweigh(fact)
        held = ledger.held.get(fact)
        if held and held.source in REPORTED:
            return
        best = self._best(fact)
        if held is None:
            times = self._concluded.get(fact, 0)
            if best and times < _MOST_CONCLUSIONS_OF_A_FACT:
                self._concluded[fact] = times + 1
                ledger.hold(fact, best)
        elif self._supersedes(fact, best, held):
            # The better reason may rest on the present one, so it is sought again without that.
            ledger.release(fact, "the evidence changed")
            self.reconsider(fact, held.level)

    def _supersedes(self, fact: Fact, best: Held | None, held: Held) -> bool:
        if best is None or best.value != held.value:
            return True
        same = best.source is held.source and (
            held.source is not Origin.LIKELY or best.strength == held.strength
        )
        if same or fact in self._renewed:
            return False
        self._renewed.add(fact)
        return True

    def _reweigh(self, fact: Fact) -> None:
        net = self._net
        earlier, probability = net.probabilities.get(fact), net.weigh(fact, net.chance)
        if probability != earlier:
            net.probabilities[fact] = probability
            self.reweighed.setdefault(fact, earlier)
            self._pass_on(fact)

    def _best(self, fact: Fact) -> Held | None:
        for candidate in self._candidates(fact):
            if candidate.value is not True or self._admits(fact, candidate):
                certain = candidate.value is not False or candidate.source is Origin.INFERRED
                return candidate if certain else self._denial(fact) or candidate
        return self._denial(fact)

    def _candidates(self, fact: Fact) -> Iterator[Held]:
        """What could be concluded of the fact, the strongest source first."""
        now = self._ledger.now
        for (demon, level, _, value), binding in self.demons.concluding(fact, self._state):
            facts = support(demon.condition, self._state, binding, through_rules=True)
            grounds = tuple(dict.fromkeys(facts))
            newest = self._newest(grounds) if self._knowledge.constraints else 0.0
            yield Held(value, Origin.INFERRED, now, newest, demon, binding, grounds, level)
        if fact[0] not in self._defaulted:
            return
        settings = self._knowledge.settings_of(fact)
        if settings.prior:
            probability = self._net.probabilities[fact]
            if not settings.false_below <= probability <= settings.true_above:
                yield Held(probability > settings.true_above, Origin.LIKELY, now, probability)
        if settings.assume is not None:
            yield Held(settings.assume, Origin.ASSUMED, now)

    def _newest(self, grounds: tuple[Fact, ...]) -> float:
        held = self._ledger.held
        return max((held[ground].strength for ground in grounds if ground in held), default=0.0)

    def _admits(self, fact: Fact, candidate: Held) -> bool:
        """Whether it would win every contradiction that it makes."""
        if fact[0] not in self.constraints.names:
            return True
        held = self._ledger.held
        for clash in self.constraints.against(fact, self._state):
            rivals = (other for other in clash.facts if other != fact)
            if all((candidate.standing, fact) < (held[other].standing, other) for other in rivals):
                for ground in self._grounds(fact, clash):
                    self._blocked.setdefault(ground, {})[fact] = None
                return False
        return True

    def _denial(self, fact: Fact) -> Held | None:
        """The "no" that a constraint makes of a fact which would otherwise be unknown."""
        state = self._state
        if fact[0] not in self.constraints.names or fact[0] not in state.uncertain:
            return None
        if fact in self._ledger.blanks or state.default(fact) is None:
            for clash in self.constraints.against(fact, state):
                rule, grounds = clash.constraint, self._grounds(fact, clash)
                now, newest = self._ledger.now, self._newest(grounds)
                return Held(False, Origin.INFERRED, now, newest, rule, clash.binding, grounds)
        return None

    def _grounds(self, fact: Fact, clash: Clash) -> tuple[Fact, ...]:
        guarding = support(clash.constraint.guard, self._state, clash.binding)
        return tuple(other for other in dict.fromkeys(clash.facts + guarding) if other != fact)
