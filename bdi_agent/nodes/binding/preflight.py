"""Names whatever would keep an agent from working on this ROS graph."""

from collections.abc import Iterator

from bdi_agent.model.declared.bindings import Call, Fields, Items, PoseOf, Template
from bdi_agent.model.errors import InputError
from bdi_agent.model.evaluator import instances
from bdi_agent.model.formulas import Binding, is_variable
from bdi_agent.nodes.binding.connections import Connections
from bdi_agent.nodes.binding.performer import Performer

SECONDS_TO_DISCOVER = 4.0


class Preflight:
    """Making it connects every binding, so that the first goal waits for no discovery."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._prepared: list[tuple[str, Performer, Call, Binding]] = []
        self._mistakes: list[str] = []
        self.broken = connections.feeds.broken
        """The bindings that are written, and cannot work."""
        agent = connections.agent
        for name in agent.model.actions:
            if name not in agent.bindings.actions:
                self._mistakes.append(f"{name}: nothing is bound to it; bind it under `actions`")
        for name, call in agent.bindings.calls.items():
            if performer := connections.performer(call):
                self._prepare(name, call, performer)
            self._mistakes += self._without_pose(name, call)

    def mistakes(self) -> list[str]:
        """Those in the files, which no waiting will mend."""
        return [*dict.fromkeys(self._mistakes)]

    def servers(self) -> list[str]:
        users: dict[str, dict[str, None]] = {}
        for name, performer, call, binding in self._prepared:
            for fault in performer.faults(call, binding):
                users.setdefault(fault, {})[name] = None
        return [f"{', '.join(names)}: {fault}" for fault, names in users.items()]

    def sensors(self, now: float) -> list[str]:
        robot = self._connections.robot
        return [*self._connections.feeds.faults(now), *(robot.faults() if robot else ())]

    def faults(self, now: float) -> list[str]:
        return [*self.mistakes(), *self.servers(), *self.sensors(now)]

    def _prepare(self, name: str, call: Call, performer: Performer) -> None:
        model = self._connections.agent.model
        in_name = [p for p in model.actions[name].parameters if p.name in call.name.terms]
        for binding in instances(in_name, model):
            try:
                performer.prepare(call, binding)
            except InputError as error:
                self._mistakes.append(str(error))
                self.broken.append(str(error))
            else:
                self._prepared.append((name, performer, call, binding))

    def _without_pose(self, name: str, call: Call) -> Iterator[str]:
        """Objects are found as the robot goes, but places must be known beforehand."""
        agent = self._connections.agent
        named = agent.places.named if agent.places else {}
        types = dict(agent.model.actions[name].parameters)
        for term in _posed(call.fields):
            objects = agent.model.objects_of(*types[term]) if is_variable(term) else {term: None}
            lacking = [o for o in objects if o not in named]
            if self._connections.robot is None:
                yield f"{name}: nothing gives a pose; add `places` to the agent file"
            elif agent.places and len(lacking) < len(objects) and types.get(term) != ("object",):
                for place in (o for o in lacking if o != agent.places.between):
                    yield f"the place {place} has no pose; record it with `bdi place add`"


def _posed(template: Template) -> Iterator[str]:
    match template:
        case PoseOf(term):
            yield term
        case Fields(slots):
            yield from (term for slot in slots for term in _posed(slot.value))
        case Items(items):
            yield from (term for item in items for term in _posed(item))
