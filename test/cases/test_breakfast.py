import json
import shutil
from dataclasses import replace

import pytest

from bdi_agent.cli.main import main
from bdi_agent.events.beliefs import Tell
from bdi_agent.events.goals import Happening
from bdi_agent.events.planning import PlanRequest, Purpose
from bdi_agent.model.agent_file import load_agent
from bdi_agent.shipped import CONFIG

from missions import Mission

MORNING = "(get-ready-for-work)"
MILK, CEREAL = ("in", "milk", "fridge"), ("in", "cereal-box", "pantry")


def morning(earlier=None, missing=MILK, agent="breakfast"):
    spec = load_agent(agent)
    facts = {**spec.simulation.facts, MILK: True, CEREAL: True, missing: False}
    spec = replace(spec, simulation=replace(spec.simulation, facts=facts))
    return Mission(spec, memories=earlier.deliberation.case_rows() if earlier else ())


def searched_for_a_repair(bob):
    return any(request.purpose is Purpose.REPAIR for request in bob.of_type(PlanRequest))


@pytest.fixture(scope="module")
def first():
    bob = morning()
    bob.achieve(MORNING)
    assert bob.shows("(and (served toast) (dressed))")
    assert searched_for_a_repair(bob)
    return bob


def test_toast_is_indexed_from_the_carton_up_to_having_cereal_and_no_higher(first):
    (case,) = first.deliberation.cases(first.now).cases
    assert case.indexed_under == (
        "(grasp-carton)",
        "(get-milk)",
        "(prepare-cereal)",
        "(have-cereal)",
    )
    assert "(eat toast)" in case.steps
    assert not case.anticipation


def assert_recalls_toast(bob, how):
    assert bob.shows("(and (served toast) (fed) (dressed))")
    assert not searched_for_a_repair(bob)
    assert bob.notices(Happening.PLANNED)[-1] == f"recalled from case 1: {how}"


def test_toast_is_found_from_the_carton_and_the_cheap_failure_is_let_recur(first):
    bob = morning(first)
    bob.achieve(MORNING)
    assert "(grasp-carton)" in bob.notices(Happening.STARTED)
    assert_recalls_toast(bob, "the same failure, found from (grasp-carton) under (grasp-carton)")


def test_toast_is_found_from_the_cereal_box_on_hearing_that_there_is_no_milk(first):
    bob = morning(first)
    id = bob.submit(MORNING)
    bob.run_until_started("(grasp-cereal-box)")
    bob.consult(Tell("(not (in milk fridge))"))
    bob.await_conclusion(id)
    assert "grasp-bowls" not in bob.deeds()
    assert_recalls_toast(
        bob, "the same failure, found from (grasp-cereal-box) under (prepare-cereal)"
    )


def test_toast_is_found_when_the_cereal_itself_is_missing(first):
    bob = morning(first, missing=CEREAL)
    bob.achieve(MORNING)
    found = "found from (grasp-cereal-box) under (prepare-cereal)"
    assert_recalls_toast(bob, f"the repair of (not (in milk fridge)), {found}")


def test_toast_is_not_recalled_without_bread(first):
    bob = morning(first)
    bob.consult(Tell("(not (in bread counter))"))
    bob.achieve(MORNING)
    assert "(grasp-bread)" not in bob.notices(Happening.STARTED)
    assert bob.shows("(and (served cereal) (dressed))") or not bob.shows("(fed)")
    assert searched_for_a_repair(bob)


def test_toast_is_not_recalled_while_a_better_breakfast_is_possible(first, tmp_path):
    folder = shutil.copytree(CONFIG / "breakfast", tmp_path / "breakfast")
    dry = """(:method dry :task (eat-breakfast) :utility 1.5 :precondition (holding bowls)
      :ordered-subtasks (and (goto table) (nibble))) (:action nibble :effect (fed))"""
    domain = folder / "domain.hddl"
    domain.write_text(domain.read_text().replace("(:action goto", f"{dry} (:action goto"))
    bob = morning(first, agent=folder)
    assert bob.deliberation.cases(0).cases
    bob.achieve(MORNING)
    assert "nibble" in bob.deeds()
    assert not bob.shows("(served toast)")


def test_after_a_costly_morning_the_next_ones_have_cereal(capsys, tmp_path):
    command = ["simulate", "breakfast", "--repeat", "3", "--mode", "with-children", "--json"]

    def meals(*options):
        assert main([*command, *options]) == 0
        runs = json.loads(capsys.readouterr().out)["runs"]
        return [d["action"] for run in runs for d in run["history"] if "(eat" in d["action"]]

    assert meals("--trace", str(tmp_path)) == ["(eat toast)", "(eat cereal)", "(eat cereal)"]
    assert meals("--no-memory") == ["(eat toast)"] * 3
    assert main(["replay", str(tmp_path / "2")]) == 0


def test_five_mornings_show_each_way_of_finding_toast_and_end_with_the_cases(capsys):
    assert main(["simulate", "breakfast", "--repeat", "5"]) == 0
    story = capsys.readouterr().out
    assert "the same failure, found from (grasp-carton)" in story
    assert "the same failure, found from (grasp-cereal-box)" in story
    assert "the repair of (not (in milk fridge)), found from (grasp-cereal-box)" in story
    assert story.count("done         (eat toast)") == 5
    assert "worked 5, recalled 4" in story
