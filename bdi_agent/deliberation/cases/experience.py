"""One pursuit's dealings with case memory: what it recalls, and what it has to teach."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bdi_agent.deliberation.cases.case import Branch, Case, Occasion
from bdi_agent.deliberation.cases.episodes import MOST_NODES, Ending, Episode, learn
from bdi_agent.deliberation.cases.foresight import Foresight
from bdi_agent.deliberation.cases.practice import Practice
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.cases.recall import Recollection, Search
from bdi_agent.deliberation.cases.routines import practise, recall_routine
from bdi_agent.deliberation.cases.wording import learned
from bdi_agent.deliberation.hierarchy import lineage
from bdi_agent.deliberation.means import Result
from bdi_agent.deliberation.question import Question
from bdi_agent.deliberation.recovery.inquiry import Inquiry
from bdi_agent.deliberation.recovery.precautions import Firmness, Precaution
from bdi_agent.deliberation.recovery.responses import Response
from bdi_agent.events.cases import CaseKind
from bdi_agent.events.execution import Change
from bdi_agent.events.goals import Happening
from bdi_agent.events.planning import PlanAnswer, Purpose
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment, Fact, show
from bdi_agent.model.plans import NO_PLAN, NOW, Kind, Node, Plan

_MOST_EPISODES = 8
_MOST_FACTS = 4


class Experience:
    def __init__(self, pursuit: Pursuit) -> None:
        self._pursuit, self._mind, self._memory = pursuit, pursuit.mind, pursuit.mind.cases
        self._foresight = Foresight(pursuit)
        self._practice = Practice()
        self._open: Episode | None = None
        """A failure that has been neither repaired nor overcome."""
        self._episodes: deque[Episode] = deque(maxlen=_MOST_EPISODES)
        self._tried: set[int] = set()
        self._offered: Recollection | None = None
        self._routine: Recollection | None = None
        self._found: tuple[object, Recollection | None] = (), None
        self._has_begun = False
        self._since = self._mind.history.serial

    def take_report(self, change: Change, node: Node) -> None:
        self._practice.take_report(change, node, self._mind.now)
        if change is Change.ENDED and node.kind is Kind.ACTION:
            self._memory.absolve(node.call)
            if self._open and self._open.nodes[0].id == node.id:
                self._open = None

    def knows_a_chance(self, facts: Sequence[Fact]) -> bool:
        """Whether one of these changes has opened a better way before."""
        state = self._mind.beliefs.state
        cases = (case for fact in facts for case in self._memory.under("chance", fact))
        return any(all(state.get(f) == value for f, value in c.occasion.facts) for c in cases)

    def respond(self, inquiry: Inquiry, cause: Cause, response: Response | None) -> Response | None:
        """Take note of a diagnosed failure. Unless it has its `response`, a case may give one."""
        pursuit, failure, state = self._pursuit, inquiry.failure, self._mind.beliefs.state
        recognisable = pursuit.course.plan.nodes and (failure.step.call or inquiry.lost)
        if not (pursuit.may_remember and recognisable) or self._foresight.is_checking:
            return response
        facts = tuple(Assignment(fact, state.get(fact)) for fact in inquiry.lost[:_MOST_FACTS])
        occasion, episode = Occasion(failure.step.call, facts), self._open
        if not episode or episode.occasion.step != occasion.step:
            penalties = self._memory.settings.penalties
            at_stake = tuple(p for p in penalties if not truth(p.outcome, state))
            invested = tuple(map(self._practice.done_under, failure.nodes))
            rest = pursuit.course.rest()
            episode = Episode(
                CaseKind.REPAIR, failure.nodes, occasion, rest, state.model, invested, at_stake
            )
        self._open, episode.occasion, episode.cause = episode, occasion, cause
        if trial := failure.trial:
            episode.tries += 1
            episode.seconds += trial.ended - trial.started
        return response or (None if facts or failure.handler else self._known_response(episode))

    def take_precaution(self, precaution: Precaution) -> None:
        if self._open:
            self._open.precaution = precaution
            self._open.rest_for = precaution.until - self._mind.now

    def purpose_for(self, purpose: Purpose) -> Purpose:
        """After a check, everything is planned with what it has shown."""
        return Purpose.FIRST if self._foresight.is_checking else purpose

    def recall(self, purpose: Purpose, subgoal: int) -> Recollection | None:
        """A plan in place of the one that the planner is about to be asked for."""
        pursuit, episode, self._offered = self._pursuit, self._open, None
        if purpose is Purpose.FIRST:
            self._foresight.abandon()
            self._has_begun = False
            if self._memory.cases and pursuit.may_remember and not pursuit.course.running:
                self._offered = recall_routine(pursuit)
        elif episode and (purpose is Purpose.REPAIR or any(n.id == subgoal for n in episode.nodes)):
            self._refute(episode.occasion.step)
            episode.old, episode.request, episode.new = pursuit.course.rest(), None, NO_PLAN
            self._offered = self._repair_for(episode)
        return self._offered

    def recall_better(self, rest: Plan) -> Recollection | None:
        pursuit, self._offered = self._pursuit, None
        if self._memory.cases and pursuit.may_remember:
            self._offered = Search(pursuit, self._tried).opportunity(rest)
        return self._offered

    def judge(self, question: Question, answer: PlanAnswer) -> Plan | Result | None:
        means, request, self._offered = self._pursuit.means, question.request, None
        if self._foresight.awaits(request.id):
            means.question = None
            return self._foresight.choose(answer)
        verdict = means.judge(question, answer)
        if isinstance(verdict, Plan):
            if question.optional:
                self._take_better(verdict, question)
            elif self._open and self._open.old.nodes:
                # The verdict lacks what the robot has finished since it asked.
                self._open.request, self._open.new = request, answer.plan
            self._practice.take_answer(question, verdict)
        return verdict

    def foresee(self, plan: Plan) -> Plan | None:
        """The plan to adopt, which may be another. None while the planner seeks one."""
        pursuit = self._pursuit
        is_first = pursuit.course.plan is NO_PLAN or self._foresight.is_checking
        if self._has_begun or not is_first or pursuit.owner.cleanup:
            return plan
        was_checking = self._foresight.is_checking
        chosen = self._foresight.review(plan)
        self._foresight.is_checking |= was_checking and chosen is None
        if chosen is not plan:
            self._offered = None
        self._has_begun = chosen is plan
        return chosen

    def take_plan(self, plan: Plan) -> None:
        offered, episode, self._offered = self._offered, self._open, None
        kind = offered.case.kind if offered else None
        if offered and kind is CaseKind.ROUTINE:
            self._routine = offered
        elif offered:
            self._tried.add(offered.case.id)
            self._practice.spoil()
        if offered and kind is CaseKind.OPPORTUNITY:
            self._take_better(plan, None, offered)
        elif episode and episode.old.nodes:
            episode.new = episode.new if episode.request else plan
            episode.linked, episode.recollection, self._open = plan, offered, None
            self._episodes.append(episode)
        self._since = self._mind.history.serial

    def conclude(self, achieved: bool) -> None:
        pursuit, practice = self._pursuit, self._practice
        episodes = [*self._episodes, *[self._open] * bool(self._open and self._open.old.nodes)]
        routine, self._routine, self._open = self._routine, None, None
        self._episodes.clear()
        if not self._memory.enabled:
            return
        ending = Ending(achieved, practice.pace, frozenset(self._foresight.checked))
        for episode in filter(None, episodes):
            if not achieved:
                self._disown(episode.recollection)
            if case := learn(episode, ending, pursuit):
                self._tell(case)
        if routine and (case := self._memory.cases.get(routine.case.id)):
            counted = replace(case, worked=case.worked + 1, recalled=case.recalled + 1)
            self._memory.keep(counted) if achieved else self._disown(routine)
        elif achieved and not (episodes or self._foresight.has_intervened):
            self._practise()
        practice.spoil()

    def _practise(self) -> None:
        model, lesson = self._mind.model, self._practice.lesson(self._pursuit.course)
        if not (lesson and self._memory.settings.routine_after):
            return
        request, plan = lesson
        timeless = all(timed.time <= request.elapsed for timed in model.timed)
        fit = timeless and request.model.version == model.version and len(plan.nodes) <= MOST_NODES
        if fit and (case := practise(self._pursuit, request, plan)):
            self._tell(case)

    def _repair_for(self, episode: Episode, only_same: bool = False) -> Recollection | None:
        if not (self._memory.cases and self._pursuit.may_remember):
            return None
        pursuit, means, course = self._pursuit, self._pursuit.means, self._pursuit.course
        restraints = [precaution.restraint for precaution in means.precautions()]
        bounds = restraints, means.supervisor.bans, pursuit.owner.keep(), [*pursuit.owner.spare()]
        progress = course.plan, len(course.passed), course.kept
        # The response to a failure may just have checked this very repair.
        moment = self._mind.now, self._mind.beliefs.revision, bounds, progress
        (earlier, found), self._found = self._found, ((), None)
        if earlier != moment:
            rest = course.rest() if only_same else episode.old
            search, planned = Search(pursuit, self._tried), len(episode.before.actions)
            found = search.repair(episode.nodes, episode.occasion, rest, planned, only_same)
        if only_same and found:
            self._found = moment, found
        return found

    def _known_response(self, episode: Episode) -> Response | None:
        """It has found out before what the step's failure means, and need not try it again."""
        step, foreseen = episode.occasion.step, self._pursuit.means.foreseen
        for case in self._memory.under("step", step):
            restraint, seconds = case.lesson
            if case.occasion.facts or not seconds:
                continue
            reason, until = f"it failed so in case {case.id}", self._mind.now + seconds
            precaution = Precaution(show(step), case.cause, reason, Firmness.WARY, restraint, until)
            foreseen.append(precaution)
            known = self._repair_for(episode, only_same=True)
            foreseen.pop()
            if known:
                return Response(
                    f"recalls case {case.id}, where trying again was no use", precaution
                )
        return None

    def _take_better(
        self, plan: Plan, question: Question | None, recollection: Recollection | None = None
    ) -> None:
        pursuit, state = self._pursuit, self._mind.beliefs.state
        is_cut = question and question.finished and any(not n.is_step for n in plan.nodes[1:])
        if is_cut or not pursuit.may_remember:
            return
        needed = {link.fact for link in plan.links if link.producer == NOW}
        history = self._mind.history
        news = (fact for fact in history.changed_since(self._since) if fact in needed)
        changed = (fact for fact in news if history.is_outside(fact, history.shifts_of(fact)[-1]))
        facts = tuple(Assignment(fact, state.get(fact)) for fact in islice(changed, _MOST_FACTS))
        old, calls = pursuit.course.rest(), {node.call for node in plan.actions}
        spared = next((step for step in old.actions if step.call not in calls), None)
        if spared and facts:
            episode = Episode(
                CaseKind.OPPORTUNITY,
                lineage(old, spared),
                Occasion(spared.call, facts),
                old,
                state.model,
            )
            episode.old, episode.new, episode.recollection = old, plan, recollection
            episode.linked, episode.request = plan, question.request if question else None
            self._episodes.append(episode)

    def _refute(self, call: Fact) -> None:
        """The plan has to be mended at this call, so whatever put it there has not worked."""
        self._disown(self._routine)
        self._routine = None
        for episode in self._episodes:
            if not episode.refuted and episode.is_refuted_by(call):
                episode.refuted = True
                self._disown(episode.recollection)

    def _disown(self, recollection: Recollection | None) -> None:
        case = self._memory.cases.get(recollection.case.id) if recollection else None
        if not (recollection and case and case.branch.plan.nodes) or recollection.borrowed:
            return
        if case.guard.left:
            self._memory.keep(
                replace(case, branch=Branch(case.branch.anchor), wider=Branch(), worked=0)
            )
        else:
            self._memory.drop(case.id)
        text = f"the {case.kind} of case {case.id}, which has stopped working"
        self._pursuit.owner.tell(Happening.FORGOTTEN, text)

    def _tell(self, case: Case) -> None:
        guarded = self._memory.is_guarded(case, self._mind.now)
        self._pursuit.owner.tell(Happening.REMEMBERED, learned(case, guarded))
