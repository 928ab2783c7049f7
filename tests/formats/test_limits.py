"""Input past a limit is refused in little memory, and no input raises anything but InputError."""

import gzip
import io
import json
import tracemalloc
import zipfile
import zlib
from contextlib import contextmanager, suppress

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.errors import InputError, LimitError
from core.formats.reading import Report, read_corpus
from core.formats.seed_rows import COLUMNS, row_of
from core.formats.stored import dump_items, dump_lexicon, dump_seeds, dump_taxonomy
from tests.formats.files import corpus, lexicon, seeds, taxonomy, workbook, zipped
from tests.formats.test_corpora import CSV, JSONL, PLAIN, SAMPLE, docbin
from tests.formats.test_lexical import GIVE
from tests.formats.test_seeds import HEADER, INSTANCES, ROWS, TREES, table
from tests.harness import EXAMPLES

MEGABYTE = 2**20
WORKBOOK = workbook([HEADER, *ROWS])


@contextmanager
def memory_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MEGABYTE
    finally:
        tracemalloc.stop()


def repeated(head, body, megabytes):
    """Gzipped, without ever being whole."""
    return gzip.compress(head) + gzip.compress(body * (MEGABYTE // len(body))) * megabytes


def with_part(name, change):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    return zipped(parts | {name: change(parts[name])})


@pytest.mark.parametrize(
    ("read", "name", "make", "message"),
    [
        (corpus, "a.txt.gz", lambda: repeated(b"We ran.\n", b"a ", 200), "line 2: longer than 1,000,000"),
        (corpus, "a.jsonl.gz", lambda: repeated(b'{"text": "', b"a ", 200), "line 1: a row longer than"),
        (corpus, "a.jsonl", lambda: '{"text": "a", "b": ' + "[" * 40 + "]" * 40 + "}", "nested more than 32"),
        (corpus, "a.jsonl", lambda: '{"a":' * 100_000, "nested more than 32"),
        (corpus, "a.txt.gz", lambda: repeated(b"", b"We ran.\n", 2000), "once decompressed"),
        (corpus, "a.zip", lambda: zipped({f"{n}.txt": "" for n in range(101)}), "more than 100 files"),
        (corpus, "a.spacy", lambda: zlib.compress(bytes(20 * MEGABYTE), 1), "once decompressed"),
        (seeds, "a.csv.gz", lambda: repeated(b"lemma,label\n", b"run,a\n", 20), "once decompressed"),
        (seeds, "a.zip", lambda: zipped({"a.csv": b"\n" * 5 * MEGABYTE}), "once decompressed"),
        (seeds, "a.csv", lambda: "feature,label\n" + ("a" * 1500 + ",a\n") * 2100, "in memory"),
        (seeds, "a.xlsx", lambda: with_part("xl/styles.xml", lambda _: bytes(5 * MEGABYTE)), "once decompressed"),
        (seeds, "a.xlsx", lambda: with_part("xl/styles.xml", lambda _: b"<a>" * 100), "too intricate"),
        (taxonomy, "a.tsv.gz", lambda: repeated(b"", b"car\ta/b\n", 20), "once decompressed"),
        (lexicon, "a.xml", lambda: "<a>" * 100, "nested more than"),
    ],
    ids=range(14),
)
def test_past_a_limit(monkeypatch, read, name, make, message):
    monkeypatch.setattr(limits, "TABLE_BYTES", 4 * MEGABYTE)
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", 1000 * MEGABYTE)
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 100)
    content = make()
    with memory_under(50), pytest.raises(LimitError, match=message):
        read(content, name)


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [("a.txt", b"", b"%s.\n"), ("a.json", b"[", b'{"text": "%s"},'), ("a.csv", b"id,text\n", b"1,%s\n")],
)
def test_a_corpus_streams(name, head, row):
    row %= b"We ran " * 300
    file = io.BytesIO(repeated(head, row, 8) + gzip.compress(b"]" * (head == b"[")))
    with memory_under(5):
        assert sum(1 for _ in read_corpus(file, name, "en", Report())) == 8 * (MEGABYTE // len(row))


def same(content):
    return content


def inside(part):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as archive:
        return archive.read(part), lambda content: with_part(part, lambda _: content)


SAMPLES = [
    (corpus, dump_items, "a.txt", PLAIN.encode("utf-16"), same),
    (corpus, dump_items, "a.txt", (EXAMPLES / "corpus.txt").read_bytes()[:300].replace(b" the ", b"\nthe "), same),
    (corpus, dump_items, "a.txt.gz", gzip.compress(PLAIN.encode(), mtime=0), same),
    (corpus, dump_items, "a.zip", zipped({"é.csv": CSV, "b.jsonl": JSONL}), same),
    (corpus, dump_items, "a.jsonl", JSONL.encode(), same),
    (corpus, dump_items, "a.csv", CSV.encode(), same),
    (corpus, dump_items, "a.spacy", zlib.decompress(docbin()), zlib.compress),
    (seeds, dump_seeds, "a.conllu", SAMPLE.encode(), same),
    (seeds, dump_seeds, "a.tsv", table("\t").encode(), same),
    (seeds, dump_seeds, "a.xlsx", WORKBOOK, same),
    (seeds, dump_seeds, "a.xlsx", *inside("xl/worksheets/sheet1.xml")),
    (seeds, dump_seeds, "a.zip", INSTANCES.encode(), lambda content: zipped({"a": content, "wsj_9001.mrg": TREES})),
    (seeds, dump_seeds, "a.zip", TREES.encode(), lambda content: zipped({"a": INSTANCES, "wsj_9001.mrg": content})),
    (lexicon, dump_lexicon, "a.xml", GIVE.encode(), same),
    (taxonomy, dump_taxonomy, "a.tsv", b'noun\tpath\ncar\ta/b\n"van"\ta\n', same),
]
PIECES = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([byte]) for byte in b'\n\t "\0,()[]{}_-019'), b"\\ud800", b"\\u0000", b"\xff\xff", b"_x0000_", b"_xD800_"]
)
EDITS = st.lists(st.tuples(st.integers(0, 10**6), st.sampled_from([None, 0, 1, 5, 10**6]), PIECES), max_size=4)


def storable(text):
    return b"\\u0000" not in text.replace(b"\\\\", b"")


@pytest.mark.parametrize(("read", "dump", "name", "sample", "wrap"), SAMPLES, ids=range(len(SAMPLES)))
@settings(max_examples=25, deadline=None, derandomize=True)
@given(edits=EDITS)
def test_a_damaged_file_gives_a_result_or_an_input_error(read, dump, name, sample, wrap, edits):
    content, report = bytearray(sample), Report()
    for place, length, piece in edits:
        start = place % (len(content) + 1)
        content[start : start + (len(piece) if length is None else length)] = piece
    try:
        assert storable(dump(read(wrap(bytes(content)), name, report=report)))
    except InputError as error:
        assert storable(orjson.dumps(str(error)))
    assert storable(orjson.dumps(report.to_json()))


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["We [ran].", "ran", "\ud800", "_"])
    | st.text(),
    lambda inner: st.lists(
        inner | st.dictionaries(st.sampled_from(["role", "start", "end", "text"]), inner), max_size=2
    ),
    max_leaves=4,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    base=st.sampled_from([{"text": "We ran.", "start": 3, "end": 6}, {"text": "We *ran*."}, {"lemma": "run"}]),
    change=st.dictionaries(st.sampled_from(sorted(COLUMNS)), VALUES, max_size=3),
)
def test_any_row_is_refused_or_exports_unchanged(base, change):
    found = []
    with suppress(InputError):
        found = seeds(json.dumps({"label": "a"} | base | change), "s.jsonl")
    for seed in found:
        assert storable(dump_seeds([seed]))
        assert seeds(orjson.dumps(row_of(seed)), "s.jsonl") == [seed]
