"""The traces that commands read, and the files that they write."""

import os
from pathlib import Path

from bdi_agent.cli.status import CommandError, Status
from bdi_agent.nodes.startup.home import LATEST, chosen_namespace, traces_of


def find_trace(written: str) -> Path:
    """A path; or `latest`, the last launch in this namespace on any of this host's graphs."""
    if written != LATEST or os.path.exists(written):
        return Path(written)
    own = traces_of(chosen_namespace())
    namespace = "".join(own.parent.name.partition(".")[1:])
    homes = own.parent.parent.glob("*")
    links = [
        link
        for home in homes
        if "".join(home.name.partition(".")[1:]) == namespace
        and (link := home / own.name / LATEST).exists()
    ]
    if not links:
        raise CommandError(Status.BAD_INPUT, f"no launch has left a trace in {own.parent.parent}")
    return max(links, key=lambda link: link.lstat().st_mtime).resolve()


def write_output(path: Path, content: bytes, signature: str) -> None:
    """It replaces only an empty file, or one that has the signature of the same command."""
    try:
        if path.is_file() and (held := path.read_bytes()) and signature.encode() not in held:
            advice = "choose another --output"
            raise CommandError(Status.BAD_INPUT, f"{path} holds something else; {advice}")
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(Status.BAD_INPUT, f"cannot write {path}: {error.strerror}") from None
