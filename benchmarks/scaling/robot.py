"""The robot's side: paths, markers, places, bound topics and the built-in world."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np

from bdi_agent.events.beliefs import Percept, Reply
from bdi_agent.events.part import Begin, Keep, Wake
from bdi_agent.events.skills import StartSkill
from bdi_agent.events.world import Disturb
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.places import Place, Places
from bdi_agent.robot.camera import View
from bdi_agent.robot.frames import optical_frame
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.lens import Lens
from bdi_agent.robot.locator import Locator
from bdi_agent.robot.markers import MarkerFinder, Sighting, draw_marker
from bdi_agent.robot.paths import FreeSpace, Grid, Routes
from bdi_agent.robot.sections import Arena, Markers, Rectangle
from bdi_agent.robot.tracker import Tracker
from bdi_agent.simulation.keeping import KeptWorld
from bdi_agent.simulation.world import World
from benchmarks.live import from_tests
from benchmarks.scaling import Case, Growth

_DEPOT = """(define (domain depot) (:types crate) (:predicates (sealed ?c - crate) (on ?c - crate))
  (:action unseal :parameters (?c - crate) :precondition (sealed ?c) :effect (not (sealed ?c))))"""
_ORIGIN = Stance(Point(0, 0), 0)


def _seconds(work: Callable[[], object], times: int = 5) -> float:
    samples = []
    for _ in range(times):
        began = time.process_time()
        work()
        samples.append(time.process_time() - began)
    return median(samples)


def _depot(crates: int, settings: str) -> AgentSpec:
    objects = f"objects: {{crate: [{', '.join(f'c{n}' for n in range(crates))}]}}\n"
    with TemporaryDirectory() as folder:
        path = from_tests("missions").write_agent(Path(folder), _DEPOT, objects + settings)
        return load_agent(path)


def _view(width: int, pitch: float = 0.0) -> View:
    height = width * 3 // 4
    matrix = np.array([[0.7 * width, 0, width / 2], [0, 0.7 * width, height / 2], [0, 0, 1]])
    mount = optical_frame((0, 0, 0.75), 0.0, pitch)
    return View(mount, Lens(width, height, matrix, np.zeros(5)), _ORIGIN, 1.4)


def path(square_metres: int, seed: int) -> float:
    """Across a floor with a wall every 2 m, each with one door."""
    random, side = Random(seed), math.sqrt(square_metres)
    walls = []
    for x in np.arange(1.5, side - 1.2, 2.0).tolist():
        door = random.uniform(0.2, side - 1.4)
        walls += [Rectangle(x=(x, x + 0.1), y=ends) for ends in ((0, door), (door + 1.2, side))]
    arena = Arena(x=(0, side), y=(0, side), obstacles={str(n): w for n, w in enumerate(walls)})
    start, goal = Point(0.6, 0.6), Point(side - 0.6, side - 0.6)
    found: list[Any] = []
    seconds = _seconds(
        lambda: found.append(Routes(FreeSpace(Grid(arena), 0.3), start).path_to(goal)), 3
    )
    trail = np.vstack([np.linspace(a, b, 200) for a, b in pairwise([start, *found[0]])])
    assert found[0][-1] == goal
    assert not any(wall.contains(x, y, inset=-0.1) for wall in walls for x, y in trail.tolist())
    return seconds


def _markers(width: int, number: int, pixels: int, seed: int) -> float:
    random, markers, view = Random(seed), Markers(), _view(width)
    image = np.full((view.lens.height, width), 200, np.uint8)
    rows, columns = (range(pixels // 2, end - 2 * pixels, 2 * pixels) for end in image.shape)
    for id, (y, x) in enumerate(random.sample([(y, x) for y in rows for x in columns], number)):
        image[y : y + pixels, x : x + pixels] = draw_marker(markers, id, pixels)
    grain = np.random.default_rng(seed).normal(0, 3, image.shape)
    image = np.clip(cv2.GaussianBlur(image, (3, 3), 0) + grain, 0, 255).astype(np.uint8)
    finder = MarkerFinder(markers, {id: str(id) for id in range(number)})
    depths = [seen.centre[0] for seen in finder.find(image, view)]
    assert len(depths) == number
    assert np.allclose(depths, 0.7 * width * markers.size / pixels, rtol=0.05)
    cv2.setNumThreads(1)
    return _seconds(lambda: finder.find(image, view))


def markers_by_image(kilopixels: int, seed: int) -> float:
    width = round(math.sqrt(kilopixels * 1000 * 4 / 3))
    return _markers(width, 3, width // 10, seed)


def markers_by_number(number: int, seed: int) -> float:
    return _markers(960, number, 48, seed)


def cubes(number: int, seed: int) -> float:
    """One image's worth of tracking, with half of the cubes in it."""
    random, view, tracker = Random(seed), _view(640, pitch=0.6), Tracker(0.1)
    spots = random.sample([(x / 4, y / 4) for x in range(2, 12) for y in range(-5, 6)], number)
    seen = [Sighting(f"c{n}", np.array([*spot, 0.05]), 0.0) for n, spot in enumerate(spots)]
    stamps = count(1)

    def observe() -> None:
        tracker.observe(seen[::2], view, [], next(stamps))
        assert {each.name for each in tracker.poses()} >= {each.name for each in seen[::2]}

    tracker.observe(seen, view, [], next(stamps))
    return _seconds(observe)


def places(number: int, seed: int) -> float:
    """One pose of a robot that drives past them."""
    random, side = Random(seed), 3 * math.sqrt(number)
    named = {f"p{n}": Place(*(random.uniform(0, side) for _ in "xy")) for n in range(number)}
    locator, last = Locator(Places(named, ("at", "?p"))), named["p0"]
    poses = iter([Point(last.x - n / 100, last.y) for n in range(200, -1, -1)])
    seconds = _seconds(lambda: locator.move(next(poses), 0.0), 201)
    assert locator.here == "p0"
    return seconds


@contextmanager
def _node() -> Iterator[Any]:
    import rclpy

    from bdi_agent.nodes.base.shell import Shell

    rclpy.init()
    try:
        node = Shell("breadth")
        yield node
        node.destroy_node()
    finally:
        rclpy.shutdown()


def _readings(agent: AgentSpec, topic: str, message: Callable[[bool], Any]) -> float:
    """From the publishing of a message to the percept of c0."""
    from rclpy.executors import SingleThreadedExecutor

    from bdi_agent.nodes.binding.connections import Connections

    with _node() as node:
        percepts: list[Percept] = []
        node.route(Percept, percepts.append)
        node.host(Connections(node, agent, acting=False))
        (executor := SingleThreadedExecutor()).add_node(node)
        publisher, numbers = node.create_publisher(type(message(True)), topic, 1), count()

        def hear() -> None:
            value, give_up_at = next(numbers) % 2 == 0, time.monotonic() + 30
            percepts.clear()
            publisher.publish(message(value))
            while not any((("on", "c0"), value) in percept.values for percept in percepts):
                assert time.monotonic() < give_up_at
                executor.spin_once(timeout_sec=1)

        while not publisher.get_subscription_count():
            executor.spin_once(timeout_sec=0.1)
        return _seconds(hear, 41)


def topics(number: int, seed: int) -> float:
    from std_msgs.msg import Bool

    agent = _depot(number, "beliefs:\n  (on ?c): {topic: crates/?c, type: std_msgs/Bool}")
    return _readings(agent, "crates/c0", lambda value: Bool(data=value))


def gauges(number: int, seed: int) -> float:
    from std_msgs.msg import String

    agent = _depot(number, "beliefs:\n  (on ?c): {topic: lit, type: std_msgs/String, equals: ?c}")
    other = f"c{Random(seed).randrange(1, number)}"
    return _readings(agent, "lit", lambda value: String(data="c0" if value else other))


def _world(facts: int, seed: int, events: Callable[[tuple[str, str]], list[object]]) -> float:
    agent = _depot(facts, "beliefs: {(sealed ?c): {}}")
    sealed = {("sealed", name): True for name in agent.model.objects}
    world = World(replace(agent, simulation=replace(agent.simulation, facts=sealed)), seed)
    kept, clock = KeptWorld(world), count()
    kept.handle(Begin(1, "launch"), next(clock))
    crates = Random(seed).sample([*agent.model.objects], 9)

    def step() -> None:
        crate = crates.pop()
        outputs = [o for e in events(("unseal", crate)) for o in kept.handle(e, next(clock))]
        assert world.state.get(("sealed", crate)) is False
        assert any(isinstance(output, Keep) for output in outputs)
        assert all(output.done for output in outputs if isinstance(output, Reply))

    return _seconds(step, len(crates))


def world_step(facts: int, seed: int) -> float:
    return _world(facts, seed, lambda call: [StartSkill(call[1], call), Wake()])


def disturbance(facts: int, seed: int) -> float:
    return _world(facts, seed, lambda call: [Disturb(call)])


CASES = [
    Case("a path through doors", "library", "m2", 10, 100, Growth.LINEAR, path),
    Case("markers in an image", "library", "kilopixels", 80, 300, Growth.LINEAR, markers_by_image),
    Case("markers in an image", "library", "markers", 1, 4, Growth.LINEAR, markers_by_number),
    Case("tracking cubes through an image", "library", "cubes", 2, 5, Growth.LINEAR, cubes),
    Case("the robot's place from a pose", "library", "places", 5, 100, Growth.FLAT, places),
    Case("a message on one bound topic", "ROS", "topics", 2, 20, Growth.FLAT, topics),
    Case("a message that many facts read", "ROS", "facts", 5, 100, Growth.LINEAR, gauges),
    Case("an action in the built-in world", "library", "facts", 10, 1000, Growth.FLAT, world_step),
    Case("a disturbance there", "library", "facts", 10, 1000, Growth.FLAT, disturbance),
]
