"""`bdi place`, judged by the bytes of the user's file."""

import json

import pytest

from bdi_agent.cli.main import main

WRITTEN = (
    "\ufeff# Upstairs\r\nhall:\r\n  at:\r\n    - 1\r\n    - 2\r\n# Mind the café's step\r\n"
    "café: {at: [5, 5], room: west}  # by the window\r\noffice: {at: [9, 9]}"
)


@pytest.fixture
def places(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "domain.pddl").write_text(
        "(define (domain d) (:types place box)(:predicates (robot-at ?p - place) (lit ?p - place)))"
    )
    (tmp_path / "agent.yaml").write_text(
        "domain: domain.pddl\nplaces: places.yaml\nobjects: {box: [crate]}\nfacts: (lit office)"
    )
    (path := tmp_path / "places.yaml").write_bytes(WRITTEN.encode())
    return path


def place(*words):
    return main(["place", *words])


def test_changes_one_entry_and_no_other_byte(places):
    places.chmod(0o640)
    assert place("add", "Lab", "--at", "-1.5", "2", "--facing", "1.5", "--room", "east: 2") == 0
    assert place("add", "café", "--at", "6", "6", "--replace") == 0
    assert place("remove", "hall") == 0
    assert places.read_bytes().decode() == (
        "\ufeff# Upstairs\r\n# Mind the café's step\r\n"
        "café: {at: [6.0, 6.0], facing: 0.0, room: west}  # by the window\r\n"
        'office: {at: [9, 9]}\r\nlab: {at: [-1.5, 2.0], facing: 1.5, room: "east: 2"}\r\n'
    )
    assert places.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("add hall --at 0 0", "--replace"),
        ("add crate --at 0 0", "cannot be a place"),
        ("add (x --at 0 0", "name"),
        ("remove office", "would no longer load"),
        ("remove hal", "did you mean 'hall'"),
    ],
)
def test_refuses_and_leaves_the_file_alone(places, capsys, words, message):
    assert place(*words.split()) == 2
    assert message in capsys.readouterr().err
    assert places.read_bytes().decode() == WRITTEN


@pytest.mark.parametrize(
    "text", ["{a: {at: [1, 1]}, b: {at: [2, 2]}}", "a: &x {at: [1, 1]}\nb: *x\n", "a: [oops"]
)
def test_leaves_alone_a_file_that_it_cannot_change_safely(places, text):
    places.write_text(text)
    assert place("remove", "a") == 2
    assert places.read_text() == text
    assert not list(places.parent.glob(".*"))


@pytest.mark.parametrize("text", [None, "", "# None yet", "{}\n"])
def test_starts_a_file_for_an_agent_that_does_not_load_yet(places, capsys, text):
    places.unlink() if text is None else places.write_text(text)
    assert place("add", "no", "--at", "1", "2") == 0
    capsys.readouterr()
    assert place("list", "--json") == 0
    assert json.loads(capsys.readouterr().out) == {"no": {"at": [1, 2], "facing": 0, "room": ""}}
