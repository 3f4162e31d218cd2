from dataclasses import replace

import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.bindings import Way
from bdi_agent.model.errors import InputError
from bdi_agent.robot.profile import marked_objects, profile_of

AGENT = load_agent("blocks_world")


def read(folder, text):
    (folder / "robot.yaml").write_text(text)
    return profile_of(replace(AGENT, robot=folder / "robot.yaml"))


def test_takes_the_sections_that_it_does_not_give_from_the_profile_that_it_extends(tmp_path):
    profile = read(tmp_path, f"extends: {AGENT.robot}\narena: {{x: [0, 9], y: [0, 4]}}")
    assert profile.arena.size == (9, 4)
    assert profile.arm == profile_of(AGENT).arm


def test_changes_one_key_of_a_shipped_profile_and_drops_a_section(tmp_path):
    profile = read(tmp_path, "extends: turtlebot4\nbase: {speed: 0.1}\ncamera: none")
    assert (profile.base.speed, profile.base.radius, profile.base.stamped) == (0.1, 0.19, True)
    with pytest.raises(InputError, match="a section 'camera'"):
        profile.camera  # noqa: B018


def test_the_environment_replaces_the_agent_file_s_profile_and_its_bindings(monkeypatch):
    assert load_agent("starter").bindings.calls["drive"].way is Way.ACTION
    monkeypatch.setenv("BDI_ROBOT", "cmd_vel")
    agent = load_agent("starter")
    assert agent.bindings.calls["drive"].way is Way.SKILL
    assert profile_of(agent).given.lidar.topic == "scan"
    monkeypatch.setenv("BDI_ROBOT", "turtlebot")
    with pytest.raises(InputError, match=r"BDI_ROBOT: .*did you mean 'turtlebot4'"):
        load_agent("starter")


def test_pinned_markers_keep_their_ids_and_the_rest_take_the_free_ones(tmp_path):
    profile = read(tmp_path, "markers: {type: block, ids: {c: 0, a: 7}}")
    assert marked_objects(AGENT, profile) == {0: "c", 1: "b", 2: "d", 7: "a"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: robot.yaml", "extends itself"),
        ("extends: cmd_vel\nbase: {speed: -1}", "robot.yaml:2:15: .*greater than 0"),
        ("extends: cmd_vel\nbase: {sped: 1}", "robot.yaml:2:8: .*did you mean 'speed'"),
        ("lidar: {topic: my scan}", "robot.yaml:1:16: .*no ROS name"),
        ("extends: absent.yaml", "absent.yaml"),
        (f"extends: {AGENT.robot}\nlidr: {{}}", r"robot.yaml:2:1: unknown key 'lidr'"),
    ],
)
def test_refuses_a_bad_extension(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
