"""Tells whether a text is in the script that a model was trained on."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(2**14)
def script_of(letter: str) -> str:
    """The first word of a letter's Unicode name: LATIN, CYRILLIC, CJK."""
    return unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "UNKNOWN").partition(" ")[0]


def _count(text: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for character, times in Counter(text).items():
        if character.isalpha():
            counts[script_of(character)] += times
    return counts


def _name(script: str) -> str:
    return "Chinese" if script == "CJK" else script.capitalize()


class Scripts:
    def __init__(self, language: str, lemmas: Iterable[str]) -> None:
        """The model's scripts are those that a tenth of its verbs begin in."""
        counts = _count("".join(lemma[:1] for lemma in lemmas))
        self._language = language
        self._own = [script for script, count in counts.most_common() if count * 10 >= counts.total()]
        self._latin = "LATIN" in self._own or not self._own

    def may_read(self, text: str) -> bool:
        """Whether any letter is in the model's script."""
        if self._latin and text.isascii():
            return True
        return not self._own or any(letter.isalpha() and script_of(letter) in self._own for letter in text)

    def complaint(self, text: str) -> str | None:
        """What to tell the caller, if most of the letters are in another script."""
        if not self._own or (self._latin and text.isascii()):
            return None
        counts = _count(text)
        own = sum(counts.pop(script, 0) for script in self._own)
        if counts.total() <= own:
            return None
        return (
            f"The text is in {_name(counts.most_common(1)[0][0])} script, but the model is for the language "
            f"{self._language!r}, in {_name(self._own[0])} script. Name a model for the text's language in `model`."
        )
