import json
import shutil

from bdi_agent.actors.imagination import Expectation
from bdi_agent.actors.inquiry import Inquiry
from bdi_agent.actors.scene import Scene
from bdi_agent.cli.main import main
from bdi_agent.events.actors import Account, LetDown, Standing, Verb
from bdi_agent.events.beliefs import SnapshotWanted
from bdi_agent.events.goals import Cancel, Happening
from bdi_agent.model.agent_file import find_agent, load_agent
from bdi_agent.records.notebook import Notebook

from missions import Mission

NEVER_INVITED = "  facts: (not (friends jane mary))\n"


def party(folder, world=NEVER_INVITED, *edits):
    """The shipped agent, in another world."""
    shutil.copytree(find_agent("party").parent, folder, dirs_exist_ok=True)
    text = (folder / "agent.yaml").read_text()
    for old, new in ((NEVER_INVITED, world), *edits):
        assert old in text
        text = text.replace(old, new)
    (folder / "agent.yaml").write_text(text)
    return Mission(load_agent(folder))


def standings(account):
    return {finding.step[0]: finding.standing for finding in account.findings}


def test_john_rules_out_the_other_room_and_then_finds_that_mary_was_never_invited(tmp_path):
    john = party(tmp_path)
    john.achieve("(meet mary)")
    first, second, *_, last = map(standings, john.of_type(Account))
    assert set(first.values()) == {Standing.SUSPECT}
    assert (second["run-into-john"], second["invite"]) == (Standing.RULED_OUT, Standing.SUSPECT)
    assert last.pop("invite") is Standing.FAILED
    assert set(last.values()) == {Standing.RULED_OUT}
    assert john.deeds()[:3] == ["go home lounge", "go lounge kitchen", "go kitchen lounge"]
    assert john.deeds()[-1] == "ring-up mary"
    assert john.shows("(met mary)")
    # That they have met after all does not show that she came.
    assert john.about(Verb.EXPLAIN, "mary").findings[0].standing is Standing.FAILED


def test_he_finds_her_in_the_other_room_if_she_is_there(tmp_path):
    john = party(tmp_path, "  facts: (invited mary) (in mary kitchen)\n")
    john.achieve("(meet mary)")
    assert john.deeds() == ["go home lounge", "go lounge kitchen", "greet mary"]


def test_he_wonders_nothing_if_she_comes_in_time(tmp_path):
    john = party(tmp_path, "  events: [{at: 20min, set: (in mary lounge)}]\n")
    john.achieve("(meet mary)")
    john.run_for(7200)
    assert john.deeds() == ["go home lounge", "greet mary"]
    assert not john.of_type(Account)


def test_he_says_what_he_cannot_tell_and_waits_if_she_was_invited(tmp_path):
    late = "  facts: (invited mary)\n  events: [{at: 2h, set: (in mary lounge)}]\n"
    john = party(tmp_path, late)
    john.achieve("(meet mary)")
    last = john.of_type(Account)[-1]
    assert standings(last)["invite"] is Standing.DONE
    assert "cannot tell which" in last.reason
    assert john.deeds()[-1] == "greet mary"


def test_he_does_not_go_looking_unless_the_agent_file_allows_it(tmp_path):
    john = party(tmp_path, NEVER_INVITED, (", investigate: true", ""))
    john.submit("(meet mary)")
    john.run_for(4000)
    assert john.deeds() == ["go home lounge"]
    assert standings(john.of_type(Account)[-1])["invite"] is Standing.SUSPECT


def test_a_cancel_ends_his_search_as_well(tmp_path):
    john = party(tmp_path)
    john.submit("(meet mary)")
    john.run_until_started("(go lounge kitchen)")
    john.send(Cancel(""))
    started = john.notices(Happening.STARTED)
    john.run_for(7200)
    assert john.notices(Happening.STARTED) == started


def test_an_overdue_wait_starts_the_same_inquiry(tmp_path):
    overdue = "diagnosis: {time_limit: 10min, failures: {at-the-party: {within: 1h}}}\nsimulation:"
    edits = ("after: (not (at home)), within: 1h, ", ""), ("simulation:", overdue)
    john = party(tmp_path, NEVER_INVITED, *edits)
    john.achieve("(meet mary)")
    assert "go lounge kitchen" in john.deeds()
    assert standings(john.of_type(Account)[-1])["invite"] is Standing.FAILED
    assert john.shows("(met mary)")


def test_a_let_down_is_laid_at_the_door_of_whoever_was_to_bring_it_about(tmp_path):
    john = party(tmp_path, NEVER_INVITED, (", investigate: true", ""))
    john.send(LetDown("7", "(at-party mary)"))
    john.send(LetDown("8", "(at kitchen)"))
    hers, nobodys = john.of_type(Account)
    assert (hers.id, hers.actor, len(hers.findings)) == ("7", "mary", 4)
    assert (nobodys.id, nobodys.actor) == ("8", "")


def test_the_story_runs_from_the_command_line(capsys):
    assert main(["simulate", "party", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["history"][-1]["action"] == "(ring-up mary)"
    assert report["actors"]["mary"]["findings"][0]["standing"] == "failed"


def test_a_look_that_runs_out_as_the_goal_comes_about_is_still_called_off(tmp_path):
    john, scene = party(tmp_path), Scene(Notebook())
    scene.revise(john.consult(SnapshotWanted()))
    inquiry = Inquiry("wait", "mary", "(at home)")
    inquiry.expected, inquiry.looking, inquiry.look_ends_at = Expectation("(at home)"), "look", 5.0
    assert inquiry.advance(scene, 5.0) == [
        Cancel("look"),
        Account("wait", "mary", "(at home) has come about"),
    ]
