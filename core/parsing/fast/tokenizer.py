"""spaCy's rule-based tokenizer, applied once to each distinct run of characters between spaces."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any

from core.parsing.cleaning import LONGEST_SPLIT
from core.parsing.fast.lexemes import Lexemes, map_kept

KEPT_CHUNKS = 2**16
SUFFIX_WINDOW = 8

Words = tuple[list[str], list[bytes]]
"""The tokens of some passages end to end, and each passage's records."""


class Tokenizer:
    def __init__(self, description: dict[str, Any], lexemes: Lexemes) -> None:
        self._lexemes = lexemes
        self._prefix, self._suffix, self._infix, self._url = (
            re.compile(description[name]) for name in ("prefix", "suffix", "infix", "url")
        )
        self._specials: dict[str, list[tuple[str, str | None]]] = description["specials"]
        self._split_specials = {tuple(words) for words in description["split_specials"]}
        self._openers = {words[:2] for words in self._split_specials}
        self._longest_special = max(map(len, self._split_specials), default=0)
        self._chunk = lru_cache(KEPT_CHUNKS)(self._analyse)

    def __call__(self, passages: Sequence[str]) -> Words:
        words: list[str] = []
        records = []
        for passage in passages:
            chunks = map_kept(self._chunk, passage.split(" "))
            words += chain.from_iterable(map(itemgetter(0), chunks))
            records.append(b"".join(map(itemgetter(1), chunks)))
        return words, records

    def _analyse(self, chunk: str) -> tuple[tuple[str, ...], bytes]:
        record = self._lexemes.record
        if len(chunk) > LONGEST_SPLIT or self._is_word(chunk):
            return (chunk,), record(chunk, True)
        tokens = self._rejoin(self._split(chunk))
        records = [record(word, place == len(tokens), norm) for place, (word, norm) in enumerate(tokens, 1)]
        return tuple([word for word, _ in tokens]), b"".join(records)

    def _is_word(self, string: str) -> bool:
        """No pattern splits plain letters; `export` checks that."""
        return string.isalpha() and string.isascii() and string not in self._specials

    def _suffix_length(self, string: str) -> int:
        start = max(len(string) - SUFFIX_WINDOW, 0)
        found = self._suffix.search(string, start)
        if found and found.start() == start > 0:
            found = self._suffix.search(string)
        return len(found[0]) if found else 0

    def _split(self, rest: str) -> list[tuple[str, str | None]]:
        """Each token with its norm, where a special case gives one."""
        specials = self._specials
        before: list[tuple[str, str | None]] = []
        after: list[tuple[str, str | None]] = []
        while rest and rest not in specials and not self._is_word(rest):
            prefix = len(found[0]) if (found := self._prefix.search(rest)) else 0
            suffix = 0 if prefix and rest[prefix:] in specials else self._suffix_length(rest[prefix:])
            if suffix and rest[:-suffix] in specials:
                prefix = 0
            if prefix:
                before.append((rest[:prefix], None))
            if suffix:
                after.append((rest[-suffix:], None))
            if not prefix and not suffix:
                break
            rest = rest[prefix : len(rest) - suffix]
        return before + (specials.get(rest) or [(word, None) for word in self._split_infixes(rest)]) + after[::-1]

    def _split_infixes(self, string: str) -> list[str]:
        cuts = [0]
        if not self._is_word(string) and not self._url.match(string):
            cuts += [cut for found in self._infix.finditer(string) if found.start() for cut in found.span()]
        return [string[start:end] for start, end in zip(cuts, [*cuts[1:], len(string)], strict=True) if start < end]

    def _rejoin(self, tokens: list[tuple[str, str | None]]) -> list[tuple[str, str | None]]:
        """Restore the special cases that an infix cut through, such as the `Mr.` of `Mr.Smith`, longest first."""
        words = tuple([word for word, _ in tokens])
        found = [
            (start - end, start, end)
            for start in range(len(words) - 1)
            if words[start : start + 2] in self._openers
            for end in range(start + 2, min(start + self._longest_special, len(words)) + 1)
            if words[start:end] in self._split_specials
        ]
        taken: set[int] = set()
        chosen = []
        for _, start, end in sorted(found):
            if start not in taken and end - 1 not in taken:
                chosen.append((start, end))
            taken.update(range(start, end))
        for start, end in sorted(chosen, reverse=True):
            tokens[start:end] = self._specials["".join(words[start:end])]
        return tokens
