"""From messages to beliefs, by a virtual clock."""

import math
from types import SimpleNamespace as Message

import pytest

from bdi_agent.binding.gauge import Gauge
from bdi_agent.model.agent_file import load_agent

DOMAIN = "(define (domain d) (:predicates (fact)) (:functions (number)))"


@pytest.fixture
def reports(tmp_path):
    def reports(subject, keys, readings, overruled_until=None):
        """What is reported and when, given the value of the field `x` at each time."""
        (tmp_path / "domain.pddl").write_text(DOMAIN)
        entry = f"({subject}): {{topic: t, type: a/B, {keys}}}"
        (tmp_path / "agent.yaml").write_text(f"domain: domain.pddl\nbeliefs:\n  {entry}")
        agent = load_agent(tmp_path)
        (feed,) = agent.bindings.feeds
        gauge = Gauge(feed, feed.reading, {}, agent.model.knowledge.settings_of((subject,)).stale)
        said = {}
        for now, value in (*readings.items(), (math.inf, None)):
            while (due := gauge.wake_at) is not None and due <= now:
                if gauge.wake(due):
                    said[due] = gauge.value
            if value is not None and gauge.hear(Message(x=value), now):
                said[now] = gauge.value
            if overruled_until and not now:
                gauge.overrule(overruled_until)
        return said

    return reports


def test_a_threshold_with_hysteresis_does_not_flicker(reports):
    readings = {0: 21, 0.1: 19.9, 0.2: 20.1, 0.3: 24.9, 0.4: 25, 0.5: 20.1}
    said = reports("fact", "field: x, below: 20, hysteresis: 5", readings)
    assert said == {0: False, 0.1: True, 0.4: False}


def test_a_held_fact_outlasts_its_last_true_reading_even_in_silence(reports):
    readings = {0: [0, 1], 0.25: [0, 0], 0.5: [0, 1]}
    assert reports("fact", "field: x.1, hold: 10s", readings) == {0: True, 10.5: False}


def test_a_missing_item_and_a_nan_say_nothing(reports):
    assert reports("fact", "field: x.1", {0: [], 1: [1], 2: [1, math.nan]}) == {}
    assert reports("number", "field: x", {0: math.nan, 1: math.inf, 2: 3}) == {2: 3}


def test_a_list_passes_if_any_item_does(reports):
    readings = {0: [math.inf, math.nan, 2], 0.1: [math.nan, 0.3], 0.2: []}
    assert reports("fact", "field: x, below: 0.5", readings) == {0: False, 0.1: True, 0.2: False}


def test_a_fast_number_is_thinned_but_its_last_value_is_never_lost(reports):
    readings = {n / 1000: n for n in range(50)}
    assert reports("number", "field: x", readings) == {0: 0, 0.1: 49}
    assert reports("number", "field: x, step: 5", {0: 50, 0.2: 46, 0.4: 45}) == {0: 50, 0.4: 45}


def test_a_steady_value_is_repeated_well_before_it_goes_stale_and_only_while_messages_come(reports):
    said = reports("fact", "field: x, stale: 2.5s", {n / 8: True for n in range(8)})
    assert list(said) == [0, 0.25, 0.5, 0.75]


def test_an_overruled_sensor_is_heard_again_when_it_changes_or_the_time_is_up(reports):
    steady = dict.fromkeys(range(5), True)
    assert reports("fact", "field: x", steady, overruled_until=60) == {0: True, 60: True}
    changed = {**steady, 5: False, 6: True}
    assert reports("fact", "field: x", changed, overruled_until=60) == {0: True, 5: False, 6: True}
