"""Takes each failure of one pursuit from its symptom to a response."""

from collections import deque
from typing import NamedTuple

from bdi_agent.deliberation.cases.experience import Experience
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.means import Means
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.owner import Owner
from bdi_agent.deliberation.recovery.failure import Clue, explanations, in_words, is_clear
from bdi_agent.deliberation.recovery.inquiry import Inquiry
from bdi_agent.deliberation.recovery.looking import Lookout
from bdi_agent.deliberation.recovery.responses import Responder, Response
from bdi_agent.deliberation.recovery.sources import is_current
from bdi_agent.deliberation.recovery.symptoms import Symptoms
from bdi_agent.events.actors import Account, Appraisal, LetDown
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.execution import Change, Report
from bdi_agent.events.goals import Happening
from bdi_agent.events.part import earliest
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Fact, show, show_value
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.plans import Node, Plan, node_at
from bdi_agent.model.plans.projection import Flaw

# What a skill saw as it ended travels by way of perception, so may come after its result.
_SENSOR_LAG = 0.1


class Delay(NamedTuple):
    reason: str = ""
    """If there is one, it is long enough to let other goals have the robot."""


class Recovery:
    def __init__(
        self, course: Course, means: Means, goal: Owner, experience: Experience, mind: Mind
    ) -> None:
        self._experience = experience
        self.symptoms = Symptoms(course, goal.standing, mind)
        self.last_words = ""
        """The latest diagnosis, for a goal that is given up."""
        self._course, self._means, self._goal, self._mind = course, means, goal, mind
        self._began = mind.now
        self._responder = Responder(mind)
        self._lookout = Lookout(course, means, mind)
        self._inquiry: Inquiry | None = None
        self._last: Inquiry | None = None
        self._looks: deque[Fact] = deque()
        self._looks_end_at = 0.0
        self._settled_at = 0.0
        self._waiting: tuple[float, Response] | None = None
        self._alarm: float | None = None

    @property
    def wake_at(self) -> float | None:
        return earliest((self._alarm, self.symptoms.vigil.due_at))

    @property
    def awaited(self) -> list[Fact]:
        return [fact for fact, _ in self._waiting[1].awaited] if self._waiting else []

    def is_due(self) -> bool:
        """Whether the plan has to be held for `proceed`."""
        self.symptoms.check_waits()
        rung = self._alarm is not None and self._mind.now >= self._alarm
        self._alarm = None if rung else self._alarm
        return rung or bool(self.symptoms.failures)

    def take_report(self, report: Report, node: Node, handler: Node | None) -> bool:
        """Returns whether it is of a look, which is no step of the plan."""
        is_look = self._lookout.node is not None and node.id == self._lookout.node.id
        self.symptoms.take_report(report, node, handler, counts=not is_look)
        if report.call:
            self._comment_on_table(node)
            return False
        if report.change is Change.FAILED or (is_look and report.change is Change.ENDED):
            self._settled_at = self._mind.now + _SENSOR_LAG
            self._lookout.ended |= is_look
        return is_look

    def hear(self, news: object) -> bool:
        """Of another actor. Returns whether it bears on a diagnosis."""
        inquiry, last = self._inquiry, self._last
        if isinstance(news, Account) and inquiry and inquiry.asked and news.id == self._goal.id:
            inquiry.account = news
            return True
        if not (isinstance(news, Appraisal) and last and self._mind.now <= last.deadline):
            return False
        if set(news.contested).isdisjoint(last.lost):
            return False
        # Who did it has come out only after the diagnosis, which is made again.
        self._last = None
        self.symptoms.failures.append(last.failure)
        return True

    def proceed(self, last_try: bool) -> Delay | Plan | tuple[Node, Response] | None:
        """While the executor holds: what to do next, or None if the plan may go on."""
        self._alarm = None
        while True:
            if move := self._look() or self._wait():
                return move
            if not self._inquiry and not self.symptoms.failures:
                return None
            inquiry = self._inquiry = self._inquiry or self._open()
            ranking = inquiry.ranking()
            if delay := self._gather(inquiry, ranking):
                return delay
            if not self._looks:
                self._inquiry = None
                self.symptoms.account_for_changes()
                if ranking:
                    return inquiry.failure.step, self._conclude(inquiry, ranking, last_try)

    def resting(self, plan: Plan) -> Delay | None:
        """A plan that needs what is being left alone waits until that time is over."""
        for precaution in self._mind.precautions.to_wait_for(
            plan, self._course.running, self._mind.now
        ):
            self._alarm = precaution.until
            return Delay(f"before it tries {precaution.subject} again: {precaution.reason}")
        return None

    def avoidance_at(self, flaw: Flaw) -> str:
        """Words for a flaw that only a precaution makes."""
        step = self._course.plan.by_id[node_at(flaw.point)]
        barring = (
            p for p in self._means.precautions() if step.call and p.restraint.bars(step.call)
        )
        return next((f"it avoids {precaution.subject}" for precaution in barring), "")

    def _open(self) -> Inquiry:
        return Inquiry(self.symptoms.failures.popleft(), self._began, self._mind)

    def _comment_on_table(self, action: Node) -> None:
        """A table answers the failures of its own actions, and is not held up for that."""
        failures = self.symptoms.failures
        if failures and failures[-1].step is action:
            inquiry = Inquiry(failures.pop(), self._began, self._mind)
            if ranking := inquiry.ranking():
                self._report(inquiry, ranking, "leaves it to its table")

    def _gather(self, inquiry: Inquiry, ranking: list[Clue]) -> Delay | None:
        """Wait for more evidence, or arrange a look, while that is worth it and there is time."""
        mind, step = self._mind, inquiry.failure.step
        if mind.now >= inquiry.deadline:
            return None
        if inquiry.failure.trial and not inquiry.lost and mind.now < self._settled_at:
            self._alarm = min(self._settled_at, inquiry.deadline)
            return Delay()
        awaited = inquiry.awaited_of_others() if mind.model.actors else TRUE
        if awaited != TRUE and not (inquiry.account and inquiry.account.final):
            if not inquiry.asked:
                inquiry.asked = True
                mind.outbox.append(LetDown(self._goal.id, str(awaited)))
            self._alarm = inquiry.deadline
            return Delay(f"to learn why {awaited} has not come about")
        if look := inquiry.useful_look(ranking):
            rival = next(clue.cause for clue in ranking if clue.cause is not Cause.WRONG_BELIEF)
            text = f"{step}: {show(look)} may tell a {Cause.WRONG_BELIEF} from {rival}"
            self._goal.tell(Happening.DIAGNOSING, text)
            inquiry.looked.append(look)
            self._looks, self._looks_end_at = deque([look]), inquiry.deadline
        return None

    def _conclude(self, inquiry: Inquiry, ranking: list[Clue], last_try: bool) -> Response:
        mind, response = self._mind, self._respond(inquiry, ranking)
        if last_try:
            response = Response("has no tries left", response.precaution)
        if response.precaution:
            mind.precautions.take(response.precaution)
            self._experience.take_precaution(response.precaution)
            self._means.heed_all()
        if response.seconds:
            self._waiting = mind.now + response.seconds, response
        self._looks, self._looks_end_at = deque(response.looks), inquiry.deadline
        self._last = None if any(clue.actor for clue in ranking) else inquiry
        self._report(inquiry, ranking, response.text)
        return response

    def _report(self, inquiry: Inquiry, ranking: list[Clue], response: str) -> None:
        failure, self.last_words = inquiry.failure, in_words(ranking)
        subject = str(failure.step) if failure.step.id else "the goal"
        found = explanations(ranking), is_clear(ranking), tuple(map(show, inquiry.looked))
        self._mind.outbox.append(
            Diagnosis(self._goal.id, subject, failure.symptom, *found, response)
        )
        self._goal.tell(Happening.DIAGNOSED, f"{subject}: {self.last_words}; {response}")

    def _respond(self, inquiry: Inquiry, ranking: list[Clue]) -> Response:
        """The agent file's answer comes first, then a case's, then the cause's. Repair follows."""
        failure, responder, plan = inquiry.failure, self._responder, self._course.plan
        contingency = None if self._goal.cleanup else responder.contingency(inquiry, ranking[0])
        if known := self._experience.respond(inquiry, ranking[0].cause, contingency):
            return known
        response = responder.to(inquiry, ranking, plan, self._goal.standing)
        if failure.handler:
            lesson = f", and {response.text}" if response.precaution else ""
            return Response(f"gives up method {failure.handler}{lesson}", response.precaution)
        return response

    def _look(self) -> Delay | Plan | None:
        lookout = self._lookout
        if self._looks and lookout.ended:
            self._looks.popleft()
        outdated = self._looks and not is_current(self._looks[0], self._mind.model)
        if outdated or self._mind.now >= self._looks_end_at:
            self._looks.clear()
        lookout.ended = False
        if not self._looks:
            lookout.withdraw()
            return None
        self._alarm = self._looks_end_at
        return Delay() if lookout.is_looking else lookout.plan_with(self._looks[0])

    def _wait(self) -> Delay | None:
        if not self._waiting:
            return None
        (until, response), state = self._waiting, self._mind.beliefs.state
        come = response.awaited and all(state.get(f) == value for f, value in response.awaited)
        if come or self._mind.now >= until:
            self._waiting = None
            return None
        self._alarm = until
        return Delay(f"for {' '.join(show_value(*a) for a in response.awaited) or 'a moment'}")
