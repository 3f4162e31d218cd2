"""RViz's console, wired to a whole agent in process."""

import math
from dataclasses import replace

import pytest

from bdi_agent.events.actors import Intentions
from bdi_agent.events.beliefs import BeliefChanges, ChangeObjects, SnapshotWanted, Tell
from bdi_agent.events.goals import Conclusion
from bdi_agent.events.part import Begin
from bdi_agent.events.readings import GripperState, ObjectPose, ObjectPoses, Pose, Position
from bdi_agent.events.skills import Halt
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.places import Place, Places
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.rviz.console import Console, GoalClick, MenuPick, PointClick
from bdi_agent.rviz.picture import ROBOT
from bdi_agent.rviz.scene import Scene

from missions import Mission, agent_mission, blocks

COURIER = """
(define (domain courier)
  (:types place item)
  (:predicates (robot-at ?p - place) (at ?i - item ?p - place) (holding ?i - item)
               (belongs ?i - item ?p - place))
  (:action drive :parameters (?from ?to - place) :precondition (robot-at ?from)
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action pick :parameters (?i - item ?p - place) :precondition (and (robot-at ?p) (at ?i ?p))
    :effect (and (holding ?i) (not (at ?i ?p))))
  (:action put :parameters (?i - item ?p - place) :precondition (and (robot-at ?p) (holding ?i))
    :effect (and (at ?i ?p) (not (holding ?i)))))
"""
ROOMS = {"hall": Place(0, 0), "lab": Place(6, 0), "store": Place(6, 8)}


class Desk:
    """A person at RViz."""

    def __init__(self, mission, places=None):
        self.mission = mission
        spec = mission.spec
        self.console = Console(Scene(spec.rviz, places or spec.places or Places({})))
        self._heard = 0
        self.do(Begin(1))

    def do(self, event):
        for output in self.console.handle(event, self.mission.now):
            if isinstance(output, SnapshotWanted):
                self.do(self.mission.consult(output))
            else:
                self.mission.send(output)

    def look(self):
        events, self._heard = self.mission.events[self._heard :], len(self.mission.events)
        for _, event in events:
            if isinstance(event, BeliefChanges | Conclusion):
                self.do(event)
        self.do(Intentions(tuple(self.mission.deliberation.summaries())))
        return self.console.picture(self.mission.now)

    def figure(self, name):
        return self.look().figures[name]

    def spot(self, name):
        position = self.figure(name).position
        return position.x, position.y

    def titles(self, name):
        return [choice.title for choice in self.figure(name).menu]

    def pick(self, name, title):
        (choice,) = (choice for choice in self.figure(name).menu if choice.title == title)
        self.do(MenuPick(name, choice))

    def wait(self):
        self.mission.run_for(600)


def courier(folder, more="", items="parcel"):
    agent = f"objects: {{place: [hall, lab, store], item: [{items}]}}\n"
    agent += "facts: (robot-at hall) (at parcel lab) (belongs parcel store)\n"
    mission = agent_mission(folder, COURIER, agent + more)
    return Desk(mission, Places(ROOMS, ("robot-at", "?p")))


def hunt():
    agent = load_agent("treasure_hunt")
    secrets = (
        "sells sears map, sells sears shovel, treasure-at pond, "
        "marked oak, marked ruin, marked pond, ringed oak"
    )
    facts = agent.facts | {tuple(fact.split()): True for fact in secrets.split(",")}
    simulation = replace(agent.simulation, facts=facts, secrets=None)
    return Desk(Mission(replace(agent, simulation=simulation)))


def sighting(now, seen_at, held="", x=1.0):
    seen = ObjectPose("a", Pose(Position(x, 2.0, 0.05)), 0.1, seen_at, seen_at)
    return ObjectPoses(now, (seen,), GripperState(bool(held), held))


def test_a_blocks_menu_puts_it_on_another_block_and_fetches_it():
    desk = Desk(blocks("a c", "b", "d"))
    others = ["put on b", "put on c", "put on d"]
    assert desk.titles("a") == [*others, "put on the floor", "fetch", "cancel"]
    desk.pick("a", "put on b")
    desk.wait()
    assert desk.mission.shows("(on a b)")
    assert desk.spot("a") == desk.spot("b")
    assert desk.figure("a").position.z > desk.figure("b").position.z
    assert "(on a b) achieved" in desk.look().caption.text

    desk.pick("d", "fetch")
    desk.wait()
    assert desk.mission.shows("(holding d)")
    assert desk.spot("d") == desk.spot(ROBOT)


def test_the_caption_shows_the_goal_the_running_action_and_the_next():
    desk = Desk(blocks("a c", "b", "d", known=True))
    assert desk.look().caption.text == "idle"
    desk.mission.submit("(on a b)")
    desk.mission.run_until_started("(unstack c a)")
    goal, now, then = desk.look().caption.text.splitlines()
    assert "(on a b)" in goal
    assert now == "now (unstack c a)"
    assert "(stack a b)" in then
    desk.do(Halt(True, "by hand"))
    assert desk.look().caption.text.startswith("STOPPED by hand")


def test_cancel_ends_the_errands_about_that_object_and_no_others():
    desk = Desk(blocks("a", "b", "c", "d", known=True))
    guard = desk.mission.submit("(on a d)", kind=GoalKind.AVOID)
    desk.mission.submit("(on a b)")
    desk.mission.submit("(on c d)")
    desk.pick("a", "cancel")
    desk.wait()
    assert desk.mission.shows("(and (not (on a b)) (on c d))")
    desk.pick("b", "put on c")
    desk.pick(ROBOT, "cancel")
    desk.wait()
    assert desk.mission.shows("(not (on b c))")
    assert guard not in desk.mission.conclusions


def test_cancel_also_ends_a_task_from_that_menu_which_does_not_name_the_object():
    desk = hunt()
    desk.pick("treasure", "fetch")
    desk.pick("treasure", "cancel")
    desk.wait()
    assert desk.mission.shows("(not (have map))")


def test_an_object_fades_when_it_has_not_been_seen_lately_unless_it_is_held():
    desk = Desk(blocks("a", "b", "c", "d", known=True))
    desk.do(sighting(1000.0, seen_at=999.0))
    assert desk.spot("a") == (1.0, 2.0)
    assert desk.figure("a").opacity == 1
    desk.mission.run_for(31)
    assert desk.figure("a").opacity < 0.5
    desk.do(sighting(1031.0, seen_at=999.0, held="a"))
    assert desk.figure("a").opacity == 1


def test_an_object_fades_while_facts_about_it_are_unknown():
    desk = Desk(blocks("a", "b", "c", "d"))
    assert desk.figure("a").opacity < 0.5
    desk.mission.achieve("(look a)")
    assert desk.figure("a").opacity == 1


def test_a_pose_that_is_no_number_is_not_drawn():
    desk = Desk(blocks("a", "b", "c", "d"))
    desk.do(sighting(1.0, 1.0, x=math.nan))
    desk.do(Pose(Position(math.inf, 0.0, 0.0)))
    assert all(map(math.isfinite, (*desk.spot("a"), *desk.spot(ROBOT))))


def test_the_robot_is_drawn_at_its_pose_and_fades_when_that_stops_coming(tmp_path):
    desk = courier(tmp_path)
    desk.do(Pose(Position(3.0, 1.0, 0.0)))
    assert (desk.spot(ROBOT), desk.figure(ROBOT).opacity) == ((3.0, 1.0), 1)
    desk.mission.run_for(5)
    assert desk.figure(ROBOT).opacity < 0.5


def test_the_treasure_is_drawn_faded_where_it_most_probably_is():
    desk = hunt()
    sites = {desk.spot(site) for site in ("oak", "mill", "ruin", "pond")}
    assert desk.spot("treasure") not in sites
    desk.mission.achieve("(map-read)")
    assert desk.spot("treasure") == desk.spot("oak")
    assert desk.figure("treasure").opacity < 0.5
    assert desk.figure("oak").label == "oak\ntreasure-at 60%"


@pytest.mark.parametrize("goal", ["(find-treasure)", "(have treasure)"])
@pytest.mark.parametrize(("clicked", "first"), [(False, "oak"), (True, "pond")])
def test_the_robot_digs_first_at_the_site_that_a_click_marks(goal, clicked, first):
    desk = hunt()
    if clicked:
        x, y = desk.spot("pond")
        desk.do(PointClick(x - 0.3, y + 0.2))
        assert "pointed-out" in desk.figure("pond").label
    desk.mission.achieve(goal)
    assert next(deed for deed in desk.mission.deeds() if "dig" in deed) == f"dig {first}"


def test_a_mark_can_be_taken_away():
    desk = hunt()
    assert "take the mark away" not in desk.titles("mill")
    desk.do(PointClick(*desk.spot("mill")))
    desk.pick("mill", "take the mark away")
    assert "pointed-out" not in desk.figure("mill").label


def test_the_goal_tool_interrupts_the_hunt_which_then_goes_on():
    desk = hunt()
    desk.pick("treasure", "fetch")
    desk.do(GoalClick(*desk.spot("mill")))
    desk.wait()
    assert desk.mission.deeds()[0] == "go mill"
    assert desk.mission.shows("(and (have treasure) (at home))")


def test_without_an_rviz_section_the_goal_tool_goes_to_the_nearest_place(tmp_path):
    desk = courier(tmp_path)
    desk.do(GoalClick(5.5, 7.0))
    desk.wait()
    assert desk.mission.shows("(robot-at store)")
    assert desk.spot(ROBOT) == (6, 8)


def test_a_new_destination_replaces_the_last(tmp_path):
    desk = courier(tmp_path)
    desk.do(GoalClick(6.0, 8.0))
    desk.do(GoalClick(6.0, 0.0))
    desk.wait()
    assert desk.mission.deeds() == ["drive hall lab"]


@pytest.mark.parametrize(
    ("click", "news"),
    [(GoalClick(6.0, 3.0), "lab is 3.0 m away"), (PointClick(6.0, 0.0), "clicked_point")],
)
def test_a_click_that_means_nothing_moves_nothing_and_says_why(tmp_path, click, news):
    desk = courier(tmp_path)
    desk.do(click)
    desk.wait()
    assert desk.mission.deeds() == []
    assert news in desk.look().caption.text


def test_without_an_rviz_section_the_domain_gives_menus_and_whereabouts(tmp_path):
    desk = courier(tmp_path)
    assert desk.spot("parcel") == (6, 0)
    places = [f"(at parcel {place})" for place in ROOMS]
    assert desk.titles("parcel") == [*places, "(holding parcel)", "cancel"]
    desk.pick("parcel", "(at parcel hall)")
    desk.wait()
    assert desk.mission.shows("(at parcel hall)")
    assert desk.spot("parcel") == (0, 0)


def test_objects_that_come_and_go_are_drawn_and_a_long_menu_gets_a_submenu(tmp_path):
    menu = "rviz:\n  menu:\n    bring ?item here:\n      achieve: (at ?item ?this)\n"
    desk = courier(tmp_path, menu, items="parcel, i1, i2, i3, i4, i5")
    assert {choice.submenu for choice in desk.figure("lab").menu} == {""}
    desk.mission.consult(ChangeObjects(add="mug - item"))
    assert desk.figure("lab").menu[0].submenu == "bring ... here"
    assert len({desk.spot(name) for name in ("mug", "i1", "i2", "i3", "i4", "i5")}) == 6
    desk.mission.consult(ChangeObjects(remove="mug"))
    assert "mug" not in desk.look().figures


def test_objects_believed_to_lie_on_each_other_are_both_drawn():
    desk = Desk(blocks("a", "b", "c", "d", known=True))
    desk.mission.consult(Tell("(on a b) (on b a)"))
    assert desk.spot("a") == desk.spot("b")


def test_a_desire_that_waits_for_its_occasion_outlasts_a_cancel(tmp_path):
    desk = courier(tmp_path, "desires:\n  rest:\n    achieve: (robot-at hall)\n    when: idle\n")
    assert desk.look().caption.text == "idle"
    desk.pick(ROBOT, "cancel")
    desk.do(GoalClick(6.0, 0.0))
    desk.wait()
    assert desk.mission.deeds() == ["drive hall lab", "drive lab hall"]


def test_on_a_large_map_the_caption_stays_with_the_robot(tmp_path):
    desk = courier(tmp_path)
    desk.do(Pose(Position(5.0, -1.0, 0.0)))
    assert math.dist(desk.look().caption.over, (5, -1)) < 2


@pytest.mark.parametrize(
    ("mission", "goal"),
    [(lambda: Desk(blocks("a c", "b", "d")), "(and (on a b) (on b c))"), (hunt, "(find-treasure)")],
)
def test_each_frame_is_what_a_console_that_has_just_started_would_draw(mission, goal):
    desk = mission()
    id = desk.mission.submit(goal)
    while id not in desk.mission.conclusions:
        desk.mission.run_for(1)
        ours, fresh = desk.look().figures, Desk(desk.mission).look().figures
        assert [(f.label, f.menu, f.opacity) for f in ours.values() if f.label] == [
            (f.label, f.menu, f.opacity) for f in fresh.values() if f.label
        ]
        placed = [name for name in ours if name != ROBOT]
        assert [ours[name].position.z for name in placed] == [fresh[n].position.z for n in placed]
