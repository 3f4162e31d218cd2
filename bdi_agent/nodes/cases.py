"""The deliberation node's service for case memory."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from bdi_agent.events.beliefs import Reply
from bdi_agent.events.cases import CaseOrder, ManageCases
from bdi_agent.model.errors import unknown
from bdi_agent.records.codec import to_plain
from bdi_agent.srv import Steer

if TYPE_CHECKING:
    from bdi_agent.deliberation.deliberation import Deliberation
    from bdi_agent.nodes.base.shell import Shell

CASES = "intentions/cases"
LIST = "list"


def serve_cases(node: Shell, deliberation: Deliberation) -> None:
    """A list comes as JSON, in the reply's `reason`."""
    orders = [LIST, *map(str, CaseOrder)]

    def answer(request: Any) -> object:
        if request.order not in orders:
            return Reply(False, unknown("order", request.order, orders))
        if request.order == LIST:
            return Reply(True, json.dumps(to_plain(deliberation.cases(node.now()))))
        return node.deliver(ManageCases(CaseOrder(request.order), request.id))[-1]

    node.serve(Steer, CASES, answer)
