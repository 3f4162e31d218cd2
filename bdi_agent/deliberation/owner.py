"""What an intention may ask of the goal that it serves."""

from collections.abc import Sequence
from typing import Protocol

from bdi_agent.events.goals import Happening
from bdi_agent.model.formulas import Formula
from bdi_agent.model.plans import Plan


class Owner(Protocol):
    id: str

    @property
    def standing(self) -> bool: ...

    @property
    def cleanup(self) -> object:
        """The intention that tidies up, while there is one."""

    def keep(self) -> Formula:
        """What other goals forbid its plans to break."""

    def spare(self) -> Sequence[Formula]:
        """What its plans should leave possible for other goals."""

    def admit(self, plan: Plan) -> bool:
        """Whether the plan may run now. If not, it pauses the intention, or stirs it later."""

    def step_aside(self, reason: str) -> None:
        """Other goals may have the robot until this one proposes a plan again."""

    def tell(self, happening: Happening, text: str, steps: tuple[str, ...] = ()) -> None: ...
