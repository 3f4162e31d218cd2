"""Runs the named benchmark, or all of them. Fails if one misses its target."""

import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[!_]*.py")
    if "\ndef main(" in path.read_text()
)

if sys.argv[1:2] and sys.argv[1] not in NAMES:
    sys.exit(f"unknown benchmark '{sys.argv[1]}'; expected one of: {', '.join(NAMES)}")
statuses = []
for name in sys.argv[1:2] or NAMES:
    print(f"== {name}", flush=True)
    statuses.append(import_module(f"benchmarks.{name}").main(sys.argv[2:]))
sys.exit(max(statuses))
