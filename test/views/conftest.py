import shlex

import pytest

from bdi_agent.cli.main import main


@pytest.fixture
def why(capsys):
    """Asks a trace as a user does. Returns the answer, with runs of spaces as one."""

    def ask(trace, question="", status=0):
        capsys.readouterr()
        assert main(["why", *shlex.split(question), "--trace", str(trace)]) == status
        printed = capsys.readouterr()
        return "\n".join(" ".join(line.split()) for line in (printed.out + printed.err).split("\n"))

    return ask
