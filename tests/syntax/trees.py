"""Parses written out in full, and random ones."""

from itertools import accumulate

from hypothesis import strategies as st

from core.parsing.parse import Parse
from core.syntax.features import features_of
from core.syntax.frames import frames
from core.syntax.instances import kind_of
from core.syntax.schemes import SCHEMES

LANGUAGES = {"english": "en", "ud": "en", "chinese": "zh", "tiger": "de"}


def parse_of(rows, scheme, language=None):
    """Each row is (word, lemma, part of speech, tag, label, head)."""
    language = language or LANGUAGES[scheme]
    gap = "" if language == "zh" else " "
    words, lemmas, pos, tags, labels, heads = map(list, zip(*rows, strict=True))
    starts = [0, *accumulate(len(word + gap) for word in words[:-1])]
    ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
    return Parse(gap.join(words), language, scheme, starts, ends, lemmas, pos, tags, [""] * len(rows), labels, heads)


def written(scheme, tokens, language=None):
    """Tokens are `word[=lemma]/POS[-TAG]/label/head`, and heads count from 0."""
    rows = []
    for token in tokens.split():
        word, part, label, head = token.split("/")
        word, _, lemma = word.partition("=")
        pos, _, tag = part.partition("-")
        rows.append((word, lemma or word, pos, tag, label, int(head)))
    return parse_of(rows, scheme, language)


def tokens_of(frame):
    return {feature for feature in features_of(frame) if kind_of(feature) == "token"}


def summary(parse, **options):
    return {frame.lemma: tokens_of(frame) for frame in frames(parse, **options)}


_WORDS = st.sampled_from(["sell", "be", "have", "car", "that", "it", "by", "@", ":", "-", "re", '"', "(", "走出", "😀"])
_PARTS = st.sampled_from(
    [("VERB", tag) for tag in ("VB", "VBN", "VBG", "VBD", "VV", "VVPP")]
    + [
        ("AUX", "VAFIN"),
        ("AUX", "VAINF"),
        ("NOUN", "NN"),
        ("PRON", "PRP"),
        ("ADP", "IN"),
        ("ADJ", "JJ"),
        ("PUNCT", "."),
    ]
)


@st.composite
def random_parses(draw):
    """Any forest, projective or not, with any labels."""
    scheme = draw(st.sampled_from(sorted(SCHEMES)))
    labels = st.sampled_from(sorted({*SCHEMES[scheme], "dep"} - {"ROOT"}))
    order = draw(st.permutations(range(draw(st.integers(1, 10)))))
    rows = {}
    for place, token in enumerate(order):
        head, word = order[draw(st.integers(0, place))], draw(_WORDS)
        rows[token] = (word, word, *draw(_PARTS), "ROOT" if head == token else draw(labels), head)
    return parse_of([rows[token] for token in sorted(rows)], scheme)
