"""For pip: the ROS-free library and `bdi`. colcon builds from CMakeLists.txt."""

from setuptools import find_packages, setup

DATA_FOLDERS = {"bdi_agent.config": "config", "bdi_agent.worlds": "worlds"}

setup(
    name="bdi_agent",
    version="0.1.0",
    description="The task-level mind of a mobile robot",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=[*find_packages(include=["bdi_agent*"]), *DATA_FOLDERS],
    package_dir=DATA_FOLDERS,
    package_data={"bdi_agent": ["py.typed", "nodes/startup/*.xml", "views/page/*"]}
    | {p: ["**/*"] for p in DATA_FOLDERS},
    install_requires=[
        "kairos-planner==1.0.6",
        "py_trees>=2.3",
        "pydantic>=2.10",
        "PyYAML>=6",
        "rich>=13",
    ],
    extras_require={"robot": ["numpy", "opencv-python-headless>=4.7", "scipy"]},
    entry_points={"console_scripts": ["bdi = bdi_agent.cli.main:main"]},
)
