import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.arrays import read_arrays, write_arrays
from core.errors import InputError
from core.seeds import Seed
from core.syntax.features import features_of
from core.syntax.frames import frames
from core.syntax.seeded import frames_of_seeds
from core.syntax.shard import Shard, extract
from tests.syntax.trees import random_parses, written


def stored(shard):
    file = io.BytesIO()
    write_arrays(file, shard.to_arrays())
    file.seek(0)
    return Shard.from_arrays(read_arrays(file))


def test_an_occurrence_is_in_its_own_sentence(parser):
    shard = stored(extract(["", "  Zoë sold the car 😀. She bought a bicycle.", "No verb here."], parser))
    assert [shard.instances.lemma(row) for row in range(len(shard))] == ["sell", "buy"]
    assert shard.occurrence(1) == ("She bought a bicycle.", 4, 10)
    parse, token = shard.parse(1)
    assert (parse.text, parse.lemmas[token], parse.heads[token]) == ("She bought a bicycle.", "buy", token)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(random_parses(), max_size=3))
def test_a_shard_keeps_every_instance(parses):
    shard = stored(extract(parses, None))
    found = [frame for parse in parses for frame in frames(parse)]
    assert len(shard) == len(found)
    for row, frame in enumerate(found):
        text, start, end = shard.occurrence(row)
        parse, token = shard.parse(row)
        assert text[start:end] == frame.parse.text[frame.start : frame.end]
        assert shard.instances.strings(row) == features_of(frame)
        assert parse.labels[token] == frame.parse.labels[frame.token]


def test_listed_verbs_follow_the_shards_own():
    shard = stored(extract([written("chinese", "他/PRON/nsubj/1 走出/VERB-VV/ROOT/1 房间/NOUN/dobj/1")], None))
    assert shard.with_listed([]) is shard
    wider = shard.with_listed(["出", "吃"])
    assert [wider.instances.lemma(row) for row in range(len(wider))] == ["走出", "出"]
    assert wider.occurrence(1) == ("他走出房间", 2, 3)
    assert {"object:房间", "compound:走出"} <= set(wider.instances.strings(1))
    assert len(shard.with_listed(["吃"])) == len(shard) == 1
    reparsed = extract([written("chinese", "他/PRON/nsubj/1 走出/VERB-VV/ROOT/1 房间/NOUN/nmod/1")], None)
    assert "oblique:房间" in reparsed.with_listed(["出", "吃"]).instances.strings(1)


def test_a_shard_of_another_format_is_refused():
    with pytest.raises(InputError, match="Upload it again"):
        Shard.from_arrays({**extract([], None).to_arrays(), "format": np.array(99)})


def test_text_needs_a_parser():
    with pytest.raises(InputError, match="needs a parser"):
        extract(["We sold it."], None)


def test_seeds_keep_their_order_and_share_parses(parser):
    text, given_parse = "We sold it and left.", written("ud", "go/VERB/ROOT/0")
    seeds = [Seed("a", text, 15, 19), Seed("b", "go", 0, 2, parse=given_parse), Seed("c", text, 3, 7)]
    found = frames_of_seeds(seeds, parser)
    assert [frame.lemma for frame in found] == ["leave", "go", "sell"]
    assert found[0].parse is found[2].parse
    assert found[1].parse is given_parse
