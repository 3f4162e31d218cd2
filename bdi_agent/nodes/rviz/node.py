"""The `rviz_console` node."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from geometry_msgs.msg import PointStamped, PoseStamped
from rclpy.qos import qos_profile_sensor_data
from visualization_msgs.msg import MarkerArray

from bdi_agent import srv
from bdi_agent.events.actors import Intentions
from bdi_agent.events.beliefs import Tell
from bdi_agent.events.goals import Cancel, Conclusion, Outcome, Submit
from bdi_agent.events.readings import Pose
from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.mind_shell import follow_beliefs
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import from_message, to_message
from bdi_agent.nodes.robot_topics import OBJECT_POSES, ROBOT_POSE
from bdi_agent.nodes.rviz import markers, names
from bdi_agent.nodes.rviz.figure_server import FigureServer
from bdi_agent.robot.profile import profile_of
from bdi_agent.rviz.console import Console, GoalClick, News, PointClick
from bdi_agent.rviz.layout import letter_height
from bdi_agent.rviz.picture import Area, Caption
from bdi_agent.rviz.scene import USUAL_RADIUS, Scene

_FRAME_PERIOD = 0.2
# A restart of deliberation, or a lost answer, brings no notice.
_SECONDS_BETWEEN_QUESTIONS = 2.0
_ABSENT = News("not sent: the agent does not answer")


class ConsoleNode(Shell):
    def __init__(self) -> None:
        super().__init__("rviz_console")
        agent = load_agent(self.agent_parameter())
        profile = profile_of(agent)
        arena, self._frame = profile.given.arena, profile.pose.frame
        floor = Area(arena.centre, arena.size) if arena else None
        self._obstacles = (
            [Area(o.centre, o.size) for o in arena.obstacles.values()] if arena else []
        )
        radius = profile.given.base.radius if profile.given.base else USUAL_RADIUS
        self._console = Console(Scene(agent.rviz, profile.places, floor, radius))
        self._figures = FigureServer(self, self._frame, self.deliver)
        self._markers = self.create_publisher(MarkerArray, names.MARKERS, topics.LATCHED)
        self._backdrop: tuple[Area, Caption] | None = None

        self._intentions = self.create_client(srv.GetIntentions, topics.GET_INTENTIONS)
        self._question: Any = None
        self._asked_at = -math.inf
        self.listen(topics.NOTICES, self._stir)
        for topic in (topics.CONCLUSIONS, topics.HALT, OBJECT_POSES):
            self.listen(topic)
        follow_beliefs(self)
        self.create_subscription(PoseStamped, ROBOT_POSE, self._on_pose, qos_profile_sensor_data)

        self.create_subscription(PoseStamped, names.GOAL, self._on_goal, 5)
        self.create_subscription(PointStamped, names.CLICKED_POINT, self._on_point, 5)
        raised = topics.RAISED_GOALS
        self._goals = self.create_publisher(raised.message_type, raised.name, raised.qos)
        self.route(Submit, self._submit)
        self.route(
            Cancel, partial(self._call, self.create_client(srv.CancelGoal, topics.CANCEL_GOAL))
        )
        self.route(Tell, partial(self._call, self.create_client(srv.Tell, topics.TELL)))
        self.restart_on_reload()
        self.host(self._console)
        self.steady_timer(_FRAME_PERIOD, self._draw).reset()

    def _draw(self) -> None:
        self._ask_for_intentions()
        picture = self._console.picture(self.now())
        self._figures.show(picture.figures, letter_height(picture.floor))
        if self._backdrop != (picture.floor, picture.caption):
            self._backdrop = picture.floor, picture.caption
            self._markers.publish(
                markers.backdrop(self._frame, picture.floor, self._obstacles, picture.caption)
            )

    def _stir(self, _: Any) -> None:
        self._asked_at = -math.inf

    def _ask_for_intentions(self) -> None:
        if time.monotonic() - self._asked_at > _SECONDS_BETWEEN_QUESTIONS:
            self._asked_at = time.monotonic()
            if self._question:
                self._intentions.remove_pending_request(self._question)
            self._question = self._intentions.call_async(srv.GetIntentions.Request())
            self._question.add_done_callback(
                lambda answer: self.deliver(from_message(answer.result(), Intentions))
            )

    def _on_pose(self, message: Any) -> None:
        self.deliver(from_message(message.pose, Pose))

    def _on_goal(self, message: Any) -> None:
        self._click(GoalClick, message.header.frame_id, message.pose.position)

    def _on_point(self, message: Any) -> None:
        self._click(PointClick, message.header.frame_id, message.point)

    def _click(self, click: Callable[[float, float], object], frame: str, at: Any) -> None:
        if frame.lstrip("/") != self._frame:
            self.deliver(News(f"not sent: set RViz's Fixed Frame to {self._frame}, not '{frame}'"))
        elif math.isfinite(at.x + at.y):
            self.deliver(click(at.x, at.y))

    # Neither of these waits for an absent agent, which would act on the click much later.

    def _submit(self, goal: Submit) -> None:
        if self._intentions.service_is_ready() and self._goals.get_subscription_count():
            self._goals.publish(to_message(goal, topics.RAISED_GOALS.message_type))
        else:
            self.deliver(Conclusion(goal.id, Outcome.FAILED, "the agent does not answer"))

    def _call(self, client: Any, request: Cancel | Tell) -> None:
        def answered(answer: Any) -> None:
            if not answer.result().done:
                self.deliver(News(answer.result().reason))

        if client.service_is_ready():
            client.call_async(to_message(request, client.srv_type.Request)).add_done_callback(
                answered
            )
        else:
            self.deliver(_ABSENT)


def main() -> int:
    return run(ConsoleNode)


if __name__ == "__main__":
    raise SystemExit(main())
