"""Domains that are taught from nothing, judged by the built-in world."""

import pytest
from talks import BLOCKS, DISHES, PLANS, SITUATION, Talk

from bdi_agent.agent import Agent
from bdi_agent.events.beliefs import Reload, Teach
from bdi_agent.language.saving import save
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError

from minds import write_agent

TOWER = {"a b", "b c", "c table"}
ONE_SUPPORT = "If a block is on a support then the block is not on another support."


@pytest.fixture
def blocks():
    return Talk("empty", BLOCKS, PLANS, SITUATION)


def test_the_worked_example_is_understood_discussed_and_carried_out(blocks):
    assert blocks.say("Is A on C?") == "I don't know if A is on C."
    plan = "I would put B on the table, then put C on B, and then put A on C."
    assert plan in blocks.say("How would you pile A on C on B?")
    assert blocks.deeds == []
    assert blocks.say("Pile A on B on C.").endswith("Done.")
    assert blocks.world("on") == TOWER
    assert blocks.say("Is A on B?") == "Yes, A is on B."
    assert blocks.say("Is A on C?") == "I don't know if A is on C."
    assert blocks.say(ONE_SUPPORT) == f"I understand that i{ONE_SUPPORT[1:]}"
    assert blocks.say("Is A on C?") == "No, A is not on C."
    assert "A is on B" in blocks.say("Why?")


def test_it_asks_for_what_nobody_has_told_it_and_goes_on_with_the_answer():
    talk = Talk("empty", BLOCKS, PLANS, "A, B and C are blocks. C is on A. B and C are clear.")
    assert talk.say("Pile A on B on C.").endswith("Is it true that the table is clear?")
    assert talk.deeds == []
    talk.say("Yes.")
    assert talk.world("on") == TOWER


def test_a_domain_without_blocks_is_taught_and_carried_out():
    talk = Talk("empty", DISHES, "Tidy the mug.")
    assert talk.deeds == ["move mug rack sink", "wash mug", "dry mug", "move mug sink rack"]
    talk.say("Make P1 ready.")
    assert talk.world("ready") == {"mug", "p1"}
    assert talk.say("Where is the mug?") == "The mug is in the rack."


def test_preconditions_are_chained_through_rules_that_were_taught_in_any_order():
    talk = Talk(
        "empty",
        """The hall and the lab are rooms. D1 is a door. D1 is locked. K is a key. K is in the lab.
        After you open a door, it is open. To air a door, open it.
        You can't open a door if it is locked. Unlocking a door makes it not locked.
        To unlock a door, you must have a key.
        If a key is in a room then before taking the key you must be in the room.
        After taking a key you have the key and the key is not in any room.
        After going to a room you are in the room and you are not in another room.
        You are in the hall. Air D1.""",
    )
    assert talk.deeds == ["go lab", "take k", "unlock d1", "open d1"]
    assert talk.world("robot-in") == {"lab"}


def test_an_action_first_taught_of_a_narrow_kind_keeps_that_part_for_that_kind():
    talk = Talk(
        "empty",
        """Cups are dishes. After dropping a cup it is broken. After dropping a dish it is dirty.
        C is a cup. D is a dish. Drop C and D.""",
    )
    assert (talk.world("broken"), talk.world("dirty")) == ({"c"}, {"c", "d"})


@pytest.mark.parametrize(
    ("phrase", "marked"),
    [
        ("the latter", "c"),
        ("the third", "c"),
        ("the third block", "c"),
        ("the second block", "b"),
        ("the first one", "a"),
        ("it", "a"),
    ],
)
def test_phrases_refer_back_as_people_expect(phrase, marked):
    head = "After gluing a block to another block with a third block"
    talk = Talk("empty", f"{head}, {phrase} is sticky. A, B and C are blocks. Glue A to B with C.")
    assert talk.world("sticky") == {marked}


def test_a_definite_phrase_with_two_antecedents_is_not_guessed(blocks):
    reply = blocks.refusal("After putting a block on another block the block is heavy.")
    assert "the first block is heavy" in reply
    assert "the second block is heavy" in reply


def test_it_says_back_the_model_whatever_the_wording():
    replies = {
        Talk("empty").say(text)
        for text in (
            "Before opening a door the door must be unlocked.",
            "before  you OPEN a door, it has to be unlocked",
            "A door must be unlocked before it is opened!",
            "You can only open a door if it's unlocked.",
            "You cannot open a door unless the door is unlocked.",
            "Opening a door requires that the door is unlocked.",
            "To open a door, it needs to be unlocked, please.",
        )
    }
    said = {reply.partition(" (")[0] for reply in replies}
    assert said == {"I understand that before opening a door, the door must be unlocked."}


def test_a_taught_constraint_revises_beliefs_and_the_world(blocks):
    blocks.say("A block can only be on one support.")
    assert "I gave up 'C is on A'" in blocks.say("C is on B.")
    assert blocks.world("on") == {"c b", "b table"}


def test_a_rule_can_be_forgotten(blocks):
    blocks.say("Before picking up a block it must be light.")
    assert blocks.say("Pick up C.") == "I cannot pick up C unless C is light."
    blocks.say("Forget that before picking up a block the block must be light. Pick up C.")
    assert blocks.world("held") == {"c"}
    assert "never knew" in blocks.refusal("Forget that after picking up a block it is clear.")


def test_a_loaded_domain_takes_new_words_only_on_purpose():
    talk = Talk("blocks_world")
    assert "'red'" in talk.refusal("D is red.")
    talk.say("Blocks can be red. D is red. E is a block. E is clear and on the table.")
    talk.say("Put E on the red block.")
    assert "e d" in talk.world("on")


def test_a_verb_without_objects_is_done_once_before_and_then():
    talk = Talk("empty", "After resting you are fresh. After waving you are seen.")
    assert talk.say("Rest and then wave.").startswith("I will rest and then wave.")
    assert talk.deeds == ["rest", "wave"]


def test_teaching_the_same_again_changes_nothing(blocks):
    before = blocks.beliefs().model
    blocks.say(BLOCKS + PLANS)
    assert blocks.beliefs().model == before


def test_an_action_cannot_take_over_the_words_of_a_goal():
    talk = Talk("blocks_world")
    talk.refusal("After putting a block on another block the latter is not clear.")


def test_a_taught_plan_takes_over_a_phrasing_in_a_loaded_domain():
    talk = Talk("blocks_world")
    talk.say("To pile a block on another block on a third block, put the third on the first.")
    talk.say("Pile D on B on C.")
    assert talk.world("on") == {"c d"}


def test_lessons_outlast_a_reload_and_a_restart(blocks, tmp_path):
    spec, lessons = load_agent("empty"), blocks.beliefs().model.lessons
    first = Agent(spec, storage=tmp_path)
    for lesson in lessons:
        assert first.consult(Teach(lesson)).done
    assert first.consult(Reload(spec.model, ())).done
    first.close()
    second = Agent(spec, storage=tmp_path)
    second.close()
    kept, taught = second.perception.store.state.model, blocks.beliefs().model
    assert (kept.actions, kept.methods) == (taught.actions, taught.methods)
    assert "pile" in kept.tasks


def test_what_was_taught_is_saved_as_files_that_work_without_english(blocks, tmp_path):
    blocks.say(ONE_SUPPORT + " If a block is on a block then the latter is buried.")
    blocks.say("If a block is held then it is clear.")
    save(blocks.spec.path, blocks.beliefs(), tmp_path / "saved")
    agent = Agent(load_agent(tmp_path / "saved"))
    agent.achieve("(pile a b c)")
    assert {" ".join(fact[1:]) for fact in agent.world.state.true_facts("on")} == TOWER
    again = Talk(tmp_path / "saved")
    assert again.say("What do you know?") == blocks.say("What do you know?")
    assert again.say("Is A on C? Is C on B? Is A buried?") == (
        "I don't know if A is on C. No, C is not on B. Yes, A is buried."
    )


def test_a_saved_agent_keeps_what_its_own_files_said(tmp_path):
    talk = Talk("treasure_hunt", "To shop, buy the map and then buy the shovel.")
    save(talk.spec.path, talk.beliefs(), tmp_path / "saved")
    again = Talk(tmp_path / "saved", "Shop.", "Find the treasure.")
    assert again.world("have") == {"map", "shovel", "treasure"}
    assert again.spec.skills == talk.spec.skills


def test_saving_never_writes_over_somebody_else_s_files(blocks, tmp_path):
    written = write_agent(tmp_path, "").read_text()
    with pytest.raises(InputError, match="already in use"):
        save(blocks.spec.path, blocks.beliefs(), tmp_path)
    assert (tmp_path / "agent.yaml").read_text() == written
