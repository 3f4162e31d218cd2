import pytest
from restarts import Lab, errands

from bdi_agent.events.beliefs import Latest, Tell
from bdi_agent.events.goals import Cancel, GoalState, Happening, Outcome, Pause, Resume
from bdi_agent.events.planning import PlanRequest
from bdi_agent.events.skills import Halt, SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError

from household import BEER, DOMAIN, START, change, house
from missions import write_agent

FRAGILE = "limits: {failures: 1, patience: 20}\npause_while: (guests)\n"
WAYS = {
    "by hand": (lambda a: a.send(Pause("lunch")), lambda a: a.send(Resume()), "lunch"),
    "by the latch": (lambda a: a.send(Halt(True, "red")), lambda a: a.send(Halt(False)), "red"),
    "by a fact": (lambda a: change(a, "guests"), lambda a: change(a, "guests", False), "(guests)"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_pause_moves_nothing_and_the_goal_goes_on_from_where_the_robot_is_put(tmp_path, way):
    pause, resume, why = WAYS[way]
    agent = house(tmp_path, FRAGILE)
    goal = agent.submit(BEER, cleanup="(free)")
    agent.run_until_started("(go cellar kitchen)")
    pause(agent)
    late = agent.submit("(said)")
    deeds = agent.deeds()
    agent.run_for(1000)
    assert agent.deeds() == deeds
    for summary in agent.deliberation.summaries():
        assert (summary.state, why in summary.reason) == (GoalState.SUSPENDED, True)
    change(agent, "at cellar", False)
    change(agent, "at study")
    resume(agent)
    assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED
    assert agent.await_conclusion(late).outcome is Outcome.ACHIEVED
    assert agent.shows(BEER)
    assert "go study lounge" in agent.deeds()
    assert not agent.notices(Happening.FAILED)
    assert not agent.notices(Happening.CLEANING_UP)


def test_patience_does_not_run_out_during_a_pause(tmp_path):
    agent = house(tmp_path, FRAGILE)
    change(agent, "open cellar", False)
    goal = agent.submit(BEER)
    agent.run_for(10)
    agent.send(Pause())
    agent.run_for(1000)
    agent.send(Resume())
    agent.run_for(5)
    change(agent, "open cellar")
    assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED


def test_a_goal_cancelled_during_a_pause_never_moves_the_robot_again(tmp_path):
    agent = house(tmp_path)
    goal = agent.submit(BEER, cleanup="(free)")
    agent.run_until_started("(go cellar kitchen)")
    agent.send(Pause())
    agent.send(Cancel(goal))
    assert agent.conclusions[goal].outcome is Outcome.CANCELLED
    agent.send(Resume())
    agent.run_for(100)
    assert agent.shows("(and (holding beer) (at cellar))")


def test_a_cleanup_that_falls_due_during_a_pause_waits_for_its_end(tmp_path):
    agent = house(tmp_path)
    goal = agent.submit(BEER, timeout=50, cleanup="(free)")
    agent.run_until_started("(go cellar kitchen)")
    agent.send(Pause())
    agent.run_for(100)
    assert agent.shows("(holding beer)")
    agent.send(Resume())
    assert agent.await_conclusion(goal).outcome is Outcome.TIMEOUT
    assert agent.shows("(free)")


@pytest.mark.parametrize("request_", [Pause(), Cancel("1")])
def test_the_robot_stops_at_once_although_the_beliefs_are_behind(tmp_path, request_):
    agent = house(tmp_path)
    agent.submit(BEER)
    agent.deliberation.handle(Latest(1, 1000), agent.now)
    agent.send(request_)
    assert agent.of_type(StopSkill)


def test_a_halted_skill_is_no_failure_if_the_latch_is_heard_of_late(tmp_path):
    lab = Lab(errands(tmp_path, "limits: {failures: 1}"), tmp_path)
    lab.submit("g", "(have bread)")
    lab.run_into("go home shop")
    lab.robot.latch = Halt(True)
    for ending in lab.robot.stop_all(lab.now, SkillOutcome.HALTED):
        lab.hand("executor", ending)
    lab.run_for(0.1)
    assert lab.goals()["g"].state is GoalState.SUSPENDED
    lab.run_for(50)
    assert len(lab.of_type(StartSkill)) == 1
    lab.hand("world", Halt(False))
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.deeds() == ["go home shop", "buy bread"]


def test_a_halted_ending_that_comes_after_the_release_does_not_stop_the_agent_for_good(tmp_path):
    agent = house(tmp_path, FRAGILE)
    goal = agent.submit(BEER)
    (start,) = agent.of_type(StartSkill)
    agent.world.handle(StopSkill(start.attempt), agent.now)
    agent.send(SkillEnded(start.attempt, SkillOutcome.HALTED))
    assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED


def test_a_pause_outlasts_a_restart(tmp_path):
    lab = Lab(errands(tmp_path), tmp_path)
    lab.hand("deliberation", Pause())
    lab.submit("g", "(have bread)")
    lab.kill("deliberation")
    lab.run_for(20)
    assert not lab.started()
    lab.hand("deliberation", Resume())
    assert lab.answer("g").outcome is Outcome.ACHIEVED


def test_the_pause_condition_stops_the_robot_without_deliberation(tmp_path):
    lab = Lab(errands(tmp_path, "pause_while: (waved)"), tmp_path)
    lab.submit("g", "(have bread)")
    lab.run_into("go home shop")
    lab.cut_off("deliberation", 30)
    lab.hand("perception", Tell("(waved)"))
    lab.run_for(20)
    assert not lab.deeds()
    assert not lab.robot.running


def test_a_faulty_pause_condition_is_named_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"agent.yaml:\d+:\d+: unknown predicate 'gusts'"):
        load_agent(write_agent(tmp_path, DOMAIN, START + "pause_while: (gusts)"))


def test_a_resumed_goal_stays_still_while_a_more_urgent_one_is_planned_for(tmp_path):
    agent = house(tmp_path, "actions: {go: {uses: robot}, take: {uses: robot}, put: {uses: robot}}")
    lesser = agent.submit(BEER, cleanup="(free)")
    agent.run_until_started("(go cellar kitchen)")
    agent.send(Pause())
    urgent = agent.submit("(at study)", priority=5)
    planner, before = agent._routes.pop(PlanRequest), len(agent.events)
    agent.send(Resume())
    agent.run_for(3)
    assert not [event for _, event in agent.events[before:] if isinstance(event, StartSkill)]
    agent._routes[PlanRequest] = planner
    agent.send(agent.of_type(PlanRequest)[-1])
    agent.await_conclusion(urgent)
    assert agent.shows("(and (at study) (free))")
    agent.await_conclusion(lesser)
    assert agent.shows(BEER)


def test_a_resumed_goal_stays_still_if_a_more_urgent_one_has_its_plan_at_once(tmp_path):
    agent = house(tmp_path)
    for goal in ("(at lounge)", "(at hall)") * 2:
        agent.achieve(goal)
    agent.submit("(at kitchen)")
    agent.send(Pause())
    agent.submit("(at lounge)", priority=5)
    before = len(agent.events)
    agent.send(Resume())
    since = [event for _, event in agent.events[before:]]
    assert [e.call for e in since if isinstance(e, StartSkill)] == [("go", "hall", "lounge")]


def test_a_lesser_goal_goes_on_once_the_urgent_one_has_found_no_way(tmp_path):
    agent = house(tmp_path)
    change(agent, "open study", False)
    agent.send(Pause())
    agent.submit(BEER)
    agent.submit("(at study)", priority=5, patience=1000)
    agent.send(Resume())
    agent.run_for(20)
    assert agent.shows(BEER)


def test_resuming_says_that_it_ended_a_pause_only_if_there_was_one(tmp_path):
    lab = Lab(errands(tmp_path), tmp_path)
    lab.hand("deliberation", Pause("lunch"))
    said = [lab.hand("deliberation", Resume())[-1].reason for _ in range(2)]
    assert said == ["ended the pause", ""]
