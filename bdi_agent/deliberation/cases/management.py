"""What a person may do with case memory: see it, clear it and switch it."""

from bdi_agent.deliberation.cases.wording import summary
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.precautions import Precautions
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.cases import CaseList, CaseOrder, ManageCases


def case_list(mind: Mind, now: float) -> CaseList:
    memory = mind.cases
    cases = (case for _, case in sorted(memory.cases.items()) if not memory.is_on_trial(case))
    summaries = tuple(summary(case, memory.is_guarded(case, now)) for case in cases)
    avoided = mind.precautions.report(now).avoided
    return CaseList(memory.enabled, memory.settings.size, summaries, avoided)


def manage(request: ManageCases, mind: Mind) -> Reply:
    memory = mind.cases
    if request.order is CaseOrder.CLEAR:
        return _clear(request.id, mind)
    if request.id:
        return Reply(False, f"memory is switched {request.order} as a whole; leave out the id")
    if request.order is CaseOrder.ON and not memory.settings.enabled:
        return Reply(False, "the agent file switches memory off; change it, and run `bdi reload`")
    memory.switch(off=request.order is CaseOrder.OFF)
    return Reply(True, f"case memory is {request.order}")


def _clear(id: str, mind: Mind) -> Reply:
    memory, listed = mind.cases, [str(case.id) for case in case_list(mind, mind.now).cases]
    if id and id not in listed:
        return Reply(False, f"there is no case '{id}'; `bdi cases` lists them")
    for each in [int(id)] if id else [*memory.cases]:
        memory.drop(each)
    if id:
        return Reply(True, f"forgot case {id}")
    mind.precautions = Precautions()
    return Reply(True, f"forgot {len(listed)} case{'s' * (len(listed) != 1)}, and all distrust")
