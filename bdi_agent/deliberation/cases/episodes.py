"""Makes a case of a failure or an opportunity, once the goal has shown what it was worth."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bdi_agent.deliberation.cases.analogy import features_of
from bdi_agent.deliberation.cases.branches import find_branches, idle_steps, index_for
from bdi_agent.deliberation.cases.case import Branch, Case, Circumstances, Guard, Lesson, Occasion
from bdi_agent.deliberation.cases.circumstances import Setting, definitions_of
from bdi_agent.deliberation.cases.foresight import renewed
from bdi_agent.deliberation.cases.memory import fits
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.cases.recall import Recollection
from bdi_agent.deliberation.recovery.precautions import Firmness, Precaution, Restraint
from bdi_agent.events.cases import CaseKind
from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.declared.settings import Penalty
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.model.plans import NO_PLAN, Node, Plan

MOST_NODES = 2000
"""In a plan that is remembered."""

# Unless the agent file says what is costly.
_COSTLY_ACTIONS = 3
_COSTLY_SECONDS = 60.0
# A failure that has cost the goal is worth almost any way round.
_WORTH_OF_A_GOAL = 1000.0
_BY_CHANCE = (Cause.MOTOR_SLIP, Cause.BAD_LUCK, Cause.BAD_TIMING)
# The fact held when the goal began, so no early check would have shown anything.
_ON_THE_WAY = (Cause.FAILED_PRECONDITION, Cause.INTERFERENCE, Cause.FAULTY_CAUSALITY)


@dataclass
class Episode:
    kind: CaseKind
    nodes: tuple[Node, ...]
    """The step, and each one round it."""
    occasion: Occasion
    before: Plan
    """What was left to do when it began."""
    model: Model
    """A reload may have changed it since."""
    invested: tuple[int, ...] = ()
    """The actions that had been done under each of the nodes."""
    at_stake: tuple[Penalty, ...] = ()
    cause: Cause = Cause.BAD_LUCK
    precaution: Precaution | None = None
    rest_for: float = 0.0
    tries: int = 0
    seconds: float = 0.0
    """That the failed tries took."""
    old: Plan = NO_PLAN
    """What was left when another plan was sought."""
    request: PlanRequest | None = None
    new: Plan = NO_PLAN
    linked: Plan = NO_PLAN
    """The new plan, as it was adopted."""
    recollection: Recollection | None = None
    refuted: bool = False

    def is_refuted_by(self, call: Fact) -> bool:
        """Whether a call that has failed later is one that this repair stood for."""
        own = call == self.occasion.step or call not in _calls(self.before)
        return own and call in _calls(self.new)


class Ending(NamedTuple):
    achieved: bool
    pace: float
    """The seconds that an action took, on average."""
    checked: frozenset[int]
    """The cases whose facts were checked beforehand."""


def learn(episode: Episode, ending: Ending, pursuit: Pursuit) -> Case | None:
    """Returns the case, unless there was nothing to keep."""
    memory, recollection = pursuit.mind.cases, episode.recollection
    same_way = _calls(episode.new) == _calls(episode.before) and not episode.new.is_open
    if ending.achieved and (same_way or not episode.new.nodes):
        return None
    worked = ending.achieved and not episode.refuted
    level, case = _case_of(episode, worked, pursuit)
    if not fits(case, pursuit.mind.model):
        return None
    if recollection and (source := memory.cases.get(recollection.case.id)):
        source = replace(source, recalled=source.recalled + 1)
        memory.keep(replace(source, worked=source.worked + (worked and recollection.borrowed)))
    if earlier := _earlier(case, pursuit):
        counts = {"worked": earlier.worked + case.worked, "recalled": earlier.recalled}
        if earlier.branch.plan.nodes and not worked:
            case = earlier
        else:
            known = case.circumstances if episode.request else earlier.circumstances
            case = replace(case, id=earlier.id, circumstances=known, **counts)  # type: ignore[arg-type]
    if episode.kind is CaseKind.REPAIR:
        case = _weighed(
            case, earlier, episode, episode.invested[level - 1] if level else 0, ending, pursuit
        )
    return memory.keep(case) if case.branch.plan.nodes or case.guard.left else None


def _earlier(case: Case, pursuit: Pursuit) -> Case | None:
    """The same case, or one of the same failure that is only anticipated."""
    memory = pursuit.mind.cases
    alike = (c for c in memory.under("step", case.occasion.step) if c.kind is case.kind)
    bare = (c for c in alike if not (c.branch.plan.nodes and case.branch.plan.nodes))
    return memory.like(case) or next((c for c in bare if c.occasion.is_like(case.occasion)), None)


def _case_of(episode: Episode, worked: bool, pursuit: Pursuit) -> tuple[int, Case]:
    nodes, model = [*map(pursuit.own, episode.nodes)], episode.model
    level, branch, wider = len(nodes) - 1, Branch(nodes[-1]), Branch()
    if episode.new.nodes:
        level, branch, wider = find_branches(
            nodes, episode.old, episode.new, bool(pursuit.means.tasks.subtasks)
        )
    index = index_for(nodes, level, branch, pursuit.goal)
    definitions = definitions_of(
        (*nodes[: level + 1], *branch.plan.nodes, *wider.plan.nodes), model
    )
    # What had to be found out then is no guide to what has to be now.
    inquires = branch.plan.is_open and any(node.senses for node in branch.plan.nodes)
    if not worked or inquires or len(branch.plan.nodes) + len(wider.plan.nodes) > MOST_NODES:
        branch, wider = Branch(branch.anchor), Branch()
    request, recollection = episode.request, episode.recollection
    return level, Case(
        id=0,
        kind=episode.kind,
        goal=pursuit.goal,
        branch=branch,
        wider=wider,
        definitions=definitions,
        circumstances=Setting.of(request).circumstances() if request else Circumstances(),
        occasion=episode.occasion,
        cause=episode.cause,
        index=index,
        features=features_of(branch.anchor, model),
        growth=len(episode.new.actions) - len(episode.before.actions),
        idle=tuple(dict.fromkeys(node.call[0] for node in idle_steps(episode.linked))),
        spared=recollection.case.spared
        if recollection
        else (*map(str, request.spare if request else ()),),
        lesson=_lesson(episode, model.diagnosis.distrust),
        worked=int(worked),
    )


def _lesson(episode: Episode, distrust: float) -> Lesson:
    step, precaution = episode.occasion.step, episode.precaution
    if episode.kind is not CaseKind.REPAIR:
        return Lesson()
    if precaution and precaution.firmness is not Firmness.PATIENT:
        barred = any(map(precaution.restraint.bars, _calls(episode.new)))
        return Lesson() if barred else Lesson(precaution.restraint, episode.rest_for)
    if step in _calls(episode.new) or step not in _calls(episode.before):
        return Lesson()
    return Lesson(Restraint((step,), until_it_works=True), episode.rest_for or distrust)


def _weighed(
    case: Case,
    earlier: Case | None,
    episode: Episode,
    invested: int,
    ending: Ending,
    pursuit: Pursuit,
) -> Case:
    """With the failure's cost, and a guard against it if that is high."""
    mind, settings = pursuit.mind, pursuit.mind.cases.settings
    growth = len(episode.new.actions) - len(episode.before.actions)
    in_vain = max(growth, invested, 0)
    penalty = sum(p.seconds for p in episode.at_stake if truth(p.outcome, mind.beliefs.state))
    cost = episode.seconds + in_vain * ending.pace + penalty
    wasted = episode.tries + in_vain
    # A failure that was costly has only been made cheap by what was learned from it.
    guard = earlier.guard if earlier else Guard()
    costly = cost >= settings.costly
    if not settings.costly:
        costly = wasted >= _COSTLY_ACTIONS or cost >= _COSTLY_SECONDS
    costly = costly or bool(guard.term) or (not ending.achieved and wasted > 0)
    case = replace(case, cost=max(cost, earlier.cost if earlier and guard.term else 0.0))
    if not (costly and settings.anticipate and case.occasion.step) or (
        episode.cause in _BY_CHANCE and not earlier
    ):
        return case
    worth = wasted + min(penalty / (ending.pace or 1.0), _WORTH_OF_A_GOAL)
    worth = max(worth if ending.achieved else _WORTH_OF_A_GOAL, guard.worth)
    facts = [fact for fact, _ in case.occasion.facts]
    in_vain_too = (
        earlier is not None and bool(guard.term) and (case.id in ending.checked or not guard.checks)
    )
    in_vain_too |= episode.cause in _ON_THE_WAY
    # Until it has come again, a failure that shows no reason may have been a passing fault.
    lasting = facts or earlier or penalty or settings.costly
    guard = renewed(guard, mind.now)._replace(
        lasts=settings.anticipate if lasting else case.lesson.seconds,
        worth=worth,
        checks=any(map(mind.model.sensing_calls, facts)) and not in_vain_too,
        avoids=bool(case.lesson.seconds),
        prevents=bool(penalty or guard.prevents)
        and any(f[0] in mind.model.predicates for f in facts),
    )
    return replace(case, guard=guard) if guard.checks or guard.avoids or guard.prevents else case


def _calls(plan: Plan) -> list[Fact]:
    return [node.call for node in plan.actions]
