from dataclasses import replace

import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.robot.places import stance_of
from bdi_agent.robot.profile import profile_of
from bdi_agent.simulation.game_master import GameMaster
from bdi_agent.simulation.secrets import starting_facts

AGENT = load_agent("treasure_hunt")
PROFILE = profile_of(AGENT)


class Game:
    def __init__(self, money=10.0):
        facts = {**AGENT.simulation.facts, ("money",): money}
        self.master = GameMaster(
            replace(AGENT, simulation=replace(AGENT.simulation, facts=facts)), 3
        )
        self.heard = {}
        (self.site,) = (site for _, site in self.master.truth.true_facts("treasure-at"))
        self.seller = {ware: shop for _, shop, ware in self.master.truth.true_facts("sells")}

    def refusal(self, call, place, off_by=0.0):
        """Asks for an action with the robot truly that far south of the place."""
        x, y = stance_of(PROFILE, place).point
        self.master.observe(PROFILE.places.whereabouts(PROFILE.places.place_at(x, y - off_by)))
        refusal, words = self.master.rule(tuple(call.split()))
        self.heard |= dict(words.values)
        return refusal

    def buy(self, ware):
        return self.refusal(f"buy {ware} {self.seller[ware]}", self.seller[ware])


def test_a_purchase_costs_its_price():
    game = Game()
    assert not game.buy("map")
    assert game.heard == {("have", "map"): True, ("money",): 7}
    assert ("have", "map") in game.master.facts()


@pytest.mark.parametrize("call", ["ask {shop} map", "buy map {shop}"])
def test_neither_sells_nor_answers_at_a_distance(call):
    game = Game()
    shop = game.seller["map"]
    assert game.refusal(call.format(shop=shop), shop, off_by=0.4) == f"(at {shop}) is false"
    assert not game.heard
    assert ("have", "map") not in game.master.facts()


def test_sells_only_what_the_shop_stocks():
    game = Game()
    (other,) = {"sears", "brentanos"} - {game.seller["map"]}
    assert game.refusal(f"buy map {other}", other) == f"(sells {other} map) is false"


def test_sells_nothing_on_credit():
    game = Game(money=4.0)
    assert "(money)" in game.buy("shovel")
    assert ("have", "shovel") not in game.master.facts()


def test_a_reading_takes_the_map():
    game = Game()
    assert game.refusal("read-map", "home") == "(have map) is false"
    assert ("marked", game.site) not in game.heard
    game.buy("map")
    assert not game.refusal("read-map", "home")
    assert game.heard["marked", game.site]


def test_a_dig_takes_the_shovel_the_map_and_being_there_and_is_answered_in_no_words():
    game = Game()
    dig = f"dig {game.site}"
    assert game.refusal(dig, game.site) == "(have shovel) is false"
    game.buy("shovel")
    assert game.refusal(dig, game.site) == "(map-read) is false"
    game.buy("map")
    game.refusal("read-map", "home")
    assert game.refusal(dig, game.site, off_by=0.4) == f"(at {game.site}) is false"
    assert ("dug", game.site) not in game.master.facts()
    assert not game.refusal(dig, game.site)
    assert ("dug", game.site) in game.master.facts()
    assert all(fact[0] != "treasure-at" for fact in game.heard)


@pytest.mark.parametrize("call", ["go oak", "pick-up oak", "", "dig", "dig moon", "buy oak map"])
def test_refuses_what_is_not_its_to_grant(call):
    game = Game()
    assert game.refusal(call, "oak")
    assert not game.heard


def test_the_secrets_vary_with_the_seed_and_repeat_with_it():
    drawn = {fact for seed in range(30) for fact in starting_facts(AGENT, seed)}
    assert sum(fact[0] == "treasure-at" for fact in drawn) == 4
    assert sum(fact[0] == "sells" for fact in drawn) == 4
    assert starting_facts(AGENT, 5) == starting_facts(AGENT, 5)
