"""Training: a part for each chain or group of verbs, and a finish that makes the model of them."""

from collections.abc import Iterator

from core.arrays import Array, Arrays
from core.browsing.index import build_index
from core.formats.stored import dump_items
from core.induction.config import Config
from core.induction.training import Request, Training, part_count
from core.store.resources import Resource
from core.store.store import describe, index_path, parses_path
from core.store.units import Outcome
from workers.work import Work

_STAGES = {
    "labels": (0, 0),
    "seeds": (0, 0.01),
    "loading": (0.01, 0.08),
    "starting": (0.08, 0.1),
    "roles": (0.85, 0.9),
    "indexing": (0.9, 0.98),
    "scoring": (0.9, 1),
    "saving": (0.98, 1),
}
_DEFAULT_METHOD_STAGES = {
    "comparing verbs": (0.1, 0.3),
    "sampling": (0.3, 0.5),
    "learning senses": (0.5, 0.65),
    "roles": (0.65, 0.7),
    "indexing": (0.7, 0.9),
    "encoding seeds": (0.9, 0.98),
}


def training_request(work: Work) -> Request:
    store, asked = work.store, work.job.request
    config = Config.of(asked["config"])
    work.stages = _STAGES | (_DEFAULT_METHOD_STAGES if config.method == "default" else {})
    work.other_stages = (0.1, 0.85)
    first = store.resources.get("corpus", asked["corpora"][0])
    previous = store.model(asked["warm_start"]) if asked["warm_start"] else None
    same_parser = previous and previous.info.pipeline == asked["pipeline"]
    return Request(
        config=config,
        language=first.language,
        pipeline=asked["pipeline"],
        shards=store.shards(asked["corpora"]),
        seeds=[store.seed_sets.read(seed_set, asked["seed_versions"][seed_set]) for seed_set in asked["seeds"]],
        lexicon=store.lexicon(asked["lexicon"]) if asked["lexicon"] else None,
        taxonomy=store.taxonomy(asked["taxonomy"]) if asked["taxonomy"] else None,
        previous=previous,
        parses=store.seed_parses(asked["warm_start"]) if same_parser else [],
    )


def plan(work: Work) -> Iterator[float]:
    """A lone part is left to the finish, so that the data is prepared once."""
    count = part_count(Config.of(work.job.request["config"]))
    return iter([(number + 1) / count for number in range(count)] if count > 1 else [])


def part(work: Work, number: int) -> None:
    work.store.save_arrays(work.path(f"part-{number}"), Training(training_request(work), work).fit_part(number))


def _parts(work: Work, training: Training) -> Iterator[Arrays]:
    for number in range(work.job.parts):
        yield work.store.arrays(work.path(f"part-{number}"))
    if not work.job.parts:
        with work.step("part"):
            fitted = training.fit_part(0)
        yield fitted


def finish(work: Work) -> Outcome:
    store, job, training = work.store, work.job, Training(training_request(work), work)
    index: dict[str, Array] = {}
    model = training.finish(
        _parts(work, training), lambda model: index.update(build_index(model, training.shards, work))
    )
    work.progress("saving", 0)
    asked = job.request
    details = describe(model) | {"request": asked}
    resource = Resource("model", model.info.language, asked["name"], details, job=job.id, id=job.target)
    store.save_arrays(index_path(resource.id), index, scratch=job.id)
    with store.files.create(parses_path(resource.id), scratch=job.id) as file:
        file.write(dump_items(training.parses))
    with store.files.create(resource.path, scratch=job.id) as file:
        model.write(file)
    sources = [*asked["corpora"], *asked["seeds"], asked["lexicon"], asked["taxonomy"]]
    return Outcome({"model": resource.id}, resource, [source for source in sources if source])
