"""What an engine is: something that runs a pipeline over cleaned passages."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from core.arrays import Array


@dataclass(slots=True)
class Tokens:
    """The tokens of several passages, end to end."""

    bounds: list[int]  # Passage `p` has the tokens from `bounds[p]` up to `bounds[p + 1]`.
    lengths: Array  # In characters other than spaces.
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    morphology: list[str]
    labels: list[str]
    heads: Array  # Counted over all of the passages.
    vectors: Array | None
    maybe_verbs: Array  # bool


class Engine(Protocol):
    """Safe to call from several threads."""

    language: str
    labels: Collection[str]

    def analyse(self, passages: Sequence[str]) -> Tokens:
        """The passages are as `cleaning.passages` gives them."""
