import shutil

import pytest
from depot import about, depot, watch

from bdi_agent.events.actors import Appraisal, Stance
from bdi_agent.model.agent_file import find_agent, load_agent

from missions import Mission, blocks

TOWER = "(and (on a b) (on b c))"
AGENT = """domain: domain.pddl
objects: {{block: [a, b, c, d, e]}}
facts: (ontable a) (ontable b) (ontable c) (ontable d) (ontable e) (handempty)
  (clear a) (clear b) (clear c) (clear d) (clear e)
actors:
  sam: {{domain: others.pddl, {more}}}
simulation:
  disturbances: others.pddl
  events: [{event}]
"""


def beside_sam(folder, event, more=""):
    shutil.copytree(find_agent("blocks_world").parent, folder, dirs_exist_ok=True)
    (folder / "agent.yaml").write_text(AGENT.format(event=event, more=more))
    return Mission(load_agent(folder))


def stances(agent):
    return [appraisal.stance for appraisal in agent.of_type(Appraisal)]


def test_who_does_a_step_of_our_plan_is_a_helper_and_saves_us_that_step(tmp_path):
    agent = beside_sam(tmp_path, "{when: (on b c), by: sam, do: (put-on a b)}")
    agent.achieve(TOWER)
    assert agent.shows(TOWER)
    assert "stack a b" not in agent.deeds()
    assert stances(agent) == [Stance.HELPER]


def test_who_moves_a_block_that_we_do_not_need_is_a_bystander(tmp_path):
    agent = beside_sam(tmp_path, "{when: (on b c), by: sam, do: (put-on d e)}")
    agent.achieve(TOWER)
    assert stances(agent) == [Stance.BYSTANDER]


def test_one_upset_may_be_an_accident_and_the_tower_is_rebuilt(tmp_path):
    agent = beside_sam(
        tmp_path, "{when: (on b c), after: 0.5, times: 1, by: sam, do: (put-aside b)}"
    )
    agent.achieve(TOWER)
    assert agent.shows(TOWER)
    (appraisal,) = agent.of_type(Appraisal)
    assert (appraisal.stance, appraisal.hindered) == (Stance.BYSTANDER, ("1",))
    assert ("on", "b", "c") in appraisal.contested


@pytest.mark.parametrize("kind", ["achieve", "maintain"])
@pytest.mark.parametrize(
    ("act", "more", "stance"),
    [
        ("(put-aside b)", "", Stance.SABOTEUR),
        ("(put-aside b)", "wants: (not (on b c))", Stance.SABOTEUR),
        ("(put-on b d)", "may_want: [(on b d), (on d e)]", Stance.RIVAL),
    ],
)
def test_does_not_fight_for_ever_over_one_block(tmp_path, kind, act, more, stance):
    agent = beside_sam(tmp_path, f"{{when: (on b c), after: 0.5, by: sam, do: {act}}}", more)
    agent.submit(TOWER if kind == "achieve" else "(on b c)", kind=kind)
    agent.run_for(600)
    assert stances(agent)[-1] is stance
    assert 2 <= agent.deeds().count("stack b c") <= 12


def test_to_borrow_the_hand_and_give_it_back_is_neither_help_nor_harm():
    agent = blocks("a", "b", "c", "d", known=True)
    agent.submit("(on a b)", kind="await")
    assert watch(agent, *["pick-up d", "put-down d"] * 3).stance is Stance.BYSTANDER
    assert watch(agent, "pick-up a").stance is Stance.HELPER


def test_a_task_of_ours_can_be_helped_and_hindered(tmp_path):
    agent = depot(tmp_path)
    agent.submit("(deliver vase yard)")
    assert watch(agent, "sweep hall").stance is Stance.BYSTANDER
    assert watch(agent, "unlock hall store").stance is Stance.HELPER
    about(agent, "observe", "thief", "(bin vase)")
    about(agent, "observe", "john/thief", "(sign)")
    assert [(a.actor, a.hindered) for a in agent.of_type(Appraisal)][2:] == [("thief", ("1",))]
