"""YAML text to nodes that remember their place, with advice for the usual slips."""

from typing import Any

import yaml

from bdi_agent.model.bounds import MOST_NESTING, MOST_YAML_VALUES, too_many
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.pddl.syntax import Source

TOO_DEEP = f"nested more than {MOST_NESTING} deep; flatten it"
TOO_LARGE = f"the file is {too_many('keys and values', MOST_YAML_VALUES)}"

_QUOTE = "put quotes round text that starts with one of ! & * @ % ` | >"
_ADVICE = {
    "'\\t'": "indent with spaces",
    "mapping values": "check the indentation, and put quotes round text that holds ': '",
    "<block end>": "check the indentation and the quotes",
    "expected ':'": "write 'key: value' with a space after the colon, or indent this further",
    "expected ','": "close the bracket, or put quotes round text that holds one of , : [ ] { }",
    "another document": "remove this '---'",
    "escape": "use single quotes round text that holds a backslash",
    "cannot start": _QUOTE,
    "alias": _QUOTE,
    "alphabetic or numeric": _QUOTE,
    "chomping": _QUOTE,
    "tag": _QUOTE,
}


class _Loader(yaml.BaseLoader):
    depth = count = 0

    def peek(self, index: int = 0) -> str:
        """Inside brackets, scan '?' as a letter, so that a variable needs no quotes."""
        character: str = self.buffer[self.pointer + index]
        return "q" if character == "?" and self.flow_level else character

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        self.depth += 1
        self.count += 1
        if self.depth > MOST_NESTING or self.count > MOST_YAML_VALUES:
            problem = TOO_DEEP if self.depth > MOST_NESTING else TOO_LARGE
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        # YAML would drop the first word of `!urgent delivery` without a sound.
        if (tag := getattr(event, "tag", None)) and tag != "tag:yaml.org,2002:str":
            raise yaml.MarkedYAMLError(problem="this is a YAML tag", problem_mark=event.start_mark)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def compose(source: Source) -> yaml.Node | None:
    try:
        loader = _Loader(source.text)
    except yaml.reader.ReaderError as error:
        message = f"found the control character U+{error.character:04X}; remove it"
        raise InputError(source.fault(error.position, message)) from None
    try:
        return loader.get_single_node()
    except yaml.MarkedYAMLError as error:
        raise InputError(_explained(error, source)) from None
    except (ValueError, OverflowError):
        message = f"this escape is no character; {_ADVICE['escape']}"
        raise InputError(fault_at(loader.get_mark(), source, message)) from None


def fault_at(mark: Any, source: Source, message: str) -> Fault:
    return Fault(source.name, mark.line + 1, mark.column + 1, message)


def _explained(error: yaml.MarkedYAMLError, source: Source) -> Fault:
    problem, mark = str(error.problem), error.problem_mark
    # It glues a key to its value, which YAML only trips over on a later line.
    if (at := source.text.find(":\N{NO-BREAK SPACE}", 0, getattr(mark, "index", 0))) >= 0:
        return source.fault(at + 1, "this is a no-break space; type a plain one")
    advice = [advice for sign, advice in _ADVICE.items() if sign in problem][:1]
    if "expected ':'" in problem:
        mark = error.context_mark
    elif problem.startswith("found unexpected"):
        problem, mark = "this quote is never closed", error.context_mark
    elif not problem.startswith(("found", "expected")) and error.context:
        problem = f"{error.context}, {problem}"
    return fault_at(mark, source, "; ".join((problem, *advice)))
