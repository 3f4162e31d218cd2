"""Wonders why an actor has not done what was expected, and may look in order to find out."""

from bdi_agent.actors import wording
from bdi_agent.actors.imagination import Expectation, formula_of
from bdi_agent.actors.postmortem import unknowns
from bdi_agent.actors.scene import Scene
from bdi_agent.events.actors import Account, Finding, Standing
from bdi_agent.events.goals import Cancel, GoalState, Outcome, Submit
from bdi_agent.model.actor_text import read_wanted
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.formulas import Formula, atoms
from bdi_agent.model.pddl.syntax import Source

_MOST_LOOKS = 12
_SECONDS_FOR_A_LOOK = 600.0
_SECONDS_FOR_NEWS = 2.0


def outcome_of(path: str, goal: str, scene: Scene) -> Formula:
    return formula_of(read_wanted(Source("goal", goal), scene.views.model_of(path)))


def answerable_for(awaited: str, scene: Scene) -> str:
    """The actor that wants it, or else one that it names, or else one that could bring it about."""
    facts = {atom.terms for atom in atoms(outcome_of("", awaited, scene))}
    names = {name for fact in facts for name in scene.ours.model.base_names(fact[0])}

    def claim(path: str) -> tuple[bool, bool, bool]:
        view, actions = scene.views.get(path), scene.views.model_of(path).actions
        wanted = atoms(outcome_of(path, view.wants, scene)) if view.wants else []
        effects = (effect for call in view.declared.can for effect in actions[call[0]].all_effects)
        return (
            any(atom.terms in facts for atom in wanted),
            any(path in fact[1:] for fact in facts),
            any(effect.target.name in names for effect in effects),
        )

    claims = {path: claim(path) for path in scene.views.by_path if "/" not in path}
    return max((path for path in claims if any(claims[path])), key=claims.__getitem__, default="")


class Inquiry:
    """Questions the expected plan from its last step back."""

    def __init__(self, id: str, path: str, goal: str) -> None:
        self.id = id
        self.path = path
        self.goal = goal
        self.expected: Expectation | None = None
        """None until the actor's planning has been simulated."""
        self.looking = ""
        """The id of the goal by which it is finding something out."""
        self.look_ends_at: float | None = None
        self.over = False
        self._found_out = False
        self._called_off = False
        self._looked: list[Fact] = []
        self._told: tuple[Finding, ...] = ()

    def advance(self, scene: Scene, now: float) -> list[object]:
        """Doing so again, with nothing new, changes nothing."""
        expected, outputs = self.expected, []
        if expected is None:
            return []
        if self.look_ends_at is not None and now >= self.look_ends_at:
            outputs = self.stop_looking()
        outcome = outcome_of(self.path, self.goal, scene)
        if atoms(outcome) and truth(outcome, scene.ours):
            self.over = True
            account = Account(self.id, self.path, f"{self.goal} has come about")
            return [*outputs, *self.stop_looking(), account]
        if self._found_out and scene.ours.get(self._looked[-1]) is not None:
            self.stop_looking()
        if self.looking:
            return []
        findings = () if expected.obstacle else scene.findings(self.path, expected)
        doubt = self._next_doubt(outcome, findings, scene)
        self.over = doubt is None
        news = wording.steps(each for each in findings if each not in self._told)
        if doubt is None:
            words = wording.explanation(self.path, expected, findings)
            return [*outputs, Account(self.id, self.path, words, findings)]
        if news:
            first = f"{self.goal} is overdue, so {self.path}'s plan is questioned"
            words = "\n".join((f"of {self.path}'s plan:" if self._told else first, *news))
            outputs.append(Account(self.id, self.path, words, findings, final=False))
        self._told = findings
        return [*outputs, self._look(doubt, scene, now)]

    def look_ended(self, outcome: Outcome, now: float) -> None:
        if outcome.state is GoalState.ACHIEVED:
            # What was found out may reach us later than this news.
            self._found_out, self.look_ends_at = True, now + _SECONDS_FOR_NEWS
        else:
            self._called_off |= outcome is Outcome.CANCELLED
            self.stop_looking()

    def stop_looking(self) -> list[object]:
        goal = "" if self._found_out else self.looking
        self.looking, self.look_ends_at, self._found_out = "", None, False
        return [Cancel(goal)] if goal else []

    def _next_doubt(
        self, outcome: Formula, findings: tuple[Finding, ...], scene: Scene
    ) -> Fact | None:
        allowed = scene.views.get(self.path).declared.investigate and not self._called_off
        settled = any(each.standing is Standing.FAILED for each in findings)
        if not allowed or settled or len(self._looked) >= _MOST_LOOKS:
            return None
        # It may have come about where we could not see it.
        doubts = [
            *unknowns(outcome, scene.ours),
            *(f for each in findings[::-1] for f in each.doubts),
        ]
        sensing_calls = scene.ours.model.sensing_calls
        return next((f for f in doubts if f not in self._looked and sensing_calls(f)), None)

    def _look(self, fact: Fact, scene: Scene, now: float) -> Submit:
        self._looked.append(fact)
        self.looking, self.look_ends_at = "/".join(("whether", *fact)), now + _SECONDS_FOR_A_LOOK
        # Unknown satisfies neither half, so this is the goal of knowing.
        known = f"(or {show(fact)} (not {show(fact)}))"
        if fact[0] in scene.ours.model.functions:
            known = f"(= {show(fact)} {show(fact)})"
        priority = scene.views.get(self.path).declared.priority
        wish = Wish(known, priority=priority, timeout=_SECONDS_FOR_A_LOOK, patience=0.0)
        return Submit(self.looking, wish, f"wondering about {self.path}", scene.beliefs.revision)
