"""Fetches a pipeline from conda-forge: `python fetching.py SPEC SCRATCH`.

It is a program of its own because py-rattler leaves threads behind, and the service forks. It prints the bytes
received and expected as it goes, and unpacks the package into SCRATCH/package.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_to_writer, extract


async def fetch(spec: str, scratch: Path) -> None:
    channel = os.environ.get("VERBSENSE_PIPELINE_CHANNEL", "conda-forge")
    found = await Gateway(scratch / "index").query([channel], ["noarch"], [spec], recursive=False)
    records = [record for group in found for record in group if record.url.endswith(".conda")]
    if not records:
        raise OSError(f"the channel has no {spec}")
    record = max(records, key=lambda record: (record.version, record.build_number))
    archive = scratch / "archive.conda"
    with archive.open("wb") as file:
        download = asyncio.create_task(download_to_writer(Client(), record.url, file))
        while not download.done():
            await asyncio.wait([download], timeout=0.25)
            print(file.tell(), record.size or 1, flush=True)
    download.result()
    checksum, _ = extract(archive, scratch / "package")
    if checksum != record.sha256:
        raise OSError("the download does not have the published checksum")


if __name__ == "__main__":
    try:
        asyncio.run(asyncio.wait_for(fetch(sys.argv[1], Path(sys.argv[2])), timeout=3600))
    except Exception as error:  # py-rattler's errors share no base class.
        print(str(error) or "it took too long", file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)  # py-rattler's threads can abort an interpreter that is shutting down.
