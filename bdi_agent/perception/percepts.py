"""Takes from a percept what the model has words for. A sensor may speak of other things too."""

import math

from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import Origin, Percept
from bdi_agent.model.facts import Fact, Update, Value
from bdi_agent.model.fitting import can_hold
from bdi_agent.model.model import Model
from bdi_agent.model.objects import TypedObject, is_well_formed


def perceive(percept: Percept, store: BeliefStore, now: float) -> None:
    model = store.state.model
    new: dict[str, TypedObject] = {}
    for seen in percept.objects:
        if seen.name not in model.objects and is_well_formed(seen, model):
            new.setdefault(seen.name, seen)
    if new:
        store.change_objects(list(new.values()), (), now)
        model = store.state.model
    news = [Update(fact, value) for fact, value in percept.values if fits(fact, value, model)]
    for fact, probability in percept.likelihoods:
        if not fits(fact, True, model):
            continue
        if probability in (0, 1):
            news.append(Update(fact, probability == 1))
        elif 0 < probability < 1 and model.knowledge.settings_of(fact).prior:
            store.testify(fact, percept.witness, probability, now)
    store.report(news, Origin.SENSED, now, percept.continuous)


def fits(fact: Fact, value: Value, model: Model) -> bool:
    return can_hold(model, fact, value) and (value is None or math.isfinite(value))
