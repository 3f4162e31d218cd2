"""The built-in world as a node. It stands in for the robot, so it is named `skills`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bdi_agent.binding.dispatcher import bound_to
from bdi_agent.binding.events import Alert
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.skills import StartSkill
from bdi_agent.events.world import Disturb
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.nodes import actor_topics, topics
from bdi_agent.nodes.base.mind_shell import follow_beliefs, open_storage
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.skill_server import SkillServer
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.binding.alerting import Alerting
from bdi_agent.simulation.keeping import KeptWorld
from bdi_agent.simulation.world import World
from bdi_agent.srv import Disturb as DisturbService
from bdi_agent.srv import WorldFacts


class _Truth(NamedTuple):
    facts: tuple[Fact, ...]
    numbers: tuple[Assignment, ...]


class BuiltinWorldNode(Shell):
    def __init__(self) -> None:
        super().__init__("skills")
        self._agent = agent = load_agent(self.agent_parameter())
        self._world = World(
            agent,
            self.parameter("seed", 0, "Seeds the secrets and the disturbances"),
            self.parameter("disturb", 0.0, "Each action's chance of being disturbed"),
            self.parameter("action_time", 1.0, "Seconds for an action without a duration"),
        )
        lasting = KeptWorld(self._world)
        storage = open_storage(self, "world")
        self._skills = SkillServer(self, lasting.outcome_of)
        self.publish(topics.PERCEPTS, needs_listener=True)
        self.publish(actor_topics.OBSERVED, needs_listener=True)
        self._alerting = Alerting(self, agent.bindings)
        follow_beliefs(self)
        self.listen(topics.LOOK_AGAIN)
        self.serve(WorldFacts, topics.WORLD_FACTS, self._truth)
        self.serve(DisturbService, topics.DISTURB, self._disturb)
        self.start(lasting, storage.begin("any"))

    def handled(self, now: float, event: object, outputs: Sequence[object]) -> None:
        """A question is announced as on a robot, though here the world itself obliges."""
        bound = bound_to(event.call, self._agent) if isinstance(event, StartSkill) else None
        if bound and bound.how.ask:
            self._alerting.publish(Alert("needs-help", "", bound.how.ask.filled(bound.binding)))

    def _truth(self, _: Any) -> _Truth:
        values = self._world.state.assignments()
        facts = tuple(fact for fact, value in values if value is True)
        return _Truth(facts, tuple(pair for pair in values if isinstance(pair.value, float)))

    def _disturb(self, request: Any) -> object:
        outputs = self.deliver(Disturb(tuple(request.call)))
        return next(output for output in outputs if isinstance(output, Reply))


def main() -> int:
    return run(BuiltinWorldNode)


if __name__ == "__main__":
    raise SystemExit(main())
