"""A taxonomy of nouns: `noun<TAB>top/middle/fine`, a line for each sense."""

from collections.abc import Iterator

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
    """The path may also be spread over columns, a level in each."""
    paths: dict[tuple[str, ...], tuple[str, ...]] = {}
    started, order = False, 1
    for place, row in rows:
        cells = [name for cell in row if cell is not None and (name := str(cell).strip())][::order]
        if not cells:
            continue
        if not started and len(cells) == 1:
            report.skip("a title or comment", place)
            continue
        heads = {cell.lower() for cell in cells}
        if not started and heads & _NOUN_HEADS and heads & _PATH_HEADS:
            started, order = True, 1 if cells[0].lower() in _NOUN_HEADS else -1
            continue
        started = True
        if len(cells) == 1 and cells[0].startswith("#"):
            report.skip("a title or comment", place)
            continue
        path = tuple(level for level in map(str.strip, "/".join(cells[1:]).split("/")) if level)
        if not path:
            raise InputError(f"{place}: a noun with no category. Write noun<TAB>top/middle/fine.")
        memory.spend(200 + len(cells[0]) + (0 if path in paths else sum(60 + len(level) for level in path)), place)
        taxonomy.setdefault(cells[0], []).append(paths.setdefault(path, path))
        report.read += 1
