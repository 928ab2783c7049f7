"""Features of a verb's surroundings beyond its slots, for the discriminative layer.

Each reads `~group=value`. The features of one group are weighed together.
"""

import re

from core.syntax.clauses import LONGEST_WORD
from core.syntax.frames import UNSPACED, Frame
from core.syntax.schemes import ADVERB, ADVERBIAL_CLAUSE, OBLIQUE, SUBJECT

PARTICLE = "~particle="
FRAME = "~frame="

_OUTSIDE_THE_FRAME = frozenset({SUBJECT, ADVERB, ADVERBIAL_CLAUSE, OBLIQUE})
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV", "ADP"})
_PAUSE = re.compile("[，。；！？：]")
_MOST_MODIFIERS = 4


def context_features(frame: Frame) -> list[str]:
    parse, verb, clause = frame.parse, frame.token, frame.clause
    lemmas, tags, pos = parse.lemmas, parse.tags, parse.pos
    first, last = max(verb - 2, 0), verb + 3
    before = ["", "", *lemmas[first:verb]]
    after = [*lemmas[verb + 1 : last], "", ""]
    next_tags = tags[verb + 1 : last]
    slots = [argument.slot for argument in clause.arguments if argument.slot not in _OUTSIDE_THE_FRAME]
    features = [
        f"~form={tags[verb]}{'/passive' if clause.passive else ''}",
        f"~form={parse.labels[verb]}",
        f"~tag=-1 {tags[verb - 1] if verb else ''}",
        f"~tag=+1 {next_tags[0] if next_tags else ''}",
        f"~tag=+2 {' '.join(next_tags)}",
        f"~word=-2 {before[-2][:LONGEST_WORD]}",
        f"~word=-1 {before[-1][:LONGEST_WORD]}",
        f"~word=+1 {after[0][:LONGEST_WORD]}",
        f"~word=+2 {after[1][:LONGEST_WORD]}",
        FRAME + " ".join(sorted(set(slots))[:4]),
    ]
    if clause.particle is not None:
        features.append(PARTICLE + frame.lemma.rpartition("_")[2])
    if parse.language in UNSPACED:
        return features + _characters(frame)
    children = frame.tree.children
    for argument in clause.arguments:
        if (head := argument.head) > verb:
            features.append(f"~filler={argument.slot} {tags[head]}")
            for child in children[head][:_MOST_MODIFIERS]:
                if pos[child] in ("DET", "PRON", "ADP", "PART", "SCONJ", "ADJ"):
                    features.append(f"~filler={argument.slot} {lemmas[child][:LONGEST_WORD].lower()}")
    for token in range(max(verb - 4, 0), min(verb + 8, len(pos))):
        if pos[token] in _CONTENT and token != verb:
            features.append("~near=" + lemmas[token][:LONGEST_WORD])
    return features


def _characters(frame: Frame) -> list[str]:
    """Where words are the segmenter's guess, characters are the surer evidence, and each has a meaning."""
    text, start, end = frame.parse.text, frame.start, frame.end
    before, after = text[max(start - 25, 0) : start], text[end : end + 25]
    left, right = _PAUSE.split(before)[-1], _PAUSE.split(after)[0]
    return [
        f"~edge=-2 {before[-2:]}",
        f"~edge=-1 {before[-1:]}",
        f"~edge=+1 {after[:1]}",
        f"~edge=+2 {after[:2]}",
        *["~left=" + character for character in dict.fromkeys(left[-6:])],
        *["~right=" + character for character in dict.fromkeys(right[:10])],
        *["~clause=" + character for character in dict.fromkeys(left[-8:] + right[:12])],
        *["~near=" + character for character in dict.fromkeys(before + after)],
    ]
