import gzip
import json
import textwrap

import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from core.errors import InputError
from core.formats.conllu import parse_conllu
from core.formats.conllu_writing import format_conllu
from core.formats.report import Report
from core.formats.stored import dump_items, load_items
from tests.formats.files import conllu, corpus, remarks, workbook, zipped
from tests.harness import EXAMPLES

TEXTS = ["We sold the café, didn’t we?", 'She said "no"; he left.', "It cost €5."]
PLAIN = "\n".join(TEXTS) + "\n"
JSONL = "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(TEXTS))
CSV = 'id,text\n1,"We sold the café, didn’t we?"\n2,"She said ""no""; he left."\n3,It cost €5.\n'
SENTENCES = (EXAMPLES / "corpus.txt").read_text().splitlines()
CHINESE = (EXAMPLES / "zh/corpus.txt").read_text().splitlines()
SAMPLE = (EXAMPLES / "sample.conllu").read_text()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", PLAIN),
        ("a.txt", PLAIN.rstrip()),
        ("a.txt", PLAIN.replace("\n", "\r")),
        ("a.txt", PLAIN.replace("\n", " \r\n\r\n").encode("utf-8-sig")),
        ("a.txt", PLAIN.replace("\n", "\r\n").encode("utf-16")),
        ("a.txt", ("\ufeff" + PLAIN).encode("utf-16-be")),
        ("a.txt", PLAIN.encode("cp1252") + b"\x1a"),
        ("A.TXT.GZ", gzip.compress(PLAIN.encode())),
        ("upload", gzip.compress(JSONL.encode())),
        ("a.jsonl", JSONL),
        ("a.txt", JSONL),
        ("a.json", json.dumps([{"Text": text} for text in TEXTS], indent=2)),
        ("a.json", json.dumps(TEXTS)),
        ("a.csv", CSV),
        ("upload", CSV),
        ("a.csv", "My corpus\n\n" + CSV.replace("id,text", "ID,Sentence") + ",\n"),
        ("a.csv", "text\n" + PLAIN),
        ("a.csv", 'sep=;\nid;text\n1;We sold the café, didn’t we?\n2;"She said ""no""; he left."\n3;It cost €5.\n'),
        ("a.tsv", "text\tid\n" + PLAIN.replace("\n", "\t7\n")),
        ("a.xlsx", workbook([["Text"], *([text] for text in TEXTS)])),
        ("a.zip", zipped({"b/2.txt.gz": gzip.compress(TEXTS[2].encode()), "b/1": "\n".join(TEXTS[:2])})),
    ],
    ids=lambda value: value if len(value) < 10 else "",
)
def test_every_form_gives_the_same_texts(name, content):
    assert corpus(content, name) == TEXTS


@pytest.mark.parametrize("text", ["é", "It’s", "Zoë ran.", "£5", "“…”—", "A\xa0B", "ÉÉÉ ½ ±"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_short_western_files(text, encoding):
    assert corpus(text.encode(encoding)) == [text]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-8-sig", "utf-16"])
def test_short_chinese_files(encoding):
    for text in [*CHINESE, "（Ａ、Ｂ）", "𠮷 😀"]:
        assert corpus(f"{text}\n".encode(encoding), language="zh") == [text]


@pytest.mark.parametrize("text", ["😀😀😀", "┌──┬──┐", "Привет", "|||é|||###", "\x01é\x02"])
def test_untidy_utf8_is_still_utf8(text):
    assert corpus(text) == [text]


@pytest.mark.parametrize(
    ("language", "encoding", "last"),
    [("en", "cp1252", "A café."), ("en", "utf-8", "A café."), ("zh", "gb18030", "他开车。")],
)
def test_the_first_byte_beyond_ascii_may_come_late(language, encoding, last):
    assert corpus(("We ran.\n" * 40_000 + last).encode(encoding), language=language)[-2:] == ["We ran.", last]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(3))
def test_characters_that_straddle_a_block(encoding, shift):
    lines = ["a" * shift + "。", *["上车😀。"] * 12_000]
    assert corpus("\r\n".join(lines).encode(encoding), language="zh") == lines


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_chinese_is_not_taken_for_english(encoding):
    with pytest.raises(InputError, match="language=zh"):
        corpus("\n".join(CHINESE).encode(encoding))


def test_a_change_of_encoding_names_its_line():
    with pytest.raises(InputError, match="line 20001: bytes that are not utf_8"):
        corpus("A café.\n".encode() * 20_000 + "A café.\n".encode("cp1252"))


@pytest.mark.parametrize("separator", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [40, 72, 120])
def test_hard_wrapped_text_is_joined(width, separator):
    paragraphs = [" ".join(SENTENCES[at : at + 9]) for at in range(0, len(SENTENCES), 9)]
    found = corpus(separator.join(textwrap.fill(paragraph, width) for paragraph in ["A Title", *paragraphs]))
    assert " ".join(found) == " ".join(["A Title", *paragraphs])
    assert all(text.endswith((".", "?")) for text in found[1:])
    assert separator == "\n" or found == ["A Title", *paragraphs]


def test_hard_wrapped_chinese_is_joined_without_spaces():
    paragraphs = ["".join(CHINESE[:30]), "".join(CHINESE[30:])]
    assert corpus("\n\n".join(textwrap.fill(each, 35) for each in paragraphs), language="zh") == paragraphs


def test_a_short_ragged_file_is_joined():
    wrapped = "The farmer sold his\nold tractor to a well-\nknown dealer.\n\nShe ran.\n"
    assert corpus(wrapped) == ["The farmer sold his old tractor to a well-known dealer.", "She ran."]


@pytest.mark.parametrize(
    "lines",
    [
        SENTENCES,
        CHINESE,
        [line.lower().rstrip(".?") for line in SENTENCES],
        [line.rstrip(".?") for line in SENTENCES],
        [line.lower() if n % 3 else line.rstrip(".?") for n, line in enumerate(SENTENCES)],
        [line.rstrip("。？") if n % 5 == 0 else line for n, line in enumerate(CHINESE)],
        ["Prices rise", "Banks lent less.", "eBay sells shares", "iPhone sales fell."],
        ["Text, images, sound", "We sold them, all of them."],
    ],
    ids=range(8),
)
def test_lines_that_stand_alone_are_not_joined(lines):
    assert corpus("\n".join(lines), language="en" if lines[0].isascii() else "zh") == lines


def test_what_is_skipped_is_reported():
    report = Report()
    members = {
        "a.txt": "We ran.",
        "__MACOSX/._a.txt": b"\0\5",
        "README.md": "Hi",
        ".DS_Store": b"\0",
        "x.png": b"\x89PNG",
    }
    rows = '{"text": " "}\n' + '{"text": "I came, I saw.", "start": 2, "label": "a"}\n' * 2
    assert corpus(zipped(members | {"b.jsonl": rows}), "c.zip", report=report) == ["We ran.", "I came, I saw."]
    assert (report.read, report.skipped) == (2, 6)
    assert remarks(report.reasons)["the text is empty"] == ["b.jsonl, line 1"]
    assert [(file.name, file.format) for file in report.files] == [("a.txt", "text"), ("b.jsonl", "json")]


def test_nul_and_half_a_surrogate_pair_keep_their_place():
    report = Report()
    assert corpus('{"text": "a\\u0000b \\ud83d c"}', "a.jsonl", report=report) == ["a b \ufffd c"]
    assert corpus("We\0ran.", report=report) == ["We ran."]
    assert report.notes[0].places == ["a.jsonl, line 1", "c.txt, line 1"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n\n{"text": "b\n{"text": "c"}\n', "a.jsonl, line 3: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}\n', "line 2: the row has no `text`. Its keys are 'body'"),
        ("a.jsonl", '{"text": ["a"]}', "line 1: `text` is .* not text"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "line 2: the JSON array has no closing bracket"),
        ("a.csv", "id,body\n1,We ran.\n", "no column is headed `text`"),
        ("a.csv", 'id,text\n1,"We ran.\n2,They ran.\n', "line 2: a quotation mark opens a cell"),
        ("a.csv", "id,text\n1,Yes, we ran.\n", "line 2: 3 cells under 2 headings"),
        ("a.txt", " \n\n", "holds no text"),
        ("a.txt", PLAIN.encode("utf-16-le"), "not text"),
        ("a.txt", b"%PDF-1.7", "a PDF"),
        ("a.txt.gz", gzip.compress(PLAIN.encode())[:-9], "cut short"),
        ("a.docx", zipped({"[Content_Types].xml": ""}), "office document"),
        ("a.zip", zipped({"photo.jpg": "x"}), "holds no text. Skipped 1"),
        ("a.spacy", b"not a DocBin", "not a spaCy DocBin"),
        ("a.conllu", SAMPLE.replace("\tDET\tDT", "\tDET", 1), "line 4: CoNLL-U has 10 columns .* has 9"),
        ("a.conllu", SAMPLE.replace("3\tthe", "7\tthe"), "line 4: the ID is '7' where 3 is due"),
        ("a.conllu", SAMPLE.replace("\t4\tdet", "\t9\tdet"), "line 2: word 3 .* HEAD '9'"),
        ("a.conllu", SAMPLE.replace("\t0\troot", "\t1\troot"), "line 2: .* cycle"),
    ],
    ids=range(18),
)
def test_bad_input_names_the_cause_and_the_place(name, content, message):
    with pytest.raises(InputError, match=message):
        corpus(content, name)


def words(parse):
    return [parse.text[start:end] for start, end in zip(parse.starts, parse.ends, strict=True)]


def test_conllu_with_multiword_tokens_empty_nodes_and_comments():
    first, second, third = corpus(SAMPLE, "upload")
    assert (first.scheme, first.heads, first.labels[1]) == ("ud", [1, 1, 3, 1, 1], "ROOT")
    assert (second.text, words(second)[1:4]) == ("She doesn't run the hotel.", ["does", "n't", "run"])
    assert words(third) == ["Tom", "ate", "soup", "and", "Ann", "bread", "."]
    without_comments = "".join(line for line in SAMPLE.splitlines(True) if not line.startswith("#"))
    assert (
        parse_conllu(without_comments, "en") == [first, second, third] == load_items(dump_items([first, second, third]))
    )


def test_a_fused_token_shares_its_span_and_is_written_again():
    text = conllu("""
        1 Geh gehen VERB _ _ 0 root _ _
        2-3 zum _ _ _ _ _ _ _ _
        2 zu zu ADP _ _ 4 case _ _
        3 dem der DET _ _ 4 det _ _
        4 Arzt Arzt NOUN _ _ 1 obl _ _""")
    (parse,) = parse_conllu(text, "de")
    assert (parse.text, words(parse)) == ("Geh zum Arzt", ["Geh", "zum", "zum", "Arzt"])
    assert parse_conllu(format_conllu(parse, {}), "de") == [parse]


def test_conllu_without_heads_is_text_and_spacy_labels_are_recognised():
    assert corpus(conllu("1 We _ _ _ _ _ _ _ _\n2 ran _ _ _ _ _ _ _ _"), "a.conllu") == ["We ran"]
    assert (
        corpus(conllu("1 Eat eat VERB VB _ 0 ROOT _ _\n2 it it PRON PRP _ 1 dobj _ _"), "a.conllu")[0].scheme
        == "english"
    )


def docbin():
    vocab = Vocab()
    parsed = Doc(
        vocab,
        ["We", "\n", "sold", "it"],
        [False, False, True, False],
        lemmas=["we", "\n", "sell", "it"],
        pos=["PRON", "SPACE", "VERB", "PRON"],
        tags=["PRP", "_SP", "VBD", "PRP"],
        morphs=["", "", "Tense=Past", ""],
        heads=[2, 0, 2, 2],
        deps=["nsubj", "dep", "ROOT", "dobj"],
    )
    return DocBin(docs=[parsed, Doc(vocab, ["They", "ran"]), Doc(vocab, [])], store_user_data=True).to_bytes()


def test_docbin_keeps_its_parses():
    report = Report()
    parse, text = corpus(zipped({"a.spacy": docbin()}), "a.zip", report=report)
    assert (words(parse), parse.lemmas, parse.heads) == (["We", "sold", "it"], ["we", "sell", "it"], [1, 1, 1])
    assert (parse.pos, parse.labels, parse.scheme) == (["PRON", "VERB", "PRON"], ["nsubj", "ROOT", "dobj"], "english")
    assert (parse.morphology, text, report.skipped) == (["", "Tense=Past", ""], "They ran", 1)
