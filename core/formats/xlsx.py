"""Excel workbooks."""

import io
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any
from xml.parsers import expat

from core import limits
from core.errors import InputError, LimitError
from core.formats.report import Report, quoted
from core.formats.sources import Source, open_zip
from core.formats.tables import Rows, records

_ROWS, _COLUMNS = 2**20, 256  # All the rows that Excel has.
_MOST_ELEMENTS = 500_000  # In a row, or in a part of the workbook that openpyxl holds whole.
_MOST_STRINGS = 4 * _ROWS
_ROW, _STRING = ["worksheet", "sheetData", "row"], ["sst", "si"]


def workbook_records(
    source: Source, is_header: Callable[[Collection[str]], bool], known: Collection[str], report: Report
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The rows of every sheet that has a header."""
    for name, rows in sheets(source):
        empty = True
        for record in records(rows, is_header, known, report):
            empty = False
            yield record
        if empty:
            report.skip("a sheet with no rows under a known header", name)


def sheets(source: Source) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    file = source.stream if source.stream.seekable() else io.BytesIO(source.whole())
    with _readable(source.name):
        _check_size(file, source.name)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        found = [(f"{source.name}, sheet {quoted(sheet.title)}", sheet) for sheet in workbook.worksheets]
    for name, sheet in found:
        yield name, _rows(sheet, name)


def _rows(sheet: Any, name: str) -> Rows:
    with _readable(name):
        sheet.reset_dimensions()  # Some programs record a wrong size, and rows past it would be lost.
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > _ROWS or (len(row) > _COLUMNS and any(cell.value is not None for cell in row[_COLUMNS:])):
                raise LimitError(f"{name}, row {number}: past {_ROWS:,} rows or {_COLUMNS} columns. Split the sheet.")
            if row:
                yield f"{name}, row {number}", [_shown(cell) for cell in row[:_COLUMNS]]


def _shown(cell: Any) -> Any:
    """A number keeps the decimals that its format shows, as the class 9.10 is not the class 9.1."""
    if isinstance(cell.value, float) and cell.number_format == "0.00" and round(cell.value, 2) == cell.value:
        return f"{cell.value:.2f}"
    return cell.value.replace("_x000D_", "\r") if isinstance(cell.value, str) else cell.value


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets whatever a damaged part raises go through.
        raise InputError(
            f"{name}: not a readable .xlsx workbook ({quoted(error)}). Save it again, or as CSV."
        ) from error


def _check_size(file: IO[bytes], name: str) -> None:
    """openpyxl builds objects many times the size of their XML, so the XML is counted first."""
    archive = open_zip(file, name, limits.TABLE_BYTES)
    counter = _Counter(name)
    for member in archive.infolist():
        with archive.open(member) as stream:
            counter.count(stream, streamed="/worksheets/" in member.filename or "/sharedStrings" in member.filename)


class _Counter:
    """Counts what openpyxl will hold at once: everything but the inside of finished rows and shared strings."""

    def __init__(self, name: str) -> None:
        self._name, self._streamed = name, False
        self._path: list[str] = []
        self._held = self._strings = self._unit = self._since = 0

    def count(self, stream: IO[bytes], streamed: bool) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        self._since = 0
        self._path, self._streamed = [], streamed
        try:
            while block := stream.read(2**18):
                self._since += len(block)
                parser.Parse(block)
                if self._since > 4 * limits.LINE_CHARACTERS:
                    raise LimitError(f"{self._name}: a cell longer than {limits.LINE_CHARACTERS:,} characters.")
        except expat.ExpatError:
            return  # A picture, or damage that openpyxl will meet at the same place.

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag.rpartition(":")[2])
        self._since = 0
        if self._streamed and (self._path[:3] == _ROW or self._path[:2] == _STRING):
            self._unit += 1
        elif self._path[:2] != ["calcChain", "c"]:
            self._held += 1 + len(attributes) // 16
        if self._held + self._unit > _MOST_ELEMENTS or self._strings > _MOST_STRINGS or len(self._path) > 64:
            raise LimitError(f"{self._name}: the workbook is too large or too intricate to read. Save it as CSV.")

    def _end(self, tag: str) -> None:
        if self._path in (_ROW, _STRING):
            self._unit, self._strings = 0, self._strings + 1
        self._path.pop()

    def _doctype(self, *_: object) -> None:
        raise InputError(f"{self._name}: a part of the workbook declares XML entities. Save it again, or as CSV.")
