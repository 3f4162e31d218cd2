"""Draws the robot, the places and the objects from the beliefs and the latest readings."""

import math
from dataclasses import astuple, replace
from typing import NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest
from bdi_agent.events.readings import ObjectPose, ObjectPoses, Pose
from bdi_agent.model.declared.places import Places
from bdi_agent.model.declared.rviz import THIS, RvizSpec
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, atoms
from bdi_agent.rviz import layout
from bdi_agent.rviz.layout import FADED
from bdi_agent.rviz.menus import domain_menu, menu_of
from bdi_agent.rviz.picture import CANCEL, ROBOT, Area, Choice, Figure, Shape
from bdi_agent.rviz.whereabouts import Footing, domain_supports, footing, is_in_doubt, remarks

USUAL_RADIUS = 0.2
_SECONDS_THAT_A_POSE_LASTS = 2.0


class _Believed(NamedTuple):
    """What the beliefs decide about the look of one figure."""

    footing: Footing
    in_doubt: bool
    label: str


class Scene:
    def __init__(
        self,
        spec: RvizSpec,
        places: Places,
        arena: Area | None = None,
        radius: float = USUAL_RADIUS,
    ) -> None:
        self.spec, self.places = spec, places
        self.beliefs = Replica()
        self._arena, self._radius = arena, radius
        self._seen: dict[str, ObjectPose] = {}
        self._held = ""
        self._lead = 0.0
        """Of our clock over the camera's."""
        self._robot: Figure | None = None
        self._posed_at: float | None = None
        self._believed: dict[str, _Believed] = {}
        self._menus: dict[str, tuple[Choice, ...]] = {}
        self._changed: set[Fact] = set()
        """Since the last frame."""
        self._model = self.beliefs.state.model

    def revise(self, event: BeliefChanges | BeliefSnapshot | Latest) -> None:
        self._changed.update(self.beliefs.take(event)[0])

    def see_objects(self, reading: ObjectPoses, now: float) -> None:
        self._seen = {
            seen.name: seen for seen in reading.objects if _is_finite(seen.pose, seen.size)
        }
        self._held, self._lead = reading.gripper.object, now - reading.stamp

    def see_robot(self, pose: Pose, now: float) -> None:
        if _is_finite(pose):
            at, yaw = pose.position, pose.orientation.yaw
            self._robot, self._posed_at = layout.robot_figure(at.x, at.y, yaw, self._radius), now

    def positions(self) -> dict[str, tuple[float, float]]:
        """Of the places, and of the objects that have poses."""
        seen = {name: (o.pose.position.x, o.pose.position.y) for name, o in self._seen.items()}
        return seen | {name: (place.x, place.y) for name, place in self.places.named.items()}

    def floor(self) -> Area:
        return self._arena or layout.floor_under(self.positions().values())

    def figures(self, now: float) -> dict[str, Figure]:
        believed = self._consult_beliefs()
        fixed = {
            name: layout.seen_figure(seen, self._is_stale(seen, now))
            for name, seen in self._seen.items()
            if name in believed
        }
        fixed |= layout.place_figures(self.places)
        fixed[ROBOT] = replace(self._robot_figure(now), menu=(CANCEL,))
        footings = {name: about.footing for name, about in believed.items()}
        figures = layout.with_the_rest(fixed, footings, self.floor())
        for name, about in believed.items():
            figure = replace(figures[name], label=about.label, menu=self._menus[name])
            doubted = about.in_doubt and figure.shape is Shape.OBJECT
            figures[name] = replace(figure, opacity=FADED) if doubted else figure
        return figures

    def _is_stale(self, seen: ObjectPose, now: float) -> bool:
        if seen.name == self._held:
            return False
        return not seen.seen_at or 0 < self.spec.fade_after < now - self._lead - seen.seen_at

    def _robot_figure(self, now: float) -> Figure:
        if self._posed_at is not None:
            sure = abs(now - self._posed_at) < _SECONDS_THAT_A_POSE_LASTS
        elif sure := bool(here := self._believed_place()):
            x, y, yaw, _ = self.places.named[here]
            self._robot = layout.robot_figure(x, y, yaw, self._radius)
        figure = self._robot or layout.robot_figure(*self.floor().centre, 0.0, self._radius)
        return figure if sure else replace(figure, opacity=FADED)

    def _believed_place(self) -> str:
        names = self.places.named if self.places.at else {}
        return next((name for name in names if self.beliefs.state.get(self.places.fact(name))), "")

    def _consult_beliefs(self) -> dict[str, _Believed]:
        beliefs, spec, model = self.beliefs, self.spec, self.beliefs.state.model
        if model is self._model and not self._changed:
            return self._believed
        orders = domain_menu(model) if spec.menu is None else spec.menu
        lies_at = domain_supports(model, self.places) if spec.lies_at is None else spec.lies_at
        supports = (*spec.carried, *lies_at)
        if model is not self._model:
            self._believed, self._menus = {}, {}
        menus = self._outdated([order.condition for order in orders])
        doubted = {name for fact in self._changed for name in fact[1:2]}
        others = self._outdated([*(each.condition for each in supports), *spec.labels]) | doubted
        self._model, self._changed = model, set()
        for name in (name for name in model.objects if name != self.places.between):
            if name in menus:
                self._menus[name] = menu_of(name, orders, beliefs.state)
            if name in others:
                self._believed[name] = _Believed(
                    footing(name, supports, beliefs),
                    is_in_doubt(name, beliefs),
                    "\n".join((name, *remarks(name, spec.labels, beliefs))),
                )
        return self._believed

    def _outdated(self, formulas: list[Formula]) -> set[str]:
        """The objects for which one of these formulas about `?this` may have another value now."""
        model, names = self.beliefs.state.model, set[str]()
        if model is not self._model:
            return set(model.objects)
        for atom in (atom for formula in formulas for atom in atoms(formula)):
            read = model.base_names(atom.name)
            if changed := [fact for fact in self._changed if fact[0] in read]:
                if THIS not in atom.terms or atom.name in model.derived:
                    return set(model.objects)
                names.update(fact[atom.terms.index(THIS)] for fact in changed)
        return names


def _is_finite(pose: Pose, size: float = 0.0) -> bool:
    return math.isfinite(sum((*astuple(pose.position), *astuple(pose.orientation), size)))
