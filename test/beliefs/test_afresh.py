"""After any run of changes, the beliefs equal those derived afresh from the surviving reports."""

from random import Random

import pytest

from bdi_agent.beliefs.ledger import REPORTED
from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import ChangeObjects
from bdi_agent.model.facts import Update, show
from bdi_agent.model.patterns import facts_matching

from minds import Mind

AGENT = """
objects: {place: a b c d}
predicates: |
  (road ?p ?q - place) (home ?p - place) (shut ?p - place) (reach ?p - place) (lost ?p - place)
  (linked ?p ?q - place) (hub ?p - place) (safe ?p - place) (calm) (camp ?p - place)
  (gold ?p - place) (dig ?p - place) (dry ?p - place) (wet ?p - place)
  (exit ?p - place) (inn ?p - place) (loop ?p ?q - place) (stay ?p - place) (trap ?p - place)
beliefs:
  (shut ?p): {kind: open}
  (dry ?p): {kind: open, assume: true}
  (camp ?p): {kind: open, one: '?p'}
  (wet ?p): {prior: 0.3}
  (gold ?p): {prior: 0.3, true_above: 0.6, false_below: 0.1}
rules:
  - {when: '(road ?p ?q)', then: '(linked ?p ?q)'}
  - {when: '(and (linked ?p ?q) (hub ?q) (linked ?q ?r))', then: '(linked ?p ?r)'}
  - {when: '(and (road ?p ?q) (not (shut ?q)))', then: '(exit ?p)'}
  - {when: '(and (exit ?p) (or (safe ?p) (linked ?p a)))', then: '(inn ?p)'}
  - {when: '(and (road ?q ?p) (stay ?q))', then: '(inn ?p)'}
  - {when: '(road ?p ?p)', then: '(loop ?p ?p)'}
constraints:
  damp: {when: '(wet ?p)', then: '(not (dry ?p))'}
demons:
  start: {when: '(home ?p)', believe: '(reach ?p)'}
  onward: {when: '(and (reach ?p) (road ?p ?q) (not (shut ?q)))', believe: '(reach ?q)'}
  astray: {when: '(not (reach ?p))', believe: '(lost ?p)'}
  hubs: {when: '(and (linked ?p ?q) (or (hub ?p) (home ?p)))', believe: '(hub ?q)'}
  safety: {when: '(forall (?q - place) (imply (road ?p ?q) (safe ?q)))', believe: '(safe ?p)'}
  peace: {when: '(not (exists (?p - place) (and (lost ?p) (camp ?p))))', believe: (calm)}
  open: {when: '(camp ?p)', believe: '(not (shut ?p))'}
  work: {when: '(and (gold ?p) (dry ?p))', believe: '(dig ?p)'}
  rest: {when: '(and (inn ?q) (road ?q ?p))', believe: '(stay ?p)'}
  snare: {when: '(or (not (exit ?p)) (and (loop ?p ?q) (not (inn b))))', believe: '(trap ?p)'}
evidence:
  out: {when: '(exit ?p)', then: '(gold ?p)', sufficiency: 1.5, necessity: 0.8}
  far: {when: '(lost ?p)', then: '(gold ?p)', sufficiency: 3, necessity: 0.4}
  stream: {when: '(and (road ?q ?p) (wet ?q))', then: '(gold ?p)', sufficiency: 5, necessity: 0.9}
"""
TOLD = ["road"] * 6 + ["home", "shut", "reach", "hub", "safe", "camp", "gold", "dry", "wet"]


def random_change(mind, random):
    model = mind.replica.state.model
    name = random.choice(TOLD)
    fact = show((name, *(random.choice(list(model.objects)) for _ in model.predicates[name])))
    roll = random.random()
    if roll < 0.04:
        mind.consult(
            ChangeObjects(remove="e") if "e" in model.objects else ChangeObjects("e - place")
        )
    elif roll < 0.4:
        mind.retract(fact)
    elif roll < 0.7 and name in ("gold", "wet"):
        mind.tell(fact, probability=random.uniform(0.05, 0.95), witness=random.choice("xy"))
    else:
        mind.tell(random.choice([fact, fact, fact, f"(not {fact})", f"(unknown {fact})"]))


def afresh(store):
    fresh = BeliefStore(store.state.model)
    for fact, value, source, _ in store.beliefs():
        if source in REPORTED:
            fresh.report([Update(fact, value)], source, 0)
    for fact, words in store.net.testimony.items():
        for witness, word in words.items():
            fresh.testify(fact, witness, word.probability, 0)
    fresh.settle(0)
    return fresh


@pytest.mark.parametrize("seed", range(25))
def test_beliefs_equal_those_derived_afresh(tmp_path, seed):
    random, mind = Random(seed), Mind(tmp_path, AGENT)
    store = mind.perception.store
    for _ in range(100):
        random_change(mind, random)
        fresh, state = afresh(store), mind.replica.state
        assert state.values == store.state.values == fresh.state.values
        assert mind.replica.likelihoods == pytest.approx(dict(fresh.likelihoods()))
        assert len(state.true_facts("camp")) <= 1
        # Asked one by one, derived facts are as when they are all listed.
        listed = state.copy()
        for name in ("inn", "exit"):
            listed.true_facts(name)
            for fact in facts_matching((name, "?p"), state.model):
                assert state.get(fact) is listed.get(fact)
    for name in state.model.predicates:
        pattern = (name, *(f"?{at}" for at in range(len(state.model.predicates[name]))))
        for fact in facts_matching(pattern, state.model)[:4]:
            assert mind.why(show(fact))


@pytest.mark.parametrize("seed", range(10))
def test_reach_is_what_a_plain_search_of_the_roads_finds(tmp_path, seed):
    random, mind = Random(seed), Mind(tmp_path, AGENT)
    mind.tell("(not (shut a)) (not (shut b)) (not (shut c)) (not (shut d)) (home a)")
    roads = set()
    for _ in range(100):
        road = random.choice("abcd"), random.choice("abcd")
        roads ^= {road}
        mind.tell(show(("road", *road)), retract=road not in roads)
        reached = {"a"}
        for _ in range(4):
            reached |= {end for start, end in roads if start in reached}
        assert {place for _, place in mind.replica.state.true_facts("lost")} == set(
            "abcd"
        ) - reached
