"""Deliberation and execution. Only their own time counts, and that of their storage."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bdi_agent.agent import Agent
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events.beliefs import Percept
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import GoalState, Happening, Notice, Resume
from bdi_agent.events.part import Part
from bdi_agent.events.skills import SkillEnded, SkillOutcome
from bdi_agent.execution.executor import Executor
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import Assignment, Fact
from benchmarks.scaling import Case, Growth

_DOMAIN = """(define (domain orchard) (:types tree)
  (:predicates (at ?t - tree) (next ?t ?u - tree) (clear ?t - tree) (picked ?t - tree))
  (:action walk :parameters (?t ?u - tree) :precondition (and (at ?t) (next ?t ?u) (clear ?u))
    :effect (and (not (at ?t)) (at ?u)))
  (:action pick :parameters (?t - tree) :precondition (clear ?t) :effect (picked ?t))
  (:action rake :parameters (?t - tree) :effect (clear ?t))
  (:task reach :parameters (?end - tree))
  (:method there :parameters (?end - tree) :task (reach ?end) :precondition (at ?end))
  (:method onward :parameters (?end ?t ?u - tree) :task (reach ?end)
    :precondition (and (at ?t) (next ?t ?u))
    :ordered-subtasks (and (tidy ?u) (walk ?t ?u) (reach ?end)))
  (:task tidy :parameters (?t - tree))
  (:method as-is :parameters (?t - tree) :task (tidy ?t) :precondition (clear ?t))
  (:method by-rake :parameters (?t - tree) :task (tidy ?t) :ordered-subtasks (rake ?t)))"""
_SETTINGS = """domain: domain.pddl
limits: {improving: 0, planning: 10min}
actions: {walk: {uses: robot}, pick: {uses: robot}, rake: {uses: robot}}
"""
_TABLE = """tables:
  (stroll ?end - tree):
    - {when: (at ?end), do: return}
    - {when: "(and (at ?t) (next ?t ?u) (clear ?u))", do: "(walk ?t ?u)"}
"""
_SAMPLES = 7


class _Picker(Agent):
    """A robot at one end of a row of trees."""

    def __init__(self, trees: int, seed: int, more: str = "", storage: Path | None = None) -> None:
        self.trees = [f"t{n}" for n in Random(seed).sample(range(trees + 1), trees + 1)]
        self.heard: list[object] = []
        self.spent = 0.0
        row = " ".join(f"(next {t} {u}) (clear {u})" for t, u in pairwise(self.trees))
        text = f"objects: {{tree: {' '.join(self.trees)}}}\nfacts: (at {self.trees[0]}) {row}\n"
        with TemporaryDirectory() as folder:
            Path(folder, "domain.pddl").write_text(_DOMAIN)
            Path(folder, "picker.yaml").write_text(_SETTINGS + text + more)
            spec = load_agent(Path(folder, "picker.yaml"))
        super().__init__(spec, None, lambda now, event: self.heard.append(event), storage)

    def seconds_for(self, work: Callable[[], object]) -> float:
        self.spent, self.heard = 0.0, []
        work()
        return self.spent

    def act(self) -> None:
        """Until one more skill has succeeded."""
        before = len(self.heard)
        assert self.run(until=lambda: any(map(_is_a_success, self.heard[before:])))

    def alter(self, fact: Fact, value: bool) -> None:
        self.world.state.set(fact, value)
        self.send(Percept((Assignment(fact, value),)))

    def plans(self) -> list[Notice]:
        return [n for n in self.heard if isinstance(n, Notice) and n.happening is Happening.PLANNED]

    def _hand(self, part: Part, event: object) -> Sequence[object]:
        began = time.process_time()
        outputs = super()._hand(part, event)
        if isinstance(part, Deliberation | Executor):
            self.spent += time.process_time() - began
        return outputs


def _is_a_success(event: object) -> bool:
    return isinstance(event, SkillEnded) and event.outcome is SkillOutcome.SUCCEEDED


def _picked(trees: Iterable[str]) -> str:
    return " ".join(f"(picked {tree})" for tree in trees)


_Job = Callable[[list[str]], str]


def _nested(trees: list[str]) -> str:
    return f"(reach {trees[-1]})"


def _wide(trees: list[str]) -> str:
    return _picked(trees[1:])


def _by_table(trees: list[str]) -> str:
    return f"(stroll {trees[-1]})"


def step(job: _Job, kept: bool, steps: int, seed: int) -> float:
    with TemporaryDirectory() as folder:
        more = _TABLE if job is _by_table else ""
        with closing(_Picker(steps, seed, more, Path(folder) if kept else None)) as agent:
            goal = agent.submit(job(agent.trees))
            seconds = median(agent.seconds_for(agent.act) for _ in range(steps))
            assert agent.await_conclusion(goal).outcome.state is GoalState.ACHIEVED
            assert len(agent.world.history) == steps
    return seconds


def adopting(job: _Job, steps: int, seed: int) -> float:
    seconds = []
    for agent in (_Picker(steps, seed + n) for n in range(3)):
        seconds.append(agent.seconds_for(partial(agent.submit, job(agent.trees))))
        assert [len(notice.steps) for notice in agent.plans()] == [steps]
    return median(seconds)


def _upsets(job: _Job, steps: int, seed: int) -> Iterator[tuple[float, float]]:
    """A tree far ahead comes to need raking, and then somebody else rakes it."""
    agent = _Picker(steps, seed)
    agent.achieve(f"(rake {agent.trees[0]})")  # So that memory has something to search.
    agent.submit(job(agent.trees))
    (summary,) = agent.deliberation.summaries()
    for last in summary.steps[-3:]:
        agent.act()
        tree = last.strip("()").split()[-1]
        mending = agent.seconds_for(partial(agent.alter, ("clear", tree), False))
        assert f"(rake {tree})" in agent.plans()[-1].steps
        windfall = agent.seconds_for(partial(agent.alter, ("clear", tree), True))
        # The steps of a method stand.
        assert (f"(rake {tree})" in agent.deliberation.summaries()[0].steps) == (job is _nested)
        yield mending, windfall


def mending(job: _Job, steps: int, seed: int) -> float:
    return median(seconds for seconds, _ in _upsets(job, steps, seed))


def windfall(job: _Job, steps: int, seed: int) -> float:
    return median(seconds for _, seconds in _upsets(job, steps, seed))


def _busy(goals: int, seed: int, storage: Path | None = None) -> _Picker:
    """The row is as long whatever the number of goals, which may ask for the same tree."""
    agent, random = _Picker(200, seed, storage=storage), Random(seed)
    for _ in range(goals):
        agent.submit(f"(pick {random.choice(agent.trees[1:])})", priority=-random.randrange(3))
    return agent


def arrival(goals: int, seed: int) -> float:
    agent = _busy(goals, seed)
    asking = (partial(agent.submit, f"(pick {t})", priority=-1) for t in agent.trees[-_SAMPLES:])
    seconds = median(map(agent.seconds_for, asking))
    states = [goal.state for goal in agent.deliberation.summaries()]
    assert (states.count(GoalState.ACTIVE), len(states)) == (1, goals + _SAMPLES)
    return seconds


def handover(goals: int, seed: int) -> float:
    agent = _busy(goals, seed)
    seconds = median(agent.seconds_for(agent.act) for _ in range(_SAMPLES))
    assert len(agent.conclusions) == _SAMPLES
    return seconds


def relaunch(goals: int, seed: int) -> float:
    with TemporaryDirectory() as folder:
        _busy(goals, seed, Path(folder)).close()
        with closing(_Picker(200, seed, storage=Path(folder))) as agent:
            seconds = agent.spent
            assert len(agent.deliberation.summaries()) == goals
            agent.send(Resume())
            agent.act()
    return seconds


def desire(desires: int, seed: int) -> float:
    minutes = Random(seed).sample(range(60, 24 * 60), desires)
    lines = (
        f"  d{n}: {{perform: (rake t{n % 10}), every: '{m // 60}:{m % 60:02}'}}\n"
        for n, m in enumerate(minutes)
    )
    agent = _Picker(10, seed, "desires:\n" + "".join(lines))
    seconds = median(agent.seconds_for(agent.act) for _ in range(_SAMPLES))
    assert len(agent.conclusions) == _SAMPLES
    return seconds


def diagnosis(actions: int, seed: int) -> float:
    agent, random, seconds = _Picker(20, seed), Random(seed), []
    for _ in range(actions // 10):
        agent.achieve(" ".join(f"(pick {tree})" for tree in random.sample(agent.trees[1:], 10)))
    for tree in agent.trees[2 : 2 + _SAMPLES]:
        goal = agent.submit(f"(rake {agent.trees[1]}) (pick {tree})")
        seconds.append(agent.seconds_for(partial(agent.alter, ("clear", tree), False)))
        (found,) = (event for event in agent.heard if isinstance(event, Diagnosis))
        assert f"(clear {tree})" in found.explanations[0].evidence
        agent.await_conclusion(goal)
    return median(seconds)


def recall(cases: int, seed: int) -> float:
    """Each pair of trees has its routine, and the last ones to be learned push older ones out."""
    agent, seconds = _Picker(40, seed, f"memory: {{size: {cases}}}"), []
    pairs = [(t, u) for t in agent.trees[1:] for u in agent.trees[1:]]
    goals = [f"(pick {t}) (pick {u})" for t, u in Random(seed).sample(pairs, cases + _SAMPLES)]
    for goal in goals:
        agent.achieve(goal)
        agent.achieve(goal)
    for goal in goals[-_SAMPLES:]:
        seconds.append(agent.seconds_for(partial(agent.achieve, goal)))
        assert "routine" in agent.plans()[0].text
    assert len(agent.deliberation.cases(agent.now).cases) == cases
    return median(seconds)


_FLAT, _LINEAR = Growth.FLAT, Growth.LINEAR
CASES = [
    Case(feature, "library", unit, 10, usual, growth, seconds)
    for feature, unit, usual, growth, seconds in (
        ("a step of a deeply nested plan", "steps", 100, _FLAT, partial(step, _nested, False)),
        ("a step towards a goal of many parts", "steps", 100, _FLAT, partial(step, _wide, False)),
        ("a step with storage", "steps", 100, _FLAT, partial(step, _nested, True)),
        ("a step of a table", "objects", 100, _FLAT, partial(step, _by_table, False)),
        ("adopting a nested plan", "steps", 100, _LINEAR, partial(adopting, _nested)),
        ("adopting a flat plan", "steps", 100, _LINEAR, partial(adopting, _wide)),
        ("mending a nested plan", "steps", 100, _LINEAR, partial(mending, _nested)),
        ("mending a flat plan", "steps", 100, _LINEAR, partial(mending, _wide)),
        ("a windfall in a nested plan", "steps", 100, _LINEAR, partial(windfall, _nested)),
        ("a windfall in a flat plan", "steps", 100, _LINEAR, partial(windfall, _wide)),
        ("a goal joins the queue", "goals", 50, _FLAT, arrival),
        ("the next goal takes over", "goals", 50, _LINEAR, handover),
        ("a desire falls due", "desires", 100, _FLAT, desire),
        ("a diagnosis after a long history", "actions", 100, _FLAT, diagnosis),
        ("a routine from a full memory", "cases", 50, _FLAT, recall),
        ("a new launch with goals kept", "goals", 50, _LINEAR, relaunch),
    )
]
