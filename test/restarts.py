"""An agent in process whose parts can be killed, with real storage."""

import shutil
from pathlib import Path
from random import Random

from bdi_agent.events.beliefs import Reload, SnapshotWanted
from bdi_agent.events.goals import Conclusion, Submit
from bdi_agent.events.part import Keep
from bdi_agent.events.skills import StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment
from bdi_agent.model.state import State
from bdi_agent.model.text import formula_from_text
from bdi_agent.records.storage import Storage
from bdi_agent.simulation.world import World
from benchmarks.chaos_graph import KEEPERS, NODES, Graph
from benchmarks.chaos_robot import Robot

ERRANDS = Path(__file__).parents[1] / "benchmarks" / "errands"


def errands(folder, more=""):
    """The errands without their demon and desire."""
    shutil.copytree(ERRANDS, folder, dirs_exist_ok=True)
    path = folder / "agent.yaml"
    path.write_text(path.read_text().partition("demons:")[0] + more)
    return path


class Punctual(Random):
    def choice(self, options):
        return options[0]


class Lab(Graph):
    """Nothing goes wrong here unless a test makes it."""

    def __init__(self, agent, folder, seed=0, disturb=0.0):
        self.path, self.folder, self.events = agent, folder, []
        spec = load_agent(agent)
        self.world = World(spec, seed, disturb)
        self.storages = {}
        super().__init__(spec, Robot(self.world), Punctual(0), self._note)
        for name in NODES:
            self.start(name)
        self.run_for(0.1)

    def close(self):
        for storage in self.storages.values():
            storage.close()

    def _note(self, name, event, outputs):
        self.events += outputs

    def begin_for(self, name):
        if name in self.storages:
            self.storages[name].close()
        self.storages[name] = Storage(self.folder / "kept", "agent", name)
        return self.storages[name].begin(str(self.launch))

    def store(self, name, outputs):
        if name not in KEEPERS:
            super().store(name, outputs)
        elif outputs and isinstance(outputs[0], Keep):
            self.storages[name].write(outputs[0])

    def run_for(self, seconds):
        over = []
        self.at(self.now + seconds, lambda: over.append(True))
        while not over:
            self.step()

    def run_until(self, condition):
        latest = self.now + 200
        while not condition():
            assert self.now < latest, self.goals()
            self.step()

    def run_into(self, call, times=1):
        """To the middle of an action."""
        self.run_until(lambda: self.started().count(call) >= times)
        self.run_for(0.3)

    def lose_the_ending(self):
        """The robot finishes its action, and its node dies before noting that."""
        self.now = self.world.wake_at
        self.robot.handle(None, self.now)
        self.kill("world")

    def submit(self, id, goal, **options):
        self.hand("deliberation", Submit(id, Wish(goal, **options)))

    def answer(self, id):
        self.run_until(lambda: self.answers(id))
        return self.answers(id)[0]

    def answers(self, id):
        return [event for event in self.of_type(Conclusion) if event.id == id]

    def reload(self):
        self.spec = spec = load_agent(self.path)
        facts = tuple(map(Assignment._make, spec.facts.items()))
        return self.hand("perception", Reload(spec.model, facts))[-1]

    def goals(self):
        return {goal.id: goal for goal in self.nodes["deliberation"].part.summaries()}

    def of_type(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def started(self):
        return [" ".join(start.call) for start in self.of_type(StartSkill)]

    def deeds(self):
        return [" ".join(call) for actor, call in self.world.history if actor == "robot"]

    def shows(self, formula):
        return truth(formula_from_text(formula), self.world.state)

    def believes(self, formula):
        (snapshot,) = self.nodes["perception"].part.handle(SnapshotWanted(), self.now)
        state = State(snapshot.model, (belief[:2] for belief in snapshot.beliefs))
        return truth(formula_from_text(formula), state)
