import pytest

from bdi_agent.events.goals import Cancel, Happening, Outcome
from bdi_agent.events.skills import StartSkill, StopSkill

from missions import blocks

TOWER = "(and (on a b) (on b c))"


def test_looks_before_it_builds_a_tower():
    agent = blocks("a c", "b", "d")
    assert agent.achieve(TOWER).outcome is Outcome.ACHIEVED
    assert agent.shows(TOWER)
    assert agent.of_type(StartSkill)[0].call[0] == "look"
    assert len(agent.deeds()) == 6


def test_rebuilds_a_tower_that_is_knocked_over():
    agent = blocks("a", "b", "c", "d")
    goal = agent.submit(TOWER)
    agent.run(until=lambda: agent.shows("(on b c)"))
    agent.disturb("(put-aside b)")
    agent.await_conclusion(goal)
    assert agent.shows(TOWER)
    assert agent.deeds().count("stack b c") == 2


def test_notices_at_once_that_a_later_step_cannot_work():
    agent = blocks("a", "b", "c", "d", known=True)
    goal = agent.submit(TOWER)
    agent.run_until_started("(pick-up b)")
    agent.disturb("(put-on d a)")
    assert agent.notices(Happening.REPLANNING), "no time has passed, yet it must have noticed"
    agent.await_conclusion(goal)
    assert agent.shows(TOWER)
    assert not agent.notices(Happening.FAILED)


def test_a_running_action_that_the_new_plan_needs_goes_on():
    agent = blocks("a", "b", "c", "d", known=True)
    goal = agent.submit(TOWER)
    agent.run_until_started("(stack b c)")
    agent.disturb("(put-on d a)")
    agent.await_conclusion(goal)
    assert agent.shows(TOWER)
    assert not agent.of_type(StopSkill)
    assert [start.call for start in agent.of_type(StartSkill)].count(("stack", "b", "c")) == 1


def test_ignores_a_change_that_does_not_concern_the_plan():
    agent = blocks("a", "b", "c", "d", known=True)
    goal = agent.submit("(on a b)")
    agent.disturb("(put-on d c)")
    agent.await_conclusion(goal)
    assert agent.deeds() == ["pick-up a", "stack a b"]
    assert len(agent.notices(Happening.PLANNED)) == 1


def test_a_goal_that_comes_true_by_luck_ends_at_once():
    agent = blocks("a c", "b", "d", known=True)
    goal = agent.submit("(or (on a b) (on d b))")
    agent.run(until=lambda: agent.of_type(StartSkill))
    other = "a" if agent.of_type(StartSkill)[0].call == ("pick-up", "d") else "d"
    if other == "a":
        agent.disturb("(put-aside c)")
    agent.disturb(f"(put-on {other} b)")
    assert agent.conclusions[goal].outcome is Outcome.ACHIEVED
    assert agent.deeds() == []
    assert agent.world.wake_at is None, "its skill still runs"


def test_a_goal_that_holds_an_impossible_one_and_a_late_one_end_differently():
    assert blocks("a c", "b", "d").achieve("(on c a)").outcome is Outcome.ALREADY_TRUE
    assert blocks("a c", "b", "d").achieve("(and (on a b) (on b a))").outcome is Outcome.UNSOLVABLE
    late = blocks("a c", "b", "d")
    assert late.achieve(TOWER, timeout=4.5).outcome is Outcome.TIMEOUT
    assert not late.shows(TOWER)
    assert late.world.wake_at is None


@pytest.mark.parametrize(
    ("goal", "fault"),
    [
        ("(onn a b)", "goal:1:2: unknown predicate 'onn'; did you mean 'on'?"),
        ("(on a z)", "goal:1:7: unknown object 'z'"),
        ("(on a)", "'on' takes 2 arguments, not 1"),
        ("(and (on a b)", "never closed"),
        ("on a b", "in parentheses"),
        ("(on a ?x)", "'?x' is unbound"),
        ("", "the goal is empty"),
    ],
)
def test_refuses_a_bad_goal_before_moving(goal, fault):
    agent = blocks("a", "b", "c", "d")
    conclusion = agent.achieve(goal)
    assert conclusion.outcome is Outcome.INVALID
    assert fault in conclusion.reason
    assert not agent.of_type(StartSkill)


def test_a_cancel_keeps_the_block_in_hand_and_the_next_goal_starts_from_there():
    agent = blocks("a", "b", "c", "d")
    first = agent.submit("(on a b)")
    agent.run_until_started("(stack a b)")
    agent.send(Cancel(first))
    assert agent.conclusions[first].outcome is Outcome.CANCELLED
    assert agent.shows("(holding a)")
    agent.achieve("(on c d)")
    assert agent.shows("(on c d)")


def test_goals_that_are_sent_together_are_each_achieved():
    agent = blocks("a", "b", "c", "d")
    for goal in [agent.submit("(on a b)"), agent.submit("(on c d)")]:
        assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED
    assert agent.shows("(and (on a b) (on c d))")


def test_reaches_the_goal_on_every_seed_while_disturbed():
    for seed in range(200):
        agent = blocks("a c", "b", "d", seed=seed, disturb=0.2)
        agent.achieve(TOWER)
        assert agent.shows(TOWER), seed


def test_a_seed_repeats_its_run():
    runs = [blocks("a c", "b", "d", seed=3, disturb=0.5) for _ in range(2)]
    for agent in runs:
        agent.achieve(TOWER)
    assert any(actor == "other" for actor, _ in runs[0].world.history)
    assert runs[0].events == runs[1].events


def test_gives_up_when_every_step_forward_is_undone():
    agent = blocks("a", "b", "c", "d", known=True)
    goal = agent.submit(TOWER)
    for _ in range(30):
        agent.run(until=lambda: goal in agent.conclusions or agent.shows("(on b c)"))
        if goal not in agent.conclusions:
            agent.disturb("(put-aside b)")
    assert "makes no progress" in agent.conclusions[goal].reason
    assert agent.deeds().count("stack b c") <= agent.spec.model.limits.failures + 1
