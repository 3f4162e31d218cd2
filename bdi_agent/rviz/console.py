"""The part behind RViz: it turns clicks into goals and facts, and says what the agent intends."""

import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from bdi_agent.events.actors import Intentions
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest, SnapshotWanted, Tell
from bdi_agent.events.goals import Cancel, Conclusion, GoalState, GoalSummary, Submit
from bdi_agent.events.part import Begin
from bdi_agent.events.readings import ObjectPoses, Pose
from bdi_agent.events.skills import Halt
from bdi_agent.model.declared.rviz import Order
from bdi_agent.model.declared.wishes import GoalKind, Wish
from bdi_agent.rviz.layout import caption_spot
from bdi_agent.rviz.menus import choices, going_to
from bdi_agent.rviz.picture import CANCEL, ROBOT, Caption, Choice, Picture
from bdi_agent.rviz.scene import Scene

_COLUMNS = 72
_MOST_GOALS = 4
_STEPS_AHEAD = 3
_ERRANDS = (GoalKind.ACHIEVE, GoalKind.PERFORM)


@dataclass(frozen=True, slots=True)
class GoalClick:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PointClick:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MenuPick:
    name: str
    choice: Choice


@dataclass(frozen=True, slots=True)
class News:
    """The last line of the caption."""

    text: str


class Console:
    wake_at = None

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._goals: dict[str, GoalSummary] = {}
        self._sent: dict[str, MenuPick] = {}
        """The goals from here that have not ended."""
        self._trip = ""
        """The goal tool's latest goal."""
        self._halt = Halt(False)
        self._news = ""
        self._count = 0

    def handle(self, event: object, now: float) -> Sequence[object]:
        scene = self._scene
        match event:
            case Begin(epoch):
                self._count = epoch
            case BeliefChanges() | BeliefSnapshot() | Latest():
                scene.revise(event)
            case ObjectPoses():
                scene.see_objects(event, now)
            case Pose():
                scene.see_robot(event, now)
            case Intentions(goals):
                self._goals = {goal.id: goal for goal in goals if self._is_afoot(goal)}
            case Conclusion():
                self._conclude(event)
            case Halt():
                self._halt = event
            case News(text):
                self._news = text
            case GoalClick(x, y):
                return self._travel(x, y)
            case PointClick(x, y):
                pick = self._nearest("clicked_point", scene.spec.clicked_point, x, y)
                return self._carry_out(pick) if pick else []
            case MenuPick():
                return self._carry_out(event)
        return [SnapshotWanted()] if scene.beliefs.has_a_gap else []

    def picture(self, now: float) -> Picture:
        figures, floor = self._scene.figures(now), self._scene.floor()
        over = caption_spot(floor, figures[ROBOT].position)
        return Picture(figures, floor, Caption(self._caption(), over))

    def _is_afoot(self, goal: GoalSummary) -> bool:
        """A desire that only waits for its occasion is neither shown nor cancelled."""
        desires = (desire.name for desire in self._scene.beliefs.state.model.desires)
        return not (goal.state.is_final or (goal.state is GoalState.WAITING and goal.id in desires))

    def _travel(self, x: float, y: float) -> list[object]:
        """A new destination replaces the last, as in Nav2."""
        order = self._scene.spec.goal_tool or going_to(self._scene.places)
        if not (pick := self._nearest("goal_tool", order, x, y)):
            return []
        replaced = [Cancel(self._trip)] if self._trip in self._sent else []
        outputs = self._carry_out(pick)
        self._trip = next((sent.id for sent in outputs if isinstance(sent, Submit)), "")
        return [*replaced, *outputs]

    def _nearest(self, key: str, order: Order | None, x: float, y: float) -> MenuPick | None:
        scene = self._scene
        if order is None:
            self._news = f"this tool does nothing; give the agent file an rviz: {key}"
            return None
        near = sorted((math.dist((x, y), at), name) for name, at in scene.positions().items())
        self._news = "nothing that this tool applies to has a position"
        for distance, name in near:
            if offered := choices(order, name, scene.beliefs.state):
                if distance <= scene.spec.reach:
                    return MenuPick(name, offered[0])
                self._news = f"{name} is {distance:.1f} m away; click within {scene.spec.reach} m"
                break
        return None

    def _carry_out(self, pick: MenuPick) -> list[object]:
        choice = pick.choice
        if choice == CANCEL:
            ids = self._errands_about(pick.name)
            self._news = "cancelling" if ids else "there is nothing to cancel"
            return [*map(Cancel, ids)]
        if choice.facts:
            self._news = f"told {choice.facts}"
            return [Tell(choice.facts)]
        self._count += 1
        id = f"rviz-{self._count % 16**6:06x}"
        self._sent[id], self._news = pick, f"sent {choice.goal}"
        wish = Wish(choice.goal, priority=choice.priority)
        return [Submit(id, wish, "RViz", self._scene.beliefs.revision)]

    def _errands_about(self, name: str) -> list[str]:
        """Goals that stand guard, such as one to keep the battery charged, are left alone."""
        texts = {id: goal.goal for id, goal in self._goals.items() if goal.kind in _ERRANDS}
        texts |= {id: pick.choice.goal for id, pick in self._sent.items()}
        its_own = {id for id, pick in self._sent.items() if pick.name == name}
        argument = re.compile(rf"\s{re.escape(name)}[\s)]", re.IGNORECASE)
        return [id for id in texts if name == ROBOT or id in its_own or argument.search(texts[id])]

    def _conclude(self, conclusion: Conclusion) -> None:
        sent, held = self._sent.pop(conclusion.id, None), self._goals.pop(conclusion.id, None)
        goal = sent.choice.goal if sent else held.goal if held else conclusion.id
        reason = f": {conclusion.reason}" if conclusion.reason else ""
        self._news = f"{goal} {conclusion.outcome}{reason}"

    def _caption(self) -> str:
        lines = [f"STOPPED {self._halt.reason}"] if self._halt.stopped else []
        if self._scene.beliefs.behind:
            lines.append("waiting for the agent")
        goals = sorted(self._goals.values(), key=lambda g: (not g.running, g.kind not in _ERRANDS))
        for goal in goals[:_MOST_GOALS]:
            lines.append(f"{goal.kind} {goal.goal}: {goal.state}")
            lines.append(f"now {' '.join(goal.running)}" if goal.running else goal.reason)
            if goal.steps:
                more = " ..." if goal.steps[_STEPS_AHEAD:] else ""
                lines.append(f"then {' '.join(goal.steps[:_STEPS_AHEAD])}{more}")
        if hidden := goals[_MOST_GOALS:]:
            lines.append(f"and {len(hidden)} more goals")
        lines = [*(lines or ["idle"]), self._news]
        return "\n".join(textwrap.fill(line, _COLUMNS, max_lines=2) for line in lines if line)
