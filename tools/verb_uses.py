"""Derive the package's table of how English verbs are used, from unlabelled text and a masked language model.

pip install torch transformers
python -m tools.verb_uses DATA SHARDS
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.stored import shards
from core.arrays import Array, pack_json, write_arrays
from core.lexical.uses import TABLE
from core.lexical.wordnet import wordnet_of

ENCODER = "distilbert/distilbert-base-uncased"
CORPORA = ("framenet", "speeches")
BEFORE, AFTER = 5, 7  # Words.
LEAST, MOST = 4, 48  # Sentences of a verb. Between these it gets the root of its count.
AXES = 128
BATCH = 64


def gaps(data: Path, folder: Path) -> dict[str, list[str]]:
    wordnet = wordnet_of("en")
    assert wordnet is not None
    places = defaultdict(list)
    for shard in shards(data, folder, "en", CORPORA):
        for row in range(len(shard)):
            places[shard.instances.lemma(row)].append((shard, row))
    found = defaultdict(list)
    for lemma, own in sorted(places.items()):
        if len(own) >= LEAST and lemma in wordnet.numbers:
            for shard, row in random.Random(0).sample(own, min(round(2 * len(own) ** 0.5), MOST)):
                text, start, end = shard.occurrence(row)
                found[lemma].append(" ".join([*text[:start].split()[-BEFORE:], "[MASK]", *text[end:].split()[:AFTER]]))
    return found


def encode(texts: list[str]) -> Array:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    pieces = tokenizer(texts)["input_ids"]
    order = np.argsort(list(map(len, pieces)), kind="stable")
    vectors = np.zeros((len(texts), model.config.dim), np.float32)
    with torch.inference_mode():
        for rows in np.split(order, range(BATCH, len(order), BATCH)):
            batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            vectors[rows] = model(**batch).last_hidden_state[batch["input_ids"] == tokenizer.mask_token_id].numpy()
    return vectors


def main(data: Path, folder: Path) -> None:
    texts = gaps(data, folder)
    counts = np.array(list(map(len, texts.values())))
    vectors = encode([text for own in texts.values() for text in own])
    means = np.add.reduceat(vectors, np.cumsum(counts) - counts) / counts[:, None]
    # Directions in which one verb's sentences differ say little of the verb.
    spreads, directions = np.linalg.eigh(np.cov((vectors - np.repeat(means, counts, axis=0)).T))
    means = (means - np.average(means, axis=0, weights=counts**2)) @ directions / np.sqrt(spreads + spreads.mean())
    means = means @ np.linalg.svd(means * counts[:, None], full_matrices=False)[2][:AXES].T
    table = np.round(127 * means / np.abs(means).max(axis=1, keepdims=True)).astype(np.int8)
    with TABLE.open("wb") as file:
        write_arrays(file, {"lemmas": pack_json(list(texts)), "vectors": table, "counts": counts}, compress=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
