"""Follows docs/tutorial.md to the letter."""

import re
import subprocess
from pathlib import Path

from graph import PATIENCE

PAGE = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
BLOCK = re.compile(r"(?:`(waiter/\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def pattern_of(shown):
    return "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines()
    )


def test_the_tutorial_works_as_printed(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, language, text in BLOCK.findall(PAGE):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            with Path(name).open("a") as file:
                file.write(text)
        elif language == "sh":
            graph.start(*text.removeprefix("bdi ").split()).expect("ready")
        else:
            assert text.startswith("$ ")
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
                printed = subprocess.check_output(
                    command, shell=True, env=graph.environment, text=True, timeout=PATIENCE
                )
                assert re.fullmatch(pattern_of(shown), printed), f"{command}\n{printed}"
    assert graph.world_facts()["in", "tea", "terrace"]
