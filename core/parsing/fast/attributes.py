"""Tags, parts of speech, morphology and lemmas: spaCy's attribute ruler as tables, and its rule lemmatiser."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit

from core.arrays import Array, Arrays
from core.parsing.fast.lexemes import WORD_CLASS, map_kept

SET = ("POS", "MORPH", "LEMMA")
KEPT_LEMMAS = 2**15
VERB_CHANCE = 0.03
LOWER_CASE = 0  # A way to a lemma. The next are the parts of speech, and then the rules' own lemmas.


@njit(cache=True, nogil=True)
def _apply_rules(
    scores: Array,
    labels: Array,
    records: Array,
    bounds: Array,
    rules: Array,
    runs: Array,
    by_word: Array,
    by_tag: Array,
    by_label: Array,
    ways: Array,
) -> Array:
    """Rows of tags, parts of speech, morphology and ways to the lemma.

    The rules for tag `t` are those from `runs[t]` up to `runs[t + 1]`. Each has a test for the token, an offset to
    a neighbour (0 for none) and a test for it, and then the values that it sets (0 for none). Later rules win.
    """
    out = np.zeros((1 + len(SET), len(labels)), np.int64)
    for token in range(len(labels)):
        best, most = 0, scores[token, 0]
        for tag in range(len(by_tag)):
            if scores[token, tag] > most:
                best, most = tag, scores[token, tag]
        out[0, token] = best
    for passage in range(len(bounds) - 1):
        for token in range(bounds[passage], bounds[passage + 1]):
            for rule in range(runs[out[0, token]], runs[out[0, token] + 1]):
                test, other, other_test = rules[rule, 0], token + rules[rule, 1], rules[rule, 2]
                if (
                    by_word[records[token, WORD_CLASS], test]
                    and by_label[labels[token], test]
                    and bounds[passage] <= other < bounds[passage + 1]
                    and by_word[records[other, WORD_CLASS], other_test]
                    and by_tag[out[0, other], other_test]
                    and by_label[labels[other], other_test]
                ):
                    for attribute in range(3):
                        if rules[rule, 3 + attribute]:
                            out[1 + attribute, token] = rules[rule, 3 + attribute]
            fixed = out[3, token]
            out[3, token] = len(ways) + fixed if fixed else ways[out[1, token], out[2, token]]
    return out


@njit(cache=True, nogil=True)
def _maybe_verbs(scores: Array, verbal: Array) -> Array:
    out = np.zeros(len(scores), np.bool_)
    for token in range(len(scores)):
        best_verb = best_other = np.float32(-np.inf)
        for tag in range(len(verbal)):
            if verbal[tag]:
                best_verb = max(best_verb, scores[token, tag])
            else:
                best_other = max(best_other, scores[token, tag])
        if best_other + np.log(VERB_CHANCE / len(verbal)) < best_verb < best_other:
            verbs = total = 0.0
            for tag in range(len(verbal)):
                odds = np.exp(scores[token, tag] - best_other)
                verbs, total = verbs + verbal[tag] * odds, total + odds
            out[token] = verbs > VERB_CHANCE * total
    return out


class Attributes:
    def __init__(self, description: dict[str, Any], arrays: Arrays) -> None:
        self._tables = [arrays[name] for name in ("rules", "runs", "by_word", "by_tag", "by_label", "ways")]
        self._tags, self._pos, self._morphology = (
            np.array(description[name], object) for name in ("tags", "POS", "MORPH")
        )
        self._verbal = np.array([tag.startswith("VB") or tag == "MD" for tag in self._tags])
        self._fixed: list[str] = description["LEMMA"]
        self._patterns = [re.compile(pattern).search for pattern in description["patterns"]]
        self._literals = {word: number for number, word in enumerate(description["literals"], 1)}
        self._lemmatised: bool = description["lemmatised"]
        self._known = {pos: frozenset(words) for pos, words in description["lemma_index"].items()}
        self._exceptions: dict[str, dict[str, list[str]]] = description["lemma_exc"]
        self._endings: dict[str, list[list[str]]] = description["lemma_rules"]
        self._lemma = lru_cache(KEPT_LEMMAS)(self._find_lemma)

    def word_class(self, lower: str) -> int:
        """Words of one class pass the same tests."""
        number = self._literals.get(lower, 0)
        for search in self._patterns:
            number = 2 * number + (search(lower) is not None)
        return number

    def __call__(
        self, words: list[str], scores: Array, labels: Array, records: Array, bounds: Array
    ) -> tuple[list[str], list[str], list[str], list[str]]:
        """Lemmas, parts of speech, tags and morphology."""
        tags, pos, morphology, ways = _apply_rules(scores, labels, records, bounds, *self._tables)
        lemmas = map_kept(self._lemma, words, ways.tolist()) if self._lemmatised else words
        return lemmas, self._pos[pos].tolist(), self._tags[tags].tolist(), self._morphology[morphology].tolist()

    def maybe_verbs(self, scores: Array) -> Array:
        """Which tokens have another tag, though the Penn Treebank's verb tags have a chance above VERB_CHANCE."""
        return _maybe_verbs(scores, self._verbal)

    def _find_lemma(self, word: str, way: int) -> str:
        if way == LOWER_CASE:
            return word.lower()
        if way >= len(self._pos):
            return self._fixed[way - len(self._pos)]
        pos = self._pos[way]
        lower, known = word.lower(), self._known.get(pos, ())
        stems = [lower[: len(lower) - len(old)] + new for old, new in self._endings.get(pos, ()) if lower.endswith(old)]
        forms = [stem for stem in stems if stem in known] + [stem for stem in stems if stem and not stem.isalpha()]
        for form in self._exceptions.get(pos, {}).get(lower, ()):
            if form not in forms:
                forms.insert(0, form)
        return next(filter(None, forms + stems), word)
