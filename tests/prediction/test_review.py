"""The encoder, and the second opinion that rests on it."""

import io
from dataclasses import replace

import numpy as np
import pytest

from core.encoder import Encoder, load_encoder
from core.encoder.files import locate
from core.formats.conllu import parse_conllu
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor
from core.parsing.pipelines import load_parser
from core.prediction.model import Model
from core.prediction.predictor import Options, Query, predict
from core.prediction.review import Review
from core.seeds import Seed
from core.syntax.shard import extract
from tests.harness import Service

OBJECTS = {
    "music": ["piano", "violin", "guitar", "flute", "cello", "trumpet"],
    "sport": ["football", "tennis", "hockey", "golf", "cricket", "rugby"],
}
SEEDS = [Seed(label, f"We play {noun}.", 3, 7) for label, nouns in OBJECTS.items() for noun in nouns]


@pytest.fixture(scope="module")
def request_():
    shards = [extract([seed.text for seed in SEEDS], load_parser("en"))]
    return Request(Config(features=["slot", "token", "context"]), "en", None, shards, [SEEDS])


@pytest.fixture(scope="module")
def trained(request_):
    return train(request_, Monitor())


def verb(model, text):
    return predict(model, load_parser("en"), [Query(text, [(3, 7)])], Options(vector=True))[0]["verbs"][0]


def test_the_vector_is_that_of_the_published_network():
    """The figures are `hidden_states[3]` of the transformers library."""
    (vector,) = load_encoder().of_windows([("We sold the car to a friend.", 3)])
    assert np.allclose(vector[:6], [-0.378, 0.271, 0.08, 0.253, -0.281, 0.401], atol=0.01)
    assert np.linalg.norm(vector) == pytest.approx(11.386, abs=0.01)


def test_a_vector_does_not_depend_on_its_batch():
    windows = [(text, 3) for text in ("We ran", "", "😀  sold 李明", "We " + "long, " * 200, *(s.text for s in SEEDS))]
    together = load_encoder().of_windows(windows)
    assert np.isfinite(together).all()
    assert np.array_equal(together, np.vstack([load_encoder().of_windows([each]) for each in windows]))


def test_the_second_opinion_knows_words_that_no_seed_has(trained):
    stored = io.BytesIO()
    trained.write(stored)
    model = Model.read(stored)
    for text, label in ("We play saxophone.", "music"), ("We play volleyball.", "sport"):
        first, second = verb(replace(model, review=Review()), text), verb(model, text)
        assert second["class"] == label
        assert first["probability"] < 0.65 < second["probability"]
        assert second["vector"].sum() == pytest.approx(1, abs=1e-5)


def test_a_warm_start_encodes_only_the_verbs_whose_seeds_changed(request_, trained, monkeypatch):
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, frames: encoded.extend(frames) or encode(self, frames))
    again = train(replace(request_, previous=trained, seeds=[SEEDS, [Seed("art", lemma="paint")]]), Monitor())
    assert not encoded
    train(replace(request_, previous=trained, seeds=[SEEDS[1:]]), Monitor())
    assert len(encoded) == len(SEEDS) - 1
    assert verb(again, "We play saxophone.")["class"] == "music"


def test_without_an_encoder_word_vectors_come_from_the_corpus():
    def sentence(*words):
        rows = [f"{n}\t{w}\t{w}\tNOUN\t_\t_\t1\tobj\t_\t_" for n, w in enumerate(words[1:], 2)]
        (parse,) = parse_conllu("\n".join([f"1\t{words[0]}\t{words[0]}\tVERB\t_\t_\t0\troot\t_\t_", *rows]), "eo")
        return parse

    random = np.random.default_rng(0)
    topics = [sentence("do", *(f"w{line % 2}_{n}" for n in random.integers(150, size=50))) for line in range(1100)]
    parses = {(topic, n): sentence("go", f"w{topic}_{n}") for topic in range(2) for n in range(40)}
    seeds = [Seed("AB"[topic], parse.text, 0, 2, parse=parse) for (topic, n), parse in parses.items() if n < 25]
    stored = io.BytesIO()
    train(Request(Config(), "eo", None, [extract(topics, None)], [seeds]), Monitor()).write(stored)
    unseen = {key: Query(parse.text, parse=parse) for key, parse in parses.items() if key[1] >= 25}
    results = predict(Model.read(stored), None, list(unseen.values()), Options())
    assert [result["verbs"][0]["class"] for result in results] == ["AB"[topic] for topic, _ in unseen]


def test_other_files_than_the_known_encoder_are_refused(tmp_path, monkeypatch):
    (tmp_path / "model.safetensors").write_bytes(b"other")
    monkeypatch.setenv("VERBSENSE_ENCODER", str(tmp_path))
    with pytest.raises(OSError, match="is not the file of"):
        locate()


def test_the_service_answers_without_the_encoder_and_says_so(tmp_path):
    with Service(tmp_path, encoder=tmp_path / "missing", api_processes=1, worker_processes=1) as service:
        assert service.predict(["We sold the car."])[0]["verbs"][0]["class"] == "give-13.1"
    assert any("VERBSENSE_ENCODER" in line["message"] for line in service.lines() if line["level"] == "warning")
