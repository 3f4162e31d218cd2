"""What the code imports is what rosdep and the recipe in docs/install.md install."""

import ast
import re
import shlex
import sys
from importlib.metadata import entry_points
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parent.parent
DECLARED = {
    element.text
    for element in ElementTree.parse(ROOT / "package.xml").getroot()
    if element.tag in ("depend", "exec_depend")
}
(PIP_LINE,) = re.findall(r"^pip install (.*)$", (ROOT / "docs/install.md").read_text(), re.M)
FROM_PYPI = shlex.split(PIP_LINE)
RENAMED = {
    "cv2": "python3-opencv",
    "kairos": "kairos-planner",
    # Only our stand-in for it imports Gazebo.
    "gz": "ros_gz_bridge",
}


def imported_packages():
    for path in (*ROOT.glob("bdi_agent/**/*.py"), *ROOT.glob("launch/*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_import_is_installed_by_rosdep_or_the_recipe():
    installed = DECLARED | {re.split("[=>]", requirement)[0] for requirement in FROM_PYPI}
    foreign = set(imported_packages()) - sys.stdlib_module_names - {"bdi_agent"}
    missing = {
        name for name in foreign if not {RENAMED.get(name, name), f"python3-{name}"} & installed
    }
    assert not missing


def test_every_interface_that_a_shipped_file_names_is_declared():
    texts = (path.read_text() for path in ROOT.glob("config/**/*.yaml"))
    named = {name for text in texts for name in re.findall(r"(\w+)/(?:msg|srv|action)/", text)}
    assert named - {"bdi_agent"} <= DECLARED


def test_the_recipe_asks_for_the_same_versions_as_setup_py():
    setup = (ROOT / "setup.py").read_text()
    assert not [requirement for requirement in FROM_PYPI if f'"{requirement}"' not in setup]


def test_colcon_installs_ros2_bdi_and_a_program_for_each_node():
    from ament_index_python import get_package_prefix

    (command,) = entry_points(group="ros2cli.command", name="bdi")
    source = ROOT / f"{command.module.replace('.', '/')}.py"
    assert f"class {command.attr}(" in source.read_text()

    programs = Path(get_package_prefix("bdi_agent"), "lib/bdi_agent").iterdir()
    modules = {re.search(r"from (\S+) import", path.read_text())[1] for path in programs}
    nodes = (
        path for path in ROOT.glob("bdi_agent/nodes/*.py") if "return run(" in path.read_text()
    )
    assert {f"bdi_agent.nodes.{path.stem}" for path in nodes} <= modules
