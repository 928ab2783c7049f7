"""Which format a text file is in: by its name where that is telling, and otherwise by how it begins."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from core.errors import InputError
from core.formats.json_rows import json_rows
from core.formats.tables import DELIMITERS, column_names
from core.formats.text import Text

FORMATS = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".conllu": "conllu",
    ".conll": "conllu",
    ".csv": "table",
    ".tsv": "table",
    ".tab": "table",
}
_BEGINNINGS = {
    "json": re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "conllu": re.compile(r"\s*(#.*\n)*+1(-\d+)?(\t[^\t\n]+){9}$", re.MULTILINE),
    "semlink": re.compile(r"\s*\S+ \d+ \d+ \S+ \S+-v \S+ "),
    "treebank": re.compile(r"(\s*\*x\*.*\n)*+\s*\(\s*(TOP|ROOT)?\s*\([A-Z][A-Z0-9=-]*\s+\("),
}


def format_of(text: Text, is_header: Callable[[Collection[str]], bool]) -> str:
    """One of FORMATS' values, `semlink`, `treebank` or `text`."""
    if named := FORMATS.get(text.source.suffix):
        return named
    for name, beginning in _BEGINNINGS.items():
        if beginning.match(text.head):
            return name
    # Spreadsheets save tables as .txt too. Prose may have a line such as "Text, images, sound", so the test is strict.
    first, second, *_ = [*text.head.lstrip().split("\n", 2), ""]
    for delimiter in DELIMITERS:
        names = column_names(name.strip('"') for name in first.split(delimiter))
        terse = all(name.count("_") < 3 and not name.endswith((".", "!", "?")) for name in names)
        if terse and delimiter in first and delimiter in second and f"{delimiter} " not in first and is_header(names):
            return "table"
    return "text"


def json_records(text: Text) -> Iterator[tuple[str, dict[str, Any]]]:
    """JSON rows by column name, as a table's are. A bare string is a row's text."""
    last = nth = 0
    keys: tuple[str, ...] = ()
    names: list[str] = []
    for line, row in json_rows(text):
        last, nth = line, nth + 1 if line == last else 1
        place = text.line(line) if nth == 1 else f"{text.line(line)}, row {nth}"
        if isinstance(row, str):
            row = {"text": row}
        elif not isinstance(row, dict):
            raise InputError(f'{place}: a row must be a JSON object, such as {{"text": "We sold the car."}}.')
        if tuple(row) != keys:
            keys, names = tuple(row), column_names(row)
        yield place, dict(zip(names, row.values(), strict=True))
