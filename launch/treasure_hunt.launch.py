"""The treasure hunt in Gazebo, run by mode:=tables or mode:=planning. mode:=none awaits goals."""

from bdi_agent.nodes.startup.launching import simulation_launch


def generate_launch_description():
    return simulation_launch("treasure_hunt", mode="tables")
