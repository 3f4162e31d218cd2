"""Loads an agent file with its domain, and checks each against the other."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bdi_agent.model.agent_schema import AgentFile
from bdi_agent.model.agent_spec import AgentSpec, SimulationSpec
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import TRUE, Parameter, group, is_variable
from bdi_agent.model.methods import NO_TASKS, Method
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import callables, infer_parameters, read_method
from bdi_agent.model.pddl.problem_reader import read_assignments, read_goal
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Source,
    as_group,
    as_name,
    error_at,
    parse,
    parse_one,
    read_source,
    word_at,
)
from bdi_agent.model.settings import ActionSettings, Limits, Sensed
from bdi_agent.model.yaml_file import YamlFile
from bdi_agent.shipped import CONFIG

_FILE_NAME = "agent.yaml"


def find_agent(name: str | Path) -> Path:
    """The file meant by a shipped agent's name, a folder or a path."""
    for path in (Path(name), Path(name) / _FILE_NAME, CONFIG / name / _FILE_NAME):
        if path.is_file():
            return path
    shipped = [path.parent.name for path in CONFIG.glob(f"*/{_FILE_NAME}")]
    message = f"no such file, and an {unknown('shipped agent', str(name), shipped)}"
    raise InputError(Fault(str(name), 0, 0, message))


def load_agent(name: str | Path) -> AgentSpec:
    """Raises InputError with every fault found."""
    loader = _Loader(find_agent(name))
    with loader.faults.collected():
        agent = loader.load()
    loader.faults.raise_any()
    return agent


class _Loader:
    def __init__(self, path: Path) -> None:
        self.faults = Faults()
        self._path = path
        self._file = YamlFile(path, AgentFile)
        self._content = self._file.content

    def load(self) -> AgentSpec:
        content = self._content
        model = read_domain(read_source(self._beside("domain")), self.faults, self._objects())
        model = replace(model, tasks={**model.tasks, **self._tasks(model)})
        settings, skills = self._actions(model)
        model = replace(
            model,
            methods=(*model.methods, *self._methods(model)),
            sensed=self._sensed(model),
            settings=settings,
            limits=Limits(**content.limits.model_dump()),
        )
        facts = self._facts(model, "facts")
        path = self._path.resolve()
        return AgentSpec(
            name=path.parent.name if path.name == _FILE_NAME else path.stem,
            path=path,
            model=model,
            facts=facts,
            skills=skills,
            robot=self._beside("robot").resolve() if content.robot else None,
            interpreter=content.interpreter,
            simulation=self._simulation(model, facts),
        )

    def _beside(self, *location: str) -> Path:
        written = self._file.value(*location)
        path = self._path.parent / written.text
        if not path.is_file():
            raise InputError(written.fault(0, f"there is no file {path}; check the name"))
        return path

    def _items(self, *location: str) -> list[Item]:
        """The PDDL in a value that is one text, or a list of them."""
        items: list[Item] = []
        for source in self._file.values(*location):
            with self.faults.collected():
                items += parse(source)
        return items

    def _objects(self) -> list[list[Item]]:
        lists: list[list[Item]] = []
        for kind in self._content.objects:
            key = parse(self._file.key("objects", kind))
            sources = self._file.values("objects", kind)
            names = [n for s in sources for n in parse(s._replace(text=s.text.replace(",", " ")))]
            lists.append([*names, word_at(key, "-"), *key])
        return lists

    def _facts(self, model: Model, *location: str) -> dict[Fact, Value]:
        return read_assignments(self._items(*location), FormulaReader(model, self.faults))

    def _tasks(self, model: Model) -> Signatures:
        tasks: dict[str, tuple[Parameter, ...]] = {}
        for item in self._items("tasks"):
            with self.faults.collected():
                task = as_group(item, "a task")
                name = str(as_name(task[0] if task else task, "the task's name"))
                if name in tasks or name in callables(model):
                    raise error_at(task, f"'{name}' is declared twice; rename or remove one")
                tasks[name] = FormulaReader(model, self.faults).parameters(task[1:])
        return tasks

    def _methods(self, model: Model) -> list[Method]:
        methods: dict[str, Method] = {}
        keys = {"task": ":task", "achieves": ":achieves", "context": ":precondition"}
        for key, entry in self._content.methods.items():
            with self.faults.collected():
                written = parse(self._file.key("methods", key))
                name = as_name(written[0] if len(written) == 1 else written, "one word as a name")
                if name in methods or any(name == other.name for other in model.methods):
                    raise error_at(name, f"'{name}' is declared twice; rename or remove one")
                fields: dict[str, Item] = {
                    keyword: parse_one(self._file.value("methods", key, field), "a formula")
                    for field, keyword in keys.items()
                    if getattr(entry, field)
                }
                for utility in self._items("methods", key, "utility")[:1]:
                    fields[":utility"] = utility
                written[:] = [word_at(name, "and"), *self._items("methods", key, "body")]
                fields[":ordered-subtasks"] = written
                variables = infer_parameters(list(fields.values()), model)
                fields[":parameters"] = parse_one(Source("", group(*variables)), "variables")
                methods[name] = read_method(name, fields, FormulaReader(model, self.faults))
        return list(methods.values())

    def _pattern(self, written: Group, kind: str, signatures: Signatures, model: Model) -> Fact:
        scope = scope_of(infer_parameters([written], model))
        return FormulaReader(model, self.faults).call(written, scope, kind, signatures).terms

    def _sensed(self, model: Model) -> tuple[Sensed, ...]:
        sensed = []
        stored = {**model.predicates, **model.functions}
        actions = {name: action.parameters for name, action in model.actions.items()}
        for key, entry in self._content.beliefs.items():
            with self.faults.collected():
                written = parse_one(self._file.key("beliefs", key), "a fact")
                pattern = self._pattern(written, "predicate", stored, model)
                if pattern[0] in model.derived:
                    raise error_at(written, f"'{pattern[0]}' is derived; sense what its rule reads")
                action: Fact = ()
                if entry.sensed_by:
                    call = parse_one(self._file.value("beliefs", key, "sensed_by"), "an action")
                    action = self._pattern(call, "action", actions, model)
                sensed.append(Sensed(pattern, action))
        return tuple(sensed)

    def _actions(self, model: Model) -> tuple[tuple[ActionSettings, ...], Mapping[str, str]]:
        settings: dict[str, ActionSettings] = {}
        skills = {}
        for key, entry in self._content.actions.items():
            with self.faults.collected():
                written = parse(self._file.key("actions", key))
                name, own_names = self._action_named(written, model)
                if name in settings:
                    raise error_at(written, f"'{name}' is already given; merge the two")
                uses = [resource.lower() for resource in entry.uses]
                for resource in uses:
                    if resource.startswith("?") and resource not in own_names:
                        place = parse(self._file.key("actions", key, "uses"))
                        raise error_at(place, unknown("variable", resource, own_names))
                resources = tuple(own_names.get(resource, resource) for resource in uses)
                settings[name] = ActionSettings(name, resources, entry.timeout)
                if entry.skill:
                    skills[name] = entry.skill
        every = (settings.get(name, ActionSettings(name, ("robot",))) for name in model.actions)
        return tuple(every), skills

    def _action_named(self, written: Group, model: Model) -> tuple[str, dict[str, str]]:
        """The action that a key names, and the domain's name for each of the key's variables."""
        call = written[0] if len(written) == 1 and isinstance(written[0], Group) else written
        if call.head not in model.actions:
            raise error_at(call, unknown("action", call.head, model.actions))
        action = model.actions[call.head]
        variables = action.variables
        if len(call) > 1:
            variables = self._pattern(call, "action", callables(model), model)[1:]
            if not all(map(is_variable, variables)):
                raise error_at(call, "write a variable such as ?x for each argument")
        return action.name, dict(zip(variables, action.variables, strict=True))

    def _simulation(self, model: Model, known: dict[Fact, Value]) -> SimulationSpec:
        entry = self._content.simulation
        goal = None
        if entry.goal:
            with self.faults.collected():
                goal = read_goal(self._file.value("simulation", "goal"), model)
        others = None
        if entry.disturbances:
            path = self._beside("simulation", "disturbances")
            others = replace(read_domain(read_source(path), self.faults), objects=model.objects)
            others = replace(others, types={**others.types, **model.types})
            for name, parameters in {**others.predicates, **others.functions}.items():
                ours = {**model.predicates, **model.functions}.get(name)
                if ours is None or len(ours) != len(parameters):
                    message = f"'{name}' in {path.name} must be declared as in the domain"
                    raise InputError(
                        self._file.value("simulation", "disturbances").fault(0, message)
                    )
        facts = known | self._facts(model, "simulation", "facts")
        return SimulationSpec(facts, *(goal or (TRUE, NO_TASKS)), others, entry.gazebo)
