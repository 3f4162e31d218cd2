import re
import shlex
from itertools import takewhile
from pathlib import Path

from bdi_agent.cli.arguments import build_parser
from bdi_agent.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def test_the_first_agent_works_as_printed(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/agent-file.md").read_text()
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"`(courier/\S+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    commands = re.findall(r"^bdi (\w+ courier)$", page, re.MULTILINE)
    assert [main(command.split()) for command in commands] == [0, 0]
    assert "(leave mail office)" in capsys.readouterr().out


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            prose = re.sub(r"(?ms)^```.*?^```", "", path.read_text()) if anchor else ""
            headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert not anchor or anchor in anchors, (page.name, target, anchor)


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((docs/.*?)\)", (ROOT / "README.md").read_text(), re.M)
    assert {ROOT / name for name in listed} == set(ROOT.glob("docs/**/*.md"))


def test_every_command_in_a_shell_example_parses():
    blocks = (
        block for page in PAGES for block in re.findall(r"(?s)```sh\n(.*?)```", page.read_text())
    )
    lines = [
        line for block in blocks for line in re.findall(r"(?m)^(?:\./dev run )?bdi (.*)", block)
    ]
    assert lines
    for line in lines:
        words = takewhile(
            lambda word: word[:1] not in ("<", ">", "|", "&"), shlex.split(line, comments=True)
        )
        build_parser().parse_args([*words])


def test_the_commands_page_names_every_shipped_agent():
    page = (ROOT / "docs/commands.md").read_text()
    shipped = [path.parent.name for path in ROOT.glob("config/*/agent.yaml")]
    assert shipped
    assert not [name for name in shipped if f"`{name}`" not in page]
