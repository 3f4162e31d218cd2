"""Serves figures as interactive markers, in the protocol of RViz's InteractiveMarkers display."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from geometry_msgs.msg import Point
from visualization_msgs.msg import (
    InteractiveMarker,
    InteractiveMarkerControl,
    InteractiveMarkerFeedback,
    InteractiveMarkerPose,
    InteractiveMarkerUpdate,
    MenuEntry,
)
from visualization_msgs.srv import GetInteractiveMarkers

from bdi_agent.nodes.rviz.markers import body
from bdi_agent.nodes.rviz.names import FIGURES
from bdi_agent.rviz.console import MenuPick
from bdi_agent.rviz.picture import Choice, Figure

_QUEUE = 100


class FigureServer:
    def __init__(self, node: Any, frame: str, on_pick: Callable[[MenuPick], object]) -> None:
        self._frame = frame
        self._on_pick = on_pick
        self._shown: Mapping[str, Figure] = {}
        self._letters = 0.0
        self._sequence = 0
        self._listeners = 0
        self._ids: dict[Choice | str, int] = {}
        """A menu can change while it is open, so an entry's id never gets another meaning."""
        self._updates = node.create_publisher(InteractiveMarkerUpdate, f"{FIGURES}/update", _QUEUE)
        node.create_subscription(
            InteractiveMarkerFeedback, f"{FIGURES}/feedback", self._hear, _QUEUE
        )
        node.create_service(GetInteractiveMarkers, f"{FIGURES}/get_interactive_markers", self._list)

    def show(self, figures: Mapping[str, Figure], letters: float) -> None:
        listeners = self._updates.get_subscription_count()
        # A new client may have got its list before it could get the updates to that.
        known = self._shown if listeners <= self._listeners and letters == self._letters else {}
        update = InteractiveMarkerUpdate(type=InteractiveMarkerUpdate.UPDATE)
        update.erases = [name for name in self._shown if name not in figures]
        self._shown, self._letters, self._listeners = figures, letters, listeners
        for name, figure in figures.items():
            if name not in known or replace(known[name], position=figure.position) != figure:
                update.markers.append(self._marker(name, figure))
            elif known[name] != figure:
                update.poses.append(self._placed(InteractiveMarkerPose(name=name), figure))
        if update.markers or update.poses or update.erases:
            self._sequence = update.seq_num = self._sequence + 1
            self._updates.publish(update)

    def _list(self, _: Any, response: Any) -> Any:
        response.sequence_number = self._sequence
        response.markers = [self._marker(*named) for named in self._shown.items()]
        return response

    def _hear(self, feedback: Any) -> None:
        figure = self._shown.get(feedback.marker_name)
        if figure and feedback.event_type == InteractiveMarkerFeedback.MENU_SELECT:
            for choice in figure.menu:
                if self._id(choice) == feedback.menu_entry_id:
                    self._on_pick(MenuPick(feedback.marker_name, choice))
                    return

    def _marker(self, name: str, figure: Figure) -> Any:
        control = InteractiveMarkerControl(
            name="menu",
            interaction_mode=InteractiveMarkerControl.MENU,
            always_visible=True,
            markers=body(name, figure, self._letters),
        )
        marker = InteractiveMarker(
            name=name, scale=float(figure.size), controls=[control], menu_entries=self._menu(figure)
        )
        return self._placed(marker, figure)

    def _placed(self, message: Any, figure: Figure) -> Any:
        # Without a stamp, RViz needs no transform from any particular time.
        message.header.frame_id = self._frame
        message.pose.position = Point(**{k: float(v) for k, v in asdict(figure.position).items()})
        return message

    def _menu(self, figure: Figure) -> list[Any]:
        """Each submenu comes before its entries, as RViz requires."""
        entries: dict[int, Any] = {}
        for choice in figure.menu:
            parent = self._id(choice.submenu) if choice.submenu else 0
            if parent:
                entries.setdefault(parent, MenuEntry(id=parent, title=choice.submenu))
            id = self._id(choice)
            entries[id] = MenuEntry(id=id, parent_id=parent, title=choice.title)
        return [*entries.values()]

    def _id(self, entry: Choice | str) -> int:
        return self._ids.setdefault(entry, len(self._ids) + 1)
