"""Every kind of work once, on a few sentences, which fetches the pipelines and compiles the kernels."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.browsing.index import build_index
from core.induction.config import Config
from core.induction.training import Request, train
from core.monitor import Monitor
from core.parsing.pipelines import load_parser
from core.parsing.sources import configured, locate, source_of
from core.prediction.model import Model
from core.prediction.predictor import Options, Query, predict
from core.prediction.starter import starter_path
from core.seeds import RoleSpan, Seed
from core.syntax.shard import extract

METHODS = ("default", "joint", "stepwise", "em")
_SENTENCES = [
    f"{subject} {verb} {rest}."
    for subject in ("We", "The farmer", "A company")
    for verb in ("sold", "gave", "bought", "ran", "took", "said")
    for rest in ("the car to a friend", "a shop", "that it rained", "from the bank")
]
_SEEDS = [
    *(
        Seed(label, f"We {verb} {rest}.", 3, 3 + len(verb), roles=(RoleSpan("agent", 0, 2),))
        for verb, rest, label in (
            ("sold", "the car", "give"),
            ("gave", "a shop", "give"),
            ("bought", "a shop", "get"),
            ("took", "the car", "get"),
            ("ran", "a shop", "conduct"),
            ("ran", "to a friend", "run"),
        )
    ),
    Seed("get", lemma="buy"),
    Seed("give", lemma="say", negative=True),
]


def _predict(model: Model) -> None:
    queries = [Query(_SENTENCES[0]), Query("They zorbled it.")]
    for options in (Options(), Options(tags=True, vector=True)):
        predict(model, load_parser("en"), queries, options)


def rehearse(languages: Sequence[str]) -> Iterator[str]:
    """Yields the name of each step as it starts."""
    monitor = Monitor()
    for source in configured().values():
        yield f"the pipeline {source}"
        locate(source, monitor)
    for language in dict.fromkeys(["en", *languages]):
        yield f"the pipeline {source_of(language)}"
        load_parser(language)
    yield "the starter model and the encoder"
    with starter_path().open("rb") as file:
        _predict(Model.read(file))
    shards = [extract(_SENTENCES, load_parser("en"))]
    for method in METHODS:
        yield f"the method {method}"
        seeded = Request(Config(method=method, sweeps=20), "en", None, shards, [_SEEDS])
        model = train(seeded, monitor)
        build_index(model, shards, monitor)
        stored = io.BytesIO()
        model.write(stored)
        stored.seek(0)
        model = Model.read(stored)
        _predict(model)
        for request in (replace(seeded, seeds=[]), replace(seeded, previous=model)):
            build_index(train(request, monitor), shards, monitor)
