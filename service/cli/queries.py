"""Files and standard input as the `sentences` of POST /predict."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from core import limits
from core.errors import InputError
from core.formats.kinds import format_of, json_records
from core.formats.report import Report
from core.formats.sources import Source, sources
from core.formats.text import Text
from service.cli.terminal import say

_GROUP = 2_000


class _Arriving:
    """Reads give what has arrived, so that a program at the other end of a pipe gets its answers at once."""

    def __init__(self, stream: Any) -> None:
        self._stream, self.readline = stream, stream.readline

    def read(self, size: int) -> bytes:
        return self._stream.read1(size)


def query_groups(files: Iterable[str], language: str) -> Iterator[list[Any]]:
    """Queries in order, as many at a time as are at hand."""
    report = Report()
    for name in files:
        if name == "-" or not Path(name).is_file():
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as stream:
                arriving: Any = _Arriving(stream)
                yield from _piped(Text(Source("standard input" if name == "-" else name, arriving), language, report))
        else:
            yield from _groups(_filed(Path(name), language, report))
    for remark in report.reasons:
        say(f"skipped ({remark.count:,}): {remark.reason}: {remark.places[0]}")


def _piped(text: Text) -> Iterator[list[Any]]:
    kind = format_of(text, lambda _names: False)
    if kind == "json":
        return _groups(_rows(text))
    return _groups(_parsed(text)) if kind == "conllu" else text.batches()


def _filed(path: Path, language: str, report: Report) -> Iterator[Any]:
    from core.formats import corpora

    with path.open("rb") as file:
        for source in sources(file, path.name, report, limits.DECOMPRESSED_BYTES, corpora.SUFFIXES):
            if source.suffix in (".jsonl", ".ndjson", ".json"):
                yield from _rows(Text(source, language, report))
            else:
                yield from map(_query, corpora.items(source, language, report))


def _rows(text: Text) -> Iterator[Any]:
    """A labelled row asks about its own verb."""
    for place, row in json_records(text):
        if not isinstance(row.get("text"), str):
            raise InputError(f"{place}: the row has no `text`.")
        labelled = [{"start": row["start"], "end": row.get("end")}] if row.get("start") is not None else None
        yield {"text": row["text"], "targets": row.get("targets", labelled)}


def _parsed(text: Text) -> Iterator[Any]:
    from core.formats.conllu import sentences

    for sentence in sentences(text.lines(), text.language, text.line):
        yield _query(sentence.parse if sentence.parsed else sentence.parse.text)


def _query(item: Any) -> Any:
    from core.formats.conllu_writing import format_conllu

    return item if isinstance(item, str) else {"conllu": format_conllu(item, {})}


def _groups(queries: Iterator[Any]) -> Iterator[list[Any]]:
    while group := list(islice(queries, _GROUP)):
        yield group
