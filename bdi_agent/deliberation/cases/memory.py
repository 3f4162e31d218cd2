"""The cases that every goal shares: bounded, indexed and stored."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.deliberation.cases.case import Case
from bdi_agent.deliberation.cases.circumstances import digests_in
from bdi_agent.deliberation.cases.rehearsals import Rehearsals
from bdi_agent.events.cases import CaseKind
from bdi_agent.events.part import Row
from bdi_agent.model.declared.settings import MemorySettings
from bdi_agent.model.facts import Fact
from bdi_agent.model.fitting import has_fact
from bdi_agent.model.formulas import atoms, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node
from bdi_agent.records.notebook import Notebook

_CASE = "case"
_SWITCH = "memory"
# Plans that have yet to prove themselves take this part of a full memory.
_SHARE_ON_TRIAL = 0.25

GUARDED = ("guarded",)


class _Switch(NamedTuple):
    off: bool


class CaseMemory:
    def __init__(self, notebook: Notebook) -> None:
        self.settings = MemorySettings()
        self.switched_off = False
        self.cases: dict[int, Case] = {}
        """The one used longest ago is first."""
        self._notebook = notebook
        self._under: dict[object, dict[int, None]] = {}
        self.rehearsals = Rehearsals()
        self._last_id = self._last_use = 0

    @property
    def enabled(self) -> bool:
        return self.settings.enabled and not self.switched_off

    def recall(self) -> None:
        self.switched_off = any(s.off for s in self._notebook.recall(_SWITCH, _Switch).values())
        for case in sorted(self._notebook.recall(_CASE, Case).values(), key=lambda c: c.used):
            self._file(case)
            self._last_id, self._last_use = max(self._last_id, case.id), case.used

    def rows(self) -> tuple[Row, ...]:
        """For the `Begin` of another agent, which is to know what this one has learned."""
        return tuple(Notebook.row(_CASE, str(case.id), case) for case in self.cases.values())

    def switch(self, off: bool) -> None:
        self.switched_off = off
        self._notebook.write(_SWITCH, "", _Switch(off))

    def under(self, *label: object) -> list[Case]:
        """The latest first."""
        ids = self._under.get(label)
        return [self.cases[id] for id in reversed(ids)] if ids and self.enabled else []

    def like(self, case: Case) -> Case | None:
        return next(iter(self.under("key", case.key)), None)

    def is_on_trial(self, case: Case) -> bool:
        needed = self.settings.routine_after
        return case.kind is CaseKind.ROUTINE and not 0 < needed <= case.worked

    def is_guarded(self, case: Case, now: float) -> bool:
        guard = case.guard
        return guard.left > 0 and max(now - guard.since, 0) < min(
            guard.lasts, self.settings.anticipate
        )

    def keep(self, case: Case) -> Case:
        """One without an id is given one."""
        self._last_id += not case.id
        self._last_use += 1
        case = replace(case, id=case.id or self._last_id, used=self._last_use)
        self._unfile(case.id)
        self._file(case)
        self._notebook.write(_CASE, str(case.id), case)
        self._trim()
        return case

    def drop(self, id: int) -> None:
        self._unfile(id)
        self._notebook.erase(_CASE, str(id))

    def keep_fitting(self, old: Model, model: Model) -> None:
        """Drop the cases of changed actions and methods, and of objects that are gone."""
        self.settings = model.memory
        self._trim()
        as_before = old.actions is model.actions and old.methods is model.methods
        if as_before and old.objects.items() <= model.objects.items():
            return
        for case in [case for case in self.cases.values() if not fits(case, model)]:
            self.drop(case.id)

    def absolve(self, call: Fact) -> None:
        """The call has worked, so what was remembered of its being broken no longer holds."""
        for case in self.under("step", call):
            if not case.occasion.facts and case.lesson.restraint.bars(call):
                self.drop(case.id)

    def _trim(self) -> None:
        while len(self.cases) > self.settings.size:
            on_trial = [id for id, case in self.cases.items() if self.is_on_trial(case)]
            crowded = len(on_trial) > _SHARE_ON_TRIAL * self.settings.size
            proven = (id for id, case in self.cases.items() if not self.is_on_trial(case))
            self.drop(on_trial[0] if crowded else next(proven))

    def _file(self, case: Case) -> None:
        self.cases[case.id] = case
        for label in _labels(case):
            self._under.setdefault(label, {})[case.id] = None

    def _unfile(self, id: int) -> None:
        case = self.cases.pop(id, None)
        for label in dict.fromkeys(_labels(case)) if case else ():
            del self._under[label][id]
            if not self._under[label]:
                del self._under[label]


def _labels(case: Case) -> Iterator[tuple[object, ...]]:
    yield "key", case.key
    if case.kind is CaseKind.ROUTINE:
        yield case.kind, case.goal
        return
    yield from ((case.kind, subject) for subject in case.index)
    if case.kind is CaseKind.OPPORTUNITY:
        yield from (("chance", fact) for fact, _ in case.occasion.facts)
        return
    yield "step", case.occasion.step
    yield "features", case.features
    if case.guard.left:
        yield GUARDED


def fits(case: Case, model: Model) -> bool:
    digests = digests_in(model)
    return (
        all(digests.get(name) == digest for name, digest in case.definitions)
        and model.has_objects_of(case.occasion.step)
        and all(has_fact(model, fact) for fact, _ in case.occasion.facts)
        and all(has_words_for(node, model) for each in case.branches for node in each.plan.nodes)
    )


def has_words_for(node: Node, model: Model) -> bool:
    """Whether the model has the node's objects, each of a type that suits it."""
    if node.call:
        signatures = model.action_signatures if node.kind is Kind.ACTION else model.tasks
        signature = signatures.get(node.call[0])
        if signature is None or len(signature) != len(node.call) - 1:
            return False
        pairs = zip(signature, node.call[1:], strict=True)
        if not all(name in model.objects_of(*parameter.types) for parameter, name in pairs):
            return False
    return all(
        (atom.name in model.predicates or atom.name in model.functions)
        and all(is_variable(term) or term in model.objects for term in atom.terms[1:])
        for atom in (*atoms(node.formula), *atoms(node.context))
    )
