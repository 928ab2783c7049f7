"""One file of a corpus, in any format, as paragraphs or parsed sentences."""

from collections.abc import Collection, Iterator

from core import limits
from core.errors import InputError
from core.formats import conllu, docbin, xlsx
from core.formats.cells import Cells
from core.formats.kinds import FORMATS, format_of, json_records
from core.formats.plain import paragraphs
from core.formats.report import Report, quoted
from core.formats.seed_rows import COLUMNS, Labelled
from core.formats.sources import Source
from core.formats.tables import delimited_rows, header_delimiter, records
from core.formats.text import Text
from core.parsing.parse import Parse

SUFFIXES = {*FORMATS, "", ".txt", ".text", ".spacy", ".docbin", ".xlsx"}


def items(source: Source, language: str, report: Report) -> Iterator[str | Parse]:
    if source.suffix in (".spacy", ".docbin"):
        yield from docbin.items(source, language, report)
        report.add_file(source.name, "docbin")
        return
    if source.suffix == ".xlsx":
        yield from _texts(xlsx.workbook_records(source, _is_header, COLUMNS, report), report)
        report.add_file(source.name, "xlsx")
        return
    text = Text(source, language, report)
    kind = format_of(text, _is_header)
    if kind == "json":
        yield from _texts(json_records(text), report)
    elif kind == "conllu":
        for sentence in conllu.sentences(text.lines(), language, text.line):
            yield sentence.parse if sentence.parsed else sentence.parse.text
    elif kind == "table":
        yield from _table(text, report)
    elif kind == "text":
        yield from paragraphs(text)
    else:
        raise InputError(f"{text.name}: a {kind} file is not a corpus. Zip SemLink and its trees, and upload as seeds.")
    report.add_file(source.name, kind, text.encoding)


def _is_header(names: Collection[str]) -> bool:
    return "text" in names


def _table(text: Text, report: Report) -> Iterator[str]:
    if delimiter := header_delimiter(text, _is_header):
        return _texts(records(delimited_rows(text, delimiter), _is_header, COLUMNS, report), report)
    if text.source.archived:
        report.skip("a table with no column headed `text`", text.name)
        return iter(())
    first = text.head.lstrip().partition("\n")[0]
    raise InputError(f"{text.name}: no column is headed `text` or `sentence`; line 1 is {quoted(first)}. Add a header.")


def _texts(rows: Labelled, report: Report) -> Iterator[str]:
    before = None
    for place, row in rows:
        if "text" not in row:
            raise InputError(f"{place}: the row has no `text`. Its keys are {quoted(', '.join(row))}.")
        try:
            text = Cells(row, place, report).text("text", limits.LINE_CHARACTERS)
        except InputError as error:
            raise type(error)(f"{place}: {error}") from error
        if text is None:
            report.skip("the text is empty", place)
        elif text == before and "start" in row and "label" in row:
            report.skip("labels another verb in the sentence of the row before, which was read once", place)
        else:
            yield text
        before = text
