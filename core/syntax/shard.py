"""A piece of a corpus, parsed once: its verb instances, and the sentences that they stand in."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from core.arrays import Array, Arrays, nest, unnest
from core.errors import InputError
from core.parsing.parse import Parse, Parser
from core.syntax.features import features_of
from core.syntax.frames import UNSPACED, Frame, frames, listed_frames
from core.syntax.instances import Instances, look_up, numbered
from core.syntax.seeded import parses_of
from core.syntax.sentences import Loaded, Sentences, narrow, pack_sentences
from core.syntax.tree import Tree

FORMAT = 1
_MOST_REMEMBERED = 32  # Shards whose hidden verbs a process keeps.


class Occurrence(NamedTuple):
    """The verb is `text[start:end]`."""

    text: str
    start: int
    end: int


class Shard:
    """Row `i` is instance `i`. Arrays are read when they are first needed, so their file must stay open."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._places = Loaded(arrays, "places")
        self.sentences = Sentences(Loaded(arrays, "sentences"))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        if "format" not in arrays or arrays["format"] != FORMAT:
            raise InputError("This corpus was extracted by another version of verbsense. Upload it again.")
        return cls(arrays)

    def to_arrays(self) -> Arrays:
        return self._arrays

    @cached_property
    def instances(self) -> Instances:
        return Instances.from_arrays(unnest(self._arrays, "instances"))

    def __len__(self) -> int:
        return len(self._places["rows"])

    @property
    def places(self) -> Array:
        """For each row: the number of its sentence, and its token, start and end there."""
        return self._places["rows"]

    def occurrence(self, row: int) -> Occurrence:
        sentence, _, start, end = self.places[row].tolist()
        return Occurrence(self.sentences.text(sentence), start, end)

    def parse(self, row: int) -> tuple[Parse, int]:
        """The row's sentence alone, and the verb's token in it."""
        sentence, token, _, _ = self.places[row].tolist()
        return self.sentences.parse(sentence), token

    def with_listed(self, verbs: Collection[str]) -> "Shard":
        """This shard's rows, then the instances of `verbs` that the segmenter hid."""
        if not verbs or self.sentences.languages.isdisjoint(UNSPACED):
            return self
        hidden, hidden_places = _hidden(self.sentences, frozenset(verbs))
        instances = _joined(self.instances, hidden)
        places = narrow(np.concatenate([self.places, hidden_places]))
        return Shard({**self._arrays, **nest(instances=instances.to_arrays(), places={"rows": places})})


class _Rows:
    """Keeps no frame, so that each tree is freed as soon as its verbs are read."""

    def __init__(self) -> None:
        self._lemmas: list[str] = []
        self._features: list[list[str]] = []
        self._places: list[int] = []

    def add(self, source: int, found: list[Frame]) -> None:
        for frame in found:
            self._lemmas.append(frame.lemma)
            self._features.append(features_of(frame))
            self._places += (source, frame.token, frame.start, frame.end)

    def instances(self) -> Instances:
        return Instances.of(self._lemmas, self._features)

    def places(self) -> Array:
        return np.array(self._places, np.int64).reshape(-1, 4)


_remembered: dict[tuple[bytes, frozenset[str]], tuple[Instances, Array]] = {}


def _hidden(sentences: Sentences, verbs: frozenset[str]) -> tuple[Instances, Array]:
    """One job asks for these in each of its steps, so the latest are kept."""
    key = sentences.digest(), verbs
    if (found := _remembered.get(key)) is None:
        rows = _Rows()
        for number in range(len(sentences)):
            text = sentences.text(number)
            if present := [verb for verb in verbs if verb in text]:
                rows.add(number, listed_frames(Tree(sentences.parse(number)), present))
        found = _remembered[key] = rows.instances(), rows.places()
        for old in list(_remembered)[:-_MOST_REMEMBERED]:
            _remembered.pop(old, None)
    return found


def _joined(first: Instances, second: Instances) -> Instances:
    lemmas, vocabulary = numbered(first.lemmas + second.lemmas), numbered(first.vocabulary + second.vocabulary)
    return Instances(
        list(lemmas),
        list(vocabulary),
        np.concatenate([first.verbs, look_up(second.lemmas, lemmas)[second.verbs]]),
        np.concatenate([first.offsets, first.offsets[-1] + second.offsets[1:]]),
        np.concatenate([first.features, look_up(second.vocabulary, vocabulary)[second.features]]),
    )


def extract(items: Sequence[str | Parse], parser: Parser | None) -> Shard:
    """Every verb instance of `items`. Those that are already parsed need no parser."""
    parses = parses_of(items, parser)
    rows = _Rows()
    first = 0
    for parse in parses:
        rows.add(first, frames(parse))
        first += len(parse.heads)
    sentences, origins = pack_sentences(parses)
    firsts, tokens, starts, ends = rows.places().T
    tokens = firsts + tokens
    numbers = np.searchsorted(sentences["tokens"], tokens, side="right") - 1
    shifts = origins[numbers]
    places = np.stack([numbers, tokens - sentences["tokens"][numbers], starts - shifts, ends - shifts], axis=1)
    arrays = nest(instances=rows.instances().to_arrays(), places={"rows": narrow(places)}, sentences=sentences)
    return Shard({"format": np.array(FORMAT), **arrays})
