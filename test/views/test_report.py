import pytest

from bdi_agent.cli.main import main
from bdi_agent.events.readings import GripperState, ObjectPose, ObjectPoses, Pose, Position
from bdi_agent.model.declared.places import Place, Places
from bdi_agent.records.maps import PoseLog, save_places
from bdi_agent.records.trace import POSES

from browser import CHROMIUM, DRIVER, chromium
from recordings import HOSTILE, errands, knocked_tower


@pytest.fixture(scope="module")
def browser():
    if not (CHROMIUM and DRIVER):
        pytest.skip("needs Debian's chromium and chromium-driver")
    with chromium() as running:
        yield running


def report_of(trace):
    page = trace.parent / "report.html"
    assert main(["report", str(trace), "-o", str(page)]) == 0
    return page


@pytest.fixture(scope="module")
def tower(tmp_path_factory):
    knocked_tower(trace := tmp_path_factory.mktemp("tower") / "trace", origin=HOSTILE)
    return report_of(trace)


def centre_of(browser, selector, text):
    every = f"[...document.querySelectorAll('{selector}')]"
    found = f"{every}.find((each) => each.textContent.startsWith('{text}'))"
    box = browser.run(f"return {found}.getBoundingClientRect()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_slider_shows_beliefs_tree_and_map_of_each_moment(browser, tower):
    browser.open(tower)
    browser.slide_to(2.2)
    assert "(on b c)" in browser.texts("#beliefs .holds")
    assert browser.texts("#tree .row.ended") == ["✓ (pick-up b)", "✓ (stack b c)"]
    assert browser.texts("#tree .row.started") == ["▶ (pick-up a)"]
    assert centre_of(browser, ".box", "b")[1] < centre_of(browser, ".box", "c")[1]
    browser.slide_to(2.7)
    assert "(on b c)" not in browser.texts("#beliefs .holds")
    assert browser.texts("#tree .row.started") == ["▶ (pick-up b)"]
    assert centre_of(browser, ".box", "b")[1] == centre_of(browser, ".box", "c")[1]
    browser.type("#filter", "handempty")
    assert browser.texts("#beliefs .holds") == ["(handempty)"]
    assert not browser.complaints()


def test_the_timeline_marks_the_disturbance_and_its_diagnosis(browser, tower):
    browser.open(tower)
    (disturbance,) = browser.texts("#timeline .disturbance title")
    assert disturbance.startswith("2.5 s")
    assert "(not (on b c))" in disturbance
    assert "failed precondition" in browser.texts("#timeline .diagnosis title")[0]
    assert len(browser.texts("#timeline .action-bar.ended")) == 6
    browser.click("#timeline .disturbance")
    assert browser.texts("#now") == ["2.5 s"]
    browser.click("#next")
    assert browser.texts("#now") == ["3.5 s"]
    browser.click("#closer")
    assert len(browser.texts("#timeline .action-bar.ended")) < 6


def test_a_users_words_stay_text_and_nothing_is_fetched(browser, tower):
    browser.open(tower)
    assert HOSTILE in browser.texts("#tree .goal")[0]
    loaded = "performance.getEntriesByType('resource').length"
    assert browser.run(f"return [document.images.length, window.hit, {loaded}]") == [0, None, 0]
    assert not browser.complaints()


def test_the_map_moves_the_robot_between_places_and_shows_objects(browser, tmp_path):
    errands(tmp_path).achieve("(has cup)")
    trace = tmp_path / "trace"
    save_places(trace, Places({"hall": Place(0, 0), "lab": Place(4, 2)}, at=("at", "?r")))
    browser.open(report_of(trace), "#0.5")
    assert centre_of(browser, ".robot", "robot") == centre_of(browser, ".place", "hall")
    assert "in: cup, key" in browser.texts("#map .thing")
    browser.slide_to(2)
    assert centre_of(browser, ".robot", "robot") == centre_of(browser, ".place", "lab")
    assert browser.texts("#map .thing") == ["in: key"]

    poses = PoseLog(trace)
    for step in range(11):
        poses.note(step / 10, Pose(Position(0.4 * step, 0.2 * step, 0)))
    cup = ObjectPose("cup", Pose(Position(4, 1, 0)), 0.1, 0, 0)
    poses.note(0.7, ObjectPoses(0.7, (cup,), GripperState()))
    browser.open(report_of(trace), "#0.6")
    assert browser.texts(".robot") == ["robot at 2, 1"]
    assert not browser.texts("#map .object")
    browser.slide_to(0.8)
    assert len(browser.texts("#map .object")) == 1
    assert not browser.complaints()


def test_a_robot_that_stands_still_adds_nothing_to_the_trace(tmp_path):
    poses = PoseLog(tmp_path)
    for step in range(100):
        poses.note(step, Pose(Position(1 + 0.001 * (step % 2), 0, 0)))
    (log,) = tmp_path.glob(f"{POSES}.*")
    assert log.read_text().count("readings:Pose") == 1


def test_it_replaces_an_old_report_but_no_other_file(tower, tmp_path, capsys):
    report_of(tower.parent / "trace")
    (notes := tmp_path / "notes.html").write_text("mine")
    assert main(["report", str(tower.parent / "trace"), "-o", str(notes)]) == 2
    assert notes.read_text() == "mine"
    assert "holds something else" in capsys.readouterr().err
