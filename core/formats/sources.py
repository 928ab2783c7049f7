"""The files in an upload, out of their gzip and zip wrappers and within the limits on size."""

import gzip
import io
import lzma
import re
import struct
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from core import limits
from core.errors import InputError, LimitError
from core.formats.report import Report

_GZIP, _ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_UNREADABLE = {
    rb"%PDF-": "a PDF; save its text as plain text",
    rb"\xd0\xcf\x11\xe0": "an old Office file, or one with a password; save it as .xlsx, CSV or plain text",
    rb"\{\\rtf": "rich text; save it as plain text",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "compressed in a way that is not read; use gzip or zip",
    rb"(?s).{257}ustar[\0 ]": "a tar archive; use zip",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image; upload text",
    rb"PAR1[\0-\x1f]": "a Parquet file; save it as JSON Lines or CSV",
}
_STRAY = re.compile(
    r"(^|/)(__MACOSX/|\.[^./]|~\$)|~$|(^|/)(readme|licen[cs]e|copying|changelog)([._-][^/]*)?$", re.IGNORECASE
)
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, struct.error)
_DIRECTORY_BYTES_A_MEMBER = 512
_BEST_RATIO, _TEXT_RATIO = 1032, 30  # The most that Deflate can compress anything, and real text.


@dataclass
class Source:
    """One file. It can be read only until the next one is asked for."""

    name: str
    stream: IO[bytes]
    archived: bool = False

    @property
    def suffix(self) -> str:
        return _suffix(self.name)

    def line(self, number: int) -> str:
        return f"{self.name}, line {number}"

    def whole(self) -> bytes:
        """For a format that cannot be streamed."""
        budget, data = Budget(limits.TABLE_BYTES), io.BytesIO()
        while block := self.stream.read(2**20):
            budget.spend(len(block), self.name)
            data.write(block)
        return data.getvalue()


class Budget:
    """The bytes that an upload may still expand to."""

    def __init__(self, limit: int, state: str = "once decompressed") -> None:
        self.limit = self.left = limit
        self._state = state

    @classmethod
    def of_memory(cls) -> "Budget":
        """For what is held whole. A short row takes far more room as objects than it does in the file."""
        return cls(limits.TABLE_BYTES, "in memory")

    def spend(self, count: int, name: str) -> None:
        self.left -= count
        if self.left < 0:
            raise LimitError(f"{name}: more than {self.limit:,} bytes {self._state}. Split it into smaller uploads.")


class _Metered(io.RawIOBase):
    def __init__(self, stream: Any, name: str, budget: Budget) -> None:
        self._stream, self._name, self._budget = stream, name, budget

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _undamaged(self._name):
            data = self._stream.read(len(buffer))
        self._budget.spend(len(data), self._name)
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _undamaged(name: str, *also: type[Exception]) -> Iterator[None]:
    damage: tuple[type[Exception], ...] = (*_DAMAGE, *also)
    try:
        yield
    except damage as error:
        raise InputError(f"{name}: the archive is damaged or cut short ({error}). Upload it again.") from error


def sources(file: IO[bytes], filename: str, report: Report, limit: int, suffixes: Collection[str]) -> Iterator[Source]:
    """Each file of the upload. Members of a zip come in order of name, and only those with one of `suffixes`."""
    name, budget = printable(filename), Budget(limit)
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    zipped = file.read(4) in _ZIP
    file.seek(0)
    if not zipped:
        Budget(limit).spend(size, name)
        _probe(file, size, name, limit)
        yield Source(name, _unwrapped(file, name, budget))
        return
    archive = open_zip(file, name, limit)
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        file.seek(0)
        yield Source(name if _suffix(name) == ".xlsx" else f"{name}.xlsx", file)
        return
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(f"{name}: this kind of office document is not read. Save it as plain text, CSV or .xlsx.")
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        inner = printable(member.filename.replace("\\", "/"))
        if inner.endswith("/"):
            continue
        if _STRAY.search(inner) or _suffix(inner) not in suffixes:
            report.skip("not a file of a kind that this upload takes", inner)
            continue
        with _undamaged(inner, NotImplementedError, ValueError, OverflowError):
            stream = archive.open(member)
        with stream:
            yield Source(inner, _unwrapped(stream, inner, budget), archived=True)


def _probe(file: IO[bytes], size: int, name: str, limit: int) -> None:
    """gzip does not state its size, so one that could be too large is measured before anything is kept from it.

    Past TABLE_BYTES, the rest is taken to expand as the beginning did, if that is far more than text does.
    """
    if size * _BEST_RATIO > limit and file.read(2) == _GZIP:
        file.seek(0)
        budget, stream = Budget(limit), gzip.GzipFile(fileobj=file)
        with _undamaged(name):
            while stream.tell() <= limits.TABLE_BYTES and (block := stream.read(2**20)):
                budget.spend(len(block), name)
        if (ratio := stream.tell() / file.tell()) > _TEXT_RATIO:
            Budget(limit).spend(round(ratio * size), name)
    file.seek(0)


def open_zip(file: IO[bytes], name: str, limit: int) -> zipfile.ZipFile:
    """Refuse from its directory alone a zip that is past a limit. `zipfile` holds members to their stated sizes."""
    too_many = LimitError(f"{name}: more than {limits.ARCHIVE_MEMBERS:,} files in one archive. Join or split them.")
    with _undamaged(name, NotImplementedError, ValueError, OverflowError):
        # ZipFile would load the whole directory before its members could be counted.
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
        if end and (end[4] > limits.ARCHIVE_MEMBERS or end[5] > limits.ARCHIVE_MEMBERS * _DIRECTORY_BYTES_A_MEMBER):
            raise too_many
        archive = zipfile.ZipFile(file)
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_MEMBERS:
        raise too_many
    Budget(limit).spend(sum(member.file_size for member in members), name)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{name}: the archive has a password. Zip the files again without one.")
    if any(member.header_offset < 0 for member in members):
        raise InputError(f"{name}: the archive is damaged. Upload it again.")
    # zipfile inflates bzip2 and LZMA a whole block at a time, which no limit could interrupt.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(f"{name}: the archive uses an unusual compression method. Zip it again with Deflate.")
    return archive


def _unwrapped(stream: Any, name: str, budget: Budget) -> IO[bytes]:
    plain = io.BufferedReader(_Metered(stream, name, budget), 2**16)
    if plain.peek(2).startswith(_GZIP):
        plain = io.BufferedReader(_Metered(gzip.GzipFile(fileobj=plain), name, budget), 2**16)
    head = plain.peek(512)
    if head.startswith((_GZIP, *_ZIP)) and _suffix(name) != ".xlsx":
        raise InputError(f"{name}: an archive inside an archive. Unpack the inner one.")
    for magic, what in _UNREADABLE.items():
        if re.match(magic, head):
            raise InputError(f"{name}: this is {what}.")
    return plain


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def printable(name: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in name[-200:]) or "upload"
