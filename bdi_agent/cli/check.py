"""`bdi check`: every fault in domains, problems and agent files."""

import json
from argparse import Namespace
from pathlib import Path

from bdi_agent.cli.status import Status
from bdi_agent.model.errors import InputError
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import Faults, Group, Source, parse, read_source

_PDDL_SUFFIXES = (".pddl", ".hddl")


def check(arguments: Namespace) -> Status:
    try:
        _check_all(arguments.files)
    except InputError as error:
        if not arguments.json:
            raise
        print(json.dumps({"ok": False, "faults": [fault._asdict() for fault in error.faults]}))
        return Status.BAD_INPUT
    if arguments.json:
        print(json.dumps({"ok": True, "faults": []}))
    else:
        print(*(f"{name}: ok" for name in arguments.files), sep="\n")
    return Status.DONE


def _check_all(names: list[str]) -> None:
    faults = Faults(strict=True)
    domains: list[Source] = []
    problems: list[Source] = []
    for name in names:
        with faults.collected():
            if Path(name).suffix.lower() in (".yaml", ".yml") or not _is_file_name(name):
                _check_agent(name)
            else:
                source = read_source(name)
                (problems if _header(source, "problem") else domains).append(source)
    # A domain may use objects that only its problems declare, so it is checked with them.
    unread = list(domains)
    for problem in problems:
        with faults.collected():
            domain = _domain_of(problem, domains, broken=bool(faults.found))
            if domain:
                unread = [other for other in unread if other is not domain]
                read_problem(domain, problem, strict=True)
    for domain in unread:
        with faults.collected():
            read_domain(domain, faults)
    faults.raise_any()


def _is_file_name(name: str) -> bool:
    return Path(name).is_file() or Path(name).suffix.lower() in _PDDL_SUFFIXES


def _check_agent(name: str) -> None:
    from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

    load_agent(name, strict=True)


def _header(source: Source, keyword: str) -> list[object]:
    """What follows the keyword in a section such as (domain NAME); empty if there is none."""
    sections = (item for whole in parse(source) if isinstance(whole, Group) for item in whole)
    found = (item for item in sections if isinstance(item, Group) and item.head == keyword)
    return next(([*item[1:]] for item in found), [])


def _domain_of(problem: Source, domains: list[Source], broken: bool) -> Source | None:
    """The domain that it names, the only one given, or else the one that it names in its folder."""
    wanted = _header(problem, ":domain")
    named = [domain for domain in domains if _header(domain, "domain") == wanted]
    if named or len(domains) == 1:
        folder = Path(problem.name).parent
        return min(named or domains, key=lambda domain: Path(domain.name).parent != folder)
    if broken:
        return None
    for path in sorted(Path(problem.name).parent.glob("*domain*.[ph]ddl")):
        if _header(beside := read_source(path), "domain") == wanted:
            return beside
    raise InputError(problem.fault(0, "its domain is not among the files; name that file too"))
