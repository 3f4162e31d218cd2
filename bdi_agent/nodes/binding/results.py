"""Judges what a server answered."""

from typing import Any

from bdi_agent.binding.events import CallEnded, StartCall
from bdi_agent.binding.readings import leaves, read
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import FAILED, REJECTED, Call, Reading
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Assignment
from bdi_agent.model.formulas import Atom
from bdi_agent.nodes.binding.interfaces import (
    constants_of,
    fault_at,
    interfaces_in,
    leaf_at,
    settled,
    slots_of,
)

_VERDICT_FIELDS = ("success", "done")
_REASON_FIELDS = ("message", "error_msg", "error_string", "reason")
_LONGEST_REASON = 500


class Judge:
    def __init__(self, call: Call, kind: Any) -> None:
        """`kind` is the type of the result. Raises InputError if the binding does not fit it."""
        self._call = call
        self._reports = [(fact, settled(reading, kind)) for fact, reading in call.reports]
        self._tests = [settled(test, kind) for test in call.success] or self._usual_tests(kind)
        self._coded = True
        codes = [lesson for lesson in call.lessons if lesson.code not in (REJECTED, FAILED)]
        try:
            leaf = leaf_at(kind, call.error, codes[0].where if codes else call.where)
        except InputError as error:
            if codes:
                advice = "name the field with the code as `error`"
                raise fault_at(codes[0].where, f"{error.faults[0].message} ({advice})") from None
            self._coded = False
            return
        self._names = [*call.codes.items(), *constants_of(leaf.owner).items()]
        self._names += _borrowed_codes(kind)
        for code, _, _, where in codes:
            if not (leaf.is_text or code.lstrip("-").isdigit() or code in dict(self._names)):
                raise fault_at(where, unknown("error code", code, dict(self._names)))

    def ending(
        self, start: StartCall, result: Any, failure: str = "", excusable: bool = False
    ) -> CallEnded:
        """`failure` is what the server did instead of succeeding, such as 'aborted'."""
        codes = self._codes(result)
        taught = any(lesson.code in codes for lesson in self._call.lessons)
        unmet = [test for test in self._tests if not read(test, result, start.binding)]
        if not (taught or unmet) and (excusable or not failure):
            seen = ((f, read(reading, result, start.binding)) for f, reading in self._reports)
            values = (
                Assignment(Atom(f).ground(start.binding), v) for f, v in seen if v is not None
            )
            return CallEnded(start.attempt, SkillOutcome.SUCCEEDED, values=tuple(values))
        reason = f"{start.name} {failure or 'answered'}"
        if codes and codes[0] not in ("0", ""):
            reason += f" with error {codes[0]}" + (f" ({codes[1]})" if codes[1:] else "")
        elif unmet and not failure:
            found = ", ".join(str(value) for value, _ in leaves(result, unmet[0].field))
            reason += f" with {'.'.join(unmet[0].field)} {found or 'missing'}"
        said = (getattr(result, name, "") for name in _REASON_FIELDS)
        reason = ": ".join((reason, *(text for text in said if text and isinstance(text, str))))
        return CallEnded(start.attempt, SkillOutcome.FAILED, reason[:_LONGEST_REASON], codes)

    def _usual_tests(self, kind: Any) -> list[Reading]:
        """A field that is read as a fact is the answer to a question, and no verdict."""
        slots, read_as_facts = slots_of(kind), {reading.field for _, reading in self._reports}
        return [
            Reading((name,), self._call.where)
            for name in _VERDICT_FIELDS
            if getattr(slots.get(name), "typename", "") == "boolean"
            and (name,) not in read_as_facts
        ]

    def _codes(self, result: Any) -> tuple[str, ...]:
        found = next(leaves(result, self._call.error), None) if self._coded else None
        if found is None:
            return ()
        return str(found[0]), *(name for name, value in self._names if value == found[0])


def _borrowed_codes(kind: Any) -> list[tuple[str, Any]]:
    """An action may pass on the codes of the others in its package, as Nav2's navigators do."""
    package = kind.__module__.rpartition(".")[0]
    if any(constants_of(kind).values()):
        return []
    results = (getattr(each, "Result", None) for each in interfaces_in(package).values())
    return [pair for result in filter(None, results) for pair in constants_of(result).items()]
