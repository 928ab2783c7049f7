"""Where a pipeline's files come from: a folder or a package that the operator names, or conda-forge."""

import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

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


def _download(package: str, scratch: Path, monitor: Monitor) -> Path:
    spec = f"spacy-model-{package} {SPACY_SERIES}.*"
    command = [sys.executable, "-P", str(Path(__file__).with_name("fetching.py")), spec, str(scratch)]
    errors = scratch / "errors"
    logged = 0.0
    with errors.open("wb") as file, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=file) as fetcher:
        for line in fetcher.stdout or ():
            done, size = map(int, line.split())
            monitor.progress(f"fetching {package}", min(done / size, 1))
            if done == size or time.monotonic() - logged > 2:
                logged = time.monotonic()
                log.info("fetching %s: %.0f of %.0f MB", package, done / 1e6, size / 1e6)
    if fetcher.returncode:
        raise OSError(errors.read_text(errors="replace").strip())
    return scratch / "package" / "site-packages" / package


def _fetch(package: str, folder: Path, monitor: Monitor) -> None:
    monitor.progress(f"fetching {package}", 0)
    log.info("fetching the spaCy pipeline %s into %s", package, folder)
    try:
        with building(folder) as partial:
            for entry in _download(package, partial.parent, monitor).iterdir():
                entry.rename(partial / entry.name)
    except OSError as error:
        raise InputError(
            f"The spaCy pipeline {package} is not installed, and could not be fetched ({error}). Try again with a "
            f"network connection and a writable VERBSENSE_CACHE_DIR, install the pipeline, or name its folder: "
            f"VERBSENSE_PIPELINES={package}=FOLDER."
        ) from error
