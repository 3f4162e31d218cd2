"""Installs ROS 2 and Gazebo under .dev/ and builds the package. Needs only the standard library."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from bdi_agent.nodes.startup.sandbox import sandboxed
from tools.stand_ins import write_package

# Conda's compiler flags and scripts name their own folder without quotes.
PLAIN_PATH = re.compile(r"[\w/.+@-]+")


def home_for(checkout: Path) -> Path:
    if PLAIN_PATH.fullmatch(str(checkout)):
        return checkout / ".dev"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    return cache / "bdi_agent" / hashlib.sha256(bytes(checkout)).hexdigest()[:8]


ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "tools"
HOME = home_for(ROOT)
PREFIX = HOME / "env"
INSTALL = HOME / "install"
DECLARATIONS = ROOT / "test/stand_ins"
STAND_INS = HOME / "stand_ins"
SITE_PACKAGES = "lib/python3.11/site-packages"
ACTIVATION = HOME / "activation.json"
LOG = HOME / "setup.log"

# Left set by another ROS, Gazebo, conda or Python installation, these would mix it with ours.
FOREIGN = re.compile(
    r"(AMENT|COLCON|CONDA|GZ|IGN)_.*|CMAKE_PREFIX_PATH|LD_LIBRARY_PATH|PYTHON(HOME|PATH)"
    r"|QT_PLUGIN_PATH|VIRTUAL_ENV"
)


class SetupError(Exception):
    pass


def prepare() -> dict[str, str]:
    """Bring the environment and the build up to date, and return the variables to run in them."""
    _make_home()
    (HOME / "COLCON_IGNORE").touch()
    with (HOME / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        conda = [TOOLS / "conda-packages.txt"]
        wheels = [*conda, TOOLS / "requirements.txt", TOOLS / "ros-constraints.txt"]
        interfaces = [
            path for kind in ("msg", "srv", "action") for path in ROOT.glob(f"{kind}/*.{kind}")
        ]
        sources = [ROOT / "CMakeLists.txt", ROOT / "package.xml", *ROOT.glob("launch/*.py")]
        _refresh("Installing Gazebo and compilers (4 GB)", _install_conda_packages, conda)
        _refresh("Installing ROS 2 and Python libraries", _install_wheels, wheels)
        _refresh(
            "Building bdi_agent with colcon (a few minutes the first time)",
            _build,
            [*wheels, *interfaces, *sources],
        )
        _refresh(
            "Building stand-ins for the interfaces of other packages",
            _build_stand_ins,
            [*wheels, TOOLS / "stand_ins.py", *DECLARATIONS.glob("*/*/*")],
        )
    return sandboxed(_variables())


def _make_home() -> None:
    machine = f"{platform.machine()} {platform.system()}"
    if machine != "x86_64 Linux":
        raise SetupError(f"this needs x86_64 Linux, not {machine}; see docs/install.md")
    if not PLAIN_PATH.fullmatch(str(HOME)):
        raise SetupError(
            f"the compilers cannot be installed under '{ROOT}' or '{HOME}', which have a space or "
            "punctuation in their names; set XDG_CACHE_HOME to a folder that has none"
        )
    if not HOME.exists() and HOME.parent != ROOT:
        print(f"dev: The compilers cannot work under '{ROOT}'; using {HOME}", file=sys.stderr)
    HOME.mkdir(parents=True, exist_ok=True)


def _refresh(title: str, step: Callable[[], None], inputs: list[Path]) -> None:
    contents = b"".join(bytes(path) + path.read_bytes() for path in sorted(inputs))
    digest = hashlib.sha256(contents).hexdigest()
    stamp = PREFIX / f"{step.__name__}.stamp"
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"dev: {title}...", file=sys.stderr)
        step()
        stamp.write_text(digest)


def _run(*command: str | Path, variables: dict[str, str] | None = None) -> None:
    with LOG.open("w") as log:
        status = subprocess.call(
            command, env=variables or _inherited(), cwd=HOME, stdout=log, stderr=log
        )
    if status:
        ending = "\n".join(LOG.read_text(errors="replace").splitlines()[-25:])
        raise SetupError(f"{' '.join(map(str, command))} failed; {LOG} ends with:\n{ending}")


def _install_conda_packages() -> None:
    installer = HOME / "installer"
    for stale in (PREFIX, HOME / "build", INSTALL):
        shutil.rmtree(stale, ignore_errors=True)
    _run(sys.executable, "-m", "venv", "--clear", installer)
    _run(installer / "bin/python", "-m", "pip", "install", "py-rattler==0.30.0")
    _run(installer / "bin/python", TOOLS / "install_conda.py", TOOLS / "conda-packages.txt", PREFIX)
    _record_activation()


def _record_activation() -> None:
    """Run conda's activation scripts once, and keep what they set: the renderer's paths."""
    script = (
        'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done; '
        "python -c 'import json, os; print(json.dumps(dict(os.environ)))'"
    )
    bare = {"CONDA_PREFIX": str(PREFIX), "PATH": f"{PREFIX}/bin:{os.defpath}"}
    activated = json.loads(subprocess.check_output(["bash", "-c", script], env=bare))
    ours = {name: value for name, value in activated.items() if str(PREFIX) in value}
    ACTIVATION.write_text(json.dumps(ours))


def _install_wheels() -> None:
    pip = (PREFIX / "bin/python", "-s", "-m", "pip")
    _run(*pip, "install", "-r", TOOLS / "requirements.txt", "-c", TOOLS / "ros-constraints.txt")
    # It re-executes every Python start, which kills the interpreter embedded in Gazebo.
    _run(*pip, "uninstall", "-y", "ros-wheels-bootstrapper")
    # The wheels' CMake files name the Python and NumPy headers of the machine that built them.
    foreign_prefix = re.compile(r"/opt/(python|_internal)/[^/]+")
    for path in PREFIX.glob("share/*/cmake/*.cmake"):
        text = path.read_text()
        mended = foreign_prefix.sub(str(PREFIX), text)
        if mended != text:
            path.write_text(mended)


def _build() -> None:
    # CMake refuses include folders inside the source folder, so it gets one without .dev/.
    source = HOME / "source"
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir()
    for path in ROOT.glob("[!.]*"):
        (source / path.name).symlink_to(path)
    _colcon_build("--symlink-install", "--paths", source)


def _build_stand_ins() -> None:
    shutil.rmtree(STAND_INS / "source", ignore_errors=True)
    for declarations in DECLARATIONS.iterdir():
        if declarations.is_dir() and not (PREFIX / "share" / declarations.name).exists():
            write_package(declarations, STAND_INS / "source" / declarations.name)
    _colcon_build(
        *("--base-paths", STAND_INS / "source"),
        *("--build-base", STAND_INS / "build", "--install-base", STAND_INS / "install"),
    )


def _colcon_build(*options: str | Path) -> None:
    _run(
        *("colcon", "build", "--merge-install", *options),
        *("--cmake-args", "-GNinja", f"-DPython3_EXECUTABLE={PREFIX}/bin/python"),
        variables=_variables(),
    )


def _inherited() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not FOREIGN.fullmatch(name)}


def _variables() -> dict[str, str]:
    def joined(*paths: str | Path) -> str:
        return os.pathsep.join(map(str, paths))

    prefixes = (INSTALL, STAND_INS / "install", PREFIX)
    wheel_libraries = sorted((PREFIX / SITE_PACKAGES).glob("ros_*.libs"))
    return {
        **_inherited(),
        **json.loads(ACTIVATION.read_text()),
        "PATH": joined(INSTALL / "bin", PREFIX / "bin", os.environ["PATH"]),
        "LD_LIBRARY_PATH": joined(*(prefix / "lib" for prefix in prefixes), *wheel_libraries),
        "PYTHONPATH": joined(ROOT, *(prefix / SITE_PACKAGES for prefix in prefixes[:-1])),
        "PYTHONNOUSERSITE": "1",
        "AMENT_PREFIX_PATH": joined(*prefixes),
        "CMAKE_PREFIX_PATH": str(PREFIX),
        "ROS_DISTRO": "jazzy",
        "ROS_VERSION": "2",
        "ROS_PYTHON_VERSION": "3",
    }
