import pytest

from benchmarks.fuzz_readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_a_mutated_file_is_cleanly_refused_or_survives_being_written_back(tmp_path, name):
    reader = READERS[name](tmp_path)
    outcomes = [read for seed in range(10) for read in reader.walk(seed)]
    assert outcomes.count(True) > 10
    assert outcomes.count(False) > 10
