import json

import jsonschema
import pytest
import yaml

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.shipped import CONFIG
from tools.write_schema import PATH, schema_text

from missions import write_agent

DOMAIN = """(define (domain cafe) (:types cup)
  (:predicates (holding ?c - cup) (free))
  (:action take :parameters (?c - cup) :precondition (free) :effect (holding ?c)))"""


def fault(tmp_path, text):
    with pytest.raises(InputError) as error:
        load_agent(write_agent(tmp_path, DOMAIN, text))
    return str(error.value).removeprefix(f"{tmp_path}/")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("facts: (free) (holdng x)", "2:16: unknown predicate 'holdng'; did you mean 'holding'?"),
        ("facts: |\n  (free)\n  (holding x)", "4:12: unknown object 'x'"),
        ("object: {cup: [x]}", "2:1: unknown key 'object'; did you mean 'objects'?"),
        ("actions:\n  take: {timeot: 3s}", "3:10: unknown key 'timeot'; did you mean 'timeout'?"),
        ("actions:\n  take: {timeout: soon}", "3:19: expected a time such as"),
        ("actions:\n  tak: {}", "3:3: unknown action 'tak'; did you mean 'take'?"),
        ("actions:\n  take: {uses: [?x]}", "3:10: unknown variable '?x'"),
        ("facts: (free)\nfacts: (free)", "3:1: 'facts' is already given on line 2"),
        ("objects: {cupp: [x]}", "2:11: unknown type 'cupp'; did you mean 'cup'?"),
        ("beliefs:\n  (holding ?c):\n    sensed_by: (look ?c)", "4:17: unknown action 'look'"),
        ("facts:\u00a0(free)\nobjects: {}", "2:7: this is a no-break space"),
        (
            "demons:\n  a: {when: (free), achieve: (free)}\n  A: {when: (free)}",
            "4:3: 'a' is declared",
        ),
        ("robot: missing.yaml", "2:8: there is no file"),
    ],
)
def test_a_fault_names_its_cause_and_place(tmp_path, text, message):
    assert fault(tmp_path, text).startswith(f"agent.yaml:{message}")


def test_names_that_yaml_would_mangle_are_read_as_written(tmp_path):
    agent = load_agent(write_agent(tmp_path, DOMAIN, "objects: {cup: [on, No, 007, 9:30, café]}"))
    assert list(agent.model.objects) == ["on", "no", "007", "9:30", "café"]


def test_the_published_schema_is_current_and_accepts_the_shipped_agents():
    assert PATH.read_text() == schema_text(), "run tools/write_schema.py"
    schema = json.loads(PATH.read_text())
    for path in CONFIG.glob("*/agent*.yaml"):
        load_agent(path)
        # Editors read YAML 1.2, where a ? needs no quotes; PyYAML's own parser refuses that.
        text = path.read_text().replace("?", "_")
        jsonschema.validate(yaml.safe_load(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"domain": "d.pddl", "actoins": {}}, schema)


def test_a_folder_without_an_agent_file_is_said_to_have_none(tmp_path):
    (tmp_path / "agent.yml").write_text("domain: domain.pddl\n")
    with pytest.raises(InputError, match=r"this folder has no agent\.yaml"):
        load_agent(tmp_path)
