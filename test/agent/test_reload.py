import pytest
from restarts import Lab, errands

from bdi_agent.events.beliefs import ChangeObjects, Teach, Tell
from bdi_agent.events.goals import Outcome
from bdi_agent.events.part import Misfit
from bdi_agent.events.skills import StopSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.wishes import GoalKind


@pytest.fixture
def lab(tmp_path):
    return Lab(errands(tmp_path), tmp_path)


def edit(lab, name, old, new):
    path = lab.folder / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_goal_in_progress_follows_the_edited_domain(lab):
    lab.hand("perception", ChangeObjects("jam - ware"))
    lab.hand("perception", Tell("(fond-of jam)"))
    lab.run_for(0.1)
    lab.submit("g", "(have jam)")
    lab.run_into("go home shop")
    edit(lab, "domain.pddl", ":precondition (at shop)", ":precondition (and (at shop) (waved))")
    assert lab.reload().done
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert sorted(lab.deeds()) == ["buy jam", "go home shop", "wave"]
    assert lab.believes("(and (fond-of jam) (= (money) 17))")


def test_an_addition_does_not_interrupt_the_robot(lab):
    lab.submit("g", "(have bread)")
    lab.run_into("go home shop")
    edit(lab, "agent.yaml", "facts: ", "facts: (fond-of stamp) ")
    assert lab.reload().done
    assert lab.hand("perception", Teach("(:predicates (sweet ?w - ware))"))[-1].done
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert not lab.of_type(StopSkill)
    assert lab.reload().done
    assert lab.hand("perception", Tell("(sweet bread)"))[-1].done
    assert lab.believes("(and (fond-of stamp) (at shop) (not (at home)))")


def test_a_method_that_has_begun_ends_as_planned_and_the_next_is_as_edited(lab):
    lab.submit("first", "(send-letter)")
    lab.submit("second", "(send-letter)")
    lab.run_into("go home shop")
    edit(lab, "agent.yaml", "(ring)", "(thank)")
    assert lab.reload().done
    assert lab.answer("second").outcome is Outcome.ACHIEVED
    assert lab.shows("(and (= (rings) 3) (= (thanks) 3))")


def test_a_task_whose_next_action_is_gone_is_planned_again(lab):
    lab.submit("g", "(send-letter)")
    lab.run_into("go home shop")
    edit(lab, "agent.yaml", "(ring)", "(thank)")
    edit(lab, "domain.pddl", "(:action ring :parameters () :effect (increase (rings) 1))", "")
    assert lab.reload().done
    assert lab.answer("g").outcome is Outcome.ACHIEVED
    assert lab.shows("(and (posted) (= (rings) 1))")


@pytest.mark.parametrize("by", ["reload", "restart"])
def test_what_no_longer_fits_is_named_and_comes_back_with_its_words(lab, by):
    def change(old, new):
        edit(lab, "domain.pddl", old, new)
        if by == "reload":
            lab.reload()
        else:
            lab.spec = load_agent(lab.path)
            lab.kill("perception")
            lab.kill("deliberation")
        lab.run_for(3)

    lab.hand("perception", Tell("(fond-of bread) (= (money) 7)"))
    lab.submit("g", "(fond-of stamp)", kind=GoalKind.AWAIT)
    change("(fond-of ?w", "(likes ?w")
    assert "unknown predicate 'fond-of'" in lab.answer("g").reason
    assert any("the told belief (fond-of bread)" in each.text for each in lab.of_type(Misfit))
    assert lab.believes("(= (money) 7)")
    assert not lab.believes("(fond-of bread)")
    change("(likes ?w", "(fond-of ?w")
    assert lab.believes("(fond-of bread)")


def test_desires_follow_the_file_and_no_demon_fires_again(tmp_path):
    more = """
demons: {d: {when: (at home), achieve: (ring)}}
desires: {once: {perform: (wind-up)}, wait: {await: (posted)}}"""
    lab = Lab(errands(tmp_path, more), tmp_path)
    lab.run_for(10)
    edit(lab, "agent.yaml", "await: (posted)", "perform: (thank)")
    assert lab.reload().done
    lab.run_for(10)
    assert sorted(lab.deeds()) == ["ring", "thank", "wind-up"]
    assert not lab.goals()


def test_a_faulty_lesson_changes_nothing(lab):
    before = lab.nodes["perception"].part.store.state.model
    assert not lab.hand("perception", Teach("(:predicates (sweet ?w - fruit))"))[-1].done
    lab.kill("perception")
    lab.run_for(3)
    assert lab.nodes["perception"].part.store.state.model == before
    assert not lab.of_type(Misfit)


def test_a_reload_names_once_the_new_facts_that_actions_change(lab):
    edit(lab, "agent.yaml", "facts: ", "facts: (fond-of stamp) (have bread) ")
    said = lab.reload().reason
    assert [line for line in said.splitlines() if line.startswith(" ")] == ["  (have bread)"]
    assert "bdi tell" in said
    assert not lab.reload().reason
