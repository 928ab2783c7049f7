"""Stored files, in a local folder or behind an fsspec URL. A file appears whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any, Protocol

import fsspec

from core.errors import InputError
from core.store.errors import StorageError
from core.store.tables import new_id

_CHUNK = 8 * 2**20


class Files(Protocol):
    """A path is `folder/name`, and a folder is named after the resource or job that owns it."""

    def open(self, path: str) -> IO[bytes]:
        """A seekable local file, which stays readable if the stored one is removed."""

    def create(self, path: str, scratch: str | None = None) -> AbstractContextManager[IO[bytes]]:
        """A file to write. A killed writer leaves litter only in the folder `scratch`."""

    def remove(self, path: str) -> None:
        """Remove a file or a folder, if it is there."""


class LocalFiles:
    def __init__(self, root: Path) -> None:
        self.root = root

    def open(self, path: str) -> IO[bytes]:
        return (self.root / path).open("rb")

    @contextmanager
    def create(self, path: str, scratch: str | None = None) -> Iterator[IO[bytes]]:
        final = self.root / path
        partial = (self.root / scratch if scratch else final.parent) / f"{new_id()}.partial"
        partial.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            final.parent.mkdir(exist_ok=True)
            partial.replace(final)
        finally:
            partial.unlink(missing_ok=True)
        for folder in (final.parent, self.root):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def remove(self, path: str) -> None:
        place = self.root / path
        with suppress(FileNotFoundError):
            shutil.rmtree(place) if place.is_dir() else place.unlink()


class RemoteFiles:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        try:
            fsspec.get_filesystem_class(fsspec.core.split_protocol(url)[0])
        except ValueError as error:
            raise InputError(f"VERBSENSE_STORAGE_URL: {error}. Give a folder, or s3://BUCKET/PREFIX.") from error

    @contextmanager
    def _reach(self, path: str) -> Iterator[tuple[Any, str]]:
        # fsspec keeps a client for each process. Listings are not cached, as other machines write too.
        try:
            yield fsspec.url_to_fs(f"{self.url}/{path}", use_listings_cache=False)
        except FileNotFoundError:
            raise
        except Exception as error:  # Each back end has its own kinds.
            if getattr(error, "errno", None) == errno.ENOSPC:  # Of the local disk that holds the copy.
                raise
            raise StorageError(f"The storage failed: {error}") from error

    def open(self, path: str) -> IO[bytes]:
        copy = TemporaryFile()  # noqa: SIM115
        with self._reach(path) as (system, place), system.open(place, "rb", cache_type="none") as source:
            shutil.copyfileobj(source, copy, _CHUNK)
        copy.seek(0)
        return copy

    @contextmanager
    def create(self, path: str, scratch: str | None = None) -> Iterator[IO[bytes]]:
        with NamedTemporaryFile() as file:
            yield file
            file.flush()
            with self._reach(path) as (system, place):
                system.put_file(file.name, place)

    def remove(self, path: str) -> None:
        with suppress(FileNotFoundError), self._reach(path) as (system, place):
            system.rm(place, recursive=True)


def files_at(url: str) -> Files:
    protocol, path = fsspec.core.split_protocol(url)
    return LocalFiles(Path(path).expanduser().absolute()) if protocol in (None, "file") else RemoteFiles(url)
