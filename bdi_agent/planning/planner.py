"""Planning as a function from a request to an answer."""

import threading

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.search import search


def solve(request: PlanRequest, cancelled: threading.Event | None = None) -> PlanAnswer:
    if request.purpose is Purpose.IMPROVE:
        return PlanAnswer(request.id, Verdict.NOT_FOUND, reason="no cheaper plan was found")
    state = State(request.model, request.state)
    found = search(state, request.goal, Budget(request.timeout, cancelled), request.elapsed)
    if not found.solved:
        return PlanAnswer(request.id, found.verdict, reason=found.reason)
    plan = assemble(found.steps, request.goal, state, request.elapsed, request.first_id)
    if flaw := find_flaw(plan, state):
        return PlanAnswer(request.id, Verdict.NOT_FOUND, reason=flaw.reason)
    return PlanAnswer(request.id, Verdict.SOLVED, plan)
