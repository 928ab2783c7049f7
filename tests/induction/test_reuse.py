"""Work that training does once and uses twice gives what doing it twice would."""

import json
from dataclasses import replace

import numpy as np
import pytest

from core.browsing.index import build_index
from core.formats.stored import dump_items, load_items
from core.induction import preparation, training
from core.induction.config import Config
from core.induction.featuriser import Featurised
from core.induction.training import Request, Training
from core.monitor import Monitor
from core.parsing.pipelines import load_parser
from core.seeds import Seed
from core.syntax.shard import extract
from tests.harness import EXAMPLES


@pytest.fixture(scope="module")
def asked():
    lines = (EXAMPLES / "corpus.txt").read_text().splitlines()
    rows = map(json.loads, (EXAMPLES / "seeds.jsonl").read_text().splitlines())
    seeds = [Seed(row["label"], row["text"], row["start"], row["end"]) for row in rows if "text" in row]
    return Request(Config(), "en", None, [extract(lines[first::3], load_parser("en")) for first in range(3)], [seeds])


def stored(run):
    model = run.finish([run.fit_part(0)])
    return {**build_index(model, run.shards, Monitor()), **model.overview, **model.scorer.to_arrays()}


def test_a_corpus_that_stays_in_memory_is_indexed_like_one_that_is_read_again(asked, monkeypatch):
    small = Training(asked, Monitor())
    monkeypatch.setattr(preparation, "SMALL_INSTANCES", len(asked.shards[0]) + 1)
    large = Training(asked, Monitor())
    assert [type(shard) for shard in small.shards] == [Featurised] * 3
    assert large.shards is asked.shards
    np.testing.assert_equal(stored(small), stored(large))


def test_stored_parses_of_seeds_stand_in_for_the_parser(asked, monkeypatch):
    first = Training(asked, Monitor())
    monkeypatch.delattr(training, "load_parser")
    second = Training(replace(asked, parses=load_items(dump_items(first.parses))), Monitor())
    assert len(second.parses) == len({seed.text for seed in asked.seeds[0]})
    np.testing.assert_equal(stored(first), stored(second))
