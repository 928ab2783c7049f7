"""A parsed text, as plain lists that outlive the parser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.arrays import Array

Span = tuple[int, int]
"""Start and exclusive end, in code points."""


@dataclass(slots=True)
class Parse:
    """One text of one or more sentences, with an entry in each list for each token.

    White space is never a token. A sentence's root is its own head, and has the label `ROOT`. The words of a
    multiword token (German "zum") share its span.
    """

    text: str
    language: str
    scheme: str  # The dependency labels: "english" or "chinese" (spaCy's), "tiger" (spaCy's German) or "ud".
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    pos: list[str]  # Universal parts of speech.
    tags: list[str]  # The treebank's own.
    morphology: list[str]  # "Case=Nom|Number=Sing", or "" where the tag says it all.
    labels: list[str]
    heads: list[int]
    vectors: Array | None = None  # The parser's contextual vector for each token, where it has them.
    maybe_verbs: Sequence[int] = ()  # Tokens that the tagger did not call verbs, but gave some chance of being one.


class Parser(Protocol):
    """Safe to call from several threads. A text's parse does not depend on the texts beside it."""

    language: str

    def parse(self, texts: Sequence[str]) -> list[Parse]: ...
