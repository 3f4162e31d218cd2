import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes.startup import sandbox
from bdi_agent.nodes.startup.run import Run, Setup

from missions import write_agent

DOMAIN = """(define (domain waiter) (:predicates (in ?room) (door ?room))
  (:action serve :parameters (?room) :precondition (door ?room) :effect (in ?room)))"""
OBJECTS = "objects: {object: kitchen terrace}\n"
FIRST = "facts: (in kitchen) (door kitchen)"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    # No node starts here, so another test's simulation is not in the way.
    monkeypatch.setattr(sandbox, "claim", lambda *_: (tmp_path / "claim").open("w"))

    def launched(settings, world="builtin", **options):
        """Whether it found what the last one kept, and what it said."""
        agent = load_agent(write_agent(tmp_path / "waiter", DOMAIN, OBJECTS + settings))
        with Run(Setup(agent, world, **options), {"ROS_HOME": str(tmp_path)}) as run:
            found = (run.storage / "kept").exists()
            run.storage.mkdir(exist_ok=True)
            (run.storage / "kept").write_text(settings)
            return found, "\n".join(run.remarks)

    return launched


@pytest.mark.parametrize(
    "edited",
    [
        "facts: (in terrace) (door kitchen)",
        "facts: (in kitchen)",
        FIRST + "\nsimulation: {facts: (door terrace)}",
    ],
)
def test_a_built_in_world_with_other_starting_facts_starts_afresh_once(launch, tmp_path, edited):
    assert launch(FIRST) == (False, "")
    found, said = launch(edited)
    (aside,) = tmp_path.rglob("*.old")
    assert (found, (aside / "kept").read_text()) == (False, FIRST)
    assert "starting facts have changed" in said
    assert str(aside) in said
    assert launch(edited)[0]


def test_the_order_of_the_facts_makes_no_other_world(launch):
    launch(FIRST)
    found, said = launch("facts: (door kitchen) (in kitchen)")
    assert (found, said) == (True, "it goes on from its last launch; --clean starts afresh")


def test_a_robot_keeps_all_and_names_once_the_new_facts_that_actions_change(launch):
    launch(FIRST, "robot")
    edited = f"{FIRST} (in terrace) (door terrace)"
    found, said = launch(edited, "robot")
    assert found
    assert [line for line in said.splitlines() if line.startswith(" ")] == ["  (in terrace)"]
    assert "bdi tell" in said
    assert "(in terrace)" not in launch(edited, "robot")[1]
    assert launch(FIRST, "robot", clean=True) == (False, "")
