"""Derive the package's table of what a language model would say of each English verb.

pip install torch transformers
python -m tools.verb_replies
"""

import numpy as np

from core.arrays import Array, write_arrays
from core.lexical.uses import uses_of
from core.lexical.wordnet import REPLIES, wordnet_of
from core.syntax.instances import look_up

MODEL = "HuggingFaceTB/SmolLM2-360M"
LAYERS = (20, 26, 32)
AXES = 192
BATCH = 200  # Verbs that share one reading of a prompt's opening.

# An opening, and the ending that each verb gets. The model's state there is about to give the reply.
PROMPTS = (
    (
        "English verbs, each with a verb that has a similar meaning and is used in the same way:\n"
        "to stroll: to amble\nto whisper: to murmur\nto loathe: to detest\nto thaw: to melt\n"
        "to donate: to contribute\nto",
        " {}: to",
    ),
    (
        "English verbs, each with the kind of event that it describes:\n"
        "to stroll = motion\nto whisper = speech\nto loathe = emotion\nto thaw = change\nto donate = giving\nto",
        " {} =",
    ),
    (
        "Definitions in basic English.\nTo stroll is to walk slowly.\nTo donate is to give something to somebody.\n"
        "To loathe is to feel strong dislike.\nTo thaw is to become warmer.\nTo",
        " {} is to",
    ),
    (
        "A learner's dictionary explains each verb in a full sentence.\n"
        "If you donate something to somebody, you give it to them.\nIf you stroll somewhere, you walk there slowly.\n"
        "If you accuse somebody of something, you say that they did it.\nIf you",
        " {}",
    ),
)


def states(opening: str, endings: list[str]) -> Array:
    """The state at the end of each ending. A batch is one sequence, in which no ending sees another."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL, dtype=torch.float32)
    start, pieces = tokenizer(opening)["input_ids"], tokenizer(endings)["input_ids"]
    found = []
    for first in range(0, len(pieces), BATCH):
        parts = [start, *pieces[first : first + BATCH]]
        owners = torch.tensor([number for number, part in enumerate(parts) for _ in part])
        places = torch.cat([torch.arange(len(part)) for part in parts]) + len(start) * (owners > 0)
        sees = ((owners[:, None] == owners) | (owners == 0)) & (places[:, None] >= places)
        with torch.inference_mode():
            layers = model(
                torch.tensor([[piece for part in parts for piece in part]]),
                attention_mask=sees[None, None],
                position_ids=places[None],
                output_hidden_states=True,
            ).hidden_states
        ends = np.cumsum(list(map(len, parts)))[1:] - 1
        found.append(np.hstack([layers[layer][0, ends].numpy() for layer in LAYERS]))
    return np.concatenate(found)


def reduce(vectors: Array, weights: Array) -> Array:
    """The main components, in one byte each. `weights` keeps the many obscure verbs from choosing them."""
    from sklearn.utils.extmath import randomized_svd

    vectors = vectors - np.average(vectors, axis=0, weights=weights)
    vectors /= np.sqrt(np.average(vectors**2, axis=0, weights=weights))
    reduced = vectors @ randomized_svd(vectors * np.sqrt(weights)[:, None], AXES, random_state=0)[2].T
    return np.round(63 * reduced / np.abs(reduced).max(axis=1, keepdims=True)).astype(np.int8)


def main() -> None:
    wordnet, uses = wordnet_of("en"), uses_of("en")
    assert wordnet is not None and uses is not None
    verbs = [lemma.replace("_", " ") for lemma in wordnet.lemmas]
    vectors = np.hstack([states(opening, list(map(ending.format, verbs))) for opening, ending in PROMPTS])
    weights = 1 + np.append(uses.counts, 0)[look_up(wordnet.lemmas, uses.numbers)].astype(np.float32)
    with REPLIES.open("wb") as file:
        write_arrays(file, {"vectors": reduce(vectors, weights)}, compress=True)


if __name__ == "__main__":
    main()
