"""Converts a pipeline once and keeps the result, so that later starts need not import spaCy."""

import hashlib
import logging
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from core.arrays import Arrays, read_arrays, write_arrays
from core.parsing.fast.engine import FastEngine
from core.parsing.fast.export import UnsupportedError, export
from core.parsing.plain import load_spacy
from core.parsing.sources import building, cache_folder

FORMAT = 1

log = logging.getLogger(__name__)


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{FORMAT} {version('spacy')}".encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder).parts[0] not in ("ner", "senter", "__pycache__"):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]


def _convert(folder: Path, kept: Path) -> Arrays:
    arrays = export(load_spacy(folder))
    # Where the cache cannot be written, the next start converts again.
    with suppress(OSError), building(kept) as partial, (partial / "arrays.npz").open("wb") as file:
        write_arrays(file, arrays)
    return arrays


def load_engine(folder: Path) -> FastEngine | None:
    """None for a pipeline that only spaCy can run."""
    kept = cache_folder() / "converted" / _fingerprint(folder)
    if kept.is_dir():
        with (kept / "arrays.npz").open("rb") as file:
            return FastEngine(read_arrays(file))
    try:
        return FastEngine(_convert(folder, kept))
    except UnsupportedError as error:
        log.info("%s runs in spaCy itself, which is slower, because of %s", folder.name, error)
        return None
