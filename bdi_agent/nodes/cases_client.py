"""Lists, clears and switches a running agent's case memory."""

import json

from bdi_agent.events.beliefs import Reply
from bdi_agent.events.cases import CaseList, CaseOrder
from bdi_agent.nodes.cases import CASES, LIST
from bdi_agent.nodes.client import AgentClient
from bdi_agent.nodes.wire import from_message
from bdi_agent.records.codec import from_plain
from bdi_agent.srv import Steer


def list_cases(client: AgentClient) -> CaseList:
    return from_plain(json.loads(client.query(Steer, CASES, order=LIST).reason), CaseList)


def manage_cases(client: AgentClient, order: CaseOrder, id: str = "") -> Reply:
    return from_message(client.call(Steer, CASES, order=order.value, id=id), Reply)
