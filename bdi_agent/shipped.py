"""Where the shipped agents and worlds are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# An installation holds them inside the package; a checkout, beside it.
_ROOT = _PACKAGE if (_PACKAGE / "config").is_dir() else _PACKAGE.parent

CONFIG = _ROOT / "config"
WORLDS = _ROOT / "worlds"
