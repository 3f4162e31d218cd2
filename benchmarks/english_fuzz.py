"""Says garbled sentences to agents, and checks that every reply is clean."""

import re
import tempfile
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from bdi_agent.chat import Chat
from bdi_agent.language.conversation import Response, Tone
from bdi_agent.language.grammar.templates import TEMPLATE_WORDS
from bdi_agent.language.lexicon.words import GRAMMATICAL, sentences
from bdi_agent.language.saving import save
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.text import model_from_text, model_to_text
from benchmarks.english import TALKS, texts_of

SENTENCES_A_SESSION = 60
_ODD = [
    *(
        "(",
        ")",
        "?x",
        "-",
        "'",
        "'s",
        ",",
        ":",
        '"',
        "\0",
        "\x1b[2J",
        "\u00e9t\u00e9",
        "\U0001f916",
    ),
    *("0", "-1", "1e999", "2.5", "9" * 40, "x" * 300, "object", "either", "forall", "when", "_"),
    *("number", "unknown", "total-cost", "stated", "\u0130", "\u202e", "{}", "%s", "\\", "\u00b2"),
]
_CLOSED = sorted(GRAMMATICAL | TEMPLATE_WORDS)
_LEAK = re.compile(r"Traceback|Error\(|the planner failed|[\0\x1b]|\(:|\?[a-z]\w")


def garbled(texts: list[str], random: Random) -> str:
    words, pool = random.choice(texts).split(), " ".join(texts).split()
    for _ in range(random.choice((0, 1, 1, 1, 2, 2, 3, 8))):
        at, other = random.randrange(len(words) + 1), random.choice(texts).split()
        word = random.choice(random.choice((pool, pool, pool, _CLOSED, _CLOSED, _ODD)))
        cut = random.randrange(len(other))
        words = random.choice(
            (
                [*words[:at], *words[at + 1 :]],
                [*words[:at], word, *words[at:]],
                [*words[:at], word, *words[at + 1 :]],
                [*words[:at], word, *words[at + 1 :]],
                [*words[:at], *other[cut:]],
                [*words, random.choice(("and", "or", "if", "then", "that is")), *other],
                [*words[:at], *words[max(at - 3, 0) : at] * random.randint(1, 12), *words[at:]],
            )
        )
    return " ".join(words)


def session(seed: int, tally: Counter[str]) -> list[str]:
    """Returns what was not clean."""
    random = Random(seed)
    name = random.choice(("empty", *TALKS))
    spec, texts = load_agent(name), texts_of(TALKS[name])
    limits = replace(spec.model.limits, planning=0.5, improving=0.0)
    responses: list[Response] = []
    chat = Chat(replace(spec, model=replace(spec.model, limits=limits)), responses.append)
    script = texts[: random.randrange(len(texts))] * (name == "empty")
    script += [garbled(texts, random) for _ in range(SENTENCES_A_SESSION)]

    def everything() -> object:
        return chat.beliefs().model, chat.beliefs().beliefs, chat.intentions()

    faults = []
    for text in script:
        responses.clear()
        before = everything()
        try:
            chat.hear(text)
        except Exception:
            return [*faults, f"seed {seed}: {text!r}\n{traceback.format_exc(-4)}"]
        refused = bool(responses) and responses[0].tone is Tone.REFUSAL
        tally["refused" if refused else "taken"] += 1
        if sentences(text) and not (responses and all(each.text for each in responses)):
            faults.append(f"seed {seed}: no reply to {text!r}")
        if refused and everything() != before:
            faults.append(f"seed {seed}: {text!r} was refused, but changed something")
        for leak in (each.text for each in responses if _LEAK.search(each.text)):
            faults.append(f"seed {seed}: {text!r} got {leak!r}")
    try:
        model_from_text(model_to_text(chat.beliefs().model))
        with tempfile.TemporaryDirectory() as folder:
            save(spec.path, chat.beliefs(), Path(folder))
    except Exception as error:
        faults.append(f"seed {seed}: what was taught does not load again: {error!r}")
    return faults


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="english_fuzz")
    parser.add_argument("--seconds", type=float, default=20.0)
    parser.add_argument("--seed", type=int, default=0, help="of the first session")
    options = parser.parse_args(arguments)
    tally: Counter[str] = Counter()
    began = time.monotonic()
    for seed in count(options.seed):
        for fault in session(seed, tally):
            tally["unclean"] += 1
            print(fault, flush=True)
        if time.monotonic() - began > options.seconds:
            break
    print(
        f"{tally['taken'] + tally['refused']:,} sentences in {time.monotonic() - began:.0f} s"
        f" ({time.process_time():.0f} s of processor time): {tally['taken']:,} taken,"
        f" {tally['refused']:,} refused, {tally['unclean']} unclean (target 0)"
    )
    return 1 if tally["unclean"] else 0
