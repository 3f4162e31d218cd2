"""The goals that demons raise, which are sent again until deliberation has them safe."""

from bdi_agent.beliefs.demons import Firing
from bdi_agent.events.beliefs import Revision
from bdi_agent.events.goals import Adopted, Submit
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import show
from bdi_agent.model.formulas import TRUE, Atom, free_variables, substitute
from bdi_agent.records.notebook import Notebook


class Raised:
    def __init__(self, notebook: Notebook) -> None:
        self.unadopted: dict[str, Submit] = {}
        self._notebook = notebook

    def recall(self) -> None:
        """Under a new launch, nothing old may set the robot going."""
        for id, request in self._notebook.recall("raised", Submit).items():
            if self._notebook.relaunched:
                self._notebook.erase("raised", id)
            else:
                self.unadopted[id] = request

    def goals_of(self, fired: list[Firing], revision: Revision) -> list[Submit]:
        goals = [*dict.fromkeys(_goal_of(f, revision) for f in fired if f.demon.raises_goal)]
        for goal in goals:
            self.unadopted[goal.id] = goal
            self._notebook.write("raised", goal.id, goal)
        return goals

    def take(self, adopted: Adopted) -> None:
        goal = self.unadopted.get(adopted.id)
        if goal and goal.revision <= adopted.revision:
            del self.unadopted[goal.id]
            self._notebook.erase("raised", goal.id)


def _goal_of(firing: Firing, revision: Revision) -> Submit:
    demon, binding = firing
    parts = [show(Atom(task).ground(binding)) for task in demon.tasks]
    parts += [str(substitute(demon.goal, binding))] * (demon.goal != TRUE)
    named = free_variables(demon.goal).union(*demon.tasks)
    id = "/".join((demon.name, *(binding[name] for name in binding if name in named)))
    goal = " ".join(parts)
    wish = Wish(goal, priority=demon.priority, commitment=demon.commitment, patience=demon.patience)
    return Submit(id, wish, f"demon {demon.name}", revision)
