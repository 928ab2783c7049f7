"""From shards, seeds and a lexicon to the integer `Problem` that a method solves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.induction.config import Config
from core.induction.featuriser import Featurised, Featuriser
from core.induction.precedence import standing
from core.induction.problem import LEXICON, Labels, Problem
from core.induction.team import ahead
from core.lexical.lexicon import Lexicon
from core.lexical.taxonomy import Taxonomy
from core.monitor import Monitor
from core.parsing.parse import Parse
from core.prediction.model import Model
from core.seeds import Seed
from core.syntax.frames import Frame
from core.syntax.instances import Instances, Numbers, numbered
from core.syntax.shard import Shard

Sourced = tuple[int, Seed]

# A corpus within both limits stays featurised from loading to indexing: 400 bytes an instance, and a file a shard.
SMALL_INSTANCES, SMALL_SHARDS = 1_200_000, 100


@dataclass
class Request:
    """All that a training job names."""

    config: Config
    language: str
    pipeline: str | None
    shards: Sequence[Shard]  # May load a shard anew on each access.
    seeds: list[list[Seed]] = field(default_factory=list)
    lexicon: Lexicon | None = None
    taxonomy: Taxonomy | None = None
    previous: Model | None = None
    parses: Sequence[Parse] = ()  # That the same pipeline made of seeds' texts before.


def class_name(label: str, lexicon: Lexicon | None, lemma: str | None = None) -> str:
    """The top-level class that `label` names in the lexicon. A label that the lexicon lacks is a class of its own."""
    found = lexicon.resolve(label, lemma) if lexicon else None
    return lexicon.top(found) if lexicon and found else label


def resolved(seeds: Sequence[Seed], lexicon: Lexicon | None) -> list[Seed]:
    """Labelled by `class_name`."""
    name = cache(lambda label, lemma: class_name(label, lexicon, lemma))
    return [
        each if (label := name(each.label, each.lemma)) == each.label else replace(each, label=label) for each in seeds
    ]


def gather_seeds(request: Request) -> list[Sourced]:
    """Every seed with the number of its set, the lexicon's members first, labelled by `class_name`."""
    lexicon = request.lexicon
    seeds = [(source, seed) for source, rows in enumerate(request.seeds) for seed in resolved(rows, lexicon)]
    if lexicon:
        members = ((lexicon.top(c.id), member.lemma) for c in lexicon.classes.values() for member in c.members)
        seeds[:0] = [(LEXICON, Seed(label, lemma=lemma)) for label, lemma in dict.fromkeys(members)]
    return seeds


def settle(seeds: Sequence[Sourced], frames: Sequence[Frame]) -> tuple[list[Sourced], list[Frame]]:
    """The seeds that stand, and their frames. `frames` has one for each of `seeds` that has a text."""
    rest = iter(frames)
    framed = [None if seed.text is None else next(rest) for _, seed in seeds]
    lemmas = [frame.lemma if frame else seed.lemma for (_, seed), frame in zip(seeds, framed, strict=True)]
    kept = list(compress(zip(seeds, framed, strict=True), standing([seed for _, seed in seeds], lemmas)))
    # To rule out a class that nothing else mentions says nothing.
    classes = {seed.label for (_, seed), _ in kept if not seed.negative}
    kept = [(sourced, frame) for sourced, frame in kept if sourced[1].label in classes]
    return [sourced for sourced, _ in kept], [frame for _, frame in kept if frame]


class _Numbering:
    """Gives the instances of many shards one list of lemmas and one vocabulary."""

    def __init__(self) -> None:
        self.lemmas, self.features = Numbers[str](), Numbers[str]()

    def add(self, instances: Instances, context: bool = True) -> Instances:
        """The result's own lists of names are empty until `join` fills them."""
        wanted = ~instances.contextual | context
        numbers = np.full(len(wanted), -1, np.int32)
        numbers[wanted] = self.features.of(compress(instances.vocabulary, wanted.tolist()))
        verbs = self.lemmas.of(instances.lemmas)[instances.verbs]
        return replace(instances.renumber([], numbers), lemmas=[], verbs=verbs)

    def join(self, pieces: list[Instances], vocabulary: list[str], numbers: Array) -> Instances:
        """Concatenate `pieces`, renumbered. The list is emptied on the way, so that nothing is held twice."""
        rows = sum(map(len, pieces))
        verbs, offsets = np.empty(rows, np.int32), np.zeros(rows + 1, np.int64)
        features = np.empty(sum(len(piece.features) for piece in pieces), np.int32)
        row = 0
        while pieces:
            piece = pieces.pop(0).renumber(vocabulary, numbers)
            verbs[row : row + len(piece)] = piece.verbs
            features[offsets[row] : offsets[row] + len(piece.features)] = piece.features
            offsets[row + 1 : row + len(piece) + 1] = piece.offsets[1:] + offsets[row]
            row += len(piece)
        return Instances(list(self.lemmas), vocabulary, verbs, offsets, features[: offsets[-1]])


Loaded = tuple[_Numbering, list[Instances]]


def _labels(seeds: Sequence[Sourced], subjects: Array, classes: dict[str, int]) -> Labels:
    return Labels(
        subjects.astype(np.int32),
        np.array([classes[seed.label] for _, seed in seeds], np.int32),
        np.array([seed.weight for _, seed in seeds], np.float64),
        np.array([seed.negative for _, seed in seeds], bool),
        np.array([source for source, _ in seeds], np.int32),
    )


def load_corpus(
    request: Request, featuriser: Featuriser, monitor: Monitor
) -> tuple[Loaded, Sequence[Shard | Featurised]]:
    """The corpus, and its shards for `Model.assign`."""
    context = request.config.method != "default"  # That method learns from the context of seeds alone.
    shards, numbering, pieces, kept, rows = request.shards, _Numbering(), [], [], 0
    for number, featurised in enumerate(ahead(featuriser.read, shards)):
        monitor.progress("loading", number / len(shards))
        kept.append(featurised)
        pieces.append(numbering.add(featurised.instances, context))
        rows += len(pieces[-1])
        if rows > SMALL_INSTANCES or len(shards) > SMALL_SHARDS:
            kept.clear()
    if not any(map(len, pieces)):
        raise InputError("The corpora hold no verb. Name a corpus of running text, in the language given at upload.")
    return (numbering, pieces), kept or shards


def prepare(request: Request, corpus: Loaded, seeds: Sequence[Sourced], seeded: Instances) -> Problem:
    """`seeded` has a featurised row for each of `seeds` that has a text. `corpus` is used up."""
    of_instances = [each for each in seeds if each[1].text is not None]
    of_features = [each for each in seeds if each[1].text is None and each[1].feature is not None]
    of_verbs = [each for each in seeds if each[1].text is None and each[1].feature is None]

    numbering, pieces = corpus
    labelled = [numbering.add(seeded)]
    verbs = numbering.lemmas.of([seed.lemma or "" for _, seed in of_verbs])
    features = numbering.features.of([seed.feature or "" for _, seed in of_features])

    counts = np.zeros(len(numbering.features), np.int64)
    for piece in pieces:
        np.add.at(counts, piece.features, 1)
    kept = counts >= (request.config.min_count or (2 if request.config.method == "default" else 1))
    kept[labelled[0].features] = kept[features] = True
    numbers = np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
    vocabulary = [name for name, keep in zip(numbering.features, kept.tolist(), strict=True) if keep]

    classes = numbered(sorted({seed.label for _, seed in seeds}))
    return Problem(
        config=request.config,
        language=request.language,
        corpus=numbering.join(pieces, vocabulary, numbers),
        seeds=numbering.join(labelled, vocabulary, numbers),
        classes=list(classes),
        of_instances=_labels(of_instances, np.arange(len(of_instances)), classes),
        of_verbs=_labels(of_verbs, verbs, classes),
        of_features=_labels(of_features, numbers[features], classes),
        lexicon=request.lexicon,
        previous=request.previous.scorer if request.previous else None,
    )
