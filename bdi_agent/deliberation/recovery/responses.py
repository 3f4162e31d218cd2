"""What is done about each cause. Every response has a bound."""

from collections import Counter
from typing import NamedTuple

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.failure import Clue, forewarnings, is_rival
from bdi_agent.deliberation.recovery.inquiry import MOST_LOOKS, Inquiry
from bdi_agent.deliberation.recovery.precautions import (
    Firmness,
    Precaution,
    Restraint,
    against,
    contest,
)
from bdi_agent.deliberation.recovery.sources import is_current, last_seen, look_for
from bdi_agent.events.beliefs import Origin
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.declared.causes import CULPRIT, Cause
from bdi_agent.model.facts import Assignment, Fact, show, show_value
from bdi_agent.model.formulas import Atom
from bdi_agent.model.plans import Plan

# A wait is this much longer than the longest that was needed before.
_MARGIN = 1.5


class Response(NamedTuple):
    """With only its text, the plan goes on, and is mended if it has to be."""

    text: str
    precaution: Precaution | None = None
    seconds: float = 0.0
    """To stand by for, unless the `awaited` facts come first."""
    awaited: tuple[Assignment, ...] = ()
    looks: tuple[Fact, ...] = ()
    task: Fact = ()
    """To be performed before the plan goes on."""
    gives_up: bool = False
    """The step, and with it a method that has an answer to failure, or else the goal."""


class Responder:
    """Serves one pursuit, and counts the responses that it has used up."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._used: Counter[tuple[str, str]] = Counter()

    def contingency(self, inquiry: Inquiry, clue: Clue) -> Response | None:
        model = self._mind.model
        for warning, binding in forewarnings(inquiry.nodes, model):
            for plan in sorted(warning.contingencies, key=lambda plan: not plan.causes):
                task = Atom(plan.task).ground({CULPRIT: clue.actor, **binding})
                pairs = zip(task[1:], model.tasks[task[0]], strict=True)
                fits = all(name in model.objects_of(*parameter.types) for name, parameter in pairs)
                wanted = fits and clue.cause in (plan.causes or Cause)
                if wanted and self._may("contingency", show(task), at_least=1):
                    owner = warning.method or warning.call[0]
                    return Response(f"follows the contingency plan of {owner}", task=task)
        return None

    def to(self, inquiry: Inquiry, ranking: list[Clue], plan: Plan, standing: bool) -> Response:
        """The response to the likeliest cause for which there still is one."""
        slips = [c for c in ranking if c.cause is Cause.MOTOR_SLIP and is_rival(c, ranking[0])]
        # While it may be a mere slip, trying again is the cheapest way to find out.
        for clue in (*slips, *ranking) if inquiry.tries == 1 else ranking:
            if response := self._to_cause(inquiry, clue, plan, standing):
                return response
        if inquiry.failure.symptom is Symptom.OVERDUE:
            return Response("stops waiting", gives_up=True)
        return Response("mends the plan")

    def _to_cause(
        self, inquiry: Inquiry, clue: Clue, plan: Plan, standing: bool
    ) -> Response | None:
        step, settings = inquiry.failure.step, self._mind.model.diagnosis
        if inquiry.failure.symptom is Symptom.OVERDUE:
            if clue.cause is Cause.NON_COMPLIANCE:
                return Response(f"stops waiting for {clue.actor}", gives_up=True)
            again = clue.cause is Cause.BAD_TIMING and self._may("wait", step.subject)
            return Response("waits as long again") if again else None
        match clue.cause:
            case Cause.BAD_TIMING:
                return self._wait(clue)
            case Cause.MOTOR_SLIP if inquiry.tries <= settings.retries:
                return Response(f"tries again ({inquiry.tries} of {settings.retries})")
            case Cause.BAD_LUCK if inquiry.tries < self._mind.model.limits.failures - 1:
                return Response("tries its luck again")
            case Cause.SYSTEM_FAILURE:
                return self._rest(inquiry, clue)
            case Cause.WRONG_BELIEF if inquiry.lost:
                return self._sense_again(inquiry, plan)
            case Cause.FAULTY_CAUSALITY if is_current(clue.blamed or step.call, self._mind.model):
                return self._distrust(clue.blamed or step.call, clue)
            case Cause.SHALLOW_PLANNING:
                restraint = Restraint(deepened=clue.blamed[0])
                text = f"plans method {clue.blamed[0]} in full"
                return self._correct(
                    f"postponing in method {clue.blamed[0]}", text, restraint, clue
                )
            case Cause.NEGLECTED_PRECONDITION:
                return self._require(step.call, clue)
            case Cause.FAILED_PRECONDITION:
                return self._restore(clue.facts[0])
            case Cause.INTERFERENCE:
                return self._give_way(clue, standing)
            case Cause.NON_COMPLIANCE if is_current(clue.blamed or step.call, self._mind.model):
                return self._ask_again(inquiry, clue)
        return None

    def _restore(self, lost: Assignment) -> Response:
        model = self._mind.model
        if lost.fact[0] in model.functions or against(*lost, model).barred:
            return Response(f"achieves {show_value(*lost)} again, or does without")
        return Response(f"does without {show_value(*lost)}, if it can")

    def _wait(self, clue: Clue) -> Response | None:
        longest, awaited = self._mind.model.diagnosis.wait, _words(clue.facts)
        if not 0 < clue.seconds <= longest:
            return Response("plans for another time, or another way")
        if not self._may("wait", awaited, at_least=1):
            return None
        seconds = min(_MARGIN * clue.seconds, longest)
        return Response(f"waits up to {seconds:.3g} s for {awaited}", None, seconds, clue.facts)

    def _rest(self, inquiry: Inquiry, clue: Clue) -> Response:
        call, mind = inquiry.failure.step.call, self._mind
        narrow = (f"the skill for {show(each)}" for each in (call, *inquiry.others_failing))
        subjects = f"the skill of {call[0]}", *narrow
        barred, subject = (call[0], *mind.model.actions[call[0]].variables), subjects[0]
        if inquiry.tries > 1 and len(call) > 1 and not inquiry.others_failing:
            # It may be only this call, which a way round by the same skill will show.
            barred, subject = call, subjects[1]
        restraint = Restraint((barred,), until_it_works=True)
        precaution = self._for_a_while(subject, restraint, clue, subjects)
        seconds = precaution.until - mind.now
        return Response(f"rests {subject} for {seconds:.3g} s, then tests it", precaution)

    def _sense_again(self, inquiry: Inquiry, plan: Plan) -> Response:
        """Whatever else the plan takes on trust about such facts may be as wrong."""
        mind, history = self._mind, self._mind.history
        lost = [f for f in inquiry.lost if history.shifts_of(f)[-1].source is not Origin.TOLD]
        names = {fact[0] for fact in lost}
        alike = (link.fact for link in plan.links if link.fact[0] in names)
        unseen = (
            f
            for f in alike
            if not history.shifts_of(f) and last_seen(f, (), history, mind.model) is None
        )
        refused = lost if inquiry.failure.trial and not inquiry.looked else ()
        looks = filter(None, (look_for(fact, mind.beliefs.state) for fact in (*refused, *unseen)))
        calls = tuple(call for call in dict.fromkeys(looks) if call not in inquiry.looked)
        calls = calls[:MOST_LOOKS] if mind.now < inquiry.deadline else ()
        first = f"senses again by {' '.join(map(show, calls))}, and " if calls else ""
        return Response(f"{first}plans from what it now knows", looks=calls)

    def _distrust(self, call: Fact, clue: Clue) -> Response:
        seconds = self._mind.model.diagnosis.distrust
        restraint = Restraint((call,), until_it_works=not clue.blamed)
        precaution = self._precaution(show(call), restraint, clue, Firmness.WARY, seconds)
        return Response(
            f"avoids {show(call)} for {seconds:g} s, if there is another way", precaution
        )

    def _require(self, call: Fact, clue: Clue) -> Response | None:
        action, needed = self._mind.model.actions[call[0]], _words(clue.facts)
        subject = f"{show((action.name, *action.variables))} without {needed}"
        if not self._may("require", subject, at_least=1):
            return None
        restraint = Restraint(action=action.name, needs=clue.facts)
        return self._correct(subject, f"achieves {needed} before {action.name}", restraint, clue)

    def _correct(self, subject: str, text: str, restraint: Restraint, clue: Clue) -> Response:
        seconds = self._mind.model.diagnosis.distrust
        precaution = self._precaution(subject, restraint, clue, Firmness.CORRECTIVE, seconds)
        return Response(f"{text}, for the next {seconds:g} s", precaution)

    def _give_way(self, clue: Clue, standing: bool) -> Response:
        model, (fact, value), who = self._mind.model, clue.facts[0], clue.actor or "somebody"
        precaution = self._for_a_while(contest(fact), against(fact, value, model), clue)
        if not standing:
            # Its own rounds count, not those of earlier goals, and somebody is waiting for it.
            precaution.strikes = 1 + self._used["fight", show(fact)]
            rest = model.diagnosis.rest * 2 ** min(precaution.strikes - 1, 32)
            longest = max(model.diagnosis.wait, model.diagnosis.rest)
            precaution.until = self._mind.now + min(rest, longest)
        rounds = model.diagnosis.retries if clue.actor else model.limits.failures
        if not standing and not self._may("fight", show(fact), at_least=rounds):
            text = f"it makes no progress against {who}, so stops fighting over {show(fact)}"
            return Response(text, precaution, gives_up=True)
        seconds = precaution.until - self._mind.now
        text = f"goes round {who}, or else leaves {show(fact)} alone for {seconds:.3g} s"
        return Response(text, precaution)

    def _ask_again(self, inquiry: Inquiry, clue: Clue) -> Response:
        call, settings = clue.blamed or inquiry.failure.step.call, self._mind.model.diagnosis
        who = clue.actor or "the person"
        if (tries := clue.times or inquiry.tries) < settings.retries:
            seconds = min(settings.rest * 2 ** min(tries, 16), settings.wait)
            text = f"gives {who} {seconds:.3g} s, and then asks again"
            return Response(text, None, seconds, clue.facts)
        variables = self._mind.model.actions[call[0]].variables
        terms = (t if t == clue.actor else v for t, v in zip(call[1:], variables, strict=True))
        pattern = (call[0], *terms) if clue.actor else call
        restraint = Restraint((pattern,), until_it_works=not clue.blamed)
        precaution = self._precaution(
            show(pattern), restraint, clue, Firmness.WARY, settings.distrust
        )
        text = f"goes round {who} for {settings.distrust:g} s, if there is another way"
        return Response(text, precaution)

    def _for_a_while(
        self, subject: str, restraint: Restraint, clue: Clue, akin: tuple[str, ...] = ()
    ) -> Precaution:
        """Twice as long as the last time, for this subject or one that is akin to it."""
        mind, settings = self._mind, self._mind.model.diagnosis
        strikes = max(
            mind.precautions.strikes(s, mind.now, settings.distrust) for s in (subject, *akin)
        )
        seconds = min(settings.rest * 2 ** min(strikes, 32), settings.distrust)
        precaution = self._precaution(subject, restraint, clue, Firmness.PATIENT, seconds)
        precaution.strikes += strikes
        return precaution

    def _precaution(
        self, subject: str, restraint: Restraint, clue: Clue, firmness: Firmness, seconds: float
    ) -> Precaution:
        until = self._mind.now + seconds
        return Precaution(subject, clue.cause, clue.evidence, firmness, restraint, until)

    def _may(self, response: str, subject: str, at_least: int = 0) -> bool:
        self._used[response, subject] += 1
        return self._used[response, subject] <= max(self._mind.model.diagnosis.retries, at_least)


def _words(facts: tuple[Assignment, ...]) -> str:
    return " ".join(show_value(*each) for each in facts)
