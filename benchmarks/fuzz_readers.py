"""Each reader under the fuzzer: its samples, the files for a seed, and what must hold of them."""

import json
import re
import shutil
from copy import deepcopy
from dataclasses import fields, replace
from pathlib import Path
from random import Random

import yaml

from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import show_value
from bdi_agent.model.pddl.problem_reader import read_facts, read_problem
from bdi_agent.model.pddl.syntax import Source, read_source
from bdi_agent.model.readers.yaml_syntax import compose
from bdi_agent.model.schema.agent import AgentFile
from bdi_agent.records.codec import from_plain, to_plain
from benchmarks.fuzz_mutations import (
    damage,
    mutate_pddl,
    mutate_yaml,
    parts,
    tree_of,
    yaml_text,
)

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "benchmarks" / "fuzz_samples"
_STEPS = 25


class Fuzzed:
    """A reader, which is given its files in a scratch folder."""

    def walk(self, seed):
        """Change a sample step by step, keeping each change that reads. Yields whether it did.

        Raises on anything but a clean refusal, and leaves the files to blame in the folder.
        """
        random = Random(seed)
        sample = self.start(random)
        for _ in range(_STEPS):
            changed = self.mutate(sample, random)
            files = self.files(changed, random)
            if random.random() < 0.12:
                path = random.choice(list(files))
                files[path], changed = damage(files[path], random), sample
            for path, data in files.items():
                path.write_bytes(data)
            read = self._reads(files)
            # Bulk would only slow the steps that follow.
            if read and sum(map(len, files.values())) < 20_000:
                sample = changed
            yield read

    def _reads(self, paths):
        try:
            request = self.read(*paths)
        except InputError as error:
            _check_clean(error)
            return False
        _check_written_back(request)
        return True


class Problems(Fuzzed):
    def __init__(self, folder, sample):
        paths = sorted(sample.glob("*.[ph]ddl"))
        self._texts = {folder / path.name: path.read_text() for path in paths}
        others = sorted([*SAMPLES.glob("*/*.[ph]ddl"), *ROOT.glob("config/*/*.[ph]ddl")])
        self._donors = [part for path in others for part in parts(tree_of(path.read_text()))]

    def start(self, random):
        return self._texts

    def mutate(self, texts, random):
        (path,) = random.choices(list(texts), weights=(2, 1))
        return {**texts, path: mutate_pddl(texts[path], self._donors, random)}

    def files(self, texts, random):
        return {path: text.encode() for path, text in texts.items()}

    def read(self, domain, problem):
        read = read_problem(read_source(domain), read_source(problem))
        known = {fact: value for fact, value in read.facts.items() if value is not None}
        facts = Source("facts", " ".join(show_value(*each) for each in known.items()), ours=True)
        costed = replace(read.model, functions={"total-cost": (), **read.model.functions})
        assert read_facts(facts, costed) == known, "the facts changed when written and read back"
        return PlanRequest(1, read.model, (), read.goal, read.tasks)


class Agents(Fuzzed):
    """Starts from every agent in the repository, and grafts in the examples of the docs."""

    def __init__(self, folder):
        found = [*ROOT.glob("config/*/agent*.yaml"), *ROOT.glob("benchmarks/*/*/agent.yaml")]
        self._samples = [
            (shutil.copytree(path.parent, folder / str(at)) / path.name, _tree(path.read_text()))
            for at, path in enumerate(sorted(found))
        ]
        pages = (page.read_text() for page in sorted(ROOT.glob("docs/**/*.md")))
        examples = (text for page in pages for text in re.findall(r"(?s)```yaml\n(.*?)```", page))
        trees = [*(tree for _, tree in self._samples), *map(_tree, examples)]
        self._donors = [tree for tree in trees if tree and isinstance(tree, dict)]
        schema = AgentFile.model_json_schema()
        sections = (schema, *schema["$defs"].values())
        self._keys = sorted({key for each in sections for key in each.get("properties", ())})

    def start(self, random):
        return random.choice(self._samples)

    def mutate(self, sample, random):
        path, tree = sample[0], deepcopy(sample[1])
        mutate_yaml(tree, self._donors, self._keys, random)
        return path, tree

    def files(self, sample, random):
        return {sample[0]: yaml_text(sample[1], random).encode()}

    def read(self, path):
        agent = load_agent(path)
        return PlanRequest(1, agent.model, (), agent.simulation.goal, agent.simulation.tasks)


READERS = {
    "pddl": lambda folder: Problems(folder, SAMPLES / "depot"),
    "hddl": lambda folder: Problems(folder, SAMPLES / "canteen"),
    "agent": Agents,
}


def _tree(text):
    return yaml.constructor.BaseConstructor().construct_document(compose(Source("sample", text)))


def _check_clean(error):
    assert str(error).encode(), "an error without a fault"
    for fault in error.faults:
        assert Path(fault.source).is_file(), f"no file is named: {fault}"
        assert fault.line > 0 or fault.message.startswith("is "), f"no line: {fault}"


def _check_written_back(request):
    """What was read must reach the other nodes unchanged, which is by way of its text."""
    text = json.dumps(to_plain(request), ensure_ascii=False).encode()
    back = from_plain(json.loads(text), PlanRequest)
    for field in fields(request.model):
        ours, theirs = getattr(request.model, field.name), getattr(back.model, field.name)
        assert ours == theirs, f"the model's {field.name} changed when written and read back"
    assert replace(back, model=request.model) == request, "the goal changed when read back"
