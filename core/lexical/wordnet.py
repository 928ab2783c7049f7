"""WordNet's verbs, from the table in the package. `tools/wordnet_verbs.py` derives it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, read_arrays, unnest, unpack_json, unpack_sparse
from core.syntax.instances import numbered

TABLE = Path(__file__).with_name("tables") / "verbs-en.npz"
REPLIES = TABLE.with_name("replies-en.npz")


@dataclass
class WordNet:
    lemmas: list[str]
    shares: csr_array  # Lemmas by synsets: how much of the lemma's use is in each.
    keys: list[str]  # The sense key of each entry of `shares`, after the lemma: "2:40:00".
    glosses: Array  # An encoder's vector of each synset's words and definition.
    kin: csr_array  # Synsets by synsets: itself, its hypernyms by nearness, its verb group and its antonyms.
    fields: Array  # Each synset's lexicographer file, from 0.
    frames: Array  # Synsets by WordNet's 35 sentence frames.

    @cached_property
    def numbers(self) -> dict[str, int]:
        return numbered(self.lemmas)

    @cached_property
    def replies(self) -> Array:
        """For each lemma, a language model's state when asked about it. `tools/verb_replies.py` derives these."""
        with REPLIES.open("rb") as file:
            return read_arrays(file)["vectors"].astype(np.float32)

    def share(self, sense_key: str) -> float:
        """How much of a lemma's use has the sense `lend%2:40:00`."""
        lemma, _, key = sense_key.partition("%")
        if (number := self.numbers.get(lemma)) is None:
            return 0.0
        entries = range(self.shares.indptr[number], self.shares.indptr[number + 1])
        return sum(float(self.shares.data[entry]) for entry in entries if self.keys[entry] == key)


@cache
def wordnet_of(language: str) -> WordNet | None:
    if language != "en":
        return None
    with TABLE.open("rb") as file:
        arrays = read_arrays(file)
        lemmas, keys = unpack_json(arrays["words"])
        return WordNet(
            lemmas,
            unpack_sparse(unnest(arrays, "shares")),
            keys,
            arrays["glosses"].astype(np.float32),
            unpack_sparse(unnest(arrays, "kin")),
            arrays["fields"],
            arrays["frames"],
        )
