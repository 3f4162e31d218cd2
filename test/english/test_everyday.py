"""Text as people paste it, and orders as they give them."""

import subprocess
import sys
import textwrap

import pytest
from talks import BLOCKS, PLANS, SITUATION, Talk

from bdi_agent.language.lexicon.words import sentences
from bdi_agent.language.wrapping import unwrapped

from minds import write_agent

PAPER = " ".join(f"{BLOCKS} {PLANS} {SITUATION} Pile A on B on C.".split())
HOUSE = """(define (domain house) (:requirements :typing) (:types room cup)
  (:predicates (located ?c - cup ?r - room) (light-on ?r - room) (wiped ?c - cup))
  (:action carry :parameters (?c - cup ?from ?to - room) :precondition (located ?c ?from)
    :effect (and (not (located ?c ?from)) (located ?c ?to)))
  (:action flip :parameters (?r - room) :effect (light-on ?r)))"""


def test_a_paragraph_has_the_same_sentences_at_any_width():
    for width in range(45, 120):
        lines = unwrapped(textwrap.wrap(PAPER, width))
        assert [each for line in lines for each in sentences(line)] == sentences(PAPER), width


@pytest.mark.parametrize(
    "lines",
    [
        ["put a on b", "is a on b?"],
        ["Put A on B", "put b on c."],
        ["Pick A up", "Put it down."],
        ["After picking up a block it is not clear", "A is a block."],
    ],
)
def test_lines_without_full_stops_stay_apart(lines):
    assert list(unwrapped(lines)) == lines


def test_chat_reads_a_wrapped_paragraph_from_a_pipe(tmp_path):
    argv = [sys.executable, "-m", "bdi_agent.cli", "chat", "--save", tmp_path / "saved"]
    text = textwrap.fill(PAPER, 60) + "\nWhere is B"
    done = subprocess.run(argv, input=text, capture_output=True, text=True)
    assert done.stdout.splitlines()[-2:] == ["Done.", "B is on C."]


@pytest.mark.parametrize("order", ["Put B on D.", "Stack B on D.", "Pile A on B on D."])
def test_what_is_forbidden_is_not_begun_until_it_is_allowed(order):
    talk = Talk("blocks_world", "Don't put B on D.")
    assert "'you may put B on D'" in talk.reply(order)
    assert (talk.deeds, len(talk.intentions())) == ([], 1)
    assert talk.say("You may put B on D.") == "All right, I may put B on D."
    talk.say(order)
    assert "b d" in talk.world("on")


def test_a_list_is_not_stacked_on_just_anything():
    assert "in full" in Talk("blocks_world").refusal("Stack A, B and C.")


def test_two_pairs_make_two_towers():
    assert Talk("blocks_world", "Stack A on B and C on D.").world("on") == {"a b", "c d"}


def test_places_and_switches_need_no_phrasings(tmp_path):
    agent = "objects: {room: [hall, lab], cup: [mug]}\nfacts: (located mug hall) (wiped mug)"
    talk = Talk(write_agent(tmp_path, agent, HOUSE), "Move the mug from the hall to the lab.")
    talk.say("Turn on the light in the lab.")
    assert (talk.world("located"), talk.world("light-on")) == ({"mug lab"}, {"lab"})
    assert talk.say("Where is the mug?") == "The mug is located at the lab."
    assert "flip the lab" in talk.say("What did you do?")


@pytest.mark.parametrize(
    ("taught", "order"),
    [
        (["blocks_world"], "Put A on B on C."),
        (["empty", BLOCKS, PLANS, SITUATION, "The table is clear."], "Put B on A on the table."),
    ],
)
def test_a_chain_of_names_is_a_tower(taught, order):
    upper, middle, lower = order.lower().removeprefix("put ").rstrip(".").split(" on ")
    links = {f"{upper} {middle}", f"{middle} {lower.removeprefix('the ')}"}
    assert links <= Talk(*taught, order).world("on")


@pytest.mark.parametrize(
    "text",
    [
        "Put the A on B on C.",
        "Move A to B to C.",
        "Put the block under A.",
        "B is under A.",
        "Drop.",
    ],
)
def test_what_only_looks_like_an_everyday_sentence_is_refused(text):
    Talk("blocks_world", "Put A on B.").refusal(text)


def test_to_drop_is_to_put_down_until_dropping_is_taught():
    talk = Talk("blocks_world", "Pick up B. Drop it.")
    assert talk.deeds == ["pick-up b", "put-down b"]
    talk.say("Before dropping a block it must be held. After dropping a block it is broken.")
    talk.say("Drop B.")
    assert talk.deeds[-1] == "drop b"


def test_under_is_the_converse_of_on_until_it_is_taught():
    talk = Talk("blocks_world", "Put A on B.")
    assert talk.say("What is under A?") == "A is on B."
    assert talk.say("Is A beneath B?") == "No, B is not on A."
    talk.say("Blocks can be under blocks. D is under A.")
    assert talk.say("What is under A?") == "D is under A."


@pytest.mark.parametrize(
    "earlier", ["Put every block on the table.", "Look at B and D.", "Which blocks are clear?"]
)
def test_it_is_not_one_of_several(earlier):
    talk = Talk("blocks_world", "Look at A, B, C and D.", earlier)
    assert "'it'" in talk.refusal("Pick it up.")
    assert "more than one reading" in talk.refusal("Pick up the block.")
    talk.say("Look at them.")


def test_a_no_for_every_block_does_not_deny_it_of_all():
    talk = Talk("blocks_world", "Look at A, B, C and D.")
    assert talk.world("on")
    assert talk.say("Is every block on a block?") == "No."


def test_large_numbers_are_counted_and_not_listed(tmp_path):
    cups = [f"cup{number}" for number in range(1200)]
    facts = " ".join(f"(wiped {cup})" for cup in cups)
    talk = Talk(
        write_agent(tmp_path, f"objects: {{cup: [{', '.join(cups)}]}}\nfacts: {facts}", HOUSE)
    )
    counted = talk.say("How many cups are wiped?")
    assert (counted[:5], counted[-15:]) == ("1200:", " and 1160 more.")
    assert talk.say("Tell me about cups.").endswith("And 1160 more.")
