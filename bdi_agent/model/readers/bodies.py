"""Control flow in a method's body, rewritten as tasks and methods of its own.

The planner, the monitor and repair then need nothing more: a branch is a method with a context,
and is chosen again if that stops holding before it starts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bdi_agent.model.formulas import (
    Formula,
    Parameter,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    substitute,
)
from bdi_agent.model.methods import Method, Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.method_reader import (
    infer_parameters,
    read_method,
    step_keyword,
)
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Word,
    as_group,
    error_at,
    group_at,
    operands,
    word_at,
)

_CONSTRUCTS = ("sequence", "parallel", "if", "while", "test")


class BodyReader:
    def __init__(self, model: Model, faults: Faults) -> None:
        self.model = model
        """With a task for each construct read so far."""
        self.methods: list[Method] = []
        """The methods of those tasks."""
        self._faults = faults

    def method(
        self, name: Word, fields: Mapping[str, Item], steps: Sequence[Item], ordered: bool = True
    ) -> Method:
        """`fields` are HDDL's, without the parameters, which are inferred, or the subtasks."""
        plain = [
            self._step(name, step, [*fields.values(), *steps[:at], *steps[at + 1 :]])
            for at, step in enumerate(steps)
        ]
        # With labels of ours, a misspelt keyword cannot be taken for one.
        labelled = (group_at(s, f"t{at}", s) for at, s in enumerate(plain))
        body = group_at(name, "and", *labelled)
        variables = infer_parameters([*fields.values(), body], self.model)
        whole = {**fields, ":ordered-subtasks" if ordered else ":subtasks": body}
        whole[":parameters"] = _declared(name, variables)
        return read_method(name, whole, FormulaReader(self.model, self._faults))

    def as_task(self, owner: Word, steps: Sequence[Item], around: Sequence[Item]) -> Group:
        """A call of a new task that takes these steps."""
        return self._construct(owner, "sequence", group_at(steps[0], "sequence", *steps), around)

    def _step(self, owner: Word, step: Item, around: Sequence[Item]) -> Item:
        written = as_group(step, "a step")
        keyword = step_keyword(written, self.model.callables, _CONSTRUCTS)
        return self._construct(owner, keyword, written, around) if keyword else written

    def _construct(self, owner: Word, keyword: str, step: Group, around: Sequence[Item]) -> Group:
        """Variables that stand nowhere else are the construct's own."""
        outer = {variable.name for variable in infer_parameters(list(around), self.model)}
        inner = infer_parameters([step], self.model)
        shared = tuple(variable for variable in inner if variable.name in outer)
        task = f"{owner}.{keyword}"
        while task in self.model.tasks:
            task += "'"
        self.model = replace(self.model, tasks={**self.model.tasks, task: shared})
        call = group_at(step, task, *(variable.name for variable in shared))

        def add(case: str, condition: Item, steps: Sequence[Item], ordered: bool = True) -> None:
            fields = {":task": call, ":precondition": condition}
            self.methods.append(self.method(word_at(step, task + case), fields, steps, ordered))

        if keyword in ("sequence", "parallel"):
            add("", group_at(step, "and"), step[1:], ordered=keyword == "sequence")
            return call
        if keyword == "test":
            add("", operands(step, "FORMULA")[0], [])
            return call
        if len(step) < 3 or (keyword == "if" and len(step) > 4):
            usage = "(if CONDITION STEP [STEP])" if keyword == "if" else "(while CONDITION STEP...)"
            raise error_at(step, f"expected {usage}")
        condition = step[1]
        own = tuple(v for v in infer_parameters([condition], self.model) if v.name not in outer)
        some = group_at(step, "exists", _declared(step, own), condition) if own else condition
        if keyword == "if":
            add(".then", condition, step[2:3])
            add(".else", group_at(step, "not", some), step[3:])
        else:
            # Each further round is decided when it comes, since sensors may have the last word.
            add(".again", condition, [*step[2:], group_at(step, ":postpone", call)])
            add(".done", group_at(step, "not", some), [])
        return call


def _declared(place: Item, variables: Sequence[Parameter]) -> Group:
    typed = ((v.name, "-", group_at(place, "either", *v.types)) for v in variables)
    return group_at(place, *(part for parts in typed for part in parts))


def with_subgoals(method: Method, model: Model) -> Method:
    """Before each action, achieve those of its preconditions that the method does not see to."""
    settled = free_variables(method.head) | free_variables(method.context)
    seen_to: set[Formula] = set(conjuncts(method.context))
    steps: list[Subtask] = []
    for step in method.body.subtasks:
        action = model.actions.get(step.call.name) if step.call else None
        if action and step.call:
            binding = action.bind(step.call.terms)
            needs = [
                need
                for need in conjuncts(substitute(action.precondition, binding))
                if free_variables(need) <= settled
                and any(atom.name in model.changeable for atom in atoms(need))
            ]
            if not seen_to.issuperset(needs):
                steps.append(Subtask(goal=conjunction(needs)))
        seen_to.update(conjuncts(step.goal))
        steps.append(step)
    return replace(method, body=sequence(*steps, parameters=method.body.parameters))
