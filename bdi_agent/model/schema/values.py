"""The kinds of value that an agent file's keys take."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, WithJsonSchema, model_validator

_UNITS = {"": 1.0, "ms": 0.001, "s": 1.0, "min": 60.0, "h": 3600.0}
_TIME = r"^(\d{1,9}(?:\.\d+)?) *(ms|s|min|h|)$"


def read_seconds(written: Any) -> float:
    match = re.fullmatch(_TIME, str(written).lower())
    if match is None:
        raise ValueError("expected a time such as 500ms, 30s, 5min or 2h")
    return float(match[1]) * _UNITS[match[2]]


def _names(written: Any) -> Any:
    return written.replace(",", " ").split() if isinstance(written, str) else written


def _lines(written: Any) -> Any:
    return [written] if isinstance(written, str) else written


def _one_or_many(*types: str) -> WithJsonSchema:
    return WithJsonSchema({"type": ["string", "array"], "items": {"type": list(types)}})


Seconds = Annotated[
    float,
    BeforeValidator(read_seconds),
    WithJsonSchema({"type": ["number", "string"], "minimum": 0, "pattern": _TIME}),
]
Names = Annotated[list[str], BeforeValidator(_names), _one_or_many("string", "number", "boolean")]
Pddl = Annotated[list[str], BeforeValidator(_lines), _one_or_many("string")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_values(cls, written: Any) -> Any:
        """A key with nothing after it is as good as absent."""
        if isinstance(written, dict):
            return {k: v for k, v in written.items() if v != "" or k not in cls.model_fields}
        return {} if written == "" else written
