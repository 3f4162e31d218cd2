import shutil
import subprocess
import sys
from pathlib import Path

from tools.environment import ROOT, home_for


def test_a_checkout_with_a_space_in_its_name_gets_an_environment_of_its_own(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "/cache")
    assert home_for(Path("/robots/bdi")) == Path("/robots/bdi/.dev")
    homes = {home_for(Path(name)) for name in ("/my robots/bdi", "/your robots/bdi")}
    assert [home.parent for home in homes] == [Path("/cache/bdi_agent")] * 2


def test_dev_says_why_when_the_cache_has_a_space_too(tmp_path):
    checkout = tmp_path / "my robots"
    shutil.copytree(ROOT / "tools", checkout / "tools")
    (checkout / "bdi_agent").symlink_to(ROOT / "bdi_agent")
    command = [sys.executable, shutil.copy(ROOT / "dev", checkout), "demo"]
    variables = {"XDG_CACHE_HOME": str(tmp_path / "my cache")}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 1
    assert "set XDG_CACHE_HOME" in done.stderr
    assert list(tmp_path.iterdir()) == [checkout]
