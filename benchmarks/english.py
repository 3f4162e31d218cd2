"""How long it takes to understand a sentence: to find its meaning, and the words to say it back."""

import time
from dataclasses import replace
from statistics import median

from bdi_agent.chat import Chat
from bdi_agent.language.grammar.trees import RefusalError
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import sentences
from bdi_agent.language.meaning.discourse import Context
from bdi_agent.language.meaning.meanings import Request, Teaching
from bdi_agent.language.meaning.reading import readings
from bdi_agent.language.requests import steps_in_english
from bdi_agent.language.teaching import lesson_for
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.state import State
from benchmarks.planning_peers import report

REPEATS = 5
TALKS = {
    "empty": """
        There is a floor. The floor is a base. Crates are bases. Lifting is a primitive action.
        Before lifting a crate it must be bare and your hand must be free.
        After lifting a crate, the crate is held and is not bare and your hand is not free.
        If a crate is on a base then after lifting the crate it is not on the base and the base is
        bare.
        Before setting a crate on a base, the crate must be held and the base must be bare.
        After setting a crate on a base the crate is not held and the crate is bare and the crate is
        on the base and your hand is free.
        After setting a crate on another crate the latter is not bare.
        A crate cannot be on two bases. If a crate is on a base then the crate is safe.
        If a crate is on a base then a plan to achieve that the base is bare is to lift the crate
        and then set it on the floor.
        A plan to heap a crate on another crate on a third crate is to set the third crate on the
        floor and then set the second crate on the third crate and then set the first crate on the
        second crate.
        P, Q and R are crates. R is on P. R is bare. Q is bare and on the floor. The floor is bare.
        Your hand is free. Is P on R? How would you heap P on R on Q? Please heap P on Q on R.
        What is on Q? Where is P? Why is Q on R? Set it on a crate. What do you know?
        Forget that a crate cannot be on two bases. Every crate that is held is heavy.""",
    "blocks_world": """
        Pile A on B on C. Which blocks are clear? Is there a block on B? Isn't your hand empty?
        Could you pick up D and then put it on the block on B? Put every block on the table.
        Put A on a block. Blocks can be red. A and B are red. Take the red block off C. Never mind.
        What are you doing? Why? Why did you put A on B? Put A on the flurble. John picked up D.
        What is John trying to do? Don't put C on D. E is a block. Keep A clear. Stop.""",
    "treasure_hunt": """
        Where are you? How much money do you have? Does Sears sell maps? Go to Brentano's and ask
        for a shovel. Buy a map, read the map and then go home. Which sites are marked?
        Is the price of the shovel less than my money? Go to the shop. The price of the map is 4.
        After digging at a site my money decreases by 1. Bring the treasure home.
        What happens when you buy a ware? Tell me about the oak. What can you do?""",
}


def understand(text: str, context: Context) -> None:
    (sentence,) = sentences(text)
    try:
        for meaning, *_ in readings(sentence, context):
            if isinstance(meaning, Teaching):
                lesson_for(meaning, context.lexicon)
            elif isinstance(meaning, Request):
                steps_in_english(meaning.steps, context.lexicon)
    except RefusalError:
        pass


def texts_of(talk: str) -> list[str]:
    return [" ".join(each.words) + "?" * each.asks for each in sentences(talk)]


def timings(agent: str, more_objects: int = 0) -> list[tuple[float, str]]:
    """Each sentence is timed in the model that those before it have made."""
    chat, found = Chat(load_agent(agent), lambda _: None), []
    for text in texts_of(TALKS[agent]):
        snapshot = chat.beliefs()
        extra = {f"block-{n}": ("block",) for n in range(more_objects)}
        model = replace(snapshot.model, objects={**snapshot.model.objects, **extra})
        context = Context(Lexicon(model), State(model, (b[:2] for b in snapshot.beliefs)))
        seconds = []
        for _ in range(REPEATS):
            began = time.process_time()
            understand(text, context)
            seconds.append(time.process_time() - began)
        found.append((1000 * median(seconds), text))
        chat.hear(text)
    return found


def main(arguments: list[str]) -> int:
    every = [each for agent in TALKS for each in timings(agent)]
    crowded = timings("blocks_world", 200)
    print(f"{len(every)} sentences; the median takes {median(ms for ms, _ in every):.1f} ms")
    print(f"the slowest: {max(every)[1]}")
    slowest = {"the slowest sentence": max(every), "with 200 more blocks": max(crowded)}
    met = [
        report(name, f"{ms:.1f} ms", "under 20 ms", ms < 20) for name, (ms, _) in slowest.items()
    ]
    return 0 if all(met) else 1
