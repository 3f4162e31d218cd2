"""What a conversation needs of an agent, whether that runs in this process or on a ROS graph."""

from collections.abc import Sequence
from typing import Protocol

from bdi_agent.events.actors import ActorAnswer, Verb
from bdi_agent.events.beliefs import BeliefSnapshot, Reply
from bdi_agent.events.goals import GoalSummary
from bdi_agent.model.declared.wishes import Wish


class Link(Protocol):
    def beliefs(self) -> BeliefSnapshot: ...

    def teach(self, lesson: str) -> Reply: ...

    def tell(self, facts: str, retract: bool = False) -> Reply: ...

    def why(self, fact: str) -> Reply: ...

    def intentions(self) -> Sequence[GoalSummary]:
        """Those that have ended, then those that are held, each in the order that they came."""

    def pursue(self, wish: Wish) -> str:
        """Returns the goal's id. Its notices and its conclusion must go to the conversation."""

    def cancel(self, id: str) -> Reply: ...

    def about(self, verb: Verb, actor: str, text: str = "") -> ActorAnswer: ...
