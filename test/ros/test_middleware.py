from pathlib import Path

import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes.startup.graph import processes
from bdi_agent.nodes.startup.run import Run, Setup

PROFILE, TRANSPORTS = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_BUILTIN_TRANSPORTS"


@pytest.fixture
def launched(tmp_path):
    def environments(**settings):
        setup = Setup(load_agent("blocks_world"), "robot")
        with Run(setup, {"ROS_HOME": str(tmp_path), **settings}) as run:
            return {each.name: {**run.environment, **each.environment} for each in processes(run)}

    return environments


def test_a_robots_own_middleware_settings_reach_every_node(launched):
    own = {PROFILE: "/etc/robot/dds.xml", TRANSPORTS: "LARGE_DATA"}
    assert all(own.items() <= environment.items() for environment in launched(**own).values())


def test_without_any_only_the_camera_keeps_shared_memory(launched):
    environments = launched()
    assert not {PROFILE, TRANSPORTS} & environments.pop("detector").keys()
    assert {environment[TRANSPORTS] for environment in environments.values()} == {"UDPv4"}
    assert all(Path(environment[PROFILE]).is_file() for environment in environments.values())
