"""A part's whole state as plain data, so that a log can begin in the middle of its life."""

import base64
import io
import pickle
import re
import zlib
from collections.abc import Callable
from types import GeneratorType, MethodType
from typing import Any

from bdi_agent.model.model import Model
from bdi_agent.records.codec import from_plain, to_plain

_OUR_MODULES = re.compile(
    r"bdi_agent\.(actors|model|events|beliefs|perception|deliberation|execution)\..*"
    r"|bdi_agent\.records\.notebook"
)
_OTHER_CLASSES = {
    "builtins": ("dict", "list", "set", "frozenset", "int", "float", "range", "NoneType"),
    "collections": ("Counter", "OrderedDict", "defaultdict", "deque"),
    "functools": ("partial",),
    "itertools": ("count",),
    "operator": ("itemgetter",),
    "py_trees.common": ("BlackBoxLevel", "Status"),
    "py_trees.logging": ("Logger",),
    "uuid": ("UUID",),
}


def save(part: object) -> dict[str, Any]:
    stream = io.BytesIO()
    saver = _Saver(stream)
    saver.dump(part)
    state = base64.b64encode(zlib.compress(stream.getvalue(), 1)).decode()
    return {"state": state, "models": [to_plain(model) for model in saver.models]}


def restore(saved: dict[str, Any], remodel: Callable[[Model], Model]) -> Any:
    loader = _Loader(io.BytesIO(zlib.decompress(base64.b64decode(saved["state"]))))
    loader.models = [remodel(from_plain(plain, Model)) for plain in saved["models"]]
    return loader.load()


def _is_ours(module: str) -> bool:
    return bool(_OUR_MODULES.fullmatch(module))


def _method(owner: object, name: str) -> object:
    method = getattr(owner, name)
    ours = _is_ours(type(owner).__module__) and isinstance(method, MethodType)
    if not ours or name.startswith("__"):
        raise pickle.UnpicklingError(f"'{name}' is no method of a part")
    return method


def _nothing() -> None:
    return None


class _Saver(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, protocol=5)
        self.models: list[Model] = []
        self._places: dict[int, int] = {}

    def persistent_id(self, value: object) -> int | None:
        # A replica without a snapshot has a nameless model, which PDDL cannot write.
        if type(value) is not Model or not value.name:
            return None
        if id(value) not in self._places:
            self._places[id(value)] = len(self.models)
            self.models.append(value)
        return self._places[id(value)]

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, MethodType):
            return _method, (value.__self__, value.__name__)
        # py_trees gives each behaviour a generator that it never runs.
        if isinstance(value, GeneratorType) and value.gi_code.co_name == "tick":
            return _nothing, ()
        return NotImplemented


class _Loader(pickle.Unpickler):
    """Builds only the parts' own classes, since a trace may come from anybody."""

    models: list[Model]

    def persistent_load(self, place: int) -> Model:
        return self.models[place]

    def find_class(self, module: str, name: str) -> Any:
        if module == __name__ and name in ("_method", "_nothing"):
            return globals()[name]
        if name in _OTHER_CLASSES.get(module, ()):
            return super().find_class(module, name)
        if _is_ours(module):
            found = super().find_class(module, name)
            if isinstance(found, type) and _is_ours(found.__module__):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a checkpoint")
