import json

import pytest

from bdi_agent.cli.main import main as bdi
from bdi_agent.events.actors import Observed
from bdi_agent.events.beliefs import Ask, Percept
from bdi_agent.events.part import Begin, Wake
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.simulation.world import World

from missions import agent_mission, write_agent

DOMAIN = """(define (domain yard) (:types gate crate)
  (:predicates (open ?g - gate) (here ?c - crate) (swept) (docked)) (:functions (battery))
  (:action shut :parameters (?g - gate) :precondition (open ?g) :effect (not (open ?g)))
  (:action sweep :effect (swept)))"""
START = """
objects: {gate: [east, west]}
facts: (open east) (open west) (= (battery) 10)
actions: {sweep: {takes: 7s}}
simulation:
"""


def yard(folder, rigging, **options):
    return agent_mission(folder, DOMAIN, START + rigging, **options)


def sweeps(folder, rigging, times):
    """How a sweep that starts at each time ends, and how much later."""
    world = World(load_agent(write_agent(folder, DOMAIN, START + rigging)))
    world.handle(Begin(1), 0.0)
    endings = []
    for time in times:
        outputs, now = world.handle(StartSkill(str(time), ("sweep",)), time), time
        if world.wake_at is not None:
            now = world.wake_at
            outputs = world.handle(Wake(), now)
        endings += [(o.outcome, now - time) for o in outputs if isinstance(o, SkillEnded)]
    return endings, world


def test_a_named_actor_is_seen_to_act_on_an_object_drawn_by_the_seed(tmp_path):
    shut = set()
    for seed in range(8):
        agent = yard(tmp_path, "  events:\n  - {at: 5s, by: bob, do: '(shut ?g)'}", seed=seed)
        agent.run_for(4)
        assert agent.shows("(and (open east) (open west))")
        agent.run_for(2)
        ((actor, (_, gate)),) = agent.world.history
        assert actor == "bob"
        assert agent.of_type(Observed) == [Observed("bob", ("shut", gate))]
        assert agent.consult(Ask(f"(open {gate})")).value is False
        shut.add(gate)
    assert shut == {"east", "west"}


def test_events_recur_and_set_each_other_off(tmp_path):
    rigging = """  events:
  - {about_every: 100s, do: (shut east)}
  - {when: "(not (open ?g))", after: 1s, set: "(open ?g)"}"""
    agent = yard(tmp_path, rigging)
    agent.run_for(10000)
    assert 70 < len(agent.world.history) < 130


def test_events_that_undo_each_other_at_once_let_time_pass(tmp_path):
    rigging = """  events:
  - {when: (swept), set: (not (swept))}
  - {when: (not (swept)), set: (swept)}"""
    agent = yard(tmp_path, rigging)
    agent.run_for(5)
    assert agent.now == 5


def test_an_unseen_event_leaves_the_agent_mistaken(tmp_path):
    agent = yard(tmp_path, "  events: [{at: 1s, set: (not (open east)), seen: false}]")
    agent.run_for(2)
    assert not agent.shows("(open east)")
    assert agent.consult(Ask("(open east)")).value is True


def test_an_event_brings_a_hidden_object_into_sight(tmp_path):
    agent = yard(tmp_path, "  objects: {crate: [c]}\n  events: [{at: 3s, set: '(here ?c)'}]")
    assert not agent.consult(Ask("(here c)")).done
    agent.run_for(4)
    assert agent.consult(Ask("(here c)")).value is True


def test_a_skill_is_down_for_the_spells_given(tmp_path):
    rigging = "  faults: [{action: sweep, how: refuses, at: 10s, for: 5s, every: 20s}]"
    endings, _ = sweeps(tmp_path, rigging, [5, 12, 17, 31])
    assert endings == [(SkillOutcome.SUCCEEDED, 1), (SkillOutcome.FAILED, 0)] * 2


@pytest.mark.parametrize(
    ("how", "endings"),
    [("fails", [("failed", 7)]), ("pretends", [("succeeded", 7)]), ("hangs", [])],
)
def test_a_faulty_skill_changes_nothing(tmp_path, how, endings):
    rigging = f"  pace: takes\n  faults: [{{action: sweep, how: {how}}}]"
    seen, world = sweeps(tmp_path, rigging, [0])
    assert seen == endings
    assert not world.state.get(("swept",))


def test_the_world_follows_its_own_domain_and_keeps_its_own_words(tmp_path):
    (tmp_path / "true.pddl").write_text(
        """(define (domain true) (:predicates (swept) (dry))
             (:action sweep :precondition (dry) :effect (swept)))"""
    )
    agent = yard(tmp_path, "  domain: true.pddl\n  events: [{at: 1h, set: (dry)}]")
    agent.achieve("(swept)")
    assert not agent.shows("(swept)")
    agent.run_for(3600)
    agent.achieve("(swept)")
    assert agent.shows("(swept)")
    assert all(fact != ("dry",) for seen in agent.of_type(Percept) for fact, _ in seen.values)


def test_a_number_drifts_until_the_world_itself_fails_the_run(tmp_path, capsys):
    rigging = """  always: (> (battery) 0)
  drift: [{of: (battery), by: -6, per: 1min, while: (not (docked)), stop_at: 0}]"""
    path = str(write_agent(tmp_path, DOMAIN, START + rigging))
    assert bdi(["simulate", path, "--for", "90", "--goal", "(swept)", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["goals"][0]["state"] == "achieved"
    assert bdi(["simulate", path, "--for", "200"]) == 1
    assert "broke `always` at 100.0 s" in capsys.readouterr().out


def test_a_goal_that_never_ends_in_a_restless_world_does_not_hang(tmp_path, capsys):
    path = write_agent(tmp_path, DOMAIN, START + "  events: [{every: 1h, set: (swept)}]")
    assert bdi(["simulate", str(path), "--goal", "(docked)", "--kind", "await"]) == 1
    assert "has not ended" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rigging", "fault"),
    [
        ("events: [{at: 1s}]", "7:13: this event does nothing"),
        ("events: [{set: (swept)}]", "say when it happens"),
        ("events: [{at: 1s, do: (shutt east)}]", "did you mean 'shut'"),
        ("events: [{every: 0s, set: (swept)}]", "greater than or equal to 0.1"),
        ("faults: [{action: swep}]", "did you mean 'sweep'"),
        ("faults: [{action: sweep, every: 1h}]", "needs `for`"),
        ("drift: [{of: (swept), by: 1}]", "swept"),
    ],
)
def test_refuses_bad_rigging_with_its_place(tmp_path, rigging, fault):
    with pytest.raises(InputError, match=fault):
        yard(tmp_path, f"  {rigging}")
