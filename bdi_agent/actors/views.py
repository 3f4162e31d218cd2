"""What each actor is taken to believe and want: its holder's beliefs, but for some differences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bdi_agent.model.actor_text import read_wanted, with_own_actions
from bdi_agent.model.bounds import MOST_VIEWS
from bdi_agent.model.declared.actors import Actor
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.state import State
from bdi_agent.records.notebook import Notebook

_MOST_DIFFERENCES = 2000
_KIND = "view"


class _Kept(NamedTuple):
    told: tuple[Assignment, ...]
    dropped: tuple[Fact, ...]
    wants: tuple[str, ...]
    """One, if it was told."""


@dataclass
class View:
    """Each layer overrides those before it."""

    declared: Actor
    dropped: dict[Fact, None] = field(default_factory=dict)
    """The declared beliefs that it no longer holds."""
    told: dict[Fact, Value] = field(default_factory=dict)
    missed: dict[Fact, Value] = field(default_factory=dict)
    """The old values of what changed while it was not looking."""
    acted: dict[Fact, Value] = field(default_factory=dict)
    """What its acts show, until our own beliefs have news of the fact."""
    told_goal: str | None = None

    @property
    def wants(self) -> str:
        return self.declared.wants if self.told_goal is None else self.told_goal

    def differences(self) -> dict[Fact, Value]:
        held = {fact: value for fact, value in self.declared.believes if fact not in self.dropped}
        return held | self.told | self.missed | self.acted

    def share(self, fact: Fact) -> None:
        """Let it agree with its holder again."""
        if any(fact == declared for declared, _ in self.declared.believes):
            self.dropped[fact] = None
        for layer in (self.told, self.missed, self.acted):
            layer.pop(fact, None)


class Views:
    def __init__(self, notebook: Notebook) -> None:
        self.by_path: dict[str, View] = {}
        self._model = Model("")
        self._models: dict[str, Model] = {}
        self._notebook = notebook
        self._kept = notebook.recall(_KIND, _Kept)
        for path, (told, dropped, wants) in self._kept.items():
            self.by_path[path] = view = View(Actor(path), dict.fromkeys(dropped), dict(told))
            view.told_goal = next(iter(wants), None)

    def take_model(self, model: Model) -> None:
        """What no longer fits the model is dropped."""
        self._model, self._models = model, {}
        declared = {actor.name: actor for actor in model.actors}
        for path in {**declared, **self.by_path}:
            actor = declared.get(path, Actor(path))
            view = self.by_path.setdefault(path, View(actor))
            view.declared = actor
            for fact in [fact for fact in view.differences() if not _fits(fact, model)]:
                view.share(fact)
        for path, view in self.by_path.items():
            try:
                if view.wants:
                    read_wanted(Source("goal", view.wants), self.model_of(path))
            except InputError:
                view.told_goal = ""

    def require(self, path: str) -> None:
        """A view within a known one exists from the start, without differences."""
        name = path.partition("/")[0]
        names = {part for known in self.by_path for part in known.split("/")}
        if name not in names:
            advice = f"nothing is known of '{name}'; report an act of it, or tell what it believes"
            raise _refusal(unknown("actor", name, names) if names else advice)

    def get(self, path: str) -> View:
        return self.by_path.get(path) or View(Actor(path))

    def open(self, path: str) -> View:
        if path not in self.by_path and len(self.by_path) >= MOST_VIEWS:
            raise _refusal(f"there are {MOST_VIEWS} views already; forget one first")
        return self.by_path.setdefault(path, self.get(path))

    def abilities(self, path: str) -> Actor:
        """Mary can do the same whoever thinks of her, unless that view says otherwise."""
        own = self.get(path).declared
        return own if own.can else self.get(path.rpartition("/")[2]).declared

    def model_of(self, path: str) -> Model:
        domain = self.abilities(path).domain
        if domain not in self._models:
            self._models[domain] = with_own_actions(self._model, domain)
        return self._models[domain]

    def differences(self, path: str) -> dict[Fact, Value]:
        """From our own beliefs, through every view that holds this one."""
        return {f: v for level in _levels(path) for f, v in self.get(level).differences().items()}

    def state(self, path: str, ours: Mapping[Fact, Value]) -> State:
        return State(self.model_of(path), (*ours.items(), *self.differences(path).items()))

    def tell(self, path: str, facts: Mapping[Fact, Value]) -> None:
        if len(self.get(path).told | dict(facts)) > _MOST_DIFFERENCES:
            raise _refusal(f"a view holds at most {_MOST_DIFFERENCES} told facts; retract some")
        view = self.open(path)
        for fact, value in facts.items():
            view.share(fact)
            view.told[fact] = value
        self._keep(path)

    def retract(self, path: str, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.get(path).share(fact)
        self._keep(path)

    def want(self, path: str, goal: str) -> None:
        self.open(path).told_goal = goal
        self._keep(path)

    def forget(self, path: str) -> list[str]:
        """Go back to the agent file, for this view and those within it, which are returned."""
        gone = [known for known in self.by_path if path in _levels(known)]
        for each in gone:
            declared = self.by_path.pop(each).declared
            if declared in self._model.actors:
                self.by_path[each] = View(declared)
            self._keep(each)
        return gone

    def learn_from_act(self, path: str, shown: Mapping[Fact, Value], ours: State) -> None:
        view = self.open(path)
        for fact, value in shown.items():
            view.share(fact)
            if ours.get(fact) != value:
                view.acted[fact] = value
        _trim(view.acted)
        self._keep(path)

    def follow(self, earlier: Mapping[Fact, Value], ours: State) -> None:
        """Our beliefs have changed from these values."""
        # To find a fact out is not to see it change.
        changed = {f: v for f, v in earlier.items() if v is not None and ours.get(f) is not None}
        for path, view in self.by_path.items():
            for fact in earlier if view.acted else ():
                view.acted.pop(fact, None)
            conditions = [self.get(level).declared.notices for level in _levels(path)]
            if conditions[-1] == TRUE or not all(truth(c, ours) for c in conditions[:-1]):
                continue
            if truth(conditions[-1], ours):
                self.retract(path, changed)
            else:
                held = view.differences()
                view.missed |= {fact: value for fact, value in changed.items() if fact not in held}
                _trim(view.missed)

    def _keep(self, path: str) -> None:
        view = self.get(path)
        wants = () if view.told_goal is None else (view.told_goal,)
        kept = _Kept(tuple(map(Assignment._make, view.told.items())), (*view.dropped,), wants)
        if not any(kept):
            if self._kept.pop(path, None):
                self._notebook.erase(_KIND, path)
        elif kept != self._kept.get(path):
            self._kept[path] = kept
            self._notebook.write(_KIND, path, kept)


def _levels(path: str) -> list[str]:
    names = path.split("/")
    return ["/".join(names[: at + 1]) for at in range(len(names))]


def _fits(fact: Fact, model: Model) -> bool:
    signature = model.predicates.get(fact[0], model.functions.get(fact[0]))
    stored = signature is not None and fact[0] not in model.derived
    return stored and len(signature or ()) == len(fact) - 1 and model.has_objects_of(fact)


def _trim(layer: dict[Fact, Value]) -> None:
    for fact in [*layer][:-_MOST_DIFFERENCES]:
        del layer[fact]


def _refusal(message: str) -> InputError:
    return InputError(Fault("actor", 0, 0, message))
