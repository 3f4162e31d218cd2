"""`bdi init`: a new agent, as a ROS package of its own."""

import json
import os
import re
import shlex
from argparse import Namespace
from pathlib import Path

from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.readers.profiles import find_profile
from bdi_agent.shipped import CONFIG

_MANIFEST = """\
<?xml version="1.0"?>
<package format="3">
  <name>{name}</name>
  <version>0.0.0</version>
  <description>An agent for bdi_agent</description>
  <maintainer email="maintainer@example.com">maintainer</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <exec_depend>bdi_agent</exec_depend>
  <export><build_type>ament_cmake</build_type></export>
</package>
"""
_BUILD = """\
cmake_minimum_required(VERSION 3.20)
project({name} NONE)
find_package(ament_cmake_core REQUIRED)
file(GLOB agent_files *.yaml *.pddl *.hddl *.py)
install(FILES ${{agent_files}} DESTINATION share/${{PROJECT_NAME}})
ament_package()
"""


def init(arguments: Namespace) -> Status:
    folder = Path(arguments.folder)
    name = re.sub(r"^[^a-z]+", "", re.sub(r"[^a-z0-9]+", "_", folder.resolve().name.lower()))
    files = {path.name: path.read_text() for path in sorted((CONFIG / "starter").iterdir())}
    robot = _profile(arguments.robot, folder)
    files["agent.yaml"] = files["agent.yaml"].replace("robot: nav2", f"robot: {robot}")
    for file, text in (("package.xml", _MANIFEST), ("CMakeLists.txt", _BUILD)):
        files[file] = text.format(name=name or "my_agent")
    if taken := [file for file in files if os.path.lexists(folder / file)]:
        message = f"{folder} already has {', '.join(taken)}; name a new folder"
        raise CommandError(Status.BAD_INPUT, message)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            (folder / file).write_text(text, encoding="utf-8")
    except OSError as error:
        raise CommandError(Status.BAD_INPUT, f"{error.filename}: {error.strerror}") from None
    print(f"wrote {', '.join(files)} in {folder}\ntry it: bdi simulate {shlex.quote(str(folder))}")
    return Status.DONE


def _profile(written: str, folder: Path) -> str:
    """As the agent file must name it."""
    path = find_profile(Source("--robot", written, line=0))
    if written == path.stem and path.is_relative_to(CONFIG.resolve()):
        return written
    return json.dumps(os.path.relpath(path, folder.resolve()), ensure_ascii=False)
