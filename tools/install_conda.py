"""Installs the conda-forge packages listed in a file: install_conda.py LIST PREFIX."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def main(listing: str, prefix: str) -> None:
    lines = Path(listing).read_text().splitlines()
    wanted = [line for line in lines if line and not line.startswith("#")]
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    # Rattler's native threads can crash the interpreter while it shuts down.
    os._exit(0)
