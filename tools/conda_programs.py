"""Install programs from conda-forge with no conda: `python tools/conda_programs.py FOLDER PACKAGE...`."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, *packages: str) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    os._exit(0)  # py-rattler's threads can abort an interpreter that is shutting down.
