"""One person's talk with an agent. It never waits: a goal's news is handed to it as it comes."""

from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from bdi_agent.events.actors import Verb
from bdi_agent.events.beliefs import BeliefSnapshot
from bdi_agent.events.goals import Conclusion, GoalState, GoalSummary, Notice
from bdi_agent.language import explanations
from bdi_agent.language.answers import Answers, untold_in
from bdi_agent.language.bans import bans_on
from bdi_agent.language.grammar.templates import Kind
from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.inflection import Form
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import Sentence, sentences, series
from bdi_agent.language.link import Link
from bdi_agent.language.meaning.discourse import Context
from bdi_agent.language.meaning.meanings import Inquiry, Request, Sighting, Teaching
from bdi_agent.language.meaning.reading import Reading, readings
from bdi_agent.language.paraphrases import doubt
from bdi_agent.language.requests import (
    goal_in_english,
    in_english,
    needless,
    obstacle,
    step_in_english,
    steps_in_english,
    wish_for,
)
from bdi_agent.language.speech import said
from bdi_agent.language.teaching import acknowledgement, lesson_for
from bdi_agent.model.bounds import MOST_SAID_CHARACTERS, too_many
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment, Fact, show, show_value
from bdi_agent.model.formulas import Atom, Formula
from bdi_agent.model.model import Model
from bdi_agent.model.state import State

_GOALS_REMEMBERED = 20
_NOTICES_REMEMBERED = 500
_AT_ONCE = (Kind.NEVER_MIND, Kind.STOP, Kind.DOING, Kind.WHY)
_ACTING = (GoalKind.ACHIEVE, GoalKind.PERFORM, GoalKind.ESCAPE)


class Tone(Enum):
    ANSWER = auto()
    REFUSAL = auto()
    """The sentence changed nothing and moved nothing."""
    INABILITY = auto()
    """Nor did this one, a request that was understood."""
    PROGRESS = auto()
    QUESTION = auto()


class Response(NamedTuple):
    text: str
    tone: Tone = Tone.ANSWER


class _InabilityError(RefusalError):
    pass


class Conversation:
    def __init__(self, link: Link, respond: Callable[[Response], None]) -> None:
        self._link = link
        self._respond = respond
        self._lexicon = Lexicon(Model(""))
        self._recent: tuple[str, ...] = ()
        self._several: frozenset[str] = frozenset()
        self._answered: Formula | None = None
        """What the last reply said to be so, which "Why?" then asks about."""
        self._notices: dict[str, deque[Notice]] = {}
        self.awaited: dict[str, list[Sentence]] = {}
        """Its goals that have yet to end, each with the sentences that follow it."""

        self.asking: Fact | None = None
        """What it has just asked, because a goal cannot go on without it."""
        self.called_off: list[str] = []
        """The goals that it last cancelled."""

    def hear(self, text: str) -> None:
        if len(text) > MOST_SAID_CHARACTERS:
            excess = too_many("characters", MOST_SAID_CHARACTERS)
            self._respond(Response(f"That is {excess}. Please split it.", Tone.REFUSAL))
        else:
            self._take(sentences(text))

    def follow(self, event: Notice | Conclusion) -> None:
        """Report on one of its goals. What was said after a request is taken once that is done."""
        if event.id not in self._notices:
            return
        waits = (n for n in reversed(self._notices[event.id]) if n.state is not GoalState.PLANNING)
        is_news = event != next(waits, None)
        is_heeded = is_news and event.id in self.awaited and event.id not in self.called_off
        is_lifted = event.id in self.called_off and event.id not in self.awaited
        if (is_heeded or (isinstance(event, Conclusion) and not is_lifted)) and (
            text := explanations.report(event, self._lexicon)
        ):
            self._respond(Response(text, Tone.PROGRESS))
        if isinstance(event, Notice):
            self._notices[event.id].append(event)
            if is_heeded and event.state is GoalState.WAITING:
                self._ask_about(event.text)
            return
        later = self.awaited.pop(event.id, [])
        if event.outcome.state is GoalState.ACHIEVED:
            self._take(later)
        else:
            self._leave(later)

    def _ask_about(self, obstacle: str) -> None:
        self.asking = untold_in(obstacle, self._link.beliefs(), self._lexicon)
        if self.asking:
            question = f"Is it true that {said(Atom(self.asking), self._lexicon)}?"
            self._respond(Response(question, Tone.QUESTION))

    def _take(self, heard: list[Sentence]) -> None:
        under_way = ""
        for at, sentence in enumerate(heard):
            snapshot = self._link.beliefs()
            if snapshot.model is not self._lexicon.model:
                self._lexicon = Lexicon(snapshot.model)
            state = State(snapshot.model, (belief[:2] for belief in snapshot.beliefs))
            context = Context(self._lexicon, state, self._recent, self._several)
            if under_way in self.awaited and not _is_about_the_moment(sentence, context):
                self.awaited[under_way] = heard[at:]
                return
            try:
                found = readings(sentence, context)
                if len(found) > 1:
                    raise RefusalError(doubt([each.meaning for each in found], self._lexicon))
                earlier = set(self.awaited)
                self._respond(Response(self._act_on(found[0], snapshot, state)))
                under_way = next(iter(self.awaited.keys() - earlier), under_way)
            except RefusalError as refusal:
                tone = Tone.INABILITY if isinstance(refusal, _InabilityError) else Tone.REFUSAL
                self._respond(Response(str(refusal), tone))
                self._leave(heard[at + 1 :])
                return

    def _leave(self, rest: list[Sentence]) -> None:
        """They may rest on what came before."""
        if rest:
            count = f"{len(rest)} sentences" if rest[1:] else "sentence"
            self._respond(Response(f"I have left out the {count} after that.", Tone.PROGRESS))

    def _act_on(self, reading: Reading, snapshot: BeliefSnapshot, state: State) -> str:
        meaning, answered, self._answered = reading.meaning, self._answered, None
        asked, self.asking = self.asking, None
        if reading.mentioned:
            self._recent, self._several = reading.mentioned, reading.several
        match meaning:
            case Teaching():
                return self._learn(meaning)
            case Request():
                return self._pursue(meaning, state)
            case Sighting(actor, call):
                answer = self._link.about(Verb.OBSERVE, actor, show(call))
                _insist(answer.done, answer.reason, self._lexicon)
                act = step_in_english(show(call), self._lexicon, Form.GERUND)
                return f"I understand that {actor.capitalize()} is {act}."
            case Inquiry(Kind.YES | Kind.NO) if asked:
                return self._learn(Teaching(facts=(Assignment(asked, meaning.kind is Kind.YES),)))
            case Inquiry(Kind.YES | Kind.NO):
                raise RefusalError("I have not just asked anything. Please say the whole fact.")
            case Inquiry(Kind.WHY) if answered:
                return self._grounds(answered)
            case Inquiry(Kind.HOW):
                from bdi_agent.language.previews import preview  # It imports the planner.

                return preview(meaning.steps, snapshot, state, self._lexicon)
        if reply := self._of_goals(meaning):
            return reply
        answers = Answers(snapshot, state, self._lexicon)
        if meaning.kind is Kind.WHETHER:
            self._answered = meaning.formula
        elif meaning.kind is Kind.WHICH and (named := answers.named_by(meaning)):
            self._recent = tuple(dict.fromkeys((*named, *reading.mentioned)))
            self._several = frozenset(named if named[1:] else ())
        return answers.to(meaning)

    def _learn(self, teaching: Teaching) -> str:
        lesson, remarks = lesson_for(teaching, self._lexicon), []
        if lesson.text:
            reply = self._link.teach(lesson.text)
            _insist(reply.done, reply.reason, self._lexicon)
        if teaching.facts:
            facts = " ".join(show_value(*each) for each in teaching.facts)
            reply = self._link.tell(facts, retract=teaching.forget)
            _insist(reply.done, reply.reason, lesson.lexicon)
            # That an assumption gives way to what is told goes without saying.
            plain = tuple(f"gave up {show_value(f, not value)}" for f, value in teaching.facts)
            lines = (line for line in reply.reason.splitlines() if not line.startswith(plain))
            remarks = [in_english(line, lesson.lexicon) for line in lines]
        return acknowledgement(teaching, lesson, remarks)

    def _pursue(self, request: Request, state: State) -> str:
        lexicon = self._lexicon
        holds = truth(request.condition, state)
        if not holds:
            lack = "I don't know if" if holds is None else "it is not so that"
            return f"I will not, since {lack} {said(request.condition, lexicon)}."
        if reached := needless(request, state):
            return f"There is no need: {said(reached, lexicon)}."
        if need := obstacle(request, state):
            wanted = steps_in_english(request.steps, lexicon)
            raise _InabilityError(f"I cannot {wanted} unless {said(need, lexicon)}.")
        wish = wish_for(request, lexicon.model)
        if wish.kind is GoalKind.ACHIEVE:
            for ban in bans_on(request.steps, self._link.intentions(), lexicon.model):
                banned = goal_in_english(ban.goal, lexicon)
                advice = f"To allow it, say 'you may {banned}'"
                raise _InabilityError(f"I was told not to {banned}. {advice}.")
        id = self._link.pursue(wish)
        self._notices[id] = deque(maxlen=_NOTICES_REMEMBERED)
        for old in [*self._notices][:-_GOALS_REMEMBERED]:
            if old not in self.awaited:
                del self._notices[old]
        if wish.kind is GoalKind.ACHIEVE:
            self.awaited[id] = []
        return f"I will {explanations.purpose_of(wish.goal, wish.kind, lexicon)}."

    def _of_goals(self, inquiry: Inquiry) -> str:
        link, lexicon = self._link, self._lexicon
        match inquiry.kind:
            case Kind.NEVER_MIND:
                return self._cancel([g for g in _held(link.intentions()) if _was_asked_for(g)][-1:])
            case Kind.STOP:
                return self._cancel(
                    [g for g in _held(link.intentions()) if g.kind in _ACTING or g.running]
                )
            case Kind.ALLOW:
                bans = bans_on(inquiry.steps, link.intentions(), lexicon.model)
                lifted = [goal_in_english(ban.goal, lexicon) for ban in self._dropped(bans)]
                if not lifted:
                    return "All right. You have not told me otherwise."
                return f"All right, I may {series(lifted)}."
            case Kind.DEEDS:
                return explanations.deeds(self._notices, lexicon)
            case Kind.DOING:
                return explanations.doing(link.intentions(), lexicon)
            case Kind.WHY:
                return explanations.why(link.intentions(), self._notices, lexicon)
            case Kind.WHY_ACT:
                return explanations.why(link.intentions(), self._notices, lexicon, inquiry.steps)
            case Kind.WHY_SO:
                return self._grounds(inquiry.formula)
            case Kind.INTENT:
                seen = link.about(Verb.DOING, inquiry.subject)
                return explanations.intent(inquiry.subject, seen, lexicon)
        return ""

    def _dropped(self, goals: list[GoalSummary]) -> list[GoalSummary]:
        dropped = [goal for goal in goals if self._link.cancel(goal.id).done]
        self.called_off = [goal.id for goal in dropped]
        return dropped

    def _cancel(self, goals: list[GoalSummary]) -> str:
        dropped = self._dropped(goals)
        purposes = [explanations.purpose_of(g.goal, g.kind, self._lexicon) for g in dropped]
        if not dropped:
            return "All right. There is nothing to call off."
        return f"All right, I no longer mean to {series(purposes, 'or')}."

    def _grounds(self, formula: Formula) -> str:
        reply = self._link.why(str(formula))
        _insist(reply.done, reply.reason, self._lexicon)
        return explanations.proof_in_english(reply.reason, self._lexicon)


def _is_about_the_moment(sentence: Sentence, context: Context) -> bool:
    try:
        (reading, *others) = readings(sentence, context)
    except RefusalError:
        return False
    return not others and isinstance(reading.meaning, Inquiry) and reading.meaning.kind in _AT_ONCE


def _held(goals: Iterable[GoalSummary]) -> list[GoalSummary]:
    return [goal for goal in goals if not goal.state.is_final]


def _was_asked_for(goal: GoalSummary) -> bool:
    return not goal.origin.startswith(("desire ", "demon "))


def _insist(done: bool, reason: str, lexicon: Lexicon) -> None:
    if not done:
        cause = reason.splitlines()[0].split(": ", 1)[-1] if reason else "it was refused"
        raise RefusalError(f"I cannot take that: {in_english(cause, lexicon)}.")
