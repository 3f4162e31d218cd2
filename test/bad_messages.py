"""Messages with one field spoilt, for any interface, and a small agent to send them to."""

from copy import deepcopy
from dataclasses import replace
from importlib import import_module

from rosidl_parser.definition import AbstractNestedType, AbstractString, NamespacedType

from bdi_agent import action, msg, srv
from bdi_agent.events.beliefs import (
    Ask,
    Belief,
    BeliefChanges,
    ChangeObjects,
    Effects,
    Likelihood,
    Origin,
    Percept,
    Tell,
    Why,
)
from bdi_agent.events.execution import Change, Command, Order, Progress, Report
from bdi_agent.events.goals import Submit
from bdi_agent.events.planning import PlanRequest, Purpose
from bdi_agent.events.skills import StartSkill
from bdi_agent.events.world import Disturb
from bdi_agent.model.bounds import MOST_REQUEST_CHARACTERS
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import Assignment, Update
from bdi_agent.model.formulas import Atom
from bdi_agent.model.objects import TypedObject
from bdi_agent.model.plans import ROOT, Kind, Node, in_order, root_for
from bdi_agent.nodes.base.wire import to_message

DOMAIN = """(define (domain post) (:types room)
  (:predicates (at ?r - room) (lit ?r - room) (waved)) (:functions (level))
  (:action go :parameters (?from ?to - room) :precondition (at ?from)
    :effect (and (not (at ?from)) (at ?to)))
  (:action wave :effect (waved)))"""
AGENT = """
objects: {room: [hall, lab, office]}
facts: (at hall) (= (level) 1)
beliefs: {(lit ?r): {prior: 0.5}}
"""

_VARIABLES = [f"?v{at}" for at in range(40)]
TOO_DEEP = "(not " * 5000 + "(waved)" + ")" * 5000
TOO_LONG = "(waved) " * (MOST_REQUEST_CHARACTERS // 8 + 1)
TOO_WIDE = f"(forall ({' '.join(_VARIABLES)}) (or (= ?v39 ?v0) (not (= ?v39 ?v0))))"
_TEXTS = ["", "nonsense", "?x", "(", "(waved hall) 🤖", "(at attic)", TOO_DEEP, TOO_WIDE]
_BASIC = {
    "double": [float("nan"), float("inf"), -float("inf"), -1.0, 1e308],
    "boolean": [False, True],
    "uint8": [0, 1, 3, 255],
    "int32": [-(2**31), 0, 7, 2**31 - 1],
    "uint32": [0, 2**32 - 1],
    "int64": [-(2**63), 0, 2**63 - 1],
    "uint64": [0, 2**64 - 1],
}


def spoilt(message):
    """Copies of a message, each with one bad value, and the name of the field that holds it."""
    kind = type(message)
    for name, slot in zip(kind.get_fields_and_field_types(), kind.SLOT_TYPES, strict=True):
        for where, value in _bad_values(getattr(message, name), slot):
            if value != getattr(message, name):
                copy = deepcopy(message)
                setattr(copy, name, value)
                yield name + where, copy


def _bad_values(good, slot):
    if isinstance(slot, NamespacedType):
        yield from ((f".{where}", value) for where, value in spoilt(good))
    elif isinstance(slot, AbstractNestedType):
        items = list(good) or [_blank(slot.value_type)]
        yield from (("[]", value) for value in ([], items[1:], items * 2, items[::-1]))
        for where, value in _bad_values(items[-1], slot.value_type):
            yield f"[-1]{where}", [*items[:-1], value]
    else:
        values = _TEXTS if isinstance(slot, AbstractString) else _BASIC.get(slot.typename, ())
        yield from ((f"={value!r:.20}", value) for value in values)


def _blank(slot):
    if isinstance(slot, NamespacedType):
        return getattr(import_module(".".join(slot.namespaces)), slot.name)()
    return "" if isinstance(slot, AbstractString) else _BASIC[slot.typename][0]


def sound_messages(snapshot):
    """By type, messages that make sense and do no harm. Other types start from their defaults."""
    model, revision = snapshot.model, snapshot.revision
    state = tuple(Assignment(belief.fact, belief.value) for belief in snapshot.beliefs)
    request = PlanRequest(1, model, state, Atom(("waved",)), timeout=20)
    plan = in_order([root_for(request.goal), Node(1, ROOT, Kind.ACTION, ("wave",))])
    level, lit = Assignment(("level",), 2.0), Likelihood(("lit", "lab"), 0.4)
    loft = TypedObject("loft", "room")
    told = Belief(*level, Origin.TOLD, 1.0)
    events = [
        (msg.Percept, Percept((level,), (loft,), (lit,), "eye")),
        (msg.Effects, Effects("fresh", (Update(*level, True),))),
        (msg.BeliefChanges, BeliefChanges(revision, (told,), "", (lit,), (loft,))),
        (msg.Command, Command("fresh", 1, Order.RUN, revision, plan)),
        (msg.Progress, Progress("fresh", 1, False, revision, (Report(Change.ENDED, 1),))),
        (msg.Submit, Submit("fresh", Wish("(waved)"))),
        (srv.Tell.Request, Tell("(lit lab)", probability=0.4)),
        (srv.Ask.Request, Ask("(lit ?r)")),
        (srv.Why.Request, Why("(lit lab)")),
        (srv.ChangeObjects.Request, ChangeObjects("cellar - room")),
        (srv.Disturb.Request, Disturb(("wave",))),
        (action.Achieve.Goal, Wish("(waved)")),
        (action.Plan.Goal, replace(request, purpose=Purpose.REPAIR, old_plan=plan)),
        (action.Skill.Goal, StartSkill("fresh", ("wave",), 0.0)),
    ]
    return {kind: to_message(event, kind) for kind, event in events}


def bad_messages(kind, sound):
    """Each has an id of its own where the sound one says 'fresh', so that none is a duplicate."""
    blank = [("every field", kind())] if kind.SLOT_TYPES else []
    for at, (where, message) in enumerate([*blank, *spoilt(sound.get(kind) or kind())]):
        for name in kind.get_fields_and_field_types():
            if getattr(message, name) == "fresh":
                setattr(message, name, f"fresh-{at}")
        yield where, message
