"""Turns the trees of acts into steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bdi_agent.language.grammar.trees import (
    Act,
    Choice,
    Joined,
    Mark,
    Option,
    Thing,
)
from bdi_agent.language.lexicon.frames import Frame, Rank, Sort
from bdi_agent.language.lexicon.guesses import roles_for
from bdi_agent.language.lexicon.words import SELF
from bdi_agent.language.meaning.discourse import Mode
from bdi_agent.language.meaning.logic import for_some
from bdi_agent.language.meaning.semantics import Binding, Interpreter, Use
from bdi_agent.model.formulas import (
    Atom,
    Formula,
    as_assignment,
    atoms,
    conjunction,
    conjuncts,
)
from bdi_agent.model.methods import Subtask
from bdi_agent.model.pddl.method_reader import call_step
from bdi_agent.model.plans import Kind


class StepInterpreter(Interpreter):
    def steps(
        self, acts: Sequence[Act], use: Use = Use.STEP
    ) -> tuple[list[Subtask], tuple[Formula, ...]]:
        """With what their phrases say of the objects."""
        steps: list[Subtask] = []
        conditions: tuple[Formula, ...] = ()
        more: Sequence[Subtask]
        for earlier, act in zip((None, *acts), acts, strict=False):
            if isinstance(act.what, Choice):
                options = self._ranked(act.what.options, use)
                listed = sum(each.verb == act.verb for each in acts) > 1
                perform = partial(self._performed, use=use, listed=listed)
                more, aside = self.chosen(options, perform)
                conditions += aside
            else:
                since = len(self.mentions)
                goal = self.formula(act.what)
                if use is Use.PURPOSE:
                    *others, goal = conjuncts(goal) or (goal,)
                    if any(isinstance(other, Atom) for other in others) and isinstance(
                        act.what, Joined
                    ):
                        self.refuse("A plan achieves one fact. Give each fact a plan of its own.")
                    conditions += tuple(others)
                elif self.mode is not Mode.RULE or act.waits:
                    goal = for_some(self.closed(since), goal)
                more = [Subtask(None, goal, True, Kind.WAIT) if act.waits else Subtask(goal=goal)]
            if (
                earlier
                and act.together
                and earlier.verb == act.verb
                and _go_together(steps[-1], more[0])
            ):
                more = [Subtask(goal=conjunction((steps.pop().goal, more[0].goal))), *more[1:]]
            steps += more
        return steps, conditions

    def _ranked(self, options: Sequence[Option], use: Use) -> list[Option]:
        def suits(frame: Frame) -> bool:
            if frame.rank == Rank.BARE and use is not Use.ACTION:
                return False
            if frame.borrowed and use is not Use.STEP:
                return False
            if (
                frame.rank >= Rank.NEW
                and use is Use.ACTION
                and frame.shape in self.lexicon.by_shape
            ):
                return False  # These words ask for a goal, and an action must not take them over.
            if frame.sort is Sort.GOAL:
                return use is Use.STEP or (
                    use is Use.PURPOSE and bool(as_assignment(frame.meaning))
                )
            name = getattr(frame.meaning, "name", "")
            wrong = {Use.ACTION: self.model.tasks, Use.PURPOSE: self.model.actions}
            return name not in wrong.get(use, ())

        suitable = [option for option in options if suits(option.frame)]
        if not suitable and use is Use.ACTION:
            self.refuse("Only a primitive action has preconditions and effects, and that is none.")
        if not suitable and use is Use.STEP:
            self.refuse(f"Something is missing after '{options[0].frame.verb}'.")
        if not suitable:
            self.refuse("That is a primitive action, or more than one fact, so it takes no plan.")
        calls = [option for option in suitable if option.frame.rank >= Rank.NEW]
        # "A plan to clean a room" defines cleaning, whatever else is known of being clean.
        phrased = [o for o in suitable if o.frame.rank < Rank.IMPLIED or "make" in self.words]
        return [*phrased, *calls] if use is Use.PURPOSE and calls else suitable

    def _performed(
        self, option: Option, use: Use, listed: bool
    ) -> tuple[tuple[Subtask, ...], tuple[Formula, ...]]:
        frame, topics = option.frame, []

        def end(binding: Binding) -> Formula:
            topics.extend(list(binding.values())[:1])
            return self._meaning(frame, binding, use)

        if use is Use.ACTION and any(thing.attached for _, thing in option.things):
            self.cost += Rank.NEW * 2
            self.refuse("Those words already ask for something else, so no action can have them.")
        # "Stack A on B and C on D" is two acts, rather than one with "B and C" in the middle.
        self.cost += Rank.IMPLIED * any(thing.members for _, thing in option.things[1:-1])
        self.aside = ()
        whole = self._filled(option._replace(things=self._as_in_a_head(option, use)), {}, end)
        aside, self.aside = self.aside, None
        self.topics += tuple(topics[-1:])
        if frame.sort is Sort.GOAL:
            goals = conjuncts(whole) if frame.subject == SELF and frame.is_about_place else (whole,)
            return tuple(Subtask(goal=goal) for goal in goals), aside
        calls = [part for part in conjuncts(whole) if isinstance(part, Atom)]
        if len(calls) != len(conjuncts(whole)):
            self.refuse("Please say just what to do it with.")
        if (listed or calls[1:]) and self.mode is Mode.ORDER and self._lacks_partner(option):
            self.refuse(f"I cannot tell how to {frame.verb} them. Please say it for each in full.")
        return tuple(call_step(call, self.model) for call in calls), aside

    def _lacks_partner(self, option: Option) -> bool:
        """ "Stack A, B and C" asks for one tower, and not for each to go on just any block."""
        frame, said = option.frame, dict(option.things)
        name = frame.meaning.name if isinstance(frame.meaning, Atom) else ""
        kinds = {frame.types.get(slot) for slot in said}
        return any(
            slot not in said and frame.types[slot] in kinds and "from" not in roles
            for slot, roles in roles_for(name, frame.variables, self.model).items()
        )

    def _as_in_a_head(self, option: Option, use: Use) -> tuple[tuple[str, Thing], ...]:
        """With nothing to refer to, "before picking up the block" speaks of any block."""

        if use is Use.STEP or self.mentions:
            return option.things
        things, nouns = [], []
        for slot, thing in option.things:
            kind = thing.noun.types[0] if thing.noun else ""
            is_kind = kind in self.model.types and kind not in self.model.objects
            is_first = thing.mark is Mark.THE and not thing.ordinal and kind not in nouns
            things.append((slot, replace(thing, mark=Mark.SOME) if is_kind and is_first else thing))
            nouns.append(kind)
        return tuple(things)


def _go_together(first: Subtask, second: Subtask) -> bool:
    """ "Put A on B and B on C" asks for both at once; "go here and go there" cannot."""
    if first.call or second.call or first.postponed or second.postponed:
        return False
    earlier, later = atoms(first.goal), atoms(second.goal)
    same = any(a.name == b.name and a.terms[1:-1] == b.terms[1:-1] for a in earlier for b in later)
    return not same
