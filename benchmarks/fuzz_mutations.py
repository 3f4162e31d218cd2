"""Seeded changes to PDDL and YAML that mostly keep their shape, so that they reach deep code."""

import re
from copy import deepcopy

import yaml

ODD_WORDS = [
    *("?", "??", "?x", "?duration", "-", "--", "-a", "a-", "*", ":", ":a", "#t", "=", "<", "/"),
    *("and", "or", "not", "either", "object", "number", "at", "start", "when", "forall", "unknown"),
    *("0", "-0", "-1", "1.", ".5", "1e308", "1e999", "1e-320", "nan", "inf", "9" * 400, "٣", "²"),
    *("total-cost", "total-time", "stated:tidy", "sortof", "achieve", ":postpone", ":table"),
    *("café", "cafe\u0301", "İ", "\ufeff", "\u200b", "\x1b", "🤖", "'", '"', "\\", "w" * 1000),
]
ODD_VALUES = [
    *("", " ", "no", "on", "null", "~", "9:30", "25:61", "mon", "0,5", "1e9h", "0.0001ms", "()"),
    *("(", ")", "(())", ";", "a b", "a.b", ".", "..", "\ud800", "\0", "a\nb", "n" * 5000),
]
_SCRAPS = [
    *(b"(", b")", b";", b"\0", b"\r", b"\t", b"\n", b"\xe9", b"\xef\xbb\xbf", b"\xe2\x80\xa8"),
    *(b": ", b"- ", b"? ", b"&a ", b"*a ", b"!a ", b"|\n", b">\n", b"'", b'"', b"#", b"[", b"{"),
    *(b"}", b"]", b",", b"\n---\n", b"<<: ", b'"\\U99999999"', b'"\\x"', b"%YAML 9\n", b"\x7f"),
]
_WRAPPERS = [
    *(["and"], ["or"], ["not"], ["imply", []], ["forall", ["?v"]], ["exists", ["?v"]], []),
    *(["when", []], ["at", "end"], ["+", "1"], ["postpone"], ["if", []], ["parallel"]),
]


def tree_of(text):
    """Nested lists of words. Surplus parentheses are dropped."""
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(";.*", "", text)):
        if token == "(":
            stack[-1].append([])
            stack.append(stack[-1][-1])
        elif token != ")":
            stack[-1].append(token)
        elif stack[1:]:
            stack.pop()
    return stack[0]


def text_of(items):
    return " ".join(item if isinstance(item, str) else f"({text_of(item)})" for item in items)


def slots(tree):
    """Each container in a tree of lists and dicts, with each of its indices or keys."""
    found, waiting = [], [tree]
    while waiting:
        holder = waiting.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            found.append((holder, key))
            if not isinstance(holder[key], str):
                waiting.append(holder[key])
    return found


def parts(tree):
    return [holder[key] for holder, key in slots(tree)]


def _sort(part):
    """Lists, variables, keywords, numbers and names are each swapped among their own kind."""
    return re.sub("[^?:0]", "a", re.sub(r"\d", "0", part[0])) if isinstance(part, str) else "("


def mutate_pddl(text, donors, random):
    """One change. `donors` are parts of other texts."""
    tree = tree_of(text) or ["x"]
    holder, at = random.choice(slots(tree))
    item = holder[at]
    match random.randrange(9):
        case 0:
            del holder[at]
        case 1:
            copies = random.choice([1] * 30 + [min(2000, 50_000 // len(text_of([item])))])
            holder[at:at] = [item] * copies
        case 2:
            holder[at] = random.choice(ODD_WORDS)
        case 3:
            holder.insert(at, random.choice([[], random.choice(ODD_WORDS), random.choice(donors)]))
        case 4 | 5:
            pool = random.choice([parts(tree), donors])
            alike = [part for part in pool if _sort(part) == _sort(item)] or pool
            holder[at] = deepcopy(random.choice(alike))
        case 6:
            wrappers = random.choices(random.choice([_WRAPPERS, _WRAPPERS[:6]]), k=2)
            for level in range(random.choice([1] * 8 + [random.randrange(88, 102)])):
                holder[at] = [*wrappers[level % 2], holder[at]]
        case 7:
            other = random.randrange(len(holder))
            holder[at], holder[other] = holder[other], item
        case 8 if isinstance(item, str):
            # A name changed throughout still agrees with its declaration.
            name = random.choice(ODD_WORDS)
            for other_holder, other in slots(tree):
                if other_holder[other] == item:
                    other_holder[other] = name
        case 8:
            holder[at : at + 1] = item
    return text_of(tree)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return False if isinstance(data, dict | list) else super().ignore_aliases(data)


def mutate_yaml(tree, donors, keys, random):
    """One change, in place. `donors` are other files' trees, and `keys` all that the schema has."""
    holder, key = random.choice(slots(tree))
    value, donor = holder[key], random.choice(donors)
    borrowed = deepcopy(random.choice(parts(donor)))
    odd = random.choice(random.choice([ODD_VALUES, ODD_WORDS]))
    words = [word for text in parts(tree) if isinstance(text, str) for word in parts(tree_of(text))]
    match random.randrange(10):
        case 0 if slots(tree)[1:]:
            del holder[key]
        case 1:
            holder[key] = odd
        case 2:
            holder[key] = random.choice([borrowed, [value], [value, value], {odd: value}, [], {}])
        case 3 if isinstance(holder, dict):
            renamed = [odd, random.choice(keys), key.upper(), mutate_pddl(key, ["x"], random)]
            holder[random.choice(renamed)] = random.choice([holder.pop, holder.get])(key)
        case 4 if isinstance(holder, dict):
            holder[random.choice(keys)] = random.choice([odd, borrowed, deepcopy(value)])
        case 5:
            section = random.choice(list(donor))
            tree[section] = deepcopy(donor[section])
        case _ if isinstance(value, str):
            holder[key] = mutate_pddl(value, words or ["x"], random)
    tree.setdefault("domain", "domain.pddl")


def yaml_text(tree, random):
    """In one of the styles that people and programs write."""
    return yaml.dump(
        tree,
        Dumper=_Dumper,
        default_flow_style=random.choice([False, False, None, True]),
        default_style=random.choice([None] * 6 + ['"', "|", ">"]),
        width=random.choice([30, 100]),
        allow_unicode=True,
        sort_keys=False,
    )


def damage(data, random):
    """One change to the bytes, blind to their meaning."""
    at = random.randrange(len(data) + 1)
    lines = data.splitlines(keepends=True) or [b""]
    line = random.randrange(len(lines))
    match random.randrange(6):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[at + random.randrange(1, 20) :]
        case 2:
            return data[:at] + random.randbytes(1) + data[at + 1 :]
        case 3:
            lines[line] = random.choice([lines[line] * 2, b" " + lines[line], lines[line].lstrip()])
            return b"".join(lines)
    return data[:at] + random.choice(_SCRAPS) * random.choice([1] * 20 + [3000]) + data[at:]
