"""Penn Treebank bracketings, as far as SemLink's pointers need them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core import limits
from core.errors import InputError, LimitError
from core.parsing.parse import Span

_PIECE = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(|\)")
_WRITTEN = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_NO_SPACE_BEFORE = {",", ".", ";", ":", "?", "!", "%", "''", "-RRB-", "-RCB-", "-RSB-"}
_NO_SPACE_BEFORE |= {"'s", "'", "n't", "'re", "'ve", "'m", "'ll", "'d"}
_NO_SPACE_AFTER = {"``", "`", "$", "-LRB-", "-LCB-", "-LSB-"}
_DEEPEST = 500


@dataclass
class Tree:
    """Leaves are numbered as in PropBank: traces count, though they have no span in the text."""

    text: str = ""
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    spans: list[Span | None] = field(default_factory=list)
    nodes: list[list[range]] = field(default_factory=list)  # For each leaf, the nodes that begin there, lowest first.
    _glued: bool = True

    def node(self, leaf: int, height: int) -> range | None:
        return self.nodes[leaf][height] if leaf < len(self.nodes) and height < len(self.nodes[leaf]) else None

    def span(self, leaves: range) -> Span | None:
        spans = [span for leaf in leaves if (span := self.spans[leaf])]
        if len(spans) > 1 and self.text[slice(*spans[-1])] == ",":
            spans.pop()
        return (spans[0][0], spans[-1][1]) if spans else None

    def add(self, tag: str, word: str) -> None:
        span = None
        if tag != "-NONE-":
            self.text += "" if self._glued or word in _NO_SPACE_BEFORE or tag == "HYPH" else " "
            start = len(self.text)
            self.text += _WRITTEN.get(word) or word.replace("\\/", "/").replace("\\*", "*")
            span, self._glued = (start, len(self.text)), word in _NO_SPACE_AFTER or tag == "HYPH"
        self.nodes.append([range(len(self.words), len(self.words) + 1)])
        self.words.append(word)
        self.tags.append(tag)
        self.spans.append(span)


def trees(name: str, text: str) -> Iterator[Tree]:
    def place(at: int) -> str:
        return f"{name}, line {text.count(chr(10), 0, at) + 1}"

    tree, opened, first = Tree(), list[int](), 0
    for piece in _PIECE.finditer(text):
        if piece[0] == "(":
            first = first if opened else piece.start()
            opened.append(len(tree.words))
        elif not opened:
            raise InputError(f"{place(piece.start())}: the brackets do not balance.")
        elif piece[1]:
            tree.add(piece[1], piece[2])
        else:
            if (leaf := opened.pop()) < len(tree.words):
                tree.nodes[leaf].append(range(leaf, len(tree.words)))
            if not opened:
                yield tree
                tree = Tree()
        if len(opened) > _DEEPEST or max(len(tree.text), len(tree.words)) > limits.SENTENCE_CHARACTERS:
            raise LimitError(f"{place(first)}: the tree is too deep or too long. Check that its brackets balance.")
    if opened:
        raise InputError(f"{place(first)}: the tree that starts here is never closed.")
