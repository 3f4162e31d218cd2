"""One seeded mission under crashes and lost messages, with a client, a person and a judge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    Latest,
    Reload,
    Revision,
    SnapshotWanted,
    Tell,
)
from bdi_agent.events.execution import Command, Order
from bdi_agent.events.goals import (
    Cancel,
    Conclusion,
    GoalState,
    Notice,
    Outcome,
    Pause,
    Resume,
    Settle,
    Submit,
)
from bdi_agent.events.part import Begin
from bdi_agent.events.skills import Halt, StartSkill
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment, show
from bdi_agent.model.formulas import TRUE, And, Formula
from bdi_agent.model.state import State
from bdi_agent.model.text import formula_from_text
from bdi_agent.simulation.world import World
from benchmarks.chaos_graph import NODES, Graph
from benchmarks.chaos_missions import Mission
from benchmarks.chaos_robot import Robot

_LONGEST_MISSION = 200.0
_MOST_STEPS = 20_000
_SECONDS_TO_SETTLE = 4.0
_QUESTION = re.compile(r"whether \((.*?)\) was done\. If so: (.*); if not: (.*)")
_UNFINISHED = ("goal", "standing", "plan", "request", "attempt", "ending", "talk", "raised")


class Violation(Exception):
    """Its text begins with the name of the rule that was broken."""


@dataclass
class _Order:
    """A goal as its client knows it."""

    request: Submit
    proof: Formula | None
    """None for one that is cancelled."""
    detached: bool
    accepted: bool = False
    proved: bool = False
    answers: set[Conclusion] = field(default_factory=set)


class Trial:
    def __init__(self, mission: Mission, seed: int, graph_type: type[Graph] = Graph) -> None:
        self.mission, self.random = mission, Random(seed)
        self.robot = Robot(World(mission.spec, seed, mission.disturb))
        self.graph = graph_type(mission.spec, self.robot, self.random, self._observe)
        self._orders: dict[str, _Order] = {}
        self._told = not mission.told
        self._paused = self._asleep = False
        self._hands_off_at = 0.0
        self._heard: set[Revision] = set()
        self._whole = Revision()
        """The executor has been given all of the beliefs up to here."""

    def run(self) -> None:
        """Raises Violation."""
        graph = self.graph
        self._plot()
        calm_since = None
        for _ in range(_MOST_STEPS):
            graph.step()
            calm_since = (calm_since or graph.now) if self._is_calm() else None
            if calm_since and graph.now > calm_since + _SECONDS_TO_SETTLE:
                self._judge()
                return
            if graph.now > _LONGEST_MISSION:
                break
        deliberation = graph.nodes["deliberation"].part
        raise Violation(
            f"lost: the mission never ends: {deliberation and deliberation.summaries()}"
        )

    def _plot(self) -> None:
        graph, random, mission = self.graph, self.random, self.mission
        graph.loss, graph.repetition = random.choice((0, 0, 0.02, 0.1)), random.choice((0, 0.1))
        for name in NODES:
            graph.at(random.choice((0, 0, 0, 1.5)), partial(graph.start, name))
        wishes = [*mission.goals.items(), *[(mission.cancelled, "")] * bool(mission.cancelled)]
        for number, (goal, proof) in enumerate(wishes):
            request = Submit(f"g{number}", Wish(goal, priority=random.choice((0, 0, 1))))
            order = _Order(
                request, formula_from_text(proof) if proof else None, random.random() < 0.5
            )
            self._orders[request.id] = order
            graph.at(random.uniform(0, 3), partial(self._insist, order))
        for _ in range(random.randint(1, 5)):
            graph.at(random.uniform(0, mission.seconds * 1.5), self._mishap)
        graph.at(1.0, self._attend)
        graph.at(mission.seconds * 2, self._relent)

    def _mishap(self) -> None:
        graph, random = self.graph, self.random
        roll, name = random.random(), random.choice((*NODES, "world", "executor"))
        if roll < 0.2:
            for victim in random.sample(NODES, random.choice((1, 1, 2, 3, 5))):
                graph.kill(victim)
        elif roll < 0.65:
            graph.nodes[name].doomed_by = random.randint(1, 6)
        elif roll < 0.77:
            graph.cut_off(name, random.uniform(0.5, 3))
        elif roll < 0.83 and graph.hand("deliberation", Pause()):
            self._paused, self._hands_off_at = True, graph.now + random.uniform(0, 4)
        elif 0.83 <= roll < 0.89 and graph.hand("world", Halt(True)):
            self._hands_off_at = graph.now + random.uniform(0, 4)
        elif 0.89 <= roll < 0.94:
            graph.hand("perception", self._edited())
        elif roll >= 0.94 and self._may_relaunch():
            graph.relaunch()
            self._asleep, self._hands_off_at = True, graph.now + 8

    def _may_relaunch(self) -> bool:
        """Only once, and when nothing new is left to arrive that may rightly move the robot."""
        arrived = all(order.accepted for order in self._orders.values())
        demon_due = self.mission.told and "post" in self._calls_begun()
        return arrived and self.graph.launch == 1 and not demon_due

    def _calls_begun(self) -> list[str]:
        return [" ".join(call) for call in self.robot.calls.values()]

    def _edited(self) -> Reload:
        """Every action is reworded, to the same effect."""
        self.graph.faults["reloads"] += 1
        spec = self.mission.spec
        actions = {
            name: replace(action, precondition=And((action.precondition, TRUE)))
            for name, action in spec.model.actions.items()
        }
        return Reload(
            replace(spec.model, actions=actions), (*map(Assignment._make, spec.facts.items()),)
        )

    def _relent(self) -> None:
        self.graph.loss = 0.0
        for node in self.graph.nodes.values():
            node.doomed_by = 0

    def _insist(self, order: _Order) -> None:
        """A detached client leaves once its goal is accepted, and comes back for the answer."""
        graph = self.graph
        if order.answers:
            return
        graph.at(graph.now + 1.0, partial(self._insist, order))
        if order.proof is None and self.random.random() < 0.5:
            graph.send("client", "deliberation", Cancel(order.request.id))
        if not (order.detached and order.accepted) or self._is_idle():
            graph.send("client", "deliberation", order.request)

    def _attend(self) -> None:
        """The person releases the robot in time, and answers questions truthfully."""
        graph = self.graph
        graph.at(graph.now + 1.0, self._attend)
        self._told = self._told or bool(graph.hand("perception", Tell(self.mission.told)))
        deliberation = graph.nodes["deliberation"].part
        if graph.now >= self._hands_off_at and deliberation:
            if self.robot.latch.stopped:
                graph.hand("world", Halt(False))
            states = [goal.state for goal in deliberation.summaries()]
            if (
                self._paused
                or self._asleep
                or deliberation.hindrance
                or GoalState.SUSPENDED in states
            ):
                self._paused = self._asleep = False
                graph.hand("deliberation", Resume())
        for goal in deliberation.summaries() if deliberation else ():
            if asked := _QUESTION.search(goal.reason):
                graph.faults["questions"] += 1
                key = next(
                    k for k, c in reversed(self.robot.calls.items()) if " ".join(c) == asked[1]
                )
                done = key in self.robot.succeeded
                words = asked[2 if done else 3]
                if words.startswith("bdi tell"):
                    graph.hand("perception", Tell(words.split('"')[1]))
                else:
                    graph.hand("deliberation", Settle(words.split()[2], done))

    def _observe(self, name: str, event: object, outputs: Sequence[object]) -> None:
        if name == "world":
            self._watch_world(event)
        elif name == "executor":
            self._watch_executor(event, outputs)
        elif name == "deliberation":
            self._watch_deliberation(outputs)

    def _watch_world(self, event: object) -> None:
        if isinstance(event, StartSkill) and self._asleep:
            raise Violation(f"unasked: {show(event.call)} starts after a new launch")
        for order in self._orders.values():
            order.proved = order.proved or bool(
                order.proof and truth(order.proof, self.robot.world.state)
            )

    def _watch_executor(self, event: object, outputs: Sequence[object]) -> None:
        match event:
            case Begin():
                self._heard, self._whole = set(), Revision()
            case BeliefSnapshot(revision):
                self._whole = max(self._whole, revision)
            case BeliefChanges(revision):
                self._heard.add(revision)
        latest = Revision(event.epoch, event.number) if isinstance(event, Latest) else Revision()
        while (following := Revision(self._whole.epoch, self._whole.number + 1)) in self._heard:
            self._whole = following
        self._heard = {revision for revision in self._heard if revision > self._whole}
        if self._heard or latest > self._whole or not self._whole.epoch:
            for start in (output for output in outputs if isinstance(output, StartSkill)):
                raise Violation(f"behind: {show(start.call)} starts on old beliefs")

    def _watch_deliberation(self, outputs: Sequence[object]) -> None:
        for output in outputs:
            if isinstance(output, Command) and output.order is Order.RUN and self._paused:
                raise Violation("unasked: a plan runs during a pause")
            if not isinstance(output, Notice | Conclusion) or output.id not in self._orders:
                continue
            order = self._orders[output.id]
            order.accepted = True
            if isinstance(output, Conclusion):
                order.answers.add(output)
            if len(order.answers) > isinstance(output, Conclusion):
                raise Violation(f"answers: {output} after {order.answers}")

    def _is_idle(self) -> bool:
        rows = self.graph.nodes["deliberation"].rows
        return not any(kind in ("goal", "request") for kind, _ in rows)

    def _is_calm(self) -> bool:
        graph = self.graph
        if not (self._told and all(order.answers for order in self._orders.values())):
            return False
        if not self._is_idle():
            return False
        if self.robot.running:
            raise Violation(f"running: {self._calls_begun()[-1]} goes on, with no goal")
        self._relent()
        return all(node.part and node.cut_until <= graph.now for node in graph.nodes.values())

    def _judge(self) -> None:
        mission, world = self.mission, self.robot.world
        deeds = [" ".join(call) for actor, call in world.history if actor == "robot"]
        for start, most in mission.at_most.items():
            if sum(deed.startswith(start) for deed in deeds) > most + self._allowance(start):
                raise Violation(f"twice: {start} in {deeds}")
        for order in self._orders.values():
            (answer,) = order.answers
            achieved = answer.outcome.state is GoalState.ACHIEVED
            if order.proof and not (achieved and order.proved):
                raise Violation(f"lost: {answer}, and the world shows it: {order.proved}")
            if not (achieved or answer.outcome is Outcome.CANCELLED):
                raise Violation(f"lost: {answer}")
        if not truth(formula_from_text(mission.finally_), world.state):
            raise Violation(f"lost: {mission.finally_} does not hold after {deeds}")
        for name, node in self.graph.nodes.items():
            if left := [place for place in node.rows if place[0] in _UNFINISHED]:
                raise Violation(f"running: {name} still has {left}")
        self._compare_beliefs()

    def _allowance(self, start: str) -> int:
        """A new launch raises a desire again."""
        desired = any(
            desire.wish.goal == f"({start})" for desire in self.mission.spec.model.desires
        )
        return self.graph.launch - 1 if desired else 0

    def _compare_beliefs(self) -> None:
        (snapshot,) = self.graph.nodes["perception"].part.handle(SnapshotWanted(), self.graph.now)
        believed = State(snapshot.model, (belief[:2] for belief in snapshot.beliefs))
        actual = self.robot.world.state
        if self.mission.told and not truth(formula_from_text(self.mission.told), believed):
            raise Violation(f"beliefs: {self.mission.told} is forgotten")
        for fact in (*actual.values, *believed.values):
            value = believed.get(fact)
            if value not in (None, actual.get(fact)) and show(fact) != self.mission.told:
                raise Violation(f"beliefs: {show(fact)} is {actual.get(fact)}, not {value}")
