"""Watches the methods in a plan: their contexts, their rivals, and their failures."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from bdi_agent.deliberation.hierarchy import binding_of, lineage, methods_of
from bdi_agent.deliberation.restrictions import Ban
from bdi_agent.events.execution import Change
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Formula,
    atoms,
    conjunction,
    conjuncts,
    substitute,
)
from bdi_agent.model.methods import Method, Network, Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ANY, Node, Plan
from bdi_agent.model.state import State
from bdi_agent.model.support import mentions
from bdi_agent.model.transitions import unmet


class Supervisor:
    def __init__(self) -> None:
        self.bans: tuple[Ban, ...] = ()
        self.begun: dict[int, tuple[Node, Method]] = {}
        """Supervised methods that have started and not ended, outermost first."""
        self._choices: dict[Fact, list[int]] = {}
        """Nodes still to start, under the facts that could lead to a better choice for them."""

    def follow(self, plan: Plan, state: State) -> None:
        self.begun = {id: entry for id, entry in self.begun.items() if id in plan.by_id}
        self._choices = {}
        methods = _supervised(state.model)
        for node in plan.nodes[1:] if state.model.methods else ():
            if node.is_step or node.id in self.begun:
                continue
            facts = mentions(node.formula, state, {})
            for rival in _rivals(state.model, node.method) if node.method in methods else ():
                facts += mentions(rival.context, state, {}) + mentions(rival.utility, state, {})
            for fact in facts:
                self._choices.setdefault(fact, []).append(node.id)

    def record(self, change: Change, node: Node, model: Model) -> None:
        if change is Change.ENDED:
            self.begun.pop(node.id, None)
        elif change is Change.STARTED and (method := _supervised(model).get(node.method)):
            self.begun.setdefault(node.id, (node, method))

    def broken_context(self, facts: Collection[Fact], state: State) -> tuple[Node, str] | None:
        """A running method whose context these changes, none of them its own, have broken."""
        changed = {*facts, *((fact[0], ANY) for fact in facts)} if self.begun else set()
        for node, _ in self.begun.values():
            for part in conjuncts(node.context):
                touched = not changed.isdisjoint(mentions(part, state, {}))
                if touched and (reason := unmet(part, state, {})):
                    return node, f"{reason}, and method {node.method} needs it"
        return None

    def beyond_control(self, model: Model) -> list[Fact]:
        """The facts in running methods' contexts that none of our own actions can have changed."""
        needed = (atom for node, _ in self.begun.values() for atom in atoms(node.context))
        return [atom.terms for atom in needed if atom.name not in model.changeable]

    def unsettled(self, facts: Iterable[Fact]) -> list[int]:
        """The nodes that have not started, and whose choice these changes bear on."""
        keys = (key for fact in facts for key in (fact, (fact[0], ANY))) if self._choices else ()
        return [id for key in keys for id in self._choices.get(key, ()) if id not in self.begun]

    def answerable_for(self, node: Node, plan: Plan, model: Model) -> Node | None:
        """The innermost running method round a failed step that has an answer to failure."""
        for outer in lineage(plan, node):
            if outer.id in self.begun:
                method = self.begun[outer.id][1]
                if method.handler or method.cleanup != TRUE or _rivals(model, method.name):
                    return self.begun[outer.id][0]
        return None

    def dropped_by(self, plan: Plan) -> Node | None:
        """The outermost running method that a new plan gives up, if it has anything to tidy."""
        for node, method in self.begun.values():
            if node.id not in plan.by_id and (method.handler or method.cleanup != TRUE):
                return node
        return None

    def cleanup(self) -> Formula:
        """Of every running method."""
        return conjunction(_cleanup(*entry) for entry in reversed(self.begun.values()))

    def fail(self, failed: Node, plan: Plan, model: Model, ban: bool) -> Network:
        """Give up a method and those inside it. Returns their clean-ups and handlers."""
        inside = [
            (node, method)
            for node, method in reversed(self.begun.values())
            if failed.id in (outer.id for outer in lineage(plan, plan.by_id[node.id]))
        ]
        for node, _ in inside:
            del self.begun[node.id]
        if ban and _rivals(model, failed.method):
            self.bans += (Ban(failed.method, failed.call or atoms(failed.formula)[0].terms),)
        handlers = (
            Subtask(Atom(method.handler.ground(binding_of(node, method))))
            for node, method in inside
            if method.handler
        )
        cleanup = conjunction(_cleanup(*entry) for entry in inside)
        return sequence(*[Subtask(goal=cleanup)] * (cleanup != TRUE), *handlers)


def _cleanup(node: Node, method: Method) -> Formula:
    return substitute(method.cleanup, binding_of(node, method))


@lru_cache(maxsize=8)
def _supervised(model: Model) -> dict[str, Method]:
    return {method.name: method for method in model.methods if method.supervised}


@lru_cache(maxsize=1024)
def _rivals(model: Model, name: str) -> list[Method]:
    own = methods_of(model)[name]
    return [m for m in model.methods if m.head.name == own.head.name and m.name != name]
