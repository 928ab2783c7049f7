"""Text in capitals, which the pipelines take for a string of names."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from core.parsing.tokens import Engine, Tokens

SHORTEST_RUN = 3  # Words in capitals amid ordinary text. Fewer are most often acronyms.
_HINT = re.compile(r"[A-Z]{2} [A-Z<(\d]")
_LETTERS = re.compile(r"[^\W\d_]+")
_OPENING = re.compile(r"(?:^|(?<=\w\w[.!?] ))[\"'“‘(]?\w")
_ONE_LETTER_OR_INITIALS = re.compile(r"[AI]|(?:[A-Z]\.)+")
_SHORT = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){2,6}[.!]?")
# A headline with one of these has shown the parser its structure.
_CLOSED = frozenset(["a", "an", "the", "am", "is", "are", "was", "were", "has", "have", "had", "will", "can", "not"])


def _lower(found: re.Match[str]) -> str:
    word, lower = found[0], found[0].lower()
    initial = len(word) == 1 and found.string.startswith(".", found.end())
    return word if word == "I" or initial or len(lower) != len(word) else lower


def _upper(found: re.Match[str]) -> str:
    upper = found[0].upper()
    return upper if len(upper) == len(found[0]) else found[0]


def _sentence_case(text: str, opening: bool = True) -> str:
    lower = _LETTERS.sub(_lower, text)
    recased = _OPENING.sub(_upper, lower)
    return recased if opening else lower[:2] + recased[2:]


def _is_shouted(words: list[str]) -> bool:
    return sum(map(str.isupper, words)) >= SHORTEST_RUN and any(len(word) > 3 and word.isalpha() for word in words)


def _runs(passage: str) -> list[list[str]]:
    return [list(words) for _, words in groupby(passage.split(" "), lambda word: word == word.upper())]


def detach(passage: str) -> list[str]:
    """Part a headline from the sentence that follows it with no stop between, as in news wires."""
    if not _HINT.search(passage):
        return [passage]
    headline, *rest = _runs(passage)
    if not rest or len(headline) <= SHORTEST_RUN or not _is_shouted(headline):
        return [passage]
    if _ONE_LETTER_OR_INITIALS.fullmatch(headline[-1]):
        headline.pop()
    elif not rest[0][0][0].isupper():
        return [passage]
    end = len(" ".join(headline))
    return [passage[:end], passage[end + 1 :]]


def recase(passage: str) -> str:
    """The passage with its runs of capitals in ordinary case, character for character."""
    if passage.isupper():
        return _sentence_case(passage)
    if not _HINT.search(passage):
        return passage
    return " ".join(
        _sentence_case(" ".join(words), place == 0) if _is_shouted(words) else " ".join(words)
        for place, words in enumerate(_runs(passage))
    )


def analyse(engine: Engine, passages: Sequence[str]) -> Tokens:
    tokens = engine.analyse([recase(passage) for passage in passages])
    if engine.language == "en":
        for passage, first, last in zip(passages, tokens.bounds, tokens.bounds[1:], strict=False):
            if passage.isupper() and _SHORT.fullmatch(passage):
                _find_verb(engine, passage, tokens, first, last)
    return tokens


def _find_verb(engine: Engine, headline: str, tokens: Tokens, first: int, last: int) -> None:
    """Headlines drop their articles, so "POLICE ARREST SUSPECT" reads as three nouns. Try it with them put back."""
    words = headline.rstrip(".!").lower().split(" ")
    if not _CLOSED.isdisjoint(words) or tokens.pos[first] == "VERB" or _main_verb(tokens, first, last) is not None:
        return
    places = range(2, len(words))
    readings = engine.analyse([" ".join(["The", *words[:place], "the", *words[place:]]) + "." for place in places])
    for place, start, end in zip(places, readings.bounds, readings.bounds[1:], strict=False):
        kept = [token for token in range(start + 1, end) if token != start + 1 + place][: last - first]
        if (
            _main_verb(readings, start, end) == start + place
            and readings.lengths[kept].tolist() == tokens.lengths[first:last].tolist()
            and np.isin(readings.heads[kept], kept).all()
        ):
            for name in ("lemmas", "pos", "tags", "morphology", "labels"):
                getattr(tokens, name)[first:last] = [getattr(readings, name)[token] for token in kept]
            tokens.heads[first:last] = first + np.searchsorted(kept, readings.heads[kept])
            tokens.maybe_verbs[first:last] = False
            if tokens.vectors is not None and readings.vectors is not None:
                tokens.vectors[first:last] = readings.vectors[kept]
            return


def _main_verb(tokens: Tokens, first: int, last: int) -> int | None:
    """The root, if it is a finite verb with a subject that agrees with it."""
    for subject in range(first, last):
        verb = int(tokens.heads[subject])
        if tokens.labels[subject] == "nsubj" and tokens.labels[verb] == "ROOT":
            plural = tokens.tags[subject] in ("NNS", "NNPS") or tokens.lemmas[subject] == "police"
            return verb if tokens.tags[verb] in (("VBD", "VBP", "VB") if plural else ("VBD", "VBZ")) else None
    return None
