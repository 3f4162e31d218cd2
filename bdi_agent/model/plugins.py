"""Loads the Python code that an agent file names."""

import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from bdi_agent.model.errors import Fault, InputError


def load_plugin(dotted_name: str, named_in: Path) -> Any:
    """From an installed package, or else from a module beside the file that names it."""
    if (folder := str(named_in.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        return resolve_name(dotted_name)
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        missing = isinstance(error, ImportError | AttributeError | ValueError)
        message = f"cannot load '{dotted_name}': {error if missing else repr(error)}"
        raise InputError(Fault(str(named_in), 0, 0, message)) from None
