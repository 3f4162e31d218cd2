"""Reads the words of `bdi why`."""

import re
from typing import NamedTuple

from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.views.clock import ALWAYS, Span, is_time, is_time_of_day
from bdi_agent.views.story import Story
from bdi_agent.views.why.reasons import Unanswerable

FORMS = {
    **dict.fromkeys(("failed", "fail"), "failed"),
    **dict.fromkeys(("replanned", "replan", "changed"), "replanned"),
    "not": "not",
    "goal": "goal",
}
_AGENT = "(?:you|it|the robot|the agent)"
_SPOKEN = (
    (rf"^did (?:the plan change|{_AGENT} (?:replan|change (?:the|your|its) plan))\b", "replanned"),
    (rf"^did (?:{_AGENT}|(.+)) fail$", r"failed \1"),
    (rf"^(?:didn'?t {_AGENT}|did {_AGENT} not) ", "not "),
    (rf"^did {_AGENT} (?:do that$)?", ""),
)
_CONNECTIVES = ("and", "or", "not", "imply", "exists", "forall", "=", "<", ">", "<=", ">=")


class Question(NamedTuple):
    form: str
    """One of the values of FORMS, or empty."""
    subject: str
    time: str

    @property
    def terms(self) -> Fact:
        return terms_of(self.subject)


def read_question(words: list[str], time: str = "") -> Question:
    words = " ".join(words).split()
    # A date, or am and pm, is a word of its own.
    for start in range(max(len(words) - 3, 0), len(words)):
        tail, after_at = " ".join(words[start:]), words[start - 1 : start] == ["at"]
        if not time and (is_time_of_day(tail) or (after_at and is_time(tail))):
            words, time = words[: start - after_at], tail
    text = " ".join(words).removesuffix("?")
    for spoken, terse in _SPOKEN:
        text = re.sub(spoken, terse, text, flags=re.IGNORECASE)
    words = text.split()
    form = FORMS.get(words[0].lower(), "") if words else ""
    return Question(form, " ".join(words[bool(form) :]), time)


def is_about_belief(question: Question, model: Model | None) -> bool:
    """A name that is both an action's and a predicate's is the predicate's only in parentheses."""
    if question.form or not question.terms or model is None:
        return False
    name, written_as_fact = question.terms[0], question.subject.startswith("(")
    if name in model.predicates or name in model.functions or name in _CONNECTIVES:
        return written_as_fact or name not in (*model.actions, *model.tasks)
    return False


def with_whole_name(question: Question, model: Model | None) -> Question:
    """ "pick up b" asks about `pick-up`, unless `up` is an object."""
    terms = question.terms
    for count in (3, 2) if model and terms[1:] and terms[1] not in model.objects else ():
        if model and (name := "-".join(terms[:count])) in (*model.actions, *model.tasks):
            return question._replace(subject=" ".join((name, *terms[count:])))
    return question


def span_of(question: Question, story: Story) -> Span:
    try:
        return story.clock.read(question.time) if question.time else ALWAYS
    except ValueError as error:
        raise Unanswerable(str(error)) from None


def terms_of(text: str) -> Fact:
    return tuple(re.findall(r"[^\s()]+", text.lower()))
