"""Everything that is kept, behind one object."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from core.arrays import Arrays, read_arrays, write_arrays
from core.formats.stored import load_items, load_lexicon, load_taxonomy
from core.lexical.lexicon import Lexicon
from core.lexical.taxonomy import Taxonomy
from core.parsing.parse import Parse
from core.prediction.model import Model
from core.prediction.starter import STARTER_ID, starter_path
from core.store.database import Database
from core.store.errors import Conflict
from core.store.files import files_at
from core.store.jobs import Jobs
from core.store.resources import Resources
from core.store.seed_sets import SeedSets
from core.store.trash import due_folders, empty_trash
from core.store.units import Units
from core.syntax.shard import Shard


def shard_path(corpus: str, number: int) -> str:
    return f"{corpus}/shard-{number}"


def index_path(model: str) -> str:
    return f"{model}/index"


def parses_path(model: str) -> str:
    return f"{model}/seed-parses"


def describe(model: Model) -> dict[str, Any]:
    """The details of a model's row."""
    info, clusters = model.info, len(model.scorer.clusters)
    shown = ("method", "config", "pipeline", "lexicon_version", "instances", "likelihood")
    outside = sorted(info.known.keys() - model.lexicon.classes.keys()) if model.lexicon else []
    counts = {"clusters": clusters, "classes": len(info.known), "classes_outside_lexicon": outside}
    return {name: getattr(info, name) for name in shown} | counts


class Shards(Sequence[Shard]):
    """Each is opened when it is asked for."""

    def __init__(self, paths: list[str], load: Callable[[str], Shard]) -> None:
        self.paths, self.load = paths, load

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, number: Any) -> Any:
        if isinstance(number, slice):
            return Shards(self.paths[number], self.load)
        return self.load(self.paths[number])


class Store:
    def __init__(self, database_url: str, storage_url: str, lease_seconds: float = 15, tries: int = 5) -> None:
        self.database, self.files = Database(database_url), files_at(storage_url)
        self.resources = Resources(self.database, self.files)
        self.seed_sets = SeedSets(self.resources)
        self.jobs = Jobs(self.database)
        self.units = Units(self.database, lease_seconds, tries)

    def read(self, path: str) -> bytes:
        with self.files.open(path) as file:
            return file.read()

    def arrays(self, path: str) -> Arrays:
        with self.files.open(path) as file:
            return dict(read_arrays(file))

    def save_arrays(self, path: str, arrays: Arrays, scratch: str | None = None) -> None:
        with self.files.create(path, scratch) as file:
            write_arrays(file, arrays)

    def lexicon(self, lexicon_id: str) -> Lexicon:
        return load_lexicon(self.read(self.resources.get("lexicon", lexicon_id).path))

    def taxonomy(self, taxonomy_id: str) -> Taxonomy:
        return load_taxonomy(self.read(self.resources.get("taxonomy", taxonomy_id).path))

    def model_file(self, model_id: str) -> IO[bytes]:
        if model_id == STARTER_ID:
            return starter_path().open("rb")
        return self.files.open(self.resources.get("model", model_id).path)

    def model(self, model_id: str) -> Model:
        with self.model_file(model_id) as file:
            return Model.read(file)

    def seed_parses(self, model_id: str) -> list[Parse]:
        """Those that the model's job made. The starter and imported models have none."""
        try:
            return [item for item in load_items(self.read(parses_path(model_id))) if isinstance(item, Parse)]
        except FileNotFoundError:
            return []

    def shard(self, path: str) -> Shard:
        """Its file stays open for as long as anything may read from it."""
        file = self.files.open(path)
        arrays = read_arrays(file)
        weakref.finalize(arrays, file.close)
        return Shard.from_arrays(arrays)

    def shards(self, corpora: Iterable[str], load: Callable[[str], Shard] | None = None) -> Shards:
        paths: list[str] = []
        for corpus in [self.resources.get("corpus", corpus_id) for corpus_id in corpora]:
            if corpus.status != "ready":
                raise Conflict(f"The corpus {corpus.id} is still being extracted. Wait for its job {corpus.job}.")
            paths += [shard_path(corpus.id, number) for number in range(corpus.details["shards"])]
        return Shards(paths, load or self.shard)

    def has_trash(self) -> bool:
        with self.database.read() as db:
            return db.scalar(due_folders().limit(1)) is not None

    def empty_trash(self) -> None:
        empty_trash(self.database, self.files)
