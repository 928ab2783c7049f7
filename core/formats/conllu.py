"""CoNLL-U, read. Sentences go straight to columns, as a corpus may hold billions of tokens."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from core import limits
from core.errors import InputError, LimitError
from core.formats.report import quoted
from core.parsing.parse import Parse

_SCHEMES = ("ud", "english", "chinese", "tiger")
_TELLING_LABELS = {  # The first scheme that has one of a sentence's labels is its scheme.
    "ud": {"obj", "obl", "iobj", "nsubj:pass", "aux:pass", "acl:relcl", "compound:prt", "flat"},
    "tiger": {"sb", "oa", "nk", "mo"},
    "english": {"pobj", "prep", "attr", "acomp", "relcl"},
    "chinese": {"nmod:prep", "nmod:assmod", "nmod:topic", "aux:asp", "aux:ba", "compound:nn", "advmod:rcomp"},
}
_SPACY_SCHEMES = {"en": "english", "zh": "chinese", "de": "tiger"}
_MOST_WORDS = limits.SENTENCE_CHARACTERS // 2
_NUMBERS = [str(number) for number in range(_MOST_WORDS + 1)]
_HEADS = {name: number - 1 for number, name in enumerate(_NUMBERS)}
_RANGE, _EMPTY_NODE = re.compile(r"([0-9]{1,6})-([0-9]{1,6})"), re.compile(r"[0-9]+\.[0-9]+")


@dataclass(slots=True)
class Sentence:
    line: int
    parse: Parse
    parsed: bool  # False where the HEAD column is empty: then only the text and the offsets mean anything.
    misc: tuple[str, ...]


def parse_conllu(text: str, language: str) -> list[Parse]:
    """A parse for each sentence in `text`."""
    parses = []
    for sentence in sentences(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), language, "CoNLL-U line {}".format):
        if not sentence.parsed:
            raise InputError(f"CoNLL-U line {sentence.line}: the HEAD column is empty. Send a parse, or plain text.")
        parses.append(sentence.parse)
    return parses


def sentences(lines: Iterable[str], language: str, place: Callable[[int], str]) -> Iterator[Sentence]:
    words: list[list[str]] = []
    multiwords: dict[int, tuple[int, list[str]]] = {}  # By first word: the word after the last, and the token's row.
    comments: dict[str, str] = {}
    first = size = 0
    for number, line in enumerate(chain(lines, [""]), 1):
        row = line.split("\t")
        if len(row) != 10 or row[0] != _NUMBERS[len(words) + 1]:
            line = line.strip().strip("\x1a")
            if words and (not line or row[0] == "1" or line.startswith(("1-", "# sent_id", "# text"))):
                yield _sentence(words, multiwords, comments, language, first, place)
                words, multiwords, comments, size = [], {}, {}, 0
            if not line:
                continue
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                if key.strip() in ("text", "scheme"):
                    comments[key.strip()] = value.strip()
                continue
            row = _odd_row(line, len(words), multiwords, place(number))
            if not row:
                continue
        if not words:
            first = number
        words.append(row)
        size += len(line)
        if size > 4 * limits.LINE_CHARACTERS or len(words) == _MOST_WORDS:
            raise LimitError(f"{place(first)}: the sentence is too long. Put an empty line after each sentence.")
    if multiwords:
        raise InputError(f"{place(number - 1)}: a multiword token has no words. The file may be cut short.")


def _odd_row(line: str, count: int, multiwords: dict[int, tuple[int, list[str]]], place: str) -> list[str]:
    """The row of a word that is untidily written, or nothing for a multiword token or an empty node."""
    row = line.split("\t") if "\t" in line else line.split()
    if len(row) != 10:
        raise InputError(f"{place}: CoNLL-U has 10 columns between tabs, and this line has {len(row)}.")
    row = [cell.strip() for cell in row]
    if row[0] == _NUMBERS[count + 1]:
        return row
    if (span := _RANGE.fullmatch(row[0])) and int(span[1]) == count + 1 <= int(span[2]):
        multiwords[count] = int(span[2]), row
    elif not _EMPTY_NODE.fullmatch(row[0]):
        raise InputError(f"{place}: the ID is {quoted(row[0])} where {count + 1} is due. Number the words from 1.")
    return []


def _sentence(
    words: list[list[str]],
    multiwords: dict[int, tuple[int, list[str]]],
    comments: dict[str, str],
    language: str,
    line: int,
    place: Callable[[int], str],
) -> Sentence:
    _, forms, lemmas, pos, tags, morphology, head_names, label_names, _, misc = zip(*words, strict=True)
    tokens, owners = _tokens(words, multiwords, place(line)) if multiwords else (words, None)
    surfaces = [token[1].strip() for token in tokens]
    if not all(surfaces):
        raise InputError(f"{place(line)}: a word of this sentence has an empty FORM.")
    text = comments.get("text", "")
    if (starts := _align(surfaces, text)) is None:
        spaces = ["" if "SpaceAfter=No" in token[9] else " " for token in tokens]
        text = "".join(chain.from_iterable(zip(surfaces, spaces, strict=True))).rstrip()
        starts = _align(surfaces, text) or []
    ends = [start + len(surface) for start, surface in zip(starts, surfaces, strict=True)]
    if owners:
        starts, ends = [starts[owner] for owner in owners], [ends[owner] for owner in owners]
    parsed = any(name != "_" for name in head_names)
    heads = [_HEADS.get(name, len(words)) for name in head_names] if parsed else [-1] * len(words)
    if max(heads) >= len(words):
        word = next(index for index, head in enumerate(heads) if head >= len(words))
        raise InputError(
            f"{place(line)}: word {word + 1} of this sentence has the HEAD {quoted(head_names[word])}. "
            f"It must be from 0 to {len(words)}."
        )
    if has_cycle(heads):
        raise InputError(f"{place(line)}: the HEAD column of this sentence has a cycle. Give its root the HEAD 0.")
    parse = Parse(
        text[: ends[-1]],
        language,
        comments["scheme"] if comments.get("scheme") in _SCHEMES else scheme_of(label_names, language),
        starts,
        ends,
        [form if lemma == "_" else lemma for form, lemma in zip(forms, lemmas, strict=True)],
        list(pos),
        ["" if tag == "_" else tag for tag in tags],
        ["" if features == "_" else features for features in morphology],
        ["ROOT" if head < 0 else label for head, label in zip(heads, label_names, strict=True)],
        [index if head < 0 else head for index, head in enumerate(heads)],
    )
    return Sentence(line, parse, parsed, misc)


def _tokens(
    words: list[list[str]], multiwords: dict[int, tuple[int, list[str]]], place: str
) -> tuple[list[list[str]], list[int]]:
    """The rows that stand in the text, and for each word the one that it belongs to."""
    tokens: list[list[str]] = []
    owners: list[int] = []
    if max(end for end, _ in multiwords.values()) > len(words):
        raise InputError(f"{place}: a multiword token of this sentence runs past its last word.")
    while (index := len(owners)) < len(words):
        end, row = multiwords.get(index) or (index + 1, words[index])
        if end > index + 1 and "".join(word[1] for word in words[index:end]) == row[1]:  # "do" + "n't"
            owners += range(len(tokens), len(tokens) + end - index)
            tokens += [[*word[:9], "SpaceAfter=No"] for word in words[index : end - 1]]
            tokens.append([*words[end - 1][:9], row[9]])
        else:
            owners += [len(tokens)] * (end - index)
            tokens.append(row)
    return tokens, owners


def _align(surfaces: list[str], text: str) -> list[int] | None:
    starts, at = [], 0
    for surface in surfaces:
        start = text.find(surface, at)
        if start != at and (start < 0 or not text[at:start].isspace()):
            return None
        starts.append(start)
        at = start + len(surface)
    return starts


def has_cycle(heads: list[int]) -> bool:
    """A root's head is -1."""
    walks = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while word >= 0 and walks[word] < 0:
            walks[word] = start
            word = heads[word]
        if word >= 0 and walks[word] == start:
            return True
    return False


def scheme_of(labels: Iterable[str], language: str) -> str:
    """Which set of dependency labels these are from. spaCy writes `ROOT`, where Universal Dependencies has `root`."""
    present = set(labels)
    for scheme, telling in _TELLING_LABELS.items():
        if not present.isdisjoint(telling):
            return scheme
    return _SPACY_SCHEMES.get(language, "ud") if "ROOT" in present else "ud"
