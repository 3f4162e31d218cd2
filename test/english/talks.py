"""Conversations for the tests, and the domains that they teach."""

from dataclasses import replace

from bdi_agent.chat import Chat
from bdi_agent.language.conversation import Tone
from bdi_agent.model.agent_file import load_agent

# These three texts are quoted from section 3 of Kumar, Ali, Haas and Shapiro,
# "The SNePS Acting System" (1990).
BLOCKS = """
There is a table. The table is a support. Blocks are supports. Picking up is a primitive action.
Before picking up a block the block must be clear. After picking up a block the block is not clear
and the block is held. If a block is on a support then after picking up the block the block is not
on the support and the support is clear. Putting is a primitive action. Before putting a block on a
support the block must be held and the support must be clear. After putting a block on a support the
block is not held and the block is clear and the block is on the support. After putting a block on
another block the latter block is not clear.
"""
PLANS = """
A plan to achieve that a block is held is to pick up the block. A plan to achieve that a block is on
a support is to put the block on the support. If a block is on a support then a plan to achieve that
the support is clear is to pick up the block and then put the block on the table. A plan to pile a
block on another block on a third block is to put the third block on the table and then put the
second block on the third block and then put the first block on the second block.
"""
SITUATION = """
A is a block. B is a block. C is a block. C is on A. C is clear. B is clear and on the table.
"""

DISHES = """
Cups are dishes. Plates are dishes. There is a sink. There is a rack.
The sink and the rack are places. Washing is a primitive action.
Before washing a dish, the dish must be in the sink. After washing a dish, it is clean and wet.
Before you dry a dish it has to be wet. Drying a dish makes it not wet.
Before moving a dish from a place to another place, the dish must be in the first place.
After moving a dish from a place to another place, it is in the latter and is not in the former.
A dish cannot be in two places. If a dish is clean and not wet then it is ready.
To tidy a dish, wash it, then dry it, and then move it to the rack.
The mug is a cup. P1 and P2 are plates. The mug is in the rack. P1 and P2 are in the sink.
"""


class Talk(Chat):
    def __init__(self, agent="empty", *taught):
        self.responses = []
        spec = load_agent(agent)
        # How much a plan is improved depends on the machine's speed.
        limits = replace(spec.model.limits, improving=0.0)
        self.spec = replace(spec, model=replace(spec.model, limits=limits))
        super().__init__(self.spec, self.responses.append)
        for text in taught:
            self.say(text)

    def reply(self, text):
        self.responses.clear()
        self.hear(text)
        return " ".join(response.text for response in self.responses)

    def say(self, text):
        """The reply to what must be understood."""
        reply = self.reply(text)
        assert all(response.tone is not Tone.REFUSAL for response in self.responses), reply
        return reply

    def refusal(self, text):
        """The reply to what must change nothing and move nothing."""
        before = self.everything()
        reply = self.reply(text)
        assert self.responses[0].tone is Tone.REFUSAL, reply
        assert self.everything() == before
        return reply

    def everything(self):
        snapshot = self.beliefs()
        return snapshot.model, snapshot.beliefs, self.intentions(), self.deeds

    @property
    def deeds(self):
        return [" ".join(call) for _, call in self.agent.world.history]

    def world(self, name):
        return {" ".join(fact[1:]) for fact in self.agent.world.state.true_facts(name)}
