"""Places in an agent file, judged by the built-in world."""

import pytest

from bdi_agent.agent import Agent
from bdi_agent.events.goals import Outcome
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.locator import Locator

_DECLARED = """(define (domain rounds) (:types robot spot)
  (:predicates (parked ?r - robot ?s - spot) (road ?a ?b - spot) (seen ?s - spot))"""
_MOVE = ":parameters (?r - robot ?a ?b - spot)"
_LOOK = """(:action look :parameters (?r - robot ?s - spot) :precondition (parked ?r ?s)
  :effect (seen ?s))"""
_PLAIN = f"""(:action move {_MOVE} :precondition (and (parked ?r ?a) (road ?a ?b))
  :effect (and (not (parked ?r ?a)) (parked ?r ?b))) {_LOOK}"""
PLAIN = f"{_DECLARED} {_PLAIN})"
DURATIVE = f"""{_DECLARED} (:durative-action move {_MOVE} :duration (= ?duration 5)
  :condition (and (at start (parked ?r ?a)) (over all (road ?a ?b)))
  :effect (and (at start (not (parked ?r ?a))) (at end (parked ?r ?b)))) {_LOOK})"""
HIERARCHICAL = f"""{_DECLARED} (:task visit :parameters (?s - spot))
  (:method next-door {_MOVE} :task (visit ?b) :precondition (and (parked ?r ?a) (road ?a ?b))
    :ordered-subtasks (and (move ?r ?a ?b) (look ?r ?b))) {_PLAIN})"""
AGENT = """domain: domain.pddl
objects: {robot: [rob]}
places:
  at: (parked rob ?spot)
  named:
    a: {at: [0, 0]}
    far: {at: [3, 30]}
    b: {at: [2, 0]}
    c: {at: [4, 0]}
    d: {at: [6, 0]}
facts: (road a far) (road far d) (road a b) (road b c) (road c d)
"""


def load(folder, domain=PLAIN, agent=AGENT):
    (folder / "domain.pddl").write_text(domain)
    (folder / "agent.yaml").write_text(agent)
    return load_agent(folder)


def deeds(agent):
    return [" ".join(deed.call) for deed in agent.world.history]


def test_takes_the_way_that_is_shorter_though_it_has_more_steps(tmp_path):
    agent = Agent(load(tmp_path))
    agent.achieve("(parked rob d)")
    assert deeds(agent) == ["move rob a b", "move rob b c", "move rob c d"]


@pytest.mark.parametrize("order", [1, -1])
def test_carries_nothing_off_just_to_get_somewhere(tmp_path, order):
    go, there = "(not (parked ?r ?a)) (parked ?r ?b)", "(parked ?r ?a)"
    actions = [
        f"(:action move {_MOVE} :precondition {there} :effect (and {go}))",
        f"""(:action tow {_MOVE} :precondition (and {there} (seen ?a))
          :effect (and {go} (not (seen ?a)) (seen ?b)))""",
        f"(:action look {_MOVE} :precondition (and {there} (seen ?a)) :effect (road ?a ?b))",
    ]
    domain = f"{_DECLARED} {' '.join(actions[::order])})"
    agent = Agent(load(tmp_path, domain, AGENT.replace("facts:", "facts: (seen a)")))
    agent.achieve("(parked rob b)")
    assert deeds(agent) == ["move rob a b"]


@pytest.mark.parametrize(
    ("domain", "goal"),
    [(PLAIN, "(seen {})"), (DURATIVE, "(seen {})"), (HIERARCHICAL, "(visit {})")],
)
@pytest.mark.parametrize("spot", ["b", "a"])
def test_goes_on_or_back_from_half_way(tmp_path, domain, goal, spot):
    spec = load(tmp_path, domain)
    agent, locator = Agent(spec), Locator(spec.places)
    locator.move(Point(0, 0), 0)
    (half_way,) = locator.move(Point(1.2, 0), 1)
    agent.world.state.restore(dict(half_way.values))
    agent.send(half_way)
    assert agent.achieve(goal.format(spot)).outcome is Outcome.ACHIEVED
    assert deeds(agent) == [f"move rob a {spot}", f"look rob {spot}"]


def test_a_pose_that_jitters_at_the_edge_of_a_place_changes_no_belief(tmp_path):
    locator = Locator(load(tmp_path).places)
    reports = [locator.move(Point(x, 0), 0) for x in (0, 0.49, 0.51, 0.49, 0.51, 0.45, 0.3)]
    assert [bool(report) for report in reports] == [True, False, True, False, False, False, True]


def test_a_robot_that_is_set_down_elsewhere_has_come_from_the_nearest_place(tmp_path):
    locator = Locator(load(tmp_path).places)
    locator.move(Point(0, 0), 0)
    (report,) = locator.move(Point(3, 28), 1)
    assert [fact for fact, value in report.values if value] == [("came-from", "rob", "far")]


def test_gives_distances_and_rooms_to_a_domain_that_declares_them(tmp_path):
    domain = """(define (domain lab) (:types place) (:functions (distance ?a ?b - place))
      (:predicates (robot-at ?p - place) (same-room ?a ?b - place)))"""
    (tmp_path / "places.yaml").write_text(
        "a: {at: [0, 0], room: Lab}\nb: {at: [3, 4], room: lab}\nno: {at: [9, 9]}"
    )
    spec = load(tmp_path, domain, "domain: domain.pddl\nplaces: places.yaml")
    assert spec.facts["distance", "b", "a"] == 5
    assert spec.facts["same-room", "a", "b"]
    assert ("same-room", "a", "no") not in spec.facts
    assert spec.simulation.facts["robot-at", "a"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    far:", "    rob:", r"agent.yaml:7:5: 'rob' has type robot"),
        ("    far:", "    far away:", "7:5: a place's name is one word"),
        ("    far:", "    A:", "7:5: 'a' is already given"),
        ("[3, 30]", "[nan, 30]", "agent.yaml:7:"),
        ("(parked rob ?spot)", "(parked ?r ?spot)", "4:7: expected a stored fact with one"),
        ("  at: (parked rob ?spot)\n", "", r"3:1: which fact .* `at: \(parked \?r \?b\)`"),
        ("  named:", "  start: e\n  named:", "5:3: unknown place 'e'"),
        ("  named:", "  file: absent.yaml\n  named:", "bdi place add"),
        ("facts:", "robot: turtlebot5\nfacts:", "did you mean 'turtlebot4'"),
    ],
)
def test_says_where_a_place_is_wrongly_given(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, agent=AGENT.replace(old, new))
