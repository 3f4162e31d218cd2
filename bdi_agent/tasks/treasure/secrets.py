"""What the robot must find out, drawn afresh for each seed. The clues are usually honest."""

from random import Random

from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model

_SAMPLE_FOR = {"map": "pencils", "shovel": "rakes"}
_HONEST_SIGN = 0.8
_HONEST_RING = 0.6
_SITES_MARKED = 3


def draw_secrets(model: Model, random: Random) -> list[Fact]:
    return [*_trade(list(model.objects_of("shop")), random), *_map(model, random)]


def _trade(shops: list[str], random: Random) -> list[Fact]:
    facts: list[Fact] = []
    advertisers = random.sample(shops, len(_SAMPLE_FOR))
    for (ware, sample), shop in zip(_SAMPLE_FOR.items(), advertisers, strict=True):
        seller = _usually(shop, shops, _HONEST_SIGN, random)
        facts += [("sign", shop, sample), ("sells", seller, ware)]
    return facts


def _map(model: Model, random: Random) -> list[Fact]:
    sites = list(model.objects_of("site"))
    marked = random.sample(sites, min(_SITES_MARKED, len(sites)))
    ringed = random.choice(marked)
    return [
        *(("marked", site) for site in marked),
        ("ringed", ringed),
        ("treasure-at", _usually(ringed, marked, _HONEST_RING, random)),
    ]


def _usually(usual: str, choices: list[str], chance: float, random: Random) -> str:
    others = [choice for choice in choices if choice != usual]
    return usual if random.random() < chance or not others else random.choice(others)
