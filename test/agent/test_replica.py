from random import Random

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import BeliefChanges, Effects, SnapshotWanted, Tell
from bdi_agent.events.part import Begin
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import Update
from bdi_agent.perception.perception import Perception

from missions import write_agent

DOMAIN = "(define (domain d) (:predicates (p ?x)) (:functions (n)))"


def perception(tmp_path, epoch=1):
    spec = load_agent(write_agent(tmp_path, DOMAIN, "objects: {object: a b c}\nfacts: (= (n) 0)"))
    part = Perception(spec.model, spec.facts)
    return part, part.handle(Begin(epoch), 0)


def snapshot(part):
    return part.handle(SnapshotWanted(), 0)[-1]


def test_a_replica_agrees_after_gaps_repeats_and_reordering(tmp_path):
    for seed in range(50):
        random = Random(seed)
        part, _ = perception(tmp_path)
        replica = Replica()
        replica.take(snapshot(part))
        changes = []
        for n in range(1, 20):
            fact = random.choice(["(p {})", "(not (p {}))"]).format(random.choice("abc"))
            outputs = part.handle(Tell(f"{fact} (= (n) {n})"), n)
            changes += [output for output in outputs if isinstance(output, BeliefChanges)]
        for change in [*random.choices(changes, k=25), changes[-1]]:
            replica.take(change)
        if replica.behind:
            replica.take(snapshot(part))
        assert not replica.behind
        assert replica.state.values == {b.fact: b.value for b in snapshot(part).beliefs}


def test_a_new_epoch_puts_a_replica_behind(tmp_path):
    replica = Replica()
    replica.take(snapshot(perception(tmp_path)[0]))
    _, announcement = perception(tmp_path, epoch=2)
    replica.take(announcement[0])
    assert replica.behind


def test_effects_are_applied_once(tmp_path):
    part, _ = perception(tmp_path)
    for _ in range(2):
        (answer,) = part.handle(Effects("attempt", (Update(("n",), 1.0, relative=True),)), 1)
        assert answer.key == "attempt"
    assert [belief.value for belief in snapshot(part).beliefs] == [1.0]
