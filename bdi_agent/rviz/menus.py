"""What a person can ask for about an object, from the agent file or else from the domain."""

import re
from collections.abc import Iterable
from itertools import islice

from bdi_agent.model.actions import Operation
from bdi_agent.model.declared.places import CAME_FROM, Places
from bdi_agent.model.declared.rviz import THIS, TITLE_VARIABLE, Order
from bdi_agent.model.evaluator import Query
from bdi_agent.model.formulas import Atom, Binding, Formula, Parameter, substitute
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.rviz.picture import CANCEL, Choice
from bdi_agent.rviz.whereabouts import is_named

_MOST_IN_A_SUBMENU = 100
_MOST_WITHOUT_A_SUBMENU = 6


def domain_menu(model: Model) -> list[Order]:
    """Each fact that an action can make true, for the object in each of its places."""
    effects = (effect for action in model.actions.values() for effect in action.all_effects)
    added = {effect.target.name for effect in effects if effect.operation is Operation.ADD}
    orders = []
    for name, declared in model.predicates.items():
        for at in range(len(declared)) if name in added and name != CAME_FROM else ():
            variables = tuple(
                Parameter(THIS if index == at else f"?{index}", parameter.types)
                for index, parameter in enumerate(declared)
            )
            fact = Atom((name, *(variable.name for variable in variables)))
            orders.append(Order(str(fact), variables, achieve=(fact,)))
    return orders


def going_to(places: Places) -> Order | None:
    """The order to be at a place, if some fact says that."""
    if not places.at:
        return None
    variables = (Parameter(THIS, ("object",)),)
    return Order("", variables, is_named(places, THIS), (Atom(places.fact(THIS)),))


def menu_of(name: str, orders: Iterable[Order], state: State) -> tuple[Choice, ...]:
    return (*(choice for order in orders for choice in choices(order, name, state)), CANCEL)


def choices(order: Order, name: str, state: State) -> list[Choice]:
    """The ways to give the order about this object. No other variable stands for it too."""
    (this,) = (variable for variable in order.variables if variable.name == THIS)
    if name not in state.model.objects_of(*this.types):
        return []
    others = [variable for variable in order.variables if variable != this]
    bindings = (
        binding
        for binding in Query(others, order.condition).solutions(state, {THIS: name})
        if all(binding[variable.name] != name for variable in others)
    )
    found = sorted({_choice(order, binding) for binding in islice(bindings, _MOST_IN_A_SUBMENU)})
    if len(found) <= _MOST_WITHOUT_A_SUBMENU:
        return found
    return [choice._replace(submenu=_title(order, {THIS: name})) for choice in found]


def _choice(order: Order, binding: Binding) -> Choice:
    def written(formulas: Iterable[Formula]) -> str:
        return " ".join(str(substitute(formula, binding)) for formula in formulas)

    title = _title(order, binding)
    return Choice(title, written(order.achieve), written(order.tell), order.priority)


def _title(order: Order, binding: Binding) -> str:
    return re.sub(TITLE_VARIABLE, lambda word: binding.get(word[0].lower(), "..."), order.title)
