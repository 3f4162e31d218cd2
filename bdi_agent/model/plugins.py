"""Loads the Python code that an agent file names."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from bdi_agent.model.errors import Fault, InputError


def load_plugin(dotted_name: str, named_in: Path) -> Any:
    try:
        return resolve_name(dotted_name)
    except (ImportError, AttributeError, ValueError) as error:
        message = f"cannot load '{dotted_name}': {error}"
        raise InputError(Fault(str(named_in), 0, 0, message)) from None
