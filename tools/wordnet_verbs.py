"""Derive the package's table of English verbs from WordNet 3.0 and a sentence encoder.

    pip install torch transformers
    python tools/wordnet_verbs.py WORDNET_DICT_FOLDER

The folder holds `data.verb` and `index.sense` (Debian: wordnet-base and wordnet-sense-index).
"""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, lil_array

from core.arrays import Array, nest, pack_json, pack_sparse, write_arrays
from core.lexical.wordnet import TABLE

ENCODER = "sentence-transformers/all-mpnet-base-v2"
FIRST_VERB_FILE = 29
FRAMES = 35
STEP_UP = 0.7  # What is left of a synset's weight at each hypernym.
SIDEWAYS = 0.5  # The weight of its verb group ($), antonyms (!) and what it causes (>).


@dataclass
class Synset:
    field: int
    words: list[str]
    links: list[tuple[str, str]]
    frames: list[int]
    definition: str


def read_synsets(folder: Path) -> dict[str, Synset]:
    """By offset. wndb(5WN) describes the format."""
    synsets = {}
    for line in (folder / "data.verb").read_text().splitlines():
        if not line.startswith(" "):
            head, gloss = line.split(" | ", 1)
            cells = head.split()
            links_at = 4 + 2 * int(cells[3], 16)
            frames_at = links_at + 1 + 4 * int(cells[links_at])
            synsets[cells[0]] = Synset(
                int(cells[1]) - FIRST_VERB_FILE,
                [word.lower().replace("_", " ") for word in cells[4:links_at:2]],
                [(cells[at], cells[at + 1]) for at in range(links_at + 1, frames_at, 4) if cells[at + 2] == "v"],
                [int(frame) - 1 for frame in cells[frames_at + 2 :: 3]],
                gloss.split('"')[0].strip().rstrip(";"),
            )
    return synsets


def read_senses(folder: Path, numbers: dict[str, int]) -> tuple[list[str], list[str], csr_array]:
    """A sense's share follows its count in tagged text, smoothed by its rank."""
    senses = defaultdict(list)
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        lemma, _, place = key.partition("%")
        if place.startswith("2"):
            senses[lemma].append((numbers[offset], place.rstrip(":"), int(count) + 1 / int(rank)))
    entries = [(*sense, sum(each[2] for each in own)) for own in senses.values() for sense in sorted(own)]
    synsets, keys, weights, totals = zip(*entries, strict=True)
    starts = np.cumsum([0, *map(len, senses.values())])
    shares = csr_array((np.divide(weights, totals, dtype=np.float32), synsets, starts), (len(senses), len(numbers)))
    return list(senses), list(keys), shares


def kinship(synsets: dict[str, Synset], numbers: dict[str, int]) -> csr_array:
    kin = lil_array((len(synsets), len(synsets)), dtype=np.float32)
    for offset, synset in synsets.items():
        weights = {target: SIDEWAYS for kind, target in synset.links if kind in "$!>"}
        level = [offset]
        for steps in range(9):
            weights |= {each: max(STEP_UP**steps, weights.get(each, 0)) for each in level}
            level = [target for each in level for kind, target in synsets[each].links if kind == "@"]
        for target, weight in weights.items():
            kin[numbers[offset], numbers[target]] = weight
    return kin.tocsr()


def encode(texts: list[str]) -> Array:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(ENCODER).eval()
    pieces = AutoTokenizer.from_pretrained(ENCODER)(texts)["input_ids"]
    lengths = np.array([len(each) for each in pieces])
    vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for rows in np.array_split(alike, len(alike) // 64 + 1):
            with torch.inference_mode():
                vectors[rows] = model(torch.tensor([pieces[row] for row in rows]))[0].mean(1).numpy()
    return vectors


def reduce(vectors: Array, width: int) -> Array:
    """The main components, half whitened, in one byte each."""
    centred = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred -= centred.mean(0)
    spreads, axes = np.linalg.eigh(centred.T @ centred)
    reduced = centred @ axes[:, -width:] / spreads[-width:] ** 0.25
    return np.round(31 * reduced / np.abs(reduced).max(1, keepdims=True)).astype(np.int8)


def main(folder: Path) -> None:
    synsets = read_synsets(folder)
    numbers = {offset: number for number, offset in enumerate(synsets)}
    lemmas, keys, shares = read_senses(folder, numbers)
    arrays = {
        "words": pack_json([lemmas, keys]),
        "glosses": reduce(encode([f"to {', '.join(s.words[:4])}: {s.definition}" for s in synsets.values()]), 128),
        "fields": np.array([synset.field for synset in synsets.values()], np.int8),
        "frames": np.array([np.isin(range(FRAMES), synset.frames) for synset in synsets.values()]),
        **nest(shares=pack_sparse(shares), kin=pack_sparse(kinship(synsets, numbers))),
    }
    with TABLE.open("wb") as file:
        write_arrays(file, arrays, compress=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
