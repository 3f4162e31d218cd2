"""Speaks RViz's side of its protocols, on the topics and with the QoS of a configuration file."""

import math

import yaml
from geometry_msgs.msg import Point, PointStamped, PoseStamped
from nav_msgs.msg import Path
from rclpy.qos import DurabilityPolicy, QoSProfile
from visualization_msgs.msg import (
    InteractiveMarkerFeedback,
    InteractiveMarkerUpdate,
    Marker,
    MarkerArray,
)
from visualization_msgs.srv import GetInteractiveMarkers

from bdi_agent.shipped import CONFIG

from graph import PATIENCE


class RvizClient:
    """Asserts what would make RViz show an error, or drop its markers and start again."""

    def __init__(self, client):
        """`client` is an AgentClient, whose node this one shares."""
        self._client, node = client, client.node
        manager = yaml.safe_load((CONFIG / "agent.rviz").read_text())["Visualization Manager"]
        self.frame = manager["Global Options"]["Fixed Frame"]
        self.markers, self.figures, self.path = {}, {}, []
        self._sequence, self._updates = None, []
        entries = {}
        for entry in (*manager["Displays"], *manager["Tools"]):
            entries.setdefault(entry["Class"].removeprefix("rviz_default_plugins/"), entry)

        def topic(name):
            written = entries[name]["Topic"]
            durability = written.get("Durability Policy", "Volatile").upper().replace(" ", "_")
            return written["Value"], QoSProfile(depth=5, durability=DurabilityPolicy[durability])

        for kind, name, take in (
            (MarkerArray, "MarkerArray", self._draw),
            (Path, "Path", self._trace),
        ):
            node.create_subscription(kind, topic(name)[0], take, topic(name)[1])
        self._goals = node.create_publisher(PoseStamped, *topic("SetGoal"))
        self._points = node.create_publisher(PointStamped, *topic("PublishPoint"))
        space = entries["InteractiveMarkers"]["Interactive Markers Namespace"]
        self._feedback = node.create_publisher(InteractiveMarkerFeedback, f"{space}/feedback", 100)
        node.create_subscription(InteractiveMarkerUpdate, f"{space}/update", self._update, 100)
        listed = client.query(GetInteractiveMarkers, f"{space}/get_interactive_markers")
        self._add(listed.markers)
        self._sequence = listed.sequence_number
        early, self._updates = self._updates, None
        self._first = True
        for update in early:
            self._update(update)

    def wait(self, until):
        assert self._client.wait(until, PATIENCE), f"RViz still says: {self.caption}"

    @property
    def caption(self):
        return "\n".join(marker.text for marker in self.markers.values() if marker.text)

    def spot(self, name):
        position = self.figures[name].pose.position
        return position.x, position.y

    def opacity(self, name):
        return self.figures[name].controls[0].markers[0].color.a

    def label(self, name):
        return "".join(marker.text for marker in self.figures[name].controls[0].markers)

    def menu(self, name):
        return {entry.title: entry.id for entry in self.figures[name].menu_entries}

    def choose(self, name, title):
        self.wait(lambda: title in self.menu(name))
        entry_id = self.menu(name)[title]
        for event in (InteractiveMarkerFeedback.MOUSE_DOWN, InteractiveMarkerFeedback.MENU_SELECT):
            feedback = InteractiveMarkerFeedback(
                marker_name=name, event_type=event, menu_entry_id=entry_id
            )
            self._send(self._feedback, feedback)

    def set_goal(self, x, y):
        goal = PoseStamped()
        goal.pose.position = Point(x=x, y=y)
        self._send(self._goals, goal)

    def click(self, x, y):
        self._send(self._points, PointStamped(point=Point(x=x, y=y)))

    def _send(self, publisher, message):
        self.wait(publisher.get_subscription_count)
        message.header.frame_id = self.frame
        publisher.publish(message)

    def _trace(self, path):
        assert path.header.frame_id == self.frame
        self.path = [(step.pose.position.x, step.pose.position.y) for step in path.poses]

    def _draw(self, array):
        assert len({(marker.ns, marker.id) for marker in array.markers}) == len(array.markers)
        for marker in array.markers:
            assert marker.header.frame_id == self.frame
            self.markers[marker.ns, marker.id] = _checked(marker)

    def _update(self, update):
        assert update.type == InteractiveMarkerUpdate.UPDATE
        if self._updates is not None:
            self._updates.append(update)
            return
        if self._first and update.seq_num <= self._sequence:
            return
        assert self._first or update.seq_num == self._sequence + 1
        self._first, self._sequence = False, update.seq_num
        self._add(update.markers)
        for moved in update.poses:
            self.figures[moved.name].pose = moved.pose
        for name in update.erases:
            self.figures.pop(name, None)

    def _add(self, figures):
        for figure in figures:
            assert figure.header.frame_id == self.frame
            assert math.isfinite(figure.pose.position.x + figure.pose.position.y)
            (control,) = figure.controls
            assert control.interaction_mode == control.MENU
            assert not any(_checked(marker).header.frame_id for marker in control.markers)
            earlier = {0}
            for entry in figure.menu_entries:
                assert entry.parent_id in earlier
                assert entry.id not in earlier
                # The other kinds of entry make RViz run a program.
                assert entry.command_type == entry.FEEDBACK
                earlier.add(entry.id)
            self.figures[figure.name] = figure


def _checked(marker):
    assert marker.action == Marker.ADD
    assert min(marker.scale.x, marker.scale.y, marker.scale.z, marker.color.a) > 0
    if marker.type == Marker.TEXT_VIEW_FACING:
        assert marker.text
        assert marker.scale.x < marker.scale.z
    return marker
