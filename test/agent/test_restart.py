import pytest
from restarts import Lab, errands

from bdi_agent.events.beliefs import ChangeObjects, Percept, Teach, Tell
from bdi_agent.events.goals import Cancel, GoalState, Outcome, Resume, Settle
from bdi_agent.events.part import Resync
from bdi_agent.model.bounds import MOST_GOALS
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.facts import Assignment
from bdi_agent.records import checkpoint
from benchmarks.chaos_graph import KEEPERS

from household import DOMAIN, START
from missions import write_agent

LETTER = ["ring", "go home shop", "buy stamp", "ring", "go shop post", "post", "ring"]


@pytest.fixture
def lab(tmp_path):
    return Lab(errands(tmp_path), tmp_path)


def restart(lab, *names):
    for name in names:
        lab.kill(name)
    lab.run_for(3)


@pytest.mark.parametrize("victims", [*zip(KEEPERS), KEEPERS])
def test_a_task_goes_on_without_redoing_a_step(lab, victims):
    lab.submit("g", "(send-letter)")
    lab.run_into("buy stamp")
    lab.run_for(0.65)
    restart(lab, *victims)
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.deeds() == LETTER
    assert lab.believes("(= (money) 17)")


def test_sensors_show_that_the_shovel_was_bought(tmp_path):
    lab = Lab("treasure_hunt", tmp_path)
    lab.submit("g", "(find-treasure)")
    lab.run_until(lambda: any(call.startswith("buy shovel") for call in lab.started()))
    lab.run_for(0.3)
    lab.lose_the_ending()
    restart(lab, *KEEPERS)
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert sum(call.startswith("buy shovel") for call in lab.started()) == 1
    assert lab.shows("(and (have treasure) (= (money) 2))")


@pytest.mark.parametrize("actions", range(2, 12))
def test_the_hunt_by_tables_finds_out_again_what_a_new_launch_forgets(tmp_path, actions):
    lab = Lab("treasure_hunt", tmp_path, seed=actions % 3)
    lab.submit("g", "(find-treasure)")
    lab.run_until(lambda: len(lab.started()) >= actions or lab.answers("g"))
    lab.robot.record(lab.robot.stop_all(lab.now))
    lab.relaunch()
    lab.run_for(5)
    lab.hand("deliberation", Resume())
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.shows("(and (have treasure) (at home) (= (money) 2))")


@pytest.mark.parametrize("done", [True, False])
def test_what_no_sensor_shows_is_asked_about(lab, done):
    lab.submit("g", "(have bread)")
    lab.run_into("buy bread")
    lab.lose_the_ending() if done else lab.kill("world")
    lab.run_for(60)
    restart(lab, *KEEPERS)
    assert lab.started().count("buy bread") == 1
    assert lab.goals()["g"].state is GoalState.WAITING
    word = "(have bread)" if done else "(not (have bread))"
    assert f'bdi tell "{word}"' in lab.goals()["g"].reason
    lab.hand("perception", Tell(word))
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.deeds().count("buy bread") == 1
    assert lab.shows("(= (money) 17)")
    assert lab.believes("(= (money) 17)")


@pytest.mark.parametrize("done", [True, False])
def test_an_action_that_leaves_no_fact_is_settled_by_a_word(lab, done):
    lab.submit("g", "(send-letter)")
    lab.run_into("ring")
    assert not lab.hand("deliberation", Settle("g", done))[-1].done
    lab.lose_the_ending() if done else lab.kill("world")
    lab.run_for(60)
    assert "bdi resume g --done" in lab.goals()["g"].reason
    assert "--not-done" in lab.hand("deliberation", Resume("g"))[-1].reason
    assert lab.hand("deliberation", Settle("g", done))[-1].done
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.deeds() == LETTER


def test_an_open_question_holds_up_only_the_goals_that_it_bears_on(lab):
    lab.submit("g", "(have bread)")
    lab.run_into("buy bread")
    lab.lose_the_ending()
    lab.run_for(5)
    lab.submit("same", "(have bread)", priority=5)
    lab.submit("other", "(at post)")
    assert lab.answer("other").outcome is Outcome.ACHIEVED
    lab.run_for(60)
    assert lab.started().count("buy bread") == 1


def test_a_cancel_closes_a_question_and_leaves_its_facts_unknown(lab):
    lab.submit("g", "(have bread)")
    lab.run_into("buy bread")
    lab.lose_the_ending()
    lab.run_for(5)
    lab.hand("deliberation", Cancel("g"))
    assert lab.answer("g").outcome is Outcome.CANCELLED
    assert lab.believes("(have bread)") is None


def test_objects_and_all_that_was_told_or_taught_come_back(lab):
    for request in (
        ChangeObjects("jam milk - ware"),
        Tell("(fond-of jam) (fond-of milk) (= (money) 5)"),
        Tell("(at home)", retract=True),
        ChangeObjects(remove="milk"),
        Teach("(:predicates (sweet ?w - ware))"),
        Tell("(sweet jam)"),
    ):
        assert lab.hand("perception", request)[-1].done
    lab.relaunch()
    lab.run_for(3)
    assert lab.believes("(and (fond-of jam) (sweet jam) (= (money) 5) (not (at home)))")
    assert not lab.hand("perception", Tell("(fond-of milk)"))[-1].done


def test_what_was_sensed_is_checked_again_before_anything_starts(tmp_path):
    lab = Lab(write_agent(tmp_path, DOMAIN, START), tmp_path)
    lab.kill("perception")
    lab.world.state.set(("open", "kitchen"), False)
    lab.run_for(0.101)
    lab.submit("g", "(at cellar)")
    lab.run_for(30)
    assert lab.believes("(open kitchen)") is False
    assert not lab.started()


def test_what_no_sensor_confirms_after_a_restart_is_unknown_until_one_does(tmp_path):
    lab = Lab(write_agent(tmp_path, DOMAIN, START), tmp_path)
    lab.cut_off("world", 100)
    restart(lab, "perception")
    assert lab.believes("(open kitchen)") is None
    lab.submit("g", "(at hall)")
    assert lab.answer("g").outcome is Outcome.ALREADY_TRUE
    lab.run_for(100)
    assert lab.believes("(open kitchen)")


def test_a_passing_report_gives_way_to_what_was_believed_before(lab):
    lab.hand("perception", Percept((Assignment(("at", "home"), False),), lasts=10))
    restart(lab, "perception")
    assert lab.believes("(at home)") is False
    lab.run_for(10)
    assert lab.believes("(at home)")


def test_an_id_is_run_once_and_always_gets_the_same_answer(lab):
    for _ in range(3):
        lab.submit("g", "(ring)")
        restart(lab, "deliberation")
    assert len(lab.answers("g")) > 1
    assert len(set(lab.answers("g"))) == 1
    assert lab.deeds() == ["ring"]


def test_a_goal_that_comes_while_perception_is_down_is_kept(lab):
    lab.cut_off("perception", 10)
    restart(lab, "deliberation")
    lab.submit("g", "(ring)")
    restart(lab, "deliberation")
    assert lab.answer("g").outcome is Outcome.ACHIEVED


def test_a_cancel_that_overtakes_its_goal_still_cancels_it(lab):
    lab.hand("deliberation", Cancel("g"))
    restart(lab, "deliberation")
    lab.submit("g", "(ring)")
    assert lab.answer("g").outcome is Outcome.CANCELLED
    assert not lab.started()


def test_after_a_new_launch_only_what_has_opted_in_acts_until_a_person_resumes(tmp_path):
    desires = "desires: {a: {perform: (thank)}, b: {perform: (wind-up), at_boot: true}}"
    lab = Lab(errands(tmp_path, desires), tmp_path)
    lab.run_for(5)
    lab.submit("g", "(have bread)")
    lab.run_into("go home shop")
    lab.kill("executor")
    lab.run_for(0.05)
    lab.robot.record(lab.robot.stop_all(lab.now))
    before = len(lab.started())
    lab.relaunch()
    lab.run_for(20)
    restart(lab, "deliberation")
    assert lab.started()[before:] == ["wind-up"]
    assert {id: goal.state for id, goal in lab.goals().items()} == dict.fromkeys("ag", "suspended")
    lab.submit("new", "(waved)")
    assert lab.answer("new").outcome is Outcome.ACHIEVED
    lab.hand("deliberation", Resume("g"))
    lab.run_for(20)
    assert lab.shows("(and (have bread) (= (thanks) 1))")
    lab.hand("deliberation", Resume())
    lab.run_for(20)
    assert lab.shows("(= (thanks) 2)")


def test_a_clock_that_was_set_back_does_not_put_off_a_deadline(tmp_path):
    earlier = Lab(errands(tmp_path), tmp_path)
    earlier.run_for(100)
    earlier.submit("g", "(posted)", kind=GoalKind.AWAIT, timeout=10)
    earlier.close()
    lab = Lab(errands(tmp_path), tmp_path)
    assert lab.answer("g").outcome is Outcome.TIMEOUT
    assert lab.now < 11


def test_a_goal_too_many_is_refused_at_once(lab):
    for number in range(MOST_GOALS + 1):
        lab.submit(str(number), "(posted)", kind=GoalKind.AWAIT)
    (refusal,) = lab.answers(str(MOST_GOALS))
    assert "over the limit" in refusal.reason
    assert len(lab.goals()) == MOST_GOALS


def test_repeating_itself_changes_nothing_in_a_part(lab):
    lab.submit("g", "(send-letter)")
    lab.run_into("buy stamp")
    for part in (lab.nodes[name].part for name in KEEPERS):
        before = checkpoint.save(part)
        assert part.handle(Resync(), lab.now + 1)
        assert checkpoint.save(part) == before


def test_an_ending_that_comes_after_the_action_was_given_up_is_still_believed(lab):
    lab.submit("g", "(have bread)")
    lab.run_into("buy bread")
    lab.run_for(0.6)
    lab.cut_off("world", 15)
    lab.hand("deliberation", Cancel("g"))
    lab.run_for(20)
    assert lab.shows("(have bread)")
    assert lab.believes("(and (have bread) (= (money) 17))")
