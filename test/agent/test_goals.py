from datetime import datetime

import pytest

from bdi_agent.events.beliefs import ChangeObjects
from bdi_agent.events.goals import Cancel, Conclusion, GoalState, Happening, Outcome
from bdi_agent.events.planning import PlanRequest
from bdi_agent.events.skills import StartSkill, StopSkill
from bdi_agent.model.declared.wishes import Commitment, GoalKind

from household import BEER, change, house, state_of
from missions import agent_mission, blocks


def finish(agent, *goals):
    return [agent.await_conclusion(goal).outcome for goal in goals]


def test_does_not_drop_the_beer_for_a_whim(tmp_path):
    agent = house(tmp_path)
    beer = agent.submit(BEER)
    agent.run_until_started("(take beer cellar)")
    whim = agent.submit("(at study)"), agent.submit("(at hall)")
    assert state_of(agent, whim[1]) is GoalState.WAITING
    assert finish(agent, beer, *whim) == [Outcome.ACHIEVED] * 3
    assert agent.deeds()[3:6] == ["go cellar kitchen", "go kitchen lounge", "put beer lounge"]


def test_stops_on_never_mind(tmp_path):
    agent = house(tmp_path)
    beer = agent.submit(BEER)
    agent.run_until_started("(go kitchen cellar)")
    agent.send(Cancel(beer))
    agent.run_for(100)
    assert agent.deeds() == ["go hall kitchen"]
    assert [c.outcome for c in agent.of_type(Conclusion)] == [Outcome.CANCELLED]


BAR = """(define (domain bar) (:predicates (bottle) (opener) (quiet) (served) (free))
  (:action smash :precondition (bottle) :effect (and (quiet) (not (bottle))))
  (:action find :effect (opener))
  (:action hush :precondition (opener) :effect (quiet))
  (:action serve :precondition (and (bottle) (free)) :effect (served)))"""
BY_METHODS = """
methods:
  rough: {achieves: (quiet), utility: 2, body: (smash)}
  gentle: {achieves: (quiet), utility: 1, body: (find) (hush)}
"""


@pytest.mark.parametrize("methods", ["", BY_METHODS], ids=["search", "methods"])
def test_never_makes_another_intention_impossible_if_there_is_another_way(tmp_path, methods):
    alone = agent_mission(tmp_path, BAR, "facts: (bottle) (free)" + methods)
    alone.achieve("(quiet)")
    assert alone.deeds() == ["smash"]
    agent = agent_mission(tmp_path, BAR, "facts: (bottle) (free)" + methods)
    goals = agent.submit("(served)"), agent.submit("(quiet)", priority=1)
    finish(agent, *goals)
    assert agent.shows("(and (quiet) (served))")


def test_an_urgent_goal_suspends_a_lesser_one_which_resumes_from_the_world_as_it_is(tmp_path):
    agent = house(tmp_path)
    beer = agent.submit(BEER)
    agent.run_until_started("(go kitchen cellar)")
    urgent = agent.submit("(at study)", priority=5)
    assert state_of(agent, beer) is GoalState.SUSPENDED
    finish(agent, urgent)
    assert agent.deeds() == ["go hall kitchen", "go kitchen lounge", "go lounge study"]
    finish(agent, beer)
    assert agent.shows(BEER)


def test_an_action_that_may_not_be_interrupted_is_finished_first(tmp_path):
    agent = house(tmp_path, "actions: {take: {interrupt: never}}")
    agent.submit(BEER)
    agent.run_until_started("(take beer cellar)")
    agent.achieve("(at hall)", priority=5)
    assert agent.deeds()[2:] == ["take beer cellar", "go cellar kitchen", "go kitchen hall"]
    assert ("take", "beer", "cellar") not in stopped_calls(agent)


def stopped_calls(agent):
    stopped = {stop.attempt for stop in agent.of_type(StopSkill)}
    return [start.call for start in agent.of_type(StartSkill) if start.attempt in stopped]


@pytest.mark.parametrize("cause", ["cancel", "failure", "pre-emption"])
def test_a_clean_up_leaves_the_hand_free(tmp_path, cause):
    agent = house(tmp_path)
    beer = agent.submit(BEER, cleanup="(free)", patience=0.0)
    agent.run_until_started("(go cellar kitchen)")
    if cause == "cancel":
        agent.send(Cancel(beer))
    elif cause == "failure":
        change(agent, "open lounge", False)
    ended = agent.submit("(at hall)", priority=1) if cause == "pre-emption" else beer
    finish(agent, ended)
    assert agent.shows("(free)")
    assert not agent.shows(BEER)
    assert agent.shows("(at hall)") == (cause == "pre-emption")


def test_goals_that_need_different_resources_run_side_by_side(tmp_path):
    agent = house(tmp_path, "actions: {speak: {uses: voice}}")
    agent.submit(BEER)
    agent.achieve("(said)")
    assert agent.now == 1
    assert sorted(agent.deeds()) == ["go hall kitchen", "speak"]


def test_a_goal_beside_another_never_undoes_what_that_still_needs(tmp_path):
    domain = """(define (domain d) (:predicates (lit) (sat) (read))
      (:action sit :effect (sat)) (:action read :precondition (and (sat) (lit)) :effect (read))
      (:action dim :effect (not (lit))))"""
    agent = agent_mission(tmp_path, domain, "facts: (lit)\nactions: {dim: {uses: switch}}")
    finish(agent, agent.submit("(read)"), agent.submit("(not (lit))"))
    assert agent.deeds() == ["sit", "read", "dim"]


def test_among_equals_the_cheapest_goes_first_from_where_the_robot_then_is(tmp_path):
    agent = house(tmp_path)
    first = agent.submit("(at study)")
    far, near = agent.submit("(at cellar)"), agent.submit("(holding book)")
    finish(agent, first, far, near)
    assert list(agent.conclusions) == [first, near, far]


def test_a_costly_goal_does_not_starve(tmp_path):
    agent = house(tmp_path)
    cheap = agent.submit("(at lounge)")
    beer = agent.submit("(in beer study)")
    for turn in range(8):
        following = agent.submit(["(at hall)", "(at lounge)"][turn % 2])
        finish(agent, cheap)
        cheap = following
    assert agent.conclusions[beer].outcome is Outcome.ACHIEVED


def test_a_deadline_that_the_plan_cannot_meet_is_reported_at_once(tmp_path):
    agent = house(tmp_path, "actions: {go: {takes: 30s}}")
    conclusion = agent.achieve(BEER, timeout=100)
    assert (conclusion.outcome, agent.now, agent.deeds()) == (Outcome.TIMEOUT, 0, [])
    assert agent.achieve(BEER, timeout=130).outcome is Outcome.ACHIEVED


def test_a_goal_is_dropped_when_it_is_no_longer_wanted(tmp_path):
    agent = house(tmp_path)
    change(agent, "guests")
    beer = agent.submit(BEER, wanted_while="(guests)")
    agent.run_for(1.5)
    change(agent, "guests", False)
    assert finish(agent, beer) == [Outcome.UNWANTED]
    assert agent.deeds() == ["go hall kitchen"]


def test_a_shut_door_is_waited_for_and_a_missing_one_is_not(tmp_path):
    agent = house(tmp_path)
    assert agent.achieve("(door hall study)").outcome is Outcome.UNSOLVABLE
    assert agent.now == 0
    change(agent, "open cellar", False)
    beer = agent.submit(BEER)
    agent.run_for(200)
    assert state_of(agent, beer) is GoalState.WAITING
    change(agent, "open cellar")
    finish(agent, beer)
    assert agent.shows(BEER)


@pytest.mark.parametrize(
    ("commitment", "waits"), [(Commitment.SINGLE_MINDED, False), (Commitment.BLIND, True)]
)
def test_only_blind_commitment_outlasts_patience(tmp_path, commitment, waits):
    agent = house(tmp_path)
    change(agent, "open cellar", False)
    agent.submit(BEER, commitment=commitment)
    agent.run_for(10_000)
    change(agent, "open cellar")
    agent.run_for(100)
    assert agent.shows(BEER) == waits


@pytest.mark.parametrize(
    ("commitment", "steps"), [(Commitment.SINGLE_MINDED, 5), (Commitment.OPEN_MINDED, 3)]
)
def test_an_open_mind_takes_a_short_cut_that_opens(tmp_path, commitment, steps):
    agent = house(tmp_path)
    agent.achieve("(at study)")
    goal = agent.submit("(and (holding beer) (at kitchen))", commitment=commitment)
    change(agent, "in book cellar")
    change(agent, "in beer kitchen")
    finish(agent, goal)
    assert len(agent.deeds()) - 2 == steps


def test_reconsiders_only_when_a_change_bears_on_a_goal_or_plan(tmp_path):
    agent = house(tmp_path)
    change(agent, "open study", False)
    agent.submit("(at study)")
    agent.submit("(at cellar)", commitment=Commitment.OPEN_MINDED)
    asked = len(agent.of_type(PlanRequest))
    change(agent, "guests")
    assert len(agent.of_type(PlanRequest)) == asked


def test_steps_that_the_world_has_done_are_skipped(tmp_path):
    agent = house(tmp_path)
    agent.achieve("(at study)")
    goal = agent.submit("(and (covered) (at kitchen))")
    change(agent, "covered")
    finish(agent, goal)
    assert agent.deeds()[2:] == ["go study lounge", "go lounge kitchen"]


@pytest.mark.parametrize(
    ("kind", "formula"), [("avoid", "(at hall)"), ("protect", "(not (at hall))")]
)
def test_protections_bind_every_plan_even_an_urgent_one(tmp_path, kind, formula):
    agent = house(tmp_path)
    agent.achieve("(at lounge)")
    keeper = agent.submit(formula, kind=GoalKind(kind))
    goal = agent.submit("(covered)", priority=100)
    agent.run_for(50)
    assert agent.deeds() == ["go hall lounge"]
    assert "other goals keep" in agent.notices(Happening.WAITING)[-1]
    agent.send(Cancel(keeper))
    finish(agent, goal)
    assert agent.shows("(covered)")


def test_a_new_avoidance_reroutes_a_running_plan(tmp_path):
    agent = house(tmp_path)
    change(agent, "door study cellar")
    goal = agent.submit("(at cellar)")
    agent.submit("(at kitchen)", kind=GoalKind.AVOID)
    finish(agent, goal)
    assert agent.deeds() == ["go hall lounge", "go lounge study", "go study cellar"]


def test_a_maintained_tower_is_rebuilt_each_time():
    agent = blocks("a", "b", "c", "d")
    tower = agent.submit("(and (on a b) (on b c))", kind=GoalKind.MAINTAIN)
    for disturbance in ("(put-aside a)", "(put-on a d)", "(put-aside a)"):
        agent.run_for(50)
        assert agent.shows("(and (on a b) (on b c))")
        agent.disturb(disturbance)
    assert tower not in agent.conclusions


def test_two_maintained_goals_that_clash_do_not_thrash():
    agent = blocks("a", "b", "c", "d")
    for formula in ("(on a b)", "(on a c)"):
        agent.submit(formula, kind=GoalKind.MAINTAIN)
    agent.run_for(1000)
    assert agent.deeds() == ["pick-up a", "stack a b"]


POWER = """
desires:
  power:
    maintain: (> (battery) 0)
    trigger: (< (battery) 25)
    restore: (>= (battery) 90)
    priority: 9
"""


def test_a_battery_keeps_enough_for_the_trip_home(tmp_path):
    agent = house(tmp_path, POWER, battery=40)
    levels = []
    for errand in (BEER, "(in book cellar)", "(in beer study)", "(at cellar)"):
        goal = agent.submit(errand)
        agent.run(
            until=lambda goal=goal: (
                levels.append(agent.world.state.get(("battery",))) or goal in agent.conclusions
            )
        )
        assert agent.shows(errand)
    agent.achieve("(at hall)")
    assert agent.shows("(and (at hall) (> (battery) 0))")
    assert min(levels) > 0


def test_charges_before_a_task_that_would_drain_the_battery(tmp_path):
    tour = """tasks: (tour)
methods: {round: {task: (tour), body: (go hall kitchen) (go kitchen lounge) (go lounge hall)}}"""
    agent = house(tmp_path, POWER + tour, battery=30)
    agent.achieve("(tour)", kind=GoalKind.PERFORM)
    assert agent.deeds() == ["charge", "go hall kitchen", "go kitchen lounge", "go lounge hall"]


def test_prevents_by_acting_on_the_threat(tmp_path):
    agent = house(tmp_path)
    agent.submit("(wet)", kind=GoalKind.PREVENT, trigger="(and (raining) (not (covered)))")
    agent.run_for(10)
    assert agent.deeds() == []
    change(agent, "raining")
    agent.run_for(10)
    assert agent.deeds() == ["cover"]


def test_escapes_by_acting_but_awaits_and_endures_without(tmp_path):
    agent = house(tmp_path)
    change(agent, "raining")
    waits = (
        agent.submit("(covered)", kind=GoalKind.AWAIT),
        agent.submit("(raining)", kind=GoalKind.ENDURE),
    )
    agent.run_for(1000)
    assert (agent.deeds(), agent.conclusions) == ([], {})
    change(agent, "covered")
    change(agent, "raining", False)
    assert finish(agent, *waits) == [Outcome.ACHIEVED] * 2
    agent.achieve("(at hall)", kind=GoalKind.ESCAPE)
    assert not agent.shows("(at hall)")


def test_an_idle_desire_waits_for_every_other_goal(tmp_path):
    agent = house(tmp_path, "desires: {rest: {achieve: (at hall), when: idle}}")
    agent.achieve(BEER)
    assert "hall" not in " ".join(agent.deeds()[1:])
    agent.run_for(10)
    assert agent.shows("(at hall)")


def test_a_desire_recurs_by_the_clock(tmp_path):
    desires = """desires:
  often: {perform: (speak), every: 12h}
  weekdays: {perform: (charge), every: Mon-Fri 9:30}"""
    agent = house(tmp_path, desires)
    agent.run_for(7 * 86_400 - 10)
    starts = [(now, e.call[0]) for now, e in agent.events if isinstance(e, StartSkill)]
    assert [now for now, name in starts if name == "speak"] == [43_200 * n for n in range(14)]
    charged = [datetime.fromtimestamp(now) for now, name in starts if name == "charge"]
    assert sorted((t.weekday(), t.hour, t.minute) for t in charged) == [
        (d, 9, 30) for d in range(5)
    ]


def test_a_blocked_goal_looks_again_when_the_fact_goes_stale(tmp_path):
    domain = """(define (domain d) (:predicates (open) (through))
      (:action check) (:action pass :precondition (open) :effect (through)))"""
    agent = agent_mission(tmp_path, domain, "beliefs:\n  (open): {sensed_by: (check), stale: 1min}")
    goal = agent.submit("(through)")
    agent.run_for(30)
    assert state_of(agent, goal) is GoalState.WAITING
    agent.world.state.set(("open",), True)
    finish(agent, goal)
    assert agent.shows("(through)")
    assert agent.notices(Happening.STARTED) == ["(check)", "(check)", "(pass)"]


def test_looking_again_and_again_does_not_stretch_its_patience(tmp_path):
    domain = """(define (domain d) (:predicates (open) (through))
      (:action check) (:action pass :precondition (open) :effect (through)))"""
    agent = agent_mission(tmp_path, domain, "beliefs:\n  (open): {sensed_by: (check), stale: 1min}")
    assert agent.achieve("(through)", patience=200.0).outcome is Outcome.UNSOLVABLE
    assert 200 <= agent.now < 265


def test_a_goal_for_any_flask_wakes_when_one_turns_up(tmp_path):
    domain = """(define (domain d) (:types flask) (:predicates (held ?f - flask))
      (:action take :parameters (?f - flask) :effect (held ?f)))"""
    agent = agent_mission(tmp_path, domain, "")
    goal = agent.submit("(exists (?f - flask) (held ?f))")
    agent.run_for(60)
    assert agent.consult(ChangeObjects("f1 - flask", "")).done
    finish(agent, goal)
    assert agent.deeds() == ["take f1"]


def test_a_waiting_goal_is_met_by_another_that_passes_through_it(tmp_path):
    agent = house(tmp_path)
    finish(agent, agent.submit("(at cellar)"), agent.submit("(at kitchen)"))
    assert agent.deeds() == ["go hall kitchen", "go kitchen cellar"]


def test_there_is_no_clean_up_after_a_goal_that_never_acted(tmp_path):
    agent = house(tmp_path, "tables:\n  (never): [{when: (guests), do: return}]")
    assert agent.achieve("(never)", cleanup="(at study)").outcome is Outcome.FAILED
    assert agent.deeds() == []


def test_a_maintained_goal_that_does_not_hold_at_its_deadline_is_not_achieved(tmp_path):
    agent = house(tmp_path)
    assert agent.achieve("(guests)", 5, kind=GoalKind.MAINTAIN).outcome is Outcome.TIMEOUT
    assert agent.achieve("(free)", 5, kind=GoalKind.MAINTAIN).outcome is Outcome.ACHIEVED
    states = [goal.state for goal in agent.deliberation.ended]
    assert states == [GoalState.FAILED, GoalState.ACHIEVED]


def test_sparing_a_lesser_goal_does_not_mean_doing_its_work_first(tmp_path):
    domain = """(define (domain d) (:predicates (fuel) (wood) (warm) (ready) (cooked))
      (:action burn-fuel :precondition (fuel) :effect (and (warm) (not (fuel))))
      (:action chop :effect (wood))
      (:action burn-wood :precondition (wood) :effect (and (warm) (not (wood))))
      (:action cook :precondition (and (fuel) (ready)) :effect (and (cooked) (not (fuel))))
      (:action prepare :effect (ready)))"""
    desires = "desires: {heat: {achieve: (warm), priority: 5}, meal: {achieve: (cooked)}}"
    agent = agent_mission(tmp_path, domain, f"facts: (fuel)\n{desires}")
    agent.run_for(10)
    assert agent.deeds() == ["chop", "burn-wood", "prepare", "cook"]
