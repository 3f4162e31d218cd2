from dataclasses import replace

import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.robot.profile import profile_of

AGENT = load_agent("blocks_world")


def read(folder, text):
    (folder / "robot.yaml").write_text(text)
    return profile_of(replace(AGENT, robot=folder / "robot.yaml"))


def test_takes_the_sections_that_it_does_not_give_from_the_profile_that_it_extends(tmp_path):
    profile = read(tmp_path, f"extends: {AGENT.robot}\narena: {{x: [0, 9], y: [0, 4]}}")
    assert profile.arena.size == (9, 4)
    assert profile.arm == profile_of(AGENT).arm


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: robot.yaml", "extends itself"),
        ("extends: absent.yaml", "absent.yaml"),
        (f"extends: {AGENT.robot}\nlidr: {{}}", r"robot.yaml:2:1: unknown key 'lidr'"),
    ],
)
def test_refuses_a_bad_extension(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
