"""Makes a rule or a constraint of a condition and what follows from it."""

from bdi_agent.model.declared.knowledge import Constraint
from bdi_agent.model.formulas import (
    Atom,
    Equal,
    Formula,
    Parameter,
    Quantified,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
)
from bdi_agent.model.model import Model, Rule
from bdi_agent.model.pddl.formula_reader import scope_of


def rule_for(
    head: Atom, variables: tuple[Parameter, ...], condition: Formula, model: Model
) -> Rule:
    """PDDL wants a different variable in each place of the head, and the rest quantified."""
    parameters: list[Parameter] = []
    equalities, scope = [], scope_of(variables)
    for term, declared in zip(head.terms[1:], model.predicates[head.name], strict=True):
        if is_variable(term) and scope[term] not in parameters:
            parameters.append(scope[term])
            continue
        name = declared.name
        while name in scope or name in scope_of(parameters):
            name += "-2"
        parameters.append(declared._replace(name=name))
        equalities.append(Equal(name, term))
    body = conjunction((*equalities, condition))
    inner = tuple(variable for variable in variables if variable not in parameters)
    return Rule(head.name, tuple(parameters), Quantified(False, inner, body) if inner else body)


def constraint_against(
    name: str, variables: tuple[Parameter, ...], condition: Formula, denied: Atom, model: Model
) -> Constraint:
    parts = conjuncts(condition)
    stored = [p for p in parts if isinstance(p, Atom) and p.name not in model.derived]
    # A fact that cannot change, such as (fragile ?x), only says where the constraint applies.
    fluid = {denied.name, *model.changeable, *model.sensed_names}
    parties = [atom for atom in stored if atom.name in fluid] or stored
    guard = conjunction(part for part in parts if part not in parties)
    used = free_variables(conjunction((condition, denied)))
    variables = tuple(variable for variable in variables if variable.name in used)
    return Constraint(name, variables, tuple(atom.terms for atom in (*parties, denied)), guard)
