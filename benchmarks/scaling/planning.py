"""The planner as a function, for a robot that ferries crates along a tree of tracks."""

import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import median

from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.declared.knowledge import Sensed
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Likelihood
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.plans import Plan
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.planner import solve
from bdi_agent.planning.steps import Step
from benchmarks.planning_problems import random_towers
from benchmarks.scaling import Case, Growth

_DOMAIN = """(define (domain yard) (:types bay crate label)
  (:predicates (at ?b - bay) (track ?a ?b - bay) (in ?c - crate ?b - bay) (held ?c - crate) (free)
               (marked ?b - bay ?l - label))
  (:action lift :parameters (?c - crate ?b - bay) :precondition (and (at ?b) (in ?c ?b) (free))
    :effect (and (held ?c) (not (in ?c ?b)) (not (free))))
  (:action lower :parameters (?c - crate ?b - bay) :precondition (and (at ?b) (held ?c))
    :effect (and (in ?c ?b) (free) (not (held ?c))))
  (:action scan :parameters (?b - bay) :precondition (at ?b)) {})"""
_ROLL = """(:action roll :parameters (?a ?b - bay) :precondition (and (at ?a) (track ?a ?b))
    :effect (and (at ?b) (not (at ?a))))"""
_TIMED_ROLL = """(:durative-action roll :parameters (?a ?b - bay) :duration (= ?duration 4)
    :condition (and (at start (at ?a)) (over all (track ?a ?b)))
    :effect (and (at start (not (at ?a))) (at end (at ?b))))"""
_METHODS = """(:task ferry :parameters (?c - crate ?to - bay)) (:task reach :parameters (?b - bay))
  (:method haul :parameters (?c - crate ?from ?to - bay) :task (ferry ?c ?to)
    :precondition (in ?c ?from)
    :ordered-subtasks (and (reach ?from) (lift ?c ?from) (reach ?to) (lower ?c ?to)))
  (:method stay :parameters (?b - bay) :task (reach ?b) :precondition (at ?b))
  (:method roll-on :parameters (?a ?b - bay) :task (reach ?b)
    :ordered-subtasks (and (reach ?a) (roll ?a ?b)))"""
_WIDEST_GAP = 3


def _yard(
    seed: int, bays: int = 12, crates: int = 3, idle: int = 0, labels: int = 0, more: str = _ROLL
) -> PlanRequest:
    """The first crate has to go to the far end. No goal names the `idle` crates."""
    random = Random(seed)
    facts = ["(at b0) (free)"]
    for bay in range(1, bays):
        other = random.randrange(max(0, bay - _WIDEST_GAP), bay)
        facts.append(f"(track b{bay} b{other}) (track b{other} b{bay})")
    facts += [f"(in c{n} b{random.randrange(bays // 2)})" for n in range(crates + idle)]
    facts += [f"(marked b{random.randrange(bays)} l{n})" for n in range(labels)]
    ends = [bays - 1, *(random.randrange(bays // 2, bays) for _ in range(1, crates))]
    goal, tasks = (
        " ".join(f"({verb} c{n} b{end})" for n, end in enumerate(ends)) for verb in ("in", "ferry")
    )
    counts = {"bay": bays, "crate": crates + idle, "label": labels}
    objects = " ".join(f"{kind[0]}{n} - {kind}" for kind in counts for n in range(counts[kind]))
    network = f"(:htn :ordered-subtasks (and {tasks}))" if _METHODS in more else ""
    problem = f"""(define (problem p) (:objects {objects}) {network}
        (:init {" ".join(facts)}) (:goal (and {goal})))"""
    read = read_problem(Source("domain", _DOMAIN.format(more)), Source("problem", problem))
    state = State(read.model, read.facts.items()).assignments()
    return PlanRequest(1, read.model, state, read.goal, read.tasks, timeout=120)


def _reaches_the_goal(plan: Plan, request: PlanRequest) -> bool:
    """One action after another, in a world that is as the plan expects."""
    world = State(request.model, request.state)
    for node in plan.actions:
        if perform(node.call, world) is None:
            return False
        world.restore(dict.fromkeys(node.senses, True))
    return bool(truth(request.goal, world))


def _looks(plan: Plan, request: PlanRequest) -> bool:
    return plan.is_open and any(fact[:2] == ("in", "c0") for fact in plan.actions[-1].senses)


def _seconds(
    request: PlanRequest, is_right: Callable[[Plan, PlanRequest], bool] = _reaches_the_goal
) -> float:
    """The median of three, or the first alone if that takes over a second."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1:
        began = time.process_time()
        answer = solve(request)
        times.append(time.process_time() - began)
        assert answer.verdict is Verdict.SOLVED, answer.reason
        assert is_right(answer.plan, request)
    return median(times)


def _again(request: PlanRequest, plan: Plan, purpose: Purpose) -> PlanRequest:
    return replace(request, purpose=purpose, old_plan=plan, first_id=max(plan.by_id) + 1)


def _shortening(bays: int, seed: int) -> float:
    """The old plan rolls each track three times where once would do."""
    request = _yard(seed, bays, crates=1)
    direct, steps = solve(request).plan.actions, []
    for name, first, second in (node.call for node in direct):
        there, back = Step((name, first, second)), Step((name, second, first))
        steps += [there, back, there] if name == "roll" else [there]
    old = assemble(steps, request.goal, State(request.model, request.state))
    return _seconds(
        _again(request, old, Purpose.IMPROVE),
        lambda plan, asked: _reaches_the_goal(plan, asked) and len(plan.actions) <= len(direct),
    )


def _repair(request: PlanRequest) -> float:
    """The crate that is to be lifted last has moved to the next bay."""
    old, world = solve(request).plan, State(request.model, request.state)
    crate = next(node.call[1] for node in reversed(old.actions) if node.call[0] == "lift")
    (lies,) = world.matching("in", (1,), crate)
    beside = next(iter(world.matching("track", (1,), lies[2])))[2]
    world.restore({lies: False, ("in", crate, beside): True})
    return _seconds(replace(_again(request, old, Purpose.REPAIR), state=world.assignments()))


def _lost_crate(bays: int, seed: int, likely: bool) -> float:
    """Where the crate is has to be found by scanning, with or without a hint for each bay."""
    request, random = _yard(seed, bays, crates=1), Random(seed)
    model = replace(request.model, sensed=(Sensed(("in", "?c", "?b"), ("scan", "?b")),))
    known = tuple(each for each in request.state if each.fact[0] != "in")
    hints = (Likelihood(("in", "c0", f"b{n}"), random.random() / 2) for n in range(bays))
    request = replace(request, model=model, state=known)
    if likely:
        return _seconds(replace(request, likelihoods=tuple(hints)))
    return _seconds(request, _looks)


def _case(
    feature: str, unit: str, usual: int, growth: Growth, seconds: Callable[[int, int], float]
) -> Case:
    return Case(feature, "library", unit, max(4, usual // 5), usual, growth, seconds)


CASES = [
    _case(
        "first plan, goals that get in the way",
        "blocks",
        20,
        Growth.SEARCH,
        lambda size, seed: _seconds(random_towers(size, seed).request(120)),
    ),
    _case(
        "first plan, many goals",
        "crates",
        10,
        Growth.SEARCH,
        lambda size, seed: _seconds(_yard(seed, crates=size)),
    ),
    _case(
        "first plan, long and timed",
        "bays",
        40,
        Growth.SEARCH,
        lambda size, seed: _seconds(_yard(seed, size, more=_TIMED_ROLL)),
    ),
    _case(
        "first plan, among objects that do not matter",
        "crates",
        100,
        Growth.LINEAR,
        lambda size, seed: _seconds(_yard(seed, idle=size)),
    ),
    _case(
        "first plan, among facts that do not matter",
        "facts",
        2000,
        Growth.LINEAR,
        lambda size, seed: _seconds(_yard(seed, labels=size)),
    ),
    _case("shortening a plan", "bays", 40, Growth.SEARCH, _shortening),
    _case(
        "repair of a long plan",
        "bays",
        100,
        Growth.LINEAR,
        lambda size, seed: _repair(_yard(seed, size)),
    ),
    _case(
        "decomposition",
        "tasks",
        20,
        Growth.LINEAR,
        lambda size, seed: _seconds(_yard(seed, crates=size, more=_ROLL + _METHODS)),
    ),
    _case(
        "repair of a decomposition",
        "tasks",
        20,
        Growth.LINEAR,
        lambda size, seed: _repair(_yard(seed, crates=size, more=_ROLL + _METHODS)),
    ),
    _case(
        "a plan to find out",
        "bays",
        40,
        Growth.SEARCH,
        lambda size, seed: _lost_crate(size, seed, likely=False),
    ),
    _case(
        "a plan on assumptions",
        "bays",
        20,
        Growth.SEARCH,
        lambda size, seed: _lost_crate(size, seed, likely=True),
    ),
]
