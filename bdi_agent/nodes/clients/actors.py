"""Asks a running agent about other actors."""

from bdi_agent import srv
from bdi_agent.events.actors import ActorAnswer, Verb
from bdi_agent.nodes.actor_topics import ABOUT
from bdi_agent.nodes.base.wire import unpack
from bdi_agent.nodes.clients.agent import AgentClient, NoAgentError
from bdi_agent.records.codec import from_plain

_SECONDS_FOR_AN_ANSWER = 30.0
_NOT_STARTED = "this agent does not follow other actors; name one under `actors` in its agent file"


def about(client: AgentClient, verb: Verb, actor: str, text: str = "") -> ActorAnswer:
    try:
        client.service(srv.AboutActor, ABOUT)
    except NoAgentError:
        if not client.beliefs().model.actors:
            return ActorAnswer(0, False, _NOT_STARTED)
    request = {"verb": verb.value, "actor": actor, "text": text}
    answer = client.call(srv.AboutActor, ABOUT, _SECONDS_FOR_AN_ANSWER, **request)
    return from_plain({"id": 0, **unpack(answer)}, ActorAnswer)
