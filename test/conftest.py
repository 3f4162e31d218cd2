import signal

import pytest

from graph import private_graph

# Tests send Ctrl-C, which a shell's background job and its children would otherwise ignore.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def graph(tmp_path):
    with private_graph(tmp_path / "ros") as private:
        yield private
