"""Digests that tell whether a model, or all that bears on a goal, is as it was."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from bdi_agent.deliberation.cases.case import Circumstances, Definition, Span
from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula, conjunction
from bdi_agent.model.methods import Network
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node
from bdi_agent.model.relevance import relevant_names


def digest(plain: object) -> str:
    return blake2b(repr(plain).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=8)
def digests_in(model: Model) -> Mapping[str, str]:
    actions = {f"action {name}": digest(action) for name, action in model.actions.items()}
    return actions | {f"method {method.name}": digest(method) for method in model.methods}


def definitions_of(nodes: Iterable[Node], model: Model) -> tuple[Definition, ...]:
    known = digests_in(model)
    names = (
        f"action {n.call[0]}" if n.kind is Kind.ACTION else f"method {n.method}" for n in nodes
    )
    return tuple(Definition(name, known[name]) for name in dict.fromkeys(names) if name in known)


class Setting(NamedTuple):
    """What the planner is given, or would be."""

    model: Model
    values: Iterable[tuple[Fact, Value]]
    goal: Formula
    tasks: Network
    spare: tuple[Formula, ...]
    likelihoods: Iterable[tuple[Fact, float]]

    @staticmethod
    def of(r: PlanRequest) -> "Setting":
        return Setting(r.model, r.state, r.goal, r.tasks, r.spare, r.likelihoods)

    def circumstances(self) -> Circumstances:
        model = self.model
        names = {*relevant_names(model, conjunction((self.goal, *self.spare)), self.tasks)}
        varying = names & model.functions.keys() & model.changeable
        names |= model.functions.keys() - model.changeable  # Costs are among these.
        facts, spans = [], []
        for fact, value in self.values:
            if fact[0] in varying and value is not None:
                spans.append(Span(fact, value, value))
            elif fact[0] in names:
                facts.append(f"{' '.join(fact)} {value}")
        useful = {
            f"action {action.name}"
            for action in model.actions.values()
            if any(effect.target.name in names for effect in action.all_effects)
        }
        means = [d for n, d in digests_in(model).items() if n in useful or n.startswith("method")]
        odds = sorted((fact, round(p, 3)) for fact, p in self.likelihoods if fact[0] in names)
        spans.sort()
        wanted = self.goal, self.spare, model.metric, model.rules
        whole = wanted, means, odds, sorted(facts), [span.fact for span in spans]
        return Circumstances(digest(whole), tuple(spans))


def are_within(today: Circumstances, known: Circumstances) -> bool:
    pairs = zip(today.spans, known.spans, strict=False)
    return today.digest == known.digest and all(
        span.lowest <= now.lowest <= span.highest for now, span in pairs
    )


def widened(known: Circumstances, today: Circumstances) -> Circumstances:
    spans = (
        Span(old.fact, min(old.lowest, new.lowest), max(old.highest, new.highest))
        for old, new in zip(known.spans, today.spans, strict=True)
    )
    return Circumstances(known.digest, tuple(spans))
