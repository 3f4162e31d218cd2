import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.shipped import CONFIG

from missions import write_agent


@pytest.mark.parametrize(
    ("section", "line", "message"),
    [
        ("menu:\n  lift:\n    achieve: (holdng ?this)", 6, "did you mean 'holding'"),
        ("menu:\n  lift:\n    achieve: (holding a)", 5, "use ?this"),
        ("menu:\n  pile:\n    achieve: (on ?this ?y)", 5, "?y is; name it in the title"),
        ("menu:\n  on ?z:\n    achieve: (clear ?this)", 5, "the title names ?z"),
        ("menu:\n  nothing:\n    when: (clear ?this)", 5, "exactly one of: achieve, tell"),
        ("goal_tool:\n  achieve: (on ?this ?y)", 4, "only ?this is known here"),
        ("clicked_point:\n  tell: (or (clear ?this))", 5, "'or'"),
        ("lies_at: (on ?this ?y)", 4, "use ?this and ?where"),
        ("labels: (clear a)", 4, "use ?this"),
        ("reach: 0", 4, "0"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, section, line, message):
    domain = (CONFIG / "blocks_world/domain.pddl").read_text()
    agent = "objects: {block: [a, b]}\nrviz:\n  " + section.replace("\n", "\n  ")
    with pytest.raises(InputError) as raised:
        load_agent(write_agent(tmp_path, domain, agent))
    assert f"agent.yaml:{line}:" in str(raised.value)
    assert message in str(raised.value)
