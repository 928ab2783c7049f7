"""A taxonomy of nouns: `noun<TAB>top/middle/fine`, a line for each sense."""

from collections.abc import Iterator
from unicodedata import normalize

from core.errors import InputError
from core.formats import xlsx
from core.formats.report import Report
from core.formats.sources import Budget, Source
from core.formats.tables import Rows, delimited_rows
from core.formats.text import Text
from core.lexical.taxonomy import Taxonomy

_NOUN_HEADS = {"noun", "nouns", "word", "lemma", "名词", "词", "词语"}
_PATH_HEADS = {"path", "category", "categories", "class", "taxonomy", "top/middle/fine", "类别", "路径", "语义类"}


def taxonomy_rows(source: Source, language: str, report: Report) -> Iterator[Rows]:
    """The rows of each sheet of a workbook, or of a text file, split at the delimiter that most of its lines have."""
    if source.suffix == ".xlsx":
        yield from (rows for _, rows in xlsx.sheets(source))
        report.add_file(source.name, "xlsx")
        return
    text = Text(source, language, report)
    lines = text.head.split("\n")[:200]
    yield delimited_rows(text, max("\t;,", key=lambda delimiter: sum(delimiter in line for line in lines)))
    report.add_file(source.name, "table", text.encoding)


def add_senses(taxonomy: Taxonomy, rows: Rows, memory: Budget, report: Report) -> None:
    paths: dict[tuple[str, ...], tuple[str, ...]] = {}
    reversed_rows = count = 0
    for place, noun, levels in _senses(rows, report):
        path = tuple(level for level in map(str.strip, levels.split("/")) if level)
        if not noun or not path:
            raise InputError(f"{place}: the noun or its category is missing. Write noun<TAB>top/middle/fine.")
        count, reversed_rows = count + 1, reversed_rows + ("/" in noun and len(path) == 1)
        if reversed_rows == count == 3:
            raise InputError(f"{place}: the paths come before the nouns. Swap the columns, or head them path and noun.")
        memory.spend(200 + len(noun) + (0 if path in paths else sum(60 + len(level) for level in path)), place)
        taxonomy.setdefault(noun, []).append(paths.setdefault(path, path))
    report.read += count


def _senses(rows: Rows, report: Report) -> Iterator[tuple[str, str, str]]:
    """Without a header that names the path's column, the path may be spread over columns, a level in each."""
    started, noun_column, path_column = False, 0, None
    for place, row in rows:
        cells = ["" if cell is None else normalize("NFC", str(cell).strip()) for cell in row]
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and (not started or filled[0].startswith(("#", "```"))):
            report.skip("a title or comment", place)
        elif filled and not started and (columns := _header([cell.lower() for cell in cells])):
            started, (noun_column, path_column) = True, columns
        elif filled:
            started = True
            cells += [""] * (max(noun_column, path_column or 0) + 2 - len(cells))
            levels = cells[noun_column + 1 :] if path_column is None else [cells[path_column]]
            if "/" in levels[0] and any(levels[1:]):
                report.note("the cells after the path are not used", place)
                del levels[1:]
            yield place, cells[noun_column], "/".join(levels)


def _header(heads: list[str]) -> tuple[int, int | None] | None:
    noun = next((column for column, head in enumerate(heads) if head in _NOUN_HEADS), None)
    path = next((column for column, head in enumerate(heads) if head in _PATH_HEADS), None)
    spread = any(head.startswith(("level", "top")) for head in heads)
    return (noun, path) if noun is not None and (path is not None or spread) else None
