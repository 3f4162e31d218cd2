"""Requests and questions in domains that were loaded from files."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from talks import BLOCKS, PLANS, SITUATION, Talk

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from benchmarks.english_fuzz import session

from minds import LAB, write_agent

LABORATORY = """
objects: {flask: [flask-1, f2], place: [bench, store]}
facts: (robot-at bench) (at flask-1 store) (at f2 bench) (clean f2) (= (battery) 80)
"""


@pytest.mark.parametrize(
    "order",
    [
        "Pile A on B on C.",
        "  pILE a   ON b on c ",
        "Please, pile A on B on C",
        "Could you pile A onto B on top of C, please?",
        "OK robot, I'd like you to pile block A on block B on block C now.",
        "Put B on C, then put A on B.",
        "Put A on B and B on C",
        "Make sure that A's on B and B is on C!",
    ],
)
def test_a_tower_is_built_however_it_is_asked_for(order):
    assert Talk("blocks_world", order).world("on") == {"a b", "b c"}


def test_the_agent_chooses_an_indefinite_object():
    (placed,) = Talk("blocks_world", "Put A on a block.").world("on") - {"c a"} - {"c b", "c d"}
    assert placed in ("a b", "a c", "a d")


def test_later_sentences_wait_for_a_request_and_refer_to_it():
    talk = Talk("blocks_world")
    assert "Done. B is on D." in talk.say("Pick up B. Put it on D. What is on D?")
    assert talk.deeds == ["pick-up b", "stack b d"]


def test_never_mind_calls_off_a_request_that_it_can_explain():
    talk = Talk("blocks_world", "Look at A, B, C and D.")
    reply = talk.say("Put A on B. What are you doing? Why? Never mind.")
    assert "I am unstacking C from A, in order to put A on B. Next I will put down C" in reply
    assert "because you asked me to put A on B" in reply
    assert talk.deeds == []
    assert talk.say("What're you doing") == "I am doing nothing."


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Put A on the flurble.", "'flurble'"),
        ("Frobnicate A.", "'frobnicate'"),
        ("A is cleer.", "Did you mean 'clear'?"),
        ("Put A under B.", "under"),
        ("Put A on", "missing after 'on'"),
        ("Pick up Z. Put A on B.", "'z'"),
        ("Pick up.", "missing after 'up'"),
        ("Put it on B.", "'it'"),
        ("A must be on B.", "'must'"),
        ("A is on B or C.", "'or'"),
        ("Put the block on D.", '"put A on D", or "put B on D", or "put C on D"'),
        ("Put A on B (quickly", "'('"),
        ("Pick up A " + "and A " * 100, "150 words"),
    ],
)
def test_what_is_not_understood_does_nothing_and_is_named(text, named):
    assert named in Talk("blocks_world").refusal(text)


def test_a_question_mark_tells_nothing():
    talk = Talk("blocks_world")
    before = talk.everything()
    assert talk.say("A is on B?") == "I don't know if A is on B."
    assert talk.everything() == before


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where is flask 1?", "Flask-1 is at the store."),
        ("where're you", "I am at the bench."),
        ("Is F2 clean?", "Yes, F2 is clean."),
        ("Isn't flask-1 clean?", "No, flask-1 is not clean."),
        ("Which flasks are at the bench?", "F2 is at the bench."),
        ("What are you holding?", "I am not holding any flask."),
        ("Is there a clean flask in the store?", None),
        ("Is every flask clean?", "No, a flask is not clean."),
        ("What's the battery?", "The battery is 80."),
        ("Is the battery below 20?", "No, the battery is not less than 20."),
        (
            "How would you pick up flask-1?",
            "To pick flask-1, I would go from the bench to the store and then pick flask-1 from"
            " the store.",
        ),
    ],
)
def test_a_user_s_domain_needs_no_phrasings(tmp_path, question, answer):
    reply = Talk(write_agent(tmp_path, LABORATORY, LAB)).say(question)
    assert reply == answer if answer else reply.startswith("No, ")


def test_an_action_s_preconditions_and_missing_arguments_are_seen_to(tmp_path):
    talk = Talk(write_agent(tmp_path, LABORATORY, LAB), "Pick up flask one and go to the bench.")
    assert talk.deeds == ["go bench store", "pick flask-1 store", "go store bench"]


def test_phrasings_give_words_to_facts_goals_objects_and_types(tmp_path):
    phrasings = """phrasings:
  (clean ?f): ?f has been rinsed
  (holding ?f): fetch ?f for the chemist
  f2: the big one
  flask: bottle
"""
    talk = Talk(write_agent(tmp_path, LABORATORY + phrasings, LAB))
    assert talk.say("Which bottles are clean?") == "The big one has been rinsed."
    talk.say("Fetch the big one for the chemist.")
    assert talk.world("holding") == {"f2"}


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("(clen ?f): ?f is neat", r"agent.yaml:5:4: unknown predicate 'clen'"),
        ("(at ?f ?p): ?f is there", r"agent.yaml:5:15: '\?p' is missing"),
        ("(clean ?f): ?g is neat", r"unknown variable '\?g'"),
        ("flsk: bottle", "did you mean 'flask'"),
    ],
)
def test_a_faulty_phrasing_is_reported_with_its_place(tmp_path, entry, fault):
    with pytest.raises(InputError, match=fault):
        load_agent(write_agent(tmp_path, f"{LABORATORY}phrasings:\n  {entry}", LAB))


def test_the_treasure_hunt_takes_orders():
    talk = Talk("treasure_hunt", "Go to Brentano's.")
    assert talk.world("at") == {"brentanos"}
    talk.say("Buy a map and read the map. Find the treasure.")
    assert (talk.world("at"), "treasure" in talk.world("have")) == ({"home"}, True)
    deeds = talk.deeds
    assert talk.say("Go home.") == "There is no need: I am at home."
    assert talk.deeds == deeds


def test_what_another_actor_is_trying_to_do_is_read_from_taught_plans():
    talk = Talk("empty", BLOCKS, PLANS, SITUATION, "The table is clear.")
    assert "John" in talk.say("What is John trying to do?")
    talk.say("John picked up C. John put C on the table. John picked up B. John put B on C.")
    assert "pile A on B on C" in talk.say("What is John trying to do?")
    assert talk.deeds == []


def test_garbled_sentences_get_clean_replies():
    tally = Counter()
    assert [fault for seed in (1, 2) for fault in session(seed, tally)] == []
    assert min(tally["taken"], tally["refused"]) > 10


def test_chat_needs_no_ros_and_loses_no_lesson(tmp_path):
    def chat(agent, text):
        without_ros = "import sys; sys.modules['rclpy'] = None; import bdi_agent.cli.__main__"
        argv = [sys.executable, "-c", without_ros, "chat", agent]
        environment = {**os.environ, "ROS_HOME": str(tmp_path)}
        return subprocess.run(argv, input=text, env=environment, capture_output=True, text=True)

    first = chat("empty", " ".join(f"{BLOCKS} {PLANS} {SITUATION}".split()))
    (saved,) = tmp_path.rglob("agent.yaml")
    assert (first.returncode, str(saved.parent) in first.stderr) == (0, True)
    second = chat(str(saved), "Pile A on B on C\nWhere is B?\n")
    assert second.stdout.splitlines()[-2:] == ["Done.", "B is on C."]
