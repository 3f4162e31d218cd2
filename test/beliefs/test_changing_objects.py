"""Objects that come and go while the agent runs."""

import pytest

from bdi_agent.events.beliefs import ChangeObjects, Effects, Percept
from bdi_agent.model.facts import Assignment, Update
from bdi_agent.model.objects import TypedObject
from bdi_agent.model.text import model_from_text, model_to_text

from minds import LAB, Mind

ROOMS = "objects: {place: bench shelf, flask: f1}\nfacts: (robot-at bench)\n"
LOOKING = ROOMS + "beliefs: {'(at ?f ?p)': {sensed_by: '(look ?p)', one: '?p'}}\n"


@pytest.mark.parametrize("agent", [ROOMS, LOOKING], ids=["closed", "sensed"])
def test_fetches_an_added_object_from_an_added_place(tmp_path, agent):
    mind = Mind(tmp_path, agent, LAB)
    earlier = mind.replica.state.model
    assert mind.consult(ChangeObjects(add="f2 - flask sink - place")).done
    assert mind.replica.state.model.version == earlier.version + 1
    mind.tell("(at f2 sink)")
    mind.achieve("(holding f2)")
    assert mind.world.state.get(("holding", "f2"))


def test_the_built_in_world_moves_an_added_object_when_told(tmp_path):
    mind = Mind(tmp_path, LOOKING, LAB)
    mind.consult(ChangeObjects(add="f2 - flask"))
    mind.tell("(at f2 bench)")
    mind.tell("(at f2 shelf) (at f1 shelf)")
    assert list(mind.world.state.true_facts("at")) == [("at", "f2", "shelf")]


def test_removing_an_object_removes_its_facts_and_what_rested_on_them(tmp_path):
    knowledge = """
beliefs: {'(clean ?f)': {prior: 0.5}}
demons: {used: {when: '(at ?f ?p)', believe: '(open ?p)'}}
"""
    mind = Mind(tmp_path, ROOMS + knowledge, LAB)
    mind.tell("(at f1 shelf)")
    assert mind.consult(ChangeObjects(remove="f1")).done
    assert {("at", "f1", "shelf"), ("open", "shelf")} <= set(mind.changed)
    mind.send(Effects("late", (Update(("holding", "f1"), True),)))
    assert mind.replica.state.values == {("robot-at", "bench"): True}
    assert mind.replica.likelihoods == {}
    assert "f1" not in mind.world.state.model.objects


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (ChangeObjects(remove="shelf"), "objects:1:1: 'shelf' is named by"),
        (ChangeObjects(remove="f1 f7"), "objects:1:4: unknown object 'f7'"),
        (ChangeObjects(add="f2 - flusk"), "did you mean 'flask'?"),
        (ChangeObjects(add="f2"), "give 'f2' one type"),
        (ChangeObjects(add="f1 - place"), "already has type flask"),
        (ChangeObjects(add="?x - place"), "expected an object's name"),
        (ChangeObjects(), "there is nothing here"),
    ],
)
def test_a_refused_change_of_objects_changes_nothing(tmp_path, change, complaint):
    mind = Mind(
        tmp_path, ROOMS, LAB.replace(":precondition (robot-at ?p)", ":precondition (open shelf)")
    )
    assert complaint in mind.consult(change).reason
    assert mind.replica.state.model.version == 1


def test_a_percept_introduces_the_objects_that_the_model_can_hold(tmp_path):
    mind = Mind(tmp_path, LOOKING, LAB)
    seen = [("f2", "flask"), ("cat", "animal"), ("two words", "flask"), ("", "flask"), ("(", "")]
    values = tuple(Assignment(("at", name, "shelf"), True) for name, _ in seen)
    mind.send(Percept(values, tuple(map(TypedObject._make, seen))))
    model = mind.replica.state.model
    assert list(model.objects_of("flask")) == ["f1", "f2"]
    assert mind.replica.state.get(("at", "f2", "bench")) is False
    assert model_from_text(model_to_text(model)) == model


def test_the_built_in_world_hides_an_object_until_a_look_reveals_it(tmp_path):
    world = "simulation: {objects: {flask: f9}, facts: (at f9 shelf) (clean f9)}"
    mind = Mind(tmp_path, LOOKING + world, LAB)
    mind.achieve("(look bench)")
    assert "f9" not in mind.replica.state.model.objects
    mind.achieve("(go bench shelf) (look shelf)")
    mind.achieve("(exists (?f - flask) (and (clean ?f) (holding ?f)))")
    assert mind.world.state.get(("holding", "f9"))
