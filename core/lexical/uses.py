"""Where English verbs stand in text, from the table in the package. `tools/verb_uses.py` derives it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from core.arrays import Array, read_arrays, unpack_json
from core.syntax.instances import numbered

TABLE = Path(__file__).with_name("tables") / "uses-en.npz"


@dataclass
class Uses:
    numbers: dict[str, int]
    vectors: Array  # A language model's mean vector for the gap that the verb leaves in a sentence.
    counts: Array  # The sentences behind each.


@cache
def uses_of(language: str) -> Uses | None:
    if language != "en":
        return None
    with TABLE.open("rb") as file:
        arrays = read_arrays(file)
        return Uses(numbered(unpack_json(arrays["lemmas"])), arrays["vectors"].astype(np.float32), arrays["counts"])
