"""The fast runtime against spaCy itself."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.monitor import Monitor
from core.parsing import plain
from core.parsing.cleaning import passages
from core.parsing.fast.engine import FastEngine
from core.parsing.fast.network import Linear
from core.parsing.pipelines import load_parser
from core.parsing.sources import locate, source_of

ROOT = Path(__file__).parents[2]
AWKWARD = {
    "en": """Mr.Smith (a U.S.-based lawyer) can't, won't and ain't gonna pay $3.50/kg... let's see :-) y'all!

    There's a report at https://example.org/a?b=1 -- e-mail me@example.org by 5p.m., i.e. "soon".

    What did you say that she had paid for? A man arrived yesterday who had got the naïve colour’s 1990s look.""",
    "zh": "２００１年３月，张三在A-1公司（NBA）卖出了3.5万辆“汽车”：增长１２％。\n\n中华人民共和国 is big。",
}


@cache
def spacy_engine(language):
    return plain.PlainEngine(locate(source_of(language), Monitor()))


@pytest.mark.parametrize(("language", "corpus"), [("en", "examples/corpus.txt"), ("zh", "examples/zh/corpus.txt")])
def test_the_parses_are_spacys(language, corpus):
    lines = (ROOT / corpus).read_text(encoding="utf-8").splitlines()
    # The lines one by one, and then as a single long passage.
    texts = passages("\n\n".join([*lines, AWKWARD[language], " ".join(lines)]), language)
    engine = load_parser(language).engine
    assert isinstance(engine, FastEngine)
    ours, theirs = engine.analyse(texts), spacy_engine(language).analyse(texts)
    assert ours.lengths.tolist() == theirs.lengths.tolist()
    assert ours.bounds == theirs.bounds
    np.testing.assert_allclose(ours.vectors, theirs.vectors, atol=1e-3)
    columns = ("lemmas", "pos", "tags", "morphology", "labels", "heads")
    same = np.all([np.equal(getattr(ours, name), getattr(theirs, name)) for name in columns], axis=0)
    assert same.mean() >= 0.999


PIECES = [*"()[]\"'.,:;!?-/$%#@&*=’…—12", "...", "km", "US", "Mr", "can", "n't", "'s", "e.g", "word", "É", "www", "com"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join))
def test_any_chunk_is_split_and_embedded_as_in_spacy(chunk):
    ours, theirs = load_parser("en").engine.analyse([chunk]), spacy_engine("en").analyse([chunk])
    assert ours.lengths.tolist() == theirs.lengths.tolist()
    np.testing.assert_allclose(ours.vectors, theirs.vectors, atol=1e-3)


@pytest.mark.parametrize("rows", [0, 1, 7, 64, 131])
def test_products_match_numpy(rows):
    random = np.random.default_rng(rows)
    inputs, weights, bias = (random.standard_normal(shape, np.float32) for shape in ((rows, 19), (37, 19), 37))
    np.testing.assert_allclose(Linear(weights, bias)(inputs)[:, :37], inputs @ weights.T + bias, atol=1e-4)


def test_spacy_forgets_new_words(monkeypatch):
    engine = spacy_engine("en")
    monkeypatch.setattr(engine, "_most_strings", len(engine._nlp.vocab.strings))
    engine.analyse(["They zorbled the quexes."])
    assert "zorbled" in engine._nlp.vocab.strings
    assert engine.analyse(["They sold " + "!" * 50_000]).lengths.tolist() == [4, 4, 50_000]
    assert "zorbled" not in engine._nlp.vocab.strings
