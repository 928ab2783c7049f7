"""What every caller may rely on, whichever engine runs."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.parsing.pipelines import load_parser

SENTENCE = "The woman who bought our car gave it to her son."


def words(parse):
    return [parse.text[start:end] for start, end in zip(parse.starts, parse.ends, strict=True)]


def analysis(parse):
    return parse.lemmas, parse.pos, parse.tags, parse.labels, parse.heads


def verbs(text):
    (parse,) = load_parser("en").parse([text])
    return [
        (word, lemma) for word, lemma, pos in zip(words(parse), parse.lemmas, parse.pos, strict=True) if pos == "VERB"
    ]


def test_a_sentence_in_full():
    (parse,) = load_parser("en").parse(["We sold the cars."])
    assert (parse.language, parse.scheme) == ("en", "english")
    assert (parse.starts, parse.ends) == ([0, 3, 8, 12, 16], [2, 7, 11, 16, 17])
    assert analysis(parse) == (
        ["we", "sell", "the", "car", "."],
        ["PRON", "VERB", "DET", "NOUN", "PUNCT"],
        ["PRP", "VBD", "DT", "NNS", "."],
        ["nsubj", "ROOT", "det", "dobj", "punct"],
        [1, 1, 3, 1, 1],
    )
    assert parse.vectors.shape == (5, 96)


@pytest.mark.parametrize("space", ["  ", "\t", "\n", "\r\n", " \n  ", "\u00a0", "\u200b ", "\x00"])
def test_white_space_changes_nothing(space):
    clean, odd = load_parser("en").parse([SENTENCE, "\ufeff" + space + SENTENCE.replace(" ", space) + space])
    assert analysis(odd) == analysis(clean)
    assert words(odd) == words(clean)


def test_a_line_break_inside_a_chinese_word_changes_nothing():
    clean, wrapped = load_parser("zh").parse(["他们卖了汽车。", "\u3000他们 卖了汽\n车。"])
    assert clean.scheme == "chinese"
    assert words(wrapped) == ["他们", "卖", "了", "汽\n车", "。"]
    assert analysis(wrapped) == analysis(clean)


def test_a_blank_line_ends_a_sentence():
    (parse,) = load_parser("en").parse(["The annual report\n\nSales rose"])
    assert parse.heads == [2, 2, 2, 4, 4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("COMPANY SELLS FACTORY", [("SELLS", "sell")]),
        ("POLICE ARREST SUSPECT", [("ARREST", "arrest")]),
        ("WE SOLD THE CAR. I DON'T WANT IT", [("SOLD", "sell"), ("WANT", "want")]),
        ("STORM HITS COAST. Nobody died.", [("HITS", "hit"), ("died", "die")]),
        ("MINISTER TIGHTENS EXPORT RULES A spokesman said so.", [("TIGHTENS", "tighten"), ("said", "say")]),
        ("NEW YORK STOCK EXCHANGE", []),
    ],
)
def test_capitals_get_their_verbs(text, expected):
    assert verbs(text) == expected


def test_acronyms_keep_their_case():
    (parse,) = load_parser("en").parse(["IBM, NCR, AMD and the US FDA met."])
    assert {"IBM", "NCR", "AMD", "US", "FDA"} <= set(parse.lemmas)


@pytest.mark.parametrize("odd", ["😀", "\ud83d", "x" * 100_000, "!" * 100_000, "(" * 400 + "a", "İ" * 3 + " ẞß"])
def test_offsets_hold_after_an_odd_token(odd):
    assert ("sold", "sell") in verbs(f"{odd} They sold the car to us.")


ODD_TEXT = st.lists(
    st.sampled_from(["We", "SELL", "CARS", "İİ", "ǅ", "U.S.", "can't", "卖了", " ", " ", "\n", "\u200b", "\udc00", "."])
    | st.text(max_size=3),
    max_size=25,
).map("".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(texts=st.lists(ODD_TEXT, max_size=3), language=st.sampled_from(["en", "zh"]))
def test_any_text_gives_ordered_tokens_and_trees(texts, language):
    parses = load_parser(language).parse(texts)
    assert [parse.text for parse in parses] == texts
    for parse in parses:
        edges = [edge for span in zip(parse.starts, parse.ends, strict=True) for edge in span]
        assert edges == sorted(edges)
        assert all(word and word == word.strip() for word in words(parse))
        assert list(filter(str.isalnum, "".join(words(parse)))) == list(filter(str.isalnum, parse.text))
        assert {len(column) for column in (*analysis(parse), parse.vectors)} == {len(parse.starts)}
        for token in range(len(parse.heads)):
            assert (parse.heads[token] == token) == (parse.labels[token] == "ROOT")
            for _ in parse.heads:
                token = parse.heads[token]
            assert parse.labels[token] == "ROOT"


def test_a_parse_depends_on_neither_its_batch_nor_other_threads():
    parser = load_parser("en")
    texts = [f"{SENTENCE[:length]} word{length}" for length in range(len(SENTENCE))] * 20
    together = parser.parse(texts)
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: parser.parse([text])[0], texts))
    for one, other in zip(together, alone, strict=True):
        assert np.array_equal(one.vectors, other.vectors)
        assert replace(one, vectors=None) == replace(other, vectors=None)


def test_the_taggers_doubt_is_kept():
    _, sure, doubtful = load_parser("en").parse(["Yes.", "We sold the car.", "Police arrest suspect"])
    assert sure.maybe_verbs == ()
    assert doubtful.pos[1] == "NOUN"
    assert 1 in doubtful.maybe_verbs
