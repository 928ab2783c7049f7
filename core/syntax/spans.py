"""Where an argument starts and ends."""

import re

from core.syntax import schemes as s
from core.syntax.candidates import Candidate
from core.syntax.tree import Tree

_CLOSERS = {")": "(", "]": "[", "”": "“", "）": "（", "》": "《"}
_OPENERS = {opener: closer for closer, opener in _CLOSERS.items()}
_LOOSE = (s.PUNCTUATION, s.CONJUNCTION)
_EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_LONGEST_CHECK = 400  # Characters that are searched for an unpaired bracket.


def token_spans(tree: Tree, verb: int, arguments: list[Candidate], apart: list[int]) -> list[tuple[int, int]]:
    """The first and last token of each argument. None holds the verb, or any of the phrases under `apart`."""
    firsts, lasts = tree.extents
    spans = []
    for argument in arguments:
        top = argument.top
        first, last = firsts[top], lasts[top]
        if first <= verb <= last:
            first, last = _beside(tree, top, verb, first, last)
        if first < last:
            for inner in apart:
                if first <= inner <= last and inner != top and not firsts[inner] <= top <= lasts[inner]:
                    if inner < top:
                        first = max(first, lasts[inner] + 1)
                    else:
                        last = min(last, firsts[inner] - 1)
            first, last = _tidy(tree, argument.head, first, last)
        spans.append((first, last))
    return spans


def _beside(tree: Tree, top: int, verb: int, first: int, last: int) -> tuple[int, int]:
    """The part of a phrase that is on its head's side of the verb's own clause."""
    firsts, lasts = tree.extents
    heads, token = tree.heads, verb
    for _ in range(16):
        if heads[token] == top:
            break
        token = heads[token]
    if heads[token] != top or firsts[token] <= top <= lasts[token]:
        return (first, max(top, verb - 1)) if top <= verb else (verb + 1, last)
    return (first, firsts[token] - 1) if top < verb else (lasts[token] + 1, last)


def _tidy(tree: Tree, head: int, first: int, last: int) -> tuple[int, int]:
    """Drop loose punctuation from the edges, and keep brackets in pairs."""
    relations, parse = tree.relations, tree.parse
    while last > head and (relations[last] in _LOOSE or (last == head + 1 and parse.tags[last] == "POS")):
        last -= 1
    while first < head and (relations[first] in _LOOSE or _EMOJI.match(parse.text, parse.starts[first])):
        first += 1
    text, start, end = parse.text, parse.starts[first], parse.ends[last]
    after, before = text[end : end + 1], text[start - 1 : start]
    if after in _CLOSERS or after == '"':
        inside = text[max(start, end - _LONGEST_CHECK) : end]
        if inside.count('"') % 2 if after == '"' else inside.count(_CLOSERS[after]) > inside.count(after):
            last += 1
    if before in _OPENERS or before == '"':
        inside = text[start : min(parse.ends[last], start + _LONGEST_CHECK)]
        if inside.count('"') % 2 if before == '"' else inside.count(_OPENERS[before]) > inside.count(before):
            first -= 1
    return first, last
