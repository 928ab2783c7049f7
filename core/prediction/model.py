"""A trained model, and the one archive in which it is stored, exported and imported."""

import zipfile
from dataclasses import dataclass, field
from functools import lru_cache
from typing import IO, Any, Self

import numpy as np
import orjson

from core import limits
from core.arrays import Array, Arrays, nest, pack_json, read_arrays, unnest, unpack_json, write_arrays
from core.errors import InputError, LimitError
from core.induction.featuriser import Featurised, Featuriser
from core.lexical.lexicon import Lexicon
from core.prediction.review import Review
from core.prediction.roles import RoleLabeller
from core.prediction.scorer import Ranking, Scorer
from core.syntax.instances import Instances
from core.syntax.shard import Shard

FORMAT = 1


@lru_cache(2)
def _lexicon_of(stored: bytes) -> Lexicon | None:
    """Models that were retrained from one another share theirs, which is most of the time that reading takes."""
    value = orjson.loads(stored)
    return Lexicon.from_json(value) if value else None


@dataclass
class ModelInfo:
    language: str
    pipeline: str | None
    method: str
    config: dict[str, Any]  # With the values that the method chose.
    lexicon_version: str | None
    instances: int
    likelihood: list[tuple[int, float]]
    known: dict[str, list[str]]  # For each class, the verbs that seeds or the lexicon put in it.


@dataclass
class Assigned:
    """The best cluster of each instance in a shard that the model was trained on."""

    shard: Shard  # With the instances of listed verbs that the segmenter hid.
    rows: Array
    instances: Instances  # With the features that the model sees,
    weighed: Instances  # and with those for which it has kept a weight, in its own vocabulary.
    clusters: Array  # Places in `Scorer.clusters`.
    probabilities: Array


@dataclass
class Model:
    info: ModelInfo
    featuriser: Featuriser
    scorer: Scorer
    roles: RoleLabeller
    lexicon: Lexicon | None = None
    review: Review = field(default_factory=Review)
    overview: Arrays = field(default_factory=dict)

    def rank(self, instances: Instances, best: int) -> Ranking:
        return self.scorer.rank(self.featuriser.apply(instances), best)

    def distributions(self, instances: Instances) -> Array:
        return self.scorer.distributions(self.featuriser.apply(instances))

    def assign(self, source: Shard | Featurised) -> Assigned:
        shard, instances = source if isinstance(source, Featurised) else self.featuriser.read(source)
        rows = np.arange(len(instances))
        if self.featuriser.listed:
            rows = np.flatnonzero(self.scorer.verbs_of(instances) >= 0)
            instances = instances.take(rows)
        weighed = self.scorer.known(instances)
        best = self.scorer.rank(weighed, 1)
        seen = instances if self.info.method == "default" else weighed  # Only that method prunes what it has seen.
        return Assigned(shard, rows, seen, weighed, best.clusters[:, 0], best.probabilities[:, 0])

    def write(self, file: IO[bytes], compress: bool = False) -> None:
        parts = nest(
            featuriser=self.featuriser.to_arrays(),
            scorer=self.scorer.to_arrays(),
            roles=self.roles.to_arrays(),
            review=self.review.to_arrays(),
            overview=self.overview,
        )
        head = {"format": np.array(FORMAT), "info": pack_json(self.info), "lexicon": pack_json(self.lexicon)}
        write_arrays(file, head | parts, compress)

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > limits.MODEL_BYTES:
                    raise LimitError(f"The model unpacks to more than the limit of {limits.MODEL_BYTES:,} bytes.")
            file.seek(0)
            return cls._from_arrays(read_arrays(file))
        except (InputError, OSError):
            raise
        except Exception as error:  # Damage can surface in zipfile, zlib, NumPy or any part's own checks.
            raise InputError(
                f"The file is not a verbsense model, or is damaged ({error}). Export the model again."
            ) from error

    @classmethod
    def _from_arrays(cls, arrays: Arrays) -> Self:
        version = int(arrays["format"])
        if version > FORMAT:
            raise InputError(
                f"The model has format {version}, newer than the format {FORMAT} that this release reads. "
                "Upgrade verbsense."
            )
        scorer = Scorer.from_arrays(unnest(arrays, "scorer"))
        return cls(
            ModelInfo(**unpack_json(arrays["info"])),
            Featuriser.from_arrays(unnest(arrays, "featuriser")),
            scorer,
            RoleLabeller.from_arrays(unnest(arrays, "roles")),
            _lexicon_of(arrays["lexicon"].tobytes()),
            Review.from_arrays(unnest(arrays, "review"), scorer),
            unnest(arrays, "overview"),
        )
