"""Tries an agent file's bindings in a process of their own, which imports its Python afresh."""

import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

_SECONDS_ALLOWED = 45


def rehearse(path: Path, namespace: str) -> str:
    """The bindings that cannot work whatever is on the graph, a line each. It takes seconds."""
    with NamedTemporaryFile("r", encoding="utf-8") as report:
        argv = [sys.executable, "-m", __name__, str(path), namespace, report.name]
        try:
            ran = subprocess.run(argv, capture_output=True, timeout=_SECONDS_ALLOWED, check=False)
        except subprocess.TimeoutExpired:
            return f"{path}: its bindings did not load within {_SECONDS_ALLOWED} s"
        crash = f"{path}: loading its bindings ended with status {ran.returncode}"
        last_words = ran.stderr.decode(errors="replace").splitlines()[-1:]
        return report.read() or ("\n".join((crash, *last_words)) if ran.returncode else "")


def main(path: str, namespace: str, report: str) -> None:
    """The report is a file, since a user's module may print as it loads."""
    from bdi_agent.model.agent_file import load_agent
    from bdi_agent.model.errors import InputError
    from bdi_agent.nodes.binding.checker import broken_bindings

    try:
        faults = broken_bindings(load_agent(path), namespace)
    except InputError as error:
        faults = [str(error)]
    Path(report).write_text("\n".join(faults), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
