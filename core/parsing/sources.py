"""Where a pipeline's files come from: a folder or a package that the operator names, or conda-forge."""

import asyncio
import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from core.errors import InputError
from core.monitor import Monitor

STANDARD = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
SPACY_SERIES = "3.8"

log = logging.getLogger(__name__)


def configured() -> dict[str, str]:
    """VERBSENSE_PIPELINES, such as `de=de_core_news_sm,legal=/models/legal`: each name's package or folder."""
    entries = [entry.partition("=") for entry in os.environ.get("VERBSENSE_PIPELINES", "").split(",") if entry.strip()]
    return {name.strip(): (target or name).strip() for name, _, target in entries}


def source_of(language: str, pipeline: str | None = None) -> str:
    """The package or folder for a request's language and pipeline name. Cheap: it reads no file."""
    known = {name: name for name in STANDARD.values()} | configured()
    if pipeline is None:
        pipeline = language if language in known else STANDARD.get(language)
    if pipeline is None:
        raise InputError(
            f"No parser is set up for the language {language!r}. Send CoNLL-U, which needs none, name a configured "
            "pipeline, or have the operator add LANGUAGE=PACKAGE to VERBSENSE_PIPELINES."
        )
    if pipeline not in known:
        raise InputError(
            f"There is no pipeline named {pipeline!r}. Use one of {', '.join(sorted(known))}, "
            "or have the operator add it to VERBSENSE_PIPELINES."
        )
    return known[pipeline]


def cache_folder() -> Path:
    if named := os.environ.get("VERBSENSE_CACHE_DIR"):
        return Path(named)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "verbsense"


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A folder to fill, which then becomes `folder` in one step. Of several processes, the first to finish wins."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        partial = Path(scratch) / "content"
        partial.mkdir()
        yield partial
        try:
            partial.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise


def locate(source: str, monitor: Monitor) -> Path:
    """The folder that holds the pipeline's config.cfg, fetched if need be."""
    if not source.isidentifier():
        folder = Path(source).expanduser()
    elif (installed := find_spec(source)) and installed.origin:
        folder = Path(installed.origin).parent
    else:
        folder = cache_folder() / "pipelines" / f"{source}-{SPACY_SERIES}"
        if not folder.is_dir():
            _fetch(source, folder, monitor)
    for config in (folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))):
        if config.is_file():
            return config.parent
    raise InputError(f"{folder} holds no spaCy pipeline. The operator must correct VERBSENSE_PIPELINES.")


class _Meter:
    """Writes a download to a file, and tells the log and the monitor how far it is."""

    def __init__(self, file: IO[bytes], stage: str, size: int, monitor: Monitor) -> None:
        self.file, self.stage, self.size, self.monitor = file, stage, size, monitor
        self.logged = 0.0

    def write(self, block: bytes) -> None:
        self.file.write(block)

    def report(self) -> None:
        fraction = min(self.file.tell() / self.size, 1)
        self.monitor.progress(self.stage, fraction)
        if fraction == 1 or time.monotonic() - self.logged > 2:
            self.logged = time.monotonic()
            log.info("%s: %.0f%% of %.0f MB", self.stage, 100 * fraction, self.size / 1e6)


class _FetchError(Exception):
    pass


async def _download(package: str, scratch: Path, monitor: Monitor) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract, extract_tar_bz2

    channel = os.environ.get("VERBSENSE_PIPELINE_CHANNEL", "conda-forge")
    wanted = f"spacy-model-{package} {SPACY_SERIES}.*"
    try:
        found = await Gateway(scratch / "index").query([channel], ["noarch"], [wanted], recursive=False)
    except Exception as error:  # py-rattler's errors share no base class.
        raise _FetchError(error) from error
    records = [record for group in found for record in group]
    if not records:
        raise _FetchError(f"the channel has no {wanted}")
    record = max(records, key=lambda record: (record.version, record.build_number))
    archive = scratch / ("package.conda" if record.url.endswith(".conda") else "package.tar.bz2")
    with archive.open("wb") as file:
        meter = _Meter(file, f"fetching {package}", record.size or 1, monitor)
        download = asyncio.create_task(download_to_writer(Client(), record.url, meter))
        while not download.done():
            await asyncio.wait([download], timeout=0.25)
            meter.report()
    try:
        download.result()
        checksum, _ = (extract if archive.suffix == ".conda" else extract_tar_bz2)(archive, scratch / "package")
    except Exception as error:
        raise _FetchError(error) from error
    if checksum != record.sha256:
        raise _FetchError("the download does not have the published checksum")
    return scratch / "package" / "site-packages" / package


def _fetch(package: str, folder: Path, monitor: Monitor) -> None:
    monitor.progress(f"fetching {package}", 0)
    log.info("fetching the spaCy pipeline %s into %s", package, folder)
    try:
        with building(folder) as partial:
            for entry in asyncio.run(_download(package, partial.parent, monitor)).iterdir():
                entry.rename(partial / entry.name)
    except (_FetchError, OSError) as error:
        raise InputError(
            f"The spaCy pipeline {package} is not installed, and could not be fetched ({error}). Try again with a "
            f"network connection and a writable VERBSENSE_CACHE_DIR, install the pipeline, or name its folder: "
            f"VERBSENSE_PIPELINES={package}=FOLDER."
        ) from error
