"""Models, formulas and networks as text and plain fields, to cross the wire or enter a log."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache

from bdi_agent.model.declared.actors import Actor
from bdi_agent.model.declared.causes import DiagnosisSettings
from bdi_agent.model.declared.knowledge import Knowledge, Sensed
from bdi_agent.model.declared.phrasings import Phrasing
from bdi_agent.model.declared.settings import ActionSettings, Limits, MemorySettings
from bdi_agent.model.declared.wishes import Desire
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.method_reader import NETWORK_KEYS, read_network
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Faults, Source, keywords, parse, parse_one
from bdi_agent.model.pddl.writer import write_domain, write_network, write_problem


@dataclass(frozen=True, slots=True)
class ModelText:
    version: int
    domain: str
    problem: str
    """Holds only the timed facts and the metric."""
    sensed: tuple[Sensed, ...]
    knowledge: Knowledge
    settings: tuple[ActionSettings, ...]
    limits: Limits
    diagnosis: DiagnosisSettings
    memory: MemorySettings
    desires: tuple[Desire, ...]
    actors: tuple[Actor, ...]
    phrasings: tuple[Phrasing, ...]
    lessons: tuple[str, ...]
    pause_while: Formula


_CARRIED = [field.name for field in fields(ModelText) if field.name not in ("domain", "problem")]


def model_to_text(model: Model) -> ModelText:
    carried = {name: getattr(model, name) for name in _CARRIED}
    return ModelText(domain=write_domain(model), problem=write_problem(model, (), TRUE), **carried)


def model_from_text(text: ModelText) -> Model:
    domain = Source("domain", text.domain, ours=True)
    model = read_problem(domain, Source("problem", text.problem, ours=True)).model
    return replace(model, **{name: getattr(text, name) for name in _CARRIED})


def formula_to_text(formula: Formula) -> str:
    return "" if formula == TRUE else str(formula)


@lru_cache(maxsize=1024)
def formula_from_text(text: str) -> Formula:
    if not text:
        return TRUE
    reader = FormulaReader(None, Faults())
    formula = reader.formula(parse_one(Source("formula", text, ours=True), "a formula"), {})
    reader.faults.raise_any()
    return formula


def network_to_text(network: Network) -> str:
    return "" if network == NO_TASKS else write_network(network)


def network_from_text(text: str) -> Network:
    if not text:
        return NO_TASKS
    reader = FormulaReader(None, Faults())
    network = read_network(keywords(parse(Source("tasks", text, ours=True)), NETWORK_KEYS), reader)
    reader.faults.raise_any()
    return network
