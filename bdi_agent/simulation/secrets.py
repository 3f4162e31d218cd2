"""How a simulated world starts, which may vary with the seed."""

from random import Random

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.plugins import load_plugin


def starting_facts(agent: AgentSpec, seed: int) -> dict[Fact, Value]:
    facts = dict(agent.simulation.facts)
    if agent.simulation.secrets:
        draw = load_plugin(agent.simulation.secrets, agent.path)
        facts |= dict.fromkeys(draw(agent.world_model, Random(f"secrets {seed}")), True)
    return facts
