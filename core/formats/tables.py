"""CSV and TSV, and the header that names a table's columns."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from core import limits
from core.errors import InputError
from core.formats.report import Report, quoted
from core.formats.text import Text

Rows = Iterable[tuple[str, list[Any]]]
"""Each row's place in the upload, and its cells."""

DELIMITERS = "\t,;|"
_HEADER_WITHIN = 50
_SYNONYMS = {
    "text": "sentence sentences example context content paragraph 句子 文本 例句",
    "label": "class verbnet_class vn_class vnclass verb_class sense 标签 类别 义项",
    "start": "begin start_char char_start start_offset",
    "end": "end_char char_end end_offset",
    "verb": "predicate target 动词",
    "word": "form token verb_form",
}
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r\n]")
_WHOLE_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')

csv.field_size_limit(limits.LINE_CHARACTERS)


@lru_cache(maxsize=1024)
def _lowered(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def column_names(heads: Iterable[Any]) -> list[str]:
    """What each heading means, whatever its case. Of a column's names, the first that is present counts."""
    names = [_lowered(str(head)[:100]) if head is not None else "" for head in heads]
    present = set(names)
    chosen = {
        synonym: column
        for column, synonyms in _SYNONYMS.items()
        if column not in present and (synonym := next(filter(present.__contains__, synonyms.split()), None))
    }
    return [chosen.get(name, name) for name in names]


def guarded(cell: str) -> str:
    """A spreadsheet takes a cell for text, and never for a formula, if it begins with an apostrophe."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: Any) -> Any:
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell) else cell


def header_delimiter(text: Text, is_header: Callable[[Collection[str]], bool]) -> str | None:
    """The delimiter under which one of the first lines is a header, with a space if the header has one after it."""
    lines = [line[:10_000] for line in text.head.split("\n") if line.strip(DELIMITERS + " ")][:_HEADER_WITHIN]
    order = DELIMITERS if text.source.suffix != ".csv" else sorted(DELIMITERS, key=lambda each: each != ",")
    for line in lines:
        for delimiter in order:
            if is_header(names := column_names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))):
                if len(names) == 1 and delimiter == ",":
                    return "\0"  # One column, in which people leave commas unquoted.
                return f"{delimiter} " if f"{delimiter} " in line else delimiter
    return None


def delimited_rows(text: Text, delimiter: str) -> Rows:
    return _tab_rows(text) if delimiter[0] == "\t" else _csv_rows(text, delimiter)


def _csv_rows(text: Text, delimiter: str) -> Rows:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        size = 0
        for line in text.lines():
            size = size + len(line) if reader.line_num >= first else len(line)
            if size > limits.LINE_CHARACTERS:
                raise csv.Error
            yield line.rstrip("\x1a") + "\n"
        ended = True

    reader, first = csv.reader(lines(), delimiter=delimiter[0], skipinitialspace=len(delimiter) > 1), 1
    try:
        for row in reader:
            if ended:
                raise csv.Error
            yield text.line(first), row
            first = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{text.line(first)}: a quotation mark opens a cell and none closes it. Close it, and double any inside."
        ) from error


def _tab_rows(text: Text) -> Rows:
    """Spreadsheets quote a TSV cell as in CSV, and scripts do not: a cell is unquoted only if it is wholly quoted."""
    lines = enumerate(text.lines(), 1)
    ahead: list[tuple[int, str]] = []
    while item := (ahead.pop(0) if ahead else next(lines, None)):
        number, line = item
        cells = line.rstrip("\x1a").split("\t")
        if cells[-1].startswith('"') and cells[-1].count('"') % 2:  # A line break inside a cell, perhaps.
            while len(ahead) < 20 and (following := next(lines, None)):
                ahead.append(following)
            cell = cells[-1]
            for used, (_, more) in enumerate(ahead, 1):
                piece, *rest = more.split("\t")
                cell += "\n" + piece
                if _WHOLE_QUOTED.fullmatch(cell):
                    cells[-1:] = [cell, *rest]
                    del ahead[:used]
                    break
                if rest or cell.count('"') % 2 == 0:
                    break
        if '"' in line:
            cells = [cell[1:-1].replace('""', '"') if _WHOLE_QUOTED.fullmatch(cell) else cell for cell in cells]
        yield text.line(number), cells


def records(
    rows: Rows, is_header: Callable[[Collection[str]], bool], known: Collection[str], report: Report
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The rows below the header, by column name. Gives nothing where there is no header."""
    header: list[Any] = []
    names: list[str] = []
    above: list[str] = []
    for place, cells in rows:
        filled = [index for index, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        if not filled:
            continue
        if not names:
            if is_header(found := column_names(cells)):
                header, names = cells, found
                _check_header(names, known, place, report)
                for title in above:
                    report.skip("above the header", title)
            elif len(above) == _HEADER_WITHIN:
                return
            above.append(place)
        elif cells == header or cells == ["```"]:
            report.skip("the header again, or a code fence", place)
        elif filled[-1] >= len(names):
            raise InputError(
                f"{place}: {filled[-1] + 1} cells under {len(names)} headings. "
                "Put quotation marks around a cell that holds the delimiter."
            )
        else:
            if "cluster" in names:  # Exported assignments, come back as seeds.
                cells = list(map(unguarded, cells))
            yield place, dict.fromkeys(names) | {names[index]: cells[index] for index in filled}


def _check_header(names: list[str], known: Collection[str], place: str, report: Report) -> None:
    for name in known:
        if names.count(name) > 1:
            raise InputError(f"{place}: two columns give the {name}. Rename or remove one.")
    for name in names:
        if name and name not in known:
            report.note("a column that is not used", f"{place}: {quoted(name)}")
