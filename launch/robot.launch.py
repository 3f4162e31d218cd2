"""An agent on your own robot: agent:=FILE. The agent file names the robot's profile."""

from bdi_agent.nodes.startup.launching import robot_launch


def generate_launch_description():
    return robot_launch()
