import pytest

from graph import private_graph


@pytest.fixture
def graph(tmp_path):
    with private_graph(tmp_path / "ros") as private:
        yield private
