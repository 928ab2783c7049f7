import numpy as np
import pytest
from hypothesis import given, settings

from core.errors import InputError, LimitError
from core.formats.reading import read_lexicon, read_seeds
from core.formats.report import Report
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor
from core.prediction.arguments import LONGEST_TEXT
from core.prediction.predictor import Options, Query, predict
from core.prediction.shortlist import DISCOVERED, shortlist
from core.syntax.shard import extract
from tests.harness import EXAMPLES
from tests.syntax.trees import parse_of, random_parses, written


@pytest.fixture(scope="module")
def trained(parser):
    with (EXAMPLES / "seeds.jsonl").open("rb") as seeds, (EXAMPLES / "lexicon.xml").open("rb") as lexicon:
        request = Request(
            Config(method="joint", sweeps=20),
            "en",
            None,
            [extract((EXAMPLES / "corpus.txt").read_text().splitlines(), parser)],
            [read_seeds(seeds, "seeds.jsonl", "en", Report(), lambda: parser)],
            read_lexicon(lexicon, "lexicon.xml", Report()),
        )
    return train(request, Monitor())


@pytest.fixture
def ask(trained, parser):
    def ask(*queries, **options):
        return predict(trained, parser, [Query(q) if isinstance(q, str) else q for q in queries], Options(**options))

    return ask


def test_a_verbs_entry(ask):
    [verb] = ask("We sold the car.")[0]["verbs"]
    assert (verb["text"], verb["start"], verb["end"], verb["lemma"]) == ("sold", 3, 7, "sell")
    assert (verb["class"], verb["sense"], verb["in_lexicon"]) == ("give-13.1", f"sell#{verb['cluster']}", True)
    assert verb["subclass"].startswith("give-13.1")
    assert verb["arguments"][1] == {
        "text": "the car",
        "start": 8,
        "end": 15,
        "slot": "object",
        "role": "theme",
        "adjunct": None,
        "via": None,
        "head": {"text": "car", "start": 12, "end": 15},
    }
    ranked = [verb, *verb["alternatives"]]
    probabilities = [each["probability"] for each in ranked]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1
    assert len({each["class"] for each in ranked} - {None}) == 5


def test_a_verb_outside_the_lexicon_is_marked(ask):
    [verb] = ask("They defenestrated the envoy.")[0]["verbs"]
    assert (verb["in_lexicon"], verb["subclass"]) == (False, None)
    assert verb["probability"] > 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We will not sell it.", (False, True, "will")),
        ("It was never sold.", (True, True, None)),
        ("We have to sell it.", (False, False, "have to")),
        ("We can't buy or sell it.", (False, True, "can")),
        ("We did not buy it but sold it.", (False, False, None)),
        ("We no longer sell it.", (False, True, None)),
    ],
)
def test_voice_negation_and_modality(ask, text, expected):
    verb = ask(text)[0]["verbs"][-1]
    assert (verb["passive"], verb["negated"], verb["modal"]) == expected


def test_tags_and_vector(ask, trained):
    [result] = ask("We will not sell the car today.", tags=True, vector=True, alternatives=2)
    [verb] = result["verbs"]
    assert [token["text"] for token in result["tokens"]] == ["We", "will", "not", "sell", "the", "car", "today", "."]
    assert verb["tags"] == ["B-agent", "B-modal", "B-negation", "B-V", "B-theme", "I-theme", "B-time", "O"]
    assert len(verb["vector"]) == len(trained.scorer.clusters)
    assert verb["vector"].sum() == pytest.approx(1, abs=1e-4)
    assert verb["vector"].argmax() == int(verb["cluster"])
    assert len(verb["alternatives"]) == 2


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("", []),
        (" \n", []),
        ("Good morning!", []),
        ("😀", []),
        ("We sold it. They bought it.", ["sold", "bought"]),
        ("   👩‍👩‍👧 We sold it.", ["sold"]),
        ("FARMERS SOLD THE LAND", ["SOLD"]),
        ("It is red.", ["is"]),
        ("We sold 一二三四五六七八九十一二.", ["sold"]),
        (f"We sold {'x' * 20_000}.", ["sold"]),
    ],
    ids=range(10),
)
def test_ordinary_text(ask, text, verbs):
    [result] = ask(text)
    assert "error" not in result
    assert [text[verb["start"] : verb["end"]] for verb in result["verbs"]] == verbs


def test_a_bad_text_spoils_only_its_own_result(ask):
    broken = written("ud", "go/VERB/ROOT/7")
    results = ask(
        "我们卖了车。", "Мы продали машину.", Query("a  b", [(1, 2)]), Query("go", None, broken), "We sold it."
    )
    for result, words in zip(results, ["Chinese script", "Cyrillic script", "no word", "could not"], strict=False):
        assert words in result["error"]
        assert result["verbs"] == []
    assert results[-1] == ask("We sold it.")[0]


def test_a_target_outside_its_text_is_refused(ask):
    with pytest.raises(InputError, match=r"sentences\[1\].*3-30"):
        ask("We ran.", Query("We ran.", [(3, 30)]))


def test_a_parse_needs_no_parser(trained):
    parse = written("ud", "We=we/PRON/nsubj/1 sold=sell/VERB-VBD/ROOT/1 cars=car/NOUN/obj/1")
    [verb] = predict(trained, None, [Query(parse.text, None, parse)], Options())[0]["verbs"]
    assert [argument["role"] for argument in verb["arguments"]] == ["agent", "theme"]


def test_a_very_deep_sentence_has_a_bounded_reply(ask):
    rows = [("say", "say", "VERB", "VBD", "ccomp" if n else "ROOT", max(n - 1, 0)) for n in range(4000)]
    parse = parse_of(rows, "ud")
    query = Query(parse.text, None, parse)
    verbs = ask(query)[0]["verbs"]
    assert len(verbs) == 4000
    [argument] = verbs[0]["arguments"]
    assert (argument["end"], len(argument["text"])) == (len(parse.text), LONGEST_TEXT)
    with pytest.raises(LimitError, match="one sentence in each string"):
        ask(query, tags=True)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(random_parses())
def test_any_parse_gets_a_consistent_reply(trained, parse):
    query = Query(parse.text, list(zip(parse.starts, parse.ends, strict=True)), parse)
    [result] = predict(trained, None, [query], Options(tags=True))
    assert "could not" not in result.get("error", "")
    for verb in result["verbs"]:
        roles = [argument["role"] for argument in verb["arguments"] if argument["role"]]
        assert len(roles) == len(set(roles))
        assert len(verb["tags"]) == len(result["tokens"])
        for argument in verb["arguments"]:
            assert argument["start"] <= argument["head"]["start"] < argument["head"]["end"] <= argument["end"]
            assert argument["text"] == parse.text[argument["start"] : argument["end"]]


def test_a_shortlist_reaches_five_classes_past_thousands_of_discovered_clusters():
    falling = np.linspace(2e-4, 1e-5, 5000, dtype=np.float32)[None]
    counts, clusters, _ = shortlist(falling, np.arange(5000) >= 4000, 0)
    assert clusters.tolist() == [*range(DISCOVERED), *range(4000, 4005)]
    assert counts.tolist() == [DISCOVERED + 5]
    assert shortlist(falling, np.zeros(5000, bool), 0)[1].tolist() == [0, 1, 2, 3, 4]
    assert shortlist(falling, np.arange(5000) >= 4000, 3)[1].tolist() == [0, 1, 2]
    assert shortlist(falling * 0, np.ones(5000, bool), 0)[0].tolist() == [0]
