"""The entry point of `bdi`."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from bdi_agent.cli.arguments import build_parser
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.errors import InputError

# At Python's usual 700, looking for garbage among fresh imports slows every command.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    words = sys.argv[1:] if argv is None else argv
    arguments = build_parser(*words[:1]).parse_args(words)
    try:
        if "namespace" in arguments:
            _choose_namespace(arguments.namespace)
        return int(resolve_name(arguments.target)(arguments))
    except InputError as error:
        print(error, file=sys.stderr)
        return Status.BAD_INPUT
    except CommandError as error:
        print(f"bdi: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough: end as other commands do.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.raise_signal(signal.SIGPIPE)
        raise


def _choose_namespace(written: str | None) -> None:
    """Through the environment, which the commands that this one starts see too."""
    from bdi_agent.nodes.startup.home import NAMESPACE_VARIABLE, chosen_namespace, clean_namespace

    try:
        os.environ[NAMESPACE_VARIABLE] = clean_namespace(written or chosen_namespace())
    except ValueError as error:
        raise CommandError(Status.BAD_INPUT, str(error)) from None
