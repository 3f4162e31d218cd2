"""A conversation with an agent in this process, whose time passes only while it has work."""

from collections import deque
from collections.abc import Callable, Sequence

from bdi_agent.agent import Agent
from bdi_agent.events.actors import ActorAnswer, Verb
from bdi_agent.events.beliefs import BeliefSnapshot, Reply, SnapshotWanted, Teach, Tell, Why
from bdi_agent.events.goals import Cancel, Conclusion, GoalState, GoalSummary, Notice, Submit
from bdi_agent.language.conversation import Conversation, Response
from bdi_agent.language.explanations import IN_ENGLISH
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.simulation.world import World

_MOST_SECONDS = 86_400.0
"""Of the virtual clock for one line, so that work without end leaves room for the next."""


class Chat:
    def __init__(
        self, spec: AgentSpec, respond: Callable[[Response], None], world: World | None = None
    ) -> None:
        self._news: deque[Notice | Conclusion] = deque()
        self._goals_sent = 0
        self.agent = Agent(spec, world, self._observe)
        self._conversation = Conversation(self, respond)

    def hear(self, line: str) -> None:
        """Returns once each request is carried out, or waits for something to change."""
        self._conversation.hear(line)
        latest = self.agent.now + _MOST_SECONDS
        while self._news or self._is_busy():
            while self._news:
                self._conversation.follow(self._news.popleft())
            if not self.agent.run(lambda: self._news or not self._is_busy(), latest):
                break

    def _is_busy(self) -> bool:
        resting = (GoalState.WAITING, GoalState.SUSPENDED)
        return any(
            g.running or g.state not in resting or g.steps
            for g in self.agent.deliberation.summaries()
        )

    def _observe(self, now: float, event: object) -> None:
        if isinstance(event, Notice | Conclusion):
            self._news.append(event)

    def beliefs(self) -> BeliefSnapshot:
        snapshot = self.agent.perception.handle(SnapshotWanted(), self.agent.now)[-1]
        assert isinstance(snapshot, BeliefSnapshot)
        return snapshot

    def teach(self, lesson: str) -> Reply:
        return self.agent.consult(Teach(lesson))

    def tell(self, facts: str, retract: bool = False) -> Reply:
        return self.agent.consult(Tell(facts, retract))

    def why(self, fact: str) -> Reply:
        return self.agent.consult(Why(fact))

    def intentions(self) -> Sequence[GoalSummary]:
        return *self.agent.deliberation.ended, *self.agent.deliberation.summaries()

    def pursue(self, wish: Wish) -> str:
        self._goals_sent += 1
        id = f"request-{self._goals_sent}"
        self.agent.send(Submit(id, wish, f"somebody {IN_ENGLISH}"))
        return id

    def cancel(self, id: str) -> Reply:
        self.agent.send(Cancel(id))
        return Reply(True)

    def about(self, verb: Verb, actor: str, text: str = "") -> ActorAnswer:
        return self.agent.about(verb, actor, text)
