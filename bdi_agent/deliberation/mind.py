"""What every goal and intention shares."""

from dataclasses import dataclass, field

from bdi_agent.beliefs.replica import Replica
from bdi_agent.deliberation.cases.memory import CaseMemory
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.pauses import Pauses
from bdi_agent.deliberation.recovery.history import History
from bdi_agent.deliberation.recovery.precautions import Precautions
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.records.notebook import Notebook


class Numbers:
    """Unlike itertools.count, it can be pickled."""

    def __init__(self) -> None:
        self._last = 0

    def __next__(self) -> int:
        self._last += 1
        return self._last


@dataclass
class Mind:
    beliefs: Replica = field(default_factory=Replica)
    now: float = 0.0
    outbox: list[object] = field(default_factory=list)
    numbers: Numbers = field(default_factory=Numbers)
    acting: dict[str, Course] = field(default_factory=dict)
    """The courses in which some action is under way."""
    history: History = field(default_factory=History)
    precautions: Precautions = field(default_factory=Precautions)
    epoch: int = 0
    notebook: Notebook = field(default_factory=Notebook)
    pauses: Pauses = field(init=False)
    cases: CaseMemory = field(init=False)

    def __post_init__(self) -> None:
        self.pauses = Pauses(self.notebook)
        self.cases = CaseMemory(self.notebook)

    @property
    def model(self) -> Model:
        return self.beliefs.state.model

    def flux(self) -> dict[Fact, Value]:
        """The facts that running actions are changing, with the values that they had."""
        return {fact: v for course in self.acting.values() for fact, v in course.flux().items()}

    def present(self, model: Model) -> State:
        """The beliefs as if no running action had begun, for a model with the same facts."""
        state = self.beliefs.state.copy(model)
        state.restore(self.flux())
        return state

    def settled(self, formula: Formula) -> bool | None:
        """Its truth; or None if that is unknown, or rests on what an action is changing."""
        state = self.beliefs.state
        if not self.acting:
            return truth(formula, state)
        uncertain = set(state.uncertain)
        earlier = state.restore(dict.fromkeys(self.flux()))
        try:
            return truth(formula, state)
        finally:
            state.restore(earlier)
            state.uncertain = uncertain
