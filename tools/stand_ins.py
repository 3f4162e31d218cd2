"""Turns the declarations in test/stand_ins/ into packages that colcon can build."""

import re
import shutil
from pathlib import Path

MANIFEST = """<package format="3">
  <name>{name}</name>
  <version>0.0.0</version>
  <description>A stand-in for tests</description>
  <maintainer email="maintainers@bdi-agent.example">bdi_agent maintainers</maintainer>
  <license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
"""

BUILD = """cmake_minimum_required(VERSION 3.20)
project({name})
foreach(package ament_cmake rosidl_default_generators {needs})
  find_package(${{package}} REQUIRED)
endforeach()
# Only Python uses these types, and C++ would take more than half of the build.
list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "_cpp:")
rosidl_generate_interfaces({name} {interfaces} DEPENDENCIES {needs})
ament_package()
"""


def write_package(declarations: Path, package: Path) -> None:
    shutil.copytree(declarations, package)
    files = sorted(package.glob("*/*"))
    needs = {name for file in files for name in re.findall(r"^(\w+)/", file.read_text(), re.M)}
    interfaces = " ".join(str(file.relative_to(package)) for file in files)
    (package / "package.xml").write_text(MANIFEST.format(name=package.name))
    (package / "CMakeLists.txt").write_text(
        BUILD.format(name=package.name, needs=" ".join(sorted(needs)), interfaces=interfaces)
    )
