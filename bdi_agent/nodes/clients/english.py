"""A conversation with a running agent."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from rcl_interfaces.srv import GetParameters

from bdi_agent.events.actors import ActorAnswer, Verb
from bdi_agent.events.beliefs import BeliefSnapshot, Reply
from bdi_agent.events.goals import Conclusion, GoalSummary, Notice
from bdi_agent.language.conversation import Conversation, Response
from bdi_agent.language.explanations import IN_ENGLISH
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.nodes.clients import actors
from bdi_agent.nodes.clients.agent import AgentClient


class RemoteTalk:
    def __init__(
        self,
        client: AgentClient,
        respond: Callable[[Response], None],
        who: str,
        on_conclusion: Callable[[Conclusion], None] = lambda _: None,
    ) -> None:
        self._client = client
        self._origin = f"{who}, {IN_ENGLISH}"
        self._on_conclusion = on_conclusion
        self._news: deque[Notice | Conclusion] = deque()
        self._open: list[str] = []
        self.conversation = Conversation(self, respond)

    def attend(self, until: Callable[[], object]) -> None:
        """Follow its goals until the test holds."""
        while True:
            while self._has_news():
                self.conversation.follow(self._news.popleft())
            if until():
                return
            self._client.wait(lambda: self._has_news() or until(), 1.0)

    def _has_news(self) -> bool:
        for id in list(self._open):
            self._note(self._client.conclusion_before(id, lambda: True))
        return bool(self._news)

    def _note(self, conclusion: Conclusion | None) -> None:
        if conclusion:
            self._open.remove(conclusion.id)
            self._news.append(conclusion)
            self._on_conclusion(conclusion)

    def agent_file(self) -> Path:
        answer = self._client.query(GetParameters, "perception/get_parameters", names=["agent"])
        return Path(answer.values[0].string_value)

    def beliefs(self) -> BeliefSnapshot:
        return self._client.beliefs()

    def teach(self, lesson: str) -> Reply:
        return self._client.teach(lesson)

    def tell(self, facts: str, retract: bool = False) -> Reply:
        return self._client.tell(facts, retract)

    def why(self, fact: str) -> Reply:
        return self._client.why(fact)

    def intentions(self) -> Sequence[GoalSummary]:
        return self._client.intentions()

    def pursue(self, wish: Wish) -> str:
        """Returns once the agent holds the goal, so that "never mind" finds it."""
        id = self._client.submit(wish, self._news.append, self._origin)
        self._open.append(id)
        self._note(self._client.conclusion_before(id, lambda: any(n.id == id for n in self._news)))
        return id

    def cancel(self, id: str) -> Reply:
        return self._client.cancel(id)

    def about(self, verb: Verb, actor: str, text: str = "") -> ActorAnswer:
        return actors.about(self._client, verb, actor, text)
