import pytest

from bdi_agent.events.goals import Cancel, Happening, Outcome
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.errors import InputError
from bdi_agent.simulation.world import World

from household import change, house
from missions import agent_mission

TABLE_TOP = """(define (domain top) (:types block - support) (:constants table - support)
  (:predicates (on ?x - block ?y - support) (clear ?x - support) (stacked) (ready))
  (:action prepare :effect (ready))
  (:action move :parameters (?x - block ?from ?to - support)
    :precondition (and (on ?x ?from) (clear ?x) (clear ?to))
    :effect (and (on ?x ?to) (not (on ?x ?from)) (clear ?from)
                 (when (not (= ?to table)) (not (clear ?to))))))"""
JAM = """
objects: {block: b1 b2 b3}
facts: (on b1 b2) (on b2 table) (on b3 table) (clear b1) (clear b3) (clear table)
methods:
  top-level:
    achieves: (stacked)
    body:
      - (achieve (on b3 table))
      - (achieve (on b2 b3))
      - (achieve (on b1 b2))
      - (believe (stacked))
  stack-blocks:
    achieves: (on ?x ?y)
    utility: 10
    body:
      - (achieve (clear ?x))
      - (achieve (clear ?y))
      - (test (on ?x ?from))
      - (move ?x ?from ?y)
  clear-a-block:
    achieves: (clear ?x)
    context: (on ?top ?x)
    body: (achieve (on ?top table))
"""


def test_the_lectures_methods_build_their_tower(tmp_path):
    agent = agent_mission(tmp_path, TABLE_TOP, JAM)
    assert agent.achieve("(stacked)").outcome is Outcome.ACHIEVED
    assert agent.deeds() == ["move b1 b2 table", "move b2 table b3", "move b1 table b2"]


def test_the_plan_to_clear_a_block_is_withdrawn_when_the_block_on_it_leaves(tmp_path):
    methods = """
        objects: {block: a b c}
        facts: (on a b) (on b table) (on c table) (clear a) (clear c) (clear table)
        methods:
          clear-a-block:
            achieves: (clear ?x)
            context: (on ?top ?x)
            body: (prepare) (move ?top ?x table)
    """
    agent = agent_mission(tmp_path, TABLE_TOP, methods)
    goal = agent.submit("(clear b)")
    agent.disturb("(move a b table)")
    assert agent.conclusions[goal].outcome is Outcome.ACHIEVED
    assert agent.deeds() == []
    agent.disturb("(move c table b)")
    agent.achieve("(clear b)")
    assert agent.deeds() == ["prepare", "move c b table"]


GREET = """
tasks: (greet) (evening)
methods:
  in-person:
    task: (greet)
    utility: 2
    context: (guests)
    body: (go hall lounge) (take book lounge) (speak) (put book lounge)
    on_failure: (achieve (covered))
    cleanup: (free)
  from-afar: {task: (greet), utility: 1, body: (charge)}
  at-home: {task: (evening), body: (cover) (greet)}
"""


def test_the_method_of_highest_utility_is_chosen_when_its_turn_comes(tmp_path):
    agent = house(tmp_path, GREET)
    goal = agent.submit("(evening)")
    change(agent, "guests")
    agent.await_conclusion(goal)
    assert agent.deeds() == [
        "cover",
        "go hall lounge",
        "take book lounge",
        "speak",
        "put book lounge",
    ]


def test_a_method_whose_context_breaks_is_tidied_up_and_the_next_is_tried(tmp_path):
    agent = house(tmp_path, GREET)
    change(agent, "guests")
    goal = agent.submit("(greet)")
    agent.run_until_started("(speak)")
    change(agent, "guests", False)
    assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED
    assert agent.shows("(and (free) (covered) (not (said)))")
    assert agent.deeds()[-1] == "charge"


class Mute(World):
    def handle(self, event, now):
        if isinstance(event, StartSkill) and event.call == ("speak",):
            return [SkillEnded(event.attempt, SkillOutcome.FAILED, "no voice")]
        return super().handle(event, now)


def test_on_failure_the_handler_runs_and_the_next_method_is_tried(tmp_path):
    agent = house(tmp_path, GREET, world=Mute)
    change(agent, "guests")
    assert agent.achieve("(greet)").outcome is Outcome.ACHIEVED
    assert agent.notices(Happening.STARTED).count("(speak)") == 1
    assert agent.shows("(and (free) (covered))")
    assert agent.deeds()[-1] == "charge"


def test_a_methods_clean_up_runs_after_a_cancel(tmp_path):
    agent = house(tmp_path, GREET)
    change(agent, "guests")
    goal = agent.submit("(greet)")
    agent.run_until_started("(speak)")
    agent.send(Cancel(goal))
    agent.await_conclusion(goal)
    assert agent.deeds()[2:] == ["put book lounge"]


def job(tmp_path, body, more="", **options):
    return house(
        tmp_path,
        f"{more}\ntasks: (job)\nmethods:\n  m:\n    task: (job)\n    body: {body}",
        **options,
    )


@pytest.mark.parametrize(("raining", "deed"), [(True, "cover"), (False, "speak")])
def test_a_branch_is_taken_on_the_beliefs_of_its_moment(tmp_path, raining, deed):
    agent = job(tmp_path, "(charge) (if (raining) (cover) (speak))")
    change(agent, "raining", not raining)
    goal = agent.submit("(job)")
    change(agent, "raining", raining)
    agent.await_conclusion(goal)
    assert agent.deeds() == ["charge", deed]


def test_a_loop_goes_on_while_its_condition_holds(tmp_path):
    agent = job(tmp_path, "(while (and (in ?t ?r) (not (= ?r hall))) (achieve (in ?t hall)))")
    assert agent.achieve("(job)").outcome is Outcome.ACHIEVED
    assert agent.shows("(and (in beer hall) (in book hall))")


def test_a_loop_that_only_the_world_can_end_ends_when_it_does(tmp_path):
    agent = job(tmp_path, "(while (raining) (speak)) (cover)")
    change(agent, "raining")
    goal = agent.submit("(job)")
    agent.run_for(5.5)
    change(agent, "raining", False)
    agent.await_conclusion(goal)
    assert agent.notices(Happening.STARTED) == ["(speak)"] * 6 + ["(cover)"]


def test_parallel_steps_overlap_and_a_sequence_keeps_its_order(tmp_path):
    voice = "actions: {speak: {uses: voice}}"
    for body, seconds in (("(parallel (speak) (cover))", 1), ("(sequence (speak) (cover))", 2)):
        agent = job(tmp_path, body, voice)
        agent.achieve("(job)")
        assert (agent.shows("(and (said) (covered))"), agent.now) == (True, seconds)


def test_a_wait_holds_the_body_up_and_beliefs_steer_later_steps(tmp_path):
    body = (
        "(wait (guests)) (believe (wet)) (if (wet) (cover)) (disbelieve (wet)) (if (wet) (speak))"
    )
    agent = job(tmp_path, body)
    goal = agent.submit("(job)")
    agent.run_for(1000)
    assert agent.deeds() == []
    change(agent, "guests")
    assert agent.await_conclusion(goal).outcome is Outcome.ACHIEVED
    assert agent.deeds() == ["cover"]
    assert agent.achieve("(not (wet))").outcome is Outcome.ALREADY_TRUE


def test_a_precondition_that_does_not_hold_becomes_a_subgoal(tmp_path):
    agent = job(tmp_path, "(take beer cellar)")
    agent.achieve("(job)")
    assert agent.deeds() == ["go hall kitchen", "go kitchen cellar", "take beer cellar"]


def test_a_suspended_task_does_not_repeat_its_finished_steps(tmp_path):
    agent = job(tmp_path, "(speak) (cover) (charge)")
    goal = agent.submit("(job)")
    agent.run_until_started("(cover)")
    agent.achieve("(at kitchen)", priority=1)
    agent.await_conclusion(goal)
    assert agent.notices(Happening.STARTED).count("(speak)") == 1
    assert agent.deeds()[-2:] == ["cover", "charge"]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("(acheive (free))", "unknown task or action 'acheive'"),
        ("(if (wet))", "expected (if CONDITION"),
    ],
)
def test_a_fault_in_a_body_is_named(tmp_path, body, fault):
    with pytest.raises(InputError) as error:
        job(tmp_path, body)
    assert fault in str(error.value)


def test_a_loop_that_never_acts_fails_instead_of_spinning(tmp_path):
    conclusion = job(tmp_path, "(while (free) (believe (wet)))").achieve("(job)")
    assert "never leads to an action" in conclusion.reason
