"""The time of one belief change with its consequences, and the memory that the beliefs take."""

import gc
import statistics
import tempfile
import time
import tracemalloc
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from bdi_agent.events.beliefs import BeliefChanges, Percept
from bdi_agent.events.part import Begin
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.perception.perception import Perception

MOST_SECONDS = 1e-4
MOST_GROWTH = 2.0
MOST_BYTES = 150e6
SIZES = (1_000, 100_000)

_PLACES = [f"p{at}" for at in range(50)]
_BELIEFS_OF_AN_ITEM = 5
_AGENT = """
domain: domain.pddl
objects: {{item: {items}, place: {places}}}
predicates: |
  (at ?i - item ?p - place) (label ?i - item) (dirty ?i - item) (to-wash ?i - item)
  (busy ?i - item) (stained ?i - item) (cracked ?i - item)
beliefs:
  (at ?i ?p): {{kind: closed, one: '?p'}}
  (cracked ?i): {{prior: 0.1}}
demons:
  wash: {{when: '(and (dirty ?i) (label ?i))', believe: '(to-wash ?i)'}}
  book: {{when: '(to-wash ?i)', believe: '(busy ?i)'}}
evidence:
  stain: {{when: '(stained ?i)', then: '(cracked ?i)', sufficiency: 3}}
"""


class Stock:
    """Items with five beliefs each, two of them inferred, and a probability."""

    def __init__(self, beliefs: int) -> None:
        self._random = Random(0)
        self._items = [f"i{at}" for at in range(beliefs // _BELIEFS_OF_AN_ITEM)]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "domain.pddl").write_text("(define (domain stock) (:types item place))")
            text = _AGENT.format(items=" ".join(self._items), places=" ".join(_PLACES))
            Path(folder, "agent.yaml").write_text(text)
            model = load_agent(folder).model
        facts = {(name, item): True for item in self._items for name in ("label", "dirty")}
        facts |= {("at", item, self._random.choice(_PLACES)): True for item in self._items}
        self.perception = Perception(model, facts)
        self.perception.handle(Begin(1), 0.0)
        assert len(self.perception.store.state.values) == beliefs

    def time_changes(self) -> dict[str, float]:
        """The seconds for each kind of change to one item, from percept to published revision."""
        state, item = self.perception.store.state, self._random.choice(self._items)
        places = self._random.sample(_PLACES, 2)
        moved = next(("at", item, place) for place in places if not state.get(("at", item, place)))
        stained = ("stained", item)
        return {
            "withdraws two conclusions": self._time(("dirty", item), False, consequences=2),
            "fires two demons": self._time(("dirty", item), True, consequences=2),
            "resolves a contradiction": self._time(moved, True, consequences=1),
            "moves a probability": self._time(stained, not state.get(stained), consequences=1),
        }

    def _time(self, fact: Fact, value: bool, consequences: int) -> float:
        percept = Percept((Assignment(fact, value),))
        began = time.perf_counter()
        changes = self.perception.handle(percept, 1.0)[0]
        seconds = time.perf_counter() - began
        assert isinstance(changes, BeliefChanges)
        assert len(changes.beliefs) + len(changes.likelihoods) == 1 + consequences
        return seconds


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="./dev bench beliefs", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3000, help="changes of each kind and size")
    rounds = parser.parse_args(argv).rounds
    small = Stock(SIZES[0])
    tracemalloc.start()
    large = Stock(SIZES[1])
    large.time_changes()  # Indexes are built on first use.
    gc.collect()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # The sizes take turns, so that a busy machine slows both alike.
    samples = [(small.time_changes(), large.time_changes()) for _ in range(rounds)]
    met = [held <= MOST_BYTES]
    print(f"{'median for a change that':<28}{SIZES[0]:>10,}{SIZES[1]:>10,}  growth")
    for kind in samples[0][0]:
        few, many = (statistics.median(pair[at][kind] for pair in samples) for at in (0, 1))
        met.append(max(few, many) < MOST_SECONDS and many < MOST_GROWTH * few)
        times = f"{few * 1e3:7.3f} ms{many * 1e3:7.3f} ms"
        print(f"{kind:<28}{times}{many / few:8.2f}  {_verdict(met[-1])}")
    memory = f"{held / 1e6:.0f} MB ({peak / 1e6:.0f} MB while loading)"
    print(f"{SIZES[1]:,} beliefs hold {memory}  {_verdict(met[0])}")
    print(
        f"targets: under {MOST_SECONDS * 1e3:g} ms, growth under {MOST_GROWTH:g}, "
        f"{MOST_BYTES / 1e6:g} MB"
    )
    return 0 if all(met) else 1


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"
