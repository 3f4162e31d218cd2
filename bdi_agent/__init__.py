"""The task-level mind of a mobile robot: beliefs, desires, intentions and plans."""

from pkgutil import extend_path

# colcon generates bdi_agent.msg, .srv and .action elsewhere; a checkout must not hide them.
__path__ = extend_path(__path__, __name__)
