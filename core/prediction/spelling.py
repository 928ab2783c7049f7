"""Finding the known verb behind an unknown lemma."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from core.syntax.english import is_verb
from core.syntax.instances import numbered

_DOUBLED = re.compile(r"([a-z])\1")
_PREFIX = re.compile(r"^(re|pre|mis|co)-?(?=.{4})")
_SHORTEST = 5  # Shorter words that look alike are mostly different words.


def bare_verb(lemma: str) -> str:
    """`pick` for `pick_up`."""
    return lemma.partition("_")[0] or lemma


@lru_cache(2**15)
def _skeleton(lemma: str) -> str:
    """What is left when the usual variants and slips are levelled: authorise, accomodate, recieve, honour."""
    levelled = lemma.replace("-", "").replace("iz", "is").replace("yz", "ys").replace("ie", "ei").replace("our", "or")
    return _DOUBLED.sub(r"\1", levelled).removesuffix("e")


def _deletions(word: str) -> list[str]:
    """People seldom mistype the first letter."""
    return [word[:place] + word[place + 1 :] for place in range(1, len(word))]


class VerbFinder:
    def __init__(self, lemmas: Sequence[str]) -> None:
        self.numbers = numbered(lemmas)

    @cached_property
    def _skeletons(self) -> dict[str, int]:
        return {_skeleton(lemma): number for lemma, number in reversed(self.numbers.items())}

    @cached_property
    def _shortened(self) -> dict[str, int]:
        english = [lemma for lemma in reversed(self.numbers) if len(lemma) >= _SHORTEST and is_verb(lemma)]
        return {key: self.numbers[lemma] for lemma in english for key in _deletions(lemma)} | {
            lemma: self.numbers[lemma] for lemma in english
        }

    def find(self, lemma: str) -> int:
        """As `variant`, or else the English verb of which it is a slip of one letter: aquire, provdie."""
        found, bare = self.variant(lemma), bare_verb(lemma)
        if found >= 0 or len(bare) <= _SHORTEST or not bare.isascii() or is_verb(bare):
            return found
        return next((self._shortened[key] for key in (bare, *_deletions(bare)) if key in self._shortened), -1)

    def variant(self, lemma: str) -> int:
        """The number of the lemma, else of its bare verb, another spelling or the verb without its prefix; or -1."""
        numbers = self.numbers
        if (found := numbers.get(lemma)) is not None or (found := numbers.get(bare := bare_verb(lemma))) is not None:
            return found
        if len(bare) < _SHORTEST:
            return -1
        return self._skeletons.get(_skeleton(bare), numbers.get(_PREFIX.sub("", bare), -1))
