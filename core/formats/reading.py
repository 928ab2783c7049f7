"""Uploads, read. Each reader takes a seekable binary file, fills in a Report, and raises InputError with the place."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from core import limits
from core.errors import InputError
from core.formats import corpora, labelled
from core.formats.report import Report
from core.formats.seed_rows import seeds_of
from core.formats.sources import Budget, printable, sources
from core.formats.taxonomy import add_senses, taxonomy_rows
from core.formats.verbnet import read_verbnet
from core.lexical.lexicon import Lexicon
from core.lexical.taxonomy import Taxonomy
from core.parsing.parse import Parse, Parser
from core.seeds import Seed

__all__ = ["Report", "read_corpus", "read_lexicon", "read_seeds", "read_taxonomy"]

_SAMPLE_ITEMS = 200


def read_corpus(file: IO[bytes], filename: str, language: str, report: Report) -> Iterator[str | Parse]:
    """Paragraphs to be parsed and sentences that are parsed already, in flat memory."""
    files = sources(file, filename, report, limits.DECOMPRESSED_BYTES, corpora.SUFFIXES)
    sample = []
    for item in chain.from_iterable(corpora.items(source, language, report) for source in files):
        report.read += 1
        if report.read <= _SAMPLE_ITEMS and language == "en" and isinstance(item, str):
            sample.append(item[:500])
        if report.read == _SAMPLE_ITEMS:
            _require_english(sample, filename)
        yield item
    _require_english(sample, filename)
    _require_some("text", filename, report)


def read_seeds(
    file: IO[bytes], filename: str, language: str, report: Report, parser: Callable[[], Parser]
) -> list[Seed]:
    """`parser` is called only if a row names its verb and gives no offsets."""
    files = sources(file, filename, report, limits.TABLE_BYTES, labelled.SUFFIXES)
    seeds = seeds_of(labelled.rows(files, language, report, parser), language, report, parser)
    _require_some("labelled row", filename, report)
    return seeds


def read_lexicon(file: IO[bytes], filename: str, report: Report) -> Lexicon:
    lexicon = read_verbnet(sources(file, filename, report, limits.TABLE_BYTES, {".xml"}), filename, report)
    _require_some("VerbNet class", filename, report)
    return lexicon


def read_taxonomy(file: IO[bytes], filename: str, report: Report, language: str = "en") -> Taxonomy:
    taxonomy: Taxonomy = {}
    memory = Budget.of_memory()
    for source in sources(file, filename, report, limits.TABLE_BYTES, {".tsv", ".tab", ".csv", ".txt", ".xlsx"}):
        for rows in taxonomy_rows(source, language, report):
            add_senses(taxonomy, rows, memory, report)
    _require_some("line of the form noun<TAB>top/middle/fine", filename, report)
    return taxonomy


def _require_english(sample: list[str], filename: str) -> None:
    """English is the default, so it is the language that an upload gets by oversight."""
    letters = [letter.isascii() for text in sample for letter in text if letter.isalpha()]
    if len(letters) > 20 and sum(letters) < 0.3 * len(letters):
        raise InputError(
            f"{printable(filename)} is not English: most of its letters are of another script. "
            "Upload it again with its language, such as language=zh."
        )


def _require_some(what: str, filename: str, report: Report) -> None:
    if not report.read:
        skipped = "".join(f" Skipped {each.count:,}: {each.reason} ({each.places[0]})." for each in report.reasons)
        raise InputError(f"{printable(filename)} holds no {what}.{skipped}")
