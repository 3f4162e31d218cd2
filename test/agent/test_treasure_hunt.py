from dataclasses import replace

import pytest

from bdi_agent.cli.missions import mission_for
from bdi_agent.events.goals import Cancel, Happening, Outcome
from bdi_agent.model.agent_file import load_agent

from missions import Mission

AGENT = load_agent("treasure_hunt")
WON = "(and (have treasure) (at home))"
MAP = "(marked oak) (marked ruin) (marked pond)"
HONEST_SHOPS = (
    "(sign brentanos pencils) (sign sears rakes) (sells brentanos map) (sells sears shovel)"
)


@pytest.fixture(params=AGENT.simulation.modes)
def goal(request):
    return mission_for(AGENT, None, request.param).text


def village(secrets, money=10.0):
    """A hunt whose secrets are these, rather than drawn."""
    purse = {("money",): money}
    facts = {tuple(fact.split()): True for fact in secrets[1:-1].split(") (")}
    simulation = replace(AGENT.simulation, facts=AGENT.facts | facts | purse, secrets=None)
    return Mission(replace(AGENT, facts=AGENT.facts | purse, simulation=simulation))


def done(hunt, action):
    return [deed.removeprefix(f"{action} ") for deed in hunt.deeds() if deed.startswith(action)]


@pytest.mark.parametrize("seed", range(8))
def test_brings_the_treasure_home(goal, seed):
    hunt = Mission(AGENT, seed)
    hunt.achieve(goal)
    assert hunt.shows(f"(and {WON} (have map) (have shovel) (= (money) 2))")


@pytest.mark.parametrize("seed", range(4))
def test_brings_it_home_though_jostled_and_though_actions_fail(goal, seed):
    hunt = Mission(AGENT, seed, disturb=0.2)
    hunt.achieve(goal)
    assert hunt.shows(WON)


@pytest.mark.parametrize(("stationer", "other"), [("sears", "brentanos"), ("brentanos", "sears")])
def test_asks_for_each_ware_where_the_signs_point(goal, stationer, other):
    signs = f"(sign {stationer} pencils) (sign {other} rakes)"
    stock = f"(sells {stationer} map) (sells {other} shovel)"
    hunt = village(f"{signs} {stock} {MAP} (ringed oak) (treasure-at oak)")
    hunt.achieve(goal)
    assert sorted(done(hunt, "ask")) == sorted([f"{stationer} map", f"{other} shovel"])


def test_tries_the_other_shop_when_a_sign_misleads(goal):
    shops = HONEST_SHOPS.replace("(sells brentanos map)", "(sells sears map)")
    hunt = village(f"{shops} {MAP} (ringed oak) (treasure-at oak)")
    hunt.achieve(goal)
    assert [asked for asked in done(hunt, "ask") if "map" in asked] == [
        "brentanos map",
        "sears map",
    ]
    assert hunt.shows(WON)


@pytest.mark.parametrize("ringed", ["oak", "ruin", "pond"])
def test_digs_first_where_the_map_has_a_ring_and_at_no_site_twice(goal, ringed):
    hunt = village(f"{HONEST_SHOPS} {MAP} (ringed {ringed}) (treasure-at ruin)")
    hunt.achieve(goal)
    assert done(hunt, "dig")[0] == ringed
    digs = [step for step in hunt.notices(Happening.STARTED) if step.startswith("(dig")]
    assert len(digs) == len(set(digs))
    assert hunt.shows(WON)


def test_gives_up_when_every_marked_site_is_empty(goal):
    hunt = village(f"{HONEST_SHOPS} {MAP} (ringed oak)")
    assert hunt.achieve(goal).outcome is not Outcome.ACHIEVED
    assert sorted(done(hunt, "dig")) == ["oak", "pond", "ruin"]
    assert hunt.conclusions


def test_stops_without_the_money_for_a_shovel(goal):
    hunt = village(f"{HONEST_SHOPS} {MAP} (ringed oak) (treasure-at oak)", money=4.0)
    assert hunt.achieve(goal).outcome is not Outcome.ACHIEVED
    assert not done(hunt, "dig")
    assert hunt.conclusions


def test_goes_on_after_a_drive_is_cancelled(goal):
    hunt = village(f"{HONEST_SHOPS} {MAP} (ringed oak) (treasure-at oak)")
    first = hunt.submit(goal)
    hunt.run_until_started("(go oak)")
    hunt.send(Cancel(first))
    hunt.await_conclusion(first)
    hunt.achieve(goal)
    assert hunt.shows(f"(and {WON} (= (money) 2))")
