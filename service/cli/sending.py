"""Files on their way to the service."""

import shutil
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import click

from service.cli.client import Client
from service.cli.exits import Exit, Failure
from service.cli.progress import bar, follow
from service.cli.terminal import plain, say

_PLACES_SHOWN = 3


@contextmanager
def _opened(name: str) -> Iterator[tuple[IO[bytes], str]]:
    """A seekable file and its name. A folder goes as a zip, and `-` is standard input."""
    path = Path(name)
    if name != "-" and path.is_file():
        with path.open("rb") as file:
            yield file, path.name
        return
    with TemporaryFile() as spool:
        if name != "-" and path.is_dir():
            with zipfile.ZipFile(spool, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                for file_path in sorted(filter(Path.is_file, path.rglob("*"))):
                    inner = file_path.relative_to(path)
                    if not any(part.startswith(".") for part in inner.parts):
                        archive.write(file_path, inner.as_posix().encode(errors="replace").decode())
            yield spool, f"{path.resolve().name}.zip"
        else:
            with click.open_file(name, "rb") as stream:
                shutil.copyfileobj(stream, spool)
            yield spool, "stdin" if name == "-" else path.name


class Sender:
    """Uploads for one command, and tells what the service read."""

    def __init__(self, client: Client, language: str | None, pipeline: str | None) -> None:
        self.client, self.language, self.pipeline = client, language, pipeline
        self._extracting: list[dict[str, Any]] = []

    def upload(self, collection: str, path: str, name: str | None = None) -> dict[str, Any]:
        query = {"name": name}
        if collection != "models":
            query["language"] = self.language
        if collection in ("corpora", "seeds"):
            query["pipeline"] = self.pipeline
        with _opened(path) as (file, filename), bar() as update:
            size = file.seek(0, 2)

            def content() -> Iterator[bytes]:
                file.seek(0)
                while block := file.read(min(2**20, size - file.tell())):
                    if sys.stderr.isatty():
                        update(
                            f"{filename}: {'uploading' if file.tell() < size else 'reading'}", file.tell() / size, None
                        )
                    yield block

            resource = self.client.send(collection, content, size, filename=plain(filename)[-200:], **query)
        if resource["status"] == "extracting":
            self._extracting.append(resource)
        else:
            _tell(resource)
        return resource

    def check(self, sources: list[tuple[str, str]]) -> None:
        """Before anything is sent: each is a file or an id. An id's language is that of the files, if none is named."""
        for collection, source in sources:
            if not _is_local(source):
                try:
                    language = self.client.get(collection, source)["language"]
                except Failure as failure:
                    if failure.exit_code != Exit.REFUSED:
                        raise
                    raise click.UsageError(
                        f"{source!r} is neither a file nor an id in the service's {collection}."
                    ) from None
                if collection in ("corpora", "seeds"):
                    self.language = self.language or language

    def id_of(self, collection: str, source: str) -> str:
        return self.upload(collection, source)["id"] if _is_local(source) else source

    def finish(self) -> None:
        """Wait until the corpora have been extracted."""
        for corpus in self._extracting:
            follow(self.client, corpus["job"], corpus["name"])
            _tell(self.client.get("corpora", corpus["id"]))
        self._extracting.clear()


def _is_local(source: str) -> bool:
    return source == "-" or Path(source).exists()


def _tell(resource: dict[str, Any]) -> None:
    if not (report := resource.get("report")):
        return
    verbs = f", {resource['instances']:,} verb instances" if "instances" in resource else ""
    say(f"{resource['name']}: read {report['read']:,}, skipped {report['skipped']:,}{verbs} ({resource['id']})")
    for word, remarks in (("skipped", report["reasons"]), ("note", report["notes"])):
        for remark in remarks:
            say(f"  {word} ({remark['count']:,}): {remark['reason']}")
            for place in remark["places"][:_PLACES_SHOWN]:
                say(f"    {place}")
