"""English, the views of a trace, other actors and RViz."""

import io
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rich.console import Console as Terminal

from bdi_agent.agent import Agent
from bdi_agent.chat import Chat
from bdi_agent.events.actors import Verb
from bdi_agent.events.beliefs import BeliefChanges, SnapshotWanted, Tell
from bdi_agent.language.conversation import Response
from bdi_agent.model.declared.places import Place, Places
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.records.pieces import next_piece
from bdi_agent.rviz.console import Console
from bdi_agent.rviz.scene import Scene
from bdi_agent.views.reading import Follower, read_story
from bdi_agent.views.report import page_of
from bdi_agent.views.screen import frame
from bdi_agent.views.why.answers import answer
from bdi_agent.views.why.questions import read_question
from bdi_agent.views.why.reasons import lines_of
from benchmarks.scaling import Case, Growth
from benchmarks.scaling._stores import Store

_SAMPLES = 5
_Trial = tuple[Callable[[], object], str]
"""Something to time, and words that its result must have."""


def _median(trials: Iterable[_Trial]) -> float:
    seconds = []
    for work, expected in trials:
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
        assert expected in str(result), (expected, result)
    return median(seconds)


class _Listener(Chat):
    """Keeps what it is asked to do, so that no planning is timed."""

    def __init__(self, store: Store) -> None:
        self._heard: list[Response | Wish] = []
        super().__init__(store.agent(), self._heard.append)

    def pursue(self, wish: Wish) -> str:
        self._heard.append(wish)
        return wish.goal

    def reply(self, text: str) -> object:
        self._heard.clear()
        self.hear(text)
        return self._heard


def _talk(store: Store, exchanges: Iterable[tuple[str, str]]) -> float:
    listener = _Listener(store)
    listener.hear("Hello.")
    return _median((partial(listener.reply, text), expected) for text, expected in exchanges)


def question(crates: int, seed: int) -> float:
    store = Store(seed, crates)
    asked = store.crates[:_SAMPLES]
    return _talk(store, ((f"Where is {c}?", f"is in {store.room_of[c]}.") for c in asked))


def order(dimension: str, size: int, seed: int) -> float:
    store = Store(seed, **{dimension: size})
    crates = store.crates[:_SAMPLES]
    return _talk(store, ((f"Take {c} to the hall.", f"(in {c} hall)") for c in crates))


def lesson(dimension: str, size: int, seed: int) -> float:
    store = Store(seed, **{dimension: size})
    words = ("safe", "ready", "close", "mine", "busy")
    rules = (
        (f"If a crate is in the hall then it is {word}.", f"'{word}' is new") for word in words
    )
    return _talk(store, rules)


@cache
def _trace(goals: int, seed: int) -> tuple["TemporaryDirectory[str]", str]:
    """With the crate that was moved last."""
    folder, store = TemporaryDirectory(), Store(seed)
    agent = Agent(store.agent(), trace=Path(folder.name))
    for number in range(goals):
        lap, at = divmod(number, len(store.crates))
        crate = store.crates[at]
        agent.achieve(f"(in {crate} {store.room_of[crate] if lap % 2 else 'hall'})")
    agent.close()
    return folder, crate


def why(goals: int, seed: int) -> float:
    folder, crate = _trace(goals, seed)

    def ask() -> list[str]:
        story = read_story(Path(folder.name))
        return lines_of(answer(story, read_question(["pick", crate])), story.clock)

    return _median([(ask, f"so that (holding {crate})")] * 3)


def report(goals: int, seed: int) -> float:
    trace = Path(_trace(goals, seed)[0].name)
    return _median([(partial(page_of, trace), f'"id":"{goals}"')] * 3)


def live_view(facts: int, seed: int) -> float:
    """What `bdi watch` does for one change, after as many earlier ones as there are beliefs."""
    store, follower = Store(seed, facts), Follower()
    with TemporaryDirectory() as folder:
        agent = Agent(store.agent(), trace=Path(folder))

        def update() -> str:
            while (piece := next_piece(Path(folder), follower.mark, agent.now)).more:
                follower.take(piece)
            follower.take(piece)
            screen = io.StringIO()
            Terminal(file=screen, width=120, height=40).print(frame(follower.story, 120, 40))
            follower.story.keep_only(100)
            return screen.getvalue()

        def change(crate: str, verb: str) -> _Trial:
            agent.consult(Tell(fact := f"({verb}ed {crate})"))
            return update, fact

        for crate in store.crates:
            change(crate, store.verbs[0])
        update()
        seconds = _median(change(crate, store.verbs[1]) for crate in store.crates[:_SAMPLES])
        agent.close()
    return seconds


def _act(agent: Agent, actor: str, act: str) -> _Trial:
    return lambda: agent.about(Verb.OBSERVE, actor, act).goal, "(empty room0)"


def long_plan(acts: int, seed: int) -> float:
    """Each round of the loop takes one more crate, so the world grows with the plan."""
    store = Store(seed, acts // 4 + 2, rooms=1)
    agent = Agent(store.agent(methods=True))
    lap = "(go hall room0)|(pick {0} room0)|(go room0 hall)|(drop {0} hall)"
    plan = [act for crate in store.crates[1:] for act in lap.format(crate).split("|")]
    return _median(
        [(lambda: [_act(agent, "ann", act)[0]() for act in plan[:acts]][-1], "(empty room0)")]
    )


def many_actors(actors: int, seed: int) -> float:
    store = Store(seed, rooms=1)
    agent = Agent(store.agent(methods=True))
    names = [f"worker{number}" for number in range(actors)]
    for name in names:
        agent.about(Verb.OBSERVE, name, "(go hall room0)")
    return _median(_act(agent, name, f"(pick {store.crates[0]} room0)") for name in names[-6:])


def rviz_frame(crates: int, seed: int) -> float:
    """After one crate has moved."""
    store, changes = Store(seed, crates, rooms=crates // 10), list[object]()
    spec = store.agent()
    agent = Agent(spec, observer=lambda _, event: changes.append(event))
    places = {name: Place(float(x), 0.0) for x, name in enumerate(("hall", *store.rooms), -1)}
    console = Console(Scene(spec.rviz, Places(places)))
    console.handle(agent.perception.handle(SnapshotWanted(), 0.0)[-1], 0.0)
    console.picture(0.0)

    def draw(crate: str) -> object:
        for change in (event for event in changes if isinstance(event, BeliefChanges)):
            console.handle(change, 0.0)
        return console.picture(0.0).figures[crate].position

    def move(crate: str) -> _Trial:
        changes.clear()
        agent.consult(Tell(f"(not (in {crate} {store.room_of[crate]})) (in {crate} hall)"))
        return partial(draw, crate), "x=-1.0"

    return _median(map(move, store.crates[:_SAMPLES]))


def _case(
    feature: str, unit: str, usual: int, growth: Growth, seconds: Callable[[int, int], float]
) -> Case:
    return Case(feature, "library", unit, max(usual // 6, 2), usual, growth, seconds)


FLAT, LINEAR, SEARCH = Growth.FLAT, Growth.LINEAR, Growth.SEARCH
CASES = [
    _case("an English question", "objects", 90, FLAT, question),
    _case("an English order", "objects", 90, FLAT, partial(order, "crates")),
    _case("an English order, large domain", "actions", 30, FLAT, partial(order, "treatments")),
    _case("teaching a rule", "objects", 90, LINEAR, partial(lesson, "crates")),
    _case("teaching a rule, large domain", "actions", 30, LINEAR, partial(lesson, "treatments")),
    _case("why an action, from a trace", "goals", 30, LINEAR, why),
    _case("the report", "goals", 30, LINEAR, report),
    _case("the live view, for one change", "changes", 90, FLAT, live_view),
    _case("recognising a whole plan", "acts", 20, SEARCH, long_plan),
    _case("recognising one act among many actors", "actors", 6, FLAT, many_actors),
    _case("an RViz frame after a change", "objects", 80, LINEAR, rviz_frame),
]
