"""What case memory needs to know of one pursuit."""

from dataclasses import dataclass
from functools import cached_property

from bdi_agent.deliberation.cases.circumstances import Setting
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.means import Means
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.owner import Owner
from bdi_agent.model.formulas import Formula
from bdi_agent.model.pddl.writer import write_goal
from bdi_agent.model.plans import ROOT, Node
from bdi_agent.model.state import State


@dataclass
class Pursuit:
    course: Course
    means: Means
    owner: Owner
    mind: Mind

    @cached_property
    def goal(self) -> str:
        return " ".join(write_goal(self.means.goal, self.means.tasks).split())

    @property
    def may_remember(self) -> bool:
        """Only the planner takes account of facts that the clock has yet to change."""
        mind = self.mind
        elapsed = mind.now - mind.beliefs.started
        return mind.cases.enabled and all(timed.time <= elapsed for timed in mind.model.timed)

    def own(self, node: Node) -> Node:
        """The root also names what other goals keep, which is no part of a case."""
        return node._replace(formula=self.means.goal) if node.id == ROOT else node

    def setting(self, state: State, goal: Formula) -> Setting:
        odds, spare = self.mind.beliefs.likelihoods.items(), tuple(self.owner.spare())
        return Setting(state.model, state.values.items(), goal, self.means.tasks, spare, odds)
