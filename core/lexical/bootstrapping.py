"""Growing a lexical set as Chen and Palmer do: candidates from the corpus, a few chosen words, ranked extensions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.errors import InputError
from core.lexical.built_in import built_in_categories
from core.lexical.categories import Categories, Path, normal_form
from core.lexical.similarity import by_contexts, by_taxonomy
from core.lexical.taxonomy import Taxonomy
from core.syntax.clauses import NAME, NUMBER
from core.syntax.instances import Instances, kind_of, look_up, numbered
from core.syntax.schemes import COMPOUND, is_nominal
from core.syntax.shard import Occurrence, Shard

MOST_INSTANCES = 3_000_000  # A request reads no further, so that it answers in seconds.

# A word's likeness counts in full if it fills the verb's slot, and for less the further it is from doing so.
_ELSEWHERE_IN_CORPUS, _ONLY_IN_TAXONOMY = 0.7, 0.5


@dataclass
class Candidate:
    word: str
    count: int  # In this slot of this verb.
    category: str | None
    example: Occurrence | None


@dataclass
class Extension(Candidate):
    score: float
    taxonomy_similarity: float
    corpus_similarity: float


def _owners(instances: Instances) -> Array:
    """The row of each entry of `instances.features`."""
    return np.repeat(np.arange(len(instances)), np.diff(instances.offsets))


class Fillers:
    """The words in one slot of one verb."""

    def __init__(self, shards: Iterable[Shard], verb: str, slot: str, language: str, taxonomy: Taxonomy | None) -> None:
        self.verb, self.slot, self._taxonomy = normal_form(verb), slot, taxonomy or {}
        self._categories = built_in_categories(language) if taxonomy is None else Categories.of(taxonomy, language)
        self._shards: list[Shard] = []
        self._uses: list[list[str]] = []  # The features of each instance of the verb.
        self.counts: Counter[str] = Counter()
        self._examples: dict[str, tuple[Shard, int]] = {}
        self.instances_read = 0
        for shard in shards:
            if self.instances_read >= MOST_INSTANCES:
                break
            self.instances_read += len(shard)
            self._shards.append(shard)
            self._read(shard.with_listed([self.verb]))
        if not self._uses:
            raise InputError(f"The verb {verb!r} does not occur in the corpora. Give its lemma.")
        if not self.counts:
            slots = Counter(feature for use in self._uses for feature in use if kind_of(feature) == "slot")
            usual = ", ".join(name for name, _ in slots.most_common(12)) or "none"
            raise InputError(f"No word fills the slot {slot!r} of {verb!r} in the corpora. Its slots are: {usual}.")

    def _read(self, shard: Shard) -> None:
        instances = shard.instances
        for row in np.flatnonzero(look_up(instances.lemmas, {self.verb: 0})[instances.verbs] == 0).tolist():
            self._uses.append([feature for feature in instances.strings(row) if kind_of(feature) != "context"])
            for word in self._words(self._uses[-1]):
                self.counts[word] += 1
                self._examples.setdefault(word, (shard, row))

    def _words(self, features: list[str]) -> list[str]:
        return [feature.partition(":")[2] for feature in features if feature.startswith(f"{self.slot}:")]

    def _senses(self, word: str) -> list[Path]:
        if not is_nominal(self.slot):  # Compounds are alike if the verb has the same place in them.
            before, verb, after = word.partition(self.verb)
            return [("…" * bool(before) + verb + "…" * bool(after),)] if verb and self.slot == COMPOUND else []
        return [path for path in dict.fromkeys([self._categories.path(word), *self._taxonomy.get(word, ())]) if path]

    def candidate(self, word: str) -> Candidate:
        senses, place = self._senses(word), self._examples.get(word)
        example = place[0].occurrence(place[1]) if place else None
        return Candidate(word, self.counts[word], "/".join(senses[0]) if senses else None, example)

    def ranked(self) -> list[str]:
        """The most frequent first."""
        return [word for word, _ in self.counts.most_common()]

    @cached_property
    def _contexts(self) -> tuple[dict[str, int], csr_array]:
        """Words, and their counts by context.

        A noun's contexts are the slots that it fills, of any verb. A compound or a clause has the other features of
        the instances that it stands in.
        """
        words: dict[str, int] = {}
        contexts: dict[str, int] = {}
        if not is_nominal(self.slot):
            cells = [
                (words.setdefault(word, len(words)), contexts.setdefault(feature, len(contexts)))
                for use in self._uses
                for word in self._words(use)
                for feature in use
                if feature != f"{self.slot}:{word}"
            ]
            rows, keys = np.array(cells, np.int64).reshape(-1, 2).T
        else:
            verbs: dict[str, int] = {}
            pieces = []
            for instances in (shard.instances for shard in self._shards):
                tokens = np.full((len(instances.vocabulary), 2), -1, np.int64)
                for number, feature in enumerate(instances.vocabulary):
                    slot, colon, word = feature.partition(":")
                    if colon and is_nominal(slot):
                        tokens[number] = words.setdefault(word, len(words)), contexts.setdefault(slot, len(contexts))
                lemmas = np.array([verbs.setdefault(lemma, len(verbs)) for lemma in instances.lemmas], np.int64)
                kept = np.flatnonzero(tokens[instances.features, 0] >= 0)
                fillers, slots = tokens[instances.features[kept]].T
                pieces.append([fillers, lemmas[instances.verbs[_owners(instances)[kept]]] << 32 | slots])
            rows, keys = np.concatenate(pieces, axis=1)
        distinct, columns = np.unique(keys, return_inverse=True)
        return words, csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(words), len(distinct)))

    def unknown(self, chosen: Sequence[str]) -> list[str]:
        """Those of `chosen` that neither the corpora nor the taxonomy say anything of."""
        seen = self._contexts[0]
        return [word for word in chosen if word not in seen and not self._senses(word)]

    def extensions(self, chosen: Sequence[str], limit: int) -> list[Extension]:
        """The words most like `chosen`, in the taxonomy and in the corpora."""
        if len(self.unknown(chosen)) == len(chosen):
            raise InputError("None of the words is in the corpora or the taxonomy. Choose some of the candidates.")
        seen, counts = self._contexts
        listed = self._categories.words if is_nominal(self.slot) else {}
        numbers = numbered([*seen, *self.counts, *chosen, *listed])
        words, seeds = list(numbers), look_up(chosen, numbers)
        counts = counts.copy()
        counts.resize(len(words), counts.shape[1])
        taxonomic, contextual = by_taxonomy(list(map(self._senses, words)), seeds), by_contexts(counts, seeds)

        nearness = np.where(np.arange(len(words)) < len(seen), _ELSEWHERE_IN_CORPUS, _ONLY_IN_TAXONOMY)
        nearness[look_up(list(self.counts), numbers)] = 1
        scores = nearness * (taxonomic + contextual) / 2
        scores[[numbers[word] for word in (*chosen, NAME, NUMBER) if word in numbers]] = 0
        best = [place for place in np.argsort(-scores, kind="stable")[:limit].tolist() if scores[place] > 0]
        figures = np.column_stack([scores, taxonomic, contextual])[best].round(4).tolist()
        return [
            Extension(*vars(self.candidate(words[place])).values(), *row)
            for place, row in zip(best, figures, strict=True)
        ]
