"""From images to facts, through the detector."""

from rig import NAMES, ORIGIN, Rig, tower

from bdi_agent.robot.geometry import Point, Stance

AWAY = Stance(ORIGIN.point, 3.0)


def watching(blocks, **options):
    rig = Rig(blocks, **options)
    rig.run(1)
    return rig


def true_facts(picture):
    return {" ".join(fact) for fact, value in picture.items() if value}


def place_of(block, picture):
    return {v for fact, v in picture.items() if fact[1:2] == (block,) and fact[0] != "holding"}


def test_reports_all_about_the_blocks_in_view_and_no_place_for_the_others():
    rig = watching(tower("ac", 0.8, 0.2) | tower("b", 0.9, -0.3) | tower("d", -0.8, 0))
    assert true_facts(rig.believed) == {
        *("handempty", "ontable a", "on c a", "clear c", "ontable b", "clear b")
    }
    assert all(place_of(block, rig.believed) == {True, False} for block in "abc")
    assert place_of("d", rig.believed) == {None}
    assert all(rig.pictures[0]["holding", block] is False for block in NAMES)


def test_facts_are_steady_against_noise():
    rig = watching(tower("abcd", 1.2, 0.1, yaw=0.7), noise=6)
    settled = len(rig.pictures) - 1
    rig.run(8)
    assert rig.believed["on", "d", "c"]
    assert all(picture == rig.believed for picture in rig.pictures[settled:])


def test_remembers_blocks_out_of_view():
    rig = watching(tower("ab", 0.8, 0))
    before = rig.believed
    rig.stance = AWAY
    rig.run(3)
    assert rig.believed == before


def test_remembers_a_block_hidden_behind_a_tower():
    rig = watching(tower("a", 1.1, 0))
    rig.blocks |= tower("bcd", 0.7, 0)
    rig.run(3)
    assert {"ontable a", "clear a", "on d c"} <= true_facts(rig.believed)


def test_a_block_missing_from_its_tower_becomes_unknown_as_its_support_becomes_clear():
    rig = watching(tower("ab", 0.8, 0))
    settled = len(rig.pictures) - 1
    del rig.blocks["b"]
    rig.run(2)
    assert place_of("b", rig.believed) == {None}
    steps = {(p["on", "b", "a"], p["clear", "a"]) for p in rig.pictures[settled:]}
    assert steps == {(True, False), (None, True)}


def test_does_not_call_a_block_clear_until_its_top_has_been_in_view():
    rig = watching(tower("ab", 0.8, 0))
    rig.stance = AWAY
    rig.blocks |= tower("b", -0.8, 0)
    rig.run(2)
    assert rig.believed["ontable", "b"]
    assert rig.believed["clear", "a"] is None
    rig.stance = ORIGIN
    rig.run(1)
    assert rig.believed["clear", "a"]


def test_does_not_call_a_block_clear_from_too_far_to_be_sure():
    rig = watching(tower("a", 1.55, 0))
    assert (rig.believed["ontable", "a"], rig.believed["clear", "a"]) == (True, None)
    rig.stance = Stance(Point(0.5, 0), 0)
    rig.run(1)
    assert rig.believed["clear", "a"]


def test_two_blocks_are_never_believed_in_one_place():
    rig = watching(tower("ab", 0.8, 0))
    del rig.blocks["b"]
    rig.blocks |= tower("ac", 0.8, 0)
    rig.run(2)
    assert rig.believed["on", "c", "a"]
    assert not any(p["on", "b", "a"] and p["on", "c", "a"] for p in rig.pictures)
