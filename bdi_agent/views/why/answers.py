"""Finds what a question is about, and which reasons answer it."""

from collections.abc import Iterator

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import GoalState
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind
from bdi_agent.views.clock import ALWAYS, Span
from bdi_agent.views.records import GoalRecord, Run
from bdi_agent.views.story import Story
from bdi_agent.views.text import counted
from bdi_agent.views.why import goals as about_goals
from bdi_agent.views.why.actions import why_node, why_run
from bdi_agent.views.why.plans import turns, why_turned
from bdi_agent.views.why.questions import (
    FORMS,
    Question,
    is_about_belief,
    span_of,
    terms_of,
    with_whole_name,
)
from bdi_agent.views.why.reasons import Reason, Unanswerable, abridged, fate

_MOST_ANSWERS = 3
_MOST_GOALS = 10


def answer(story: Story, question: Question) -> list[Reason]:
    span = span_of(question, story)
    question = with_whole_name(question, story.beliefs.model_at(span.end))
    inquiry = _Inquiry(story, question, span)
    forms = {
        "": inquiry.about_subject if question.subject else inquiry.about_the_moment,
        "goal": inquiry.about_goal,
        "not": inquiry.about_omission,
        "failed": inquiry.about_failure,
        "replanned": inquiry.about_plans,
    }
    return list(forms[question.form]())


class _Inquiry:
    def __init__(self, story: Story, question: Question, span: Span) -> None:
        self._story, self._question, self._span = story, question, span
        self._time = min(span.end, story.clock.last)
        self._goals = [goal for goal in story.goals if goal.arrived <= span.end]
        self._held = [goal for goal in self._goals if goal.ended > self._time]
        self._runs = [run for run in story.runs if run.start <= span.end]

    def about_the_moment(self) -> Iterator[Reason]:
        story, time = self._story, self._time
        since = time if self._span is ALWAYS else self._span.start
        runs = [run for run in self._runs if run.end > since]
        earlier = [Reason(fate(run, story.clock), run.start) for run in runs[:-_MOST_ANSWERS]]
        yield from abridged(earlier, 12, "more action")
        yield from (why_run(story, run) for run in runs[-_MOST_ANSWERS:])
        idle = [goal for goal in self._held if all(run.goal is not goal for run in runs)]
        yield from abridged([*map(self._goal_or_wait, idle[:100])], _MOST_GOALS, "more goal")
        if not runs and not self._held:
            last = max(self._goals, key=lambda goal: goal.ended, default=None)
            if last is None:
                yield Reason("the agent does nothing, since it has been given no goal")
            else:
                ending = about_goals.why_not_goal(story, last, time)
                yield Reason(
                    "the agent does nothing, since its last goal has ended", below=[ending]
                )

    def about_subject(self) -> Iterator[Reason]:
        if (goals := self._goals_by_id()) and not self._is_a_call():
            yield about_goals.why_not_goal(self._story, goals[-1], self._time)
        elif not (found := [*self._doings()]):
            yield about_goals.why_not_action(self._story, self._call(), self._time)
        else:
            yield from found

    def about_goal(self) -> Iterator[Reason]:
        for goal in self._named_goals()[-1:] if self._question.subject else self._held:
            yield about_goals.why_not_goal(self._story, goal, self._time)

    def about_omission(self) -> Iterator[Reason]:
        story, subject = self._story, self._question.subject
        if not subject:
            idle = [g for g in self._held if g.standing(self._time)[0] is not GoalState.ACTIVE]
            yield from (about_goals.why_not_goal(story, g, self._time) for g in idle[:_MOST_GOALS])
            yield from [Reason("no goal is held up")] * (not idle)
        elif goals := self._matching_goals():
            chosen = [goal for goal in goals if goal in self._held] or goals[-1:]
            yield from (
                about_goals.why_not_goal(story, g, self._time) for g in chosen[:_MOST_GOALS]
            )
        elif self._is_a_call():
            yield from self.about_subject()
        else:
            yield from self._never_wanted()

    def about_failure(self) -> Iterator[Reason]:
        story, time = self._story, self._time
        if self._question.subject and self._is_a_call() and not self._matching_goals():
            call = self._call()
            failed = [
                r for r in self._runs_of(call) if r.outcome is Change.FAILED and r.end <= time
            ]
            for run in failed[-1:]:
                yield about_goals.why_failed(story, run.goal, time, run.call)
            yield from [Reason(f"{show(call)} has not failed")] * (not failed)
            return
        goals = self._named_goals() if self._question.subject else self._goals
        troubled = [(found[-1], g) for g in goals if (found := about_goals.setbacks(g, time))]
        # Unless a time is given, a goal that failed for good matters more than a later slip.
        ended = [pair for pair in troubled if pair[0].state.is_final and self._span is ALWAYS]
        if troubled:
            _, goal = max(reversed(ended or troubled), key=lambda pair: pair[0].time)
            yield about_goals.why_failed(story, goal, time)
            if others := [*dict.fromkeys(g.id for _, g in troubled if g.id != goal.id)][-6:]:
                yield Reason(f"other goals had failures too: {', '.join(others)}")
        else:
            whose = f" for goal {goals[-1].id}" if self._question.subject else ""
            yield Reason(f"nothing has failed{whose}")

    def about_plans(self) -> Iterator[Reason]:
        goals = self._named_goals() if self._question.subject else self._goals
        every = sorted((t for g in goals for t in turns(g, self._time)), key=lambda t: t.new.time)
        within = [turn for turn in every if turn.new.time >= self._span.start] or every[-1:]
        changes = [turn for turn in within if not turn.is_refinement] or within
        if (more := len(changes) - _MOST_ANSWERS) > 0:
            yield Reason(f"after {counted(more, 'earlier change')}; give a time to see those")
        yield from (why_turned(self._story, turn) for turn in changes[-_MOST_ANSWERS:])
        yield from [Reason("no plan has changed")] * (not changes)

    def _goal_or_wait(self, goal: GoalRecord) -> Reason:
        version = goal.version(self._time)
        if version and goal.standing(self._time)[0] is GoalState.ACTIVE:
            for node, change in version.progress(self._time).items():
                waits = version.nodes.get(node, {}).get("kind") in (Kind.WAIT, Kind.TABLE)
                if waits and change is Change.STARTED:
                    return why_node(self._story, goal, version, node, self._time)
        return about_goals.why_goal(self._story, goal, self._time)

    def _doings(self) -> Iterator[Reason]:
        """Of the call: its last attempt, or else its place in a plan."""
        story, call, time = self._story, self._call(), self._time
        runs = self._runs_of(call)
        if runs:
            yield why_run(story, runs[-1])
            if len(runs) > 1:
                times = ", ".join(story.clock.show(run.start) for run in runs[-7:-1])
                yield Reason(f"{counted(len(runs) - 1, 'earlier attempt')}; the last at {times}")
            return
        for goal in sorted(self._goals, key=lambda goal: (goal.ended, goal.arrived), reverse=True):
            current_version = goal.version(time) if goal in self._held else None
            for version in (v for v in reversed(goal.versions) if v.time <= time):
                for id, node in version.nodes.items():
                    if _fits(call, node["call"]) and (
                        version is current_version or id in version.progress(time)
                    ):
                        yield why_node(story, goal, version, id, time)
                        return

    def _never_wanted(self) -> Iterator[Reason]:
        subject, terms = self._question.subject, self._question.terms
        desires = [
            desire
            for name, desire in self._story.desires.items()
            if name == subject or _holds_within(terms, desire["wish"]["goal"])
        ]
        model = self._model()
        if not (desires or (model and is_about_belief(Question("", subject, ""), model))):
            raise Unanswerable(self._unknown())
        below = [Reason(f"the standing desire {d['name']} has not come due") for d in desires]
        since = "" if self._story.whole else " since the trace begins"
        yield Reason(f"no goal for {subject} has been asked for{since}", below=below)

    def _model(self) -> Model | None:
        return self._story.beliefs.model_at(self._time)

    def _is_a_call(self) -> bool:
        model, terms = self._model(), self._question.terms
        return bool(model and terms and terms[0] in (*model.actions, *model.tasks))

    def _call(self) -> Fact:
        model, call = self._model(), self._question.terms
        if model is None or not self._is_a_call():
            raise Unanswerable(self._unknown())
        if not self._runs_of(call):
            for name in (name for name in call[1:] if name not in model.objects):
                raise Unanswerable(unknown("object", name, model.objects))
        return call

    def _unknown(self) -> str:
        model, (name, *_) = self._model() or Model(""), self._question.terms or ("",)
        known = {*model.actions, *model.tasks, *model.predicates, *FORMS.values()}
        return unknown("action, goal or fact", name, known | {goal.id for goal in self._goals})

    def _runs_of(self, call: Fact) -> list[Run]:
        return [run for run in self._runs if _fits(call, run.call[1:-1].split())]

    def _goals_by_id(self) -> list[GoalRecord]:
        subject = self._question.subject
        exact = [goal for goal in self._goals if goal.id == subject]
        return exact or [goal for goal in self._goals if goal.id.startswith(subject)]

    def _matching_goals(self) -> list[GoalRecord]:
        terms = self._question.terms
        return self._goals_by_id() or [g for g in self._goals if _holds_within(terms, g.text)]

    def _named_goals(self) -> list[GoalRecord]:
        if goals := self._matching_goals():
            return goals
        ids = {goal.id for goal in self._goals}
        raise Unanswerable(
            unknown("goal", self._question.subject, ids) if ids else "there have been no goals"
        )


def _fits(call: Fact, terms: list[str]) -> bool:
    """A call may leave out its last objects."""
    return tuple(terms[: len(call)]) == call


def _holds_within(terms: Fact, formula: str) -> bool:
    spaced = " ".join(terms_of(formula))
    return bool(terms) and f" {' '.join(terms)} " in f" {spaced} "
