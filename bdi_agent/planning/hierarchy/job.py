"""One network to decompose from one state, and what all the searches for it share."""

from collections.abc import Callable, Collection
from functools import cached_property

from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula, conjunction, literal
from bdi_agent.model.methods import Method, Network
from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.projection import project
from bdi_agent.model.state import State
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.hierarchy.agenda import Body, Root, Sought
from bdi_agent.planning.hierarchy.library import Subject, library_of
from bdi_agent.planning.hierarchy.recipes import Recipe
from bdi_agent.planning.hierarchy.situations import Situation, literals_of
from bdi_agent.planning.milestones import search_ahead
from bdi_agent.planning.search import search
from bdi_agent.planning.steps import Found

_SECONDS_FOR_JOINT_SEARCHES = 4.0

MayPostpone = Callable[[Subject, bool], bool]
"""Whether a subgoal may be left open, given whether an action comes before it."""


def always(subject: Subject, acted: bool) -> bool:
    return True


class Job:
    def __init__(
        self,
        network: Network,
        goal: Formula,
        state: State,
        budget: Budget,
        elapsed: float = 0.0,
        may_postpone: MayPostpone = always,
    ) -> None:
        """The goal must hold once the network is done. The state is left as it is."""
        self.goal = goal
        self.state = state
        self.budget = budget
        self.elapsed = elapsed
        self.may_postpone = may_postpone
        self.library = library_of(state.model)
        self.root = Recipe(Method("", network), self.library.summaries)
        # Goals that are to be achieved show progress just as well as the one that is checked.
        goals = (
            s.goal for s, uses in zip(network.subtasks, self.root.uses, strict=True) if not uses
        )
        self.watched = literals_of(conjunction((*goals, goal)), state.model)
        required = set(literals_of(goal, state.model))
        self.required = sum(1 << at for at, entry in enumerate(self.watched) if entry in required)
        self.searches: dict[tuple[Formula, int], Found] = {}
        """What state-space search has said of each goal, by the state's fingerprint."""
        self._joint_searches: dict[tuple[Sought, int], Found] = {}
        self.has_assumed = False
        """Whether a subgoal was postponed, whose side effects a later step might have used."""

    def with_goal(self, goal: Formula) -> "Job":
        network = self.root.method.body
        return Job(network, goal, self.state, self.budget, self.elapsed, self.may_postpone)

    @cached_property
    def may_interleave(self) -> bool:
        recipes = self.root, *self.library.recipes.values()
        return not all(recipe.is_sequence for recipe in recipes)

    def root_of(self, body: Body) -> Root:
        finished = body.finished & ~(0 if body.current is None else 1 << body.current)
        attainable = 0
        for index in self.root.waiting(finished):
            attainable |= self._attainable[index]
        return Root(finished.bit_count(), body.current, attainable, body)

    @cached_property
    def _attainable(self) -> list[int]:
        """For each task of the network, the watched literals that it may bring about."""
        summaries = self.library.summaries
        by_object: dict[str, list[int]] = {}
        for at, (fact, _) in enumerate(self.watched):
            for name in fact[1:]:
                by_object.setdefault(name, []).append(at)
        literals = [literal(*entry) for entry in self.watched]

        def attained(index: int, among: Collection[int]) -> int:
            changes = summaries.changes(self.root.subtasks[index])
            may = summaries.may_bring_about
            return sum(1 << at for at in among if may(changes, literals[at], self.root.types))

        # Calls of one task differ only on the literals that name their arguments, and testing all
        # literals against all calls would take longer than planning.
        every = range(len(literals))
        masks = []
        first_call: dict[str, tuple[int, set[int]]] = {}
        for index, subtask in enumerate(self.root.subtasks):
            if subtask.call is None or subtask.postponed or self.root.uses[index]:
                masks.append(attained(index, every))
                continue
            named = {at for name in subtask.call.terms[1:] for at in by_object.get(name, ())}
            if subtask.call.name not in first_call:
                first_call[subtask.call.name] = attained(index, every), named
            mask, named_there = first_call[subtask.call.name]
            differing = named | named_there
            masks.append(mask & ~sum(1 << at for at in differing) | attained(index, differing))
        return masks

    @cached_property
    def _joint_budget(self) -> Budget:
        """Counted from the first joint search. They are a long shot, and there may be many."""
        return self.budget.share(_SECONDS_FOR_JOINT_SEARCHES, 0.5)

    def search_for(
        self, sought: Sought, state: State, situation: Situation
    ) -> tuple[Plan, dict[Fact, Value]] | None:
        """A plan without methods, and the values that it changes."""
        goal = sought.target
        key, elapsed = (goal, situation.fingerprint), self.elapsed + situation.clock
        if key not in self.searches:
            self.searches[key] = search(state, goal, self.budget.share(fraction=0.5), elapsed)
        found = self.searches[key]
        if found.solved and sought.later:
            joint = sought, situation.fingerprint
            if joint not in self._joint_searches:
                budget = self._joint_budget.share(fraction=0.5)
                self._joint_searches[joint] = search_ahead(
                    state, goal, sought.later, budget, elapsed
                )
            found = self._joint_searches[joint]
        if not found.solved:
            return None
        plan = assemble(found.steps, goal, state, elapsed)
        after = state.copy()
        if project(plan, after):
            return None
        facts = state.values | after.values
        return plan, {fact: after.get(fact) for fact in facts if after.get(fact) != state.get(fact)}
