"""The blocks world in Gazebo, with the agent's four nodes, waiting for goals."""

from bdi_agent.nodes.startup.launching import simulation_launch


def generate_launch_description():
    return simulation_launch("blocks_world")
